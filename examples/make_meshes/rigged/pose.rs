//! One pose of a skeleton. Angles are in degrees.

use parry3d::glamx::{DQuat, DVec3, EulerRot};

use super::Joint;

pub const TRUNK: usize = 1;

pub struct Pose {
    /// Each joint's parent, and its offset from that.
    bones: Vec<(Option<usize>, DVec3)>,
    pub turns: Vec<DQuat>,
}

/// About X, which swings a hanging limb forward and tips a head back; about Y, to the left; and about Z.
pub fn turn(pitch: f64, yaw: f64, roll: f64) -> DQuat {
    DQuat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), roll.to_radians())
}

impl Pose {
    pub fn at_rest(joints: &[Joint]) -> Self {
        let bone =
            |joint: &Joint| (joint.parent, joint.place - joint.parent.map_or(DVec3::ZERO, |it| joints[it].place));
        Self { bones: joints.iter().map(bone).collect(), turns: vec![DQuat::IDENTITY; joints.len()] }
    }

    pub fn offset(&self, joint: usize) -> DVec3 {
        self.bones[joint].1
    }

    pub fn move_trunk(&mut self, by: DVec3) {
        self.bones[TRUNK].1 += by;
    }

    /// A joint's turn and place in the model.
    pub fn placed(&self, joint: usize) -> (DQuat, DVec3) {
        let (parent, offset) = self.bones[joint];
        let (turn, place) = parent.map_or((DQuat::IDENTITY, DVec3::ZERO), |parent| self.placed(parent));
        (turn * self.turns[joint], place + turn * offset)
    }

    /// Turns a joint so that its turn in the model is `turn`, whatever its parent's.
    pub fn hold(&mut self, joint: usize, turn: DQuat) {
        let parent = self.bones[joint].0.map_or(DQuat::IDENTITY, |parent| self.placed(parent).0);
        self.turns[joint] = parent.inverse() * turn;
    }

    /// Inverse kinematics: bends a limb toward `bend`, so that its last joint gets as near to `target` as it can.
    pub fn reach(&mut self, [upper, lower, end]: [usize; 3], target: DVec3, bend: DVec3) {
        let start = self.placed(upper).1;
        let [first, second] = [lower, end].map(|joint| self.offset(joint).length());
        let (direction, distance) = (target - start).normalize_and_length();
        let distance = distance.min(0.999 * (first + second));
        // The law of cosines.
        let along = (distance * distance + first * first - second * second) / (2.0 * distance);
        let aside = bend.reject_from(direction).normalize() * (first * first - along * along).max(0.0).sqrt();
        self.aim(upper, lower, start + direction * along + aside);
        self.aim(lower, end, start + direction * distance);
    }

    fn aim(&mut self, joint: usize, child: usize, target: DVec3) {
        let (turn, place) = self.placed(joint);
        let swing = DQuat::from_rotation_arc((turn * self.offset(child)).normalize(), (target - place).normalize());
        self.hold(joint, swing * turn);
    }
}
