//! Sends the meshes of a level to the graphics device, with their textures within one budget.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;
use std::sync::Arc;

use bytemuck::cast_slice;
use parry3d::bounding_volume::BoundingVolume;

use super::model::{Batch, Coverage, Model, Shading};
use super::pipelines::Pipelines;
use super::vertex::{Skin, Vertex};
use super::{Renderer, chunks, texture};
use crate::level::{Alpha, Mesh, Part, Sampler};

/// Larger images are shrunk to this many texels a side, which every device supports.
const LARGEST_TEXTURE: u32 = 2048;

/// The memory that all textures of a level may take on the device, in bytes. A laptop's own graphics can spare it.
const TEXTURE_BUDGET: u64 = 512 << 20;

/// Why part of a mesh is not drawn as its file has it.
#[derive(Debug, thiserror::Error)]
pub enum UploadWarning {
    #[error("a texture is left out: {0}. Save it as PNG or JPEG")]
    BadTexture(image::ImageError),
    #[error("the textures would take over {most} MiB, so they are drawn at {0} pixels a side", most = TEXTURE_BUDGET >> 20)]
    TexturesShrunk(u32),
    #[error("part of the level is too large for this graphics device, and is not drawn")]
    TooLarge,
}

pub struct Uploader<'a> {
    pipelines: &'a Pipelines,
    largest_texture: u32,
    /// By the address of their files. `None` for one that cannot be decoded.
    textures: HashMap<*const u8, Option<wgpu::TextureView>>,
    warnings: &'a mut Vec<UploadWarning>,
}

impl<'a> Uploader<'a> {
    /// `meshes` share the budget. What cannot be drawn is left out, and added to `warnings`.
    pub fn new<'m>(
        renderer: &'a Renderer,
        meshes: impl Iterator<Item = &'m Mesh>,
        warnings: &'a mut Vec<UploadWarning>,
    ) -> Self {
        let mut seen = HashSet::new();
        let files = meshes.flat_map(|mesh| &mesh.parts).filter_map(image_of).filter(|file| seen.insert(file.as_ptr()));
        let size = |file| image::ImageReader::new(Cursor::new(file)).with_guessed_format().ok()?.into_dimensions().ok();
        let largest_texture = largest_within_budget(&files.filter_map(size).collect::<Vec<_>>());
        if largest_texture < LARGEST_TEXTURE {
            warnings.push(UploadWarning::TexturesShrunk(largest_texture));
        }
        Self { pipelines: &renderer.pipelines, largest_texture, textures: HashMap::new(), warnings }
    }

    pub fn upload(&mut self, mesh: &Mesh) -> Model {
        let (mut groups, mut by_key) = (Vec::<(Shading, Vec<&Part>)>::new(), HashMap::new());
        for part in mesh.parts.iter().filter(|part| !part.triangles.is_empty()) {
            let (image, shading) =
                (image_of(part).map(|file| (file.as_ptr(), part.material.sampler)), shading_of(part));
            let index = *by_key.entry((image, shading)).or_insert_with(|| {
                groups.push((shading, Vec::new()));
                groups.len() - 1
            });
            groups[index].1.push(part);
        }
        let batches: Vec<Batch> = groups.iter().filter_map(|(shading, parts)| self.batch(*shading, parts)).collect();
        let chunks = || batches.iter().flat_map(|batch| &batch.chunks);
        let has_paint =
            |part: &Part| part.material.colour.is_some() || !part.colours.is_empty() || !part.uvs.is_empty();
        Model {
            triangles: chunks().map(|chunk| chunk.triangles.len()).sum(),
            is_unpainted: !mesh.parts.iter().any(has_paint),
            bounds: chunks().map(|chunk| chunk.bounds).reduce(|a, b| a.merged(&b)).unwrap_or(Model::default().bounds),
            batches,
        }
    }

    fn batch(&mut self, mut shading: Shading, parts: &[&Part]) -> Option<Batch> {
        let texture = image_of(parts[0]).and_then(|file| self.texture(file, parts[0].material.sampler));
        shading.textured = texture.is_some();
        let mut vertices = Vec::with_capacity(parts.iter().map(|part| part.positions.len()).sum());
        let mut triangles = Vec::with_capacity(parts.iter().map(|part| part.triangles.len()).sum());
        for part in parts {
            let first = vertices.len() as u32;
            triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
            vertices.extend(Vertex::all_of(part, shading.textured));
        }
        let is_sorted = shading.coverage == Coverage::Blended;
        let chunks = chunks::cut(&mut triangles, &|corner| vertices[corner as usize].position.into(), is_sorted);
        let influences = parts.iter().flat_map(|part| &part.influences);
        let skin: Vec<Skin> = influences.map(|it| Skin { bones: it.bones, weights: it.weights }).collect();

        let (gpu, buffers) = (&self.pipelines.gpu, [cast_slice(&vertices), cast_slice(&skin), cast_slice(&triangles)]);
        if buffers.iter().any(|bytes: &&[u8]| bytes.len() as u64 > gpu.device.limits().max_buffer_size) {
            self.warnings.push(UploadWarning::TooLarge);
            return None;
        }
        Some(Batch {
            vertices: gpu.buffer(buffers[0], wgpu::BufferUsages::VERTEX),
            skin: shading.skinned.then(|| gpu.buffer(buffers[1], wgpu::BufferUsages::VERTEX)),
            indices: gpu.buffer(buffers[2], wgpu::BufferUsages::INDEX),
            texture,
            shading,
            chunks,
        })
    }

    fn texture(&mut self, file: &Arc<[u8]>, sampler: Sampler) -> Option<wgpu::BindGroup> {
        let view = self.textures.entry(file.as_ptr()).or_insert_with(|| {
            let uploaded = texture::upload(&self.pipelines.gpu, file, self.largest_texture);
            uploaded.map_err(|cause| self.warnings.push(UploadWarning::BadTexture(cause))).ok()
        });
        Some(self.pipelines.bind_image(view.as_ref()?, sampler))
    }
}

