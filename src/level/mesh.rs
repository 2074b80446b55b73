//! Triangles with their colours, whichever file format they came from.

use std::sync::Arc;

use parry3d::math::Vec3;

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
    /// What the part looks like.
    pub material: Material,
}

/// What a surface looks like.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Material {
    /// Linear RGB, or `None` where the file gives no colour.
    pub colour: Option<[f32; 3]>,
    /// The bytes of a PNG or JPEG file. Only the window decodes them.
    pub texture: Option<Arc<[u8]>>,
}
