//! The loose bodies of the world: walkers with their riders, and items that nobody holds.
//!
//! After platforms and vehicles have moved, these are carried and pushed by the rule of
//! [`pushing`](crate::controller::pushing). Only then does any walker move by itself. Passengers and held items take no
//! part: they stop for nothing.

use parry3d::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};

use super::walkers::motor::MotorState;
use super::walkers::{Walker, Walkers};
use super::world::World;
use super::world::items::{ItemMove, ItemState, Items};
use super::world::space::{is_wall, owner};
use super::{BodyId, BodyKind};
use crate::controller::Neighbour;
use crate::controller::pushing::{LooseBodies, PassiveMove, Pushing};
use crate::controller::sweep::Cache;
use crate::level::ControllerKind;

/// A body within this of a platform's or a vehicle's path may stand on it, in metres.
const STANDING_GAP: f32 = 0.1;

/// No deck carries a stack of more bodies than this. It also ends the search where two rest on each other.
const MAX_STACK: usize = 64;

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "a box would allocate on every tick")]
enum Moved {
    Walker(MotorState),
    Item(ItemMove),
}

/// Scratch space for [`Self::carry`]. It decides nothing.
#[derive(Clone, Default)]
pub struct Loose {
    pushing: Pushing<Moved>,
    cache: Cache,
    first: Vec<usize>,
}

impl Loose {
    /// Carries and pushes every loose body or, if there is an `only`, that group alone while the others stand still.
    pub fn carry(&mut self, world: &mut World, walkers: &mut Walkers, items: &mut Items, only: Option<BodyId>) {
        let mut bodies = Bodies { world, walkers, items, only, cache: &mut self.cache };
        bodies.list_first(&mut self.first);
        if self.first.is_empty() {
            return;
        }
        self.pushing.run(&world.space.queries(QueryFilter::new()), &mut bodies, self.first.drain(..));
        for (index, moved, is_crushed) in self.pushing.finish() {
            let id = BodyId::at(index);
            match moved {
                Moved::Walker(state) => walkers[id].finish_carry(world, state, is_crushed),
                Moved::Item(moved) => items.finish_move(world, id, moved, is_crushed),
            }
            world.sync_followers(id);
        }
    }
}

struct Bodies<'a> {
    world: &'a World,
    walkers: &'a Walkers,
    items: &'a Items,
    only: Option<BodyId>,
    cache: &'a mut Cache,
}

impl Bodies<'_> {
    /// Lists the bodies that may move without a push from another loose one.
    fn list_first(&self, first: &mut Vec<usize>) {
        let (world, space) = (self.world, &self.world.space);
        first.extend(self.items.restless(world).filter(|&id| self.is_loose(id)).map(BodyId::index));
        if !space.has_kinematics() {
            return;
        }
        // The collider of a ray walker has no legs, so the search below does not find it on its deck.
        let rides_on_legs =
            |walker: &Walker| walker.motor.kind == ControllerKind::Ray && self.deck_under(walker.id).is_some();
        let restless = self.walkers.iter().filter(|walker| walker.motor.is_restless() || rides_on_legs(walker));
        first.extend(restless.map(|walker| walker.id).filter(|&id| self.is_loose(id)).map(BodyId::index));

        let queries = space.queries(QueryFilter::new());
        for collider in space.kinematics() {
            let (before, after) = (space.start_pose(collider), collider.position());
            let mut swept = collider.compute_aabb().merged(&collider.shape().compute_aabb(&before));
            if before.rotation != after.rotation {
                swept.loosen(before.rotation.angle_between(after.rotation) * swept.half_extents().length() / 2.0);
            }
            for &cargo in owner(collider).map_or(&[][..], |id| world.references.followers_of(id)) {
                swept.merge(&world.bodies[cargo].collider.map_or(swept, |cargo| space.collider(cargo).compute_aabb()));
            }
            let near = queries.intersect_aabb_conservative(swept.loosened(STANDING_GAP));
            first.extend(near.filter_map(|(handle, _)| self.body_of(handle)));
        }
        first.sort_unstable();
    }

    /// Whether `id` is the root of a group that is to be moved.
    fn is_loose(&self, id: BodyId) -> bool {
        !is_kinematic(self.world, id)
            && self.world.references.fixed(id).is_none()
            && self.only.is_none_or(|only| only == id)
    }

    /// The solid platform or vehicle that carries a body, or the stack that it is on top of.
    fn deck_under(&self, id: BodyId) -> Option<BodyId> {
        let world = self.world;
        let below = |&upper: &BodyId| {
            world.references.standing(upper).or_else(|| {
                let lower = match self.walkers.get(upper) {
                    Some(walker) => owner(world.space.get(walker.ground(world)?)?)?,
                    None => self.items.bearer(world, upper)?,
                };
                // A deck to which it holds no reference does not carry it.
                (!is_kinematic(world, lower)).then(|| world.references.root(lower))
            })
        };
        let deck = std::iter::successors(Some(id), below).take(MAX_STACK).find(|&body| is_kinematic(world, body));
        deck.filter(|&deck| world.is_solid(deck))
    }
}

impl LooseBodies for Bodies<'_> {
    type State = Moved;

    fn body_of(&self, collider: ColliderHandle) -> Option<usize> {
        let id = owner(self.world.space.collider(collider))?;
        let root = self.world.references.root(id);
        (self.is_loose(root) && (id == root || self.walkers.get(id).is_some())).then_some(root.index())
    }

    fn colliders_of(&self, body: usize) -> impl Iterator<Item = ColliderHandle> {
        let root = BodyId::at(body);
        let riders = self.world.references.followers_of(root).iter().filter(|&&id| self.walkers.get(id).is_some());
        std::iter::once(root).chain(riders.copied()).filter_map(|id| self.world.bodies[id].collider)
    }

    fn is_crushed(&self, body: usize) -> bool {
        let id = BodyId::at(body);
        match self.walkers.get(id) {
            Some(walker) => walker.motor.is_crushed(),
            None => self.items.state(self.world.bodies[id].index) == ItemState::Crushed,
        }
    }

    fn solve(&mut self, body: usize, neighbours: &[Neighbour]) -> (Moved, PassiveMove) {
        let (world, id, only) = (self.world, BodyId::at(body), self.only);
        let stands_still = |other: BodyId| only.is_some() && other != id && world.references.fixed(other).is_none();
        let is_solid =
            |handle, collider: &Collider| is_wall(handle, collider) || owner(collider).is_some_and(stands_still);
        let (filter, deck) = (QueryFilter::new().predicate(&is_solid), self.deck_under(id));
        if let Some(walker) = self.walkers.get(id) {
            let riders = self.walkers.riders_of(world, id);
            let (state, motion) = walker.motor.carry(world, self.cache, filter, neighbours, &riders.capsules, deck);
            (Moved::Walker(state), motion)
        } else {
            let (moved, motion) = self.items.solve(world, id, deck, filter, neighbours);
            (Moved::Item(moved), motion)
        }
    }
}

fn is_kinematic(world: &World, id: BodyId) -> bool {
    matches!(world.bodies[id].kind, BodyKind::Platform | BodyKind::Vehicle)
}
