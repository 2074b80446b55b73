//! Random commands, from a seed.

use std::f32::consts::TAU;

use parry3d::math::Vec3;

use crate::level::Rng;
use crate::sim::{Command, TickRate};
use crate::trig;

/// The speeds that a wanderer picks from, in m/s: mostly a run, but also a rest, a creep and a dash.
const SPEEDS: [f32; 10] = [0.0, 0.1, 1.5, 4.0, 4.0, 4.0, 4.0, 4.0, 8.0, 20.0];

/// The chances that a new command starts with a jump, that this jump is held, and that the command is to crouch.
const JUMP_CHANCE: f32 = 0.25;
const HOLD_CHANCE: f32 = 0.7;
const CROUCH_CHANCE: f32 = 0.15;

/// A command is repeated for up to this many seconds.
const LONGEST_COMMAND: f64 = 2.0;

/// An endless stream of commands that walks, rests, jumps and crouches at random. The command changes about once a
/// second.
#[derive(Clone, Debug)]
pub struct Wanderer {
    rng: Rng,
    rate: TickRate,
    command: Command,
    ticks_left: u64,
}

impl Wanderer {
    /// The same `seed` and `rate` give the same commands.
    pub fn new(seed: u64, rate: TickRate) -> Self {
        Self { rng: Rng(seed), rate, command: Command::default(), ticks_left: 0 }
    }

    fn choose_command(&mut self) {
        let (sine, cosine) = trig::sin_cos(self.rng.next_f32() * TAU);
        let speed = SPEEDS[(self.rng.next_f32() * SPEEDS.len() as f32) as usize];
        let jump = self.rng.next_f32() < JUMP_CHANCE;
        let jump_held = jump && self.rng.next_f32() < HOLD_CHANCE;
        let crouch = self.rng.next_f32() < CROUCH_CHANCE;
        let walk = Vec3::new(cosine, 0.0, sine) * speed;
        self.command = Command { jump, jump_held, crouch, ..Command::walking(walk) };
        self.ticks_left = self.rate.ticks_in(f64::from(self.rng.next_f32()) * LONGEST_COMMAND);
    }
}

impl Iterator for Wanderer {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        if self.ticks_left == 0 {
            self.choose_command();
        }
        self.ticks_left -= 1;
        let command = self.command;
        self.command = command.without_presses();
        Some(command)
    }
}
