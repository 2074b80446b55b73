//! Poses the bodies for one picture. It reads the simulation, and keeps nothing from one picture to the next.

mod blend;
mod feet;
mod posture;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use parry3d::glamx::{Affine3A, Quat};
use parry3d::math::{Pose, Vec3};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Triangle;

use super::body_models::{holder_of, placed};
use super::render::Instance;
use super::render_state::RenderState;
use crate::level::animation::{Animation, Role};
use crate::level::{Appearance, Setting};
use crate::sim::{BodyId, BodyKind, Gait};
use blend::{Figure, Layer, weight_of};
use posture::{Posture, about};

/// So many walkers get a pose of their own. Those further away share this many poses of each clip.
const MOST_POSED: usize = 64;
const SHARED_POSES: f32 = 24.0;

/// Where a seated walker's hips are from its feet, as fractions of its height: on a mount, and in a vehicle.
const RIDING_HIPS: Vec3 = Vec3::new(0.0, 0.42, 0.0);
const SITTING_HIPS: Vec3 = Vec3::new(0.0, 0.29, 0.12);

/// How far the hips are above what they sit on, as a fraction of the height.
const SEAT_TO_HIPS: f32 = 0.04;

/// An item this close to a hand moves with it, as a fraction of the height.
const GRIP: f32 = 0.4;

/// A model that the player wears is as tall as the player, unless it would then be more than so many times as wide.
const MOST_OVERHANG: f32 = 2.0;

/// How much of its mount's tilt a rider makes up for by leaning.
const RIDERS_LEAN: f32 = 0.6;

/// How many carriers deep their motion is passed on: enough for a sword, its rider and a horse.
const MOST_CARRIERS: usize = 3;

/// Walkers' loops are this far apart for each step of their ids, in seconds, so that they do not breathe as one.
const STAGGER: f64 = 0.77;

const ON_FOOT: [Role; 7] =
    [Role::Idle, Role::Walk, Role::Run, Role::Sprint, Role::Land, Role::Crouch, Role::CrouchWalk];

/// The model that a body is drawn with.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub appearance: &'a Appearance,
    /// From the model's space to the body's.
    pub fit: Affine3A,
}

impl<'a> Look<'a> {
    fn figure(self) -> Option<Figure<'a>> {
        Some(Figure { animation: self.appearance.animation.as_deref()?, fit: self.fit })
    }
}

pub struct Animator<'a> {
    state: RenderState<'a>,
    /// What the player wears. It is 1 m tall.
    own: Option<&'a Appearance>,
    /// Where a body is drawn.
    pose_of: &'a dyn Fn(BodyId) -> Pose,
    bones: &'a mut Vec<Affine3A>,
    posed: usize,
    /// The first bone of each shared pose, by its model, its role and its number.
    shared: HashMap<(*const Animation, Role, u8), usize>,
}

impl<'a> Animator<'a> {
    pub fn new(
        state: RenderState<'a>,
        own: Option<&'a Appearance>,
        pose_of: &'a dyn Fn(BodyId) -> Pose,
        bones: &'a mut Vec<Affine3A>,
    ) -> Self {
        Self { state, own, pose_of, bones, posed: 0, shared: HashMap::new() }
    }

