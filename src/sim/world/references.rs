//! References: the one mechanism for everything that follows something.
//!
//! Only the follower holds one. The body that it refers to is passive, and who occupies what is an index kept here.

use std::collections::BTreeMap;

use rapier3d::prelude::{Collider, ColliderHandle};
use serde::{Deserialize, Serialize};

use super::space::owner;
use crate::controller::carry;
use crate::sim::{BodyId, saddle};

/// What one body follows, and how closely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reference {
    /// The body that is followed.
    pub to: BodyId,
    /// How much freedom is left.
    pub hold: Hold,
}

/// The ways of following a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
pub struct References {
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

    /// What carries `id`, what carries that, and so on.
    pub fn carriers(&self, id: BodyId) -> impl Iterator<Item = BodyId> {
        let carrier = |&link: &BodyId| self.of(link).filter(|held| held.hold != Hold::Homing).map(|held| held.to);
        std::iter::successors(carrier(&id), carrier)
    }

    pub fn root(&self, id: BodyId) -> BodyId {
        self.roots.get(id.index()).map_or(id, |&root| BodyId::at(root))
    }

    pub fn moving_order(&self) -> &[BodyId] {
        &self.moving_order
    }

    /// What each body is fixed to, for the first `count` bodies and as many more as have a part in a fixed reference.
    ///
    /// That leaves out the critters, which are never fixed.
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

    /// All bodies of the group that `id` is in, in the order of their ids.
    pub fn group_of(&self, id: BodyId) -> Vec<BodyId> {
        let root = self.root(id);
        let mut group = [&[root], self.followers_of(root)].concat();
        group.sort_unstable();
        group
    }

    /// A query filter for the obstacles of `id`: everything outside its group.
    pub fn obstacles_of(&self, id: BodyId) -> impl Fn(ColliderHandle, &Collider) -> bool {
        let root = self.root(id);
        move |_, collider| owner(collider).is_none_or(|other| self.root(other) != root)
    }

    /// The same for `id` and all that is fixed to it, wherever in its chain it is.
    ///
    /// Unlike [`Self::obstacles_of`], this is right before the groups have been updated.
    pub fn obstacles_of_chain(&self, id: BodyId) -> impl Fn(ColliderHandle, &Collider) -> bool {
        move |_, collider| owner(collider).is_none_or(|other| !self.hangs_from(other, id))
    }

    pub fn set(&mut self, id: BodyId, wanted: Option<Reference>) {
        self.held.resize(self.held.len().max(id.index() + 1), None);
        let held = std::mem::replace(&mut self.held[id.index()], wanted);
        let place = |reference: Option<Reference>| reference.and_then(|held| Some((held.to, held.seat()?)));
        if let Some(place) = place(held) {
            self.occupants.remove(&place);
        }
        self.occupants.extend(place(wanted).map(|place| (place, id)));
        self.regrouped.extend(held.iter().chain(&wanted).any(Reference::is_fixed).then_some(id));
    }

    /// Brings the groups up to date, and returns the bodies whose fixed references had changed.
    pub fn update_groups(&mut self) -> Vec<BodyId> {
        if self.regrouped.is_empty() {
            return Vec::new();
        }
        let holders = self.holders(0);
        let is_fixed = |&body: &usize| holders[body].is_some();
        self.moving_order = carry::moving_order(&holders).into_iter().filter(is_fixed).map(BodyId::at).collect();
        self.roots = if self.moving_order.is_empty() { Vec::new() } else { saddle::groups(&holders) };
        self.followers.clone_from(&self.moving_order);
        self.followers.sort_by_key(|follower| self.roots[follower.index()]);
        std::mem::take(&mut self.regrouped)
    }
}
