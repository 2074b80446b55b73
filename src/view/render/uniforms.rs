//! The `View` of `shaders/level.wgsl`, field for field.

use bytemuck::{Pod, Zeroable};

use super::Gpu;
use super::pipelines::Pipelines;

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct View {
    pub clip_from_relative: [[f32; 4]; 4],
    pub sun_from_relative: [[f32; 4]; 4],
    pub direction_from_screen: [[f32; 4]; 3],
    pub eye: [f32; 3],
    pub fog_distance: f32,
    pub toward_sun: [f32; 3],
    pub sun_texel: f32,
    pub blob: [f32; 3],
    pub blob_radius: f32,
    pub walkable: f32,
    pub padding: [f32; 3],
}

/// A `View` on the graphics device.
pub struct ViewBuffer {
    buffer: wgpu::Buffer,
    pub group: wgpu::BindGroup,
}

impl ViewBuffer {
    pub fn new(pipelines: &Pipelines) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let buffer = pipelines.gpu.buffer(bytemuck::bytes_of(&View::default()), usage);
        Self { group: pipelines.bind_view(&buffer), buffer }
    }

    pub fn write(&self, gpu: &Gpu, view: &View) {
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(view));
    }
}
