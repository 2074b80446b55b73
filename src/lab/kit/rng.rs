//! Seeded variations, and the hash behind them. Both give the same numbers on every machine and toolchain.

use parry3d::math::Vec3;

use crate::lab::KIT_SEED;
use crate::level;

/// The 64-bit FNV-1a hash of `parts`.
pub fn fnv_hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u64 {
    let bytes = parts.into_iter().flat_map(|part| part.iter().chain(&[0xff]));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// The random numbers of one variation of one check.
pub struct Rng {
    rng: level::Rng,
    /// The first variation uses no random numbers, so that a student's first failure has round, familiar values.
    is_first_variation: bool,
    /// Where `rng` would have started under the kit's own seed.
    kit_state: u64,
}

impl Rng {
    pub fn new(seed: u64, check: &str, variation: usize) -> Self {
        let state =
            |seed: u64| fnv_hash([&seed.to_le_bytes()[..], check.as_bytes(), &(variation as u64).to_le_bytes()]);
        Self { rng: level::Rng(state(seed)), is_first_variation: variation == 0, kit_state: state(KIT_SEED) }
    }

    /// The numbers of the fixed questions, which are the same on every seed.
    pub fn fixed() -> Self {
        Self::new(KIT_SEED, "fixed", 1)
    }

    /// Starts again with the numbers that students see, whatever the seed.
    ///
    /// This is for a check of all functions together. Whether a small error shows in so long a scene is a matter of
    /// luck, and no fixed question could settle it.
    pub fn ignore_seed(&mut self) {
        self.rng = level::Rng(self.kit_state);
    }

    /// A number of whole hundredths from `low` to `high`, or `usual` in the first variation.
    pub fn vary(&mut self, usual: f32, low: f32, high: f32) -> f32 {
        if self.is_first_variation {
            usual
        } else {
            ((low + (high - low) * self.rng.next_f32()) * 100.0).round() / 100.0
        }
    }

    /// A whole number from 0 and below `count`, or 0 in the first variation.
    pub fn below(&mut self, count: usize) -> usize {
        if self.is_first_variation { 0 } else { ((self.rng.next_f32() * count as f32) as usize).min(count - 1) }
    }

    /// 1 or -1.
    pub fn sign(&mut self) -> f32 {
        [1.0, -1.0][self.below(2)]
    }

    /// A random position for a scene, so that no answer can rely on being at the origin.
    pub fn place(&mut self) -> Vec3 {
        Vec3::new(self.vary(0.0, -12.0, 12.0), self.vary(0.0, -6.0, 6.0), self.vary(0.0, -12.0, 12.0))
    }

    /// Shuffles `items`. The first variation leaves them in order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 0..items.len() {
            items.swap(index, index + self.below(items.len() - index));
        }
    }
}
