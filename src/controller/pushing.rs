//! Who pushes whom: the one rule for what moving bodies do to *loose* ones, such as characters and crates.
//!
//! Each loose body is first moved as if it were alone: carried by its deck, and pushed by whatever cannot give way.
//! The bodies then *settle* one by one, the one that was pushed furthest first. Those that have settled are moving
//! obstacles for the rest, whose moves are solved again. So a push is passed on, and bodies that a deck carries
//! together never meet.
//!
//! A body that runs out of room stops there, and those behind it settle again. If one of them has no room either, and
//! cannot give way to its pusher, all that are jammed against each other are crushed.
//!
//! Nothing here knows of shapes. [`LooseBodies::solve`] moves one body.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Rotation, Vec3};
use parry3d::query;
use rapier3d::prelude::{ColliderHandle, QueryPipeline};

use super::collision::Neighbour;
use super::collision::tolerance::{ROUNDING, TOUCH};

/// Bodies whose paths come this close may meet, in metres. It is more than the skin of Rapier's controller.
const NEAR: f32 = 0.05;

/// Two moves that differ by less than this are the same, in metres. No solver makes so small a correction.
const SAME_MOVE: f32 = ROUNDING / 2.0;

/// How often one move is solved again because it has been turned toward more neighbours.
const MAX_ROUNDS: usize = 4;

/// The bodies that can be pushed. Each has a small number.
pub trait LooseBodies {
    /// A body after its move.
    type State: Copy;

    fn body_of(&self, collider: ColliderHandle) -> Option<usize>;

    /// A body's colliders, which are all where the tick found them.
    fn colliders_of(&self, body: usize) -> impl Iterator<Item = ColliderHandle>;

    fn is_crushed(&self, body: usize) -> bool;

    /// Moves a body from the start of the tick, among `neighbours` and no other loose bodies. This changes nothing.
    ///
    /// A crushed body stays where it is, and says whether it has room again.
    fn solve(&mut self, body: usize, neighbours: &[Neighbour]) -> (Self::State, PassiveMove);
}

/// What moving bodies do to one loose body during a tick.
#[derive(Clone, Copy, Debug)]
pub struct PassiveMove {
    /// How far its deck or its flight would take it.
    pub wish: Vec3,
    /// How far it goes, and how it turns about its collider's origin.
    pub shift: Vec3,
    pub turn: Rotation,
    /// The deck that carries it.
    pub deck: Option<ColliderHandle>,
    /// The fraction of the tick for which it has room.
    pub duration: f32,
    pub room: Room,
    pub is_airborne: bool,
}

/// Whether a body has room for its whole move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    Free,
    /// Only loose bodies press on it, and they may yet give way.
    Squeezed,
    /// A body that cannot give way presses on it.
    Crushed,
}

impl Default for PassiveMove {
    fn default() -> Self {
        let (wish, shift, turn) = (Vec3::ZERO, Vec3::ZERO, Rotation::IDENTITY);
        Self { wish, shift, turn, deck: None, duration: 1.0, room: Room::Free, is_airborne: false }
    }
}

impl PassiveMove {
    /// The move of a crushed body that stays where it is.
    #[cfg(feature = "sim")]
    pub fn waiting(has_room: bool) -> Self {
        Self { room: if has_room { Room::Free } else { Room::Crushed }, ..Self::default() }
    }

    pub fn is_pushed(&self) -> bool {
        self.shift.distance(self.wish) > SAME_MOVE
    }

    /// Whether the two keep their places relative to each other, and so cannot meet.
    fn goes_with(&self, other: &Self) -> bool {
        let rides = |motion: &Self| motion.deck.is_some() && !motion.is_airborne && !motion.is_pushed();
        let shares_deck = self.deck == other.deck && rides(self) && rides(other);
        shares_deck || (self.shift.distance(other.shift) <= SAME_MOVE && self.turn == other.turn)
    }

    fn of(&self, collider: ColliderHandle, queries: &QueryPipeline) -> Neighbour {
        let before = *queries.colliders[collider].position();
        let after = Pose::from_parts(before.translation + self.shift, self.turn * before.rotation);
        Neighbour { collider, alike: collider, before, after, duration: self.duration }
    }
}

/// The greatest settles first. Lengths are kept as their bits, which are in the same order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    is_stuck: bool,
    /// A flight pushes nobody who stands.
    stands: bool,
    /// How far it was pushed, or lifted by its deck.
    push: u32,
    /// A deck that carries a body into one that stands still slides away under it.
    speed: Reverse<u32>,
    /// In millimetres. What lies on something gives way to it.
    height: Reverse<i64>,
    body: Reverse<usize>,
}

/// Why a body could not give way to its neighbours. Those with a lesser claim must then give way to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    None,
    /// It had given way to all who stand, so it has yet to pass a push on to them.
    SqueezedInTheAir,
    /// A body that cannot give way presses on it.
    Pinned,
}

