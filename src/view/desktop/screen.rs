//! kiss3d's window, driven one frame at a time: events in, a picture and the panels out.
//!
//! `Window::render` would do this for us, but it always tone-maps the whole window, and on a software renderer that
//! alone takes longer than all of our drawing. So we take the frame from kiss3d's canvas ourselves.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use kiss3d::context::Context;
use kiss3d::event::WindowEvent;
use kiss3d::renderer::EguiRenderer;
use kiss3d::resource::MaterialManager2d;
use kiss3d::window::{CanvasSetup, NumSamples, Window};

use super::events;
use crate::view::ViewError;
use crate::view::render::{Gpu, Output, blank_texture};
use crate::view::shell::Event;
use crate::view::ui::hud;

/// The size of a new window, in points. It fits a small laptop, and a software renderer can keep up with it.
const SIZE: (u32, u32) = (1120, 630);

/// How long to wait when there is nothing to draw on, as when the window is minimised.
const HIDDEN_FRAME: Duration = Duration::from_millis(16);

pub struct Screen {
    panels: EguiRenderer,
    /// Whether the user has asked to close the window.
    pub close_requested: bool,
    opened: Instant,
    // Last, as closing the window also closes the graphics device.
    pub window: Window,
}

impl Screen {
    pub fn open(title: &str) -> Result<Self, ViewError> {
        Self::start(|setup| Window::new_with_setup(title, SIZE.0, SIZE.1, setup))
    }

    /// An off-screen surface of this size in pixels. It needs no display.
    pub fn off_screen([width, height]: [u32; 2]) -> Result<Self, ViewError> {
        Self::start(|setup| Window::new_headless_with_setup(width, height, setup))
    }

    fn start<F: Future<Output = Window>>(make: impl FnOnce(CanvasSetup) -> F) -> Result<Self, ViewError> {
        let setup = CanvasSetup { samples: NumSamples::One, ..CanvasSetup::default() };
        let mut window = panic_as_error(|| kiss3d::pollster::block_on(make(setup)))?;
        // Its shadow maps are never used, so let their memory go.
        window.set_shadow_atlas_layers(1);
        window.set_shadow_resolution(1);
        // Closing a window panics unless this manager has been used before.
        MaterialManager2d::get_global_manager(|_| {});

        let mut screen = Self { panels: EguiRenderer::new(), close_requested: false, opened: Instant::now(), window };
        hud::set_style(screen.ui());
        // A new zoom takes effect only after a pass.
        screen.ui().set_zoom_factor(1.0);
        screen.lay_out(Vec::new(), |_| {});
        Ok(screen)
    }

    pub fn ui(&self) -> &egui::Context {
        self.panels.context()
    }

    pub fn pointer_is_on_a_panel(&self) -> bool {
        self.panels.wants_pointer_input()
    }

    pub fn gpu(&self) -> Gpu {
        let Context { device, queue, adapter, surface_format, .. } = Context::get();
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Gpu { device: wgpu::Device::clone(&device), queue: wgpu::Queue::clone(&queue), surface_format, is_software }
    }

    /// The time since the screen was opened.
    pub fn age(&self) -> Duration {
        self.opened.elapsed()
    }

    /// The events since the last call.
    pub fn poll_events(&mut self) -> Vec<Event> {
        self.window.canvas_mut().poll_events();
        let mut translated = Vec::new();
        for mut event in self.window.events().iter() {
            event.inhibited = true;
            self.close_requested |= event.value == WindowEvent::Close;
            translated.extend(events::translate(event.value, self.window.scale_factor()));
        }
        translated
    }

    /// Lets `fill` lay out the panels and the overlay for the next picture.
    pub fn lay_out(&mut self, events: Vec<egui::Event>, fill: impl FnOnce(&egui::Context)) {
        let pixels_per_point = self.window.scale_factor() as f32;
        self.panels.begin_frame(hud::raw_input(self.window.size().into(), pixels_per_point, self.age(), events));
        fill(self.panels.context());
        self.panels.end_frame();
    }

    /// Shows what `draw` draws, under the panels.
    pub fn present(&mut self, draw: impl FnOnce(Output)) {
        let Some(next) = self.window.canvas().get_current_texture() else { return std::thread::sleep(HIDDEN_FRAME) };
        self.compose(&next.texture, draw);
        self.window.canvas().present(next);
    }

    /// The same picture, as an image.
    pub fn capture(&mut self, draw: impl FnOnce(Output)) -> image::RgbImage {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let texture = blank_texture(&self.gpu(), self.window.size().into(), usage);
        self.compose(&texture, draw);
        self.window.canvas().copy_texture_to_readback(&texture);
        self.window.snap_image()
    }

    fn compose(&mut self, texture: &wgpu::Texture, draw: impl FnOnce(Output)) {
        let (view, [width, height]) = (texture.create_view(&Default::default()), [texture.width(), texture.height()]);
        let mut encoder = Context::get().create_command_encoder(None);
        draw(Output { encoder: &mut encoder, view: &view, size: [width, height] });
        Context::get().submit([encoder.finish()]);
        self.panels.render(&view, self.window.canvas().depth_view(), width, height, self.ui().pixels_per_point());
    }
}

/// kiss3d panics when it finds no display or driver. This turns that panic into an error.
fn panic_as_error(make: impl FnOnce() -> Window) -> Result<Window, ViewError> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let made = panic::catch_unwind(AssertUnwindSafe(make));
    panic::set_hook(usual_hook);
    made.map_err(|cause| {
        let text = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        // What follows the first colon is a dump of the library's internals.
        let text = text.and_then(|text| text.split(": ").next()).unwrap_or("no reason was given");
        ViewError::Graphics(text.to_lowercase())
    })
}
