//! Drawing on the device of kiss3d's context: a picture, and over it the panels, with kiss3d's egui renderer.

use std::time::Duration;

use kiss3d::context::Context;
use kiss3d::renderer::EguiRenderer;

use crate::view::render::{Gpu, Output};
use crate::view::ui::hud;

/// The device of kiss3d's context.
pub fn gpu() -> Gpu {
    let Context { device, queue, adapter, surface_format, .. } = Context::get();
    let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    Gpu { device: wgpu::Device::clone(&device), queue: wgpu::Queue::clone(&queue), surface_format, is_software }
}

/// Fills `texture` with what `draw` draws.
pub fn draw_picture(texture: &wgpu::Texture, draw: impl FnOnce(Output)) -> wgpu::TextureView {
    let context = Context::get();
    let format = Some(context.surface_format);
    let view = texture.create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() });
    let mut encoder = context.create_command_encoder(None);
    draw(Output { encoder: &mut encoder, view: &view, size: [texture.width(), texture.height()] });
    context.submit([encoder.finish()]);
    view
}

pub struct Panels(EguiRenderer);

impl Panels {
    /// On the device of kiss3d's context.
    pub fn new() -> Self {
        let mut panels = Self(EguiRenderer::new());
        hud::set_style(panels.ui());
        // A new zoom takes effect only after a pass.
        panels.ui().set_zoom_factor(1.0);
        panels.lay_out(hud::raw_input([1, 1], 1.0, Duration::ZERO, Vec::new()), |_| {});
        panels
    }

    pub fn ui(&self) -> &egui::Context {
        self.0.context()
    }

    /// Lets `fill` lay out the panels and the overlay for the next picture.
    pub fn lay_out(&mut self, input: egui::RawInput, fill: impl FnOnce(&egui::Context)) {
        self.0.begin_frame(input);
        fill(self.0.context());
        self.0.end_frame();
    }

    /// Draws what was laid out over a picture.
    pub fn draw_over(&mut self, picture: &wgpu::TextureView) {
        let (width, height) = (picture.texture().width(), picture.texture().height());
        // The second view is for depth, which this renderer does not use.
        self.0.render(picture, picture, width, height, self.ui().pixels_per_point());
    }
}
