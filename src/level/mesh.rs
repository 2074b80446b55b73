//! Triangles with their colours, whichever file format they came from.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;
use parry3d::shape::{SharedShape, TriMeshBuilderError};

use super::animation::Influence;
use super::material::{Alpha, Material, Sampler};
use crate::trig;

/// A model, in metres with Y up.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mesh {
    /// One part for each material.
    pub parts: Vec<Part>,
}

/// The triangles of a mesh that share a material.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Part {
    /// The vertices.
    pub positions: Vec<Vec3>,
    /// Three indices into `positions` for each triangle.
    pub triangles: Vec<[u32; 3]>,
    /// A texture coordinate for each vertex, with the origin at the image's top left; or empty.
    pub uvs: Vec<[f32; 2]>,
    /// A linear RGB colour for each vertex; or empty.
    pub colours: Vec<[f32; 3]>,
    /// For each vertex, from 0 to 1; or empty, for 1.
    pub(crate) opacities: Vec<f32>,
    /// A normal for each vertex, of any length; or empty, for flat faces.
    pub(crate) normals: Vec<Vec3>,
    /// In a rig, the bones that move each vertex; otherwise empty.
    pub(crate) influences: Vec<Influence>,
    /// What the part looks like.
    pub material: Material,
}

impl Part {
    /// Its positions and triangles alone.
    pub(super) fn bare(&self) -> Self {
        Self { positions: self.positions.clone(), triangles: self.triangles.clone(), ..Self::default() }
    }
}

impl Mesh {
    pub(super) fn make_one_sided(&mut self) {
        self.parts.iter_mut().for_each(|part| part.material.is_one_sided = true);
    }

    /// The number of triangles in all parts.
    pub(crate) fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.triangles.len()).sum()
    }

    /// The box around the vertices, or `None` if there are none.
    pub(crate) fn bounds(&self) -> Option<Aabb> {
        let mut points = self.points().peekable();
        points.peek().is_some().then(|| Aabb::from_points(points))
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Vec3> {
        self.parts.iter().flat_map(|part| &part.positions).copied()
    }

    /// All parts as one shape to collide with, with each vertex where `place` puts it.
    pub(super) fn to_shape(&self, place: impl Fn(Vec3) -> Vec3) -> Result<SharedShape, TriMeshBuilderError> {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::with_capacity(self.triangle_count()));
        for part in &self.parts {
            let first = vertices.len() as u32;
            vertices.extend(part.positions.iter().copied().map(&place));
            triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
        }
        SharedShape::trimesh(vertices, triangles)
    }

    pub(super) fn transformed(mut self, transform: &Affine3A) -> Self {
        for part in &mut self.parts {
            part.positions.iter_mut().for_each(|point| *point = transform.transform_point3(*point));
            if !part.normals.is_empty() {
                let for_normals = transform.matrix3.inverse().transpose();
                part.normals.iter_mut().for_each(|normal| *normal = (for_normals * *normal).normalize_or_zero());
            }
            // A mirror image would otherwise be inside out.
            if transform.matrix3.determinant() < 0.0 {
                part.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            }
        }
        self
    }
}

/// Joins parts that look the same, so that a level of many objects takes few draw calls.
#[derive(Default)]
pub(super) struct Batches {
    parts: Vec<Part>,
    by_key: HashMap<BatchKey, usize>,
}

#[derive(PartialEq, Eq, Hash)]
struct BatchKey {
    colour_bits: Option<[u32; 3]>,
    texture_address: Option<usize>,
    has_uvs: bool,
    has_colours: bool,
    /// The sampler, the alpha, and whether it is one-sided and has opacities and normals. `None` for what is not drawn.
    shading: Option<(Sampler, Alpha, [bool; 3])>,
}

impl BatchKey {
    fn of(part: &Part) -> Self {
        let Material { colour, texture, sampler, alpha, is_one_sided } = &part.material;
        Self {
            colour_bits: colour.map(|colour| colour.map(f32::to_bits)),
            texture_address: texture.as_ref().map(|bytes| bytes.as_ptr().addr()),
            has_uvs: !part.uvs.is_empty(),
            has_colours: !part.colours.is_empty(),
            shading: Some((*sampler, *alpha, [*is_one_sided, !part.opacities.is_empty(), !part.normals.is_empty()])),
        }
    }
}

impl Batches {
    pub fn add(&mut self, part: Part) {
        self.add_to(BatchKey::of(&part), part);
    }

    /// Adds the triangles alone, to collide with. They are still grouped by colour and texture, because their order
    /// decides ties between contacts, and so the bits of a recording.
    pub fn add_bare(&mut self, part: &Part) {
        self.add_to(BatchKey { shading: None, ..BatchKey::of(part) }, part.bare());
    }

    fn add_to(&mut self, key: BatchKey, part: Part) {
        if part.triangles.is_empty() {
            return;
        }
        match self.by_key.entry(key) {
            Entry::Vacant(entry) => {
                entry.insert(self.parts.len());
                self.parts.push(part);
            }
            Entry::Occupied(entry) => {
                let batch = &mut self.parts[*entry.get()];
                let first = batch.positions.len() as u32;
                batch.triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
                batch.positions.extend(part.positions);
                batch.uvs.extend(part.uvs);
                batch.colours.extend(part.colours);
                batch.opacities.extend(part.opacities);
                batch.normals.extend(part.normals);
                batch.influences.extend(part.influences);
            }
        }
    }

    pub fn finish(self) -> Mesh {
        Mesh { parts: self.parts }
    }
}

/// Converts one channel of an sRGB colour, from 0 to 1, to linear light.
pub(super) fn linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { trig::pow((srgb + 0.055) / 1.055, 2.4) }
}
