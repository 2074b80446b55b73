//! References: the one mechanism for everything that follows something.
//!
//! Only the follower holds one. The body that it refers to is passive, and who occupies what is an index kept here.

use std::collections::BTreeMap;

use parry3d::math::Pose;
use rapier3d::prelude::{Collider, ColliderHandle};

use super::space::{is_deck, offers_reference, owner};
use super::{BodyId, BodyKind, Event, EventKind, Simulation, saddle, seating};
use crate::controller::carry;

/// What one body follows, and how closely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// The body that is followed.
    pub to: BodyId,
    /// How much freedom is left.
    pub hold: Hold,
}

/// The ways of following a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hold {
    /// On its deck: carried, and free to walk.
    Standing,
    /// Fixed in this slot of a mount, or this role of a vehicle.
    Seat(usize),
    /// Fixed in its hand.
    Hand,
    /// Steering toward it.
    Homing,
}

impl Reference {
    /// Whether it leaves no freedom at all.
    pub fn is_fixed(&self) -> bool {
        matches!(self.hold, Hold::Seat(_) | Hold::Hand)
    }

    /// The slot or role, if it is to one.
    pub fn seat(&self) -> Option<usize> {
        if let Hold::Seat(seat) = self.hold { Some(seat) } else { None }
    }
}

/// Every body's reference. A *group* is a body with no fixed reference, its *root*, and all that is fixed to it.
#[derive(Clone, Default)]
pub(super) struct References {
    held: Vec<Option<Reference>>,
    occupants: BTreeMap<(BodyId, usize), BodyId>,
    /// The root of each body's group; empty while nothing is fixed.
    roots: Vec<usize>,
    /// The bodies that are fixed, each after the one that it is fixed to.
    moving_order: Vec<BodyId>,
    /// The same, group by group.
    followers: Vec<BodyId>,
    /// The bodies whose fixed references have changed since those lists were made.
    regrouped: Vec<BodyId>,
}

impl References {
    pub fn of(&self, id: BodyId) -> Option<Reference> {
        self.held.get(id.index()).copied().flatten()
    }

    pub fn fixed(&self, id: BodyId) -> Option<Reference> {
        self.of(id).filter(Reference::is_fixed)
    }

    pub fn standing(&self, id: BodyId) -> Option<BodyId> {
        self.of(id).filter(|reference| reference.hold == Hold::Standing).map(|reference| reference.to)
    }

    pub fn occupant(&self, carrier: BodyId, seat: usize) -> Option<BodyId> {
        self.occupants.get(&(carrier, seat)).copied()
    }

    /// The carrier that each body sits on, and its slot or role there.
    pub fn seats(&self) -> Vec<Option<(usize, usize)>> {
        self.held.iter().map(|held| held.and_then(|held| Some((held.to.index(), held.seat()?)))).collect()
    }

    /// The bodies that hold a reference to `id`.
    pub fn to(&self, id: BodyId) -> impl Iterator<Item = BodyId> {
        (0..self.held.len()).map(BodyId::at).filter(move |&body| self.of(body).is_some_and(|held| held.to == id))
    }

    /// Whether `id` is `carrier`, or is fixed to it along a chain.
    pub fn hangs_from(&self, id: BodyId, carrier: BodyId) -> bool {
        std::iter::successors(Some(id), |&link| self.fixed(link).map(|held| held.to)).any(|link| link == carrier)
    }

    pub fn root(&self, id: BodyId) -> BodyId {
        self.roots.get(id.index()).map_or(id, |&root| BodyId::at(root))
    }

    pub fn moving_order(&self) -> &[BodyId] {
        &self.moving_order
    }

    /// What each body is fixed to, for the first `count` bodies and as many more as have a part in a fixed reference.
    ///
    /// That leaves out the critters, so no number in the list is of a body that can be removed.
    pub fn holders(&self, count: usize) -> Vec<Option<usize>> {
        let end = |body: usize| self.fixed(BodyId::at(body)).map(|held| body.max(held.to.index()) + 1);
        let bodies = (0..(0..self.held.len()).filter_map(end).fold(count, usize::max)).map(BodyId::at);
        bodies.map(|body| self.fixed(body).map(|held| held.to.index())).collect()
    }

    pub fn followers_of(&self, root: BodyId) -> &[BodyId] {
        let first = self.followers.partition_point(|&follower| self.root(follower) < root);
        let count = self.followers[first..].partition_point(|&follower| self.root(follower) == root);
        &self.followers[first..first + count]
    }

    /// The test for what stands in the way of `id`: everything outside its group.
    pub fn obstacles_of(&self, id: BodyId) -> impl Fn(ColliderHandle, &Collider) -> bool {
        let root = self.root(id);
        move |_, collider| owner(collider).is_none_or(|other| self.root(other) != root)
    }

    fn set(&mut self, id: BodyId, wanted: Option<Reference>) {
        self.held.resize(self.held.len().max(id.index() + 1), None);
        let held = std::mem::replace(&mut self.held[id.index()], wanted);
        let place = |reference: Option<Reference>| reference.and_then(|held| Some((held.to, held.seat()?)));
        place(held).and_then(|place| self.occupants.remove(&place));
        self.occupants.extend(place(wanted).map(|place| (place, id)));
        self.regrouped.extend(held.iter().chain(&wanted).any(Reference::is_fixed).then_some(id));
    }

