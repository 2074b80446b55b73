//! The capsule's shape, and the mover's ways into the collision cache. Points are relative to the feet, in
//! the local frame.

use parry3d::math::Vec3;

use super::Mover;
use super::limits::Limits;
use crate::controller::collision::tolerance::{OVERLAP, TOUCH};
use crate::controller::collision::{Capsule, Hit, Position, PrefetchHint, Region, SphereCast, TickInfo};
use crate::controller::{Plane, Probe};

impl Mover<'_> {
    /// Finds the colliders along `passive_offset`, and caches enough of them for a short move.
    #[inline(always)]
    pub(super) fn find_nearby(&mut self, passive_offset: Vec3) {
        let Limits { height, max_substep, max_lift, .. } = *self.limits();
        let walk = (self.body.walk * self.seconds).length().min(max_substep);
        let region = self.region(walk + TOUCH, max_lift + TOUCH);
        let tick = TickInfo {
            seconds: self.seconds,
            max_body_travel: self.settings.fastest_body * self.seconds,
            height,
            slope_cosine: self.settings.slope.cosine,
        };
        let hint = PrefetchHint { radius: self.settings.radius, walk: self.body.walk, rise: passive_offset.y };
        let (first_substep, whole) = if passive_offset == Vec3::ZERO {
            (region, region)
        } else {
            (region.swept(passive_offset.clamp_length_max(max_substep)), region.swept(passive_offset))
        };
        self.cache.nearby.moving_ground = None;
        if let Some(ride) = &self.ride {
            self.cache.nearby.moving_ground = ride.motion.map(|motion| (ride.collider, motion));
        }
        self.cache.nearby.set_riders(self.world, self.settings.legs + self.settings.radius);
        self.cache.nearby.start(self.world, tick, hint, self.body.bounds, &self.body.position, [first_substep, whole]);
    }

    /// Prepares for queries in `region`. True if that invalidated the primitives of earlier results.
    pub(super) fn ensure_cached(&mut self, region: Region) -> bool {
        self.cache.nearby.ensure_cached(self.world, &self.body.position, &region, self.time_left)
    }

    /// Prepares for queries with the feet anywhere between here and `offset`.
    pub(super) fn ensure_cached_along(&mut self, offset: Vec3) {
        self.ensure_cached(self.region(0.0, 0.0).swept(offset));
    }

    /// Whether the capsule would be clear with its feet at `feet`, which is close by.
    pub(super) fn is_clear_at(&mut self, feet: Vec3) -> bool {
        !self.overlaps(feet, OVERLAP)
    }

    /// Whether anything would be more than `depth` inside the capsule there.
    pub(super) fn overlaps(&mut self, feet: Vec3, depth: f32) -> bool {
        self.ensure_cached_along(feet);
        !self.cache.nearby.is_clear(&self.capsule(feet), depth)
    }

    /// Whether the capsule would be clear with its feet at `feet`, which may be far away.
    pub(super) fn has_room_at(&mut self, feet: Vec3) -> bool {
        // Querying from there gathers fewer triangles than a box that reaches all the way from here.
        let start = self.body.position;
        self.body.position.shift(feet);
        let is_clear = self.is_clear_at(Vec3::ZERO);
        self.body.position = start;
        is_clear
    }

    /// Whether the capsule is crouched, and waits for room to stand up.
    #[inline]
    pub(super) fn is_rising_from_crouch(&self) -> bool {
        self.body.crouched && !self.wants_to_crouch
    }

    /// Stands up if there is room.
    pub(super) fn try_stand_up(&mut self) {
        self.body.crouched = false;
        self.body.crouched = !self.is_clear_at(Vec3::ZERO);
    }

    #[inline]
    pub(super) fn limits(&self) -> &Limits {
        if self.body.crouched { &self.settings.crouching } else { &self.settings.standing }
    }

    pub(super) fn is_walkable(&self, normal: Vec3) -> bool {
        self.settings.slope.allows(normal)
    }

    /// How far the steepest walkable ground rises over a horizontal `distance`, with room for rounding.
    #[inline]
    pub(super) fn max_slope_rise(&self, distance: f32) -> f32 {
        distance * self.settings.slope.gradient + TOUCH
    }

    /// The capsule with its feet at `feet`.
    #[inline]
    pub(super) fn capsule(&self, feet: Vec3) -> Capsule {
        let radius = self.settings.radius;
        Capsule { bottom: feet.with_y(feet.y + radius), length: self.limits().height - 2.0 * radius, radius }
    }

    /// The capsule's lower sphere above `place`, cast down while the feet go from the height `highest` to `lowest`.
    #[inline]
    pub(super) fn sphere_cast(&self, place: Vec3, highest: f32, lowest: f32) -> SphereCast {
        let radius = self.settings.radius;
        SphereCast { from: place.with_y(highest + radius), lowest: lowest + radius, radius }
    }

    /// Where the capsule's lower sphere touches a surface with this normal.
    #[inline]
    pub(super) fn resting_point(&self, normal: Vec3) -> Vec3 {
        (Vec3::Y - normal) * self.settings.radius
    }

    /// The box around the capsule and all that it touches, after a move of at most these distances.
    #[inline(always)]
    pub(super) fn region(&self, horizontal: f32, vertical: f32) -> Region {
        let side = self.settings.radius + horizontal + 2.0 * TOUCH;
        let margin = Vec3::new(side, vertical + 2.0 * TOUCH, side);
        let mut region = Region::new(-margin, margin.with_y(margin.y + self.limits().height));
        for rider in self.world.riders {
            let axis = Region::new(rider.bottom, rider.top()).shifted(Vec3::NEG_Y * self.settings.legs);
            region =
                region.merged(&axis.grown(Vec3::new(horizontal, vertical, horizontal) + rider.radius + 2.0 * TOUCH));
        }
        region
    }

    /// Records a probe, if probing is on.
    #[inline(always)]
    pub(super) fn record_probe(&mut self, probe: impl FnOnce(&Position) -> Probe) {
        if let Some(probes) = &mut self.cache.probes {
            probes.push(probe(&self.body.position));
        }
    }

    /// Records that a move by `offset` is tried.
    #[inline(always)]
    pub(super) fn record_sweep(&mut self, offset: Vec3) {
        self.record_probe(|from| Probe::Sweep { from: from.feet, to: from.point_at(offset) });
    }

    /// Records the probes of an obstacle and of the plane that was made from it.
    pub(super) fn record_obstacle(&mut self, hit: &Hit, plane: &Plane) {
        let in_world = |from: &Position, normal: Vec3| (from.point_at(hit.point), from.basis.to_world(normal));
        self.record_probe(|from| {
            let (point, normal) = in_world(from, hit.normal);
            Probe::Contact { point, normal }
        });
        self.record_probe(|from| {
            let (point, normal) = in_world(from, plane.normal);
            Probe::Plane { point, normal }
        });
    }
}
