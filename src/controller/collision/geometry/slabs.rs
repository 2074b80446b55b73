//! An index of 64 boxes, which finds those that another box may overlap in six lookups.
//!
//! Each axis of a region is cut into slabs. For each slab, one mask has a bit for every box that starts in it or
//! before it, and another for every box that ends in it or after it.

use super::{Boxes, F32x4, LANES, Region};

/// The boxes that one index holds: one for each bit of a mask.
pub const BATCH: usize = u64::BITS as usize;

/// The slabs along each axis. Around a person, each is about 5 cm wide or 15 cm high.
const SLABS: usize = 32;

/// Says which slab a coordinate is in. What is outside the region is in its first or last slab.
#[derive(Clone, Copy, Default)]
pub struct SlabGrid {
    mins: F32x4,
    maxs: F32x4,
    slabs_per_metre: F32x4,
}

/// For X, Y and Z, a slab that is counted from the low side; and then for each, one that is counted from the high side.
#[derive(Clone, Copy, Default)]
pub struct SlabRange([[i32; 4]; 2]);

impl SlabGrid {
    pub fn new(region: &Region) -> Self {
        let (mins, maxs) = region.corners();
        Self { mins, maxs, slabs_per_metre: SLABS as f32 / (maxs - mins).never_zero() }
    }

    /// What to look up for the boxes that overlap `region`.
    #[inline(always)]
    pub fn range_of(&self, region: &Region) -> SlabRange {
        let (mins, maxs) = region.corners();
        SlabRange([slab((maxs - self.mins) * self.slabs_per_metre), slab((self.maxs - mins) * self.slabs_per_metre)])
    }
}

#[inline(always)]
fn slab(place: F32x4) -> [i32; 4] {
    place.clamp(F32x4::ZERO, F32x4::splat((SLABS - 1) as f32)).truncated()
}

/// For each slab, a mask for each side of each axis, in the order of a [`SlabRange`].
#[derive(Clone)]
pub struct SlabIndex([[u64; 6]; SLABS]);

impl SlabIndex {
    /// Indexes the first `count` of `boxes`. The other bits are always found.
    #[inline]
    pub fn fill<'a>(&mut self, grid: &SlabGrid, boxes: impl Iterator<Item = &'a Boxes>, count: usize) {
        let [mins, maxs, scale] = [grid.mins, grid.maxs, grid.slabs_per_metre].map(F32x4::to_array);
        self.0[0] = [u64::MAX.unbounded_shl(count as u32); 6];
        for (group, boxes) in boxes.enumerate() {
            for axis in 0..3 {
                let starts = slab((boxes.mins[axis] - mins[axis]) * scale[axis]);
                let ends = slab((maxs[axis] - boxes.maxs[axis]) * scale[axis]);
                for lane in 0..LANES {
                    let bit = 1 << (group * LANES + lane);
                    self.0[starts[lane] as usize % SLABS][axis] |= bit;
                    self.0[ends[lane] as usize % SLABS][axis + 3] |= bit;
                }
            }
        }
        let mut so_far = [0; 6];
        for masks in &mut self.0 {
            so_far = std::array::from_fn(|side| so_far[side] | masks[side]);
            *masks = so_far;
        }
    }

    /// A bit for each box that may overlap the region that `range` was made for.
    #[inline(always)]
    pub fn find(&self, range: &SlabRange) -> u64 {
        let mask = |side: usize| self.0[range.0[side / 3][side % 3] as usize % SLABS][side];
        mask(0) & mask(1) & mask(2) & mask(3) & mask(4) & mask(5)
    }
}

impl Default for SlabIndex {
    fn default() -> Self {
        Self([[0; 6]; SLABS])
    }
}
