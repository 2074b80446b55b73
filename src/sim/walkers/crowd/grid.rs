//! Where all walkers are, in a grid that fits in the processor's cache. A crowd finds its neighbours here, and not in
//! the broad phase.

use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

/// Ends the list of a cell.
const NONE: u32 = u32::MAX;

/// A walker's collider, seen from above.
#[derive(Clone, Copy)]
pub struct Disc {
    pub collider: ColliderHandle,
    pub feet: Vec3,
    pub radius: f32,
    /// Whether it is solid, upright, and of the crowd's usual shape, so that its collider need not be read.
    pub is_typical: bool,
    /// Its place in the order of moves, until it has had its turn. The highest goes first.
    pub turn: u32,
    /// The next disc of its cell, which the grid sets.
    pub next: u32,
}

impl Disc {
    /// Whether the two are within `gap` metres of each other.
    #[inline]
    pub fn is_near(&self, other: &Self, gap: f32) -> bool {
        let reach = self.radius + other.radius + gap;
        (other.feet - self.feet).with_y(0.0).length_squared() <= reach * reach
    }
}

/// Square cells on the ground. They wrap around, so a few serve a world of any size.
pub struct Grid {
    /// Each stays in the cell that it started in.
    pub discs: Vec<Disc>,
    /// The first disc of each cell.
    first: Vec<u32>,
    cells_per_metre: f64,
    /// A power of two.
    side: usize,
}

impl Grid {
    /// A grid in which each disc can find those that are now within `gap` metres of it.
    pub fn new(discs: Vec<Disc>, gap: f32) -> Self {
        let largest = discs.iter().map(|disc| disc.radius).fold(0.0, f32::max);
        // All that a disc must find is then within half a cell of it, and so in a square of four cells.
        let cells_per_metre = 0.5 / f64::from(2.0 * largest + gap);
        let side = discs.len().isqrt().next_power_of_two().max(2);
        let mut grid = Self { discs, first: vec![NONE; side * side], cells_per_metre, side };
        for index in 0..grid.discs.len() {
            let cell = grid.index(grid.cell(grid.discs[index].feet, 0.0));
            grid.discs[index].next = std::mem::replace(&mut grid.first[cell], index as u32);
        }
        grid
    }

    /// Visits the other discs in the cells around the one at `index`, which must be where it started.
    #[inline]
    pub fn visit_around(&self, index: usize, mut visit: impl FnMut(&Disc)) {
        let [column, row] = self.cell(self.discs[index].feet, -0.5);
        let first = |right, down| self.first[self.index([column + right, row + down])];
        for mut other in [first(0, 0), first(1, 0), first(0, 1), first(1, 1)] {
            while let Some(disc) = self.discs.get(other as usize) {
                if other as usize != index {
                    visit(disc);
                }
                other = disc.next;
            }
        }
    }

    /// The column and the row of the cell that is `offset` cells along X and Z from `place`.
    #[inline(always)]
    fn cell(&self, place: Vec3, offset: f64) -> [usize; 2] {
        // In `f32`, the cells would be centimetres out far from the origin. The large number makes the cast round down.
        let along = |metres: f32| (f64::from(metres) * self.cells_per_metre + (f64::from(u32::MAX) + offset)) as i64;
        [along(place.x) as usize & (self.side - 1), along(place.z) as usize & (self.side - 1)]
    }

    #[inline(always)]
    fn index(&self, [column, row]: [usize; 2]) -> usize {
        (column & (self.side - 1)) + (row & (self.side - 1)) * self.side
    }
}
