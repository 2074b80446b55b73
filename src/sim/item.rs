//! Items: held in a hand, or lying where they were put.

use std::sync::Arc;

use parry3d::math::{Pose, Rotation, Vec3};
use parry3d::query::Ray;
use parry3d::shape::Cuboid;
use rapier3d::prelude::{ColliderHandle, QueryFilter};

use super::body::upright;
use super::exit::{ELBOW_ROOM, ring};
use super::overlap::TOUCH;
use super::{BodyId, Hold, Reference, Simulation, UseRefusal};
use crate::level;

/// An item that a scene puts this close above a deck lies on it, in metres.
const RESTING_GAP: f32 = 0.1;

#[derive(Clone)]
pub(super) struct Item {
    pub id: BodyId,
    pub plan: Arc<level::Item>,
    /// Its downward speed, once its deck has gone from under it.
    pub falling: Option<f32>,
}

impl Simulation {
    /// The first item that `holder` holds.
    pub(super) fn item_in_hand(&self, holder: BodyId) -> Option<BodyId> {
        let in_hand = Some(Reference { to: holder, hold: Hold::Hand });
        let group = self.references.followers_of(self.references.root(holder));
        group.iter().copied().find(|&id| self.references.of(id) == in_hand)
    }

    pub(super) fn pick_up(&mut self, holder: BodyId, item: BodyId) {
        self.refer(item, Some(Reference { to: holder, hold: Hold::Hand }));
        self.items[self.bodies[item].index].falling = None;
        if self.bodies[item].collider.is_some_and(|collider| self.space.set_offering(collider, false)) {
            let standing: Vec<BodyId> =
                self.references.to(item).filter(|&id| self.references.standing(id).is_some()).collect();
            standing.into_iter().for_each(|id| self.refer(id, None));
        }
    }

    /// Lays an item on the ground in front of its holder or, with no room there, beside or behind it.
    pub(super) fn put_down(&mut self, holder: BodyId, item: BodyId) -> Result<(), UseRefusal> {
        let (stance, hull) = (self.bodies[holder].pose, self.walkers[holder.index()].mover.hull());
        let half = self.items[self.bodies[item].index].plan.size / 2.0;
        let waist = stance.translation + Vec3::Y * (hull.top / 2.0);
        let others =
            self.space.queries(QueryFilter { exclude_collider: self.bodies[item].collider, ..QueryFilter::new() });

        let lying = |way: Vec3| {
            let (ground, point, normal) = self.ground_under(waist + way, hull.top)?;
            let tilt = Rotation::from_rotation_arc(Vec3::Y, normal);
            let pose = Pose::from_parts(point + normal * half.y, tilt * stance.rotation);
            let lifted = Pose::from_parts(pose.translation + normal * TOUCH, pose.rotation);
            let is_reachable = self.space.walls().cast_ray(&Ray::new(waist, way), 1.0, false).is_none();
            (is_reachable && others.intersect_shape(lifted, &Cuboid::new(half)).next().is_none())
                .then_some((pose, ground))
        };
        let mut ways = ring(hull.radius + half.with_y(0.0).length() + ELBOW_ROOM).map(|way| stance.rotation * way);
        let (pose, ground) = ways.find_map(lying).ok_or(UseRefusal::NoRoom)?;
        self.lay(item, pose, Some(ground));
        Ok(())
    }

    /// Puts an item where the scene says that it lies.
    pub(super) fn lay_at_start(&mut self, item: BodyId) {
        let plan = &self.items[self.bodies[item].index].plan;
        let ground = self.ground_under(plan.position, plan.size.y / 2.0 + RESTING_GAP);
        self.lay(item, upright(plan.position, plan.yaw), ground.map(|(collider, ..)| collider));
    }

    /// An item that lies on a deck is part of it, to those who step on it.
    fn lay(&mut self, item: BodyId, pose: Pose, ground: Option<ColliderHandle>) {
        self.items[self.bodies[item].index].falling = None;
        self.bodies[item].jump_to(pose);
        self.stand_on(item, ground, true);
        self.update_collider(item);
        let is_carried = self.references.standing(item).is_some();
        self.bodies[item].collider.into_iter().for_each(|collider| _ = self.space.set_offering(collider, is_carried));
    }

    /// Moves the items that lie on something that moves.
    pub(super) fn move_items(&mut self) {
        let seconds = self.rate.seconds_per_tick();
        for index in 0..self.items.len() {
            let Item { id, falling, .. } = self.items[index];
            let pose = self.bodies[id].pose;
            match (self.references.standing(id), falling) {
                (Some(deck), _) if self.is_solid(deck) => {
                    let deck = &self.bodies[deck];
                    let position = pose.translation + deck.carries(pose.translation);
                    let moved = Pose::from_parts(position, (deck.turn() * pose.rotation).normalize());
                    self.bodies[id].move_to(moved, seconds);
                    self.update_collider(id);
                }
                (Some(_), _) => {
                    self.lay(id, pose, None);
                    self.items[index].falling = Some(0.0);
                }
                (None, Some(speed)) => self.drop_item(index, speed + self.gravity * seconds, seconds),
                (None, None) => {}
            }
        }
    }

    fn drop_item(&mut self, index: usize, speed: f32, seconds: f32) {
        let (id, half_height) = (self.items[index].id, self.items[index].plan.size.y / 2.0);
        let Pose { translation, rotation, .. } = self.bodies[id].pose;
        if let Some((ground, point, _)) = self.ground_under(translation, half_height + speed * seconds) {
            self.lay(id, Pose::from_parts(point + Vec3::Y * half_height, rotation), Some(ground));
        } else if translation.y < self.abyss {
            self.lay_at_start(id);
        } else {
            self.items[index].falling = Some(speed);
            self.bodies[id].move_to(Pose::from_parts(translation - Vec3::Y * (speed * seconds), rotation), seconds);
            self.update_collider(id);
        }
    }
}
