//! Whether a move takes an upright capsule into something. This serves the bodies that no controller is moving.

use std::f32::consts::TAU;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::query;
use parry3d::shape::Segment;
use rapier3d::prelude::{Collider, QueryFilter};

use super::space::{Space, leaf};

/// An overlap under this counts as touching, in metres: above the noise of parry's contacts, and too small to see.
pub const TOUCH: f32 = 0.002;

/// Bounds the work of one move. At the usual radius these substeps add up to 300 m.
const MAX_SUBSTEPS: f32 = 2000.0;

/// The gap that is left beside a body when a rider gets off or an item is put down, in metres.
pub const CLEARANCE: f32 = 0.1;

/// How many places are tried on a circle around a body.
pub const RING_POINTS: usize = 16;

/// Points on a horizontal circle, starting straight ahead.
pub fn ring(radius: f32) -> impl Iterator<Item = Vec3> {
    (0..RING_POINTS).map(move |step| Vec3::NEG_Z.rotate_y(TAU * step as f32 / RING_POINTS as f32) * radius)
}

/// An upright capsule, measured from the feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub radius: f32,
    /// The height of its lowest point: more than zero leaves out the legs.
    pub bottom: f32,
    pub top: f32,
}

impl Hull {
    /// The same capsule with its lower end raised to `bottom`, or as far as leaves a sphere.
    pub fn above(self, bottom: f32) -> Self {
        Self { bottom: bottom.min(self.top - 2.0 * self.radius).max(self.bottom), ..self }
    }

    pub fn axis(&self) -> Segment {
        Segment::new(Vec3::Y * (self.bottom + self.radius), Vec3::Y * (self.top - self.radius))
    }

    pub fn bounds(&self, feet: Vec3) -> Aabb {
        Aabb::new(
            feet + Vec3::splat(-self.radius).with_y(self.bottom),
            feet + Vec3::splat(self.radius).with_y(self.top),
        )
    }

    /// How many substeps a move needs, so that the axis cannot skip a surface.
    pub fn substeps(&self, distance: f32) -> u32 {
        (2.0 * distance / self.radius).ceil().clamp(1.0, MAX_SUBSTEPS) as u32
    }
}

/// Where the feet are after some fraction of the tick.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub feet: Vec3,
    pub fraction: f32,
}

impl Waypoint {
    pub fn at_end(feet: Vec3) -> Self {
        Self { feet, fraction: 1.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// The direction that ends the overlap.
    pub normal: Vec3,
    pub depth: f32,
    /// Whether it is with a platform or a vehicle.
    pub is_kinematic: bool,
}

/// One capsule, and the colliders that count for it.
#[derive(Clone, Copy)]
pub struct OverlapQuery<'a> {
    pub space: &'a Space,
    pub filter: QueryFilter<'a>,
    pub hull: Hull,
    /// How far a platform or a vehicle nearby may be from where it ends the tick, in metres.
    pub reach: f32,
}

impl OverlapQuery<'_> {
    /// The deepest overlap at `to`. For a collider that it already overlapped at `from`, only the increase counts.
    pub fn deepest(&self, from: Option<Waypoint>, to: Waypoint) -> Option<Overlap> {
        let queries = self.space.queries(self.filter);
        let near = queries.intersect_aabb_conservative(self.hull.bounds(to.feet).loosened(self.reach));
        let overlaps = near.filter_map(|(handle, collider)| {
            let overlap = self.overlap(collider, to)?;
            let earlier = from.and_then(|from| self.overlap(collider, from)).filter(|earlier| earlier.depth > TOUCH);
            Some((
                leaf(handle),
                Overlap { depth: overlap.depth - earlier.map_or(0.0, |earlier| earlier.depth), ..overlap },
            ))
        });
        let deepest = overlaps.max_by(|(a_leaf, a), (b_leaf, b)| a.depth.total_cmp(&b.depth).then(a_leaf.cmp(b_leaf)));
        deepest.map(|(_, overlap)| overlap).filter(|overlap| overlap.depth > 0.0)
    }

    pub fn is_clear(&self, feet: Vec3) -> bool {
        self.deepest(None, Waypoint::at_end(feet)).is_none_or(|overlap| overlap.depth <= TOUCH)
    }

    /// The first thing in the way of a straight move. Its depth is how far `to` lies beyond it.
    pub fn first_hit(&self, from: Waypoint, to: Waypoint) -> Option<Overlap> {
        let substeps = self.hull.substeps(from.feet.distance(to.feet) + self.reach);
        (0..substeps).rev().find_map(|left| {
            let rest = left as f32 / substeps as f32;
            let ahead = (to.feet - from.feet) * rest;
            let waypoint =
                Waypoint { feet: to.feet - ahead, fraction: to.fraction - (to.fraction - from.fraction) * rest };
            let overlap = self.deepest(Some(from), waypoint).filter(|overlap| overlap.depth > TOUCH)?;
            Some(Overlap { depth: overlap.depth + (-ahead.dot(overlap.normal)).max(0.0), ..overlap })
        })
    }

    fn overlap(&self, collider: &Collider, waypoint: Waypoint) -> Option<Overlap> {
        // Measured from the feet, the numbers stay small however far out the level lies.
        let pose = self.space.pose_at(collider, waypoint.fraction);
        let pose = Pose::from_parts(pose.translation - waypoint.feet, pose.rotation);
        let contact = query::contact(&Pose::IDENTITY, &self.hull.axis(), &pose, collider.shape(), self.hull.radius);
        let contact = contact.ok()??;
        let (normal, is_kinematic) = (-contact.normal1, collider.parent().is_some());
        Some(Overlap { normal, depth: self.hull.radius - contact.dist, is_kinematic })
    }
}
