//! The spots around a mount or a vehicle, and what each is like to get off at.

use std::f32::consts::TAU;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::query::Ray;
use rapier3d::prelude::{ColliderHandle, QueryFilter};

use super::body::{upright, yaw_of};
use super::overlap::{Feeler, Place};
use super::walker::outside;
use super::{BodyId, BodyKind, Simulation, saddle};

/// The gap that is left beside the carrier, in metres.
pub(super) const ELBOW_ROOM: f32 = 0.1;

/// The furthest below its carrier that a rider steps down, in metres. It will not get off over a cliff.
const LONGEST_DROP: f32 = 1.0;

/// How many spots are tried around a mount, and along each side of a vehicle.
const SPOTS: usize = 16;

/// A place at which a rider might get off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    /// Where its feet would be.
    pub feet: Vec3,
    /// Whether there is walkable ground.
    pub has_ground: bool,
    /// Whether its body would be clear of everything, the mount included.
    pub is_clear: bool,
    /// Whether the way there passes through nothing but the mount and its riders.
    pub is_reachable: bool,
}

/// Points on a level circle, starting straight ahead.
pub(super) fn ring(radius: f32) -> impl Iterator<Item = Vec3> {
    (0..SPOTS).map(move |step| Vec3::NEG_Z.rotate_y(TAU * step as f32 / SPOTS as f32) * radius)
}

/// Points on the sides of a box, at height zero, among them those that are nearest to `inner`.
fn outline(bounds: Aabb, inner: Vec3) -> Vec<Vec3> {
    let (low, high) = (bounds.mins, bounds.maxs);
    let diagonal = (0..=SPOTS).map(|step| low.lerp(high, step as f32 / SPOTS as f32)).chain([inner]);
    let on_each_side = |at: Vec3| [at.with_x(low.x), at.with_x(high.x), at.with_z(low.z), at.with_z(high.z)];
    diagonal.flat_map(on_each_side).map(|point| point.with_y(0.0)).collect()
}

impl Simulation {
    /// Where a rider's feet go when it gets off, beside the body at the bottom of its chain.
    pub(super) fn spot_to_get_off(&self, rider: BodyId) -> Option<Vec3> {
        let root =
            std::iter::successors(Some(rider), |&link| self.references.fixed(link).map(|held| held.to)).last()?;
        let facing = upright(Vec3::ZERO, yaw_of(&self.bodies[root].pose));
        // With nothing else to choose by, riders get off on the left.
        let seat = self.bodies[rider].pose.translation + facing * Vec3::NEG_X * ELBOW_ROOM;
        saddle::spot_to_get_off(seat, &self.spots_around(root, rider, self.bodies[rider].pose.translation))
    }

    /// The spots around `root`, for a walker that starts from above `start`.
    pub(super) fn spots_around(&self, root: BodyId, walker: BodyId, start: Vec3) -> Vec<Spot> {
        let (record, radius) = (&self.bodies[root], self.walkers[walker.index()].mover.hull().radius);
        let frame = upright(record.pose.translation, yaw_of(&record.pose));
        let (bounds, points) = if record.kind == BodyKind::Vehicle {
            let tilt = Pose::from_parts(Vec3::ZERO, frame.rotation.inverse() * record.pose.rotation);
            let bounds = self.vehicles[record.index].plan.chassis.transform_by(&tilt);
            (bounds, outline(bounds.loosened(radius + ELBOW_ROOM), frame.inverse_transform_point(start)))
        } else {
            let hull = self.walkers[root.index()].mover.hull();
            let beside = hull.radius + radius + ELBOW_ROOM;
            (hull.bounds(Vec3::ZERO), ring(beside).chain(ring(beside + 2.0 * radius)).collect())
        };
        let (base, middle) = (bounds.mins.y.min(0.0), bounds.center().y);
        let start = start.with_y(frame.translation.y + if self.is_overturned(root) { base } else { 0.0 });
        let spot =
            |point: Vec3| self.judge(walker, root, start, frame * point.with_y(middle), middle - base + LONGEST_DROP);
        points.into_iter().map(spot).collect()
    }

    /// The spot that is at most `depth` under `above`. With no ground there, it is in the air, level with `start`.
    fn judge(&self, walker: BodyId, root: BodyId, start: Vec3, above: Vec3, depth: f32) -> Spot {
        let mover = &self.walkers[walker.index()].mover;
        let (hull, settings) = (mover.hull(), mover.controllers.sweep.settings());
        let is_walkable = |normal: Vec3| normal.y > 0.0 && normal.y >= settings.max_slope.to_radians().cos();
        let ground = self.ground_under(above, depth).filter(|&(_, _, normal)| is_walkable(normal));
        // On a slope, a capsule rests above the point that is under its middle.
        let resting = ground.map(|(_, point, normal)| point + Vec3::Y * hull.radius * (1.0 / normal.y - 1.0));
        let feet = resting.unwrap_or(above.with_y(start.y));

        let (not_its_own, not_the_group) = (outside(&self.references, walker), outside(&self.references, root));
        let body = Feeler { space: &self.space, filter: QueryFilter::new().predicate(&not_its_own), hull, reach: 0.0 };
        let stepping = Feeler {
            filter: QueryFilter::new().predicate(&not_the_group),
            hull: hull.above(settings.step_height),
            ..body
        };
        let is_reachable = stepping.first_in_the_way(Place::now(start), Place::now(feet)).is_none();
        Spot { feet, has_ground: ground.is_some(), is_clear: body.is_clear(feet), is_reachable }
    }

    /// The first wall or floor within `depth` under `above`: its collider, the point, and the upward normal.
    pub(super) fn ground_under(&self, above: Vec3, depth: f32) -> Option<(ColliderHandle, Vec3, Vec3)> {
        let down = Ray::new(above, Vec3::NEG_Y);
        let (collider, hit) = self.space.walls().cast_ray_and_get_normal(&down, depth, true)?;
        (hit.time_of_impact > 0.0)
            .then(|| (collider, down.point_at(hit.time_of_impact), hit.normal * hit.normal.y.signum()))
    }
}
