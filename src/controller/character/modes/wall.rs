//! Pressing at an upright wall in the air: slide down it, and jump off it.

use parry3d::math::Vec3;

use super::{Context, Mode, air};
use crate::controller::character::jump::TIME_SLACK;
use crate::controller::character::steering::{acceleration, apply_gravity};
#[cfg(feature = "serde")]
use crate::controller::checked;
use crate::controller::collision::tolerance::TOUCH;
use crate::controller::error::MAX_SPEED;
use crate::controller::mover::{FACING, Mover};
use crate::controller::{InputError, Settings};

/// A wall that leans by more than 10° is not upright. This is the sine of that angle.
const MAX_LEAN: f32 = 0.175;

/// So that a rough wall does not make the mode flicker, a slide goes on where the wall leans by up to 14°, and across
/// gaps of this fraction of the radius.
const MAX_LEAN_IN_A_SLIDE: f32 = 0.24;
const MAX_GAP: f32 = 0.25;

/// A slide starts no sooner than this many seconds after the character has dropped off the ground, or off a wall.
const MIN_DROP_TIME: f32 = 0.1;

/// A jump that goes away from a wall faster than this has left it, in m/s.
const LEAVING_SPEED: f32 = 0.01;

/// The wall that the character presses at, or did a moment ago.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LastWall {
    /// Horizontal.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::normal"))]
    normal: Vec3,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::walk"))]
    velocity: Vec3,
    /// Seconds since it last pressed there.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::number"))]
    since: f32,
}

/// Whether the command still presses at the wall.
pub fn is_pressed(context: &Context) -> bool {
    let heading = context.command.walk.with_y(0.0).normalize_or_zero();
    context.memory.wall.is_some_and(|wall| -heading.dot(wall.normal) > FACING)
}

/// Whether the character presses at an upright wall, after a move in `mode`. If so, that wall is remembered.
pub fn try_press(mode: Mode, mover: &mut Mover, context: &mut Context) -> Result<bool, InputError> {
    let Context { settings, command, .. } = *context;
    let older = context.memory.wall.map(|wall| LastWall { since: wall.since + mover.seconds(), ..wall });
    context.memory.wall = older.filter(|wall| wall.since <= settings.coyote_time.max(MIN_DROP_TIME) + TIME_SLACK);

    let can = settings.wall_slide_speed.is_some() || settings.wall_jump_speed > 0.0;
    // It takes one tick to lose a wall, so with long ticks the pause must cover two.
    let pause = MIN_DROP_TIME.max(2.0 * mover.seconds());
    let slid_just_now = mode != Mode::Wall && older.is_some_and(|wall| wall.since <= pause + TIME_SLACK);
    let is_too_soon = slid_just_now || context.jump.stood_within(MIN_DROP_TIME);
    if !can
        || is_too_soon
        || command.walk.with_y(0.0) == Vec3::ZERO
        || (mode != Mode::Wall && mover.contacts().is_empty())
    {
        return Ok(false);
    }
    let (reach, lean) =
        if mode == Mode::Wall { (MAX_GAP * settings.radius, MAX_LEAN_IN_A_SLIDE) } else { (TOUCH, MAX_LEAN) };
    let Some(wall) = mover.nearest_wall(command.walk, reach)?.filter(|wall| wall.normal.y.abs() <= lean) else {
        return Ok(false);
    };
    let normal = wall.normal.with_y(0.0).normalize();
    if context.jumped && (mover.velocity() - wall.velocity).dot(normal) > LEAVING_SPEED {
        return Ok(false);
    }
    context.memory.wall = Some(LastWall { normal, velocity: wall.velocity.clamp_length_max(MAX_SPEED), since: 0.0 });
    Ok(true)
}

/// Falls as in the air, but no faster than `wall_slide_speed` relative to the wall.
#[inline(never)]
pub fn tick(mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
    let settings = context.settings;
    let (velocity, walk) = air::steer_and_jump(mover, context);
    let Some((wall, limit)) = context.memory.wall.zip(settings.wall_slide_speed) else {
        return air::fall(mover, settings, velocity, walk);
    };
    let terminal_speed = Some(settings.terminal_speed.map_or(limit, |terminal| terminal.min(limit)));
    let (lift, seconds) = (Vec3::Y * wall.velocity.y, mover.seconds());
    let (offset, end_velocity) = apply_gravity(velocity - lift, &Settings { terminal_speed, ..*settings }, seconds);
    mover.fly(offset + lift * seconds, end_velocity + lift, walk)
}

/// Jumps off the last wall if jump is pressed, by changing the `velocity` of the flight and the `walk`.
pub fn try_jump(context: &mut Context, velocity: &mut Vec3, walk: &mut Vec3) -> bool {
    let settings = context.settings;
    let is_wanted = context.jump.is_pressed(settings);
    let Some(wall) = context.memory.wall.take_if(|wall| is_wanted && wall.since <= settings.coyote_time + TIME_SLACK)
    else {
        return false;
    };
    let along_wall = |vector: Vec3| vector.reject_from_normalized(wall.normal);
    let with_wall = along_wall(*velocity) + wall.velocity.project_onto_normalized(wall.normal);
    *velocity = with_wall.with_y(wall.velocity.y + settings.jump_speed);
    *walk = along_wall(*walk);
    // Steering wears the push away. Where steering is instant it would do so in one tick, so the flight takes the push.
    let is_gradual = acceleration(settings, settings.air_control).is_some();
    *(if is_gradual { walk } else { velocity }) += wall.normal * settings.wall_jump_speed;
    context.jump.start(wall.velocity.y);
    context.memory.dash.is_spent = false;
    true
}