fn image_of(part: &Part) -> Option<&Arc<[u8]>> {
    part.material.texture.as_ref().filter(|_| !part.uvs.is_empty())
}

fn shading_of(part: &Part) -> Shading {
    let coverage = match part.material.alpha {
        Alpha::Opaque => Coverage::Opaque,
        Alpha::Mask(_) => Coverage::CutOut,
        Alpha::Blend => Coverage::Blended,
    };
    Shading {
        textured: false,
        smooth: !part.normals.is_empty(),
        skinned: !part.influences.is_empty(),
        one_sided: part.material.is_one_sided,
        coverage,
    }
}

/// The longest side, a power of two, to which images of these `sizes` must be cut to fit the budget.
fn largest_within_budget(sizes: &[(u32, u32)]) -> u32 {
    // Four bytes for a texel, and a third more for the mipmaps.
    let texels = |side: u32| sizes.iter().map(move |&(x, y)| u64::from(x.min(side)) * u64::from(y.min(side)));
    let mut sides = (0..=LARGEST_TEXTURE.ilog2()).rev().map(|power| 1 << power);
    sides.find(|&side| texels(side).sum::<u64>() * 16 / 3 <= TEXTURE_BUDGET).unwrap_or(1)
}

#[cfg(test)]
#[test]
fn textures_are_shrunk_only_as_far_as_the_budget_needs() {
    assert_eq!(largest_within_budget(&[(4096, 4096); 24]), 2048);
    assert_eq!(largest_within_budget(&[(4096, 4096); 25]), 1024);
    assert_eq!(largest_within_budget(&[(2048, 2048); 1000]), 256);
    assert_eq!(largest_within_budget(&[(64, 64); 10_000]), 2048);
}
