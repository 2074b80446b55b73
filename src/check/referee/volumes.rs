//! A scene's water and ladders, as the referee measures them.

use super::geometry::{Turn, UP, Vector, to_f64};
use super::scene::shape::{Pose, Shape};
use super::terrain::Capsule;
use crate::level::{Scene, Volume, VolumeKind};
use crate::sim::Frame;

/// Each volume, and the name of the platform that it is on.
pub struct Volumes(Vec<(Volume, Option<String>)>);

impl Volumes {
    pub fn of(scene: &Scene) -> Self {
        let platform = |volume: &Volume| volume.platform.map(|index| scene.platforms[index].name.clone());
        Self(scene.volumes.iter().map(|volume| (volume.clone(), platform(volume))).collect())
    }

    /// The gap between the nearest volume of this `kind` and a `capsule`, which is in the local frame of `basis`.
    pub fn gap(&self, kind: VolumeKind, frame: &Frame, basis: &Turn, capsule: Capsule) -> f64 {
        let (start, end) = (basis * capsule.bottom, basis * (capsule.bottom + UP * capsule.length));
        let capsule = Shape::Capsule { start, end, radius: capsule.radius };
        let shape_of = |(volume, platform): &(Volume, Option<String>)| {
            let platform = platform.as_ref().map_or(Some(Default::default()), |name| {
                let platform = frame.body(name).filter(|platform| platform.visible)?;
                Some(parry3d::math::Pose::from_parts(platform.position, platform.rotation))
            })?;
            let (pose, half): (_, Vector) = (platform * volume.pose(), to_f64(volume.size) / 2.0);
            Some(Shape::Cuboid { pose: Pose::new(pose.translation, pose.rotation), half })
        };
        let shapes = self.0.iter().filter(|(volume, _)| volume.kind == kind).filter_map(shape_of);
        shapes
            .flat_map(|shape| capsule.touches(&shape, f64::INFINITY))
            .fold(f64::INFINITY, |gap, touch| gap.min(touch.gap))
    }
}
