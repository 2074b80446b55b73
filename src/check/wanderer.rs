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

/// With [`Wanderer::with_moves`]: the chances of a dash and of a knock, the fastest knock in m/s, and the values of `rise`.
const DASH_CHANCE: f32 = 0.2;
const KNOCK_CHANCE: f32 = 0.08;
const FASTEST_KNOCK: f32 = 8.0;
const RISES: [f32; 6] = [0.0, 0.0, 0.0, 1.0, -1.0, 0.4];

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
    has_moves: bool,
}

impl Wanderer {
    /// The same `seed` and `rate` give the same commands.
    pub fn new(seed: u64, rate: TickRate) -> Self {
        Self { rng: Rng(seed), rate, command: Command::default(), ticks_left: 0, has_moves: false }
    }

    /// Makes it dash, climb and dive too, and be knocked about.
    #[must_use]
    pub fn with_moves(self) -> Self {
        Self { has_moves: true, ..self }
    }

    fn choose_moves(&mut self) {
        self.command.dash = self.rng.next_f32() < DASH_CHANCE;
        self.command.rise = RISES[(self.rng.next_f32() * RISES.len() as f32) as usize];
        let knock = Vec3::from_array([(); 3].map(|()| 2.0 * self.rng.next_f32() - 1.0)).clamp_length_max(1.0);
        self.command.knock = (self.rng.next_f32() < KNOCK_CHANCE).then_some(knock * FASTEST_KNOCK);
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
        if self.has_moves {
            self.choose_moves();
        }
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
