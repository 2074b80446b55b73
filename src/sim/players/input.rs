//! What a player's keys say for one tick.

use parry3d::math::Vec3;
use serde::{Deserialize, Serialize};

/// One tick of a player's keys: all that a network client may send. The default stands still.
///
/// It cannot teleport or change a setting: that takes an [`Admin`](super::Admin). Any value is safe to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Input {
    /// The wished velocity, in metres a second, up to 2,000. Its Y is ignored, and one that is not finite is none.
    ///
    /// In a gravity volume it is in the walker's [local frame](crate::sim::Frame::basis).
    pub walk: Vec3,
    /// The jump key went down on this tick.
    pub jump: bool,
    /// The jump key is down.
    pub jump_held: bool,
    /// The crouch key is down.
    pub crouch: bool,
    /// From -1 to 1: dives or rises in water, and climbs down or up a ladder.
    pub rise: f32,
    /// The dash key went down on this tick.
    pub dash: bool,
    /// Throttle and steering for the vehicle that it drives, each from -1 to 1. Steering 1 is right.
    pub drive: [f32; 2],
    /// The use key went down on this tick: see [`Simulation::prompt`](crate::sim::Simulation::prompt).
    pub r#use: bool,
    /// The fire key went down on this tick.
    pub fire: bool,
    /// The direction of a shot. With `None`, or one that is no direction, it goes the way that the walker faces.
    pub aim: Option<Vec3>,
    /// Sets the vehicle that it is in, or beside, on its wheels, if that lies overturned.
    pub put_right: bool,
    /// Go back to the spawn instead of moving.
    pub respawn: bool,
}

impl Input {
    /// Walks at `velocity` and presses nothing.
    pub fn walking(velocity: impl Into<Vec3>) -> Self {
        Self { walk: velocity.into(), ..Self::default() }
    }

    /// This input, with the presses of an `earlier` one that no tick has seen.
    pub(crate) fn with_presses_of(self, earlier: Self) -> Self {
        crate::sim::Command::from(self).with_presses_of(&earlier.into()).input()
    }

    /// What is left of this input on the next tick, if no key changes.
    pub fn without_presses(self) -> Self {
        crate::sim::Command::from(self).without_presses().input()
    }
}
