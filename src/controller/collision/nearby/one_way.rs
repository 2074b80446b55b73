//! One-way floors. Of such a collider, only the primitives that the feet are above are kept, so no query sees the rest.

use std::f32::consts::FRAC_1_SQRT_2;

use parry3d::math::Vec3;

use super::NearbyCollider;
use super::cache::{Stance, Viewpoint};
use super::primitives::{Counts, Primitives};
use crate::controller::collision::geometry::{Capsule, FacetKind, Penetration};
use crate::controller::collision::tolerance::TOUCH;

/// Drops those of the primitives after `counts` that the character has not come to from above. They are those of
/// `collider`, whose origin is at `base` from the cache's.
///
/// What stays is outside its lower sphere, and no higher than the highest edge that the sphere could stand on.
#[cold]
pub fn keep_underfoot(
    primitives: &mut Primitives,
    counts: Counts,
    collider: &NearbyCollider,
    view: &Viewpoint,
    base: Vec3,
) {
    let Some(Stance { capsule, slope_cosine, lag }) = view.stance else { return };
    // A lift that has just risen into the feet was under them when they got there.
    let arm = view.basis.to_world(capsule.bottom) - base;
    let travel = collider.motion.map_or(Vec3::ZERO, |motion| motion.travel_at(arm) * lag);
    let capsule = &capsule.shifted(view.basis.to_local(travel));

    let sphere = Capsule { length: 0.0, ..*capsule };
    let highest = sphere.bottom.y - sphere.radius * slope_cosine.min(FRAC_1_SQRT_2) + TOUCH;
    let is_underfoot = |nearest: Penetration| nearest.depth <= TOUCH && nearest.point.y <= highest;

    // The triangles of a mesh have two sides. Without this, one who is inside a closed slab would land on its underside.
    let mut tops = primitives.facets_after(counts).iter().filter(|facet| facet.normal.y > FRAC_1_SQRT_2);
    let is_in_a_slab = tops.any(|top| top.nearest(capsule).depth > TOUCH);
    primitives.retain_after(
        counts,
        |facet| {
            let is_underside = facet.normal.y < 0.0 && (is_in_a_slab || facet.kind == FacetKind::SolidFace);
            !is_underside && is_underfoot(facet.nearest(&sphere))
        },
        |convex| !convex.has_facets && convex.penetration(&sphere, f32::NEG_INFINITY).is_some_and(is_underfoot),
    );
}
