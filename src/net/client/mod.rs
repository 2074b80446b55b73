//! The client: it joins a host, gets the level, sends inputs, and keeps a picture of the game.

mod clock;
mod download;
mod pacing;
mod round;
mod states;

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use parry3d::math::Vec3;
use xxhash_rust::xxh3::xxh3_64;

use super::conditions::DelayLine;
use super::connection::{Connection, Side};
use super::handshake::Greeting;
use super::protocol::{Inputs, Phase, RELEASE, Reason, Reliable, SILENCE, ToHost, Unreliable, decode};
use super::rules::netcode::inputs_to_send;
use super::transport::PACKETS_PER_UPDATE;
use super::{Conditions, JoinError, Transport};
use crate::level::{ControllerKind, Level, is_player_name};
use crate::sim::critters::Kind;
use crate::sim::{Frame, Input, Simulation};
use download::Download;
use round::Round;

/// How long a hello is repeated before the client gives up, and how often.
const HELLO_PATIENCE: Duration = Duration::from_secs(6);
const HELLO_INTERVAL: Duration = Duration::from_millis(200);

/// The time between two packets: at least the first, with a new input, and at most the second.
const MIN_SEND_INTERVAL: Duration = Duration::from_millis(10);
const MAX_SEND_INTERVAL: Duration = Duration::from_millis(25);

/// How a game is joined. Take the default, and set what should differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct JoinOptions {
    /// The player's name. If it is empty, the host picks one.
    pub name: String,
    /// The host's password.
    pub password: String,
    /// The level's own kinds of critter, as the host has them.
    pub kinds: Vec<Kind>,
}

impl JoinOptions {
    /// Joins by this name, with no password.
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// What hides the lag. All are on by default; turn one off to feel why it is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Techniques {
    /// The own walker moves at once. Without it, each key takes a round trip.
    pub prediction: bool,
    /// After taking the host's state, the inputs since are replayed. Without it, each state pulls the walker back.
    pub reconciliation: bool,
    /// The others are blended between two states. Without it, they jump from one to the next.
    pub interpolation: bool,
}

impl Default for Techniques {
    fn default() -> Self {
        Self { prediction: true, reconciliation: true, interpolation: true }
    }
}

/// How far a client has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// The host has not let it in yet.
    Connecting,
    /// The level is arriving.
    Downloading {
        /// In bytes.
        received: usize,
        /// In bytes.
        size: usize,
    },
    /// It has the level, and its walker has not appeared.
    Waiting {
        /// How many more players the host waits for.
        missing: usize,
    },
    /// It is in the game.
    Playing {
        /// The tick of the host's newest state.
        confirmed: u64,
    },
}

/// What a client has measured. The counts are totals since it started.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// With the time that the host takes to answer.
    pub round_trip: Duration,
    /// The time since the host was last heard.
    pub silence: Duration,
    /// How far the prediction is ahead of the host's newest state. A correction replays so many ticks.
    pub ticks_ahead: u64,
    /// Without the headers of UDP and IP, and with the packets that [`Conditions`] drop.
    pub bytes_received: u64,
    /// Likewise.
    pub bytes_sent: u64,
    /// How often the host's state has differed from the prediction.
    pub corrections: u64,
    /// How far those have moved the walker, in metres.
    pub corrected_distance: f64,
}

/// What to draw. Blend the two frames by `fraction`, and add `easing` to the player and all that it rides or holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Picture<'a> {
    /// The host's level.
    pub level: &'a Level,
    /// The world at `latest`: the own walker as predicted, and the others a little in the past.
    pub simulation: &'a Simulation,
    /// The tick before `latest`.
    pub previous: &'a Frame,
    /// The last tick. Its subject is the player's walker, once that has appeared.
    pub latest: &'a Frame,
    /// From 0, at `previous`, to 1.
    pub fraction: f32,
    /// It hides a correction, and fades within a few tenths of a second.
    pub easing: Vec3,
}

enum Link {
    Greeting(Box<Greeting>),
    Connected(Box<Connection>),
    Closed(JoinError),
}

/// One player's side of a game.
pub struct Client {
    /// What it adds to its line. This may be changed at any time.
    pub conditions: Conditions,
    /// What it does to hide the lag. This may be changed at any time.
    pub techniques: Techniques,
    /// The controller that the player asks the host for. With `None` it keeps the scene's.
    pub controller: Option<ControllerKind>,
    /// While it is set, a level that has arrived is not loaded, so the player does not appear before its window is open.
    pub(crate) holds_back: bool,
    transport: Box<dyn Transport>,
    host: SocketAddr,
    options: JoinOptions,
    link: Link,
    outbound: DelayLine,
    inbound: DelayLine,
    download: Option<Download>,
    round: Option<Round>,
    is_probing: bool,
    statistics: Statistics,
    now: Duration,
    /// When the last packet was sent, and the tick of the newest input in it.
    last_sent: Option<(Duration, u64)>,
}