    pub fn look_of(&self, id: BodyId) -> Option<Look<'a>> {
        let simulation = self.state.simulation;
        let (appearance, scale) = match self.own.filter(|_| id == self.state.player) {
            Some(own) => {
                let size = own.transform.transform_vector3(own.animation.as_ref()?.bounds.extents()).abs();
                let widest = MOST_OVERHANG * 2.0 * simulation.radius_of(id) / size.x;
                (own, Vec3::splat(simulation.setting_of(id, Setting::Height).min(widest)))
            }
            None => (simulation.appearance(id)?, simulation.scale_of(id)),
        };
        Some(Look { appearance, fit: Affine3A::from_scale(scale) * appearance.transform })
    }

    /// Poses a body. The nearest must come first.
    pub fn instance(&mut self, id: BodyId, look: Look<'a>) -> Instance {
        let place = self.place_of(id, MOST_CARRIERS);
        match (self.state.simulation.kind_of(id), look.figure()) {
            (Some(BodyKind::Walker), _) => {
                self.posed += 1;
                let is_far = self.posed > MOST_POSED && holder_of(self.state.simulation, id).is_none();
                self.walker(id, look, place, &self.state.gait(id), (!is_far).then(|| self.standing_pose(id)))
            }
            (_, Some(figure)) => self.add(place, &self.vehicle(id, figure)),
            (_, None) => Instance::new(place * look.fit),
        }
    }

    /// Poses a copy of the player.
    pub fn ghost(&mut self, look: Look<'a>, pose: Pose, gait: &Gait) -> Instance {
        self.walker(self.state.player, look, placed(pose, Vec3::ONE), gait, Some(pose))
    }

    /// Without the `pose` at which it stands on the ground, it gets a shared pose.
    fn walker(&mut self, id: BodyId, look: Look<'a>, place: Affine3A, gait: &Gait, pose: Option<Pose>) -> Instance {
        let Some(figure) = look.figure() else {
            return Instance::new(place * self.squash(id, 1.0, blend::crouching(gait)) * look.fit);
        };
        if let Some(pose) = pose {
            return self.add(place, &self.posture(id, figure, gait, pose));
        }
        let heaviest = self.layers(id, figure, gait).into_iter().max_by(|a, b| a.weight.total_cmp(&b.weight));
        let (role, number) = heaviest.map_or((Role::Idle, 0), |layer| (layer.role, (layer.phase * SHARED_POSES) as u8));
        let first_bone =
            *self.shared.entry((std::ptr::from_ref(figure.animation), role, number)).or_insert_with(|| {
                let layer = Layer { role, weight: 1.0, phase: f32::from(number) / SHARED_POSES };
                let bones = Posture::blended(Figure { fit: Affine3A::IDENTITY, ..figure }, &[layer]).bones();
                self.bones.extend(&bones);
                self.bones.len() - bones.len()
            });
        Instance::new(place * look.fit).posed(first_bone)
    }

    fn add(&mut self, place: Affine3A, posture: &Posture) -> Instance {
        let instance = Instance::new(place).posed(self.bones.len());
        self.bones.extend(posture.bones());
        instance
    }

    fn layers(&self, id: BodyId, figure: Figure, gait: &Gait) -> Vec<Layer> {
        figure.layers(gait, self.state.time() + STAGGER * id.index() as f64)
    }

    fn posture(&self, id: BodyId, figure: Figure<'a>, gait: &Gait, pose: Pose) -> Posture<'a> {
        let Animation { bounds, crouched_top, limbs, .. } = figure.animation;
        let layers = self.layers(id, figure, gait);
        let mut posture = Posture::blended(figure, &layers);
        let crouch_clip = (crouched_top - bounds.mins.y) / bounds.extents().y;
        posture.transform_all(self.squash(id, crouch_clip, blend::crouching(gait)));

        if let Some(hips) = limbs.hip.map(|hip| posture.place_of(hip).with_x(0.0)) {
            let [riding, sitting] = [Role::Ride, Role::Sit].map(|role| weight_of(&layers, &[role]));
            let mut shift = (SITTING_HIPS * figure.height() - hips) * sitting;
            if riding > 0.0 {
                shift += (self.saddle(id, figure.height()) - hips) * riding;
            }
            posture.transform_all(Affine3A::from_translation(shift));
        }

        let on_foot = weight_of(&layers, &ON_FOOT);
        if on_foot > 0.0 && !limbs.legs.is_empty() {
            let pose = pose * Pose::rotation(Vec3::Y * gait.heading);
            let scenery = self.state.simulation.scenery_around(id);
            let ground = |point: Vec3, reach: f32| {
                let down = Ray::new(point.with_y(reach), Vec3::NEG_Y).transform_by(&pose);
                let (_, hit) = scenery.cast_ray_and_get_normal(&down, 2.0 * reach, true)?;
                let normal = pose.rotation.inverse() * hit.normal;
                (hit.time_of_impact > 0.0).then(|| (reach - hit.time_of_impact, normal * normal.y.signum()))
            };
            feet::plant(&mut posture, &ground, on_foot);
        }
        posture.transform_all(Affine3A::from_rotation_y(gait.heading));
        posture
    }

    /// Lowers a crouching model to its capsule, where its clip only takes it down to this `fraction` of its height.
    fn squash(&self, id: BodyId, fraction: f32, weight: f32) -> Affine3A {
        let [crouched, standing] =
            [Setting::CrouchHeight, Setting::Height].map(|it| self.state.simulation.setting_of(id, it));
        let scale = if crouched > 0.0 { (crouched / standing / fraction).min(1.0) } else { 1.0 };
        Affine3A::from_scale(Vec3::ONE.with_y(1.0 + (scale - 1.0) * weight))
    }

    /// Where a rider's hips go: on the back of its mount, if that is between its feet and their usual place.
    fn saddle(&self, rider: BodyId, height: f32) -> Vec3 {
        let (usual, thickness) = (RIDING_HIPS * height, SEAT_TO_HIPS * height);
        let back = holder_of(self.state.simulation, rider).and_then(|mount| {
            let look = self.look_of(mount)?;
            let to_model =
                look.fit.inverse() * placed((self.pose_of)(mount).inv_mul(&(self.pose_of)(rider)), Vec3::ONE);
            let down = Ray::new(to_model.transform_point3(usual), to_model.transform_vector3(Vec3::NEG_Y));
            let parts = look.appearance.mesh.parts.iter();
            let triangles =
                parts.flat_map(|part| part.triangles.iter().map(|it| it.map(|at| part.positions[at as usize])));
            triangles.filter_map(|it| Triangle::from(it).cast_local_ray(&down, f32::MAX, false)).reduce(f32::min)
        });
        back.map_or(usual, |depth| usual.with_y((usual.y - depth).max(-thickness) + thickness))
    }

    /// Turns each wheel of the model as the nearest wheel of the simulation is turned, and lifts it by that one's spring.
    fn vehicle(&self, id: BodyId, figure: Figure<'a>) -> Posture<'a> {
        let mut posture = Posture::blended(figure, &[]);
        for &(joint, centre) in &figure.animation.limbs.wheels {
            let centre = figure.fit.transform_point3(centre);
            let wheels = self.state.simulation.wheels(id);
            let nearest = wheels.min_by_key(|wheel| wheel.pose.translation.distance_squared(centre).to_bits());
            if let Some(wheel) = nearest {
                let lift = Affine3A::from_translation(Vec3::Y * (wheel.pose.translation.y - wheel.radius));
                posture.transform(joint, lift * about(centre, wheel.pose.rotation));
            }
        }
        posture
    }

    /// Where a walker is among the colliders. Those of decks are as the last tick left them, and not where they are drawn.
    fn standing_pose(&self, id: BodyId) -> Pose {
        let (simulation, drawn) = (self.state.simulation, (self.pose_of)(id));
        let deck = simulation.carriers(id).next();
        let on_deck = deck.and_then(|deck| Some(simulation.pose_of(deck)? * (self.pose_of)(deck).inv_mul(&drawn)));
        on_deck.unwrap_or(drawn)
    }

    /// From a body's space to the world. A rider moves with the back of its mount, and an item with the hand that holds it.
    fn place_of(&self, id: BodyId, carriers: usize) -> Affine3A {
        let (simulation, pose) = (self.state.simulation, (self.pose_of)(id));
        let holder =
            holder_of(simulation, id).filter(|&it| carriers > 0 && simulation.kind_of(it) == Some(BodyKind::Walker));
        let Some(holder) = holder else { return placed(pose, Vec3::ONE) };
        let on_holder = (self.pose_of)(holder).inv_mul(&pose);
        let motion = self.look_of(holder).and_then(Look::figure).map_or(Affine3A::IDENTITY, |figure| {
            let posture = self.posture(holder, figure, &self.state.gait(holder), self.standing_pose(holder));
            let distance = |hand: usize| on_holder.translation.distance(posture.standing(hand).translation.into());
            let hand = figure.animation.limbs.hands.iter().copied().min_by_key(|&hand| distance(hand).to_bits());
            let is_item = simulation.kind_of(id) == Some(BodyKind::Item);
            let hand = hand.filter(|&hand| is_item && distance(hand) < GRIP * figure.height());
            let motion = posture.motion_of(hand.unwrap_or(figure.animation.limbs.trunk));
            if is_item {
                return motion;
            }
            let hips = on_holder * self.saddle(id, simulation.setting_of(id, Setting::Height));
            let upright = Quat::from_rotation_arc(Vec3::from(motion.y_axis).normalize_or(Vec3::Y), Vec3::Y);
            about(motion.transform_point3(hips), Quat::IDENTITY.slerp(upright, RIDERS_LEAN)) * motion
        });
        self.place_of(holder, carriers - 1) * motion * placed(on_holder, Vec3::ONE)
    }
}
