//! Pictures of a simulation one after another, from a camera that stands still, taken with no window.

use egui::Color32;
use parry3d::glamx::{Rot3, Vec3};

use super::screen::Screen;
use crate::level::Level;
use crate::sim::Simulation;
use crate::view::ViewError;
use crate::view::render::PRESETS;
use crate::view::render_state::RenderState;
use crate::view::viewpoint::Viewpoint;
use crate::view::world_view::WorldView;

/// Where the caption stands, as seen from the eye: in the middle of the picture's bottom edge.
const CAPTION_PLACE: Vec3 = Vec3::new(0.0, -0.5, -1.0);

const CAPTION_PLATE: Color32 = Color32::from_rgb(20, 24, 31);

/// Where the camera stands, and what is written under the picture.
#[derive(Clone, Copy, Debug)]
pub struct Shot<'a> {
    /// The camera's place.
    pub eye: Vec3,
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// One short line.
    pub caption: &'a str,
}

/// Draws a level as the window does, with the overlay but without the signs and the panels.
pub struct Film<'a> {
    level: &'a Level,
    view: WorldView,
    /// The simulation's time in the last picture, in seconds.
    time: f64,
    // Last, as it closes the graphics device.
    screen: Screen,
}

impl<'a> Film<'a> {
    /// The width and height of every picture, in pixels.
    pub const SIZE: [u32; 2] = [800, 450];

    /// Starts the graphics. This needs a driver, but no display.
    pub fn new(level: &'a Level, simulation: &Simulation) -> Result<Self, ViewError> {
        let screen = Screen::off_screen(Self::SIZE)?;
        let mut view = WorldView::new(screen.gpu(), level, simulation, &mut Vec::new());
        view.layers.signs = false;
        Ok(Self { level, view, time: f64::NEG_INFINITY, screen })
    }

    /// Makes `simulation` keep what its walkers have been doing, from which they are animated.
    pub fn prepare(simulation: &mut Simulation) {
        simulation.track_gaits();
    }

    /// Draws the last tick of `simulation`, as red, green and blue for each pixel, row by row from the top.
    pub fn take(&mut self, simulation: &Simulation, shot: Shot) -> Vec<[u8; 3]> {
        let frame = simulation.frame();
        let view = &mut self.view;
        let state = RenderState::between(self.level, simulation, (&frame, &frame), 1.0);
        view.update(state, (frame.time - self.time).abs() as f32);
        self.time = frame.time;

        let ahead = (shot.target - shot.eye).normalize_or(Vec3::NEG_Z);
        let rotation = Rot3::from_rotation_y((-ahead.x).atan2(-ahead.z)) * Rot3::from_rotation_x(ahead.y.asin());
        view.viewpoint = Viewpoint { eye: shot.eye, rotation };
        view.camera.first_person = false;

        let caption_place = shot.eye + rotation * CAPTION_PLACE;
        self.screen
            .lay_out(Vec::new(), |ui| view.draw_overlay(ui, state).label(caption_place, shot.caption, CAPTION_PLATE));
        let picture = self.screen.capture(|frame| view.draw(frame, state, PRESETS[0].1));
        picture.pixels().map(|pixel| pixel.0).collect()
    }
}
