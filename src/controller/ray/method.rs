//! The five rules as a trait, so that a student's versions can take their place, and the plain data that they use.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::shape::Cylinder;

use super::{World, walk};

/// Which of the four direction keys are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    /// W, or the up arrow.
    pub forward: bool,
    /// S, or the down arrow.
    pub back: bool,
    /// A, or the left arrow.
    pub left: bool,
    /// D, or the right arrow.
    pub right: bool,
}

/// An upright cylinder, placed in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waist {
    /// The middle of the cylinder.
    pub centre: Vec3,
    /// Its size.
    pub shape: Cylinder,
}

/// A character standing somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    /// The point on the ground that it stands on.
    pub feet: Vec3,
    /// Its waist when it stands there.
    pub waist: Waist,
}

/// The rules that the ray controller runs on. Each one defaults to the function of the same name in [`walk`].
pub trait Method: Send + Sync {
    /// See [`walk::walk_velocity`].
    fn walk_velocity(&self, keys: Keys, camera_yaw: f32, speed: f32) -> Vec3 {
        walk::walk_velocity(keys, camera_yaw, speed)
    }

    /// See [`walk::ground_below`].
    fn ground_below(&self, world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
        walk::ground_below(world, body, feet)
    }

    /// See [`walk::step_is_allowed`].
    fn step_is_allowed(&self, from: f32, to: f32, step_height: f32) -> bool {
        walk::step_is_allowed(from, to, step_height)
    }

    /// See [`walk::waist_cylinder`].
    fn waist_cylinder(&self, body: Aabb, feet: Vec3) -> Waist {
        walk::waist_cylinder(body, feet)
    }

    /// See [`walk::keep_or_roll_back`].
    fn keep_or_roll_back(&self, world: &World, before: Stance, after: Stance) -> Vec3 {
        walk::keep_or_roll_back(world, before, after)
    }
}

/// The rules of [`walk`], with none replaced.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standard;

impl Method for Standard {}
