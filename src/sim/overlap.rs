//! Whether a move takes an upright capsule into something. This serves the bodies that no controller is moving.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::query;
use parry3d::shape::Segment;
use rapier3d::prelude::{Collider, QueryFilter};

use super::space::Space;

/// An overlap under this counts as touching, in metres: above the noise of parry's contacts, and too small to see.
pub(super) const TOUCH: f32 = 0.002;

/// Bounds the work of one move. At the usual radius these pieces add up to 300 m.
const MOST_PIECES: f32 = 2000.0;

/// An upright capsule, measured from the feet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hull {
    pub radius: f32,
    /// The height of its lowest point: more than zero leaves out the legs.
    pub bottom: f32,
    pub top: f32,
}

impl Hull {
    /// The same, less what is under `bottom`, as far as a capsule can be shortened.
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

    /// How many pieces a move needs, so that the axis cannot skip a surface.
    pub fn pieces(&self, distance: f32) -> u32 {
        (2.0 * distance / self.radius).ceil().clamp(1.0, MOST_PIECES) as u32
    }
}

/// Where feet are, after some share of the tick.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub feet: Vec3,
    pub share: f32,
}

impl Place {
    pub fn now(feet: Vec3) -> Self {
        Self { feet, share: 1.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Overlap {
    /// The way out.
    pub normal: Vec3,
    pub depth: f32,
    /// Whether it is with a platform or a vehicle.
    pub with_mover: bool,
}

/// One capsule, and the colliders that count for it.
#[derive(Clone, Copy)]
pub(super) struct Feeler<'a> {
    pub space: &'a Space,
    pub filter: QueryFilter<'a>,
    pub hull: Hull,
    /// How far a mover nearby may be from where it ends the tick, in metres.
    pub reach: f32,
}

impl Feeler<'_> {
    /// The deepest overlap at `to`. Of what it was well into at `from`, only the growth counts.
    pub fn deepest(&self, from: Option<Place>, to: Place) -> Option<Overlap> {
        let queries = self.space.queries(self.filter);
        let near = queries.intersect_aabb_conservative(self.hull.bounds(to.feet).loosened(self.reach));
        let overlaps = near.filter_map(|(_, collider)| {
            let overlap = self.overlap(collider, to)?;
            let earlier = from.and_then(|from| self.overlap(collider, from)).filter(|earlier| earlier.depth > TOUCH);
            Some(Overlap { depth: overlap.depth - earlier.map_or(0.0, |earlier| earlier.depth), ..overlap })
        });
        overlaps.filter(|overlap| overlap.depth > 0.0).max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    pub fn is_clear(&self, feet: Vec3) -> bool {
        self.deepest(None, Place::now(feet)).is_none_or(|overlap| overlap.depth <= TOUCH)
    }

    /// The first thing in the way of a straight move. Its depth is how far `to` lies beyond it.
    pub fn first_in_the_way(&self, from: Place, to: Place) -> Option<Overlap> {
        let pieces = self.hull.pieces(from.feet.distance(to.feet) + self.reach);
        (0..pieces).rev().find_map(|left| {
            let rest = left as f32 / pieces as f32;
            let ahead = (to.feet - from.feet) * rest;
            let place = Place { feet: to.feet - ahead, share: to.share - (to.share - from.share) * rest };
            let overlap = self.deepest(Some(from), place).filter(|overlap| overlap.depth > TOUCH)?;
            Some(Overlap { depth: overlap.depth + (-ahead.dot(overlap.normal)).max(0.0), ..overlap })
        })
    }

    fn overlap(&self, collider: &Collider, place: Place) -> Option<Overlap> {
        // Measured from the feet, the numbers stay small however far out the level lies.
        let pose = self.space.pose_at(collider, place.share);
        let pose = Pose::from_parts(pose.translation - place.feet, pose.rotation);
        let contact = query::contact(&Pose::IDENTITY, &self.hull.axis(), &pose, collider.shape(), self.hull.radius);
        let contact = contact.ok()??;
        let (normal, with_mover) = (-contact.normal1, collider.parent().is_some());
        Some(Overlap { normal, depth: self.hull.radius - contact.dist, with_mover })
    }
}
