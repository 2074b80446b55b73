//! A picture of a simulation, taken with no window.

use parry3d::math::Vec3;

use super::screen::Screen;
use crate::level::Level;
use crate::sim::Simulation;
use crate::view::ViewError;
use crate::view::render::PRESETS;
use crate::view::render_state::RenderState;
use crate::view::world_view::WorldView;

/// How a screenshot's file says where it came from: a PNG text chunk, with its keyword.
pub const SCREENSHOT_SIGNATURE: &str = "Software\0surefoot";

/// The farthest that the camera goes back, in metres. Beyond that there is only fog.
const FARTHEST: f32 = 1000.0;

/// In pixels.
const SIZE: [u32; 2] = [1280, 720];

/// Where a screenshot is taken from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// Degrees to the left of -Z.
    pub yaw: f32,
    /// Degrees below the horizontal.
    pub pitch: f32,
    /// Metres behind the character, walls permitting.
    pub distance: f32,
}

impl Look {
    /// From `distance` metres behind the character, facing `yaw` degrees left of -Z and `pitch` degrees down.
    pub fn new(yaw: f32, pitch: f32, distance: f32) -> Self {
        Self { yaw, pitch, distance }
    }
}

/// Draws the last tick of `simulation`, which plays `level`, as the bytes of a PNG file. It needs no display.
///
/// Without a `look`, the camera is over the character's shoulder.
///
/// ```no_run
/// use surefoot::level::{Level, Overrides};
/// use surefoot::sim::{Simulation, TickRate};
/// use surefoot::view::{self, Look};
///
/// let level = Level::playground(&Overrides::default())?;
/// let simulation = Simulation::new(&level, TickRate::default())?;
/// std::fs::write("spawn.png", view::screenshot(&level, &simulation, Some(Look::new(30.0, 20.0, 8.0)))?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn screenshot(level: &Level, simulation: &Simulation, look: Option<Look>) -> Result<Vec<u8>, ViewError> {
    let mut screen = Screen::off_screen(SIZE)?;
    let frame = simulation.frame();
    let state = RenderState::between(level, simulation, (&frame, &frame), 1.0);

    let mut view = WorldView::new(screen.gpu(), level, simulation, &mut Vec::new());
    // The first update puts the camera at a passenger's eyes, so it must come before the camera is set.
    view.update(state, f32::INFINITY);
    view.camera.first_person = false;
    view.camera.look_over_shoulder(Vec3::NEG_Z.rotate_y(frame.yaw.to_radians()));
    if let Some(look) = look {
        view.camera.yaw = look.yaw.to_radians();
        view.camera.pitch = look.pitch.to_radians();
        view.camera.zoom = look.distance.clamp(0.0, FARTHEST) / level.scene.character.height;
    }
    view.update(state, f32::INFINITY);
    screen.lay_out(Vec::new(), |context| drop(view.draw_overlay(context, state)));
    encode(&screen.capture(|output| view.draw(output, state, PRESETS[0].1)))
        .map_err(|cause| ViewError::Graphics(cause.to_string()))
}

fn encode(picture: &image::RgbImage) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    if let Some((keyword, text)) = SCREENSHOT_SIGNATURE.split_once('\0') {
        encoder.add_text_chunk(keyword.into(), text.into())?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture)?;
    writer.finish()?;
    Ok(file)
}
