//! How much work a frame may cost: it follows the graphics device, and drops for as long as frames are slow.

/// Frames slower than this lower the quality, in seconds.
const TOO_SLOW: f32 = 1.0 / 30.0;

/// Frames faster than this leave room for a better quality, in seconds.
const ROOM_TO_SPARE: f32 = 1.0 / 50.0;

/// How long frames are watched before each decision, in seconds.
const WATCH: f32 = 1.5;

/// The fewest frames that a decision rests on, so that one stall decides nothing.
const FEWEST_FRAMES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    pub samples: u32,
    pub sun_shadows: bool,
    /// The share of the window's width and height that is really drawn.
    pub scale: f32,
    /// Scenery past this many triangles, nearest first, is lost in fog.
    pub triangles: usize,
}

const BEST: Quality = Quality { samples: 4, sun_shadows: true, scale: 1.0, triangles: 20_000_000 };

/// From best to cheapest, each with its name in the panel.
pub const LADDER: [(&str, Quality); 5] = [
    ("smooth edges", BEST),
    ("shadows", Quality { samples: 1, triangles: 60_000, ..BEST }),
    ("plain", Quality { samples: 1, sun_shadows: false, scale: 1.0, triangles: 40_000 }),
    ("half size", Quality { samples: 1, sun_shadows: false, scale: 0.5, triangles: 40_000 }),
    ("third size", Quality { samples: 1, sun_shadows: false, scale: 1.0 / 3.0, triangles: 20_000 }),
];

/// Picks a rung of [`LADDER`].
pub struct Governor {
    pub rung: usize,
    pub automatic: bool,
    /// Where it starts, and the best that it tries.
    first_rung: usize,
    best_rung: usize,
    frames: Vec<f32>,
    /// How many fast spells in a row there have been, and how many it takes to try a better quality.
    fast_spells: u32,
    patience: u32,
    /// The median of the frames last watched, in seconds.
    typical: Option<f32>,
}

impl Governor {
    pub fn new(software: bool) -> Self {
        let (rung, best_rung) = if software { (2, 1) } else { (0, 0) };
        Self {
            rung,
            automatic: true,
            first_rung: rung,
            best_rung,
            frames: Vec::new(),
            fast_spells: 0,
            patience: 1,
            typical: None,
        }
    }

    pub fn quality(&self) -> Quality {
        LADDER[self.rung].1
    }

    pub fn frames_a_second(&self) -> Option<f32> {
        self.typical.map(f32::recip)
    }

    /// Starts again, as a new level may be cheaper to draw.
    pub fn start_over(&mut self) {
        if self.automatic {
            self.rung = self.first_rung;
        }
        self.frames.clear();
    }

    pub fn frame_took(&mut self, seconds: f32) {
        self.frames.push(seconds);
        if self.frames.len() < FEWEST_FRAMES || self.frames.iter().sum::<f32>() < WATCH {
            return;
        }
        self.frames.sort_by(f32::total_cmp);
        let typical = self.frames[self.frames.len() / 2];
        self.frames.clear();
        self.typical = Some(typical);
        self.fast_spells = if typical < ROOM_TO_SPARE { self.fast_spells + 1 } else { 0 };
        if self.automatic && typical > TOO_SLOW {
            self.rung = (self.rung + 1).min(LADDER.len() - 1);
        } else if self.automatic && self.rung > self.best_rung && self.fast_spells >= self.patience {
            // Each try waits longer than the last, so that the picture does not keep flipping.
            (self.rung, self.fast_spells, self.patience) = (self.rung - 1, 0, self.patience.saturating_mul(2));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_frames_lower_the_quality_while_they_last_and_one_stall_does_not() {
        let mut governor = Governor::new(false);
        std::iter::once(4.0).chain([0.016; 300]).for_each(|seconds| governor.frame_took(seconds));
        assert_eq!(governor.quality(), BEST);
        (0..300).for_each(|_| governor.frame_took(0.1));
        assert_eq!(governor.rung, LADDER.len() - 1);
        (0..3000).for_each(|_| governor.frame_took(0.016));
        assert_eq!(governor.quality(), BEST);
    }
}