impl Client {
    /// Starts to join the `host` over any `transport`. [`Self::connect`] does so over UDP.
    pub fn new(transport: impl Transport + 'static, host: SocketAddr, options: JoinOptions) -> Self {
        let is_usable = options.name.is_empty() || is_player_name(&options.name);
        let link = match Greeting::new(&options.password, &options.name, RELEASE) {
            Some(greeting) if is_usable => Link::Greeting(Box::new(greeting)),
            _ => Link::Closed(JoinError::BadName),
        };
        let seed = xxh3_64(options.name.as_bytes());
        Self {
            conditions: Conditions::default(),
            techniques: Techniques::default(),
            controller: None,
            holds_back: false,
            transport: Box::new(transport),
            host,
            options,
            link,
            outbound: DelayLine::new(seed),
            inbound: DelayLine::new(!seed),
            download: None,
            round: None,
            is_probing: false,
            statistics: Statistics::default(),
            now: Duration::ZERO,
            last_sent: None,
        }
    }

    /// Reads what has arrived, runs the ticks that fall due in `elapsed`, and sends their inputs. Call it at least once
    /// for each picture. The update in which a level arrives also loads it.
    ///
    /// `input` is asked once for each tick, with the host's number for it. The frames that are returned are those
    /// ticks as they were first predicted. After an error the client is out of the game, and keeps its last picture.
    pub fn update(&mut self, elapsed: Duration, mut input: impl FnMut(u64) -> Input) -> Result<Vec<Frame>, JoinError> {
        self.now += elapsed;
        let old_round = self.round();
        let frames = self.receive(elapsed).and_then(|()| match &mut self.round {
            Some(round) if self.download.is_none() => {
                round.techniques = self.techniques;
                round.advance((self.now.as_secs_f64(), elapsed.as_secs_f64()), &mut input, &mut self.statistics)
            }
            _ => Ok(Vec::new()),
        });
        match &frames {
            // The caller may take long to prepare a new level for drawing. Until then the host should not count on it.
            Ok(_) if self.round() != old_round => {}
            Ok(_) => self.send(),
            Err(error) => self.close(error.clone()),
        }
        frames
    }

    /// How far it has got.
    pub fn progress(&self) -> Progress {
        match (&self.download, self.round.as_ref().map(Round::header)) {
            (Some(download), _) => Progress::Downloading { received: download.bytes.len(), size: download.size },
            (None, None) => Progress::Connecting,
            (None, Some(header)) => match header.map(|header| (header.walker, header.phase, header.tick)) {
                Some((Some(_), _, confirmed)) => Progress::Playing { confirmed },
                Some((None, Phase::Waiting { missing }, _)) => Progress::Waiting { missing: missing.into() },
                _ => Progress::Waiting { missing: 0 },
            },
        }
    }

