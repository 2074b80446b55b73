//! Volumes: sensors that a character can be in.

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Vec3};
use parry3d::query::Ray;
use rapier3d::prelude::{Collider, ColliderHandle};

use super::geometry::Convex;
use super::{Capsule, Position};

/// What a sensor is to a character. Its shape must be convex.
///
/// [`World::with_volumes`](super::World::with_volumes) says which sensor is which.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Volume {
    /// A character swims where this is too deep to wade.
    Water,
    /// A character in this climbs the wall behind it.
    Ladder,
    /// Gravity pulls toward this point of the world, as on a small planet.
    GravityToward(Vec3),
    /// Gravity pulls in this direction.
    GravityAlong(Vec3),
    /// It does nothing, but [`Triggers`](crate::controller::sweep::Triggers) reports it like the others.
    Trigger,
}

impl Volume {
    /// The up that it gives to a character at `feet`, if it gives one.
    pub(in crate::controller) fn up_at(&self, feet: Vec3) -> Option<Vec3> {
        match *self {
            Self::GravityToward(centre) => (feet - centre).try_normalize(),
            Self::GravityAlong(down) => (-down).try_normalize(),
            Self::Water | Self::Ladder | Self::Trigger => None,
        }
    }
}

/// A volume that is at or near a character. Lengths are in metres, from its feet and in its local frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The sensor.
    pub collider: ColliderHandle,
    /// What the sensor is.
    pub volume: Volume,
    /// How far it is from the capsule; negative if they overlap.
    pub gap: f32,
    /// The box around it.
    pub bounds: Aabb,
    /// The heights at which the vertical line through the feet enters and leaves it, if that line meets it.
    pub column: Option<[f32; 2]>,
}

/// A volume, as one character sees it.
pub struct Sensor<'a> {
    pub handle: ColliderHandle,
    pub collider: &'a Collider,
    pub volume: Volume,
    /// From the feet, in the local frame.
    pose: Pose,
}

impl<'a> Sensor<'a> {
    pub(super) fn new(handle: ColliderHandle, collider: &'a Collider, volume: Volume, from: &Position) -> Self {
        let pose = from.basis.local_pose(from.offset_to(collider.translation(), Vec3::ZERO), collider.rotation());
        Self { handle, collider, volume, pose }
    }

    /// How far it is from `capsule`; negative if they overlap.
    pub fn gap(&self, capsule: &Capsule) -> f32 {
        Convex::gap(self.collider.shared_shape(), self.pose, capsule)
    }

    pub fn overlap(&self, capsule: &Capsule) -> Overlap {
        let shape = self.collider.shape();
        let bounds = shape.compute_aabb(&self.pose);
        // Each ray starts a metre outside the box.
        let first_hit = |height: f32, sign: f32| {
            let ray = Ray::new(Vec3::Y * (height - sign), Vec3::Y * sign);
            shape.cast_ray(&self.pose, &ray, f32::MAX, true).map(|distance| ray.point_at(distance).y)
        };
        let column = first_hit(bounds.mins.y, 1.0).zip(first_hit(bounds.maxs.y, -1.0)).map(Into::into);
        Overlap { collider: self.handle, volume: self.volume, gap: self.gap(capsule), bounds, column }
    }
}
