//! The host: it lets clients in, plays their inputs, and tells them what came of it.

mod budget;
mod door;
mod inputs;
mod peer;
mod round;

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use parry3d::math::Vec3;

use super::connection::{Connection, RELIABLE_WINDOW};
use super::protocol::{Reason, SILENCE, STATE_INTERVAL, Unreliable};
use super::transport::PACKETS_PER_UPDATE;
use super::{HostError, Transport};
use crate::level::Level;
use crate::sim::critters::Kind;
use crate::sim::{Admin, Frame, Input, PlayerId, RosterError, Simulation, TickRate};
use door::{Door, Knock, Visitor};
use inputs::InputQueue;
use peer::{Peer, Stage};
use round::Round;

/// The most game time that one update catches up on, in seconds. After a longer stall the game just runs late.
const MAX_CATCH_UP: f64 = 0.25;

/// A player appears this long after a round trip to its client, in seconds, so that its first input is in time.
const START_MARGIN: f64 = 0.3;

/// A longer round trip is taken for this one, in seconds.
const MAX_ROUND_TRIP: f64 = 1.0;

/// The time between two bursts of a level, in seconds.
const DOWNLOAD_INTERVAL: f64 = 0.015;

/// All who download share this many bytes in flight, so that a class that joins at once does not choke its network.
const DOWNLOAD_WINDOW: usize = 4 * RELIABLE_WINDOW;

/// How a game is hosted. Take the default, and set what should differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HostOptions {
    /// Ticks a second.
    pub rate: TickRate,
    /// What a client must know. An empty one lets in whoever gives none.
    pub password: String,
    /// Tick 0 is held until this many clients have the level.
    pub wait_for: usize,
    /// The level's own kinds of critter. Each client needs them too.
    pub kinds: Vec<Kind>,
    /// The client in the host's own window. It is never dropped for silence, as it could not join again.
    pub(crate) own_name: Option<String>,
}

/// One tick of the host's simulation. [`Timeline::record_players`](crate::sim::record::Timeline::record_players) plays
/// it again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedTick {
    /// What was done before it: who joined, left or changed controller. Tick 0 has those who were waited for.
    pub admin: Vec<Admin>,
    /// What the host granted each player.
    pub inputs: Vec<(PlayerId, Input)>,
    /// What came of it.
    pub frame: Frame,
}

/// Runs a game that clients can join. It has no player of its own: to play too, join it with a client.
pub struct Host {
    transport: Box<dyn Transport>,
    options: HostOptions,
    door: Door,
    round: Round,
    /// In the order in which they came, with the address of each.
    peers: Vec<Peer>,
    addresses: Vec<SocketAddr>,
    /// The tick of the last state, and the seconds since it and since the last burst of the level.
    state_tick: u64,
    since_state: f64,
    since_download: f64,
}

impl Host {
    /// A host on any `transport`. It reads the level's files at once, to send them. [`Self::listen`] makes one on UDP.
    pub fn new(transport: impl Transport + 'static, level: &Level, options: HostOptions) -> Result<Self, HostError> {
        Ok(Self {
            transport: Box::new(transport),
            door: Door::new(options.password.clone()),
            round: Round::new(1, level, &options)?,
            options,
            peers: Vec::new(),
            addresses: Vec::new(),
            state_tick: 0,
            since_state: 0.0,
            since_download: 0.0,
        })
    }

    /// The one true simulation.
    pub fn simulation(&self) -> &Simulation {
        &self.round.simulation
    }

    /// What a client must give. It may be empty.
    pub fn password(&self) -> &str {
        &self.door.password
    }

