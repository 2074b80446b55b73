//! The tick number, and the time that it stands for.

use serde::{Deserialize, Serialize};

use crate::sim::TickRate;
use crate::sim::snapshot::check::{MAX_COUNT, is_time};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    rate: TickRate,
    tick: u64,
    /// The tick and the time at which the rate last changed. Counting from there keeps rounding errors from adding up.
    base_tick: u64,
    base_time: f64,
}

impl Clock {
    pub fn new(rate: TickRate) -> Self {
        Self { rate, tick: 0, base_tick: 0, base_time: 0.0 }
    }

    pub fn rate(&self) -> TickRate {
        self.rate
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Seconds since tick 0.
    pub fn time(&self) -> f64 {
        self.base_time + (self.tick - self.base_tick) as f64 / f64::from(self.rate.hz())
    }

    /// For one that was read from a snapshot.
    pub fn is_valid(&self) -> bool {
        (self.base_tick..=MAX_COUNT).contains(&self.tick) && is_time(self.base_time)
    }

    pub fn advance(&mut self) {
        self.tick += 1;
    }

    /// The same clock, at another tick since the rate last changed.
    pub fn at(self, tick: u64) -> Self {
        Self { tick: tick.max(self.base_tick), ..self }
    }

    /// Changes the length of the ticks to come.
    pub fn set_rate(&mut self, rate: TickRate) {
        *self = Self { rate, tick: self.tick, base_tick: self.tick, base_time: self.time() };
    }
}
