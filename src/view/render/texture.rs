//! A level's image on the graphics device.

use image::{DynamicImage, ImageError};
use wgpu::util::{DeviceExt, TextureDataOrder};

use super::Gpu;
use super::pipelines::Pipelines;

/// Larger images are shrunk to this many texels a side, which every device supports.
const LARGEST: u32 = 2048;

/// Decodes a PNG or JPEG file and uploads it, with mipmaps.
pub fn upload(file: &[u8], pipelines: &Pipelines) -> Result<wgpu::BindGroup, ImageError> {
    let mut image = image::load_from_memory(file)?;
    if image.width().max(image.height()) > LARGEST {
        image = image.thumbnail_exact(image.width().min(LARGEST), image.height().min(LARGEST));
    }
    let mut image = DynamicImage::from(image.into_rgba8());
    let size = wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 };
    let mip_level_count = size.max_mips(wgpu::TextureDimension::D2);
    let mut texels = image.as_bytes().to_vec();
    for _ in 1..mip_level_count {
        image = image.thumbnail_exact((image.width() / 2).max(1), (image.height() / 2).max(1));
        texels.extend_from_slice(image.as_bytes());
    }

    let usage = wgpu::TextureUsages::TEXTURE_BINDING;
    let descriptor = wgpu::TextureDescriptor {
        mip_level_count,
        ..descriptor([size.width, size.height], wgpu::TextureFormat::Rgba8Unorm, usage)
    };
    let Gpu { device, queue, .. } = &pipelines.gpu;
    let texture = device.create_texture_with_data(queue, &descriptor, TextureDataOrder::LayerMajor, &texels);
    Ok(pipelines.bind_image(&texture.create_view(&Default::default()), wgpu::AddressMode::Repeat))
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
