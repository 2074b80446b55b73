//! Items: held in a hand, or lying on something, which may carry them.

use std::sync::Arc;

use parry3d::math::{Pose, Rotation, Vec3};
use parry3d::query::Ray;
use parry3d::shape::{Cuboid, SharedShape};
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};
use serde::{Deserialize, Serialize};

use super::bodies::{Anchors, BodyRecord, upright};
use super::boxes::{BoxMove, BoxPath};
use super::space::{is_wall, owner};
use super::{CLEARANCE, GroundHit, World, ring};
use crate::controller::Neighbour;
use crate::controller::mover::Hull;
use crate::controller::pushing::{PassiveMove, Room};
use crate::controller::tolerance::{ROUNDING, TOUCH};
use crate::level;
use crate::sim::snapshot::check::{Damage, MAX_VELOCITY, require};
use crate::sim::{BodyId, BodyKind, EventKind, Hold, Reference, UseRefusal};

/// An item that a scene puts this close above a deck or another item lies on it, in metres.
const RESTING_GAP: f32 = 0.1;

/// An item that may fall looks this far down for its ground, in metres, however short the tick.
const MIN_FALL: f32 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemState {
    /// In a hand, or at rest on the level or on a deck. Gravity leaves it alone until it is pushed.
    Still,
    /// It has been pushed, or lies on a body that may leave it: the one named here.
    Resting(Option<BodyId>),
    /// With its downward speed, in m/s.
    Falling(f32),
    Crushed,
}

/// An item after moving bodies have carried or pushed it.
#[derive(Clone, Copy)]
pub struct ItemMove {
    pose: Pose,
    state: ItemState,
    /// What it has come to lie on, if it has looked for ground.
    ground: Option<Option<ColliderHandle>>,
}

#[derive(Clone)]
struct Item {
    id: BodyId,
    plan: Arc<level::Item>,
    state: ItemState,
}

#[derive(Clone)]
pub struct Items(Vec<Item>);

/// The first item that `holder` holds.
pub fn item_in_hand(world: &World, holder: BodyId) -> Option<BodyId> {
    let (references, in_hand) = (&world.references, Some(Reference { to: holder, hold: Hold::Hand }));
    references.followers_of(references.root(holder)).iter().copied().find(|&id| references.of(id) == in_hand)
}

impl Items {
    /// Adds a scene's items to the world. [`Self::start`] comes when the world is complete.
    pub fn spawn(world: &mut World, plans: &[level::Item]) -> Self {
        let spawn = |(index, plan): (usize, &level::Item)| {
            let (pose, half) = (upright(plan.position, plan.yaw), plan.size / 2.0);
            let anchors = Anchors::Grip(plan.offset);
            let record = BodyRecord { index, anchors, ..BodyRecord::new(plan.name.as_str(), BodyKind::Item, pose) };
            let id = world.add_solid_body(record, SharedShape::cuboid(half.x, half.y, half.z), pose);
            Item { id, plan: Arc::new(plan.clone()), state: ItemState::Still }
        };
        Self(plans.iter().enumerate().map(spawn).collect())
    }

    /// Puts each item in the hand, or on the ground, that the scene gives it.
    pub fn start(&mut self, world: &mut World, find: impl Fn(&str) -> Option<BodyId>) {
        for item in &mut self.0 {
            match item.plan.held_by.as_deref().and_then(&find) {
                Some(holder) => item.pick_up(world, holder),
                None => item.lay_at_start(world),
            }
        }
    }

    pub fn pick_up(&mut self, world: &mut World, item: BodyId, holder: BodyId) {
        self.0[world.bodies[item].index].pick_up(world, holder);
    }

