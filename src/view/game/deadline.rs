//! Limits the time that one frame spends on the simulation.

use std::time::Duration;

/// Reads the shell's clock: the time since any fixed instant.
pub type Clock<'a> = &'a dyn Fn() -> Duration;

#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    clock: Clock<'a>,
    at: Duration,
}

impl<'a> Deadline<'a> {
    pub fn after(budget: Duration, clock: Clock<'a>) -> Self {
        Self { clock, at: clock() + budget }
    }

    pub fn has_passed(self) -> bool {
        (self.clock)() >= self.at
    }
}
