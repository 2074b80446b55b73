//! The textures that a frame is drawn into on its way to the window.

use super::pipelines::{DEPTH_FORMAT, PipelineKey, Pipelines, begin_pass};
use super::quality::Quality;
use super::texture;
use crate::level::{Sampler, Wrap};

pub struct Targets {
    made_for: ([u32; 2], Quality),
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    /// A picture smaller than the window, and its binding for scaling it up.
    small: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl Targets {
    pub fn new(pipelines: &Pipelines, window: [u32; 2], quality: Quality) -> Self {
        let size = window.map(|pixels| ((pixels as f32 * quality.scale).round() as u32).max(1));
        let gpu = &pipelines.gpu;
        let format = gpu.surface_format;
        let small = (size != window).then(|| {
            let picture = texture::target(gpu, size, format, 1);
            let group = pipelines.bind_image(&picture, Sampler { wrap: [Wrap::Clamp; 2], ..Sampler::default() });
            (picture, group)
        });
        Self {
            made_for: (window, quality),
            depth: texture::target(gpu, size, DEPTH_FORMAT, quality.samples),
            multisampled: (quality.samples > 1).then(|| texture::target(gpu, size, format, quality.samples)),
            small,
        }
    }

    pub fn fit(&self, window: [u32; 2], quality: Quality) -> bool {
        self.made_for == (window, quality)
    }

    /// Lets `draw` fill a pass, and brings the result to `window`.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pipelines: &Pipelines,
        window: &wgpu::TextureView,
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        let picture = self.small.as_ref().map_or(window, |(picture, _)| picture);
        let colour = self.multisampled.as_ref().map_or((picture, None), |samples| (samples, Some(picture)));
        draw(&mut begin_pass(encoder, Some(colour), Some(&self.depth)));

        if let Some((_, small)) = &self.small {
            let mut pass = begin_pass(encoder, Some((window, None)), None);
            pass.set_pipeline(&pipelines.get(PipelineKey::Stretch));
            pass.set_bind_group(0, small, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
