//! The bodies that move. The referee does not judge what they do to the character, but must know when they are near.

use std::collections::BTreeMap;

use parry3d::math::Vec3;

use super::Move;
use super::geometry::{Bounds, widen};
use crate::level::{PLAYER, Scene};
use crate::sim::{Body, Frame};

/// The box around each named body, in its own frame.
pub struct Company(BTreeMap<String, Bounds>);

impl Company {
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
        Self(boxes.map(|(name, min, max)| (name.clone(), Bounds::around(widen(min), widen(max), 0.0))).collect())
    }

    /// Whether any body could have carried, pushed, knocked or stopped the character during this tick.
    pub fn is_near(&self, seen: &Move, frame: &Frame) -> bool {
        let half_height = seen.body.character.height / 2.0;
        let reach = f64::from(half_height) + seen.body.radius + seen.body.step_height + seen.way().norm();
        let is_near = |body: &Body| {
            let Some(bounds) = self.0.get(&*body.name) else {
                // What the scene gives no box is a critter, and those move only a character that has a mass.
                return seen.body.character.mass.is_some();
            };
            let middle = widen(body.rotation.inverse() * (frame.feet - body.position + Vec3::Y * half_height));
            Bounds::around(middle, middle, reach + widen(body.velocity).norm() * seen.seconds).meets(bounds)
        };
        frame.on.is_some() || frame.bodies.iter().filter(|body| body.on.as_deref() != Some(PLAYER)).any(is_near)
    }
}
