//! The bodies that move. The referee does not judge what they do to the character, but must know when they are near.

use std::collections::BTreeMap;

use parry3d::math::Vec3;

use super::Motion;
use super::geometry::{Bounds, to_f64};
use crate::level::{PLAYER, Scene};
use crate::sim::{Body, Frame};

/// The box around each named body, in its own frame.
pub struct MovingBodies(BTreeMap<String, Bounds>);

impl MovingBodies {
    pub fn of(scene: &Scene) -> Self {
        let platforms = scene.platforms.iter().map(|platform| {
            let shape = platform.shape.compute_local_aabb();
            (&platform.name, shape.mins, shape.maxs)
        });
        let items = scene.items.iter().map(|item| (&item.name, item.size / -2.0, item.size / 2.0));
        let vehicles = scene.vehicles.iter().map(|vehicle| (&vehicle.name, vehicle.chassis.mins, vehicle.chassis.maxs));
        let walkers = scene.npcs.iter().map(|npc| {
            let corner = Vec3::splat(npc.character.radius);
            (&npc.name, -corner.with_y(0.0), corner.with_y(npc.character.height))
        });
        let boxes = platforms.chain(items).chain(vehicles).chain(walkers);
        Self(boxes.map(|(name, min, max)| (name.clone(), Bounds::around(to_f64(min), to_f64(max), 0.0))).collect())
    }

    /// Whether any body could have carried, pushed, knocked or stopped the character during this tick.
    pub fn is_near(&self, motion: &Motion, frame: &Frame) -> bool {
        let half_height = motion.body.character.height / 2.0;
        let reach =
            f64::from(half_height) + motion.body.radius + motion.body.step_height + motion.displacement().norm();
        let is_near = |body: &Body| {
            let Some(bounds) = self.0.get(&*body.name) else {
                // A body with no box is a critter, and critters move only a character that has a mass.
                return motion.body.character.mass.is_some();
            };
            let middle =
                to_f64(body.rotation.inverse() * (frame.feet - body.position + frame.basis * Vec3::Y * half_height));
            Bounds::around(middle, middle, reach + to_f64(body.velocity).norm() * motion.seconds).intersects(bounds)
        };
        frame.on.is_some() || frame.bodies.iter().filter(|body| body.on.as_deref() != Some(PLAYER)).any(is_near)
    }
}
