//! What the game tells a character to do.

use bevy::prelude::*;
use surefoot::controller::sweep::State;
use surefoot::controller::{Command, InputError};

/// What a character is told to do. Write it from any schedule.
///
/// A field holds until you change it. What a method asks for waits for the next tick and happens once, however many
/// frames there are to a tick, or ticks to a frame.
#[derive(Component, Clone, Debug, Default)]
pub struct CharacterInput {
    /// The wished velocity in the world, in m/s, on top of that of the ground. The part along its up is ignored.
    pub walk: Vec3,
    /// The jump key is still down. It matters only if [`jump_release`](crate::Settings::jump_release) is under 1.
    pub jump_held: bool,
    /// The crouch key is down.
    pub crouch: bool,
    /// From -1 to 1: dives or rises in water, and climbs down or up a ladder.
    pub rise: f32,
    /// The velocity of an animation's root, in m/s in the character's own axes: -Z is ahead.
    ///
    /// While it is set, it replaces walking, jumping and gravity. The character still collides, and is carried.
    pub root_motion: Option<Vec3>,
    jump: bool,
    dash: bool,
    velocity_changes: Vec<VelocityChange>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum VelocityChange {
    Add(Vec3),
    Set(Vec3),
    Launch(Vec3),
}

impl CharacterInput {
    /// The jump key has gone down.
    pub fn press_jump(&mut self) {
        self.jump = true;
    }

    /// The dash key has gone down. A character dashes only if it has a [`dash_speed`](crate::Settings::dash_speed).
    pub fn press_dash(&mut self) {
        self.dash = true;
    }

    /// A knock, a blast or a bounce, in m/s in the world. See [`State::add_velocity`].
    pub fn add_velocity(&mut self, velocity: Vec3) {
        self.velocity_changes.push(VelocityChange::Add(velocity));
    }

    /// Replaces the character's velocity, in m/s in the world. See [`State::set_velocity`].
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.velocity_changes.push(VelocityChange::Set(velocity));
    }

    /// A throw that steering cannot cancel, in m/s in the world. See [`State::launch`].
    pub fn launch(&mut self, velocity: Vec3) {
        self.velocity_changes.push(VelocityChange::Launch(velocity));
    }

    /// One tick's command, which uses up the presses. `frame` is the character's local frame, and `facing` is in that.
    pub(crate) fn take_command(&mut self, frame: Quat, facing: Quat) -> Command {
        let mut command = Command::walking(frame.inverse() * self.walk);
        command.jump = std::mem::take(&mut self.jump);
        command.dash = std::mem::take(&mut self.dash);
        command.jump_held = self.jump_held;
        command.crouch = self.crouch;
        command.rise = self.rise;
        command.facing = facing * Vec3::NEG_Z;
        command
    }

    pub(crate) fn take_velocity_changes(&mut self) -> impl Iterator<Item = VelocityChange> {
        self.velocity_changes.drain(..)
    }
}

impl VelocityChange {
    pub(crate) fn apply(self, state: &mut State) -> Result<(), InputError> {
        match self {
            Self::Add(velocity) => state.add_velocity(velocity),
            Self::Set(velocity) => state.set_velocity(velocity),
            Self::Launch(velocity) => state.launch(velocity),
        }
    }
}
