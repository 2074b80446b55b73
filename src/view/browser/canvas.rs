//! A canvas as the app's shell: the graphics device, the panels, and the clock.

use std::time::Duration;

use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::files;
use crate::sim::record::RecordError;
use crate::view::game::Game;
use crate::view::render::{Gpu, Output};
use crate::view::shell::{Save, Shell};
use crate::view::ui::hud;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// A file for the browser to save.
#[wasm_bindgen(getter_with_clone)]
pub struct Download {
    /// The name to offer.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

pub struct Canvas {
    pub gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    pixels_per_point: f32,
    ui: egui::Context,
    panels: Renderer,
    /// What the last egui pass drew.
    shapes: Vec<egui::epaint::ClippedShape>,
    /// Whether the page is to lock the pointer or to free it.
    pub capture_request: Option<bool>,
    pub refresh_interval: Option<f32>,
    pub is_hidden: bool,
    pub has_keyboard: bool,
    pub download: Option<Download>,
}

impl Canvas {
    pub async fn new(element: HtmlCanvasElement) -> Result<Self, JsError> {
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(element))?;
        let wanted = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&wanted).await?;
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() })
            .await?;
        // Colours stay in sRGB from the file to the screen, so the surface must not convert them.
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let config =
            surface.get_default_config(&adapter, 1, 1).ok_or_else(|| JsError::new("the canvas has no format"))?;
        let config = wgpu::SurfaceConfiguration { format, ..config };
        surface.configure(&device, &config);

        let ui = egui::Context::default();
        hud::set_style(&ui);
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Ok(Self {
            panels: Renderer::new(&device, format, RendererOptions::default()),
            gpu: Gpu { device, queue, surface_format: format, is_software },
            surface,
            config,
            pixels_per_point: 1.0,
            ui,
            shapes: Vec::new(),
            capture_request: None,
            refresh_interval: None,
            is_hidden: false,
            has_keyboard: true,
            download: None,
        })
    }

    /// Follows a canvas of this size in points. One that is larger than the device can draw gets fewer pixels a point.
    pub fn resize(&mut self, points: egui::Vec2, pixels_per_point: f32) {
        let most = self.gpu.device.limits().max_texture_dimension_2d as f32;
        self.pixels_per_point = pixels_per_point.min(most / points.max_elem());
        let [width, height] = [points.x, points.y].map(|side| (side * self.pixels_per_point).round().max(1.0) as u32);
        if [width, height] != self.size() {
            self.config = wgpu::SurfaceConfiguration { width, height, ..self.config.clone() };
            self.surface.configure(&self.gpu.device, &self.config);
        }
    }

    /// In pixels.
    fn size(&self) -> [u32; 2] {
        [self.config.width, self.config.height]
    }

    /// Returns the commands that must be submitted before the `encoder`'s.
    fn draw_panels(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
    ) -> Vec<wgpu::CommandBuffer> {
        let screen = ScreenDescriptor { size_in_pixels: self.size(), pixels_per_point: self.pixels_per_point };
        let triangles = self.ui.tessellate(std::mem::take(&mut self.shapes), self.pixels_per_point);
        let uploads = self.panels.update_buffers(&self.gpu.device, &self.gpu.queue, encoder, &triangles, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let target = wgpu::RenderPassColorAttachment { view, resolve_target: None, depth_slice: None, ops };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
        self.panels.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), &triangles, &screen);
        uploads
    }
}

impl Shell for Canvas {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }

    fn ui(&self) -> &egui::Context {
        &self.ui
    }

    fn capture_mouse(&mut self, captures: bool) {
        self.capture_request = Some(captures);
    }

    fn refresh_interval(&self) -> Option<f32> {
        self.refresh_interval
    }

    fn has_keyboard(&self) -> bool {
        self.has_keyboard
    }

    fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    fn lay_out(&mut self, events: Vec<egui::Event>, fill: impl FnOnce(&egui::Context)) {
        let Gpu { device, queue, .. } = &self.gpu;
        self.ui.begin_pass(hud::raw_input(self.size(), self.pixels_per_point, self.now(), events));
        fill(&self.ui);
        let mut output = self.ui.end_pass();
        for (id, changes) in &output.textures_delta.set {
            changes.iter().for_each(|change| self.panels.update_texture(device, queue, *id, change));
        }
        output.textures_delta.free.iter().for_each(|id| self.panels.free_texture(id));
        output.textures_delta.clear();
        self.shapes = output.shapes;
    }

    fn present(&mut self, draw: impl FnOnce(Output)) {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        let Some(Success(next) | Suboptimal(next)) = (!self.is_hidden).then(|| self.surface.get_current_texture())
        else {
            return;
        };
        let view = next.texture.create_view(&Default::default());
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        draw(Output { encoder: &mut encoder, view: &view, size: self.size() });
        let uploads = self.draw_panels(&mut encoder, &view);
        self.gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.gpu.queue.present(next);
    }

    fn save(&mut self, game: &Game, what: Save) -> Result<String, RecordError> {
        let (name, bytes, message) = files::download(game, what)?;
        self.download = Some(Download { name: name.display().to_string(), bytes });
        Ok(message)
    }
}
