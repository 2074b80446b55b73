//! A student's five functions as a method of the ray controller. One that gives no answer leaves its rule switched off.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::shape::Cylinder;

use super::{GROUND, KEYS, ROLLBACK, STEP, WAIST};
use crate::controller::ray::{Keys, Method, Stance, Waist, World, walk};
use crate::lab::guard::Student;

/// The functions of [`walk`].
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each is named after its function")]
pub struct Functions {
    pub walk_velocity: fn(Keys, f32, f32) -> Vec3,
    pub ground_below: fn(&World, Aabb, Vec3) -> Option<Vec3>,
    pub step_is_allowed: fn(f32, f32, f32) -> bool,
    pub waist_cylinder: fn(Aabb, Vec3) -> Waist,
    pub keep_or_roll_back: fn(&World, Stance, Stance) -> Vec3,
}

impl Default for Functions {
    fn default() -> Self {
        Self {
            walk_velocity: walk::walk_velocity,
            ground_below: walk::ground_below,
            step_is_allowed: walk::step_is_allowed,
            waist_cylinder: walk::waist_cylinder,
            keep_or_roll_back: walk::keep_or_roll_back,
        }
    }
}

/// A cylinder that touches nothing.
pub fn no_waist(feet: Vec3) -> Waist {
    Waist { centre: feet, shape: Cylinder::new(0.0, 0.0) }
}

impl Method for Student {
    fn walk_velocity(&self, keys: Keys, camera_yaw: f32, speed: f32) -> Vec3 {
        let call = || (self.code.walk.walk_velocity)(keys, camera_yaw, speed);
        self.call(KEYS, call, |velocity| velocity.length().is_finite()).unwrap_or(Vec3::ZERO)
    }

    fn ground_below(&self, world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
        let call = || (self.code.walk.ground_below)(world, body, feet);
        self.call(GROUND, call, |ground| ground.is_none_or(|point| point.length().is_finite())).unwrap_or(Some(feet))
    }

    fn step_is_allowed(&self, from: f32, to: f32, step_height: f32) -> bool {
        self.call(STEP, || (self.code.walk.step_is_allowed)(from, to, step_height), |_| true).unwrap_or(true)
    }

    fn waist_cylinder(&self, body: Aabb, feet: Vec3) -> Waist {
        let finite = |it: &Waist| (it.centre.length() + it.shape.radius + it.shape.half_height).is_finite();
        self.call(WAIST, || (self.code.walk.waist_cylinder)(body, feet), finite).unwrap_or(no_waist(feet))
    }

    fn keep_or_roll_back(&self, world: &World, before: Stance, after: Stance) -> Vec3 {
        let call = || (self.code.walk.keep_or_roll_back)(world, before, after);
        self.call(ROLLBACK, call, |feet| feet.length().is_finite()).unwrap_or(after.feet)
    }
}
