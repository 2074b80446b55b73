//! Sorts places into waves, so that no two in one wave are close.
//!
//! The ground is cut into square cells, and they get four colours, so that cells of one colour never touch. A wave
//! takes one place from each cell of one colour.

use parry3d::math::Vec3;

const COLOURS: usize = 4;

/// A cell gives this many places to waves. Any more in it are left out.
const MAX_PER_CELL: usize = 3;

pub const WAVES: usize = COLOURS * MAX_PER_CELL;

/// There are at least this many counters for each place.
const COUNTERS_PER_PLACE: usize = 6;

pub struct Waves {
    cells_per_metre: f32,
    /// How many places each cell has given. The grid wraps around, which can only put a place into a later wave.
    counters: Vec<u8>,
    /// A power of two.
    side: usize,
}

impl Waves {
    /// Ready for about `count` places, which will be at least `distance` apart within a wave, as seen from above.
    pub fn new(count: usize, distance: f32) -> Self {
        let side = (count * COUNTERS_PER_PLACE).isqrt().next_power_of_two();
        Self { cells_per_metre: distance.recip(), counters: vec![0; side * side], side }
    }

    /// The wave for one more place, unless its cell is full.
    pub fn join(&mut self, place: Vec3) -> Option<usize> {
        // In `f32`, the cells would be centimetres out far from the origin.
        let cell = |metres: f32| (f64::from(metres) * f64::from(self.cells_per_metre)).floor() as i64 as usize;
        let (x, z) = (cell(place.x) & (self.side - 1), cell(place.z) & (self.side - 1));
        let counter = &mut self.counters[x + z * self.side];
        let rank = usize::from(std::mem::replace(counter, counter.saturating_add(1)));
        (rank < MAX_PER_CELL).then_some(rank * COLOURS + x % 2 + z % 2 * 2)
    }
}
