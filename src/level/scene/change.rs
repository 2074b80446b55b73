//! What can be done to the player besides pressing keys: what Tab and the window's panel do.

use std::fmt;

use parry3d::math::Vec3;
use serde::{Deserialize, Serialize};

use super::values::{ANGLE, BODY_LENGTH, CLIMB, FRACTION, FROM_ZERO, GRACE, GRAVITY, Range, SLOPE, SPEED};
use crate::level::ControllerKind;

/// A change that takes effect just before a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// Hands the player to another controller.
    Controller(ControllerKind),
    /// Moves the player's feet, without passing through what lies between.
    Teleport(Vec3),
    /// Gives a setting a new value. One that the controllers cannot work with is ignored.
    Set(Setting, f32),
    /// Runs so many ticks a second from now on. A script cannot ask for this.
    Rate(u32),
}

/// One of the player's settings that can change during play. A switch is 1 for on and 0 for off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setting {
    /// The way that the player faces, in degrees about +Y from -Z.
    Yaw,
    /// The highest step that the player takes, in metres.
    StepHeight,
    /// The steepest ground that the player walks on, in degrees.
    MaxSlope,
    /// The upward speed as a jump starts, in m/s.
    JumpSpeed,
    /// The fraction of the upward speed that is kept when jump is let go.
    JumpRelease,
    /// How long after walking off an edge a jump still counts, in seconds.
    CoyoteTime,
    /// How long before landing a jump already counts, in seconds.
    JumpBuffer,
    /// How quickly the player reaches the wished velocity, in m/s². With zero, at once.
    Acceleration,
    /// The fraction of the steering that is kept in the air.
    AirControl,
    /// Multiplies the radius of the ray controller's waist.
    WaistWidthScale,
    /// Multiplies the height of the ray controller's waist.
    WaistHeightScale,
    /// A switch: the ray controller refuses a move with no ground under it.
    NeedGround,
    /// A switch: the ray controller refuses a step that is too large.
    LimitSteps,
    /// A switch: the ray controller stands on its ray's hit.
    StandOnHit,
    /// A switch: the ray controller goes back when its waist overlaps a wall.
    RollBack,
    /// A switch: the ray controller cuts a long move into substeps.
    CutLongMoves,
    /// The downward pull on the player, in m/s².
    Gravity,
    /// The radius of the player, in metres.
    Radius,
    /// The height of the player, in metres.
    Height,
    /// The height while crouching, in metres. With zero, the player cannot crouch.
    CrouchHeight,
    /// The fastest fall, in m/s. With zero, there is no limit.
    TerminalSpeed,
    /// A switch: platforms and conveyors carry the player.
    AcceptsReference,
    /// How many more jumps the player can make in the air.
    AirJumps,
    /// The speed of a dash, in m/s.
    DashSpeed,
    /// How long a dash lasts, in seconds.
    DashTime,
    /// How far above the feet a ledge may be for a mantle, in metres.
    MantleHeight,
    /// The fastest fall while pressing at a wall, in m/s. With zero, a wall does not slow the player.
    WallSlideSpeed,
    /// How fast a jump takes the player away from a wall, in m/s.
    WallJumpSpeed,
    /// The speed on a ladder, in m/s.
    ClimbSpeed,
    /// The fastest that the player swims, in m/s.
    SwimSpeed,
}

impl Setting {
    /// Every setting.
    pub(crate) const ALL: &[Self] = &[
        Self::Yaw,
        Self::StepHeight,
        Self::MaxSlope,
        Self::JumpSpeed,
        Self::JumpRelease,
        Self::CoyoteTime,
        Self::JumpBuffer,
        Self::Acceleration,
        Self::AirControl,
        Self::WaistWidthScale,
        Self::WaistHeightScale,
        Self::NeedGround,
        Self::LimitSteps,
        Self::StandOnHit,
        Self::RollBack,
        Self::CutLongMoves,
        Self::Gravity,
        Self::Radius,
        Self::Height,
        Self::CrouchHeight,
        Self::TerminalSpeed,
        Self::AcceptsReference,
        Self::AirJumps,
        Self::DashSpeed,
        Self::DashTime,
        Self::MantleHeight,
        Self::WallSlideSpeed,
        Self::WallJumpSpeed,
        Self::ClimbSpeed,
        Self::SwimSpeed,
    ];

    pub(super) fn range(self) -> Range {
        match self {
            Self::Yaw => ANGLE,
            Self::MaxSlope => SLOPE,
            Self::StepHeight => Range::new(0.0, 1000.0, "m"),
            Self::JumpSpeed | Self::TerminalSpeed | Self::DashSpeed => SPEED,
            Self::WallSlideSpeed | Self::WallJumpSpeed | Self::ClimbSpeed | Self::SwimSpeed => SPEED,
            Self::CoyoteTime | Self::JumpBuffer | Self::DashTime => GRACE,
            Self::Gravity => GRAVITY,
            Self::Radius | Self::Height => BODY_LENGTH,
            Self::CrouchHeight | Self::MantleHeight => CLIMB,
            Self::AirJumps => FROM_ZERO,
            Self::Acceleration => Range::new(0.0, 1e6, "m/s²"),
            Self::WaistWidthScale | Self::WaistHeightScale => Range::new(0.1, 10.0, ""),
            _ => FRACTION,
        }
    }

    /// Whether `value` is in the setting's range.
    pub(crate) fn takes(self, value: f32) -> bool {
        self.range().contains(value.into())
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Change {
    /// Whether the two changes are to the same thing, so that the later undoes the earlier.
    pub(crate) fn overrides(self, other: Self) -> bool {
        match (self, other) {
            (Self::Set(setting, _), Self::Set(other, _)) => setting == other,
            (Self::Controller(_), Self::Controller(_)) | (Self::Rate(_), Self::Rate(_)) => true,
            _ => false,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Controller(controller) => write!(f, "the {controller} controller"),
            Self::Teleport(_) => write!(f, "a teleport"),
            Self::Set(setting, value) => write!(f, "{setting} = {value}"),
            Self::Rate(hz) => write!(f, "{hz} Hz"),
        }
    }
}
