//! A token bucket, which limits how often something is done.

use std::time::Duration;

pub struct Budget {
    per_second: f32,
    left: f32,
}

impl Budget {
    /// It saves up for one second at most.
    pub fn per_second(per_second: f32) -> Self {
        Self { per_second, left: per_second }
    }

    pub fn refill(&mut self, elapsed: Duration) {
        self.left = (self.left + self.per_second * elapsed.as_secs_f32()).min(self.per_second);
    }

    /// Takes one token, if there is one.
    pub fn spend(&mut self) -> bool {
        let has_one = self.left >= 1.0;
        self.left -= f32::from(has_one);
        has_one
    }
}
