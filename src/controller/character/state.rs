//! Everything that one character remembers from tick to tick.

use nalgebra::Isometry3;
use parry3d::math::Vec3;

use super::Mode;
use super::steering::JumpState;
use crate::controller::InputError;
#[cfg(feature = "serde")]
use crate::controller::checked;
use crate::controller::error::{MAX_SPEED, check_velocity};
use crate::controller::mover::{Body, Ground};

/// One character. It is plain data: copy it to rewind, and the same commands give the same bits again.
///
/// It holds the handle and the last pose of its ground, so rewind or load the platforms together with it. With the
/// `serde` feature it can be saved and sent, exact to the bit, and a damaged one is an error when it is read.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State {
    pub(super) mode: Mode,
    pub(in crate::controller) body: Body,
    pub(super) jump: JumpState,
    /// How long it has stood still, in seconds, as far as that matters to a dynamic body under it.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::number"))]
    pub(super) time_at_rest: f32,
}

impl State {
    /// A character that has not been placed yet.
    pub(super) fn new() -> Self {
        Self { mode: Mode::Air, body: Body::default(), jump: JumpState::default(), time_at_rest: 0.0 }
    }

    /// The lowest point of the capsule.
    pub fn feet(&self) -> Vec3 {
        self.body.position.feet
    }

    /// The position of the feet, for code that uses nalgebra.
    pub fn isometry(&self) -> Isometry3<f32> {
        Isometry3::translation(self.feet().x, self.feet().y, self.feet().z)
    }

    /// In m/s: what it walks at, plus its flight or the motion of its ground. Following a slope or a step adds nothing.
    pub fn velocity(&self) -> Vec3 {
        self.body.velocity()
    }

    /// How it is moving.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// What it stands on; `None` in the air, and while it slides down something steep.
    pub fn ground(&self) -> Option<&Ground> {
        self.body.ground.as_ref()
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.body.ground.is_some()
    }

    /// Whether it is crouching. It stays so after the key is let go, until there is room to stand.
    pub fn is_crouched(&self) -> bool {
        self.body.crouched
    }

    /// Whether a moving body has left it no room. It stays where it is until there is some.
    pub fn is_crushed(&self) -> bool {
        self.body.crushed
    }

    /// Replaces its velocity, in m/s. While it stands on moving ground, that is relative to the ground.
    ///
    /// See [`Self::add_velocity`] for what becomes of the horizontal and the vertical part.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec3>) -> Result<(), InputError> {
        let velocity = velocity.into();
        check_velocity("velocity", velocity)?;
        self.body.walk = Vec3::ZERO;
        if !self.is_grounded() {
            self.body.passive = Vec3::ZERO;
        }
        self.add_velocity(velocity)
    }

    /// Adds to its velocity, in m/s: a knock, a blast or a bounce pad.
    ///
    /// Steering acts on the horizontal part, so it dies away at the character's
    /// [`acceleration`](crate::controller::Settings::acceleration), and at once if that is `None`. A character on the
    /// ground stays there and slides, unless the vertical part is upward.
    pub fn add_velocity(&mut self, velocity: impl Into<Vec3>) -> Result<(), InputError> {
        let velocity = velocity.into();
        check_velocity("velocity", velocity)?;
        self.body.walk = (self.body.walk + velocity.with_y(0.0)).clamp_length_max(MAX_SPEED);
        if velocity.y > 0.0 {
            self.leave_ground();
        }
        if !self.is_grounded() {
            self.body.passive.y += velocity.y;
        }
        Ok(())
    }

    /// Throws the character into the air, adding `velocity` in m/s to its flight.
    ///
    /// Steering does not act on that velocity, and landing ends all of it. So a launch that is not upward ends on the
    /// next tick: for a knock along the ground, use [`Self::add_velocity`].
    pub fn launch(&mut self, velocity: impl Into<Vec3>) -> Result<(), InputError> {
        let velocity = velocity.into();
        check_velocity("velocity", velocity)?;
        self.body.passive += velocity;
        self.leave_ground();
        Ok(())
    }

    fn leave_ground(&mut self) {
        self.body.ground = None;
        self.jump.forget_ground();
        if self.mode == Mode::Ground {
            self.mode = Mode::Air;
        }
    }
}
