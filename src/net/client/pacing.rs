//! The client's two game clocks. Its own ticks run ahead of the host, and the other bodies are shown behind it.

use std::collections::VecDeque;

use super::clock::Clock;
use crate::net::protocol::{Arrival, MAX_LEAD, STATE_INTERVAL};
use crate::sim::TickRate;

/// The own clock is set so that this fraction of the host's reports say that inputs had [`SPARE`] seconds to spare.
/// That covers the loss of a few packets in a row, and one bad moment does not move it.
const IN_TIME: f64 = 0.9;
const SPARE: f64 = 0.035;

/// The others are shown this many states behind the newest, so that one can be lost and the next be late.
const STATES_BEHIND: f64 = 2.25;

pub struct Pacing {
    rate: TickRate,
    own: Clock,
    others: Clock,
    /// What the newest state says of the others' clock. Those before it in one update had waited for a slow picture.
    newest_sample: Option<f64>,
    /// For each recent tick, the offset of the own clock at which it ran.
    offsets: VecDeque<(u64, f64)>,
}

impl Pacing {
    /// A state with the host's `time` has arrived `now`. All three are in seconds.
    pub fn new(rate: TickRate, time: f64, now: f64, round_trip: f64) -> Self {
        // The state took half of the round trip to come, and an input takes the other half.
        let own = Clock::new(time + round_trip.min(MAX_LEAD / 2.0) + SPARE - now, IN_TIME);
        let others = Clock::new(time - delay(rate) - now, 1.0 - IN_TIME);
        Self { rate, own, others, newest_sample: None, offsets: VecDeque::new() }
    }

    /// Learns from a state that has arrived.
    pub fn measure(&mut self, time: f64, now: f64, closest_call: Option<Arrival>) {
        self.newest_sample = Some(time - delay(self.rate) - now);
        // The report is about an offset of the past, and not the present one. So the clock never overshoots.
        if let Some(Arrival { tick, slack }) = closest_call
            && let Some((_, offset)) = self.offsets.iter().find(|&&(ran, _)| ran == tick)
        {
            self.own.measure(offset - f64::from(slack) + SPARE);
        }
    }

    pub fn steer(&mut self, seconds: f64) {
        if let Some(sample) = self.newest_sample.take() {
            self.others.measure(sample);
        }
        self.own.steer(seconds);
        self.others.steer(seconds);
    }

    /// The tick, with its fraction, that the own clock has reached.
    pub fn own_tick(&self, now: f64) -> f64 {
        (now + self.own.offset) * self.hz()
    }

    /// The tick, with its fraction, at which the others are shown beside an own `tick`.
    pub fn others_tick(&self, tick: u64) -> f64 {
        tick as f64 + (self.others.offset - self.own.offset) * self.hz()
    }

    /// Notes that `tick` has run, in the update after the one at the time `last_update`.
    pub fn note_tick(&mut self, tick: u64, last_update: f64) {
        // When the clock jumps ahead, the ticks that it passes over run later than it says.
        self.offsets.push_back((tick, self.own.offset.min(tick as f64 / self.hz() - last_update)));
        if self.offsets.len() as u64 > self.rate.ticks_in(2.0 * MAX_LEAD) {
            self.offsets.pop_front();
        }
    }

    fn hz(&self) -> f64 {
        self.rate.hz().into()
    }
}

/// How long the others are shown behind the newest state, in seconds.
fn delay(rate: TickRate) -> f64 {
    STATES_BEHIND * rate.ticks_in(STATE_INTERVAL) as f64 / f64::from(rate.hz())
}
