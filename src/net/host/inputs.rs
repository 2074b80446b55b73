//! One player's inputs at the host: they wait for their tick, and are limited to what a player can do.

use std::collections::VecDeque;

use crate::net::protocol::{Arrival, Inputs, MAX_LEAD, limit_input};
use crate::net::rules::TickInput;
use crate::sim::{Input, TickRate};

/// Keys stay held for this long after a player's inputs stop coming, and a press may come this late, in seconds.
const PATIENCE: f64 = 0.25;

/// The shortest time between two presses of fire, and likewise of use, put-right and respawn, in seconds.
const PRESS_INTERVAL: f64 = 0.1;

pub struct InputQueue {
    rate: TickRate,
    /// In the order of their ticks. Some may be late.
    waiting: VecDeque<TickInput>,
    /// The newest tick that an input has come for.
    pub acknowledged: u64,
    /// Since the last state was sent.
    pub closest_call: Option<Arrival>,
    /// The keys that are down, and the tick on which that was last known.
    held: TickInput,
    /// The tick from which each limited key may be pressed again.
    ready_on: [u64; 4],
    /// The tick on which use was pressed, if that press has been put off.
    postponed_use: Option<u64>,
}

/// What a player does on one tick.
pub struct Granted {
    pub input: Input,
    /// If it presses use, the tick on which the key went down.
    pub pressed_on: u64,
}

impl InputQueue {
    pub fn new(rate: TickRate, first_tick: u64) -> Self {
        let held = TickInput { tick: 0, input: Input::default() };
        let (waiting, closest_call, ready_on, postponed_use) = Default::default();
        Self { rate, waiting, acknowledged: first_tick - 1, closest_call, held, ready_on, postponed_use }
    }

    /// Takes the inputs that are new. `played` is the host's last tick, and `time` its clock, in seconds.
    pub fn receive(&mut self, message: &Inputs, played: u64, time: f64) {
        let (oldest, furthest) =
            (played.saturating_sub(self.rate.ticks_in(PATIENCE)), played + self.rate.ticks_in(MAX_LEAD));
        let mut start = message.first_tick;
        for &(length, input) in &message.runs {
            let end = start.saturating_add(length.into());
            let new = start.max(self.acknowledged + 1)..end.min(furthest);
            if !new.is_empty() {
                self.note_arrival(new.start, time);
                self.acknowledged = new.end - 1;
                self.waiting.extend((new.start.max(oldest)..new.end).map(|tick| TickInput { tick, input }));
            }
            start = end;
        }
    }

    fn note_arrival(&mut self, tick: u64, time: f64) {
        let slack = (tick as f64 / f64::from(self.rate.hz()) - time) as f32;
        if self.closest_call.is_none_or(|closest| slack < closest.slack) {
            self.closest_call = Some(Arrival { tick, slack });
        }
    }

    /// The input for `tick`. If that has not come, the keys stay as they were. The presses of late inputs count now.
    pub fn take(&mut self, tick: u64, max_speed: f32) -> Granted {
        let is_remembered = tick <= self.held.tick + self.rate.ticks_in(PATIENCE);
        let (mut input, mut pressed_on) = (if is_remembered { self.held.input } else { Input::default() }, tick);
        while let Some(due) = self.waiting.pop_front_if(|waiting| waiting.tick <= tick) {
            input = due.input.with_presses_of(input);
            pressed_on = if due.input.r#use { due.tick } else { pressed_on };
            self.held = TickInput { tick, input: due.input.without_presses() };
        }

        let Input { fire, r#use, put_right, respawn, .. } = &mut input;
        for (pressed, ready_on) in [fire, r#use, put_right, respawn].into_iter().zip(&mut self.ready_on) {
            *pressed &= tick >= *ready_on;
            if *pressed {
                *ready_on = tick + self.rate.ticks_in(PRESS_INTERVAL);
            }
        }
        if let Some(earlier) = self.postponed_use.take() {
            input.r#use = true;
            pressed_on = earlier;
        }
        Granted { input: limit_input(input, max_speed), pressed_on }
    }

    /// Moves a press of use to the next tick.
    pub fn postpone_use(&mut self, granted: &mut Granted) {
        granted.input.r#use = false;
        self.postponed_use = Some(granted.pressed_on);
    }
}
