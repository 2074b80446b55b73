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
        let (primitives, capsule) = (&self.cache.primitives, capsule.shifted(self.feet));
        let contact = match primitive {
            Primitive::Facet(index) => primitives.facets[index].penetration(&capsule, min_depth),
            Primitive::Convex(index) => primitives.convexes[index].penetration(&capsule, min_depth),
        }?;
        Some(self.hit_of(contact, primitive))
    }

    /// The gap between one primitive and a capsule that is clear of it.
    pub fn gap(&self, primitive: Primitive, capsule: &Capsule) -> Option<Hit> {
        let (primitives, capsule) = (&self.cache.primitives, capsule.shifted(self.feet));
        let contact = match primitive {
            Primitive::Facet(index) => primitives.facets[index].nearest(&capsule),
            Primitive::Convex(index) => primitives.convexes[index].penetration(&capsule, f32::NEG_INFINITY)?,
        };
        (contact.depth <= OVERLAP).then(|| self.hit_of(contact, primitive))
    }

    /// Adds every contact that is deeper than `min_depth` to `hits`.
    pub fn list_hits(&self, capsule: &Capsule, min_depth: f32, hits: &mut Vec<Hit>) {
        let primitives = &self.cache.primitives;
        let facets = primitives.facets_near(capsule.shifted(self.feet).shrunk(min_depth)).map(Primitive::Facet);
        let near = facets.chain((0..primitives.convexes.len()).map(Primitive::Convex));
        near.for_each(|primitive| hits.extend(self.hit(primitive, capsule, min_depth)));
    }

    /// Whether no contact is deeper than `min_depth`.
    #[inline]
    pub fn is_clear(&self, capsule: &Capsule, min_depth: f32) -> bool {
        let capsule = capsule.shifted(self.feet);
        self.is_clear_of(self.cache.primitives.facets_near(capsule.shrunk(min_depth)), &capsule, min_depth)
    }

    /// The deepest contact, if it is deeper than `min_depth`.
    ///
    /// The edge between two coplanar facets is never deeper than one of the facets, so internal edges cause no bumps.
    pub fn deepest(&self, capsule: &Capsule, min_depth: f32) -> Option<Hit> {
        let (primitives, capsule) = (&self.cache.primitives, capsule.shifted(self.feet));
        let (mut deepest, mut depth) = (None, min_depth);
        for index in primitives.facets_near(capsule.shrunk(min_depth)) {
            if let Some(contact) = primitives.facets[index].penetration(&capsule, depth) {
                (deepest, depth) = (Some((contact, Primitive::Facet(index))), contact.depth);
            }
        }
        for (index, convex) in primitives.convexes.iter().enumerate() {
            if let Some(contact) = convex.penetration(&capsule, depth) {
                (deepest, depth) = (Some((contact, Primitive::Convex(index))), contact.depth);
            }
        }
        deepest.map(|(contact, primitive)| self.hit_of(contact, primitive))
    }

    /// Whether neither these facets nor any convex primitive is too deep in `capsule`, which is in the cache's frame.
    #[inline]
    pub(super) fn is_clear_of(&self, facets: impl Iterator<Item = usize>, capsule: &Capsule, min_depth: f32) -> bool {
        let primitives = &self.cache.primitives;
        for index in facets {
            if primitives.facets[index].penetration(capsule, min_depth).is_some() {
                return false;
            }
        }
        primitives.convexes.iter().all(|convex| convex.penetration(capsule, min_depth).is_none())
    }

    fn hit_of(&self, Penetration { point, normal, depth, is_flat }: Penetration, primitive: Primitive) -> Hit {
        Hit { point: point - self.feet, normal, depth, is_flat, primitive }
    }
}