#[derive(Clone)]
struct Member<State> {
    body: usize,
    solved: Option<State>,
    motion: PassiveMove,
    /// The boxes around it at the start of the tick, and around all of its move.
    start: Aabb,
    swept: Aabb,
    priority: Priority,
    is_settled: bool,
    /// How many members had settled before it first did. Those that push it are among them.
    rank: Option<usize>,
    claim: Claim,
    was_crushed: bool,
    is_crushed: bool,
}

impl<State> Member<State> {
    fn is_stuck(&self) -> bool {
        self.was_crushed || self.motion.room != Room::Free
    }

    fn gives_way_to(&self, other: &Self) -> bool {
        other.claim >= self.claim || other.is_stuck()
    }
}

/// The bodies that take part in one tick. It keeps nothing from tick to tick but its memory.
#[derive(Clone)]
pub struct Pushing<State> {
    members: Vec<Member<State>>,
    /// For each body, its index in `members`.
    indices: Vec<Option<usize>>,
    /// The members whose moves must be solved.
    unsolved: Vec<usize>,
    waiting: BinaryHeap<(Priority, usize)>,
    /// No member gets further than this from where it starts, in metres.
    reach: f32,
    ranks: usize,
    near: Vec<usize>,
    neighbours: Vec<Neighbour>,
}

impl<State> Default for Pushing<State> {
    fn default() -> Self {
        let (members, indices, unsolved, waiting, near, neighbours) = Default::default();
        Self { members, indices, unsolved, waiting, reach: 0.0, ranks: 0, near, neighbours }
    }
}

impl<State: Copy> Pushing<State> {
    /// Moves `first`, which must be all that anything carries or pushes directly, and every body that those reach.
    pub fn run<Bodies: LooseBodies<State = State>>(
        &mut self,
        queries: &QueryPipeline,
        bodies: &mut Bodies,
        first: impl IntoIterator<Item = usize>,
    ) {
        self.reach = 0.0;
        self.ranks = 0;
        for body in first {
            self.join(queries, bodies, body);
        }
        loop {
            while let Some(index) = self.unsolved.pop() {
                self.solve(queries, bodies, index);
            }
            let Some((priority, index)) = self.waiting.pop() else { break };
            if !self.members[index].is_settled && self.members[index].priority == priority {
                self.settle(queries, bodies, index);
            }
        }
        self.find_crushed(queries, bodies);
    }

    /// Each body that took part, in the order of their numbers, with its new state and whether it is crushed.
    pub fn finish(&mut self) -> impl Iterator<Item = (usize, State, bool)> {
        self.members.iter().for_each(|member| self.indices[member.body] = None);
        self.members.sort_unstable_by_key(|member| member.body);
        self.members.drain(..).filter_map(|member| Some((member.body, member.solved?, member.is_crushed)))
    }

    fn join(&mut self, queries: &QueryPipeline, bodies: &impl LooseBodies, body: usize) -> usize {
        self.indices.resize(self.indices.len().max(body + 1), None);
        *self.indices[body].get_or_insert_with(|| {
            let motion = PassiveMove::default();
            let start = bounds_after(queries, bodies, body, &motion);
            self.unsolved.push(self.members.len());
            self.members.push(Member {
                body,
                solved: None,
                motion,
                start,
                swept: start,
                priority: Priority::default(),
                is_settled: false,
                rank: None,
                claim: Claim::None,
                was_crushed: bodies.is_crushed(body),
                is_crushed: false,
            });
            self.members.len() - 1
        })
    }

    /// Solves a member's move alone, and then among the settled members that are in its way.
    fn solve(&mut self, queries: &QueryPipeline, bodies: &mut impl LooseBodies<State = State>, index: usize) {
        let body = self.members[index].body;
        self.neighbours.clear();
        for _ in 0..MAX_ROUNDS {
            let (state, motion) = bodies.solve(body, &self.neighbours);
            let member = &mut self.members[index];
            member.solved = Some(state);
            member.motion = motion;
            member.swept = member.start.merged(&bounds_after(queries, bodies, body, &motion));
            self.reach = self.reach.max((member.swept.extents() - member.start.extents()).max_element());
            if !self.add_neighbours(queries, bodies, index) {
                break;
            }
        }

        let member = &mut self.members[index];
        let PassiveMove { wish, shift, is_airborne, .. } = member.motion;
        let push = if member.motion.is_pushed() { shift.distance(wish) } else { 0.0 };
        let carried = if is_airborne { Vec3::ZERO } else { wish };
        member.priority = Priority {
            is_stuck: member.is_stuck(),
            stands: !is_airborne || member.claim != Claim::None,
            push: (push + carried.y.max(0.0)).to_bits(),
            speed: Reverse(carried.length().to_bits()),
            height: Reverse((member.start.mins.y * 1000.0) as i64),
            body: Reverse(body),
        };
        self.waiting.push((member.priority, index));
    }

