//! Textures on the graphics device: a level's images, and what is drawn into.

use image::{DynamicImage, ImageError};
use parry3d::glamx::Affine3A;
use wgpu::util::{DeviceExt, TextureDataOrder};

use super::Gpu;

/// The width of the texture of bones, in bones of three texels. `shaders/level.wgsl` has the same number.
const BONES_PER_ROW: usize = 512;

/// Decodes an image file and uploads it with mipmaps, shrunk to at most `largest` texels a side.
pub fn upload(gpu: &Gpu, file: &[u8], largest: u32) -> Result<wgpu::TextureView, ImageError> {
    let mut image = image::load_from_memory(file)?;
    if image.width().max(image.height()) > largest {
        image = image.thumbnail_exact(image.width().min(largest), image.height().min(largest));
    }
    let mut image = DynamicImage::from(image.into_rgba8());
    let size = wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 };
    let mip_level_count = size.max_mips(wgpu::TextureDimension::D2);
    let mut texels = image.as_bytes().to_vec();
    for _ in 1..mip_level_count {
        image = image.thumbnail_exact((image.width() / 2).max(1), (image.height() / 2).max(1));
        texels.extend_from_slice(image.as_bytes());
    }
    Ok(filled(gpu, [size.width, size.height], wgpu::TextureFormat::Rgba8Unorm, mip_level_count, &texels))
}

/// The three rows of each matrix. They are a texture because WebGL2 has no storage buffers.
pub fn of_bones(gpu: &Gpu, bones: &[Affine3A]) -> wgpu::TextureView {
    let rows = bones.len().div_ceil(BONES_PER_ROW).clamp(1, gpu.device.limits().max_texture_dimension_2d as usize);
    let row = |bone: &Affine3A, axis: usize| bone.matrix3.row(axis).extend(bone.translation[axis]).to_array();
    let mut texels: Vec<[f32; 4]> = bones.iter().flat_map(|bone| [0, 1, 2].map(|axis| row(bone, axis))).collect();
    texels.resize(3 * BONES_PER_ROW * rows, [0.0; 4]);
    let size = [3 * BONES_PER_ROW as u32, rows as u32];
    filled(gpu, size, wgpu::TextureFormat::Rgba32Float, 1, bytemuck::cast_slice(&texels))
}

fn filled(gpu: &Gpu, size: [u32; 2], format: wgpu::TextureFormat, mips: u32, texels: &[u8]) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING;
    let descriptor = wgpu::TextureDescriptor { mip_level_count: mips, ..descriptor(size, format, usage) };
    let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, TextureDataOrder::LayerMajor, texels);
    texture.create_view(&Default::default())
}

/// An empty texture to draw into. It can be read back in a shader unless it is multisampled.
pub fn target(gpu: &Gpu, size: [u32; 2], format: wgpu::TextureFormat, sample_count: u32) -> wgpu::TextureView {
    let mut usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
    usage.set(wgpu::TextureUsages::TEXTURE_BINDING, sample_count == 1);
    let descriptor = wgpu::TextureDescriptor { sample_count, ..descriptor(size, format, usage) };
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}

/// An empty texture in the format of the surface.
pub fn blank(gpu: &Gpu, size: [u32; 2], usage: wgpu::TextureUsages) -> wgpu::Texture {
    gpu.device.create_texture(&descriptor(size, gpu.surface_format, usage))
}

fn descriptor(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
