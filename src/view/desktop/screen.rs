//! kiss3d's off-screen surface, for pictures that are taken with no window.
//!
//! `Window::render` always tone-maps the whole picture, and on a software renderer that alone takes longer than all of
//! our drawing. So we draw into a texture ourselves, and kiss3d reads it back.

use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use kiss3d::resource::MaterialManager2d;
use kiss3d::window::{CanvasSetup, NumSamples, Window};

use super::panels::{self, Panels};
use crate::view::ViewError;
use crate::view::render::{Gpu, Output, blank_texture};
use crate::view::ui::hud;

pub struct Screen {
    panels: Panels,
    opened: Instant,
    // Last, as closing it also closes the graphics device.
    surface: Window,
}

impl Screen {
    /// A surface of this size in pixels. It needs no display.
    pub fn off_screen([width, height]: [u32; 2]) -> Result<Self, ViewError> {
        let setup = CanvasSetup { samples: NumSamples::One, ..CanvasSetup::default() };
        let make = || kiss3d::pollster::block_on(Window::new_headless_with_setup(width, height, setup));
        let mut surface = panic_as_error(make)?;
        // Its shadow maps are never used, so let their memory go.
        surface.set_shadow_atlas_layers(1);
        surface.set_shadow_resolution(1);
        // Closing it panics unless this manager has been used before.
        MaterialManager2d::get_global_manager(|_| {});

        let mut screen = Self { panels: Panels::new(), opened: Instant::now(), surface };
        // egui takes its size from the pass before.
        screen.lay_out(Vec::new(), |_| {});
        Ok(screen)
    }

    pub fn gpu(&self) -> Gpu {
        panels::gpu()
    }

    /// Lets `fill` lay out the overlay for the next picture.
    pub fn lay_out(&mut self, events: Vec<egui::Event>, fill: impl FnOnce(&egui::Context)) {
        self.panels.lay_out(hud::raw_input(self.surface.size().into(), 1.0, self.opened.elapsed(), events), fill);
    }

    /// What `draw` draws, under the overlay.
    pub fn capture(&mut self, draw: impl FnOnce(Output)) -> image::RgbImage {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let texture = blank_texture(&self.gpu(), self.surface.size().into(), usage);
        self.panels.draw_over(&panels::draw_picture(&texture, draw));
        self.surface.canvas().copy_texture_to_readback(&texture);
        self.surface.snap_image()
    }
}

/// kiss3d and winit panic when they find no driver or library. This turns that panic into an error.
pub fn panic_as_error<T>(make: impl FnOnce() -> T) -> Result<T, ViewError> {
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
