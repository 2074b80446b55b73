//! Two triangles of a mesh as one facet.
//!
//! Most walls and floors are made of such pairs. As one facet, a pair needs half the tests, and has no diagonal edge.

use parry3d::math::Vec3;

use super::{F32x4, Facet, FacetKind, Vec3x4};
use crate::controller::collision::tolerance::ROUNDING;

/// A corner that is this close to a plane is in it, in metres. That is well within [`ROUNDING`].
const COPLANAR: f32 = ROUNDING / 8.0;

impl Facet {
    /// Takes in the triangle of a mesh with these `corners` and this `index`, if the two make a flat, convex quad. Says
    /// whether it did.
    #[inline(always)]
    pub fn try_merge(&mut self, corners: Vec3x4, index: u32) -> bool {
        let FacetKind::MeshTriangle(own_index) = self.kind else { return false };
        let heights = corners.dot(Vec3x4::splat(self.normal)) - self.offset;
        if !heights.abs().le(F32x4::splat(COPLANAR)).all() {
            return false;
        }
        // For each of its corners, which of this facet's it is, or 3 if it is none.
        let shared = [0, 1, 2]
            .map(|corner| (self.corners.equals(corners.get(corner)).bits() | 0b1000).trailing_zeros() as usize);
        let Some(apex) = shared.iter().position(|&corner| corner == 3) else { return false };
        // The two must go along their shared edge in opposite directions, or they would face different ways.
        let (to, from) = (shared[(apex + 1) % 3], shared[(apex + 2) % 3]);
        if from == 3 || to != (from + 1) % 3 {
            return false;
        }
        let own = |corner: usize| self.corners.get(corner);
        let quad = Vec3x4::new([own(from), corners.get(apex), own(to), own((to + 1) % 3)]);
        let turns = quad.edges().cross(quad.edges().rotated()).dot(Vec3x4::splat(self.normal));
        let is_convex = turns.gt(F32x4::ZERO).all();
        if is_convex {
            self.corners = quad;
            self.kind = FacetKind::MeshQuad([index, own_index]);
        }
        is_convex
    }

    /// The index of the triangle that `point` is on, if this is part of a mesh.
    #[inline(always)]
    pub fn triangle_at(&self, point: Vec3) -> Option<u32> {
        match self.kind {
            FacetKind::MeshTriangle(index) => Some(index),
            FacetKind::MeshQuad(indices) => {
                let (start, end) = (self.corners.get(0), self.corners.get(2));
                Some(indices[usize::from((end - start).cross(point - start).dot(self.normal) > 0.0)])
            }
            FacetKind::Triangle | FacetKind::SolidFace => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corners(points: [[f32; 3]; 3]) -> Vec3x4 {
        Vec3x4::new([0, 1, 2, 2].map(|corner| Vec3::from(points[corner])))
    }

    const A: [f32; 3] = [0.0, 0.0, 0.0];
    const B: [f32; 3] = [0.0, 0.0, 2.0];
    const C: [f32; 3] = [2.0, 0.0, 0.0];
    const OPPOSITE: [f32; 3] = [2.0, 0.0, 2.0];

    #[test]
    fn two_halves_merge_from_any_corner_and_each_keeps_its_index() {
        let turned = |mut points: [[f32; 3]; 3], by: usize| {
            points.rotate_left(by);
            corners(points)
        };
        for (first, second) in (0..3).flat_map(|first| (0..3).map(move |second| (first, second))) {
            let mut facet = Facet::new(turned([A, B, C], first), Vec3::Y, FacetKind::MeshTriangle(7), 0);
            assert!(facet.try_merge(turned([C, B, OPPOSITE], second), 8));
            assert_eq!(facet.triangle_at(Vec3::new(0.9, 0.0, 1.0)), Some(7));
            assert_eq!(facet.triangle_at(Vec3::new(1.1, 0.0, 1.0)), Some(8));
            assert!(!facet.try_merge(corners([A, C, [1.0, 0.0, -1.0]]), 9), "a quad is full");
        }
    }

    #[test]
    fn nothing_but_a_flat_convex_quad_is_merged() {
        for (what, other) in [
            ("a crease", [C, B, [2.0, 0.001, 2.0]]),
            ("a dent", [C, B, [-1.0, 0.0, 5.0]]),
            ("the other way up", [B, C, OPPOSITE]),
            ("folded over", [C, B, [0.1, 0.0, 0.1]]),
            ("no area", [C, B, [1.0, 0.0, 1.0]]),
            ("one shared corner", [C, [0.1, 0.0, 2.0], OPPOSITE]),
            ("its own back", [C, B, A]),
        ] {
            let mut facet = Facet::new(corners([A, B, C]), Vec3::Y, FacetKind::MeshTriangle(7), 0);
            assert!(!facet.try_merge(corners(other), 8), "{what}");
        }
    }
}
