//! In the air: fall, and steer.

use parry3d::math::Vec3;

use super::{Context, wall};
use crate::controller::character::steering::{apply_gravity, steer};
use crate::controller::mover::Mover;
use crate::controller::{InputError, Settings};

#[inline]
pub fn tick(mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
    let (velocity, walk) = steer_and_jump(mover, context);
    fall(mover, context.settings, velocity, walk)
}

/// The velocities of the flight and of the walk for this tick.
///
/// A jump may start off a wall, just after the ground has ended, or in mid-air. Letting go of the key shortens one.
#[inline(always)]
pub fn steer_and_jump(mover: &Mover, context: &mut Context) -> (Vec3, Vec3) {
    let Context { settings, command, .. } = *context;
    let mut walk = steer(mover.walk_velocity(), command.walk, settings, settings.air_control, mover.seconds());
    let mut velocity = mover.passive_velocity();
    context.jump.advance(command, false, mover.seconds());
    context.jumped = (settings.wall_jump_speed > 0.0 && wall::try_jump(context, &mut velocity, &mut walk))
        || context.jump.try_jump(settings, command, false, &mut velocity.y);
    (velocity, walk)
}

/// Flies under gravity for the whole tick, starting at `velocity`.
#[inline(never)]
pub fn fall(mover: &mut Mover, settings: &Settings, velocity: Vec3, walk: Vec3) -> Result<(), InputError> {
    let (offset, end_velocity) = apply_gravity(velocity, settings, mover.seconds());
    mover.fly(offset, end_velocity, walk)
}
