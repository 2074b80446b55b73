//! How much work a frame may cost: it follows the graphics device, and drops for as long as frames are slow.

/// Frames slower than this lower the quality, in seconds.
const TOO_SLOW: f32 = 1.0 / 30.0;

/// Frames faster than this leave room for a better quality, in seconds.
const FAST_ENOUGH: f32 = 1.0 / 50.0;

/// A limit is missed only by this factor, since frames that wait for a display come a little early and late.
const MARGIN: f32 = 1.08;

/// No display is slower than this, in seconds. A system that says so is mistaken.
const SLOWEST_DISPLAY: f32 = 1.0 / 23.0;

/// How long frames are timed before each decision, in seconds.
const PERIOD: f32 = 1.5;

/// The fewest frames that a decision rests on, so that one stall decides nothing.
const FEWEST_FRAMES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    pub samples: u32,
    pub sun_shadows: bool,
    /// The resolution that is drawn, as a fraction of the window's.
    pub scale: f32,
    /// Scenery past this many triangles, nearest first, is lost in fog.
    pub triangles: usize,
}

const BEST: Quality = Quality { samples: 4, sun_shadows: true, scale: 1.0, triangles: 20_000_000 };

/// From best to cheapest, each with its name in the panel.
pub const PRESETS: [(&str, Quality); 5] = [
    ("smooth edges", BEST),
    ("shadows", Quality { samples: 1, triangles: 60_000, ..BEST }),
    ("plain", Quality { samples: 1, sun_shadows: false, scale: 1.0, triangles: 40_000 }),
    ("half size", Quality { samples: 1, sun_shadows: false, scale: 0.5, triangles: 40_000 }),
    ("third size", Quality { samples: 1, sun_shadows: false, scale: 1.0 / 3.0, triangles: 20_000 }),
];

/// Picks one of the [`PRESETS`] from the frame times.
pub struct AutoQuality {
    pub preset: usize,
    pub automatic: bool,
    /// The preset to start at, and the best one to try.
    first_preset: usize,
    best_preset: usize,
    frames: Vec<f32>,
    /// How many periods of fast frames in a row there have been, and how many it takes to try a better quality.
    fast_periods: u32,
    fast_periods_needed: u32,
    /// The median frame time of the last period, in seconds.
    median: Option<f32>,
}

impl AutoQuality {
    pub fn new(software: bool) -> Self {
        let (preset, best_preset) = if software { (2, 1) } else { (0, 0) };
        Self {
            preset,
            automatic: true,
            first_preset: preset,
            best_preset,
            frames: Vec::new(),
            fast_periods: 0,
            fast_periods_needed: 1,
            median: None,
        }
    }

    pub fn quality(&self) -> Quality {
        PRESETS[self.preset].1
    }

    pub fn frames_per_second(&self) -> Option<f32> {
        self.median.map(f32::recip)
    }

    /// Starts again, as a new level may be cheaper to draw.
    pub fn reset(&mut self) {
        if self.automatic {
            self.preset = self.first_preset;
        }
        self.frames.clear();
    }

    /// `refresh_interval` is the display's, in seconds. No frame can come sooner, however cheap it is.
    pub fn record_frame(&mut self, seconds: f32, refresh_interval: Option<f32>) {
        self.frames.push(seconds);
        if self.frames.len() < FEWEST_FRAMES || self.frames.iter().sum::<f32>() < PERIOD {
            return;
        }
        self.frames.sort_by(f32::total_cmp);
        let median = self.frames[self.frames.len() / 2];
        self.frames.clear();
        self.median = Some(median);
        let display = refresh_interval.filter(|&interval| interval < SLOWEST_DISPLAY).unwrap_or_default();
        self.fast_periods = if median < FAST_ENOUGH.max(display * MARGIN) { self.fast_periods + 1 } else { 0 };
        if self.automatic && median > TOO_SLOW.max(display) * MARGIN {
            self.preset = (self.preset + 1).min(PRESETS.len() - 1);
        } else if self.automatic && self.preset > self.best_preset && self.fast_periods >= self.fast_periods_needed {
            // Each try waits longer than the last, so that the picture does not keep flipping.
            self.preset -= 1;
            self.fast_periods = 0;
            self.fast_periods_needed = self.fast_periods_needed.saturating_mul(2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_frames_lower_the_quality_while_they_last_and_one_stall_does_not() {
        let mut auto_quality = AutoQuality::new(false);
        std::iter::once(4.0).chain([0.016; 300]).for_each(|seconds| auto_quality.record_frame(seconds, None));
        assert_eq!(auto_quality.quality(), BEST);
        (0..300).for_each(|_| auto_quality.record_frame(0.1, None));
        assert_eq!(auto_quality.preset, PRESETS.len() - 1);
        (0..3000).for_each(|_| auto_quality.record_frame(0.016, None));
        assert_eq!(auto_quality.quality(), BEST);
    }

    #[test]
    fn a_slow_display_is_not_taken_for_a_slow_card() {
        for (hertz, is_reported) in [(30.0, true), (29.97, false), (25.0, true), (23.976, true)] {
            let (mut auto_quality, interval) = (AutoQuality::new(false), 1.0_f32 / hertz);
            for jitter in [0.98, 1.01, 1.03].repeat(300) {
                auto_quality.record_frame(interval * jitter, is_reported.then_some(interval));
                assert_eq!(auto_quality.quality(), BEST, "at {hertz} Hz");
            }
        }
    }

    #[test]
    fn on_a_slow_display_missed_pictures_still_lower_the_quality_and_it_comes_back() {
        let (mut auto_quality, interval) = (AutoQuality::new(false), 1.0 / 30.0);
        (0..60).for_each(|_| auto_quality.record_frame(2.0 * interval, Some(interval)));
        assert_ne!(auto_quality.quality(), BEST);
        (0..900).for_each(|_| auto_quality.record_frame(interval, Some(interval)));
        assert_eq!(auto_quality.quality(), BEST);
    }
}
