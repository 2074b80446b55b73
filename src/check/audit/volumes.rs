//! The water, ladders and gravity of the fixed level, as the bots look for them.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};

use super::params::BotParams;
use crate::level::{Scene, VolumeKind};

/// A swimmer stays one with its feet this fraction of its height deeper than they float. Any higher, a character that is
/// put into the water first falls.
pub const PLUNGE: f32 = 0.11;

pub struct Volume {
    pub kind: VolumeKind,
    pub pose: Pose,
    pub half: Vec3,
    pub bounds: Aabb,
}

impl Volume {
    /// The point nearest to `point` that is at least `margin` inside, or else in the middle.
    pub fn nearest(&self, point: Vec3, margin: f32) -> Vec3 {
        let inner = (self.half - margin).max(Vec3::ZERO);
        self.pose * self.pose.inverse_transform_point(point).clamp(-inner, inner)
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.bounds.contains_local_point(point) && self.pose.inverse_transform_point(point).abs().cmple(self.half).all()
    }
}

/// The volumes that act on the bots.
pub struct Volumes(pub Vec<Volume>);

impl Volumes {
    pub fn new(scene: &Scene, params: &BotParams) -> Self {
        let acting = scene.volumes.iter().filter(|volume| params.is_sweep && volume.kind != VolumeKind::Trigger);
        let volumes = acting.map(|volume| {
            let (pose, half) = (volume.pose(), volume.size / 2.0);
            Volume { kind: volume.kind, pose, half, bounds: Aabb::new(-half, half).transform_by(&pose) }
        });
        Self(volumes.collect())
    }

    /// Those that may reach into `region`, each with its index.
    pub fn near(&self, region: Aabb) -> impl Iterator<Item = (usize, &Volume)> {
        self.0.iter().enumerate().filter(move |(_, volume)| volume.bounds.intersects(&region))
    }

    /// The top of the water that `point` is in, if it is in any.
    pub fn water_level(&self, point: Vec3) -> Option<f32> {
        let waters = self.0.iter().filter(|volume| volume.kind == VolumeKind::Water && volume.contains(point));
        waters.map(|water| water.bounds.maxs.y).max_by(f32::total_cmp)
    }
}
