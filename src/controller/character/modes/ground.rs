//! On the ground: walk, or jump.

use super::{Context, air};
use crate::controller::InputError;
use crate::controller::character::steering::steer;
use crate::controller::mover::Mover;

#[inline(always)]
pub fn tick(mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
    let Context { settings, command, .. } = *context;
    let walk = steer(mover.walk_velocity(), command.walk, settings, control(mover, context), mover.seconds());

    // A jump starts with the velocity of the ground.
    context.jump.track_climb(mover.climb_speed(), mover.seconds());
    let mut velocity = mover.passive_velocity();
    context.jumped = context.jump.update(settings, command, true, &mut velocity.y, mover.seconds());
    if context.jumped { air::fall(mover, settings, velocity, walk) } else { mover.walk(walk) }
}

/// What the acceleration is multiplied by: the grip of the ground, or else the air control.
#[inline(always)]
pub fn control(mover: &Mover, context: &Context) -> f32 {
    // This also makes zero of a grip that is not a number.
    if mover.is_grounded() { mover.surface().grip.max(0.0) } else { context.settings.air_control }
}
