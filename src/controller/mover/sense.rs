//! What a mode can ask about the capsule's surroundings: walls, ledges, volumes and its ground.
//!
//! Ask after the first move of a tick. Until then, moving bodies are a tick ahead of the capsule.

use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

use super::{MAX_MOVE, Mover};
use crate::controller::collision::tolerance::TOUCH;
use crate::controller::collision::{Hit, Overlap, Primitive, Support, Surface};
use crate::controller::error::{check, check_length};
use crate::controller::{InputError, Probe};

/// A wall faces a direction that is within 60° of straight at it. This is the cosine of that angle.
pub const FACING: f32 = 0.5;

/// A contact whose normal has a shorter horizontal part than this is straight above or below, and faces no way.
const MIN_TILT: f32 = 0.1;

/// How far a climber may lean back to get past the lip of a ledge, as a fraction of its radius.
const LEAN_BACK: f32 = 0.5;

/// Bounds the work of testing one leg of a path. A longer leg counts as blocked.
const MAX_SUBSTEPS: f32 = 2000.0;

/// A steep face or an edge near the capsule. Its vectors are in the local frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// From the feet to its nearest point.
    pub offset: Vec3,
    /// A unit vector from that point toward the capsule. On an edge it points up or down too.
    pub normal: Vec3,
    /// How far it is from the capsule, in metres.
    pub gap: f32,
    /// The velocity of that point.
    pub velocity: Vec3,
}

/// A place that the capsule can climb onto.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// The collider.
    pub collider: ColliderHandle,
    /// Three moves that lead there and hit nothing: back from any lip, up, and across.
    pub path: [Vec3; 3],
}

impl Ledge {
    /// How far the feet must rise, in metres.
    pub fn height(&self) -> f32 {
        self.path[1].y
    }
}

impl Mover<'_> {
    /// The nearest wall within `reach` metres that a walk in `direction` would meet. With a direction of zero, any wall.
    ///
    /// A capsule is most likely another character, and is never a wall or a ledge.
    pub fn nearest_wall(&mut self, direction: impl Into<Vec3>, reach: f32) -> Result<Option<Wall>, InputError> {
        check("reach", reach, 0.0..=MAX_MOVE)?;
        let direction = direction.into().with_y(0.0).try_normalize();
        self.find_nearby(Vec3::ZERO);
        self.ensure_cached(self.region(reach, reach));
        self.list_surfaces(reach);
        let is_wall = |hit: &&Hit| {
            let (outward, tilt) = hit.normal.with_y(0.0).normalize_and_length();
            let is_floor_or_ceiling = hit.is_flat && self.is_walkable(hit.normal.abs());
            tilt > MIN_TILT
                && !is_floor_or_ceiling
                && direction.is_none_or(|direction| -direction.dot(outward) > FACING)
                && !self.is_a_capsule(hit.primitive)
        };
        let Some(hit) = self.cache.touches.iter().find(is_wall) else { return Ok(None) };
        let wall = Wall { offset: hit.point, normal: hit.normal, gap: -hit.depth, velocity: self.velocity_of(hit) };
        self.add_probe(Probe::Wall { point: self.point_at(wall.offset), normal: self.to_world(wall.normal) });
        Ok(Some(wall))
    }

    /// The highest ground at the horizontal offset `ahead` that is at most `max_height` above the feet, if the capsule
    /// has room to climb onto it.
    pub fn find_ledge(&mut self, ahead: impl Into<Vec3>, max_height: f32) -> Result<Option<Ledge>, InputError> {
        let ahead = ahead.into().with_y(0.0);
        check_length("ahead", ahead, MAX_MOVE)?;
        check("max_height", max_height, 0.0..=MAX_MOVE)?;
        // On a slope the feet are above the point that the capsule rests on.
        let highest = max_height + self.settings.radius;
        // It is looked for from above, where one-way floors are solid.
        let start = self.body.position;
        self.body.position.shift(Vec3::Y * highest);
        self.find_nearby(Vec3::ZERO);
        self.ensure_cached_along(ahead.with_y(-highest));
        let is_ledge = |top: &Support| {
            self.is_walkable_ground(top) && highest + top.point.y <= max_height && !self.is_a_capsule(top.primitive)
        };
        let top = self.cache.nearby.highest_support(&self.sphere_cast(ahead, 0.0, -highest - TOUCH), is_ledge);
        let top = top.map(|top| (top.feet + Vec3::Y * highest, self.cache.nearby.collider_of(top.primitive).handle));
        self.body.position = start;
        self.find_nearby(Vec3::ZERO);
        let Some((feet, collider)) = top else { return Ok(None) };

        let leaning_back = -ahead.normalize_or_zero() * (LEAN_BACK * self.settings.radius);
        let paths = [Vec3::ZERO, leaning_back].map(|back| [back, Vec3::Y * feet.y.max(0.0), ahead - back]);
        let path = paths.into_iter().find(|path| self.is_path_clear(path));
        self.add_probe(Probe::Ledge { feet: self.point_at(feet), accepted: path.is_some() });
        Ok(path.map(|path| Ledge { collider, path }))
    }

    /// The volumes within `reach` metres of the capsule. Their order may differ from run to run, so break ties by handle.
    pub fn volumes(&self, reach: f32) -> impl Iterator<Item = Overlap> {
        let capsule = self.capsule(Vec3::ZERO);
        let sensors = self.world.sensors(self.body.position, capsule.shrunk(-reach).bounds());
        sensors.map(move |sensor| sensor.overlap(&capsule)).filter(move |overlap| overlap.gap <= reach)
    }

    /// Whether the world has been told of any volumes.
    #[inline]
    pub fn has_volumes(&self) -> bool {
        self.world.has_volumes()
    }

    /// What the ground is like. In the air, the default.
    #[inline(always)]
    pub fn surface(&self) -> Surface {
        if !self.world.has_surfaces() {
            return Surface::default();
        }
        let surface = |handle| Some(self.world.surface(handle, self.world.queries.colliders.get(handle)?));
        self.ground().and_then(|ground| surface(ground.collider)).unwrap_or_default()
    }

    /// Adds to the [probes](super::Cache::probes) of this tick, if probing is on.
    pub fn add_probe(&mut self, probe: Probe) {
        self.record_probe(|_| probe);
    }

    /// Whether the capsule overlaps nothing on a path of straight `legs`.
    fn is_path_clear(&mut self, legs: &[Vec3]) -> bool {
        let start = self.body.position;
        let is_clear = legs.iter().all(|&leg| {
            let substeps = (leg.length() / self.limits().max_substep).ceil();
            substeps <= MAX_SUBSTEPS
                && (0..substeps as u32).all(|_| {
                    self.body.position.shift(leg / substeps);
                    self.is_clear_at(Vec3::ZERO)
                })
        });
        self.body.position = start;
        is_clear
    }

    fn is_a_capsule(&self, primitive: Primitive) -> bool {
        self.world.queries.colliders[self.cache.nearby.collider_of(primitive).handle].shape().as_capsule().is_some()
    }
}
