//! The ideas of the netcode as pure functions, and the plain data that those use.

pub(crate) mod netcode;
#[cfg(test)]
mod tests;

use parry3d::math::Pose;

use crate::sim::Input;
pub use crate::sim::WalkerSnapshot;

/// A player's input, and the tick that it leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TickInput {
    /// Playing the input takes the game from the tick before this one to this one.
    pub tick: u64,
    /// The keys.
    pub input: Input,
}

/// A moment between two of the host's states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Between {
    /// The index of the earlier state.
    pub from: usize,
    /// The index of the later one.
    pub to: usize,
    /// From 0, at the earlier state, to 1.
    pub fraction: f32,
}

/// Where a body was in one of the host's states.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Its pose in the frame of its reference, such as a ferry or a bus.
    pub local: Pose,
    /// Where that reference is drawn *now*. For the world it is the identity.
    pub reference: Pose,
}

/// One player's wish for a seat.
#[derive(Clone, Copy, Debug)]
pub struct SeatRequest {
    /// The tick on which the key was pressed. It is earlier than the host's if the input came late.
    pub pressed_on: u64,
    /// From the player to the mount or vehicle, in metres.
    pub distance: f32,
}
