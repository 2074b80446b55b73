//! The graphics device, and the window's surface on it. Both are opened anew if the device is lost.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use kiss3d::context::Context;
use kiss3d::pollster::block_on;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::window::Window;

use super::panels::{self, Panels};
use super::screen::panic_as_error;
use crate::view::ViewError;
use crate::view::render::Output;

/// How long to wait when there is nothing to draw on, as when the window is minimised.
const HIDDEN_FRAME: Duration = Duration::from_millis(16);

/// The formats that the surface may have, best first. Colours stay in sRGB from the file to the screen. A float surface
/// would take them as linear, and wash them out. The last two would convert them, so they are drawn on through a view.
const FORMATS: [TextureFormat; 5] = [
    TextureFormat::Bgra8Unorm,
    TextureFormat::Rgba8Unorm,
    TextureFormat::Rgb10a2Unorm,
    TextureFormat::Bgra8UnormSrgb,
    TextureFormat::Rgba8UnormSrgb,
];

/// Why a device has stopped working, once it has.
pub type Failure = Arc<OnceLock<String>>;

pub struct Graphics {
    pub panels: Panels,
    /// Whether the last picture had nowhere to go.
    pub is_hidden: bool,
    is_minimised: bool,
    pub failure: Failure,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    // Last, as it closes the device.
    _context: ContextUser,
}

impl Graphics {
    /// Opens a device that can draw on `window`, and makes it kiss3d's context.
    pub fn open(window: &Arc<Window>) -> Result<Self, ViewError> {
        let failed = |cause: &str| ViewError::Graphics(cause.into());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(Arc::clone(window)).map_err(|_| failed("no driver was found"))?;
        let wanted = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter =
            block_on(instance.request_adapter(&wanted)).map_err(|_| failed("no driver can draw on the window"))?;
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = block_on(adapter.request_device(&wanted)).map_err(|cause| failed(&cause.to_string()))?;

        // No size yet, so that the first frame configures the surface.
        let (format, config) = choose_format(&surface.get_capabilities(&adapter).formats)
            .zip(surface.get_default_config(&adapter, 0, 0))
            .ok_or_else(|| failed("the display offers no format with 8 or 10 bits a colour"))?;
        let drawn = format.remove_srgb_suffix();
        let view_formats = Vec::from_iter((drawn != format).then_some(drawn));
        let config =
            wgpu::SurfaceConfiguration { format, view_formats, present_mode: wgpu::PresentMode::AutoVsync, ..config };

        let failure = watch_for_failure(&device);
        Context::init(instance, device, queue, adapter, drawn);
        let _context = ContextUser::new();
        let window = Arc::clone(window);
        let panels = panic_as_error(Panels::new)?;
        Ok(Self { panels, is_hidden: false, is_minimised: false, failure, window, surface, config, _context })
    }

    /// Makes the surface fit the window, and returns its size in pixels.
    pub fn follow_window(&mut self) -> [u32; 2] {
        let (size, most) =
            (<[u32; 2]>::from(self.window.inner_size()), Context::get().device.limits().max_texture_dimension_2d);
        // Windows gives a minimised window no size.
        self.is_minimised = size.contains(&0);
        let size = size.map(|side| side.min(most));
        if !self.is_minimised && size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.configure();
        }
        [self.config.width.max(1), self.config.height.max(1)]
    }

    /// Shows what `draw` draws, under the panels.
    pub fn present(&mut self, draw: impl FnOnce(Output)) {
        let next = self.next_texture();
        self.is_hidden = next.is_none();
        let Some(next) = next else { return std::thread::sleep(HIDDEN_FRAME) };
        let picture = panels::draw_picture(&next.texture, draw);
        if self.failure.get().is_none() {
            self.panels.draw_over(&picture);
        }
        if self.failure.get().is_some() { release(next) } else { Context::get().queue.present(next) }
    }

    fn next_texture(&mut self) -> Option<wgpu::SurfaceTexture> {
        if self.is_minimised || self.failure.get().is_some() {
            return None;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(next) | CurrentSurfaceTexture::Suboptimal(next) => return Some(next),
            CurrentSurfaceTexture::Outdated => self.configure(),
            CurrentSurfaceTexture::Lost => _ = self.failure.set("the window's surface was lost".into()),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Validation => {}
        }
        None
    }

    fn configure(&self) {
        self.surface.configure(&Context::get().device, &self.config);
    }
}

/// On a lost device wgpu can neither present a texture nor discard it, and then panics when the surface is dropped. It
/// lets go of the texture only if that is dropped while the thread unwinds. This unwinding prints nothing.
fn release(texture: wgpu::SurfaceTexture) {
    _ = panic::catch_unwind(AssertUnwindSafe(move || {
        let _dropped_on_the_way = texture;
        panic::resume_unwind(Box::new(()));
    }));
}

fn choose_format(offered: &[TextureFormat]) -> Option<TextureFormat> {
    FORMATS.into_iter().find(|format| offered.contains(format))
}

/// Left to itself, wgpu is silent about a lost device, and panics on any other error.
fn watch_for_failure(device: &wgpu::Device) -> Failure {
    let failure = Failure::default();
    let (on_loss, on_error) = (Arc::clone(&failure), Arc::clone(&failure));
    device.set_device_lost_callback(move |_, _| _ = on_loss.set("the device was lost".into()));
    device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
    failure
}

/// Counts as one of kiss3d's windows, so that a screenshot does not close the device that it shares with ours.
struct ContextUser;

impl ContextUser {
    fn new() -> Self {
        Context::increment_window_count();
        Self
    }
}

impl Drop for ContextUser {
    fn drop(&mut self) {
        if Context::decrement_window_count() {
            Context::reset();
        }
    }
}

#[cfg(test)]
mod tests {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba16Float};

    use super::*;

    #[test]
    fn a_float_surface_is_never_taken_even_where_it_is_offered_first() {
        assert_eq!(choose_format(&[Bgra8UnormSrgb, Rgba16Float, Bgra8Unorm]), Some(Bgra8Unorm));
        assert_eq!(choose_format(&[Rgba16Float, Bgra8UnormSrgb]), Some(Bgra8UnormSrgb));
        assert_eq!(choose_format(&[Rgba16Float]), None);
    }
}
