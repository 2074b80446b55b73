//! The triangles of large shapes, kept from tick to tick so that their trees are seldom walked.

use std::sync::{Arc, Weak};

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::shape::{Shape, SharedShape, Triangle};
use rapier3d::prelude::ColliderHandle;

use super::super::geometry::{Facet, unit_normal};

/// How far beyond what is needed a patch reaches, as a share of the needed width: about 0.5 m for a person.
const MARGIN: f32 = 0.6;

/// The triangles of one shape that meet a box, in the shape's own frame. So moving a collider spoils nothing.
struct Patch {
    collider: ColliderHandle,
    /// While this lives, no other shape can have the same address, and rapier copies the shape to change it.
    shape: Weak<dyn Shape>,
    covers: Aabb,
    facets: Vec<Facet>,
    last_used: u64,
}

/// A patch for each mesh or height field near a character.
#[derive(Default)]
pub struct Meshes {
    patches: Vec<Patch>,
    tick: u64,
}

impl Meshes {
    pub fn start_tick(&mut self) {
        self.tick += 1;
    }

    /// At least the triangles of `shape` that meet `needed`. Their order depends on the shape alone.
    pub fn facets(&mut self, collider: ColliderHandle, shape: &SharedShape, needed: &Aabb) -> &[Facet] {
        let index = self.patch_for(collider, shape);
        let patch = &mut self.patches[index];
        let same_shape = std::ptr::addr_eq(patch.shape.as_ptr(), Arc::as_ptr(&shape.0));
        if !(same_shape && patch.covers.contains(needed)) {
            patch.refill(shape, needed.loosened(needed.extents().min_element() * MARGIN));
        }
        (patch.collider, patch.last_used) = (collider, self.tick);
        &patch.facets
    }

    /// The collider's own patch, or else one that has been left behind, or else a new one.
    fn patch_for(&mut self, collider: ColliderHandle, shape: &SharedShape) -> usize {
        let own = self.patches.iter().position(|patch| patch.collider == collider);
        own.or_else(|| self.patches.iter().position(|patch| patch.last_used + 1 < self.tick)).unwrap_or_else(|| {
            let shape = Arc::downgrade(&shape.0);
            self.patches.push(Patch { collider, shape, covers: Aabb::new_invalid(), facets: Vec::new(), last_used: 0 });
            self.patches.len() - 1
        })
    }
}

impl Patch {
    fn refill(&mut self, shape: &SharedShape, covers: Aabb) {
        (self.shape, self.covers) = (Arc::downgrade(&shape.0), covers);
        self.facets.clear();
        let mut add = |&Triangle { a, b, c }: &Triangle| {
            self.facets.extend(unit_normal([a, b, c]).map(|normal| Facet::new([a, b, c], normal, false)));
        };
        if let Some(mesh) = shape.as_trimesh() {
            mesh.bvh().intersect_aabb(&covers).for_each(|index| add(&mesh.triangle(index)));
        } else if let Some(field) = shape.as_heightfield() {
            field.map_elements_in_local_aabb(&covers, &mut |_, triangle| add(triangle));
        }
    }
}
