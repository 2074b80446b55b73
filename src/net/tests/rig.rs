//! A host and its players, which all take the same small steps of pretend time.

use std::net::SocketAddr;
use std::time::Duration;

pub use parry3d::math::Vec3;

pub use crate::level::{ControllerKind, Level, Overrides};
pub use crate::net::{Client, Conditions, Host, HostOptions, JoinError, JoinOptions, MemoryNetwork, Progress};
use crate::net::{PlayedTick, Transport};
pub use crate::sim::{Body, EventKind, Frame, Input, TickRate};

pub const STEP: Duration = Duration::from_millis(4);

pub const FLOOR: &str = "box = [{ center = [0, -0.5, 0], size = [400, 1, 400] }]";
pub const HORSE: &str = "mount = [{ name = 'horse', spawn = [1.5, 0, 0], slots = [[0, 1.2, 0], [0, 1.2, 0.6]] }]";

/// A wide deck that rises, slides and turns.
pub const FERRY: &str =
    "platform = [{ name = 'ferry', size = [60, 0.2, 60], path = [[0, -0.1, 0], [40, 9, 0]], speed = 5, spin = 10 }]";

/// A bus with eight seats. A player who stands at `door(role)` gets that role.
pub fn bus() -> String {
    let seat = |role| {
        let Vec3 { x, z, .. } = door(role);
        let entry = format!("{{ center = [{x}, 1.6, {z}], size = [1.2, 1.2, 1.2] }}");
        format!("{{ entry = {entry}, feet = [{}, 0.6, {z}], weapons = {} }}", x / 4.0, role > 0)
    };
    format!(
        "vehicle = [{{ name = 'bus', size = [2, 1, 6], seat = [{}] }}]",
        Vec::from_iter((0..8).map(seat)).join(", ")
    )
}

pub fn door(role: usize) -> Vec3 {
    Vec3::new([-1.8, 1.8][role % 2], 0.0, -2.25 + 1.5 * (role / 2) as f32)
}

/// A `[[player]]` for each name and spawn.
pub fn places<Name: std::fmt::Display>(players: impl IntoIterator<Item = (Name, Vec3)>) -> String {
    let tables = players.into_iter().map(|(name, spawn)| format!("{{ name = '{name}', spawn = {spawn} }}"));
    format!("player = [{}]", Vec::from_iter(tables).join(", "))
}

/// A level of these tables, with every walker on `controller`.
pub fn level_on(controller: ControllerKind, tables: &[&str]) -> Level {
    let text = format!("character = {{ spawn = [-9, 0, 9], crouch_height = 1 }}\n{}", tables.join("\n"));
    let mut origin = Level::from_toml("test", &text).unwrap().origin;
    origin.overrides.controller = Some(controller);
    origin.load("test").unwrap()
}

pub fn level(tables: &[&str]) -> Level {
    level_on(ControllerKind::Sweep, tables)
}

pub fn line(lag: u64, jitter: u64, loss: f32) -> Conditions {
    Conditions::new(Duration::from_millis(lag), Duration::from_millis(jitter), loss)
}

/// The line of a poor network that people still play on.
pub fn usual_line() -> Conditions {
    line(150, 20, 0.05)
}

pub fn idle(_: u64) -> Input {
    Input::default()
}

