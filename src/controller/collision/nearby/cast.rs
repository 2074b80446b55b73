//! A capsule that is cast along a line, and its deepest overlap. These queries keep no cache.

use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::{ColliderHandle, QueryPipeline};

use super::gather::{Gatherer, ShapeFrame};
use super::primitives::Primitives;
use crate::controller::collision::geometry::{Convex, Facet, FacetKind, Penetration};
use crate::controller::collision::tolerance::{OVERLAP, ROUNDING, TOUCH};
use crate::controller::collision::{Capsule, Region};

/// The most steps of Newton's method. A flat face takes one, and an edge a few.
const MAX_STEPS: usize = 32;

/// Where a cast capsule first touches something. Points are relative to the origin of its [`Obstacles`].
pub struct Impact {
    /// How far the capsule went, in metres.
    pub distance: f32,
    pub point: Vec3,
    pub normal: Vec3,
    /// The normal of the face at `point`. At an edge, it is that of the face which most squarely meets the cast.
    pub face: Vec3,
    pub collider: ColliderHandle,
}

/// The primitives in one region.
pub struct Obstacles {
    primitives: Primitives,
    colliders: Vec<ColliderHandle>,
}

impl Obstacles {
    /// `region` is measured from `origin`, and so are the capsules of the queries.
    pub fn gather(queries: &QueryPipeline, origin: Vec3, region: Region) -> Self {
        let region = region.grown(Vec3::splat(TOUCH));
        let near = queries.intersect_aabb_conservative(region.shifted(origin).padded().aabb());
        let mut colliders: Vec<_> = near.map(|(handle, _)| handle).collect();
        // The shape of the tree must not decide between two hits at one distance.
        colliders.sort_unstable_by_key(|handle| handle.into_raw_parts());
        let mut primitives = Primitives::default();
        for (index, &handle) in (0..).zip(&colliders) {
            let collider = &queries.colliders[handle];
            let pose = Pose::from_parts(Vec3::ZERO, collider.position().rotation);
            let frame = ShapeFrame { base: collider.translation() - origin, pose };
            let mut gatherer = Gatherer { primitives: &mut primitives, region: region.aabb(), collider: index };
            gatherer.add_shape(collider.shared_shape(), &frame);
        }
        Self { primitives, colliders }
    }

    /// The deepest overlap, if it is more than rounding.
    pub fn deepest(&self, capsule: &Capsule) -> Option<Penetration> {
        let Primitives { facets, convexes, .. } = &self.primitives;
        let of_facets = facets.iter().filter_map(|facet| facet.penetration(capsule, ROUNDING));
        let of_convexes = convexes.iter().filter_map(|convex| convex.penetration(capsule, ROUNDING));
        of_facets.chain(of_convexes).max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    /// The first thing that stops `capsule` within `reach` along the unit vector `direction`. Of several at once, it is
    /// the one that most squarely meets the cast.
    pub fn cast(&self, capsule: &Capsule, direction: Vec3, reach: f32) -> Option<Impact> {
        let Primitives { facets, convexes, .. } = &self.primitives;
        let cast = Cast { capsule, direction, reach };
        let on_facet = |facet: &Facet| {
            let (distance, contact) = cast.first_touch(|capsule| Some(facet.nearest(capsule)))?;
            face_toward(facet, &contact).map(|_| (distance, contact, facet.collider))
        };
        let on_convex = |convex: &Convex| {
            let (distance, contact) = cast.first_touch(|capsule| convex.penetration(capsule, f32::NEG_INFINITY))?;
            Some((distance, contact, convex.collider))
        };
        let round_shapes = convexes.iter().filter(|convex| !convex.has_facets);
        let touches: Vec<_> = facets.iter().filter_map(on_facet).chain(round_shapes.filter_map(on_convex)).collect();
        let distance = touches.iter().map(|touch| touch.0).min_by(f32::total_cmp)?;
        // At the foot of a steep face, a cast down meets both that and the floor. The floor is what stops it. An edge that
        // comes just as soon may be only a seam in the first surface.
        let at_once = touches
            .into_iter()
            .filter(|(at, contact, _)| *at == distance || (*at <= distance + TOUCH && contact.is_flat));
        let (_, Penetration { point, normal, .. }, index) =
            at_once.min_by(|a, b| a.1.normal.dot(direction).total_cmp(&b.1.normal.dot(direction)))?;

        let stopped = capsule.shifted(direction * distance);
        let faces = facets.iter().filter_map(|facet| {
            let contact = facet.nearest(&stopped);
            face_toward(facet, &contact).filter(|_| contact.point.distance(point) < 2.0 * TOUCH)
        });
        let face = faces.min_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction))).unwrap_or(normal);
        Some(Impact { distance, point, normal, face, collider: self.colliders[index as usize] })
    }
}

/// The normal of `facet` on the side of `contact`. `None` for the inner side of a solid's face.
fn face_toward(facet: &Facet, contact: &Penetration) -> Option<Vec3> {
    let is_in_front = facet.normal.dot(contact.normal) >= 0.0;
    if is_in_front { Some(facet.normal) } else { (facet.kind != FacetKind::SolidFace).then_some(-facet.normal) }
}

struct Cast<'a> {
    capsule: &'a Capsule,
    direction: Vec3,
    reach: f32,
}

impl Cast<'_> {
    /// Where the capsule first touches one convex primitive, whose contact with any capsule is given by `nearest`.
    ///
    /// A touch counts only if going on for another radius would sink in. So a cast along a floor misses that floor, and
    /// the edge of the next tile too.
    fn first_touch(&self, nearest: impl Fn(&Capsule) -> Option<Penetration>) -> Option<(f32, Penetration)> {
        let (distance, contact) = self.advance(&nearest, [0.0, self.reach], 0.0)?;
        let sunk = contact.depth.max(0.0) + OVERLAP;
        self.advance(&nearest, [distance, self.reach + self.capsule.radius], sunk).map(|_| (distance, contact))
    }

    /// The first distance from `start` to `end` at which the overlap is `depth`, by Newton's method. The gap to a convex
    /// shape is a convex function of the distance, so no step goes too far.
    fn advance(
        &self,
        nearest: &impl Fn(&Capsule) -> Option<Penetration>,
        [start, end]: [f32; 2],
        depth: f32,
    ) -> Option<(f32, Penetration)> {
        let mut distance = start;
        for _ in 0..MAX_STEPS {
            let contact = nearest(&self.capsule.shifted(self.direction * distance))?;
            let (gap, closing) = (depth - contact.depth, -contact.normal.dot(self.direction));
            if gap <= ROUNDING / 2.0 {
                return Some((distance, contact));
            }
            if closing <= 0.0 || gap > closing * (end - distance) {
                return None;
            }
            distance += gap / closing;
        }
        None
    }
}
