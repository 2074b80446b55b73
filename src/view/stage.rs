//! One frame of a level, as the window and a screenshot both show it.

use kiss3d::glamx::FloatExt;
use parry3d::math::{Pose, Rot3, Vec3};
use parry3d::query::Ray;

use super::camera::{Camera, Subject, Viewpoint};
use super::render::{Frame, Model, Picture, Placement, Quality, Renderer};
use super::sketch::Sketch;
use super::{overlay, signs};
use crate::level::{ControllerKind, Level};
use crate::sim::Simulation;

/// How quickly the figure turns to face where it walks, and crouches, per second.
const TURN_RATE: f32 = 14.0;

/// The figure is hidden when the camera is within this many of its radii, as it would fill the picture.
const TOO_CLOSE: f32 = 2.2;

/// What is drawn besides the level.
pub struct Layers {
    pub probes: bool,
    pub slopes: bool,
    pub signs: bool,
}

/// The moment to draw.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub level: &'a Level,
    pub simulation: &'a Simulation,
    /// Where the character is drawn, which is between its last two ticks.
    pub feet: Vec3,
}

pub struct Stage {
    pub camera: Camera,
    pub layers: Layers,
    renderer: Renderer,
    figure: Model,
    facing: Rot3,
    /// The share of its height that the figure is drawn at: less than 1 in a crouch.
    stature: f32,
    viewpoint: Viewpoint,
}

impl Stage {
    /// Sets the stage for `level`, and adds to `warnings` what cannot be drawn.
    pub fn new(level: &Level, warnings: &mut Vec<String>) -> Self {
        let renderer = Renderer::new();
        let mut stage = Self {
            camera: Camera::behind(level.scene.character.yaw),
            layers: Layers { probes: true, slopes: false, signs: true },
            figure: renderer.upload(&[], warnings),
            renderer,
            facing: Rot3::from_rotation_y(level.scene.character.yaw.to_radians()),
            stature: 1.0,
            viewpoint: Viewpoint::default(),
        };
        stage.set_level(level, warnings);
        stage
    }

    pub fn set_level(&mut self, level: &Level, warnings: &mut Vec<String>) {
        self.figure = self.renderer.upload(std::slice::from_ref(&level.figure), warnings);
        self.renderer.set_scenery(self.renderer.upload(&level.meshes, warnings));
    }

    /// Moves the camera and turns the figure, as `seconds` pass.
    pub fn follow(&mut self, moment: Moment, seconds: f32) {
        let facing = Rot3::from_rotation_y(moment.simulation.frame().yaw.to_radians());
        self.facing = facing.slerp(self.facing, (-TURN_RATE * seconds).exp());
        let (standing, height) = (moment.level.scene.character.height, moment.simulation.height());
        self.stature = (height / standing).lerp(self.stature, (-TURN_RATE * seconds).exp());
        let subject = Subject { feet: moment.feet, height, standing };
        self.viewpoint = self.camera.follow(subject, &moment.simulation.scenery(), seconds);
    }

    /// Paints the signs and the probes, and returns the sketch for more to be painted on.
    pub fn annotate(&self, context: &egui::Context, moment: Moment) -> Sketch {
        let Moment { level, simulation, feet } = moment;
        let (radius, height) = (level.scene.character.radius, simulation.height());
        let sketch = Sketch::new(context, self.viewpoint);
        if self.layers.signs {
            signs::draw(&sketch, &level.scene.signs, feet, &simulation.scenery());
        }
        if self.layers.probes {
            let refusal = overlay::refusal(simulation.probes());
            // The probes are from the last tick, and the figure is drawn a little before it.
            let lag = if refusal.is_some() { Vec3::ZERO } else { feet - simulation.frame().feet };
            overlay::draw(&sketch.shifted(lag), simulation.probes(), radius, height);
            if simulation.controller() != ControllerKind::Ray && self.shows_figure(moment) {
                overlay::draw_capsule(&sketch, feet, radius, height);
            }
            if let Some(refusal) = refusal {
                let ahead = self.viewpoint.eye + self.viewpoint.rotation * Vec3::new(0.0, -0.2, -1.0);
                let place = if self.shows_figure(moment) { feet + Vec3::Y * height * 1.05 } else { ahead };
                sketch.label(place, &refusal, overlay::REFUSED);
            }
        }
        sketch
    }

    pub fn draw(&mut self, frame: Frame, moment: Moment, quality: Quality) {
        let character = &moment.level.scene.character;
        let figure = Placement::new(Pose::from_parts(moment.feet, self.facing), Vec3::new(1.0, self.stature, 1.0));
        let picture = Picture {
            viewpoint: self.viewpoint,
            quality,
            things: vec![(&self.figure, self.shows_figure(moment).then_some(figure).into_iter().collect())],
            blob: (ground_under(moment), character.radius * 1.6),
            slope_limit: self.layers.slopes.then_some(character.max_slope),
        };
        self.renderer.draw(&picture, frame);
    }

    fn shows_figure(&self, moment: Moment) -> bool {
        let character = &moment.level.scene.character;
        let nearest = self.viewpoint.eye.clamp(moment.feet, moment.feet + Vec3::Y * character.height);
        !self.camera.first_person && nearest.distance(self.viewpoint.eye) > TOO_CLOSE * character.radius
    }
}

fn ground_under(moment: Moment) -> Vec3 {
    let down = Ray::new(moment.feet + Vec3::Y * moment.level.scene.character.radius, Vec3::NEG_Y);
    moment.simulation.scenery().cast_ray(&down, f32::MAX, false).map_or(moment.feet, |(_, far)| down.point_at(far))
}
