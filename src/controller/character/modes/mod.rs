//! The ways of moving. On each tick a character is in one mode, which turns its command into a move of the [`Mover`].
//!
//! To add a mode, add a variant to [`Mode`], say in [`Mode::after_move`] when it applies, and write a file like
//! `ground.rs` that [`Mode::tick`] calls. A mode uses only the mover's public methods.

mod air;
mod crushed;
mod dash;
mod ground;
mod ladder;
mod mantle;
mod swim;
mod wall;

use super::jump::JumpState;
use super::{Command, Settings};
use crate::controller::InputError;
use crate::controller::mover::Mover;

/// How a character is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Mode {
    /// It stands or walks on something.
    Ground,
    /// It jumps, falls, or slides down a steep slope.
    Air,
    /// A moving body has left it no room. It stays where it is until there is some.
    Crushed,
    /// The game moved it, with [`SweepController::tick_with`](crate::controller::sweep::SweepController::tick_with).
    Custom,
    /// It climbs a ladder, or hangs on one.
    Ladder,
    /// It is in water that is too deep to wade.
    Swim,
    /// It pulls itself up onto a ledge.
    Mantle,
    /// It dashes.
    Dash,
    /// It presses at an upright wall, in the air.
    Wall,
}

/// What the modes remember from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Memory {
    dash: dash::Dash,
    ladder: Option<ladder::Ladder>,
    /// It has let go of a ladder, and takes none until it stops asking to climb.
    has_let_go: bool,
    mantle: Option<mantle::Mantle>,
    wall: Option<wall::LastWall>,
    water: Option<swim::Water>,
}

impl Memory {
    /// Something else has set the character's velocity, which ends a climb.
    pub fn interrupt(&mut self, mode: Mode) {
        self.has_let_go |= mode == Mode::Ladder;
        self.mantle = None;
    }
}

/// What a mode works with, besides the mover.
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub command: &'a Command,
    pub jump: &'a mut JumpState,
    pub memory: &'a mut Memory,
    /// Set by the mode if a jump starts.
    pub jumped: bool,
}

impl Context<'_> {
    /// A tick on a ladder, at a ledge or in water: air jumps and the dash come back, as on the ground.
    fn recover(&mut self, seconds: f32) {
        self.jump.advance(self.command, false, seconds);
        self.jump.recover();
        self.memory.dash.is_spent = false;
        self.memory.wall = None;
    }
}

impl Mode {
    /// The mode for this tick: that of the last, unless the command or a moving body has ended it.
    #[inline(always)]
    pub(super) fn before_move(self, mover: &Mover, context: &mut Context) -> Self {
        if self.stays_plain(mover) && !context.command.dash {
            return Self::ground_or_air(mover);
        }
        match self {
            _ if mover.is_crushed() => Self::Crushed,
            Self::Ladder | Self::Swim | Self::Mantle => self,
            Self::Dash if context.memory.dash.is_running() => self,
            _ if context.command.dash && dash::try_start(mover, context) => Self::Dash,
            Self::Wall if !mover.is_grounded() && wall::is_pressed(context) => self,
            _ if !mover.is_grounded() => Self::Air,
            _ if mover.has_volumes() && ladder::applies(Self::Ground, mover, context) => Self::Ladder,
            _ => Self::Ground,
        }
    }

    #[inline(always)]
    pub(super) fn tick(self, mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
        // A mantle keeps the height that its path was found for.
        if self != Self::Mantle {
            mover.set_crouching(context.command.crouch && !matches!(self, Self::Ladder | Self::Swim));
        }
        match self {
            Self::Ground => ground::tick(mover, context),
            Self::Air => air::tick(mover, context),
            Self::Crushed => crushed::tick(mover, context),
            Self::Ladder => ladder::tick(mover, context),
            Self::Swim => swim::tick(mover, context),
            Self::Mantle => mantle::tick(mover, context),
            Self::Dash => dash::tick(mover, context),
            Self::Wall => wall::tick(mover, context),
            Self::Custom => unreachable!("only the game picks its own mode"),
        }
    }

    /// The mode that a move in this one has led to. The first that applies wins.
    #[inline(always)]
    pub(super) fn after_move(
        self,
        mover: &mut Mover,
        context: &mut Context,
        has_abilities: bool,
    ) -> Result<Self, InputError> {
        if self.stays_plain(mover) && !has_abilities {
            return Ok(Self::ground_or_air(mover));
        }
        self.look_around(mover, context)
    }

    /// Whether only an ability could lead from this mode to any but ground and air.
    #[inline(always)]
    fn stays_plain(self, mover: &Mover) -> bool {
        matches!(self, Self::Ground | Self::Air) && !mover.is_crushed() && !mover.has_volumes()
    }

    #[inline(always)]
    fn ground_or_air(mover: &Mover) -> Self {
        if mover.is_grounded() { Self::Ground } else { Self::Air }
    }

    #[inline(never)]
    fn look_around(self, mover: &mut Mover, context: &mut Context) -> Result<Self, InputError> {
        if mover.is_grounded() {
            context.memory.dash.is_spent = false;
            context.memory.wall = None;
        }
        context.memory.water = swim::sense(self, mover, context)?;
        context.memory.ladder = ladder::sense(self, mover, context)?;
        Ok(match self {
            _ if mover.is_crushed() => Self::Crushed,
            Self::Dash => self,
            Self::Mantle if context.memory.mantle.is_some() => self,
            _ if ladder::try_hold(self, mover, context) => Self::Ladder,
            _ if mantle::try_start(mover, context)? => Self::Mantle,
            _ if swim::try_float(mover, context) => Self::Swim,
            _ if mover.is_grounded() => Self::Ground,
            _ if wall::try_press(self, mover, context)? => Self::Wall,
            _ => Self::Air,
        })
    }
}
