//! The states that have come from the host, and the bodies between two of them.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use parry3d::math::{Pose, Vec3};

use crate::net::JoinError;
use crate::net::delta::RoundedBody;
use crate::net::protocol::{Phase, STATES_KEPT, State, StateHeader, decode};
use crate::net::rules::netcode::{interpolate, states_around};
use crate::net::rules::{Between, Sample};
use crate::sim::{BodyId, Replica, Simulation, WalkerSnapshot};

/// No game has this many ticks. Sums of ticks stay far from overflow.
const LAST_TICK: u64 = 1 << 40;

/// A player's first tick is less far ahead than this, at any tick rate.
const MAX_NOTICE: u64 = 2000;

/// No time in a state's header is longer, in seconds.
const LONGEST_TIME: f32 = 1e6;

/// A body that is this much further on than twice its speed explains was teleported, in metres.
const TELEPORT: f32 = 2.0;

/// No body is carried by a longer chain than this. It also ends a chain that is a cycle.
const MAX_CHAIN: usize = 16;

pub struct Received {
    pub header: StateHeader,
    /// The client's own group, if it can predict that.
    pub own: Option<WalkerSnapshot>,
    pub replicas: Vec<Replica>,
    /// The same two as they were sent, for the next delta.
    own_bytes: Vec<u8>,
    bodies: Vec<RoundedBody>,
}

/// The oldest first.
#[derive(Default)]
pub struct States(VecDeque<Received>);

impl States {
    pub fn newest(&self) -> Option<&Received> {
        self.0.back()
    }

    /// False for a state that another has overtaken.
    pub fn add(&mut self, State { header, baseline, own, bodies }: State) -> Result<bool, JoinError> {
        if self.newest().is_some_and(|newest| header.number <= newest.header.number) {
            return Ok(false);
        }
        let find = |number| self.0.iter().find(|old| old.header.number == number).ok_or(JoinError::Garbled);
        let baseline = baseline.map(find).transpose()?;
        let own_bytes = own.apply(baseline.map_or(&[], |old| &old.own_bytes)).ok_or(JoinError::Garbled)?;
        let bodies = bodies.apply(baseline.map_or(&[], |old| &old.bodies)).ok_or(JoinError::Garbled)?;
        let own: Option<WalkerSnapshot> = decode(&own_bytes);

        let is_own = |own: &WalkerSnapshot| (own.tick(), Some(own.walker())) == (header.tick, header.walker);
        if !(self.is_sound(&header) && own.as_ref().map_or(own_bytes.is_empty(), is_own)) {
            return Err(JoinError::Garbled);
        }
        if self.0.len() == STATES_KEPT {
            self.0.pop_front();
        }
        let replicas = bodies.iter().map(RoundedBody::replica).collect();
        self.0.push_back(Received { header, own, replicas, own_bytes, bodies });
        Ok(true)
    }

    fn is_sound(&self, header: &StateHeader) -> bool {
        let is_time = |seconds: f32| seconds.abs() < LONGEST_TIME;
        let last = self.newest().map(|newest| newest.header);
        (last.map_or(0, |last| last.tick)..LAST_TICK).contains(&header.tick)
            && last.and_then(|last| last.walker).is_none_or(|walker| header.walker == Some(walker))
            && header.closest_call.is_none_or(|arrival| is_time(arrival.slack))
            && match header.phase {
                Phase::Waiting { .. } => header.walker.is_none(),
                Phase::Running { past_tick, first_tick } => {
                    is_time(past_tick) && (1..header.tick + MAX_NOTICE).contains(&first_tick)
                }
            }
    }

    /// Every body as it was at `tick`, which may have a fraction, with its pose in the world. Past the newest state,
    /// the bodies stay where that has them.
    ///
    /// The platforms and the `predicted` bodies are where `simulation` has them, and so is what they carry.
    pub fn bodies_at(&self, tick: f64, simulation: &Simulation, predicted: &[BodyId]) -> Vec<Replica> {
        let Some(newest) = self.newest() else { return Vec::new() };
        let ticks: Vec<u64> = self.0.iter().map(|state| state.header.tick).collect();
        let Between { from, to, fraction } = states_around(&ticks, tick);
        let (from, to) = (&self.0[from], &self.0[to]);

        let ends = from.replicas.iter().filter_map(|before| {
            // The predicted group is as the newest state has it, so whoever has left it must be too.
            if before.holder().is_some_and(|holder| predicted.contains(&holder)) {
                return Replica::find(&newest.replicas, before.id).map(|now| [now; 2]);
            }
            let is_the_same = |after: &&Replica| after.identity == before.identity && after.holder() == before.holder();
            Some([before, Replica::find(&to.replicas, before.id).filter(is_the_same).unwrap_or(before)])
        });
        let seconds = (to.header.tick - from.header.tick) as f32 * simulation.rate().seconds_per_tick();
        let ends: Vec<_> = ends.collect();
        let mut blend = Blend { poses: vec![None; ends.len()], ends, fraction, seconds, simulation, predicted };
        (0..blend.ends.len()).map(|index| blend.replica(index)).collect()
    }
}

/// Works out where each body is, after the one that carries it.
struct Blend<'a> {
    /// Each body in the two states, in the order of their ids.
    ends: Vec<[&'a Replica; 2]>,
    /// Those that are known so far.
    poses: Vec<Option<Pose>>,
    fraction: f32,
    /// The time between the two states.
    seconds: f32,
    simulation: &'a Simulation,
    predicted: &'a [BodyId],
}

impl Blend<'_> {
    fn replica(&mut self, index: usize) -> Replica {
        let [from, to] = self.ends[index];
        // The wheels' angle starts again with each turn.
        let whole_turns = ((to.wheels.y - from.wheels.y) / TAU).round() * TAU;
        Replica {
            pose: self.pose(index, MAX_CHAIN),
            velocity: from.velocity.lerp(to.velocity, self.fraction),
            wheels: from.wheels.lerp(to.wheels - Vec3::Y * whole_turns, self.fraction),
            ..from.clone()
        }
    }

    fn pose(&mut self, index: usize, links_left: usize) -> Pose {
        if let Some(pose) = self.poses[index] {
            return pose;
        }
        let ends = self.ends[index];
        let [from, to] = ends.map(|end| {
            let reference = end.status.frame.map(|frame| self.frame_pose(frame, links_left));
            Sample { local: end.pose, reference: reference.unwrap_or_default() }
        });
        let distance = (from.reference * from.local).translation.distance((to.reference * to.local).translation);
        let reach = 2.0 * ends[0].velocity.length().max(ends[1].velocity.length()) * self.seconds + TELEPORT;
        *self.poses[index].insert(interpolate(from, to, if distance <= reach { self.fraction } else { 0.0 }))
    }

    fn frame_pose(&mut self, id: BodyId, links_left: usize) -> Pose {
        match self.ends.binary_search_by_key(&id, |[from, _]| from.id) {
            Ok(index) if links_left > 0 && !self.predicted.contains(&id) => self.pose(index, links_left - 1),
            Ok(_) if links_left == 0 => Pose::IDENTITY,
            _ => self.simulation.pose_of(id).unwrap_or_default(),
        }
    }
}
