//! What every system shares: the clock, the bodies, their colliders, who follows whom, and the tick's events.
//!
//! Platforms and items are here too, because they need nothing else.

pub mod bodies;
pub mod boxes;
pub mod clock;
mod following;
pub mod items;
pub mod platforms;
pub mod references;
mod separation;
pub mod space;
pub mod tags;

use std::f32::consts::TAU;
use std::sync::Arc;

use parry3d::math::{Pose, Vec3};
use parry3d::query::Ray;
use parry3d::shape::SharedShape;
use rapier3d::prelude::{ColliderHandle, QueryFilter};

use super::{BodyId, BodyKind, Event, EventKind, Hold, TickRate};
use crate::level::Seat;
use bodies::{Bodies, BodyRecord, is_upright};
use clock::Clock;
use references::References;
use space::{Space, is_wall};

/// A vehicle that tilts by more than 60° cannot drive. This is the cosine of that angle.
const OVERTURNED: f32 = 0.5;

/// The gap that is left beside a body when a rider gets off or an item is put down, in metres.
pub const CLEARANCE: f32 = 0.1;

/// How many places are tried on a circle around a body.
pub const RING_POINTS: usize = 16;

/// Points on a horizontal circle, starting straight ahead.
pub fn ring(radius: f32) -> impl Iterator<Item = Vec3> {
    (0..RING_POINTS).map(move |step| Vec3::NEG_Z.rotate_y(TAU * step as f32 / RING_POINTS as f32) * radius)
}

#[derive(Clone)]
pub struct World {
    pub clock: Clock,
    pub bodies: Bodies,
    pub space: Space,
    pub references: References,
    pub events: Vec<Event>,
    /// In m/s².
    pub gravity: f32,
    /// What falls below this height has left the scene.
    pub kill_height: f32,
}

/// Where a downward ray meets the ground.
#[derive(Clone, Copy)]
pub struct GroundHit {
    pub collider: ColliderHandle,
    pub point: Vec3,
    /// It points up, whichever way the surface faces.
    pub normal: Vec3,
}

impl World {
    pub fn new(rate: TickRate, gravity: f32, kill_height: f32) -> Self {
        let (bodies, space, references, events) = Default::default();
        Self { clock: Clock::new(rate), bodies, space, references, events, gravity, kill_height }
    }

    pub fn start_tick(&mut self) {
        self.clock.advance();
        self.bodies.start_tick();
        self.space.start_tick();
    }

    /// The length of a tick.
    pub fn seconds(&self) -> f32 {
        self.clock.rate().seconds_per_tick()
    }

    /// Adds a body with a collider of `shape` at `collider_pose`.
    pub fn add_solid_body(&mut self, record: BodyRecord, shape: SharedShape, collider_pose: Pose) -> BodyId {
        let (kind, id) = (record.kind, self.bodies.add(record));
        self.bodies[id].collider = Some(self.space.add(shape, collider_pose, Some((id, kind))));
        id
    }

    /// Takes a critter or a player's walker out of the world, and ends the references from it and to it.
    pub fn remove_body(&mut self, id: BodyId) {
        let followers: Vec<BodyId> = self.references.to(id).chain([id]).collect();
        for follower in followers {
            self.set_reference(follower, None);
        }
        self.set_solid(id, false);
        self.bodies.remove(id);
    }

    pub fn name(&self, id: BodyId) -> &Arc<str> {
        &self.bodies[id].name
    }

    pub fn emit(&mut self, kind: EventKind, who: BodyId) {
        self.events.push(Event::new(kind, self.name(who)));
    }

    pub fn emit_between(&mut self, kind: EventKind, who: BodyId, other: BodyId) {
        self.events.push(Event::between(kind, self.name(who), self.name(other)));
    }

    /// Puts the collider of a walker or an item where its record says.
    pub fn sync_collider(&mut self, id: BodyId) {
        let record = &self.bodies[id];
        // An upright capsule is the same whichever way it faces, and is quicker to test without a rotation.
        let is_upright_walker =
            record.kind == BodyKind::Walker && is_upright(&record.pose) && self.references.fixed(id).is_none();
        let pose = if is_upright_walker { Pose::from_translation(record.pose.translation) } else { record.pose };
        if let Some(collider) = record.collider {
            self.space.set_pose(collider, pose);
        }
    }

    /// False for a platform while it is gone.
    pub fn is_solid(&self, id: BodyId) -> bool {
        self.bodies[id].collider.is_none_or(|collider| self.space.collider(collider).is_enabled())
    }

    pub fn set_solid(&mut self, id: BodyId, solid: bool) {
        if let Some(collider) = self.bodies[id].collider {
            self.space.set_solid(collider, solid);
        }
    }

    /// False for what is not solid, for a passenger whose role hides it, and for what that passenger holds.
    pub fn is_visible(&self, id: BodyId) -> bool {
        let holder = self.references.of(id).filter(|held| held.hold == Hold::Hand).map_or(id, |held| held.to);
        self.is_solid(id) && self.role_of(holder).is_none_or(|(_, seat)| seat.visible)
    }

    /// Whether a walker may use a weapon: everywhere but in a role that forbids it.
    pub fn may_fire(&self, walker: BodyId) -> bool {
        self.role_of(walker).is_none_or(|(_, seat)| seat.weapons)
    }

    /// The vehicle that a walker is in, and its role there.
    pub fn role_of(&self, id: BodyId) -> Option<(BodyId, &Seat)> {
        let reference = self.references.of(id)?;
        Some((reference.to, self.bodies[reference.to].vehicle()?.seats.get(reference.seat()?)?))
    }

    /// Whether `id` is a vehicle that lies on its side or its roof.
    pub fn is_overturned(&self, id: BodyId) -> bool {
        let vehicle = self.bodies.get(id).filter(|record| record.kind == BodyKind::Vehicle);
        vehicle.is_some_and(|record| (record.pose.rotation * Vec3::Y).y < OVERTURNED)
    }

    /// The first part of the level, platform or vehicle within `depth` under `above`.
    pub fn ground_under(&self, above: Vec3, depth: f32) -> Option<GroundHit> {
        self.ground_along(Ray::new(above, Vec3::NEG_Y), depth)
    }

    /// The same, where `down` says which way that is.
    pub fn ground_along(&self, down: Ray, depth: f32) -> Option<GroundHit> {
        let (collider, hit) = self.space.cast_ray(down, depth, QueryFilter::new().predicate(&is_wall))?;
        let (point, normal) = (down.point_at(hit.time_of_impact), hit.normal * -hit.normal.dot(down.dir).signum());
        (hit.time_of_impact > 0.0).then_some(GroundHit { collider, point, normal })
    }
}
