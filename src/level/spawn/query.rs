//! Ray casts and overlap tests against a level's solids, before there is a physics world.

use std::cell::Cell;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::Triangle;

use crate::level::Solid;

/// The triangle tests that one search may make, so that a heap of overlapping triangles cannot stall it.
const BUDGET: usize = 4_000_000;

/// Where a line meets a triangle.
#[derive(Clone, Copy)]
pub struct Hit {
    pub point: Vec3,
    /// The normal of the triangle's front, whichever side was hit.
    pub normal: Vec3,
}

#[derive(Clone)]
pub struct SolidQuery<'a> {
    solids: &'a [Solid],
    bvh: Bvh,
    pub bounds: Aabb,
    /// Whether the triangles that leave `bounds` are left out.
    is_cropped: bool,
    is_inside_out: bool,
    tests: Cell<usize>,
}

impl<'a> SolidQuery<'a> {
    pub fn new(solids: &'a [Solid]) -> Option<Self> {
        let boxes: Vec<Aabb> = solids.iter().map(|solid| solid.shape.compute_aabb(&solid.pose)).collect();
        let bounds = boxes.iter().copied().reduce(|a, b| a.merged(&b))?;
        let bvh = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        Some(Self { solids, bvh, bounds, is_cropped: false, is_inside_out: false, tests: Cell::new(0) })
    }

    /// The same solids, for another search.
    pub fn with_new_budget(&self) -> Self {
        Self { tests: Cell::new(0), ..self.clone() }
    }

    /// Only the triangles that are wholly in `bounds`.
    pub fn cropped(&self, bounds: Aabb) -> Self {
        Self { bounds, is_cropped: true, ..self.with_new_budget() }
    }

    /// With every face flipped.
    pub fn inside_out(&self) -> Self {
        Self { is_inside_out: true, ..self.with_new_budget() }
    }

    fn as_seen(&self, triangle: Triangle) -> Option<Triangle> {
        let Triangle { a, b, c } = triangle;
        let is_kept = !self.is_cropped || self.bounds.contains(&triangle.local_aabb());
        is_kept.then(|| if self.is_inside_out { Triangle::new(a, c, b) } else { triangle })
    }

    pub fn is_over_budget(&self) -> bool {
        self.tests.get() > BUDGET
    }

    pub fn for_each_triangle(&self, visit: impl FnMut(Triangle)) {
        self.solids.iter().flat_map(Solid::triangles).filter_map(|triangle| self.as_seen(triangle)).for_each(visit);
    }

    /// Every surface on the vertical line through `point`, from `below` under it to `above` over it, lowest first.
    pub fn column(&self, point: Vec3, below: f32, above: f32) -> Vec<Hit> {
        let low = point.with_y((point.y - below).max(self.bounds.mins.y - 1.0));
        let high = point.with_y((point.y + above).min(self.bounds.maxs.y + 1.0));
        let mut hits = Vec::new();
        self.for_each_in(
            |aabb| aabb.intersects(&Aabb::new(low, high)),
            |triangle| hits.extend(vertical_hit(triangle, point)),
        );
        hits.retain(|hit| (low.y..=high.y).contains(&hit.point.y));
        hits.sort_by(|a, b| a.point.y.total_cmp(&b.point.y));
        hits
    }

    /// The first surface within `reach` along a unit direction.
    pub fn cast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        self.cast_at(origin, direction, reach, |_| true)
    }

    /// The same, through every triangle that is not `wanted`.
    pub fn cast_at(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        wanted: impl Fn(&Triangle) -> bool,
    ) -> Option<Hit> {
        let ray = Ray::new(origin, direction);
        let reach = Cell::new(reach);
        let mut first = None;
        self.for_each_in(
            |aabb| aabb.intersects_local_ray(&ray, reach.get()),
            |triangle| {
                if let Some(distance) = triangle.cast_local_ray(&ray, reach.get(), false).filter(|_| wanted(&triangle))
                {
                    reach.set(distance);
                    first = Some(Hit { point: ray.point_at(distance), normal: normal(&triangle) });
                }
            },
        );
        first
    }

    /// Whether a ball touches no triangle, and is inside no box.
    pub fn is_clear(&self, centre: Vec3, radius: f32) -> bool {
        let around = Aabb::from_half_extents(centre, Vec3::splat(radius));
        let mut clear = !self
            .bvh
            .intersect_aabb(&around)
            .map(|index| &self.solids[index as usize])
            .any(|solid| solid.shape.as_cuboid().is_some_and(|cuboid| cuboid.contains_point(&solid.pose, centre)));
        self.for_each_in(
            |aabb| aabb.intersects(&around),
            |triangle| clear &= triangle.distance_to_point(&Pose::IDENTITY, centre, true) > radius,
        );
        clear
    }

    /// Visits the triangles whose boxes pass `wanted`, and some that are near them.
    fn for_each_in(&self, wanted: impl Fn(&Aabb) -> bool, mut visit: impl FnMut(Triangle)) {
        let mut counted = |triangle| {
            self.tests.set(self.tests.get() + 1);
            if let Some(triangle) = self.as_seen(triangle) {
                visit(triangle);
            }
        };
        for index in self.bvh.leaves(|node| wanted(&node.aabb())) {
            let solid = &self.solids[index as usize];
            match solid.shape.as_trimesh() {
                Some(mesh) => mesh.bvh().leaves(|node| wanted(&node.aabb())).for_each(|i| counted(mesh.triangle(i))),
                None => solid.triangles().for_each(&mut counted),
            }
        }
    }
}

pub fn normal(triangle: &Triangle) -> Vec3 {
    triangle.scaled_normal().normalize_or_zero()
}

/// Where the vertical line through `point` meets a triangle. Its edges count, so that no line slips between two.
fn vertical_hit(triangle: Triangle, point: Vec3) -> Option<Hit> {
    let [a, b, c] = triangle.vertices().map(|corner| corner.as_dvec3() - point.with_y(0.0).as_dvec3());
    let weights = [b.cross(c).y, c.cross(a).y, a.cross(b).y];
    let total: f64 = weights.iter().sum();
    let height = (weights[0] * a.y + weights[1] * b.y + weights[2] * c.y) / total;
    let inside = total != 0.0 && weights.iter().all(|weight| weight * total >= 0.0);
    inside.then(|| Hit { point: point.with_y(height as f32), normal: normal(&triangle) })
}
