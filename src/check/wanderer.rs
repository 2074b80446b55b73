//! Random commands, from a seed.

use std::f32::consts::TAU;

use parry3d::math::Vec3;

use crate::sim::{Command, TickRate};

/// The speeds that a wanderer picks from, in m/s: mostly a run, but also a rest, a creep and a dash.
const SPEEDS: [f32; 10] = [0.0, 0.1, 1.5, 4.0, 4.0, 4.0, 4.0, 4.0, 8.0, 20.0];

/// An endless stream of commands that walks, rests, jumps and crouches at random, changing its mind about once a second.
#[derive(Clone, Debug)]
pub struct Wanderer {
    dice: u64,
    rate: TickRate,
    command: Command,
    ticks_left: u64,
}

impl Wanderer {
    /// The same `seed` and `rate` give the same commands.
    pub fn new(seed: u64, rate: TickRate) -> Self {
        Self { dice: seed, rate, command: Command::default(), ticks_left: 0 }
    }

    fn change_mind(&mut self) {
        let (sine, cosine) = (self.roll() * TAU).sin_cos();
        let speed = SPEEDS[(self.roll() * SPEEDS.len() as f32) as usize];
        let jump = self.roll() < 0.25;
        let (jump_held, crouch) = (jump && self.roll() < 0.7, self.roll() < 0.15);
        let walk = Vec3::new(cosine, 0.0, sine) * speed;
        self.command = Command { jump, jump_held, crouch, ..Command::walking(walk) };
        self.ticks_left = self.rate.ticks_in(f64::from(self.roll()) * 2.0);
    }

    /// A number from 0 up to 1, by SplitMix64. It is written out so that no update of a dependency changes a seed's walk.
    fn roll(&mut self) -> f32 {
        self.dice = self.dice.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.dice ^ (self.dice >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 40) as f32 / (1 << 24) as f32
    }
}

impl Iterator for Wanderer {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        if self.ticks_left == 0 {
            self.change_mind();
        }
        self.ticks_left -= 1;
        let command = self.command;
        self.command = command.without_presses();
        Some(command)
    }
}