pub fn pressing_use(pressed: bool) -> Input {
    Input { r#use: pressed, ..Input::default() }
}

/// Walks at 4 m/s, turns four times a second and jumps now and then.
pub fn zigzag(tick: u64) -> Input {
    let walk = Vec3::X.rotate_y((tick / 15) as f32 * 1.75) * 4.0;
    Input { jump: tick % 100 == 50, crouch: tick % 200 > 170, ..Input::walking(walk) }
}

pub struct Player {
    pub client: Client,
    /// It is given the number of ticks since the player's first.
    keys: Box<dyn FnMut(u64) -> Input>,
    ticks: u64,
    /// As they were first predicted.
    pub frames: Vec<Frame>,
    pub error: Option<JoinError>,
    /// How fast its clock runs. With zero it is not updated at all.
    pub clock_rate: f64,
}

pub struct Game {
    pub network: MemoryNetwork,
    pub address: SocketAddr,
    pub host: Host,
    pub is_host_stalled: bool,
    pub played: Vec<PlayedTick>,
    pub players: Vec<Player>,
}

impl Game {
    pub fn new(level: &Level, wait_for: usize) -> Self {
        Self::with(level, HostOptions { wait_for, ..HostOptions::default() })
    }

    pub fn with(level: &Level, options: HostOptions) -> Self {
        let network = MemoryNetwork::default();
        let port = network.port();
        let (address, host) = (port.address(), Host::new(port, level, options).unwrap());
        Self { network, address, host, is_host_stalled: false, played: Vec::new(), players: Vec::new() }
    }

    /// Returns the player's index.
    pub fn join(&mut self, name: &str, conditions: Conditions, keys: impl FnMut(u64) -> Input + 'static) -> usize {
        let mut client = self.client(self.network.port(), JoinOptions::named(name));
        client.conditions = conditions;
        self.add(client, keys)
    }

    pub fn client(&self, transport: impl Transport + 'static, options: JoinOptions) -> Client {
        Client::new(transport, self.address, options)
    }

    pub fn add(&mut self, client: Client, keys: impl FnMut(u64) -> Input + 'static) -> usize {
        let keys = Box::new(keys);
        self.players.push(Player { client, keys, ticks: 0, frames: Vec::new(), error: None, clock_rate: 1.0 });
        self.players.len() - 1
    }

    pub fn step(&mut self) {
        if !self.is_host_stalled {
            self.played.extend(self.host.update(STEP));
        }
        for Player { client, keys, ticks, frames, error, clock_rate } in &mut self.players {
            let input = |_| keys(std::mem::replace(ticks, *ticks + 1));
            match (*clock_rate > 0.0).then(|| client.update(STEP.mul_f64(*clock_rate), input)) {
                Some(Ok(new)) => frames.extend(new),
                Some(Err(cause)) => *error = Some(cause),
                None => {}
            }
        }
    }

    pub fn run(&mut self, seconds: f64) {
        (0..(seconds / STEP.as_secs_f64()) as u64).for_each(|_| self.step());
    }

    /// A player's program stands still for `seconds`, and then has one update for all that time.
    pub fn stall(&mut self, player: usize, seconds: f64) {
        self.players[player].clock_rate = 0.0;
        self.run(seconds);
        self.players[player].clock_rate = seconds / STEP.as_secs_f64();
        self.step();
        self.players[player].clock_rate = 1.0;
    }

    /// What the host decided for a body on `tick`, in a game with no reload.
    pub fn truth(&self, tick: u64, name: &str) -> Option<&Body> {
        self.played.get(tick as usize)?.frame.body(name)
    }

    pub fn last(&self) -> &Frame {
        &self.played.last().unwrap().frame
    }

    /// For each tick of a player, how far its first prediction was from what the host decided.
    pub fn misses(&self, player: usize, name: &str) -> Vec<f32> {
        let miss = |frame: &Frame| Some(frame.feet.distance(self.truth(frame.tick, name)?.position));
        self.players[player].frames.iter().filter_map(miss).collect()
    }

    /// How often the host had this event for `who`.
    pub fn count(&self, kind: EventKind, who: &str) -> usize {
        count(self.played.iter().map(|tick| &tick.frame), kind, who)
    }
}

pub fn count<'a>(frames: impl IntoIterator<Item = &'a Frame>, kind: EventKind, who: &str) -> usize {
    frames.into_iter().flat_map(|frame| &frame.events).filter(|event| event.kind == kind && *event.who == *who).count()
}

/// The fraction of `misses` that are exactly zero. There must be enough of them to mean something.
#[track_caller]
pub fn exact_share(misses: &[f32]) -> f32 {
    assert!(misses.len() > 40, "only {} ticks", misses.len());
    misses.iter().filter(|&&miss| miss == 0.0).count() as f32 / misses.len() as f32
}

/// Where the body `name` is in the frame of `carrier`. With `None` it is the frame's subject.
pub fn seen_from(frame: &Frame, carrier: &str, name: Option<&str>) -> Vec3 {
    let carrier = frame.body(carrier).unwrap();
    carrier.rotation.inverse() * (name.map_or(frame.feet, |name| frame.body(name).unwrap().position) - carrier.position)
}

/// How far `points` stray from the first of them.
#[track_caller]
pub fn wander(points: impl IntoIterator<Item = Vec3>) -> f32 {
    let points = Vec::from_iter(points);
    assert!(points.len() > 40, "only {} points", points.len());
    points.iter().map(|point| point.distance(points[0])).fold(0.0, f32::max)
}
