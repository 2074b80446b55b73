//! Overlap queries: a capsule against all the primitives around it. All points are relative to the character's feet.

use parry3d::math::Vec3;

use super::{Nearby, Primitive};
use crate::controller::Plane;
use crate::controller::collision::geometry::{Capsule, Penetration};
use crate::controller::collision::tolerance::OVERLAP;

/// A contact between the capsule and a primitive.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub point: Vec3,
    pub normal: Vec3,
    /// How far the two overlap; negative for a gap.
    pub depth: f32,
    /// Whether the contact is inside a flat face, and not on an edge or a round shape.
    pub is_flat: bool,
    pub primitive: Primitive,
}

impl Hit {
    /// The plane that keeps the capsule out of this contact, which was measured with the feet at `feet`.
    pub fn plane(&self, feet: Vec3) -> Plane {
        Plane { normal: self.normal, offset: self.normal.dot(feet) + self.depth }
    }
}

impl Nearby {
    /// The contact with one primitive, if it is deeper than `min_depth`.
    pub fn hit(&self, primitive: Primitive, capsule: &Capsule, min_depth: f32) -> Option<Hit> {
        let primitives = &self.cache.primitives;
        let contact = self.deepest_of_group(capsule, |capsule| match primitive {
            Primitive::Facet(index) => primitives.facets[index].penetration(capsule, min_depth),
            Primitive::Convex(index) => primitives.convexes[index].penetration(capsule, min_depth),
        })?;
        Some(self.hit_of(contact, primitive))
    }

    /// The gap between one primitive and a capsule that is clear of it.
    pub fn gap(&self, primitive: Primitive, capsule: &Capsule) -> Option<Hit> {
        let primitives = &self.cache.primitives;
        let contact = self.deepest_of_group(capsule, |capsule| match primitive {
            Primitive::Facet(index) => Some(primitives.facets[index].nearest(capsule)),
            Primitive::Convex(index) => primitives.convexes[index].penetration(capsule, f32::NEG_INFINITY),
        })?;
        (contact.depth <= OVERLAP).then(|| self.hit_of(contact, primitive))
    }

    /// Adds every contact that is deeper than `min_depth` to `hits`.
    pub fn list_hits(&self, capsule: &Capsule, min_depth: f32, hits: &mut Vec<Hit>) {
        let primitives = &self.cache.primitives;
        self.visit_group(capsule, |capsule| {
            for index in primitives.facets_near(capsule.shrunk(min_depth)) {
                let contact = primitives.facets[index].penetration(capsule, min_depth);
                hits.extend(contact.map(|contact| self.hit_of(contact, Primitive::Facet(index))));
            }
            for (index, convex) in primitives.convexes.iter().enumerate() {
                let contact = convex.penetration(capsule, min_depth);
                hits.extend(contact.map(|contact| self.hit_of(contact, Primitive::Convex(index))));
            }
        });
    }

    /// Whether no contact is deeper than `min_depth`.
    #[inline]
    pub fn is_clear(&self, capsule: &Capsule, min_depth: f32) -> bool {
        let (primitives, mut is_clear) = (&self.cache.primitives, true);
        self.visit_group(
            capsule,
            #[inline(always)]
            |capsule| {
                let near = primitives.facets_near(capsule.shrunk(min_depth));
                is_clear &= primitives.facets_are_clear(near, None, capsule, min_depth)
                    && primitives.convexes_are_clear(capsule, min_depth);
            },
        );
        is_clear
    }

    /// The deepest contact, if it is deeper than `min_depth`.
    ///
    /// The edge between two coplanar facets is never deeper than one of the facets, so internal edges cause no bumps.
    pub fn deepest(&self, capsule: &Capsule, min_depth: f32) -> Option<Hit> {
        let (primitives, mut deepest, mut depth) = (&self.cache.primitives, None, min_depth);
        self.visit_group(capsule, |capsule| {
            for index in primitives.facets_near(capsule.shrunk(min_depth)) {
                if let Some(contact) = primitives.facets[index].penetration(capsule, depth) {
                    (deepest, depth) = (Some((contact, Primitive::Facet(index))), contact.depth);
                }
            }
            for (index, convex) in primitives.convexes.iter().enumerate() {
                if let Some(contact) = convex.penetration(capsule, depth) {
                    (deepest, depth) = (Some((contact, Primitive::Convex(index))), contact.depth);
                }
            }
        });
        deepest.map(|(contact, primitive)| self.hit_of(contact, primitive))
    }

    /// Calls `visit` with `capsule` and with each rider, in the cache's frame.
    #[inline(always)]
    fn visit_group(&self, capsule: &Capsule, mut visit: impl FnMut(&Capsule)) {
        let (own, mut riders) = (capsule.shifted(self.feet), self.riders.iter());
        let mut member = own;
        loop {
            visit(&member);
            let Some(rider) = riders.next() else { return };
            member = rider.shifted(own.bottom);
        }
    }

    #[inline(always)]
    fn deepest_of_group(
        &self,
        capsule: &Capsule,
        contact_of: impl Fn(&Capsule) -> Option<Penetration>,
    ) -> Option<Penetration> {
        let mut deepest: Option<Penetration> = None;
        self.visit_group(capsule, |capsule| {
            deepest = contact_of(capsule).filter(|new| deepest.is_none_or(|old| new.depth > old.depth)).or(deepest);
        });
        deepest
    }

    #[inline(always)]
    pub(super) fn hit_of(
        &self,
        Penetration { point, normal, depth, is_flat }: Penetration,
        primitive: Primitive,
    ) -> Hit {
        Hit { point: point - self.feet, normal, depth, is_flat, primitive }
    }
}
