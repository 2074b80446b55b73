//! A host and its players on a line in memory, and the replay of what one of them saw.

use std::ops::Range;
use std::time::Duration;

use parry3d::math::Vec3;

use crate::lab::Code;
use crate::lab::checks::common::{self, floor};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::trial::Trial;
use crate::level::{Change, Level};
use crate::net::rules::TickInput;
use crate::net::{Client, Conditions, Host, HostOptions, JoinOptions, MemoryNetwork, PlayedTick};
use crate::sim::{Body, Command, EventKind, Frame, Input, TickRate};

pub const YOU: &str = "you";
pub const OTHER: &str = "other";

/// By this tick, a client's clock has settled and it has some states to look back on.
pub const SETTLED: u64 = 30;

/// The pretend time between two updates. It is under one tick, so that every input gets a packet.
const STEP: Duration = Duration::from_millis(8);

/// A game that has not reached its last tick after this long never will.
const PATIENCE: Duration = Duration::from_secs(20);

/// One player's part in a scene.
pub struct Player<'a> {
    pub name: &'static str,
    pub spawn: Vec3,
    pub lag: Duration,
    /// The player's own ticks on which its line loses every packet, both ways.
    pub outage: Range<u64>,
    /// The input for each of the host's ticks.
    pub keys: Box<dyn Fn(u64) -> Input + 'a>,
}

impl<'a> Player<'a> {
    /// A player with 200 ms of lag, or somewhat more or less.
    pub fn new(name: &'static str, spawn: Vec3, rng: &mut Rng, keys: impl Fn(u64) -> Input + 'a) -> Self {
        let lag = Duration::from_secs_f32(rng.vary(0.2, 0.16, 0.24));
        Self { name, spawn, lag, outage: 0..0, keys: Box::new(keys) }
    }

    pub fn with_outage(self, outage: Range<u64>) -> Self {
        Self { outage, ..self }
    }
}

/// A game that has been played.
pub struct Game {
    /// The floor, and whatever else is not a player.
    scenery: String,
    /// From tick 0.
    pub host: Vec<PlayedTick>,
    /// Each tick as the first player first drew it.
    pub seen: Vec<Frame>,
    /// How often the first player went back to the host's state.
    pub corrections: u64,
}

impl Game {
    /// Plays up to `last_tick` on a floor around `place`, with more `tables`. The student's fault, if any, is left
    /// for the replay to report.
    pub fn play(trial: &mut Trial, place: Vec3, tables: &str, players: &[Player], last_tick: u64) -> Self {
        trial.install();
        let scenery = floor(place, 40.0) + tables;
        let table = |Player { name, spawn, .. }: &Player| {
            format!("[[player]]\nname = {name:?}\nspawn = {spawn}\ncontroller = \"rapier\"\n")
        };
        let scene =
            common::character(&format!("spawn = {place}")) + &scenery + &String::from_iter(players.iter().map(table));
        let level = Level::from_toml("check", &scene).expect("a check writes a valid scene");

        let network = MemoryNetwork::default();
        let port = network.port();
        let (address, options) = (port.address(), HostOptions { wait_for: players.len(), ..HostOptions::default() });
        let mut host = Host::new(port, &level, options).expect("a check's scene can be hosted");
        let join = |player: &Player| (Client::new(network.port(), address, JoinOptions::named(player.name)), 0);
        let mut clients: Vec<(Client, u64)> = players.iter().map(join).collect();

        let mut game = Self { scenery, host: Vec::new(), seen: Vec::new(), corrections: 0 };
        for _ in 0..PATIENCE.as_millis() / STEP.as_millis() {
            game.host.extend(host.update(STEP));
            for (player, (client, tick)) in players.iter().zip(&mut clients) {
                let is_out = player.outage.contains(&(*tick + 1));
                client.conditions = Conditions::new(player.lag, Duration::ZERO, f32::from(is_out));
                let keys = |next| {
                    *tick = next;
                    (player.keys)(next)
                };
                // A client that a wrong answer has thrown out sees no more, which each check notices.
                let frames = client.update(STEP, keys).unwrap_or_default();
                game.seen.extend(frames.into_iter().filter(|frame| player.name == YOU && frame.tick <= last_tick));
            }
            if game.host.len() as u64 > last_tick || trial.student.first_fault().is_some() {
                break;
            }
        }
        game.corrections = clients[0].0.statistics().corrections;
        game
    }

