//! What a controller that is written from nothing gets: a body to move, and a world that answers three questions.
//!
//! The character is an upright capsule. Its position is its *feet*, which are the capsule's lowest point.

pub(crate) mod controller;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use parry3d::math::{Pose, Rotation, Vec3};
use rapier3d::prelude::{Collider, ColliderHandle, QueryPipeline};

use super::Probe;
use super::collision::{Capsule, Obstacles};
pub use super::{Command, Settings};

/// The window shows no more than this many of one tick's probes.
const MAX_PROBES: usize = 100;

/// No query is made farther than this from the origin, or over a longer way, in metres.
const FARTHEST: f32 = 1e7;

/// What the rest of the game sees of the character.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The lowest point of the capsule.
    pub feet: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// Whether it stands on something.
    pub grounded: bool,
}

/// Where a cast was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Where the feet are when the capsule touches.
    pub feet: Vec3,
    /// How much of the offset the capsule has covered by then, from 0 to 1.
    pub fraction: f32,
    /// The point at which it touches.
    pub point: Vec3,
    /// The unit vector from that point straight into the capsule. This is what to slide along.
    pub normal: Vec3,
    /// The normal of the flat face that was hit. It differs from `normal` only at an edge, where it is that of the
    /// face which most squarely meets the cast: the tread of a step for a cast down, and its riser for a cast forward.
    pub surface: Vec3,
    /// What was hit.
    pub solid: Solid,
}

/// Names one solid thing, such as a wall or a platform. It stays valid from tick to tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solid(ColliderHandle);

/// How the capsule is inside something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The unit vector along the shortest way out.
    pub normal: Vec3,
    /// The length of that way, in metres.
    pub depth: f32,
}

/// How a solid has moved in this tick: it turned about its centre, and the centre shifted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// Where its centre was before it moved.
    pub centre: Vec3,
    /// How far its centre went.
    pub shift: Vec3,
    /// How it turned.
    pub turn: Rotation,
}

/// Everything solid around the character. Platforms have already made this tick's move.
pub struct World<'a> {
    queries: QueryPipeline<'a>,
    /// Where a collider was when the tick began.
    start_pose: &'a dyn Fn(&Collider) -> Pose,
    /// With its feet at the origin.
    capsule: Capsule,
    probes: RefCell<Vec<Probe>>,
}

impl<'a> World<'a> {
    pub(crate) fn new(
        queries: QueryPipeline<'a>,
        start_pose: &'a dyn Fn(&Collider) -> Pose,
        &Settings { radius, height, .. }: &Settings,
    ) -> Self {
        let capsule = Capsule { bottom: Vec3::Y * radius, length: height - 2.0 * radius, radius };
        Self { queries, start_pose, capsule, probes: RefCell::default() }
    }

    /// Tries to move the capsule from `feet` by `offset`, in a straight line. `None` if the whole way is clear.
    ///
    /// Only what the capsule would go *into* stops it. A cast along a floor or a wall that it touches, or away from one,
    /// is clear, so you need keep no gap. A cast by no offset at all hits nothing.
    ///
    /// # Panics
    ///
    /// If an argument is not finite.
    #[track_caller]
    pub fn cast(&self, feet: Vec3, offset: Vec3) -> Option<Hit> {
        assert!(
            feet.length() + offset.length() <= FARTHEST,
            "`cast` was given the feet {feet} and the offset {offset}"
        );
        let (direction, reach) = (offset.try_normalize()?, offset.length());
        self.record(Probe::Sweep { from: feet, to: feet + offset });
        let obstacles = Obstacles::gather(&self.queries, feet, self.capsule.bounds().swept(offset));
        let impact = obstacles.cast(&self.capsule, direction, reach)?;
        let (point, normal) = (feet + impact.point, impact.normal);
        self.record(Probe::Contact { point, normal });
        Some(Hit {
            feet: feet + direction * impact.distance,
            fraction: (impact.distance / reach).min(1.0),
            point,
            normal,
            surface: impact.face,
            solid: Solid(impact.collider),
        })
    }

    /// The deepest overlap of the capsule at `feet`. `None` if it is clear, or only touches.
    ///
    /// # Panics
    ///
    /// If `feet` is not finite.
    #[track_caller]
    pub fn overlap(&self, feet: Vec3) -> Option<Overlap> {
        assert!(feet.length() <= FARTHEST, "`overlap` was given the feet {feet}");
        let deepest = Obstacles::gather(&self.queries, feet, self.capsule.bounds()).deepest(&self.capsule)?;
        self.record(Probe::Contact { point: feet + deepest.point, normal: deepest.normal });
        Some(Overlap { normal: deepest.normal, depth: deepest.depth })
    }

    /// How `solid` has moved in this tick. For what is fixed, there is no shift and no turn.
    pub fn motion_of(&self, solid: Solid) -> Motion {
        let poses = self.queries.colliders.get(solid.0).map(|it| ((self.start_pose)(it), *it.position()));
        let (before, after) = poses.unwrap_or_default();
        let has_turned = before.rotation != after.rotation;
        let turn =
            if has_turned { (after.rotation * before.rotation.inverse()).normalize() } else { Rotation::IDENTITY };
        Motion { centre: before.translation, shift: after.translation - before.translation, turn }
    }

    /// What the queries looked at, in order.
    pub(crate) fn into_probes(self) -> Vec<Probe> {
        self.probes.into_inner()
    }

    fn record(&self, probe: Probe) {
        let mut probes = self.probes.borrow_mut();
        if probes.len() < MAX_PROBES {
            probes.push(probe);
        }
    }
}
