//! A line that is made worse on purpose, to learn from.

use std::time::Duration;

use crate::level::Rng;

/// The most packets that are held back. A line with more in flight loses them.
const MAX_IN_FLIGHT: usize = 4096;

/// What a client adds to its line. The default adds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Conditions {
    /// Added to the round trip: half on the way to the host, and half on the way back.
    pub lag: Duration,
    /// Each packet takes up to this much longer, at random, so some overtake others.
    pub jitter: Duration,
    /// The fraction of packets that is lost in each direction, from 0 to 1.
    pub loss: f32,
}

impl Conditions {
    /// A line with this `lag`, `jitter` and `loss`.
    pub fn new(lag: Duration, jitter: Duration, loss: f32) -> Self {
        Self { lag, jitter, loss }
    }
}

/// One direction of such a line.
pub struct DelayLine {
    /// Each packet, and when it arrives, in that order.
    in_flight: Vec<(Duration, Vec<u8>)>,
    rng: Rng,
}

impl DelayLine {
    pub fn new(seed: u64) -> Self {
        Self { in_flight: Vec::new(), rng: Rng(seed) }
    }

    pub fn push(&mut self, packet: Vec<u8>, now: Duration, conditions: Conditions) {
        if self.rng.next_f32() < conditions.loss || self.in_flight.len() >= MAX_IN_FLIGHT {
            return;
        }
        let delay = (conditions.lag / 2).saturating_add(conditions.jitter.mul_f32(self.rng.next_f32()));
        let arrival = now.saturating_add(delay);
        self.in_flight.insert(self.in_flight.partition_point(|(other, _)| *other <= arrival), (arrival, packet));
    }

    pub fn take_arrived(&mut self, now: Duration) -> Vec<Vec<u8>> {
        let arrived = self.in_flight.partition_point(|(arrival, _)| *arrival <= now);
        self.in_flight.drain(..arrived).map(|(_, packet)| packet).collect()
    }
}
