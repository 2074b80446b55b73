//! Everything that moves: which model each body wears, and where it is drawn.

use std::collections::HashMap;
use std::sync::Arc;

use parry3d::glamx::{Affine3A, FloatExt};
use parry3d::math::{Pose, Rot3, Vec3};

use super::moment::Moment;
use super::render::{Model, Placement, Renderer, UploadWarning};
use super::shapes;
use super::viewpoint::Viewpoint;
use crate::level::Mesh;
use crate::sim::{Body, BodyId, BodyKind, Simulation};

/// How quickly a figure turns to face where it walks, and crouches, per second.
const TURN_RATE: f32 = 14.0;

/// A ball that spans less than this angle gets the coarse model, in radians.
const SMALL: f32 = 0.015;

const TYRE: [f32; 3] = [0.03, 0.03, 0.035];
const STRANGER: [f32; 3] = [0.05, 0.3, 0.3];

/// The places in `models` of the shapes that every level has.
const BALL: usize = 0;
const COARSE_BALL: usize = 1;
const CAGE: usize = 2;
const WHEEL: usize = 3;
const STAND_IN: usize = 4;

pub struct Cast {
    models: Vec<Model>,
    /// The place in `models` of each of the level's meshes, by its address.
    by_mesh: HashMap<*const Mesh, usize>,
    /// Where each body is drawn, by the index of its id.
    poses: Vec<Option<Pose>>,
    /// The share of its height that the player is drawn at: less than 1 in a crouch.
    stature: f32,
}

impl Cast {
    pub fn new(simulation: &Simulation, renderer: &Renderer, warnings: &mut Vec<UploadWarning>) -> Self {
        let mut upload = |mesh: &Mesh| renderer.upload(mesh, warnings);
        let shapes = [shapes::ball(14), shapes::ball(5), shapes::cage(), shapes::wheel(), shapes::stand_in()];
        let mut models: Vec<Model> = shapes.iter().map(&mut upload).collect();
        let mut by_mesh = HashMap::new();
        for appearance in simulation.bodies().filter_map(|body| simulation.appearance(body.id)) {
            by_mesh.entry(Arc::as_ptr(&appearance.mesh)).or_insert_with(|| {
                models.push(upload(&appearance.mesh));
                models.len() - 1
            });
        }
        Self { models, by_mesh, poses: Vec::new(), stature: 1.0 }
    }

    /// Where a body was last drawn.
    pub fn pose(&self, id: BodyId) -> Pose {
        self.poses.get(id.index()).copied().flatten().unwrap_or(Pose::IDENTITY)
    }

    /// Moves everybody to `moment`, which is `seconds` after the last one.
    pub fn follow(&mut self, moment: Moment, seconds: f32) {
        let simulation = moment.simulation;
        let lag = (-TURN_RATE * seconds).exp();
        self.stature = (simulation.height() / moment.level.scene.character.height).lerp(self.stature, lag);

        let player = simulation.body(BodyId::PLAYER);
        let everybody = || player.iter().chain(&moment.latest.bodies);
        self.poses.resize(everybody().last().map_or(0, |body| body.id.index() + 1), None);
        for body in everybody() {
            let mut pose = moment.pose_of(body);
            if body.id == BodyId::PLAYER {
                pose.translation = moment.feet;
            }
            // A walker turns at once in the simulation, which would look like a jump.
            if let Some(before) = self.poses[body.id.index()].filter(|_| body.kind == BodyKind::Walker) {
                pose.rotation = body.rotation.slerp(before.rotation, lag);
            }
            self.poses[body.id.index()] = Some(pose);
        }
        for body in everybody() {
            if let Some(root) = fixed_to(simulation, body.id) {
                let on_root = Pose::from_parts(root.position, root.rotation)
                    .inv_mul(&Pose::from_parts(body.position, body.rotation));
                self.poses[body.id.index()] = Some(self.pose(root.id) * on_root);
            }
        }
    }

