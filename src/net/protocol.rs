//! What a host and a client say to each other. postcard turns each message into bytes.

use std::sync::Arc;
use std::time::Duration;

use parry3d::math::Vec3;
use serde::{Deserialize, Serialize};

use super::delta::{BodiesDelta, BytesDelta};
use super::error::as_text;
use super::rules::TickInput;
use crate::level::ControllerKind;
use crate::sim::{BodyId, Event, EventKind, Input, TickRate, UseRefusal, within_one};

/// Both sides must have the same. The second number goes up with each change to a message or to how things move.
pub const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), " (protocol 2)");

/// No packet is longer, in bytes. With its headers it fits an Ethernet frame.
pub const MAX_PACKET: usize = 1400;

/// Whoever is not heard for this long has gone.
pub const SILENCE: Duration = Duration::from_secs(5);

/// A longer update counts as this long for [`SILENCE`]: it was this side that stalled.
pub const LONGEST_UPDATE: Duration = Duration::from_secs(1);

/// The time between two states, in seconds.
pub const STATE_INTERVAL: f64 = 0.05;

/// Both sides keep this many states, any of which may be the baseline of the next.
pub const STATES_KEPT: usize = 64;

/// The most bodies in a state.
pub const MAX_BODIES: usize = 2048;

/// The rest are for the players.
pub const MAX_LEVEL_BODIES: usize = MAX_BODIES - crate::sim::PlayerId::MAX_PLAYERS;

/// A client runs at most this far ahead of the host's newest state, in seconds.
pub const MAX_LEAD: f64 = 2.0;

/// The most runs of equal inputs in one message. Older inputs would come too late anyway.
const MAX_RUNS: usize = 16;

/// From a client, unreliably. Each one says all that the host needs, so none has to arrive.
#[derive(Debug, Serialize, Deserialize)]
pub enum ToHost {
    Inputs(Inputs),
    Leave,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Inputs {
    /// The round whose level the client has loaded, or 0.
    pub round: u32,
    /// The number of the newest state that it has.
    pub state: Option<u32>,
    /// The controller that its player has chosen.
    pub controller: Option<ControllerKind>,
    /// The tick that the first of `runs` starts on.
    pub first_tick: u64,
    /// Each input, after the number of ticks that it lasts.
    pub runs: Vec<(u16, Input)>,
}

impl Inputs {
    /// A message with the newest of `inputs`, which are for consecutive ticks.
    pub fn of(inputs: &[TickInput]) -> Self {
        let mut runs: Vec<_> = inputs.chunk_by(|a, b| a.input == b.input).rev().take(MAX_RUNS).collect();
        runs.reverse();
        Self {
            first_tick: runs.first().map_or(0, |run| run[0].tick),
            runs: runs.iter().map(|run| (run.len() as u16, run[0].input)).collect(),
            ..Self::default()
        }
    }
}

/// What a host grants of an input. A client does the same before it predicts, so that both play the same bits.
pub fn limit_input(input: Input, max_speed: f32) -> Input {
    // Adding zero turns -0.0 into 0.0, so inputs that are equal have equal bits.
    let finite = |vector: Vec3| vector.length().is_finite().then_some(vector + Vec3::ZERO);
    let walk = finite(input.walk.with_y(0.0)).unwrap_or_default();
    // The tolerance leaves alone what has been limited once already.
    let is_too_fast = walk.length() > max_speed * (1.0 + 8.0 * f32::EPSILON);
    Input {
        walk: if is_too_fast { walk.clamp_length_max(max_speed) + Vec3::ZERO } else { walk },
        rise: within_one(input.rise) + 0.0,
        drive: input.drive.map(|control| within_one(control) + 0.0),
        aim: input.aim.filter(|_| input.fire).and_then(finite),
        ..input
    }
}

/// From the host, reliably and in order.
#[derive(Debug, Serialize, Deserialize)]
pub enum Reliable {
    /// A new *round* starts: the game's first level, or a reload. Its bytes follow.
    Level {
        round: u32,
        rate: TickRate,
        size: usize,
    },
    LevelChunk(Vec<u8>),
    Event(SentEvent),
}

/// From the host, unreliably.
#[derive(Debug, Serialize, Deserialize)]
pub enum Unreliable {
    State(State),
    Goodbye(Reason),
}

/// Why the host sends a client away.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    Full,
    NameTaken,
    BadName,
    Silent,
    Garbled,
    Ended,
}

/// The world after one tick, as a difference from a state that the client has acknowledged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub header: StateHeader,
    /// The number of the state that the two deltas start from. With `None`, they start from nothing.
    pub baseline: Option<u32>,
    /// The exact snapshot of the client's own group. It is empty unless the client can predict that.
    pub own: BytesDelta,
    pub bodies: BodiesDelta,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StateHeader {
    pub round: u32,
    /// It counts the states that this client has been sent.
    pub number: u32,
    pub tick: u64,
    pub phase: Phase,
    /// The client's walker, once it has appeared.
    pub walker: Option<BodyId>,
    /// The newest tick for which the host has had an input.
    pub acknowledged: u64,
    /// Of the inputs that have come since the last state, the one that had the least time to spare.
    pub closest_call: Option<Arrival>,
    pub score: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Phase {
    /// The host holds tick 0 for this many more players.
    Waiting { missing: u8 },
    Running {
        /// The host's clock, in seconds after the state's tick. It is negative during the countdown to the start.
        past_tick: f32,
        /// The tick of the client's first input.
        first_tick: u64,
    },
}

/// When the input for a tick reached the host.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub tick: u64,
    /// How long before it was needed, in seconds. It is negative for one that came late.
    pub slack: f32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SentEvent {
    kind: EventKind,
    who: Arc<str>,
    other: Option<Arc<str>>,
    refusal: Option<UseRefusal>,
}

/// Whether a client learns of this kind of event by predicting its own walker. The host sends all other kinds.
pub fn is_predicted(kind: EventKind) -> bool {
    use EventKind::{Jumped, Landed, NoGround, StepRefused, WallRollback};
    matches!(kind, Jumped | Landed | NoGround | StepRefused | WallRollback)
}

impl From<&Event> for SentEvent {
    fn from(Event { kind, who, other, refusal, .. }: &Event) -> Self {
        Self { kind: *kind, who: who.clone(), other: other.clone(), refusal: *refusal }
    }
}

impl From<SentEvent> for Event {
    fn from(SentEvent { kind, who, other, refusal }: SentEvent) -> Self {
        let (who, other) = (as_text(&who).into(), other.map(|other| as_text(&other).into()));
        Self { kind, who, other, detail: refusal.map(|refusal| refusal.to_string()), refusal }
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message has a postcard form")
}

pub fn decode<'a, Message: Deserialize<'a>>(bytes: &'a [u8]) -> Option<Message> {
    postcard::from_bytes(bytes).ok()
}