    /// Brings the groups up to date.
    fn regroup(&mut self) {
        let holders = self.holders(0);
        let is_fixed = |&body: &usize| holders[body].is_some();
        self.moving_order = carry::moving_order(&holders).into_iter().filter(is_fixed).map(BodyId::at).collect();
        self.roots = if self.moving_order.is_empty() { Vec::new() } else { saddle::groups(&holders) };
        self.followers.clone_from(&self.moving_order);
        self.followers.sort_by_key(|follower| self.roots[follower.index()]);
    }
}

impl Simulation {
    /// Changes a body's reference, and tells of the one that ends and the one that starts.
    ///
    /// After a change to a fixed one, [`Self::regroup`] must come before anything moves.
    pub(super) fn refer(&mut self, id: BodyId, wanted: Option<Reference>) {
        let held = self.references.of(id);
        let [from, to] = [held, wanted].map(|reference| reference.map(|reference| reference.to.index()));
        let only_stands = held.iter().chain(&wanted).all(|reference| reference.hold == Hold::Standing);
        let (ended, started) = match from.or(to) {
            Some(_) if only_stands => carry::reference_events(from, to),
            // A move to another seat of the same body is an end and a start too.
            _ if held != wanted => (from, to),
            _ => return,
        };
        for (other, kind) in [(ended, EventKind::Detached), (started, EventKind::Attached)] {
            let event = |other| Event::between(kind, &self.bodies[id].name, &self.bodies[BodyId::at(other)].name);
            self.events.extend(other.map(event));
        }
        if held != wanted {
            self.references.set(id, wanted);
        }
    }

    /// Takes a standing reference to `ground` if both sides agree, and otherwise drops the one that `id` has.
    pub(super) fn stand_on(&mut self, id: BodyId, ground: Option<ColliderHandle>, accepts: bool) {
        let deck =
            ground.map(|handle| (handle, self.space.collider(handle))).filter(|&(handle, deck)| is_deck(handle, deck));
        let agreed = deck.filter(|&(handle, deck)| carry::takes_reference(offers_reference(handle, deck), accepts));
        self.refer(id, agreed.and_then(|(_, deck)| owner(deck)).map(|to| Reference { to, hold: Hold::Standing }));
    }

    /// Takes a critter out of the table, and ends the references that it holds or that are held to it.
    pub(super) fn remove_body(&mut self, id: BodyId) {
        let holders: Vec<BodyId> = self.references.to(id).chain([id]).collect();
        holders.into_iter().for_each(|holder| self.refer(holder, None));
        self.bodies.remove(id);
    }

    /// After fixed references have changed, puts what is newly fixed in its place. That is not a movement.
    pub(super) fn regroup(&mut self) {
        let changed = std::mem::take(&mut self.references.regrouped);
        if !changed.is_empty() {
            self.references.regroup();
            let mut roots: Vec<BodyId> = changed.into_iter().map(|id| self.references.root(id)).collect();
            roots.sort_unstable();
            let mut followers = self.references.moving_order.clone();
            followers.retain(|&id| roots.binary_search(&self.references.root(id)).is_ok());
            self.put_in_place(followers);
        }
    }

    /// Moves what is fixed to something, parents first.
    pub(super) fn move_followers(&mut self) {
        for index in 0..self.references.moving_order.len() {
            let id = self.references.moving_order[index];
            if let Some(pose) = self.references.fixed(id).map(|held| self.fixed_pose(id, held)) {
                self.bodies[id].move_to(pose, self.rate.seconds_per_tick());
                self.update_collider(id);
            }
        }
    }

    /// Brings along what is fixed to a `root` that has been put somewhere else.
    pub(super) fn bring_followers(&mut self, root: BodyId) {
        self.put_in_place(self.references.followers_of(root).to_vec());
    }

    fn put_in_place(&mut self, followers: Vec<BodyId>) {
        for id in followers {
            let pose = self.references.fixed(id).map(|held| self.fixed_pose(id, held));
            if let Some(pose) = pose.filter(|&pose| pose != self.bodies[id].pose) {
                self.bodies[id].jump_to(pose);
                self.update_collider(id);
            }
        }
    }

    /// Where a fixed reference puts its holder.
    pub(super) fn fixed_pose(&self, id: BodyId, reference: Reference) -> Pose {
        let carrier = &self.bodies[reference.to];
        let Pose { translation, rotation, .. } = carrier.pose;
        let position = match (reference.hold, carrier.kind) {
            (Hold::Seat(role), BodyKind::Vehicle) => {
                let seat = &self.vehicles[carrier.index].plan.seats[role];
                seating::place_passenger(translation, rotation, seat.feet, seat.eyes).feet
            }
            (Hold::Seat(slot), _) => {
                saddle::place_in_slot(translation, rotation, self.walkers[carrier.index].plan.slots[slot])
            }
            _ => carrier.pose * self.items[self.bodies[id].index].plan.offset,
        };
        Pose::from_parts(position, rotation)
    }
}
