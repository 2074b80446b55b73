//! One client, as the host knows it: what it has said, and what it has been sent.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parry3d::math::Vec3;

use super::budget::Budget;
use super::inputs::InputQueue;
use super::round::Round;
use crate::level::ControllerKind;
use crate::net::connection::{Connection, FRAGMENT};
use crate::net::delta::{BodiesDelta, BytesDelta, MAX_SNAPSHOT, RoundedBody};
use crate::net::protocol::{
    Phase, Reason, Reliable, SILENCE, STATES_KEPT, State, StateHeader, ToHost, Unreliable, decode, encode,
};
use crate::sim::PlayerId;

/// A client sends about 60. More are read no further than their encryption.
const PACKETS_PER_SECOND: f32 = 250.0;

/// A change of controller stops a fall, so it is not granted more often than a person would press the key.
const SWITCHES_PER_SECOND: f32 = 3.0;

/// A client that is loading the level may be silent for this long.
const LOADING_SILENCE: Duration = Duration::from_secs(60);

/// The bytes of the level in one message, which leaves room for its header in a fragment.
const CHUNK: usize = FRAGMENT - 16;

pub struct Peer {
    pub name: String,
    pub connection: Connection,
    /// Whether it is in the host's own window.
    is_own: bool,
    pub stage: Stage,
    /// The controller that its player has chosen.
    pub controller: Option<ControllerKind>,
    /// Where it stood before the level was reloaded.
    pub last_feet: Option<Vec3>,
    pub switches: Budget,
    packets: Budget,
    /// Why it is to be sent away, or `None` inside if it has left by itself.
    farewell: Option<Option<Reason>>,
    /// How much of the level it has been sent, in bytes; `None` before the header.
    level_sent: Option<usize>,
    states_sent: u32,
    /// The newest state that it has acknowledged.
    baseline: Option<u32>,
    history: VecDeque<SentState>,
}

pub enum Stage {
    Loading,
    /// It has the level, and the game has not started.
    Ready,
    /// It sends inputs from `first_tick` on. It has a `player` from the tick before that.
    Playing {
        first_tick: u64,
        inputs: InputQueue,
        player: Option<PlayerId>,
    },
}

struct SentState {
    number: u32,
    own: Vec<u8>,
    bodies: Arc<[RoundedBody]>,
}

impl Peer {
    pub fn new(name: String, connection: Connection, is_own: bool) -> Self {
        Self {
            name,
            connection,
            is_own,
            stage: Stage::Loading,
            controller: None,
            last_feet: None,
            switches: Budget::per_second(SWITCHES_PER_SECOND),
            packets: Budget::per_second(PACKETS_PER_SECOND),
            farewell: None,
            level_sent: None,
            states_sent: 0,
            baseline: None,
            history: VecDeque::new(),
        }
    }

    pub fn player(&self) -> Option<PlayerId> {
        if let Stage::Playing { player, .. } = self.stage { player } else { None }
    }

    pub fn is_loading(&self) -> bool {
        matches!(self.stage, Stage::Loading)
    }

    pub fn pass_time(&mut self, elapsed: Duration) {
        self.connection.pass_time(elapsed);
        self.packets.refill(elapsed);
        self.switches.refill(elapsed);
    }

    /// Starts again, with the level of a new round.
    pub fn restart(&mut self) {
        self.stage = Stage::Loading;
        self.level_sent = None;
        self.history.clear();
    }

    /// False if `packet` is not from this client.
    pub fn receive(&mut self, packet: &[u8], round: &Round) -> bool {
        let Some(plain) = self.connection.open(packet) else { return false };
        if !self.packets.spend() {
            return true;
        }
        for message in self.connection.receive(&plain) {
            match decode(&message) {
                Some(ToHost::Inputs(message)) if message.round == round.number => {
                    self.baseline = self.baseline.max(message.state);
                    self.controller = message.controller.or(self.controller);
                    match &mut self.stage {
                        Stage::Loading => self.stage = Stage::Ready,
                        Stage::Ready => {}
                        Stage::Playing { inputs, .. } => inputs.receive(&message, round.simulation.tick(), round.time),
                    }
                }
                Some(ToHost::Inputs(_)) => {}
                Some(ToHost::Leave) => self.farewell = Some(None),
                None => self.send_away(Reason::Garbled),
            }
        }
        true
    }

    pub fn send_away(&mut self, reason: Reason) {
        self.farewell = Some(Some(reason));
    }

    pub fn is_silent_for(&self, time: Duration) -> bool {
        self.connection.silence > time && !self.is_own
    }

    /// `Some` if the connection is over, with what to tell the client unless it has left by itself.
    pub fn end(&self) -> Option<Option<Reason>> {
        let patience = if self.is_loading() { LOADING_SILENCE } else { SILENCE };
        let fault = (self.connection.is_garbled().then_some(Reason::Garbled))
            .or(self.is_silent_for(patience).then_some(Reason::Silent));
        self.farewell.or(fault.map(Some))
    }

    /// Sends more of the level, until `window` bytes are on their way.
    pub fn send_level(&mut self, round: &Round, window: usize) {
        let header = Reliable::Level { round: round.number, rate: round.simulation.rate(), size: round.pack.len() };
        self.level_sent = self.level_sent.or_else(|| self.connection.send_reliably(&header).then_some(0));
        let Some(sent) = &mut self.level_sent else { return };
        for chunk in round.pack[*sent..].chunks(CHUNK) {
            let has_room = self.connection.unacknowledged() < window;
            if !(has_room && self.connection.send_reliably(&Reliable::LevelChunk(chunk.to_vec()))) {
                break;
            }
            *sent += chunk.len();
        }
    }

    /// `missing` is how many players the host still waits for.
    pub fn send_state(&mut self, round: &Round, bodies: &Arc<[RoundedBody]>, missing: usize) {
        let simulation = &round.simulation;
        let walker = self.player().and_then(|player| simulation.walker_of(player));
        let (phase, acknowledged, closest_call) = match &mut self.stage {
            Stage::Loading => return,
            Stage::Ready => (Phase::Waiting { missing: missing as u8 }, 0, None),
            Stage::Playing { first_tick, inputs, .. } => {
                let phase = Phase::Running { past_tick: round.past_tick() as f32, first_tick: *first_tick };
                (phase, inputs.acknowledged, inputs.closest_call.take())
            }
        };
        let snapshot = walker.filter(|&id| simulation.leads_its_group(id)).and_then(|id| simulation.snapshot_of(id));
        let own = snapshot.map(|snapshot| encode(&snapshot)).filter(|bytes| bytes.len() <= MAX_SNAPSHOT);
        let own = own.unwrap_or_default();

        self.states_sent += 1;
        let (number, tick, score) = (self.states_sent, simulation.tick(), simulation.score());
        let baseline = self.history.iter().find(|sent| Some(sent.number) == self.baseline);
        self.connection.send(&Unreliable::State(State {
            header: StateHeader { round: round.number, number, tick, phase, walker, acknowledged, closest_call, score },
            baseline: baseline.map(|sent| sent.number),
            own: BytesDelta::between(baseline.map_or(&[], |sent| &sent.own), &own),
            bodies: BodiesDelta::between(baseline.map_or(&[], |sent| &sent.bodies), bodies),
        }));
        if self.history.len() == STATES_KEPT {
            self.history.pop_front();
        }
        self.history.push_back(SentState { number, own, bodies: Arc::clone(bodies) });
    }
}