    /// Lays an item on the ground in front of its holder or, with no room there, beside or behind it.
    pub fn put_down(&mut self, world: &mut World, item: BodyId, holder: BodyId, hull: Hull) -> Result<(), UseRefusal> {
        let item = &mut self.0[world.bodies[item].index];
        let (stance, half) = (world.bodies[holder].pose, item.plan.size / 2.0);
        let waist = stance.translation + Vec3::Y * (hull.top / 2.0);
        let exclude_collider = world.bodies[item.id].collider;
        let others = world.space.queries(QueryFilter { exclude_collider, ..QueryFilter::new() });

        let resting_place = |offset: Vec3| {
            let GroundHit { collider, point, normal } = world.ground_under(waist + offset, hull.top)?;
            let tilt = Rotation::from_rotation_arc(Vec3::Y, normal);
            let pose = Pose::from_parts(point + normal * half.y, tilt * stance.rotation);
            let lifted = Pose::from_parts(pose.translation + normal * TOUCH, pose.rotation);
            let is_reachable = world.space.walls().cast_ray(&Ray::new(waist, offset), 1.0, false).is_none();
            (is_reachable && others.intersect_shape(lifted, &Cuboid::new(half)).next().is_none())
                .then_some((pose, collider))
        };
        let offsets = ring(hull.radius + half.with_y(0.0).length() + CLEARANCE);
        let found = offsets.map(|offset| stance.rotation * offset).find_map(resting_place);
        let (pose, ground) = found.ok_or(UseRefusal::NoRoom)?;
        item.lay(world, pose, Some(ground));
        Ok(())
    }

    /// Empties a walker's hands. What it has no room to put down falls from its waist.
    pub fn drop_all(&mut self, world: &mut World, holder: BodyId, hull: Hull) {
        while let Some(id) = item_in_hand(world, holder) {
            if self.put_down(world, id, holder, hull).is_err() {
                let waist = world.bodies[holder].pose * Pose::from_translation(Vec3::Y * (hull.top / 2.0));
                self.0[world.bodies[id].index].start_falling(world, waist);
            }
        }
    }

    pub fn state(&self, index: usize) -> ItemState {
        self.0[index].state
    }

    /// Its record and its reference must have been restored.
    pub fn restore(&mut self, world: &mut World, index: usize, state: ItemState) -> Result<(), Damage> {
        let item = &mut self.0[index];
        match state {
            ItemState::Falling(speed) => require((0.0..=MAX_VELOCITY).contains(&speed), Damage::Number(item.id))?,
            ItemState::Resting(Some(ground)) => {
                require(ground.index() < world.bodies.records_mut().len(), Damage::Reference(item.id))?;
            }
            _ => {}
        }
        item.state = state;
        item.update_offering(world);
        world.sync_collider(item.id);
        Ok(())
    }

    /// The body that an item rests on, if it holds no reference to it.
    pub fn bearer(&self, world: &World, id: BodyId) -> Option<BodyId> {
        let item = world.bodies.get(id).filter(|record| record.kind == BodyKind::Item)?;
        if let ItemState::Resting(bearer) = self.0[item.index].state { bearer } else { None }
    }

    /// The items that may move although nothing pushes them.
    pub fn restless(&self, world: &World) -> impl Iterator<Item = BodyId> {
        let is_restless = |item: &&Item| item.state != ItemState::Still || world.references.standing(item.id).is_some();
        self.0.iter().filter(is_restless).map(|item| item.id)
    }

    /// How an item is carried by `deck`, falls and is pushed, among `neighbours` and the colliders that pass `filter`.
    pub fn solve(
        &self,
        world: &World,
        id: BodyId,
        deck: Option<BodyId>,
        filter: QueryFilter,
        neighbours: &[Neighbour],
    ) -> (ItemMove, PassiveMove) {
        let (item, from, seconds) = (&self.0[world.bodies[id].index], world.bodies[id].pose, world.seconds());
        let mut path = BoxPath::still(Cuboid::new(item.plan.size / 2.0), from);
        let speed = match item.state {
            ItemState::Crushed => {
                let stays = ItemMove { pose: from, state: ItemState::Resting(None), ground: None };
                return (stays, PassiveMove::waiting(!path.is_pinned(world, filter, ROUNDING)));
            }
            ItemState::Still if world.references.standing(id) == deck => None,
            ItemState::Still | ItemState::Resting(_) => Some(world.gravity * seconds),
            ItemState::Falling(speed) => Some((speed + world.gravity * seconds).min(MAX_VELOCITY)),
        };
        if let Some(deck) = deck.map(|deck| &world.bodies[deck]) {
            let position = from.translation + deck.displacement_at(from.translation);
            path.to = Pose::from_parts(position, (deck.turn() * from.rotation).normalize());
            path.deck = deck.collider;
        }
        let least = if matches!(item.state, ItemState::Falling(_)) { 0.0 } else { MIN_FALL };
        path.fall = speed.map_or(0.0, |speed| (speed * seconds).max(least));

        let BoxMove { pose, motion, ground } = path.solve(world, filter, neighbours);
        let bearer = ground.and_then(|ground| owner(world.space.collider(ground)));
        let is_at_rest = !motion.is_pushed() && (bearer.is_none() || bearer == deck);
        let state = match speed {
            Some(speed) if ground.is_none() && motion.room == Room::Free => ItemState::Falling(speed),
            _ if is_at_rest && motion.room == Room::Free => ItemState::Still,
            _ => ItemState::Resting(bearer),
        };
        let has_looked = speed.is_some() && motion.room == Room::Free;
        (ItemMove { pose, state, ground: has_looked.then_some(ground) }, motion)
    }