    /// The names of the clients, in the order in which they came. Some may still be loading the level.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.peers.iter().map(|peer| peer.name.as_str())
    }

    /// Reads what has arrived, runs the ticks that fall due in `elapsed`, and sends what is due. Call it every few
    /// milliseconds. It returns those ticks.
    pub fn update(&mut self, elapsed: Duration) -> Vec<PlayedTick> {
        self.pass_time(elapsed);
        for _ in 0..PACKETS_PER_UPDATE {
            let Some((from, packet)) = self.transport.receive() else { break };
            self.receive(from, &packet);
        }
        self.remove_those_who_have_gone();

        let mut played = Vec::new();
        if self.round.has_started || self.missing() == 0 {
            played.extend(self.admit());
        }
        let tick_length = 1.0 / f64::from(self.options.rate.hz());
        while self.round.past_tick() >= tick_length {
            played.push(self.round.tick(&mut self.peers));
        }
        let has_newcomers = played.iter().flat_map(|tick| &tick.admin).any(|admin| matches!(admin, Admin::Join(_)));
        self.send(has_newcomers);
        played
    }

    /// Starts again from tick 0, in `level`, and sends that to everyone. If it has the path of the old one, players
    /// on foot stay where they stood. After an error the old game goes on.
    pub fn reload(&mut self, level: &Level) -> Result<(), HostError> {
        let old = Round::new(self.round.number + 1, level, &self.options)
            .map(|new| std::mem::replace(&mut self.round, new))?;
        for peer in &mut self.peers {
            let body = old.walker_of(peer).and_then(|walker| old.simulation.body(walker));
            let feet = body.map_or(peer.last_feet, |body| body.seat.is_none().then_some(body.position));
            peer.last_feet = feet.filter(|_| level.origin.path == old.level_path);
            peer.restart();
        }
        if old.has_started {
            self.options.wait_for = 0;
        }
        self.state_tick = 0;
        Ok(())
    }

    /// The name of the player in the host's own window, if it has one.
    pub(crate) fn own_name(&self) -> Option<&str> {
        self.options.own_name.as_deref()
    }

    /// Makes the client of this name appear at `feet`, if it has yet to appear.
    pub(crate) fn place(&mut self, name: &str, feet: Vec3) {
        if let Some(peer) = self.peers.iter_mut().find(|peer| peer.name == name && peer.player().is_none()) {
            peer.last_feet = Some(feet);
        }
    }

    fn pass_time(&mut self, elapsed: Duration) {
        self.door.pass_time(elapsed);
        self.peers.iter_mut().for_each(|peer| peer.pass_time(elapsed));
        self.since_state += elapsed.as_secs_f64();
        self.since_download += elapsed.as_secs_f64();
        if self.round.has_started {
            self.round.time += elapsed.as_secs_f64().min(MAX_CATCH_UP);
        }
    }

    fn receive(&mut self, from: SocketAddr, packet: &[u8]) {
        let known = self.addresses.iter().position(|&address| address == from);
        if known.is_some_and(|index| self.peers[index].receive(packet, &self.round)) {
            return;
        }
        match self.door.knock(from, packet) {
            Knock::Ignored => {}
            Knock::Answer(answer) => self.transport.send(from, &answer),
            Knock::Entered(visitor) => {
                // A program that was started again may have the address of its old self.
                if let Some(index) = known {
                    self.remove(index);
                }
                self.let_in(from, *visitor);
            }
        }
    }

    fn let_in(&mut self, address: SocketAddr, Visitor { name, connection }: Visitor) {
        // One whose program was stopped while it loaded the level need not wait for its old self to be dropped.
        if let Some(old) = self.peers.iter_mut().find(|peer| peer.name == name && peer.is_silent_for(SILENCE)) {
            old.send_away(Reason::Silent);
            self.remove_those_who_have_gone();
        }
        let check = |name: &str| match self.round.simulation.check_name(name) {
            Err(RosterError::BadName) => Err(Reason::BadName),
            Ok(()) if self.names().all(|other| other != name) => Ok(name.to_owned()),
            _ => Err(Reason::NameTaken),
        };
        let name = if self.peers.len() == PlayerId::MAX_PLAYERS {
            Err(Reason::Full)
        } else if name.is_empty() {
            (1..).find_map(|number| check(&format!("guest {number}")).ok()).ok_or(Reason::Full)
        } else {
            check(&name)
        };
        match name {
            Ok(name) => {
                let is_own = self.own_name() == Some(&name);
                self.peers.push(Peer::new(name, connection, is_own));
                self.addresses.push(address);
            }
            Err(reason) => self.say_goodbye(address, connection, reason),
        }
    }

    fn remove_those_who_have_gone(&mut self) {
        while let Some((index, reason)) = self.peers.iter().enumerate().find_map(|(at, peer)| Some((at, peer.end()?))) {
            let (address, connection) = self.remove(index);
            if let Some(reason) = reason {
                self.say_goodbye(address, connection, reason);
            }
        }
    }

    fn remove(&mut self, index: usize) -> (SocketAddr, Connection) {
        let peer = self.peers.remove(index);
        if let Some(player) = peer.player() {
            self.round.administer(Admin::Leave(player));
        }
        (self.addresses.remove(index), peer.connection)
    }

    fn say_goodbye(&mut self, address: SocketAddr, connection: Connection, reason: Reason) {
        for packet in connection.farewell(&Unreliable::Goodbye(reason)) {
            self.transport.send(address, &packet);
        }
    }

    /// How many more clients the start waits for.
    fn missing(&self) -> usize {
        let ready = self.peers.iter().filter(|peer| !peer.is_loading()).count();
        self.options.wait_for.min(PlayerId::MAX_PLAYERS).saturating_sub(ready)
    }

    /// Gives each client that is ready its first tick. If the game starts with that, returns tick 0.
    fn admit(&mut self) -> Option<PlayedTick> {
        let (round, rate) = (&mut self.round, self.options.rate);
        for peer in self.peers.iter_mut().filter(|peer| matches!(peer.stage, Stage::Ready)) {
            let notice = peer.connection.round_trip().min(MAX_ROUND_TRIP) + START_MARGIN;
            let first_tick = if round.has_started { round.simulation.tick() + rate.ticks_in(notice) } else { 1 };
            peer.stage = Stage::Playing { first_tick, inputs: InputQueue::new(rate, first_tick), player: None };
            if !round.has_started {
                round.time = round.time.min(-notice);
                round.prepare(peer);
            }
        }
        (!std::mem::replace(&mut round.has_started, true)).then(|| round.played(Vec::new()))
    }

    fn send(&mut self, has_newcomers: bool) {
        let tick = self.round.simulation.tick();
        let is_state_due = match tick {
            0 => self.since_state >= STATE_INTERVAL,
            _ => tick >= self.state_tick + self.options.rate.ticks_in(STATE_INTERVAL),
        };
        let bodies = (is_state_due || has_newcomers).then(|| self.round.rounded_bodies());
        if bodies.is_some() {
            self.state_tick = tick;
            self.since_state = 0.0;
        }
        let is_burst_due = self.since_download >= DOWNLOAD_INTERVAL;
        if is_burst_due {
            self.since_download = 0.0;
        }

        let (missing, loading) = (self.missing(), self.peers.iter().filter(|peer| peer.is_loading()).count());
        for (peer, &address) in self.peers.iter_mut().zip(&self.addresses) {
            match &bodies {
                _ if peer.is_loading() && is_burst_due => peer.send_level(&self.round, DOWNLOAD_WINDOW / loading),
                Some(bodies) => peer.send_state(&self.round, bodies, missing),
                None => continue,
            }
            peer.connection.take_packets().iter().for_each(|packet| self.transport.send(address, packet));
        }
    }
}

/// A host that is dropped tells every client that the game is over.
impl Drop for Host {
    fn drop(&mut self) {
        for (peer, address) in std::mem::take(&mut self.peers).into_iter().zip(std::mem::take(&mut self.addresses)) {
            self.say_goodbye(address, peer.connection, Reason::Ended);
        }
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("simulation", self.simulation()).finish_non_exhaustive()
    }
}