    /// Lists what a member must give way to. True if it may meet one that was not listed before.
    fn add_neighbours(&mut self, queries: &QueryPipeline, bodies: &impl LooseBodies, index: usize) -> bool {
        self.find_near(queries, bodies, index);
        let (member, mut may_meet) = (&self.members[index], false);
        for other in self.near.iter().map(|&other| &self.members[other]) {
            // A crushed body looks for room among all others, where they are.
            let motion = if member.was_crushed { PassiveMove::default() } else { other.motion };
            if member.was_crushed || (other.is_settled && member.gives_way_to(other)) {
                for collider in bodies.colliders_of(other.body) {
                    if self.neighbours.iter().all(|listed| listed.collider != collider) {
                        self.neighbours.push(motion.of(collider, queries));
                        may_meet |= !member.motion.goes_with(&motion);
                    }
                }
            }
        }
        may_meet
    }

    /// Makes a member's move an obstacle to the others.
    fn settle(&mut self, queries: &QueryPipeline, bodies: &impl LooseBodies, index: usize) {
        let member = &mut self.members[index];
        let claim = match member.motion.room {
            Room::Crushed => Claim::Pinned,
            Room::Squeezed if member.motion.is_airborne => Claim::SqueezedInTheAir,
            _ => Claim::None,
        };
        if claim > member.claim && !member.was_crushed {
            member.claim = claim;
            return self.unsolved.push(index);
        }
        member.is_settled = true;
        member.rank = member.rank.or(Some(self.ranks));
        self.ranks += 1;
        self.find_near(queries, bodies, index);
        for &other_index in &self.near {
            let (member, other) = (&self.members[index], &self.members[other_index]);
            let must_give_way = match (other.is_settled, other.is_stuck()) {
                _ if other.was_crushed => false,
                (false, _) => other.gives_way_to(member),
                (true, false) => member.is_stuck() || !member.gives_way_to(other),
                (true, true) => member.is_stuck() && other.rank < member.rank,
            };
            if must_give_way && !other.motion.goes_with(&member.motion) {
                self.members[other_index].is_settled = false;
                self.unsolved.push(other_index);
            }
        }
    }

    /// Lists the members that one may meet, in the order of their bodies. Those that it moves toward join in.
    fn find_near(&mut self, queries: &QueryPipeline, bodies: &impl LooseBodies, index: usize) {
        let Member { body, swept, motion, .. } = self.members[index];
        let (swept, moves) = (swept.loosened(NEAR), motion.shift != Vec3::ZERO || motion.wish != Vec3::ZERO);
        let mut near = std::mem::take(&mut self.near);
        near.clear();
        for (handle, collider) in queries.intersect_aabb_conservative(swept.loosened(self.reach)) {
            near.extend(bodies.body_of(handle).filter(|&other| match self.indices.get(other).copied().flatten() {
                Some(member) => other != body && self.members[member].swept.intersects(&swept),
                None => moves && collider.compute_aabb().intersects(&swept),
            }));
        }
        near.sort_unstable();
        near.dedup();
        near.iter_mut().for_each(|other| *other = self.join(queries, bodies, *other));
        self.near = near;
    }

    /// Marks those that cannot get out of the way of their pusher, and all that are jammed against them.
    fn find_crushed(&mut self, queries: &QueryPipeline, bodies: &impl LooseBodies) {
        let members = &mut self.members;
        members.iter_mut().for_each(|member| member.is_crushed = member.motion.room == Room::Crushed);
        let is_jammed = |member: &Member<State>| {
            !member.is_crushed && member.is_stuck() && !(member.was_crushed && member.motion.is_pushed())
        };
        let parts = |member: &Member<State>| {
            let motion = member.motion;
            bodies.colliders_of(member.body).map(move |collider| motion.of(collider, queries))
        };
        let touch = |a: &Member<State>, b: &Member<State>| {
            let shape = |part: &Neighbour| queries.colliders[part.collider].shape();
            let touch = |a: &Neighbour, b: &Neighbour| query::contact(&a.after, shape(a), &b.after, shape(b), TOUCH);
            a.swept.loosened(NEAR).intersects(&b.swept)
                && parts(a).any(|a| parts(b).any(|b| touch(&a, &b).is_ok_and(|contact| contact.is_some())))
        };
        // What was crushed on an earlier tick pushes nothing new.
        let presses = |a: &Member<State>, b: &Member<State>| a.is_crushed && (b.was_crushed || !a.was_crushed);
        while let Some(jammed) = members.iter().position(|member| {
            is_jammed(member) && members.iter().any(|other| presses(other, member) && touch(member, other))
        }) {
            members[jammed].is_crushed = true;
        }
    }
}

/// The box around a body after `motion`.
fn bounds_after(queries: &QueryPipeline, bodies: &impl LooseBodies, body: usize, motion: &PassiveMove) -> Aabb {
    let bounds = |collider: ColliderHandle| {
        queries.colliders[collider].shape().compute_aabb(&motion.of(collider, queries).after)
    };
    bodies.colliders_of(body).fold(Aabb::new_invalid(), |all, collider| all.merged(&bounds(collider)))
}
