//! Whether the character passed through a triangle.
//!
//! A frame shows only where a move ended. A long move may have bent around a corner or over a hill, so a straight line
//! through a triangle counts only if there is no way around that is short enough.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::geometry::{UP, Vector, horizontal, nearest_on_segment, to_f32};
use super::terrain::depth;
use super::{FaultKind, Motion, OVERLAP};

/// After this many cells, the search gives up and assumes that there is a way around.
const LONGEST_SEARCH: usize = 200_000;

/// A way may always be this many times as long as the straight line, so that rounding does not rule that line out.
const STRAIGHT: f64 = 1.001;

const NEIGHBOURS: [[i32; 3]; 6] = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/// Follows the bottom, the middle and the top of the body's axis. `range` is how far it could go horizontally.
pub fn judge(motion: &Motion, range: f64) -> Option<FaultKind> {
    let capsule = motion.body.solid_capsule(Vector::zeros(), motion.crouched);
    // A triangle that the axis went through is still within the move's length of it, and so is a deep contact.
    if motion.displacement().norm() + depth(motion.contacts) < capsule.radius - OVERLAP {
        return None;
    }
    let could_bend = range + motion.displacement().y.abs() > capsule.radius;
    // Of a capsule that has turned, only the lower ball is known to have gone straight.
    let fractions: &[f64] = if motion.has_turned { &[0.0] } else { &[0.5, 0.0, 1.0] };
    fractions.iter().find_map(|fraction| {
        let offset = capsule.bottom + UP * (capsule.length * fraction);
        let at = motion.terrain.crossing(motion.from + offset, motion.to + offset)?;
        let detour =
            Detour { motion, start: motion.from + offset, end: motion.to + offset, range, cell: capsule.radius };
        (!(could_bend && detour.exists())).then(|| FaultKind::PassedThrough { at: to_f32(at) })
    })
}

/// Whether open steps on a grid of this `cell` size lead from `start` to `end`, through places that are in range.
pub fn find_way(
    start: Vector,
    end: Vector,
    cell: f64,
    is_open: impl Fn(Vector, Vector) -> bool,
    is_in_range: impl Fn(Vector) -> bool,
) -> bool {
    let place = |index: [i32; 3]| start + Vector::from(index.map(f64::from)) * cell;
    let mut reached = BTreeSet::from([[0; 3]]);
    let mut nearest_first = BinaryHeap::from([(Reverse(0), [0; 3])]);
    while let Some((_, index)) = nearest_first.pop() {
        let here = place(index);
        if ((end - here).norm() < cell && is_open(here, end)) || reached.len() > LONGEST_SEARCH {
            return true;
        }
        for next in NEIGHBOURS.map(|step| [0, 1, 2].map(|axis| index[axis] + step[axis])) {
            let there = place(next);
            if !reached.contains(&next) && is_in_range(there) && is_open(here, there) {
                reached.insert(next);
                nearest_first.push((Reverse(((end - there).norm() / cell) as u64), next));
            }
        }
    }
    false
}

/// A search on a grid as fine as the body's radius, so that any gap that the body fits through has a row of cells in it.
struct Detour<'a> {
    motion: &'a Motion<'a>,
    start: Vector,
    end: Vector,
    range: f64,
    cell: f64,
}

impl Detour<'_> {
    fn exists(&self) -> bool {
        let is_open = |from: Vector, to: Vector| self.motion.terrain.crossing(from, to).is_none();
        find_way(self.start, self.end, self.cell, is_open, |place| self.is_in_range(place))
    }

    /// Whether the move was long enough to pass through `place`, and could have been at that height.
    fn is_in_range(&self, place: Vector) -> bool {
        let (start, end, flat) = (horizontal(self.start), horizontal(self.end), horizontal(place));
        let nearest = flat + (nearest_on_segment(start, end, flat) - flat).cap_magnitude(self.cell);
        let is_near =
            (nearest - start).norm() + (end - nearest).norm() <= self.range.max((end - start).norm() * STRAIGHT);

        let body = self.motion.body;
        let apex = if self.motion.is_walk() { 0.0 } else { body.gravity * self.motion.seconds.powi(2) / 8.0 };
        let is_between = (self.start.y.min(self.end.y) - self.cell..=self.start.y.max(self.end.y) + self.cell + apex)
            .contains(&place.y);
        let legs = (self.start - self.motion.from).y + body.step_height + 2.0 * self.cell;
        let has_ground = |aside: &[i32; 3]| {
            let top = place + horizontal(Vector::from(aside.map(f64::from))) * self.cell;
            self.motion.terrain.crossing(top, top - UP * legs).is_some()
        };
        is_near && (is_between || NEIGHBOURS.iter().any(has_ground))
    }
}