    /// The copies of each model. Walkers past the nearest `triangles` worth of them get a stand-in.
    pub fn placements(
        &self,
        moment: Moment,
        viewpoint: Viewpoint,
        shows_player: bool,
        mut triangles: usize,
    ) -> Vec<(&Model, Vec<Placement>)> {
        let simulation = moment.simulation;
        let mut copies = vec![Vec::new(); self.models.len()];
        let player = simulation.body(BodyId::PLAYER).filter(|_| shows_player);
        let mut bodies: Vec<&Body> = player.iter().chain(&moment.latest.bodies).filter(|body| body.visible).collect();
        bodies.sort_by_cached_key(|body| body.position.distance_squared(viewpoint.eye).to_bits());

        for body in bodies {
            let Some(appearance) = simulation.appearance(body.id).filter(|_| body.kind != BodyKind::Critter) else {
                continue;
            };
            let Some(&index) = self.by_mesh.get(&Arc::as_ptr(&appearance.mesh)) else { continue };
            let stature = if body.id == BodyId::PLAYER { self.stature } else { 1.0 };
            let place = placed(self.pose(body.id), Vec3::new(1.0, stature, 1.0)) * appearance.transform;
            let model = &self.models[index];
            let (centre, reach) = model.bounds_at(place);
            if viewpoint.is_behind(centre, reach.length()) {
                continue;
            }
            if body.kind == BodyKind::Walker && body.id != BodyId::PLAYER && model.triangles > triangles {
                let stand_in = Placement::new(placed(Pose::from_parts(centre, body.rotation), reach));
                copies[STAND_IN].push(stand_in.tinted(appearance.colour.unwrap_or(STRANGER)));
                continue;
            }
            triangles = triangles.saturating_sub(model.triangles);
            let copy =
                appearance.colour.map_or(Placement::new(place), |colour| model.paint(Placement::new(place), colour));
            copies[index].push(if body.kind == BodyKind::Platform { copy.walked_on() } else { copy });
            if model.is_unpainted {
                let wheels = simulation.wheels(body.id).map(|wheel| (self.pose(body.id) * wheel.pose, wheel.radius));
                let placements = wheels.map(|(pose, radius)| Placement::new(placed(pose, Vec3::splat(radius))));
                copies[WHEEL].extend(placements.map(|wheel| wheel.tinted(TYRE)));
            }
        }
        self.add_critters(simulation, viewpoint, &mut copies);
        self.models.iter().zip(copies).filter(|(_, copies)| !copies.is_empty()).collect()
    }

    fn add_critters(&self, simulation: &Simulation, viewpoint: Viewpoint, copies: &mut [Vec<Placement>]) {
        for critter in simulation.critters() {
            let centre = self.pose(critter.id).translation;
            let (mut pose, mut size) = (Pose::from_translation(centre), Vec3::splat(critter.radius));
            let is_small = critter.radius < SMALL * centre.distance(viewpoint.eye);
            let model = if critter.kind == "basket" {
                CAGE
            } else if is_small {
                COARSE_BALL
            } else {
                BALL
            };
            // A shot is drawn long, or it would be too quick to see.
            if let Some(heading) = critter.velocity.try_normalize().filter(|_| critter.kind == "bullet") {
                (pose.rotation, size.z) = (Rot3::from_rotation_arc(Vec3::Z, heading), critter.radius * 5.0);
            }
            copies[model].push(Placement::new(placed(pose, size)).tinted(critter.colour));
        }
    }
}

/// The body at the far end of the chain of saddles, seats and hands that holds `id`.
pub fn fixed_to(simulation: &Simulation, id: BodyId) -> Option<Body> {
    let holder = |&link: &BodyId| simulation.reference(link).filter(|held| held.is_fixed()).map(|held| held.to);
    simulation.body(std::iter::successors(holder(&id), holder).last()?)
}

fn placed(pose: Pose, scale: Vec3) -> Affine3A {
    Affine3A::from_scale_rotation_translation(scale, pose.rotation, pose.translation)
}