    /// What to draw, once a level has arrived.
    pub fn picture(&self) -> Option<Picture<'_>> {
        self.round.as_ref().map(Round::picture)
    }

    /// Which of the host's levels the picture is of: 1 for the first, and one more for each reload. Before any, 0.
    pub fn round(&self) -> u32 {
        self.round.as_ref().map_or(0, |round| round.number)
    }

    /// Where the host last said that the player's feet were.
    pub fn confirmed_feet(&self) -> Option<Vec3> {
        self.round.as_ref()?.confirmed_feet()
    }

    /// What it has measured.
    pub fn statistics(&self) -> Statistics {
        let Link::Connected(connection) = &self.link else { return self.statistics };
        Statistics { silence: connection.silence, ..self.statistics }
    }

    /// The name that it asked for. It may be empty.
    pub(crate) fn name(&self) -> &str {
        &self.options.name
    }

    /// From the next level on, keeps what the player's controller looks at.
    pub(crate) fn probe(&mut self) {
        self.is_probing = true;
        self.round.iter_mut().for_each(Round::probe);
    }

    /// Tells the host that this side has gone, unless the connection is over already.
    fn close(&mut self, error: JoinError) {
        if let Link::Connected(connection) = std::mem::replace(&mut self.link, Link::Closed(error)) {
            connection.farewell(&ToHost::Leave).iter().for_each(|packet| self.transport.send(self.host, packet));
        }
    }

    fn receive(&mut self, elapsed: Duration) -> Result<(), JoinError> {
        // The sender is not checked: a host with several addresses may answer from another, and cannot be forged.
        for (_, packet) in std::iter::from_fn(|| self.transport.receive()).take(PACKETS_PER_UPDATE) {
            self.statistics.bytes_received += packet.len() as u64;
            self.inbound.push(packet, self.now, self.conditions);
        }
        if let Link::Connected(connection) = &mut self.link {
            connection.pass_time(elapsed);
        }
        self.inbound.take_arrived(self.now).iter().try_for_each(|packet| self.receive_packet(packet))?;
        if let Some(download) = self.download.take_if(|download| download.is_whole() && !self.holds_back) {
            let (number, (level, simulation)) = (download.round, download.load(&self.options.kinds)?);
            let round = self.round.insert(Round::new(number, level, simulation));
            if self.is_probing {
                round.probe();
            }
        }
        match &self.link {
            Link::Greeting(_) if self.now > HELLO_PATIENCE => Err(JoinError::NoAnswer),
            Link::Connected(connection) if connection.is_garbled() => Err(JoinError::Garbled),
            Link::Connected(connection) if connection.silence > SILENCE => Err(JoinError::HostLost),
            Link::Closed(error) => Err(error.clone()),
            _ => Ok(()),
        }
    }

    fn receive_packet(&mut self, packet: &[u8]) -> Result<(), JoinError> {
        if let Link::Greeting(greeting) = &mut self.link
            && greeting.read(packet)?
            && let Link::Greeting(greeting) = std::mem::replace(&mut self.link, Link::Closed(JoinError::Garbled))
        {
            let cipher = greeting.finish().ok_or(JoinError::Garbled)?;
            self.link = Link::Connected(Box::new(Connection::new(Side::Client, cipher)));
        }
        let Link::Connected(connection) = &mut self.link else { return Ok(()) };
        let Some(plain) = connection.open(packet) else { return Ok(()) };
        let unreliable = connection.receive(&plain);
        let reliable: Vec<_> = std::iter::from_fn(|| connection.next_reliable()).collect();
        self.statistics.round_trip = Duration::from_secs_f64(connection.round_trip());
        reliable.iter().try_for_each(|message| self.read_reliable(message))?;
        unreliable.iter().try_for_each(|message| self.read_unreliable(message))
    }

    fn read_reliable(&mut self, message: &[u8]) -> Result<(), JoinError> {
        match decode(message).ok_or(JoinError::Garbled)? {
            Reliable::Level { round, rate, size } => self.download = Some(Download::new(round, rate, size)?),
            Reliable::LevelChunk(chunk) => self.download.as_mut().ok_or(JoinError::Garbled)?.add(&chunk)?,
            Reliable::Event(event) => self.round.as_mut().ok_or(JoinError::Garbled)?.add_event(event.into()),
        }
        Ok(())
    }

    fn read_unreliable(&mut self, message: &[u8]) -> Result<(), JoinError> {
        let (now, round_trip) = (self.now.as_secs_f64(), self.statistics.round_trip.as_secs_f64());
        match decode(message).ok_or(JoinError::Garbled)? {
            Unreliable::State(state) => {
                self.round.as_mut().map_or(Ok(()), |round| round.add_state(state, now, round_trip))
            }
            Unreliable::Goodbye(reason) => Err(match reason {
                Reason::Full => JoinError::Full,
                Reason::NameTaken => JoinError::NameTaken(self.options.name.clone()),
                Reason::BadName => JoinError::BadName,
                Reason::Silent => JoinError::Dropped,
                Reason::Garbled => JoinError::Garbled,
                Reason::Ended => JoinError::Ended,
            }),
        }
    }

    fn send(&mut self) {
        let newest = self.round.as_ref().and_then(|round| round.inputs.last()).map_or(0, |input| input.tick);
        let is_due = self.last_sent.is_none_or(|(time, tick)| {
            self.now - time
                >= match self.link {
                    Link::Greeting(_) => HELLO_INTERVAL,
                    _ if tick != newest => MIN_SEND_INTERVAL,
                    _ => MAX_SEND_INTERVAL,
                }
        });
        if is_due {
            self.last_sent = Some((self.now, newest));
            for packet in self.packets() {
                self.statistics.bytes_sent += packet.len() as u64;
                self.outbound.push(packet, self.now, self.conditions);
            }
        }
        self.outbound.take_arrived(self.now).iter().for_each(|packet| self.transport.send(self.host, packet));
    }

    fn packets(&mut self) -> Vec<Vec<u8>> {
        match &mut self.link {
            Link::Greeting(greeting) => vec![greeting.hello.clone()],
            Link::Connected(connection) => {
                let message = self.round.as_ref().map(|round| {
                    let header = round.header();
                    let inputs = inputs_to_send(&round.inputs, header.map_or(0, |header| header.acknowledged));
                    let state = header.map(|header| header.number);
                    Inputs { round: round.number, state, controller: self.controller, ..Inputs::of(&inputs) }
                });
                connection.send(&ToHost::Inputs(message.unwrap_or_default()));
                connection.take_packets()
            }
            Link::Closed(_) => Vec::new(),
        }
    }
}

/// A client that is dropped leaves the game.
impl Drop for Client {
    fn drop(&mut self) {
        self.close(JoinError::Ended);
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").field("host", &self.host).field("progress", &self.progress()).finish_non_exhaustive()
    }
}