    /// What the host decided for a body on `tick`.
    pub fn truth(&self, tick: u64, name: &str) -> Option<&Body> {
        self.host.get(tick as usize)?.frame.body(name)
    }

    /// Whether anyone jumped on the host.
    pub fn has_jump(&self) -> bool {
        self.host.iter().flat_map(|tick| &tick.frame.events).any(|event| event.kind == EventKind::Jumped)
    }

    /// The ticks that the first player saw, from `first` on.
    pub fn seen_from(&self, first: u64) -> &[Frame] {
        &self.seen[self.seen.partition_point(|frame| frame.tick < first)..]
    }

    /// The first tick from `first` on at which the first player drew itself in another place than the host then decided.
    pub fn first_misprediction(&self, first: u64) -> Option<(u64, f32)> {
        let miss = |frame: &Frame| Some((frame.tick, frame.feet.distance(self.truth(frame.tick, YOU)?.position)));
        self.seen_from(first).iter().filter_map(miss).find(|&(_, metres)| metres > common::SAME_PLACE)
    }

    /// Makes the trial's replay one in which the figure goes where the host had the first player.
    pub fn show_host(&self, trial: &mut Trial) -> Result<(), Failure> {
        self.show(trial, self.host.iter().filter_map(|it| Some((it.frame.tick, it.frame.body(YOU)?.position))))
    }

    /// The same, for the point that `feet` picks from what the first player drew.
    pub fn show_seen(&self, trial: &mut Trial, feet: impl Fn(&Frame) -> Option<Vec3>) -> Result<(), Failure> {
        self.show(trial, self.seen.iter().filter_map(|frame| Some((frame.tick, feet(frame)?))))
    }

    /// Also fails if the student's code had a fault during the game.
    fn show(&self, trial: &mut Trial, places: impl Iterator<Item = (u64, Vec3)>) -> Result<(), Failure> {
        let mut path = Vec::new();
        for (tick, feet) in places {
            path.resize(tick as usize + 1, feet);
        }
        let spawn = path.first().copied().unwrap_or_default();
        let scene = format!("[character]\nspawn = {spawn}\naccepts_reference = false\n{}", self.scenery);
        // On lab 1's placeholders, the ray controller goes wherever it is told.
        let run = trial.start_with_method(&scene, Student::new(Code::PLACEHOLDER, Vec::new()));
        let command = |pair: &[Vec3]| Command {
            change: ((pair[1].y - pair[0].y).abs() > common::SAME_PLACE)
                .then(|| Change::Teleport(pair[0].with_y(pair[1].y))),
            ..Command::walking((pair[1] - pair[0]).with_y(0.0) / tick_length())
        };
        run.replay.commands = path.windows(2).map(command).collect();
        run.replay.path = path;
        run.replay.bypasses_controller = true;
        run.student.first_fault().map_or(Ok(()), Err)
    }
}

/// In seconds.
pub fn tick_length() -> f32 {
    TickRate::default().seconds_per_tick()
}

pub fn idle(_: u64) -> Input {
    Input::default()
}

/// Walks at 4 m/s, and turns sharply every few ticks.
pub fn zigzag(tick: u64) -> Input {
    Input::walking(Vec3::NEG_Z.rotate_y([1.0, -0.5, 0.3, -1.2, 0.6][(tick / 7 % 5) as usize]) * 4.0)
}

/// Inputs that all differ, for a direct question.
pub fn inputs_for(ticks: Range<u64>) -> Vec<TickInput> {
    ticks.map(|tick| TickInput { tick, input: Input::walking(Vec3::X * (tick % 1000) as f32) }).collect()
}

/// The ticks of some inputs, as messages show them.
pub fn format_ticks(inputs: &[TickInput]) -> String {
    match inputs {
        [] => "no input".to_owned(),
        [only] => format!("the input of tick {}", only.tick),
        [first, .., last] => format!("the inputs of ticks {} to {}", first.tick, last.tick),
    }
}
