//! Random numbers from a seed.

/// SplitMix64. It is written out so that no update of a dependency changes what a seed gives.
#[derive(Clone, Debug)]
pub struct Rng(pub u64);

impl Rng {
    /// A uniform number that is at least 0 and less than 1.
    pub fn next_f32(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 40) as f32 / (1 << 24) as f32
    }
}
