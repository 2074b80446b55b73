//! Starting and ending references, and moving what is fixed to something.

use parry3d::math::Pose;
use rapier3d::prelude::ColliderHandle;

use super::World;
use super::bodies::{Anchors, BodyRecord};
use super::space::{is_deck, offers_reference, owner};
use crate::controller::carry;
use crate::sim::{BodyId, EventKind, Hold, Reference, saddle, seating};

impl World {
    /// Changes a body's reference, with an event for the one that ends and for the one that starts.
    ///
    /// After a change to a fixed reference, [`Self::regroup`] must come before anything moves.
    pub fn set_reference(&mut self, id: BodyId, wanted: Option<Reference>) {
        let held = self.references.of(id);
        let [from, to] = [held, wanted].map(|reference| reference.map(|reference| reference.to.index()));
        let only_stands = held.iter().chain(&wanted).all(|reference| reference.hold == Hold::Standing);
        let (ended, started) = match from.or(to) {
            Some(_) if only_stands => carry::reference_events(from, to),
            // A move to another seat of the same body is an end and a start too.
            _ if held != wanted => (from, to),
            _ => return,
        };
        if let Some(other) = ended {
            self.emit_between(EventKind::Detached, id, BodyId::at(other));
        }
        if let Some(other) = started {
            self.emit_between(EventKind::Attached, id, BodyId::at(other));
        }
        if held != wanted {
            self.references.set(id, wanted);
        }
    }

    /// Takes a standing reference to `ground` if both sides agree, and otherwise drops the one that `id` has.
    pub fn stand_on(&mut self, id: BodyId, ground: Option<ColliderHandle>, accepts: bool) {
        let ground = ground.and_then(|handle| Some((handle, self.space.get(handle)?)));
        let deck = ground.filter(|&(handle, collider)| is_deck(handle, collider));
        let agreed = deck.filter(|&(handle, deck)| carry::takes_reference(offers_reference(handle, deck), accepts));
        let carrier = agreed.and_then(|(_, deck)| owner(deck));
        self.set_reference(id, carrier.map(|to| Reference { to, hold: Hold::Standing }));
    }

    /// After fixed references have changed, updates the groups and teleports what is newly fixed to its place.
    pub fn regroup(&mut self) {
        let changed = self.references.update_groups();
        if !changed.is_empty() {
            let mut roots: Vec<BodyId> = changed.into_iter().map(|id| self.references.root(id)).collect();
            roots.sort_unstable();
            let mut followers = self.references.moving_order().to_vec();
            followers.retain(|&id| roots.binary_search(&self.references.root(id)).is_ok());
            self.teleport_to_anchors(followers);
        }
    }

    /// Moves all that is fixed to something, parents first.
    pub fn move_followers(&mut self) {
        for index in 0..self.references.moving_order().len() {
            self.move_follower(self.references.moving_order()[index]);
        }
    }

    pub fn move_follower(&mut self, id: BodyId) {
        if let Some(held) = self.references.fixed(id) {
            let (pose, seconds) = (self.fixed_pose(id, held), self.seconds());
            self.bodies[id].move_to(pose, seconds);
            self.sync_collider(id);
        }
    }

    /// Takes the colliders of what is fixed to `root` to where its move has put them, so that others meet them there.
    pub fn sync_followers(&mut self, root: BodyId) {
        let BodyRecord { before, pose, .. } = self.bodies[root];
        for &id in self.references.followers_of(root) {
            let follower = &self.bodies[id];
            let turn = self.bodies[root].turn();
            let position = pose.translation + turn * (follower.before.translation - before.translation);
            if let Some(collider) = follower.collider {
                self.space.set_pose(collider, Pose::from_parts(position, pose.rotation));
            }
        }
    }

    /// Brings along what is fixed to a `root` that has been teleported.
    pub fn teleport_followers(&mut self, root: BodyId) {
        self.teleport_to_anchors(self.references.followers_of(root).to_vec());
    }

    fn teleport_to_anchors(&mut self, followers: Vec<BodyId>) {
        for id in followers {
            let pose = self.references.fixed(id).map(|held| self.fixed_pose(id, held));
            if let Some(pose) = pose.filter(|&pose| pose != self.bodies[id].pose) {
                self.bodies[id].teleport(pose);
                self.sync_collider(id);
            }
        }
    }

    /// Where a fixed reference puts the body `id` that holds it.
    pub fn fixed_pose(&self, id: BodyId, reference: Reference) -> Pose {
        let carrier = &self.bodies[reference.to];
        let Pose { translation, rotation, .. } = carrier.pose;
        let position = match (reference.hold, &carrier.anchors, &self.bodies[id].anchors) {
            (Hold::Seat(role), Anchors::Seats(vehicle), _) => {
                let seat = &vehicle.seats[role];
                seating::place_passenger(translation, rotation, seat.feet, seat.eyes).feet
            }
            (Hold::Seat(slot), Anchors::Slots(slots), _) => saddle::place_in_slot(translation, rotation, slots[slot]),
            (Hold::Hand, _, Anchors::Grip(offset)) => carrier.pose * *offset,
            _ => translation,
        };
        Pose::from_parts(position, rotation)
    }
}
