//! Numbers the window's ticks in the order in which they were shown, so that its trace never runs backward.

use crate::sim::{Frame, TickRate};

#[derive(Default)]
pub struct TraceClock {
    /// The tick and the time of the last frame.
    last: Option<(u64, f64)>,
}

impl TraceClock {
    /// Changes nothing until the timeline has been rewound or the level has changed.
    pub fn renumber(&mut self, frame: &mut Frame, rate: TickRate) {
        if let Some((tick, time)) = self.last.filter(|&(tick, _)| frame.tick != tick + 1) {
            frame.tick = tick + 1;
            frame.time = time + 1.0 / f64::from(rate.hz());
        }
        self.last = Some((frame.tick, frame.time));
    }
}
