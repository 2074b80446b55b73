//! A game clock that runs beside the client's own, and is steered gently to where the measurements say it should be.

use std::collections::VecDeque;

/// How many measurements count: those of three seconds of states.
const SAMPLES: usize = 60;

/// The clock runs at most this fraction faster or slower, which nobody notices.
const SLEW: f64 = 0.05;

/// An error larger than this is corrected at once, in seconds.
const JUMP: f64 = 0.1;

/// The first guess counts as this many measurements, so that the first few real ones do not decide alone.
const FIRST_GUESS: usize = 3;

/// The most that is added for a line whose measurements are far apart, in seconds.
const MAX_CAUTION: f64 = 0.05;

pub struct Clock {
    /// The game's time less the client's, in seconds.
    pub offset: f64,
    /// What each recent measurement says that the offset should be.
    samples: VecDeque<f64>,
    /// The fraction of the measurements that the offset is kept above.
    quantile: f64,
    target: f64,
}

impl Clock {
    pub fn new(offset: f64, quantile: f64) -> Self {
        Self { offset, samples: [offset; FIRST_GUESS].into(), quantile, target: offset }
    }

    pub fn measure(&mut self, offset: f64) {
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(offset);
        let mut sorted = Vec::from(self.samples.clone());
        sorted.sort_by(f64::total_cmp);
        let [median, quantile] = [0.5, self.quantile].map(|share| sorted[(share * sorted.len() as f64) as usize]);
        // The further the quantile is from the median, the further the rest are beyond it.
        self.target = quantile + (quantile - median).clamp(-MAX_CAUTION, MAX_CAUTION);
    }

    pub fn steer(&mut self, seconds: f64) {
        let error = self.target - self.offset;
        self.offset += if error.abs() > JUMP { error } else { error.clamp(-SLEW * seconds, SLEW * seconds) };
    }
}