    /// Makes the move that [`Self::solve`] found.
    pub fn finish_move(&mut self, world: &mut World, id: BodyId, moved: ItemMove, is_crushed: bool) {
        let (item, seconds) = (&mut self.0[world.bodies[id].index], world.seconds());
        if moved.pose.translation.y < world.kill_height {
            return item.lay_at_start(world);
        }
        if is_crushed && item.state != ItemState::Crushed {
            world.emit(EventKind::Crushed, id);
        }
        item.state = if is_crushed { ItemState::Crushed } else { moved.state };
        world.bodies[id].move_to(moved.pose, seconds);
        world.sync_collider(id);
        if let Some(ground) = moved.ground {
            item.stand_on(world, ground);
        }
    }
}

impl Item {
    fn pick_up(&mut self, world: &mut World, holder: BodyId) {
        world.set_reference(self.id, Some(Reference { to: holder, hold: Hold::Hand }));
        self.state = ItemState::Still;
        if self.update_offering(world) {
            let references = &world.references;
            let standing: Vec<BodyId> =
                references.to(self.id).filter(|&id| references.standing(id).is_some()).collect();
            for id in standing {
                world.set_reference(id, None);
            }
        }
    }

    /// Puts it where the scene says that it lies.
    fn lay_at_start(&mut self, world: &mut World) {
        let (down, depth) = (Ray::new(self.plan.position, Vec3::NEG_Y), self.plan.size.y / 2.0 + RESTING_GAP);
        let bears = |_: ColliderHandle, collider: &Collider| {
            owner(collider).is_none_or(|other| other != self.id && world.bodies[other].kind != BodyKind::Walker)
        };
        let hit = world.space.cast_ray(down, depth, QueryFilter::new().predicate(&bears));
        let ground = hit.filter(|(_, hit)| hit.time_of_impact > 0.0).map(|(collider, _)| collider);
        self.lay(world, upright(self.plan.position, self.plan.yaw), ground);
    }

    fn lay(&mut self, world: &mut World, pose: Pose, ground: Option<ColliderHandle>) {
        world.bodies[self.id].teleport(pose);
        self.stand_on(world, ground);
        world.sync_collider(self.id);
        let bearer = ground.and_then(|ground| owner(world.space.collider(ground)));
        self.state =
            if bearer == world.references.standing(self.id) { ItemState::Still } else { ItemState::Resting(bearer) };
    }

    /// It takes a reference to a platform or a vehicle, but not to another item.
    fn stand_on(&self, world: &mut World, ground: Option<ColliderHandle>) {
        world.stand_on(self.id, ground.filter(|&ground| is_wall(ground, world.space.collider(ground))), true);
        self.update_offering(world);
    }

    /// An item that lies on a deck carries those who step on it, as the deck does. Returns whether it did so before.
    fn update_offering(&self, world: &mut World) -> bool {
        let is_carried = world.references.standing(self.id).is_some();
        world.bodies[self.id].collider.is_some_and(|collider| world.space.set_offering(collider, is_carried))
    }

    fn start_falling(&mut self, world: &mut World, pose: Pose) {
        self.lay(world, pose, None);
        self.state = ItemState::Falling(0.0);
    }
}
