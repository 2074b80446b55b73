//! In the air: fall, and steer.

use parry3d::math::Vec3;

use super::Context;
use crate::controller::character::steering::{apply_gravity, steer};
use crate::controller::mover::Mover;
use crate::controller::{InputError, Settings};

#[inline]
pub fn tick(mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
    let Context { settings, command, .. } = *context;
    let walk = steer(mover.walk_velocity(), settings, command, false, mover.seconds());

    // A jump still starts just after the ground has ended, and letting go of the key shortens one.
    let mut velocity = mover.passive_velocity();
    context.jumped = context.jump.update(settings, command, false, &mut velocity.y, mover.seconds());
    fall(mover, settings, velocity, walk)
}

/// Flies under gravity for the whole tick, starting at `velocity`.
pub fn fall(mover: &mut Mover, settings: &Settings, velocity: Vec3, walk: Vec3) -> Result<(), InputError> {
    let (offset, end_velocity) = apply_gravity(velocity, settings, mover.seconds());
    mover.fly(offset, end_velocity, walk)
}
