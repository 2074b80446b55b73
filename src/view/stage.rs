//! One picture of a level, as the window and a screenshot both show it.

use parry3d::math::Vec3;
use parry3d::query::Ray;

use super::camera::{Camera, Subject};
use super::cast::{self, Cast};
use super::moment::Moment;
use super::render::{Gpu, Output, Picture, Quality, Renderer, UploadWarning};
use super::sketch::Sketch;
use super::viewpoint::Viewpoint;
use super::{links, overlay, signs};
use crate::level::{ControllerKind, Level, Setting};
use crate::sim::{BodyId, BodyKind, Simulation};

/// The figure is hidden when the camera is within this many of its radii, as it would fill the picture.
const TOO_CLOSE: f32 = 2.2;

/// How many times as far back the camera follows a mount, and a vehicle.
const BEHIND_A_MOUNT: f32 = 1.4;
const BEHIND_A_VEHICLE: f32 = 2.2;

/// What is drawn besides the level.
pub struct Layers {
    pub probes: bool,
    /// The last of the probes to be drawn, if not all are.
    pub stage: Option<usize>,
    pub slopes: bool,
    pub signs: bool,
    /// The character is a check's puppet: its capsule is drawn, and nothing of the controller that holds it.
    pub is_puppet: bool,
}

pub struct Stage {
    pub camera: Camera,
    pub layers: Layers,
    pub viewpoint: Viewpoint,
    renderer: Renderer,
    cast: Cast,
}

impl Stage {
    /// Sets the stage for `level`, and adds to `warnings` what cannot be drawn.
    pub fn new(gpu: Gpu, level: &Level, simulation: &Simulation, warnings: &mut Vec<UploadWarning>) -> Self {
        let mut renderer = Renderer::new(gpu);
        renderer.set_scenery(renderer.upload(&level.scenery, warnings));
        Self {
            camera: Camera::behind(level.scene.character.yaw),
            layers: Layers { probes: true, stage: None, slopes: false, signs: true, is_puppet: false },
            viewpoint: Viewpoint::default(),
            cast: Cast::new(simulation, &renderer, warnings),
            renderer,
        }
    }

    pub fn set_level(&mut self, level: &Level, simulation: &Simulation, warnings: &mut Vec<UploadWarning>) {
        self.renderer.set_scenery(self.renderer.upload(&level.scenery, warnings));
        self.cast = Cast::new(simulation, &self.renderer, warnings);
    }

    /// Moves the bodies and the camera, as `seconds` pass.
    pub fn follow(&mut self, moment: Moment, seconds: f32) {
        let simulation = moment.simulation;
        self.cast.follow(moment, seconds);
        let feet = self.cast.pose(BodyId::PLAYER).translation;
        let vehicle = cast::fixed_to(simulation, BodyId::PLAYER).filter(|root| root.kind == BodyKind::Vehicle);
        self.camera.ride(vehicle.as_ref().map(|vehicle| self.cast.pose(vehicle.id).rotation));

        let further =
            if vehicle.is_some() { BEHIND_A_VEHICLE } else { moment.latest.seat.map_or(1.0, |_| BEHIND_A_MOUNT) };
        let standing = moment.level.scene.character.height * further;
        let subject =
            Subject { feet, radius: moment.level.scene.character.radius, height: simulation.height(), standing };
        self.viewpoint = self.camera.follow(subject, &simulation.scenery(), seconds);
        if let Some(eyes) = simulation.eyes(BodyId::PLAYER).filter(|_| vehicle.is_some() && self.camera.first_person) {
            self.viewpoint.eye = feet + (eyes - moment.latest.feet);
        }
    }

    /// Paints the signs and the probes, and returns the sketch for more to be painted on.
    pub fn annotate(&self, context: &egui::Context, moment: Moment) -> Sketch {
        let sketch = Sketch::new(context, self.viewpoint);
        if self.layers.signs {
            signs::draw(&sketch, &moment.level.scene.signs, moment.feet, &moment.simulation.scenery());
        }
        if self.layers.probes {
            links::draw(&sketch, moment, &self.cast);
            self.draw_probes(&sketch, moment);
        }
        sketch
    }

    pub fn draw(&mut self, output: Output, moment: Moment, quality: Quality) {
        let radius = moment.level.scene.character.radius;
        let picture = Picture {
            viewpoint: self.viewpoint,
            quality,
            things: self.cast.placements(moment, self.viewpoint, self.shows_figure(moment), quality.triangles / 4),
            blob: (ground_under(moment), radius * 1.6),
            slope_limit: self.layers.slopes.then(|| moment.simulation.setting(Setting::MaxSlope)),
        };
        self.renderer.draw(&picture, output);
    }

    fn draw_probes(&self, sketch: &Sketch, moment: Moment) {
        let Moment { simulation, feet, latest, .. } = moment;
        let (radius, height) = (moment.level.scene.character.radius, simulation.height());
        if self.layers.is_puppet {
            return overlay::draw_capsule(sketch, feet, radius, height);
        }
        let probes = simulation.probes();
        let probes = self.layers.stage.and_then(|last| probes.get(..=last)).unwrap_or(probes);
        let refusal = overlay::refusal(probes);

        // The probes are from the last tick, and the figure is drawn a little before it.
        let lag = if refusal.is_some() { Vec3::ZERO } else { moment.lag() };
        overlay::draw(&sketch.shifted(lag), probes, radius, height);
        if simulation.controller() != ControllerKind::Ray && latest.seat.is_none() && self.shows_figure(moment) {
            overlay::draw_capsule(sketch, feet, radius, height);
        }
        if let Some(refusal) = refusal {
            let ahead = self.viewpoint.eye + self.viewpoint.rotation * Vec3::new(0.0, -0.2, -1.0);
            let place = if self.shows_figure(moment) { feet + Vec3::Y * height * 1.05 } else { ahead };
            sketch.label(place, &refusal, overlay::REFUSED);
        }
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
