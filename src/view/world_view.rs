//! Draws a level, its bodies and the overlay. The window and screenshots both use it.

use parry3d::math::Vec3;
use parry3d::query::Ray;

use super::body_models::{self, BodyModels};
use super::camera::{Camera, Target};
use super::debug_draw::DebugDraw;
use super::render::{DrawList, Gpu, Model, Output, Quality, Renderer, UploadWarning};
use super::render_state::RenderState;
use super::viewpoint::Viewpoint;
use super::{links, names, overlay, shapes, signs, volumes};
use crate::level::{ControllerKind, Level, Setting};
use crate::sim::{BodyKind, Simulation};

/// The figure is hidden when the camera is within this many of its radii, as it would fill the picture.
const TOO_CLOSE: f32 = 2.2;

/// What the camera's distance is multiplied by on a mount, and in a vehicle.
const BEHIND_A_MOUNT: f32 = 1.4;
const BEHIND_A_VEHICLE: f32 = 2.2;

/// What is drawn besides the level.
pub struct Layers {
    pub probes: bool,
    /// The index of the last probe that is drawn. With `None`, all are.
    pub last_probe: Option<usize>,
    pub slopes: bool,
    pub signs: bool,
    /// Whether a lab's check places the character itself. Its capsule is then drawn, and no probes.
    pub bypasses_controller: bool,
}

pub struct WorldView {
    pub camera: Camera,
    pub layers: Layers,
    pub viewpoint: Viewpoint,
    renderer: Renderer,
    models: BodyModels,
    /// What volumes are drawn with.
    cube: Model,
}

impl WorldView {
    /// Uploads `level`, and adds to `warnings` what cannot be drawn.
    pub fn new(gpu: Gpu, level: &Level, simulation: &Simulation, warnings: &mut Vec<UploadWarning>) -> Self {
        let mut renderer = Renderer::new(gpu);
        renderer.set_scenery(renderer.upload(&level.scenery, warnings));
        Self {
            camera: Camera::behind(level.scene.character.yaw),
            layers: Layers { probes: true, last_probe: None, slopes: false, signs: true, bypasses_controller: false },
            viewpoint: Viewpoint::default(),
            models: BodyModels::new(simulation, &renderer, warnings),
            cube: renderer.upload(&shapes::unit_cube(), warnings),
            renderer,
        }
    }

    pub fn set_level(&mut self, level: &Level, simulation: &Simulation, warnings: &mut Vec<UploadWarning>) {
        self.renderer.set_scenery(self.renderer.upload(&level.scenery, warnings));
        self.models = BodyModels::new(simulation, &self.renderer, warnings);
    }

    /// Moves the bodies and the camera, as `seconds` pass.
    pub fn update(&mut self, state: RenderState, seconds: f32) {
        let simulation = state.simulation;
        self.models.update(state, seconds);
        let feet = state.latest.subject.map_or(state.feet, |player| self.models.pose(player).translation);
        let vehicle = body_models::fixed_to(simulation, state.player).filter(|root| root.kind == BodyKind::Vehicle);
        self.camera.ride(vehicle.as_ref().map(|vehicle| self.models.pose(vehicle.id).rotation));

        let further =
            if vehicle.is_some() { BEHIND_A_VEHICLE } else { state.latest.seat.map_or(1.0, |_| BEHIND_A_MOUNT) };
        let standing_height = simulation.setting_of(state.player, Setting::Height) * further;
        let (radius, height) = state.size();
        let target = Target { feet, basis: state.latest.basis, radius, height, standing_height };
        self.viewpoint = self.camera.follow(target, &state.scenery(), seconds);
        if let Some(eyes) = simulation.eyes(state.player).filter(|_| vehicle.is_some() && self.camera.first_person) {
            self.viewpoint.eye = feet + (eyes - state.latest.feet);
        }
    }

    /// Paints the signs and the probes, and returns the painter so that the caller can add more.
    pub fn draw_overlay(&self, context: &egui::Context, state: RenderState) -> DebugDraw {
        let painter = DebugDraw::new(context, self.viewpoint);
        volumes::draw_under_water(&painter, state, &self.models);
        if self.layers.signs {
            signs::draw(&painter, state);
        }
        if self.layers.probes && state.latest.subject.is_some() {
            links::draw(&painter, state, &self.models);
            volumes::draw_outlines(&painter, state, &self.models);
            self.draw_probes(&painter.with_up(state.up()), state);
        }
        names::draw(&painter, state, &self.models);
        painter
    }

    pub fn draw(&mut self, output: Output, state: RenderState, quality: Quality) {
        let mut bodies = self.models.instances(state, self.viewpoint, self.shows_figure(state), quality.triangles / 4);
        bodies.push((&self.cube, volumes::ladders(state, &self.models)));
        let picture = DrawList {
            viewpoint: self.viewpoint,
            quality,
            bodies,
            water: (&self.cube, volumes::water(state, &self.models)),
            blob: (ground_under(state), state.size().0 * 1.6),
            slope_limit: self.layers.slopes.then(|| state.simulation.setting_of(state.player, Setting::MaxSlope)),
        };
        self.renderer.draw(&picture, output);
    }

    fn draw_probes(&self, painter: &DebugDraw, state: RenderState) {
        let RenderState { simulation, feet, latest, .. } = state;
        let (radius, height) = state.size();
        if self.layers.bypasses_controller {
            return overlay::draw_capsule(painter, feet, radius, height);
        }
        let probes = simulation.probes_of(state.player);
        let probes = self.layers.last_probe.and_then(|last| probes.get(..=last)).unwrap_or(probes);
        let refusal = overlay::refusal(probes);

        // The probes are from the last tick, and the figure is drawn a little before it.
        let lag = if refusal.is_some() { Vec3::ZERO } else { state.lag() };
        overlay::draw(&painter.shifted(lag), probes, radius, height);
        if state.controller() != ControllerKind::Ray && latest.seat.is_none() && self.shows_figure(state) {
            overlay::draw_capsule(painter, feet, radius, height);
            overlay::draw_mode(painter, feet, latest.mode);
        }
        if let Some(refusal) = refusal {
            let ahead = self.viewpoint.eye + self.viewpoint.rotation * Vec3::new(0.0, -0.2, -1.0);
            let place = if self.shows_figure(state) { feet + Vec3::Y * height * 1.05 } else { ahead };
            painter.label(place, &refusal, overlay::REFUSED);
        }
    }

    fn shows_figure(&self, state: RenderState) -> bool {
        let ((radius, height), to_eye) = (state.size(), self.viewpoint.eye - state.feet);
        let nearest = state.up() * to_eye.dot(state.up()).clamp(0.0, height);
        !self.camera.first_person && nearest.distance(to_eye) > TOO_CLOSE * radius
    }
}

fn ground_under(state: RenderState) -> Vec3 {
    let down = Ray::new(state.feet + state.up() * state.size().0, -state.up());
    state.scenery().cast_ray(&down, f32::MAX, false).map_or(state.feet, |(_, far)| down.point_at(far))
}
