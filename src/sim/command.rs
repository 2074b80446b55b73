//! What a walker is told to do for one tick, whether by keys, a script or a bot.

use parry3d::math::Vec3;

use super::TickRate;
use crate::controller::{self, MAX_SPEED};
use crate::level::ScriptEntry;

/// One tick's orders for one walker. The default stands still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The wished velocity, in metres a second, up to 2,000. Its Y is ignored, and one that is not finite is none.
    pub walk: Vec3,
    /// The jump key went down on this tick.
    pub jump: bool,
    /// The jump key is down.
    pub jump_held: bool,
    /// The crouch key is down.
    pub crouch: bool,
    /// Go back to the spawn instead of moving.
    pub respawn: bool,
}

impl Command {
    /// Walks at `velocity` and presses nothing.
    pub fn walking(velocity: Vec3) -> Self {
        Self { walk: velocity, ..Self::default() }
    }

    /// The part that a controller acts on, in a form that none refuses.
    pub(super) fn for_controller(&self) -> controller::Command {
        let level = self.walk.with_y(0.0);
        let walk = if level.length().is_finite() { level.clamp_length_max(MAX_SPEED) } else { Vec3::ZERO };
        controller::Command { walk, jump: self.jump, jump_held: self.jump_held, crouch: self.crouch }
    }

    /// This command, with the presses of an `earlier` one that no tick has seen.
    pub fn with_presses_of(self, earlier: &Self) -> Self {
        Self { jump: self.jump || earlier.jump, respawn: self.respawn || earlier.respawn, ..self }
    }

    /// What is left of this command on the next tick, if no key changes.
    pub fn without_presses(self) -> Self {
        Self { jump: false, respawn: false, ..self }
    }
}

/// The commands of a scene's script, one for each tick.
pub fn script_commands(script: &[ScriptEntry], rate: TickRate) -> impl Iterator<Item = Command> + use<> {
    Vec::from(script).into_iter().flat_map(move |entry| {
        (0..rate.ticks_in(entry.seconds)).map(move |tick| Command {
            walk: Vec3::new(entry.walk[0], 0.0, entry.walk[1]),
            jump: entry.jump && tick == 0,
            jump_held: entry.jump,
            crouch: entry.crouch,
            respawn: false,
        })
    })
}

/// How many ticks a script lasts.
pub fn script_ticks(script: &[ScriptEntry], rate: TickRate) -> u64 {
    script.iter().map(|entry| rate.ticks_in(entry.seconds)).sum()
}
