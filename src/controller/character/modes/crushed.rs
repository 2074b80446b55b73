//! Crushed: wait for room, and do not jump.

use super::{Context, air, ground};
use crate::controller::InputError;
use crate::controller::character::steering::steer;
use crate::controller::mover::Mover;

/// The mover makes no move while there is no room. Asking for one lets the character leave on the tick that frees it.
#[inline(never)]
pub fn tick(mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
    let Context { settings, command, .. } = *context;
    let walk = steer(mover.walk_velocity(), command.walk, settings, ground::control(mover, context), mover.seconds());
    if mover.is_grounded() { mover.walk(walk) } else { air::fall(mover, settings, mover.passive_velocity(), walk) }
}
