//! The planes that one move has run into so far, and the nearest point that they leave.

use parry3d::math::Vec3;

use super::clip;
use crate::controller::Plane;
use crate::controller::collision::tolerance::{OVERLAP, ROUNDING};

/// The most planes that one move collects.
pub const MAX_PLANES: usize = 16;

/// A plane that forbids the start by less than this is simply moved back, in metres. It then allows an overlap of that
/// much, which must be an acceptable one. A deeper overlap is resolved wherever there is room.
pub const MAX_PLANE_SHIFT: f32 = 0.75 * OVERLAP;

/// Whether adding `plane` would change the solution `tried`.
pub fn restricts(plane: &Plane, tried: Vec3) -> bool {
    plane.depth(tried) > ROUNDING / 4.0
}

/// The plane for an obstacle that the move to `tried` ran into, but that the start, at the origin, is clear of.
///
/// On a round obstacle, the tangent plane at the target may forbid the start. Such a plane would push a
/// character that only asked to slide, so the one measured at the start takes its place.
pub fn plane_allowing_start(at_target: Plane, at_start: impl FnOnce() -> Option<Plane>, tried: Vec3) -> Option<Plane> {
    let usable =
        |plane: Plane| Some(Plane { offset: plane.offset.min(0.0), ..plane }).filter(|plane| restricts(plane, tried));
    if at_target.offset <= MAX_PLANE_SHIFT {
        usable(at_target)
    } else {
        at_start().and_then(usable).or_else(|| usable(at_target))
    }
}

/// A move that is being solved.
pub struct Planes {
    list: [Plane; MAX_PLANES],
    count: usize,
    wish: Vec3,
    /// Where the character would be if it did nothing: at its start, or where its ground takes it.
    idle: Vec3,
    tolerance: f32,
}

impl Planes {
    pub fn new(wish: Vec3, idle: Vec3) -> Self {
        Self { list: [Plane::default(); MAX_PLANES], count: 0, wish, idle, tolerance: ROUNDING }
    }

    /// An overlap deeper than this needs a plane.
    pub fn tolerance(&self) -> f32 {
        self.tolerance
    }

    /// Adds a plane, and gives the allowed point that is now nearest to the wish.
    pub fn add(&mut self, plane: Plane) -> Option<Vec3> {
        *self.list.get_mut(self.count)? = plane;
        self.count += 1;

        let further_than_idle = |point: &Vec3| point.distance(self.wish) > self.idle.distance(self.wish) + OVERLAP;
        match self.nearest() {
            Some(point) if !further_than_idle(&point) => Some(point),
            _ => {
                self.accept_small_overlaps();
                self.nearest()
            }
        }
    }

    fn nearest(&self) -> Option<Vec3> {
        clip::clip(self.wish, &self.list[..self.count])
    }

    /// In a tight place, resolving a tiny overlap would take a long move, or be impossible.
    fn accept_small_overlaps(&mut self) {
        self.tolerance = OVERLAP;
        for plane in &mut self.list[..self.count] {
            let depth = plane.depth(self.idle);
            if (0.0..=OVERLAP).contains(&depth) {
                plane.offset -= depth;
            }
        }
    }
}
