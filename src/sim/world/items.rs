//! Items: held in a hand, or lying where they were put.

use std::sync::Arc;

use parry3d::math::{Pose, Rotation, Vec3};
use parry3d::query::Ray;
use parry3d::shape::{Cuboid, SharedShape};
use rapier3d::prelude::{ColliderHandle, QueryFilter};

use super::bodies::{Anchors, BodyRecord, upright};
use super::overlap::{CLEARANCE, Hull, TOUCH, ring};
use super::{GroundHit, World};
use crate::level;
use crate::sim::snapshot::check::{Damage, MAX_VELOCITY, require};
use crate::sim::{BodyId, BodyKind, Hold, Reference, UseRefusal};

/// An item that a scene puts this close above a deck lies on it, in metres.
const RESTING_GAP: f32 = 0.1;

#[derive(Clone)]
struct Item {
    id: BodyId,
    plan: Arc<level::Item>,
    /// Its downward speed while it falls, in m/s.
    falling: Option<f32>,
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
            Item { id, plan: Arc::new(plan.clone()), falling: None }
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

    /// The downward speed of an item that falls.
    pub fn falling(&self, index: usize) -> Option<f32> {
        self.0[index].falling
    }

    /// Its record and its reference must have been restored.
    pub fn restore(&mut self, world: &mut World, index: usize, falling: Option<f32>) -> Result<(), Damage> {
        let item = &mut self.0[index];
        require(falling.is_none_or(|speed| (0.0..=MAX_VELOCITY).contains(&speed)), Damage::Number(item.id))?;
        item.falling = falling;
        item.update_offering(world);
        world.sync_collider(item.id);
        Ok(())
    }

    /// Moves the items that fall, or that lie on something that moves.
    pub fn advance(&mut self, world: &mut World) {
        let seconds = world.seconds();
        for item in &mut self.0 {
            let pose = world.bodies[item.id].pose;
            match (world.references.standing(item.id), item.falling) {
                (Some(deck), _) if world.is_solid(deck) => {
                    let deck = &world.bodies[deck];
                    let position = pose.translation + deck.displacement_at(pose.translation);
                    let moved = Pose::from_parts(position, (deck.turn() * pose.rotation).normalize());
                    world.bodies[item.id].move_to(moved, seconds);
                    world.sync_collider(item.id);
                }
                (Some(_), _) => item.start_falling(world, pose),
                (None, Some(speed)) => item.fall(world, speed + world.gravity * seconds),
                (None, None) => {}
            }
        }
    }
}

impl Item {
    fn pick_up(&mut self, world: &mut World, holder: BodyId) {
        world.set_reference(self.id, Some(Reference { to: holder, hold: Hold::Hand }));
        self.falling = None;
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
        let ground = world.ground_under(self.plan.position, self.plan.size.y / 2.0 + RESTING_GAP);
        self.lay(world, upright(self.plan.position, self.plan.yaw), ground.map(|hit| hit.collider));
    }

    fn lay(&mut self, world: &mut World, pose: Pose, ground: Option<ColliderHandle>) {
        self.falling = None;
        world.bodies[self.id].teleport(pose);
        world.stand_on(self.id, ground, true);
        world.sync_collider(self.id);
        self.update_offering(world);
    }

    /// An item that lies on a deck carries those who step on it, as the deck does. Returns whether it did so before.
    fn update_offering(&self, world: &mut World) -> bool {
        let is_carried = world.references.standing(self.id).is_some();
        world.bodies[self.id].collider.is_some_and(|collider| world.space.set_offering(collider, is_carried))
    }

    fn start_falling(&mut self, world: &mut World, pose: Pose) {
        self.lay(world, pose, None);
        self.falling = Some(0.0);
    }

    fn fall(&mut self, world: &mut World, speed: f32) {
        let (half_height, seconds) = (self.plan.size.y / 2.0, world.seconds());
        let Pose { translation, rotation, .. } = world.bodies[self.id].pose;
        if let Some(hit) = world.ground_under(translation, half_height + speed * seconds) {
            self.lay(world, Pose::from_parts(hit.point + Vec3::Y * half_height, rotation), Some(hit.collider));
        } else if translation.y < world.kill_height {
            self.lay_at_start(world);
        } else {
            self.falling = Some(speed);
            let lower = Pose::from_parts(translation - Vec3::Y * (speed * seconds), rotation);
            world.bodies[self.id].move_to(lower, seconds);
            world.sync_collider(self.id);
        }
    }
}
