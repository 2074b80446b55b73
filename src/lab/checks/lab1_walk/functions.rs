//! A student's five functions as a `Method` of the ray controller. A function that gives no answer has its rule off.

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Rotation, Vec3};
use parry3d::shape::Cylinder;

use super::{GROUND, KEYS, ROLLBACK, STEP, WAIST};
#[cfg(feature = "cli")]
use crate::controller::ray::walk;
use crate::controller::ray::{Keys, Method, Stance, Waist, World};
use crate::lab::kit::guard::{BadAnswer, Student};

/// A version of each function of this lab.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each is named after its function")]
pub struct Functions {
    pub walk_velocity: fn(Keys, f32, f32) -> Vec3,
    pub ground_below: fn(&World, Aabb, Vec3) -> Option<Vec3>,
    pub step_is_allowed: fn(f32, f32, f32) -> bool,
    pub waist_cylinder: fn(Aabb, Vec3) -> Waist,
    pub keep_or_roll_back: fn(&World, Stance, Stance) -> Vec3,
}

impl Functions {
    pub(in crate::lab) const PLACEHOLDER: Self = Self {
        walk_velocity: steer,
        ground_below: |_, _, feet| Some(feet),
        step_is_allowed: |_, _, _| true,
        waist_cylinder: |_, feet| no_waist(feet),
        keep_or_roll_back: |_, _, after| after.feet,
    };

    #[cfg(feature = "cli")]
    pub(in crate::lab) const SOLVED: Self = Self {
        walk_velocity: walk::walk_velocity,
        ground_below: walk::ground_below,
        step_is_allowed: walk::step_is_allowed,
        waist_cylinder: walk::waist_cylinder,
        keep_or_roll_back: walk::keep_or_roll_back,
    };
}

/// The placeholder that steers in the later labs. It is playable but wrong: its diagonals are off, and opposite keys do
/// not cancel.
fn steer(Keys { forward, back, left, right }: Keys, camera_yaw: f32, speed: f32) -> Vec3 {
    let side = if left { 1.0 } else { -1.0 };
    let degrees_left: f32 = match (forward, back, left || right) {
        (true, _, false) => 0.0,
        (true, _, true) => 40.0 * side,
        (_, true, false) => 180.0,
        (_, true, true) => 140.0 * side,
        (.., true) => 90.0 * side,
        (.., false) => return Vec3::ZERO,
    };
    Rotation::from_rotation_y(camera_yaw + degrees_left.to_radians()) * Vec3::NEG_Z * speed
}

/// A cylinder that touches nothing.
pub fn no_waist(feet: Vec3) -> Waist {
    Waist { centre: feet, shape: Cylinder::new(0.0, 0.0) }
}

impl Method for Student {
    fn walk_velocity(&self, keys: Keys, camera_yaw: f32, speed: f32) -> Vec3 {
        let call = || (self.code.walk.walk_velocity)(keys, camera_yaw, speed);
        self.call(KEYS, call, |&velocity| BadAnswer::of_vector(velocity)).unwrap_or(Vec3::ZERO)
    }

    fn ground_below(&self, world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
        let call = || (self.code.walk.ground_below)(world, body, feet);
        self.call(GROUND, call, |ground| ground.and_then(BadAnswer::of_vector)).unwrap_or(Some(feet))
    }

    fn step_is_allowed(&self, from: f32, to: f32, step_height: f32) -> bool {
        self.call(STEP, || (self.code.walk.step_is_allowed)(from, to, step_height), |_| None).unwrap_or(true)
    }

    fn waist_cylinder(&self, body: Aabb, feet: Vec3) -> Waist {
        let validate = |it: &Waist| BadAnswer::of_number(it.centre.length() + it.shape.radius + it.shape.half_height);
        self.call(WAIST, || (self.code.walk.waist_cylinder)(body, feet), validate).unwrap_or(no_waist(feet))
    }

    fn keep_or_roll_back(&self, world: &World, before: Stance, after: Stance) -> Vec3 {
        let call = || (self.code.walk.keep_or_roll_back)(world, before, after);
        self.call(ROLLBACK, call, |&feet| BadAnswer::of_vector(feet)).unwrap_or(after.feet)
    }
}
