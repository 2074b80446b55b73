//! A level's triangles, in a bounding volume hierarchy that is the referee's own.

use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use nalgebra::{Quaternion, UnitQuaternion};
use parry3d::math::Pose;
use parry3d::shape::SharedShape;

use super::OVERLAP;
use super::geometry::{Bounds, Triangle, Turn, UP, Vector, to_f64};
use crate::level::{Level, Surface};

/// A branch with no more triangles than this is not split.
const LEAF: usize = 4;

/// A contact whose normal is within 0.25° of its triangle's is on the face: the cosine of that angle.
const ON_FACE: f64 = 0.999_99;

/// Lengths that differ by less than this are the same, in metres.
const ROUNDING: f64 = 0.000_01;

/// An upright capsule.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    /// The centre of its lower ball.
    pub bottom: Vector,
    /// From there to the centre of its upper ball.
    pub length: f64,
    pub radius: f64,
}

/// The point of one triangle that is nearest to a capsule.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub point: Vector,
    /// From the point toward the capsule's axis.
    pub normal: Vector,
    /// The triangle's own upward normal.
    pub face: Vector,
    /// Negative where they overlap.
    pub gap: f64,
    pub surface: Surface,
}

impl Contact {
    /// Whether it is on the triangle's face, and not on an edge.
    pub fn is_on_face(&self) -> bool {
        self.normal.dot(&self.face).abs() >= ON_FACE
    }

    /// Whether `other` is only an inner edge of the surface here: it is further off, and not in front of this one's plane.
    pub fn hides(&self, other: &Self) -> bool {
        self.gap + ROUNDING < other.gap && self.normal.dot(&(other.point - self.point)) < ROUNDING
    }
}

/// How deep the deepest of `contacts` is, or zero if none overlaps.
pub fn depth(contacts: &[Contact]) -> f64 {
    contacts.iter().fold(0.0, |depth, contact| depth.max(-contact.gap))
}

/// What one-way triangles are to a character.
#[derive(Clone, Copy)]
pub enum OneWay {
    Solid,
    Absent,
    /// Solid only for a move of a ball of this `radius`, between these centres, that starts or ends above them.
    FromAbove {
        from: Vector,
        to: Vector,
        radius: f64,
        /// The character starts partly inside a one-way solid, whose underside is no floor.
        is_in_a_slab: bool,
    },
}

impl OneWay {
    fn keeps(&self, triangle: &Triangle) -> bool {
        let Self::FromAbove { from, to, radius, is_in_a_slab } = *self else { return matches!(self, Self::Solid) };
        // Near its rim, one who starts above a floor may roll off and then pass through.
        let stays_over = triangle.covers(from) && triangle.covers(to);
        let is_floor = triangle.normal.y > FRAC_1_SQRT_2 && triangle.height_of(from) >= radius - OVERLAP;
        let away = to - triangle.nearest_to_point(to);
        (stays_over && is_floor && !is_in_a_slab) || (away.norm() >= radius - OVERLAP && away.y > 0.0)
    }
}

/// A clone shares the triangles. Branch `i` of the tree has the branches `2i + 1` and `2i + 2`, each with one half of them.
#[derive(Clone)]
pub struct Terrain {
    triangles: Arc<[Triangle]>,
    branches: Arc<[Bounds]>,
    /// From the frame of the queries to that of the triangles, if they differ.
    turn: Option<Turn>,
    /// The box around the one-way triangles, if there are any.
    one_way_bounds: Option<Arc<Bounds>>,
    one_way: OneWay,
}

impl Terrain {
    pub fn of(level: &Level) -> Self {
        Self::of_shapes(level.solids.iter().map(|solid| (&solid.shape, solid.pose, solid.surface)))
    }

