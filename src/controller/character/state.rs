//! Everything that one character remembers from tick to tick.

use nalgebra::Isometry3;
use parry3d::math::{Pose, Rotation, Vec3};

use super::Mode;
use super::jump::JumpState;
use super::modes::Memory;
use crate::controller::InputError;
#[cfg(feature = "serde")]
use crate::controller::checked;
#[cfg(feature = "sim")]
use crate::controller::collision::Basis;
use crate::controller::error::{MAX_SPEED, check_velocity};
#[cfg(feature = "sim")]
use crate::controller::mover::Deck;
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
    pub(super) memory: Memory,
    /// How long it has stood still, in seconds, as far as that matters to a dynamic body under it.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::number"))]
    pub(super) time_at_rest: f32,
}

impl State {
    /// A character that has not been placed yet.
    pub(super) fn new() -> Self {
        let (body, jump, memory) = Default::default();
        Self { mode: Mode::Air, body, jump, memory, time_at_rest: 0.0 }
    }

    /// The lowest point of the capsule.
    pub fn feet(&self) -> Vec3 {
        self.body.position.feet
    }

    /// From the character's local frame to the world. It takes +Y to [`Self::up`], and says nothing of the facing.
    ///
    /// It starts as the shortest turn that does so. In a gravity volume it is carried along with no twist.
    pub fn rotation(&self) -> Rotation {
        self.body.position.basis.rotation()
    }

    /// The direction from its feet to its head, against its gravity.
    pub fn up(&self) -> Vec3 {
        self.body.position.basis.up()
    }

    /// [`Self::feet`] and [`Self::rotation`], for code that uses nalgebra.
    pub fn isometry(&self) -> Isometry3<f32> {
        let [x, y, z, w] = self.rotation().to_array();
        let rotation = nalgebra::UnitQuaternion::new_unchecked(nalgebra::Quaternion::new(w, x, y, z));
        Isometry3::from_parts(self.feet().to_array().into(), rotation)
    }

    pub(super) fn pose(&self) -> Pose {
        Pose::from_parts(self.feet(), self.rotation())
    }

    #[cfg(feature = "sim")]
    pub(crate) fn basis(&self) -> Basis {
        self.body.position.basis
    }

    /// What carries it: its ground, or else the ladder, ledge or water that it holds on to.
    #[cfg(feature = "sim")]
    pub(crate) fn deck(&self) -> Option<Deck> {
        self.body.deck()
    }

    /// In m/s in the world: what it walks at, plus its flight or the motion of its ground. Following a slope or a step
    /// adds nothing.
    pub fn velocity(&self) -> Vec3 {
        self.body.position.basis.to_world(self.body.velocity())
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
    /// ground stays there and slides, unless the vertical part is upward. A dash or a mantle ends, and a climber lets go.
    pub fn add_velocity(&mut self, velocity: impl Into<Vec3>) -> Result<(), InputError> {
        let velocity = velocity.into();
        check_velocity("velocity", velocity)?;
        let velocity = self.body.position.basis.to_local(velocity);
        self.interrupt();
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
        self.body.passive += self.body.position.basis.to_local(velocity);
        self.interrupt();
        self.leave_ground();
        Ok(())
    }

    /// Ends a mode that sets the velocity by itself.
    fn interrupt(&mut self) {
        if matches!(self.mode, Mode::Ladder | Mode::Mantle | Mode::Dash) {
            self.memory.interrupt(self.mode);
            self.body.hold = None;
            self.mode = if self.is_grounded() { Mode::Ground } else { Mode::Air };
        }
    }

    fn leave_ground(&mut self) {
        if self.body.ground.take().is_some() {
            self.body.hold = None;
        }
        self.jump.forget_ground();
        if self.mode == Mode::Ground {
            self.mode = Mode::Air;
        }
    }
}
