//! A mesh on the graphics device.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;

use super::chunks::{self, Chunk};
use super::pipelines::Pipelines;
use super::{Gpu, texture};
use crate::level::{Mesh, Part};

/// The linear colour of a surface whose file gives it none: pale stone.
const UNPAINTED: [f32; 3] = [0.56, 0.52, 0.45];

type ImageFile = Arc<[u8]>;

/// Why part of a mesh is not drawn.
#[derive(Debug, thiserror::Error)]
pub enum UploadWarning {
    #[error("a texture is left out: {0}. Save it as PNG or JPEG")]
    BadTexture(image::ImageError),
    #[error("part of the level is too large for this graphics device, and is not drawn")]
    TooLarge,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    position: [f32; 3],
    colour: [u8; 4],
    uv: [f32; 2],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4, 2 => Float32x2],
    };
}

/// The transform and tint of one instance of a model.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    axes: [[f32; 3]; 3],
    origin: [f32; 3],
    tint: [f32; 4],
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x4],
    };

    /// The model in its own colours, moved, turned and stretched by `place`.
    pub fn new(place: Affine3A) -> Self {
        Self {
            axes: place.matrix3.to_cols_array_2d(),
            origin: place.translation.to_array(),
            tint: [1.0, 1.0, 1.0, 0.0],
        }
    }

    /// Multiplies its colours by a linear RGB colour.
    pub fn tinted(self, colour: [f32; 3]) -> Self {
        let [red, green, blue] = colour.map(egui::ecolor::gamma_from_linear);
        Self { tint: [red, green, blue, self.tint[3]], ..self }
    }

    /// Gives all of it this hue, whatever colours its model has.
    pub fn dyed(mut self, colour: [f32; 3]) -> Self {
        self.tint[3] = -1.0;
        self.tinted(colour)
    }

    /// Marks the instance as ground, which gets the grid, the slope tint and the character's shadow.
    pub fn marked_as_ground(mut self) -> Self {
        self.tint[3] = 1.0;
        self
    }
}

/// Triangles that are drawn together, because they share a texture or have none.
pub struct Batch {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub texture: Option<wgpu::BindGroup>,
    pub chunks: Vec<Chunk>,
}

pub struct Model {
    pub batches: Vec<Batch>,
    pub triangles: usize,
    /// Whether its file gives it no colours.
    pub is_unpainted: bool,
    bounds: Aabb,
}

impl Model {
    /// Uploads `mesh`. What cannot be drawn is left out, and added to `warnings`.
    pub fn new(mesh: &Mesh, pipelines: &Pipelines, warnings: &mut Vec<UploadWarning>) -> Self {
        let mut by_texture: Vec<(Option<&ImageFile>, Vec<&Part>)> = Vec::new();
        for part in mesh.parts.iter().filter(|part| !part.triangles.is_empty()) {
            let image = part.material.texture.as_ref().filter(|_| !part.uvs.is_empty());
            match by_texture.iter_mut().find(|(other, _)| other.map(Arc::as_ptr) == image.map(Arc::as_ptr)) {
                Some((_, parts)) => parts.push(part),
                None => by_texture.push((image, vec![part])),
            }
        }
        let batches = by_texture.into_iter().filter_map(|(image, parts)| {
            let texture = image.and_then(|image| {
                texture::upload(image, pipelines).map_err(|cause| warnings.push(UploadWarning::BadTexture(cause))).ok()
            });
            let batch = Batch::new(&pipelines.gpu, &parts, texture);
            if batch.is_none() {
                warnings.push(UploadWarning::TooLarge);
            }
            batch
        });
        let batches: Vec<Batch> = batches.collect();
        let chunks = || batches.iter().flat_map(|batch| &batch.chunks);
        let has_paint =
            |part: &Part| part.material.colour.is_some() || !part.colours.is_empty() || !part.uvs.is_empty();
        Self {
            triangles: chunks().map(|chunk| chunk.triangles.len()).sum(),
            is_unpainted: !mesh.parts.iter().any(has_paint),
            bounds: chunks().fold(Aabb::new_invalid(), |bounds, chunk| bounds.merged(&chunk.bounds)),
            batches,
        }
    }

    /// The centre of an instance at `place`, and its half size along its own axes.
    pub fn bounds_at(&self, place: Affine3A) -> (Vec3, Vec3) {
        let scale = Vec3::from([0, 1, 2].map(|axis| place.matrix3.col(axis).length()));
        (place.transform_point3(self.bounds.center()), self.bounds.half_extents() * scale)
    }

    /// Gives `instance` this colour if the model has none, and otherwise tints it.
    pub fn paint(&self, instance: Instance, colour: [f32; 3]) -> Instance {
        instance.tinted(if self.is_unpainted { (Vec3::from(colour) / Vec3::from(UNPAINTED)).into() } else { colour })
    }
}

impl Batch {
    fn new(gpu: &Gpu, parts: &[&Part], texture: Option<wgpu::BindGroup>) -> Option<Self> {
        let mut vertices = Vec::with_capacity(parts.iter().map(|part| part.positions.len()).sum());
        let mut triangles = Vec::with_capacity(parts.iter().map(|part| part.triangles.len()).sum());
        for part in parts {
            let first = vertices.len() as u32;
            triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
            vertices.extend(vertices_of(part, texture.is_some()));
        }
        let chunks = chunks::cut(&mut triangles, &|corner| vertices[corner as usize].position.into());

        let upload = |bytes: &[u8], usage| {
            let fits = bytes.len() as u64 <= gpu.device.limits().max_buffer_size;
            fits.then(|| gpu.buffer(bytes, usage))
        };
        Some(Self {
            vertices: upload(cast_slice(&vertices), wgpu::BufferUsages::VERTEX)?,
            indices: upload(cast_slice(&triangles), wgpu::BufferUsages::INDEX)?,
            texture,
            chunks,
        })
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

fn vertices_of(part: &Part, textured: bool) -> impl Iterator<Item = Vertex> {
    let painted = textured || !part.colours.is_empty();
    let base = Vec3::from(part.material.colour.unwrap_or(if painted { [1.0; 3] } else { UNPAINTED }));
    let plain = to_srgb(base);
    part.positions.iter().enumerate().map(move |(index, position)| Vertex {
        position: position.to_array(),
        colour: part.colours.get(index).map_or(plain, |&own| to_srgb(base * Vec3::from(own))),
        uv: part.uvs.get(index).copied().unwrap_or_default(),
    })
}

fn to_srgb(linear: Vec3) -> [u8; 4] {
    let [red, green, blue] = linear.to_array().map(egui::ecolor::gamma_u8_from_linear_f32);
    [red, green, blue, u8::MAX]
}
