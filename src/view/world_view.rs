//! Draws a level, its bodies and the overlay. The window and screenshots both use it.

use parry3d::math::{Pose, Vec3};
use parry3d::query::Ray;

use super::body_models::{self, BodyModels, Ghost};
use super::camera::{Camera, Target};
use super::debug_draw::DebugDraw;
use super::render::{DrawList, Gpu, Model, Output, Quality, Renderer, UploadWarning, Uploader};
use super::render_state::RenderState;
use super::viewpoint::Viewpoint;
use super::{links, names, overlay, shapes, signs, volumes};
use crate::level::{ControllerKind, Level, OwnCharacter, Setting};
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
    /// Whether the level and its platforms are drawn as they are collided with.
    pub solids: bool,
    pub signs: bool,
    /// Whether a lab's check places the character itself. Its capsule is then drawn, and no probes.
    pub bypasses_controller: bool,
}

pub struct WorldView {
    pub camera: Camera,
    pub layers: Layers,
    pub viewpoint: Viewpoint,
    /// They are drawn in the next picture only.
    pub ghosts: Vec<Ghost>,
    /// The model that the player wears, from the next [`WorldView::set_level`] on.
    pub own_character: Option<OwnCharacter>,
    renderer: Renderer,
    models: BodyModels,
    /// What volumes are drawn with.
    cube: Model,
    /// Whether the solids are what is on the graphics device.
    has_solids: bool,
}

impl WorldView {
    /// Uploads `level`, and adds to `warnings` what cannot be drawn.
    pub fn new(gpu: Gpu, level: &Level, simulation: &Simulation, warnings: &mut Vec<UploadWarning>) -> Self {
        let mut renderer = Renderer::new(gpu);
        let (models, cube) = upload(&mut renderer, level, simulation, (None, false), warnings);
        Self {
            camera: Camera::behind(level.scene.character.yaw),
            layers: Layers {
                probes: true,
                last_probe: None,
                slopes: false,
                solids: false,
                signs: true,
                bypasses_controller: false,
            },
            viewpoint: Viewpoint::default(),
            ghosts: Vec::new(),
            own_character: None,
            models,
            cube,
            has_solids: false,
            renderer,
        }
    }

    pub fn set_level(&mut self, level: &Level, simulation: &Simulation, warnings: &mut Vec<UploadWarning>) {
        self.has_solids = self.layers.solids;
        let choices = (self.own_character.as_ref(), self.has_solids);
        (self.models, self.cube) = upload(&mut self.renderer, level, simulation, choices, warnings);
    }

    /// Moves the bodies and the camera, as `seconds` pass.
    pub fn update(&mut self, state: RenderState, seconds: f32) {
        let simulation = state.simulation;
        if self.has_solids != self.layers.solids {
            self.set_level(state.level, simulation, &mut Vec::new());
        }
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
        let mut bones = Vec::new();
        let (shows_player, triangles) = (self.shows_figure(state), quality.triangles / 4);
        let mut bodies = self.models.instances(state, self.viewpoint, shows_player, triangles, &mut bones);
        bodies.push((&self.cube, volumes::ladders(state, &self.models)));
        let picture = DrawList {
            viewpoint: self.viewpoint,
            quality,
            bodies,
            ghosts: self.models.ghosts(state, &std::mem::take(&mut self.ghosts), &mut bones),
            bones,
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

/// Gives the renderer its scenery. Returns the models of the bodies, and the cube.
fn upload(
    renderer: &mut Renderer,
    level: &Level,
    simulation: &Simulation,
    (own_character, shows_solids): (Option<&OwnCharacter>, bool),
    warnings: &mut Vec<UploadWarning>,
) -> (BodyModels, Model) {
    let own = own_character.map(|character| &character.appearance);
    let meshes = simulation.appearances().iter().chain(own).map(|appearance| appearance.drawn_mesh());
    let solids = shows_solids.then(|| shapes::of_solids(level.solids.iter().map(|solid| (solid.pose, &solid.shape))));
    let scenery = solids.as_ref().unwrap_or(&level.scenery);
    let mut uploader = Uploader::new(renderer, meshes.chain([scenery]), warnings);
    let mut models = BodyModels::new(simulation, own, &mut uploader);
    for (index, platform) in level.scene.platforms.iter().enumerate().filter(|_| shows_solids) {
        let solid = shapes::of_solids([(Pose::IDENTITY, &platform.shape)].into_iter());
        models.replace(simulation.platform_id(index), uploader.upload(&solid));
    }
    let (scenery, cube) = (uploader.upload(scenery), uploader.upload(&shapes::unit_cube()));
    renderer.set_scenery(scenery);
    (models, cube)
}

fn ground_under(state: RenderState) -> Vec3 {
    let down = Ray::new(state.feet + state.up() * state.size().0, -state.up());
    state.scenery().cast_ray(&down, f32::MAX, false).map_or(state.feet, |(_, far)| down.point_at(far))
}
