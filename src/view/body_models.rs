//! Everything that moves: the model of each body, and where it is drawn.

use std::collections::HashMap;

use egui::ecolor::Hsva;
use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Affine3A;
use parry3d::math::{Pose, Rot3, Vec3};

use super::animation::Animator;
use super::render::{Instance, Model, Uploader};
use super::render_state::RenderState;
use super::shapes;
use super::viewpoint::Viewpoint;
use crate::level::{Appearance, CritterKind, Mesh};
use crate::sim::{Body, BodyId, BodyKind, Gait, PlayerId, Simulation};

/// How quickly a figure turns to face where it walks, per second.
const TURN_RATE: f32 = 14.0;

/// A ball that spans less than this angle gets the coarse model, in radians.
const COARSE_BALL_ANGLE: f32 = 0.015;

const TYRE: [f32; 3] = [0.03, 0.03, 0.035];
const PLACEHOLDER_COLOUR: [f32; 3] = [0.05, 0.3, 0.3];

/// The indices in `models` of the shapes that every level has.
const BALL: usize = 0;
const COARSE_BALL: usize = 1;
const CAGE: usize = 2;
const WHEEL: usize = 3;
const PLACEHOLDER: usize = 4;

/// A run that is not the player's, drawn with the player's model.
pub struct Ghost {
    pub pose: Pose,
    pub gait: Gait,
    /// In linear RGB.
    pub colour: [f32; 3],
}

pub struct BodyModels {
    models: Vec<Model>,
    /// The index in `models` of each of the level's meshes, by its address.
    by_mesh: HashMap<*const Mesh, usize>,
    /// The same for the platforms that are drawn as they are collided with.
    replaced: HashMap<BodyId, usize>,
    /// What the player wears in place of the scene's model. It is 1 m tall.
    own: Option<Appearance>,
    /// Where each body is drawn, by the index of its id.
    poses: Vec<Option<Pose>>,
}

impl BodyModels {
    pub fn new(simulation: &Simulation, own: Option<&Appearance>, uploader: &mut Uploader) -> Self {
        let shapes = [shapes::ball(14), shapes::ball(5), shapes::cage(), shapes::wheel(), shapes::placeholder()];
        let mut models: Vec<Model> = shapes.iter().map(|shape| uploader.upload(shape)).collect();
        let mut by_mesh = HashMap::new();
        for mesh in simulation.appearances().iter().chain(own).map(Appearance::drawn_mesh) {
            by_mesh.entry(std::ptr::from_ref(mesh)).or_insert_with(|| {
                models.push(uploader.upload(mesh));
                models.len() - 1
            });
        }
        Self { models, by_mesh, replaced: HashMap::new(), own: own.cloned(), poses: Vec::new() }
    }

    /// Draws a platform with `model`, which is in the platform's own space.
    pub fn replace(&mut self, platform: BodyId, model: Model) {
        self.replaced.insert(platform, self.models.len());
        self.models.push(model);
    }

    /// Where a body was last drawn.
    pub fn pose(&self, id: BodyId) -> Pose {
        self.poses.get(id.index()).copied().flatten().unwrap_or(Pose::IDENTITY)
    }

    /// Moves everybody to `state`, which is `seconds` after the last one.
    pub fn update(&mut self, state: RenderState, seconds: f32) {
        let simulation = state.simulation;
        let lag = (-TURN_RATE * seconds).exp();

        let player = simulation.body(state.player);
        let all_bodies = || player.iter().chain(&state.latest.bodies);
        self.poses.resize(all_bodies().map(|body| body.id.index() + 1).max().unwrap_or(0), None);
        for body in all_bodies() {
            let mut pose = state.pose_of(body);
            if body.id == state.player {
                pose.translation = state.feet;
            } else if body.id == simulation.root_of(state.player) {
                pose.translation += state.easing;
            }
            // A walker turns at once in the simulation, which would look like a jump.
            if let Some(before) = self.poses[body.id.index()].filter(|_| body.kind == BodyKind::Walker) {
                pose.rotation = body.rotation.slerp(before.rotation, lag);
            }
            self.poses[body.id.index()] = Some(pose);
        }
        for body in all_bodies() {
            if let Some(root) = fixed_to(simulation, body.id) {
                let on_root = Pose::from_parts(root.position, root.rotation)
                    .inv_mul(&Pose::from_parts(body.position, body.rotation));
                self.poses[body.id.index()] = Some(self.pose(root.id) * on_root);
            }
        }
    }

