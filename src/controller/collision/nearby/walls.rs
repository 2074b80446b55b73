//! Queries that tell a plain, upright wall from anything harder. They leave out the riders.
//!
//! All points are relative to the character's feet.

use parry3d::math::Vec3;

use super::{Hit, Nearby, Primitive};
use crate::controller::collision::Capsule;
use crate::controller::collision::tolerance::ROUNDING;

impl Nearby {
    /// The deepest contact, if it is deeper than `min_depth`, is horizontal, and is just as deep `lift` above the
    /// capsule's lower sphere. No step up by that much then gets the capsule clear of it.
    #[inline(always)]
    pub fn tall_wall(&self, capsule: &Capsule, min_depth: f32, lift: f32) -> Option<Hit> {
        let hit = self.deepest(capsule, min_depth).filter(|hit| hit.normal.y.abs() <= ROUNDING)?;
        let (above, depth) = (Capsule { length: 0.0, ..capsule.shifted(Vec3::Y * lift) }, hit.depth - ROUNDING);
        let is_tall = hit.point.y >= above.bottom.y
            || self.hit(hit.primitive, &above, depth).is_some()
            || !self.is_clear(&above, depth);
        is_tall.then_some(hit)
    }

    /// Where `capsule` is nearest to a flat, upright wall, if all that reaches `around` it is that wall or behind it.
    #[inline(always)]
    pub fn lone_wall(&self, around: &Capsule, capsule: &Capsule) -> Option<Hit> {
        let (primitives, around, capsule) =
            (&self.cache.primitives, around.shifted(self.feet), capsule.shifted(self.feet));
        if primitives.convexes.iter().any(|convex| convex.penetration(&around, 0.0).is_some()) {
            return None;
        }
        let near = primitives.facets_near(around);
        let (contact, index) = near.clone().find_map(|index| {
            let facet = Some(&primitives.facets[index]).filter(|facet| facet.normal.y.abs() <= ROUNDING)?;
            let contact = facet.penetration(&capsule, capsule.radius - 2.0 * around.radius)?;
            facet.is_parallel(contact.normal).then_some((contact, index))
        })?;
        let is_alone = near.into_iter().all(|other| other == index || primitives.facets[other].is_behind(&contact));
        is_alone.then(|| self.hit_of(contact, Primitive::Facet(index)))
    }

    /// Whether `hit` is on a flat face, or on a seam between two in one plane.
    pub fn is_on_a_plane(&self, hit: &Hit) -> bool {
        matches!(hit.primitive, Primitive::Facet(index) if self.cache.primitives.facets[index].is_parallel(hit.normal))
    }
}
