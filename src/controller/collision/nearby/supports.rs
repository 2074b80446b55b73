//! Downward sphere casts: where the capsule would rest on the primitives around it.
//!
//! All points are relative to the character's feet.

use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

use super::{Nearby, Primitive};
use crate::controller::collision::SlopeLimit;
use crate::controller::collision::geometry::{Capsule, SphereCast, SphereHit};
use crate::controller::collision::tolerance::{ROUNDING, TOUCH};

/// The most facets that one climb crosses. A steep surface of more facets counts as out of reach.
const MAX_CLIMB_FACETS: usize = 64;

/// A place where the capsule could rest on a primitive.
#[derive(Clone, Copy, Debug)]
pub struct Support {
    /// Where the feet would be.
    pub feet: Vec3,
    pub point: Vec3,
    pub normal: Vec3,
    /// The normal of the surface itself, which differs from `normal` on an edge.
    pub face: Vec3,
    pub primitive: Primitive,
}

impl Nearby {
    /// Where a lowered sphere comes to rest on one primitive.
    pub fn support(&self, primitive: Primitive, sphere: &SphereCast) -> Option<Support> {
        let hit = self.cache.primitives.cast(primitive, &sphere.shifted(self.feet))?;
        Some(self.support_of(hit, sphere, primitive))
    }

    /// Calls `visit` with the support on each primitive. Primitives that are wholly above `ceiling` may be skipped.
    ///
    /// If `visit` returns a height of the feet, lower supports are skipped from then on. Those that are below the
    /// `likely` height come last, so that most of them are.
    #[inline]
    pub fn visit_supports(
        &self,
        sphere: &SphereCast,
        ceiling: f32,
        likely: f32,
        mut visit: impl FnMut(Support) -> Option<f32>,
    ) {
        let (primitives, mut lowered) = (&self.cache.primitives, sphere.shifted(self.feet));
        let centre_over = |feet: f32| feet + self.feet.y + sphere.radius;
        let (mut lowest, split) = (lowered.lowest, centre_over(likely) - 3.0 * ROUNDING);
        for (bottom, top) in [(split, f32::INFINITY), (f32::NEG_INFINITY, split)] {
            if lowest >= top {
                return;
            }
            // The margin keeps rounding from losing a support between the two bands.
            lowered.lowest = lowest.max(bottom - ROUNDING);
            let facets = primitives.facets_near(lowered.path_below(ceiling + self.feet.y));
            for primitive in primitives.with_convexes(facets) {
                if let Some(hit) = primitives.cast(primitive, &lowered)
                    && (hit.height > bottom && hit.height <= top)
                    && let Some(feet) = visit(self.support_of(hit, sphere, primitive))
                {
                    lowest = lowest.max(centre_over(feet));
                    lowered.lowest = lowered.lowest.max(lowest);
                }
            }
        }
    }

    /// The highest support that `accepts`.
    pub fn highest_support(&self, sphere: &SphereCast, accepts: impl Fn(&Support) -> bool) -> Option<Support> {
        let mut best: Option<Support> = None;
        self.visit_supports(sphere, f32::INFINITY, f32::NEG_INFINITY, |support| {
            let is_better = best.is_none_or(|best| support.feet.y > best.feet.y) && accepts(&support);
            is_better.then(|| best.insert(support).feet.y)
        });
        best
    }

    /// The same, but faster, where `accepts` takes nothing on a face that is steeper than `slope`.
    pub fn highest_ground(
        &self,
        sphere: &SphereCast,
        slope: &SlopeLimit,
        accepts: impl Fn(&Support) -> bool,
    ) -> Option<Support> {
        let (primitives, mut lowered, mut best) = (&self.cache.primitives, sphere.shifted(self.feet), None::<Support>);
        let facets = primitives.facets_near(lowered.path());
        let facets = facets.filter(|&index| slope.allows(primitives.facets[index].normal.abs()));
        for primitive in primitives.with_convexes(facets) {
            let Some(hit) = primitives.cast(primitive, &lowered) else { continue };
            let support = self.support_of(hit, sphere, primitive);
            if best.is_none_or(|best| support.feet.y > best.feet.y) && accepts(&support) {
                best = Some(support);
                lowered.lowest = hit.height;
            }
        }
        best
    }

