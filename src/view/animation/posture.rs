//! A model in one pose, and the ways in which that is adjusted after the clips have been blended.

use parry3d::glamx::{Affine3A, Quat};
use parry3d::math::Vec3;

use super::blend::{Figure, Layer};
use crate::level::animation::{Leg, Transform};

/// The fraction of its full length that a leg is stretched to. A straight one has no side to bend to.
const STRAIGHTEST: f32 = 0.999;

/// The fraction of its full length that a leg is folded to.
const MOST_FOLDED: f32 = 0.25;

pub struct Posture<'a> {
    pub figure: Figure<'a>,
    /// In the body's space.
    joints: Vec<Affine3A>,
}

impl<'a> Posture<'a> {
    /// With no layers, the model is at rest.
    pub fn blended(figure: Figure<'a>, layers: &[Layer]) -> Self {
        let rig = &figure.animation.rig;
        let (mut pose, mut root_motion, mut total) = (rig.rest_pose(), Vec3::ZERO, 0.0);
        for layer in layers {
            let Some(motion) = figure.animation.motion(layer.role) else { continue };
            let mut own = rig.rest_pose();
            rig.clips[motion.clip].apply(layer.phase, &mut own);
            total += layer.weight;
            let share = layer.weight / total;
            pose.iter_mut().zip(own).for_each(|(joint, own)| *joint = Transform::lerp(*joint, own, share));
            root_motion = root_motion.lerp(motion.root_motion * layer.phase, share);
        }
        let mut posture = Self { figure, joints: rig.to_model_space(&pose) };
        posture.transform_all(figure.fit * Affine3A::from_translation(-root_motion));
        posture
    }

    pub fn place_of(&self, joint: usize) -> Vec3 {
        self.joints[joint].translation.into()
    }

    /// A joint while the model stands, in the body's space.
    pub fn standing(&self, joint: usize) -> Affine3A {
        self.figure.fit * self.figure.animation.standing[joint]
    }

    /// How a joint has moved since the model stood. What is fixed to it moves by the same.
    pub fn motion_of(&self, joint: usize) -> Affine3A {
        Some(self.joints[joint] * self.standing(joint).inverse()).filter(Affine3A::is_finite).unwrap_or_default()
    }

    pub fn transform_all(&mut self, by: Affine3A) {
        self.joints.iter_mut().for_each(|joint| *joint = by * *joint);
    }

    /// Moves a joint and its descendants.
    pub fn transform(&mut self, joint: usize, by: Affine3A) {
        let subtree = self.figure.animation.rig.subtree(joint);
        self.joints[subtree].iter_mut().for_each(|joint| *joint = by * *joint);
    }

    /// Turns a joint about its own place.
    pub fn turn(&mut self, joint: usize, by: Quat) {
        self.transform(joint, about(self.place_of(joint), by));
    }

    pub fn length_of(&self, leg: &Leg) -> f32 {
        let [hip, knee, ankle] = [leg.hip, leg.knee, leg.ankle].map(|joint| self.place_of(joint));
        hip.distance(knee) + knee.distance(ankle)
    }

    /// Two-bone inverse kinematics: brings the ankle as near to `target` as it goes. The knee stays on its side, and the
    /// foot is not turned.
    pub fn reach(&mut self, leg: &Leg, target: Vec3) {
        let [hip, knee, ankle] = [leg.hip, leg.knee, leg.ankle].map(|joint| self.place_of(joint));
        let (thigh, shin) = (hip.distance(knee), knee.distance(ankle));
        let (Some(before), Some(direction)) = ((ankle - hip).try_normalize(), (target - hip).try_normalize()) else {
            return;
        };
        let distance = hip.distance(target).min(STRAIGHTEST * (thigh + shin)).max(MOST_FOLDED * (thigh + shin));
        let side = (knee - hip + Vec3::NEG_Z * 0.01 * thigh).reject_from_normalized(before).normalize_or(Vec3::NEG_Z);
        let side = Quat::from_rotation_arc(before, direction) * side;
        // The law of cosines.
        let along = (distance * distance + thigh * thigh - shin * shin) / (2.0 * distance);
        let bent = hip + direction * along + side * (thigh * thigh - along * along).max(0.0).sqrt();
        let turned = self.aim(leg.hip, leg.knee, bent);
        let turned = self.aim(leg.knee, leg.ankle, hip + direction * distance) * turned;
        self.turn(leg.ankle, turned.inverse());
    }

    /// Turns `joint` so that `child` points at `target`, and returns that turn.
    fn aim(&mut self, joint: usize, child: usize, target: Vec3) -> Quat {
        let [from, to] = [self.place_of(child), target].map(|end| (end - self.place_of(joint)).normalize_or(Vec3::Y));
        let turn = Quat::from_rotation_arc(from, to);
        self.turn(joint, turn);
        turn
    }

    /// The matrix of each bone, from the space of its vertices to the body's.
    pub fn bones(&self) -> Vec<Affine3A> {
        self.figure.animation.rig.skin(&self.joints)
    }
}

/// A turn about a `point`.
pub fn about(point: Vec3, turn: Quat) -> Affine3A {
    Affine3A::from_rotation_translation(turn, point - turn * point)
}