    /// The instances of each model. Once the nearest bodies have used up `triangles`, walkers get a placeholder.
    /// The matrices of those that are posed are added to `bones`.
    pub fn instances(
        &self,
        state: RenderState,
        viewpoint: Viewpoint,
        shows_player: bool,
        mut triangles: usize,
        bones: &mut Vec<Affine3A>,
    ) -> Vec<(&Model, Vec<Instance>)> {
        let simulation = state.simulation;
        let mut instances = vec![Vec::new(); self.models.len()];
        let player = simulation.body(state.player).filter(|_| shows_player);
        let mut bodies: Vec<&Body> = player.iter().chain(&state.latest.bodies).filter(|body| body.visible).collect();
        bodies.sort_by_cached_key(|body| body.position.distance_squared(viewpoint.eye).to_bits());

        let pose_of = |id| self.pose(id);
        let mut animator = Animator::new(state, self.own.as_ref(), &pose_of, bones);
        for body in bodies.into_iter().filter(|body| body.kind != BodyKind::Critter) {
            if let Some(&index) = self.replaced.get(&body.id) {
                instances[index].push(Instance::new(placed(self.pose(body.id), Vec3::ONE)).marked_as_ground());
                continue;
            }
            let Some(look) = animator.look_of(body.id) else { continue };
            let Some(&index) = self.by_mesh.get(&std::ptr::from_ref(look.appearance.drawn_mesh())) else { continue };
            let (model, colour) = (&self.models[index], colour_of(simulation, body.id));
            let bounds = look.appearance.animation.as_ref().map_or(model.bounds, |animation| animation.bounds);
            let (centre, reach) = bounds_at(bounds, placed(self.pose(body.id), Vec3::ONE) * look.fit);
            if viewpoint.is_behind(centre, reach.length()) {
                continue;
            }
            if body.kind == BodyKind::Walker && body.id != state.player && model.triangles > triangles {
                let placeholder = Instance::new(placed(Pose::from_parts(centre, body.rotation), reach));
                instances[PLACEHOLDER].push(placeholder.tinted(colour.unwrap_or(PLACEHOLDER_COLOUR)));
                continue;
            }
            triangles = triangles.saturating_sub(model.triangles);
            let instance = animator.instance(body.id, look);
            let instance = match colour {
                Some(colour) if is_guest(simulation, body.id) => instance.dyed(colour),
                Some(colour) => model.paint(instance, colour),
                None => instance,
            };
            instances[index].push(if body.kind == BodyKind::Platform { instance.marked_as_ground() } else { instance });
            if model.is_unpainted && look.appearance.animation.is_none() {
                let wheels = simulation.wheels(body.id).map(|wheel| (self.pose(body.id) * wheel.pose, wheel.radius));
                let wheels = wheels.map(|(pose, radius)| Instance::new(placed(pose, Vec3::splat(radius))));
                instances[WHEEL].extend(wheels.map(|wheel| wheel.tinted(TYRE)));
            }
        }
        self.add_critters(simulation, viewpoint, &mut instances);
        self.models.iter().zip(instances).filter(|(_, instances)| !instances.is_empty()).collect()
    }

    /// The player's model, with an instance for each of `ghosts`.
    pub fn ghosts(
        &self,
        state: RenderState,
        ghosts: &[Ghost],
        bones: &mut Vec<Affine3A>,
    ) -> Option<(&Model, Vec<Instance>)> {
        let pose_of = |id| self.pose(id);
        let mut animator = Animator::new(state, self.own.as_ref(), &pose_of, bones);
        let look = animator.look_of(state.player)?;
        let model = &self.models[*self.by_mesh.get(&std::ptr::from_ref(look.appearance.drawn_mesh()))?];
        Some((model, ghosts.iter().map(|it| animator.ghost(look, it.pose, &it.gait).dyed(it.colour)).collect()))
    }

    fn add_critters(&self, simulation: &Simulation, viewpoint: Viewpoint, instances: &mut [Vec<Instance>]) {
        for critter in simulation.critters() {
            let centre = self.pose(critter.id).translation;
            let (mut pose, mut size) = (Pose::from_translation(centre), Vec3::splat(critter.radius));
            let is_small = critter.radius < COARSE_BALL_ANGLE * centre.distance(viewpoint.eye);
            let kind = CritterKind::built_in(critter.kind);
            let model = if kind == Some(CritterKind::Basket) {
                CAGE
            } else if is_small {
                COARSE_BALL
            } else {
                BALL
            };
            // A shot is drawn long, or it would be too quick to see.
            if let Some(heading) = critter.velocity.try_normalize().filter(|_| kind == Some(CritterKind::Bullet)) {
                pose.rotation = Rot3::from_rotation_arc(Vec3::Z, heading);
                size.z = critter.radius * 5.0;
            }
            instances[model].push(Instance::new(placed(pose, size)).tinted(critter.colour));
        }
    }
}

/// The colour that a body is painted, in linear RGB: the scene's or, for a player who has joined, that of its slot.
pub fn colour_of(simulation: &Simulation, id: BodyId) -> Option<[f32; 3]> {
    /// Steps of this fraction of the hue circle never land near each other.
    const GOLDEN: f32 = 0.381_966;
    let guest = simulation.player_of(id).filter(|_| is_guest(simulation, id));
    let of_slot = guest.map(|player| Hsva::new((0.58 + player.slot() as f32 * GOLDEN).fract(), 0.9, 0.8, 1.0).to_rgb());
    simulation.appearance(id)?.colour.or(of_slot)
}

/// Whether a body is the walker of a player who has joined.
fn is_guest(simulation: &Simulation, id: BodyId) -> bool {
    simulation.player_of(id).is_some_and(|player| player != PlayerId::FIRST)
}

/// The body whose saddle, seat or hand holds `id`.
pub fn holder_of(simulation: &Simulation, id: BodyId) -> Option<BodyId> {
    simulation.reference(id).filter(|held| held.is_fixed()).map(|held| held.to)
}

/// The body at the far end of the chain of saddles, seats and hands that holds `id`.
pub fn fixed_to(simulation: &Simulation, id: BodyId) -> Option<Body> {
    let holder = |&link: &BodyId| holder_of(simulation, link);
    simulation.body(std::iter::successors(holder(&id), holder).last()?)
}

pub fn placed(pose: Pose, scale: Vec3) -> Affine3A {
    Affine3A::from_scale_rotation_translation(scale, pose.rotation, pose.translation)
}

/// The centre of `bounds` at `place`, and its half size along its own axes.
fn bounds_at(bounds: Aabb, place: Affine3A) -> (Vec3, Vec3) {
    let scale = Vec3::from([0, 1, 2].map(|axis| place.matrix3.col(axis).length()));
    (place.transform_point3(bounds.center()), bounds.half_extents() * scale)
}
