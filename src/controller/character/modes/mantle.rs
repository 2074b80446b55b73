//! Mantling: pulling up onto a ledge, along a path that was found to be clear.

use parry3d::math::Vec3;

use super::{Context, air};
use crate::controller::InputError;
#[cfg(feature = "serde")]
use crate::controller::checked;
use crate::controller::collision::tolerance::TOUCH;
use crate::controller::error::MAX_SPEED;
use crate::controller::mover::{Ledge, Mover, Wall};

/// How long a mantle takes, in seconds.
const DURATION: f32 = 0.5;

/// How far past the face of a wall a place to stand is looked for, in radii, best first. The second suits a narrow
/// ledge, and the third a wall that leans back.
const INSETS: [f32; 3] = [0.5, 0.0, 1.5];

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mantle {
    /// What is left of each leg of the way.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::path"))]
    path: [Vec3; 3],
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::speed"))]
    speed: f32,
}

/// The top of `wall`, if that is at most `max_height` above the feet and has room.
pub fn top_of(mover: &mut Mover, wall: &Wall, radius: f32, max_height: f32) -> Result<Option<Ledge>, InputError> {
    let inward = -wall.normal.with_y(0.0).normalize_or_zero();
    let ledges = INSETS.into_iter().map(|inset| mover.find_ledge(wall.offset + inward * (inset * radius), max_height));
    ledges.filter_map(Result::transpose).next().transpose()
}

/// Starts a mantle if the character is off the ground, and walks at a ledge that is in reach.
pub fn try_start(mover: &mut Mover, context: &mut Context) -> Result<bool, InputError> {
    let Context { settings, command, .. } = *context;
    let (mut max_height, water) = (settings.mantle_height, context.memory.water);
    let is_reaching = max_height > 0.0 && command.walk.with_y(0.0) != Vec3::ZERO && !mover.contacts().is_empty();
    if !is_reaching || mover.is_grounded() || water.is_some_and(|water| water.is_submerged(settings)) {
        return Ok(false);
    }
    if let Some(water) = water {
        max_height = max_height.max(water.bank_height(settings));
    }
    let Some(wall) = mover.nearest_wall(command.walk, TOUCH)? else { return Ok(false) };
    // A jump up a staircase brushes many edges, none of which is worth half a second.
    let min_height = settings.step_height.min(max_height / 2.0);
    let ledge = top_of(mover, &wall, settings.radius, max_height)?;
    let Some(Ledge { collider, path }) = ledge.filter(|ledge| ledge.height() > min_height) else { return Ok(false) };
    let length: f32 = path.iter().map(|leg| leg.length()).sum();
    context.memory.mantle = Some(Mantle { path, speed: (length / DURATION).min(MAX_SPEED) });
    mover.hold(collider);
    Ok(true)
}

#[inline(never)]
pub fn tick(mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
    let Some(mut mantle) = context.memory.mantle.take().filter(|_| mover.is_holding()) else {
        return air::tick(mover, context);
    };
    context.recover(mover.seconds());
    let (mut distance, turned) = (mantle.speed * mover.seconds(), mover.turned().to_radians());
    let mut has_moved = false;
    for leg in &mut mantle.path {
        *leg = leg.rotate_y(turned);
        let step = leg.clamp_length_max(distance);
        if step != Vec3::ZERO {
            mover.move_relative(step)?;
            has_moved = true;
            distance = if step == *leg { (distance - step.length()).max(0.0) } else { 0.0 };
            *leg -= step;
        }
    }
    context.memory.mantle = (has_moved && mantle.path != [Vec3::ZERO; 3]).then_some(mantle);
    Ok(())
}