    pub fn of_shapes<'a>(shapes: impl IntoIterator<Item = (&'a SharedShape, Pose, Surface)>) -> Self {
        let triangles_of = |(shape, pose, surface)| {
            corners(shape, pose).into_iter().filter_map(move |corners| Triangle::new(corners, surface))
        };
        let mut triangles: Vec<_> = shapes.into_iter().flat_map(triangles_of).collect();
        let mut branches = Vec::new();
        split(&mut triangles, 0, &mut branches);
        let one_way = triangles.iter().filter(|triangle| triangle.surface.one_way);
        let one_way_bounds = one_way.map(|triangle| triangle.bounds).reduce(Bounds::merged).map(Arc::new);
        Self {
            triangles: triangles.into(),
            branches: branches.into(),
            turn: None,
            one_way_bounds,
            one_way: OneWay::Solid,
        }
    }

    /// The same triangles, for queries in a character's local frame, which `basis` takes to the world.
    pub fn turned(self, basis: Turn) -> Self {
        Self { turn: (basis != Turn::identity()).then_some(basis), ..self }
    }

    pub fn has_one_way(&self) -> bool {
        self.one_way_bounds.is_some()
    }

    /// Whether `capsule` is more than a touch inside a one-way triangle that could be a floor.
    pub fn is_in_a_slab(&self, capsule: Capsule) -> bool {
        let is_sunk = |contact: &Contact| contact.gap < -OVERLAP && contact.face.y.abs() > FRAC_1_SQRT_2;
        let region = Bounds::around(capsule.bottom, capsule.bottom + UP * capsule.length, capsule.radius);
        let is_near =
            self.one_way_bounds.as_ref().is_some_and(|bounds| self.turn.is_some() || bounds.intersects(&region));
        is_near && self.contacts(capsule, 0.0).iter().any(|contact| contact.surface.one_way && is_sunk(contact))
    }

    pub fn with_one_way(self, one_way: OneWay) -> Self {
        Self { one_way, ..self }
    }

    /// No triangle reaches farther from the origin than this, along each axis.
    pub fn half_extents(&self) -> Vector {
        let leaves = self.triangles.iter().take(LEAF).map(|triangle| triangle.bounds);
        let boxes = self.branches.first().copied().into_iter().chain(leaves);
        boxes.fold(Vector::zeros(), |half, bounds| half.sup(&Vector::from(bounds.max)).sup(&-Vector::from(bounds.min)))
    }

    /// Calls `visit` for every triangle whose box intersects `region`.
    pub fn search(&self, region: &Bounds, visit: &mut impl FnMut(&Triangle)) {
        let mut visit = |triangle: &Triangle| {
            if !triangle.surface.one_way || self.one_way.keeps(triangle) {
                visit(triangle);
            }
        };
        let Some(turn) = self.turn else { return self.search_branch(&self.triangles, 0, region, &mut visit) };
        self.search_branch(&self.triangles, 0, &region.turned(&turn), &mut |triangle| {
            if let Some(local) = triangle.turned(&turn.inverse()).filter(|local| local.bounds.intersects(region)) {
                visit(&local);
            }
        });
    }

    /// A contact for every triangle that is within `reach` of `capsule`.
    pub fn contacts(&self, capsule: Capsule, reach: f64) -> Vec<Contact> {
        let Capsule { bottom, length, radius } = capsule;
        let mut contacts = Vec::new();
        self.search(&Bounds::around(bottom, bottom + UP * length, radius + reach), &mut |triangle| {
            let over_plane = triangle.height_of(bottom);
            if over_plane.max(-over_plane - length * triangle.normal.y) > radius + reach
                || triangle.is_beside(bottom, radius + reach + ROUNDING)
            {
                return;
            }
            let (on_axis, point) = triangle.nearest_to_vertical_segment(bottom, length);
            let distance = (on_axis - point).norm();
            if distance <= radius + reach {
                let normal = if distance > 0.0 { (on_axis - point) / distance } else { triangle.normal };
                let Triangle { normal: face, surface, .. } = *triangle;
                contacts.push(Contact { point, normal, face, gap: distance - radius, surface });
            }
        });
        contacts
    }

    /// A point where the segment from `start` to `end` goes through a triangle.
    pub fn crossing(&self, start: Vector, end: Vector) -> Option<Vector> {
        let mut found = None;
        self.search(&Bounds::around(start, end, 0.0), &mut |triangle| {
            let is_downward = triangle.normal.y > FRAC_1_SQRT_2 && triangle.normal.dot(&(end - start)) < 0.0;
            if !triangle.surface.one_way || is_downward || matches!(self.one_way, OneWay::Solid) {
                found = found.or_else(|| triangle.crossing(start, end));
            }
        });
        found
    }

    fn search_branch(&self, triangles: &[Triangle], branch: usize, region: &Bounds, visit: &mut impl FnMut(&Triangle)) {
        if triangles.len() <= LEAF {
            triangles.iter().filter(|triangle| triangle.bounds.intersects(region)).for_each(visit);
        } else if self.branches[branch].intersects(region) {
            let (low, high) = triangles.split_at(triangles.len() / 2);
            self.search_branch(low, 2 * branch + 1, region, visit);
            self.search_branch(high, 2 * branch + 2, region, visit);
        }
    }
}

/// Sorts `triangles` into two halves along the longest side of their box, and so on within each half.
fn split(triangles: &mut [Triangle], branch: usize, branches: &mut Vec<Bounds>) {
    if triangles.len() <= LEAF {
        return;
    }
    let bounds = triangles.iter().fold(triangles[0].bounds, |bounds, triangle| bounds.merged(triangle.bounds));
    branches.resize(branches.len().max(branch + 1), bounds);
    branches[branch] = bounds;

    let axis = (Vector::from(bounds.max) - Vector::from(bounds.min)).imax();
    let place = |triangle: &Triangle| triangle.bounds.min[axis] + triangle.bounds.max[axis];
    let half = triangles.len() / 2;
    triangles.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
    let (low, high) = triangles.split_at_mut(half);
    split(low, 2 * branch + 1, branches);
    split(high, 2 * branch + 2, branches);
}

/// The corners of a shape's triangles, in world space. Parry only stores the numbers, and computes nothing here.
fn corners(shape: &SharedShape, pose: Pose) -> Vec<[Vector; 3]> {
    let [x, y, z, w] = pose.rotation.to_array().map(f64::from);
    let rotation = UnitQuaternion::from_quaternion(Quaternion::new(w, x, y, z));
    let place = |point: Vector| rotation * point + to_f64(pose.translation);

    let mut triangles = Vec::new();
    if let Some(mesh) = shape.as_trimesh() {
        let points: Vec<_> = mesh.vertices().iter().map(|&point| place(to_f64(point))).collect();
        triangles.extend(mesh.indices().iter().map(|triangle| triangle.map(|index| points[index as usize])));
    }
    if let Some(cuboid) = shape.as_cuboid() {
        for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            let [a, b, c, d] = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(u, v)| {
                let mut signs = [side, u, v];
                signs.rotate_right(axis);
                place(Vector::from(signs).component_mul(&to_f64(cuboid.half_extents)))
            });
            triangles.extend([[a, b, c], [a, c, d]]);
        }
    }
    triangles
}
