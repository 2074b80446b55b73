//! On the ground: walk, or jump.

use super::{Context, air};
use crate::controller::InputError;
use crate::controller::character::steering::steer;
use crate::controller::mover::Mover;

#[inline(always)]
pub fn tick(mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
    let Context { settings, command, .. } = *context;
    let walk = steer(mover.walk_velocity(), settings, command, true, mover.seconds());

    // A jump starts with the velocity of the ground.
    context.jump.track_climb(mover.climb_speed(), mover.seconds());
    let mut velocity = mover.passive_velocity();
    context.jumped = context.jump.update(settings, command, true, &mut velocity.y, mover.seconds());
    if context.jumped { air::fall(mover, settings, velocity, walk) } else { mover.walk(walk) }
}
