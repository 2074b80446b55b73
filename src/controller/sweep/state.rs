//! Everything that one character remembers from tick to tick.

use nalgebra::Isometry3;
use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::ColliderHandle;

use super::nearby::View;
use crate::controller::InputError;
use crate::controller::error::check_velocity;
use crate::controller::steering::Steering;

/// One character. It is plain data: copy it to rewind, and the same commands give the same bits again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub(super) position: Position,
    pub(super) steering: Steering,
    /// The velocity that is not walking: that of the ground, or of the flight.
    pub(super) momentum: Vec3,
    pub(super) ground: Option<Ground>,
    pub(super) crouched: bool,
    pub(super) crushed: bool,
    /// How long it has stood still, in seconds, as far as that matters to a body under it.
    pub(super) time_at_rest: f32,
    pub(super) view: View,
}

impl State {
    pub(super) fn at(feet: Vec3) -> Self {
        Self {
            position: Position { feet, remainder: Vec3::ZERO },
            steering: Steering::AT_REST,
            momentum: Vec3::ZERO,
            ground: None,
            crouched: false,
            crushed: false,
            time_at_rest: 0.0,
            view: View::default(),
        }
    }

    /// The lowest point of the capsule.
    pub fn feet(&self) -> Vec3 {
        self.position.feet
    }

    /// The position of the feet, for code that uses nalgebra.
    pub fn isometry(&self) -> Isometry3<f32> {
        Isometry3::translation(self.feet().x, self.feet().y, self.feet().z)
    }

    /// In m/s: what it walks at, plus its flight or the motion of its ground. Following a slope or a step adds nothing.
    pub fn velocity(&self) -> Vec3 {
        self.steering.walk + self.momentum
    }

    /// What it stands on; `None` in the air, and while it slides down something steep.
    pub fn ground(&self) -> Option<&Ground> {
        self.ground.as_ref()
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// Whether it is crouching. It stays so after the key is let go, until there is room to stand.
    pub fn is_crouched(&self) -> bool {
        self.crouched
    }

    /// Whether a moving body has left it no room. It stays where it is until there is some.
    pub fn is_crushed(&self) -> bool {
        self.crushed
    }

    /// Throws the character into the air, adding `velocity` in m/s: a blast, a bounce pad, a knock.
    pub fn launch(&mut self, velocity: impl Into<Vec3>) -> Result<(), InputError> {
        let velocity = velocity.into();
        check_velocity("velocity", velocity)?;
        self.momentum += velocity;
        self.ground = None;
        self.steering.forget_ground();
        Ok(())
    }
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The collider.
    pub collider: ColliderHandle,
    /// The direction in which it holds the capsule up. On the edge of a step this may be steep.
    pub normal: Vec3,
    /// Where the collider was at the end of the last tick. The difference is what carries the character.
    pub(super) pose: Pose,
    pub(super) footing: Footing,
    /// No one contact holds it up, but several steep ones together.
    pub(super) wedged: bool,
}

/// The last walkable place that a character stood on. Steps are measured from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    /// Relative to the feet.
    pub point: Vec3,
    /// The normal of the ground there.
    pub slope: Vec3,
}

/// A place, to more digits than one `f32` holds. Without them a slow walk far from the origin would never move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub feet: Vec3,
    remainder: Vec3,
}

impl Position {
    pub fn shift(&mut self, by: Vec3) {
        let (before, owed) = (self.feet, self.remainder + by);
        self.feet += owed;
        self.remainder = owed - (self.feet - before);
    }

    /// The way from here to `point + base`. The large numbers cancel first, so the small ones survive.
    pub fn way_to(&self, base: Vec3, point: Vec3) -> Vec3 {
        (base - self.feet + point) - self.remainder
    }

    /// The way from `earlier` to here.
    pub fn since(&self, earlier: &Self) -> Vec3 {
        earlier.way_to(self.feet, self.remainder)
    }

    /// The way from `origin` to here.
    pub fn relative_to(&self, origin: Vec3) -> Vec3 {
        (self.feet - origin) + self.remainder
    }
}