    /// The highest support inside a facet of `ground` that is not steep, if a capsule of this `length` is clear there.
    ///
    /// It is found soonest if the feet are no lower than `likely`.
    #[inline(always)]
    pub fn clear_support(
        &self,
        sphere: &SphereCast,
        likely: f32,
        length: f32,
        ground: ColliderHandle,
        slope: &SlopeLimit,
    ) -> Option<Support> {
        let (primitives, mut lowered, mut best) = (&self.cache.primitives, sphere.shifted(self.feet), None);
        // A cast that stops just under the floor culls all of the floor but what is right below.
        let lowest = lowered.lowest;
        lowered.lowest = lowest.max(likely + self.feet.y + sphere.radius - ROUNDING);
        let ((hit, under), near, count) = loop {
            let path = lowered.path();
            let (near, mut count) = (primitives.facets_near(Capsule { length: path.length + length, ..path }), 0);
            for index in near.clone() {
                count += 1;
                let facet = &primitives.facets[index];
                if slope.allows(facet.normal.abs())
                    && self.colliders[facet.collider as usize].handle == ground
                    && let Some(hit) = facet.cast_on_face(&lowered)
                {
                    best = Some((hit, index));
                    lowered.lowest = hit.height;
                }
            }
            match best {
                Some(best) => break (best, near, count),
                None if lowered.lowest > lowest => lowered.lowest = lowest,
                None => return None,
            }
        };
        let capsule = Capsule { bottom: lowered.from.with_y(hit.height), length, radius: sphere.radius };
        let is_clear = (count == 1 || primitives.facets_are_clear(near, Some(under), &capsule, ROUNDING))
            && primitives.convexes_are_clear(&capsule, ROUNDING);
        is_clear.then(|| self.support_of(hit, sphere, Primitive::Facet(under)))
    }

    /// Whether `support` is on a steep facet that by itself goes on up beyond `can_reach`.
    pub fn is_on_a_wall(&self, support: Support, slope: &SlopeLimit, can_reach: impl Fn(Vec3) -> bool) -> bool {
        let Primitive::Facet(index) = support.primitive else { return false };
        self.climb(index, support.point + self.feet, slope).is_some_and(|top| !can_reach(top - self.feet))
    }

    /// Follows steep surfaces uphill from `support`, and says whether they end within `can_reach`.
    ///
    /// `limit` is about the greatest height that can be reached.
    pub fn top_is_in_reach(
        &self,
        support: &Support,
        slope: &SlopeLimit,
        limit: f32,
        can_reach: impl Fn(Vec3) -> bool,
    ) -> bool {
        let (primitives, mut reached) = (&self.cache.primitives, support.point + self.feet);
        if let Primitive::Convex(index) = support.primitive {
            let is_flat_enough = |normal| slope.allows(normal);
            let top = primitives.convexes[index].climb(reached, limit + self.feet.y + TOUCH, is_flat_enough);
            return top.is_some_and(|top| can_reach(top - self.feet));
        }
        for _ in 0..MAX_CLIMB_FACETS {
            let start = reached;
            let facets = primitives.facets_near(Capsule { bottom: start, length: 0.0, radius: TOUCH });
            for top in facets.filter_map(|index| self.climb(index, start, slope)) {
                if !can_reach(top - self.feet) {
                    return false;
                }
                reached = if top.y >= reached.y { top } else { reached };
            }
            if reached == start {
                return true;
            }
        }
        false
    }

    /// The top of a climb from `start` up one facet, if that is steep and leads higher. Both are in the cache's frame.
    fn climb(&self, index: usize, start: Vec3, slope: &SlopeLimit) -> Option<Vec3> {
        let facet = Some(&self.cache.primitives.facets[index]).filter(|facet| !slope.allows(facet.normal.abs()))?;
        facet.climb(start, slope.gradient).filter(|top| top.y > start.y + ROUNDING)
    }

    #[inline]
    fn support_of(
        &self,
        SphereHit { height, point, normal, face }: SphereHit,
        sphere: &SphereCast,
        primitive: Primitive,
    ) -> Support {
        let feet = sphere.from.with_y(height - self.feet.y - sphere.radius);
        Support { feet, point: point - self.feet, normal, face, primitive }
    }
}
