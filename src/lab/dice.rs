//! Seeded variations, and the hash behind them. Both give the same numbers on every machine and toolchain.

/// The 64-bit FNV-1a hash of `parts`.
pub fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u64 {
    let bytes = parts.into_iter().flat_map(|part| part.iter().chain(&[0xff]));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// The random numbers of one variation of one check.
pub struct Dice {
    state: u64,
    /// The first variation takes no chances, so that a student's first failure has round, familiar numbers.
    plain: bool,
}

impl Dice {
    pub fn new(seed: u64, check: &str, variation: usize) -> Self {
        let state = digest([&seed.to_le_bytes()[..], check.as_bytes(), &(variation as u64).to_le_bytes()]);
        Self { state, plain: variation == 0 }
    }

    /// A number of whole hundredths from `low` to `high`, or `usual` in the first variation.
    pub fn vary(&mut self, usual: f32, low: f32, high: f32) -> f32 {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let share = (self.state >> 40) as f32 / (1 << 24) as f32;
        if self.plain { usual } else { ((low + (high - low) * share) * 100.0).round() / 100.0 }
    }
}
