//! The graphics device, which the shell opens.

use wgpu::util::DeviceExt;

#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The format of the surface that frames are drawn on.
    pub surface_format: wgpu::TextureFormat,
    /// Whether the processor draws, because there is no graphics card.
    pub is_software: bool,
}

impl Gpu {
    pub(super) fn buffer(&self, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    pub(super) fn shader(&self, wgsl: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }
}
