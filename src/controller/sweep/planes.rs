//! The planes that one move has run into so far, and the nearest point that they leave.

use parry3d::math::Vec3;

use super::corners;
use super::tolerance::{GRAZE, OVERLAP};

/// The most planes that one move collects.
pub const MOST_PLANES: usize = 16;

/// A plane that leans across the start by less than this is only moved back, in metres. The overlap that it then allows
/// must be one that is put up with.
const LEANING: f32 = 0.75 * OVERLAP;

/// A limit on a move. It allows every `point` for which `normal.dot(point) >= offset`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plane {
    /// A unit vector that points to the allowed side.
    pub normal: Vec3,
    /// How far the plane is from the origin, along `normal`.
    pub offset: f32,
}

impl Plane {
    /// The plane that passes through `point`.
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// How far `point` is on the forbidden side; zero or less if it is allowed.
    pub fn depth(&self, point: Vec3) -> f32 {
        self.offset - self.normal.dot(point)
    }

    /// Whether adding this plane would change the answer `tried`.
    pub(super) fn forbids(&self, tried: Vec3) -> bool {
        self.depth(tried) > GRAZE / 4.0
    }

    /// This plane, moved back if need be until it allows staying put.
    pub(super) fn allowing_start(self) -> Self {
        Self { offset: self.offset.min(0.0), ..self }
    }
}

/// The plane for an obstacle that the move to `tried` ran into, but that the start, at the origin, is clear of.
///
/// A plane measured at the target may lean across the start, where the obstacle is round. Such a plane would push a
/// character that only asked to slide, so the one measured at the start takes its place.
pub fn clear_of_start(at_target: Plane, at_start: impl FnOnce() -> Option<Plane>, tried: Vec3) -> Option<Plane> {
    let usable = |plane: Plane| Some(plane.allowing_start()).filter(|plane| plane.forbids(tried));
    if at_target.offset <= LEANING {
        usable(at_target)
    } else {
        at_start().and_then(usable).or_else(|| usable(at_target))
    }
}

/// A move that is being solved.
pub struct Planes {
    list: [Plane; MOST_PLANES],
    count: usize,
    wish: Vec3,
    /// Where the character would be if it did nothing: at its start, or where its ground takes it.
    idle: Vec3,
    tolerance: f32,
}

impl Planes {
    pub fn new(wish: Vec3, idle: Vec3) -> Self {
        Self { list: [Plane::default(); MOST_PLANES], count: 0, wish, idle, tolerance: GRAZE }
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
                self.forgive_small_overlaps();
                self.nearest()
            }
        }
    }

    fn nearest(&self) -> Option<Vec3> {
        corners::clip(self.wish, &self.list[..self.count])
    }

    /// In a tight place, getting out of a hair's overlap would take a long move, or be impossible.
    fn forgive_small_overlaps(&mut self) {
        self.tolerance = OVERLAP;
        for plane in &mut self.list[..self.count] {
            let depth = plane.depth(self.idle);
            if (0.0..=OVERLAP).contains(&depth) {
                plane.offset -= depth;
            }
        }
    }
}
