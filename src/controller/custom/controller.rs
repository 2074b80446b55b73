//! A whole character controller, on a capsule cast and an overlap query.
//!
//! Lengths are in metres, times in seconds, and Y is up. Constants and helper functions go in this file too.

use parry3d::math::Vec3;

use super::{Body, Command, Hit, Settings, World};

/// Whatever the controller must remember from one tick to the next, besides the [`Body`].
///
/// Add any fields that you need. At the spawn each has its default: zero, `false`, `None` or an empty list.
#[derive(Clone, Default)]
pub struct Memory {
    // <solution>
    /// What it stood on when the last tick ended.
    ground: Option<Hit>,
    /// For how much longer it may jump, though it has walked off its ground.
    coyote_left: f32,
    /// For how much longer a press of jump still counts.
    buffer_left: f32,
    // </solution>
}

/// Moves the character through one tick, which lasts `seconds`.
///
/// Set `body.feet`, `body.velocity` and `body.grounded`. Nothing else changes them, so the next tick finds them as you
/// left them. At the spawn the character is at rest and not grounded.
///
/// `command.walk` is the level velocity that the player wishes for, to be reached at once. `command.jump` is true on
/// the one tick on which the key went down. Of the `settings`, you need these:
///
/// - `gravity`, the downward pull in m/s². It is positive.
/// - `max_slope`, the steepest ground that the character stands on, in degrees.
/// - `jump_speed`, the upward speed at the start of a jump.
/// - `coyote_time`: a jump still counts this long after walking off an edge.
/// - `jump_buffer`: a jump that is pressed this long before landing still counts.
/// - `step_height`, the largest step that the character walks up or down.
///
/// The `world` answers `cast(feet, offset)`, `overlap(feet)` and `motion_of(solid)`. The handout has the details.
pub fn tick(body: &mut Body, memory: &mut Memory, command: &Command, settings: &Settings, world: &World, seconds: f32) {
    // <solution>
    if let Some(ground) = memory.ground {
        let platform = world.motion_of(ground.solid);
        let arm = body.feet - platform.centre;
        body.feet += platform.shift + (platform.turn * arm - arm);
        memory.coyote_left = settings.coyote_time;
    }
    body.feet = depenetrate(world, body.feet);

    if command.jump {
        memory.buffer_left = settings.jump_buffer;
    }
    let wants_to_jump = command.jump || memory.buffer_left > 0.0;
    if wants_to_jump && (memory.ground.is_some() || memory.coyote_left > 0.0) {
        body.velocity.y = settings.jump_speed;
        *memory = Memory::default();
    }
    memory.buffer_left -= seconds;
    memory.coyote_left -= seconds;

    body.velocity = command.walk.with_y(body.velocity.y);
    memory.ground = match memory.ground {
        Some(_) => walk(body, settings, world, seconds),
        None => fly(body, settings, world, seconds),
    };
    body.grounded = memory.ground.is_some();
    // </solution>
}
// <solution>

/// How many surfaces one move may meet, and how many overlaps one tick may undo.
const MAX_ROUNDS: usize = 4;

/// A step must get this much farther than a plain slide to be worth taking, in metres.
const MIN_GAIN: f32 = 0.0001;

/// One tick on the ground. Returns the ground that it ends on.
fn walk(body: &mut Body, settings: &Settings, world: &World, seconds: f32) -> Option<Hit> {
    let (start, wish) = (body.feet, body.velocity.with_y(0.0) * seconds);
    let progress = |feet: Vec3| (feet - start).dot(wish.normalize_or_zero());
    body.feet = slide_level(world, settings, start, wish);
    let is_slowed = progress(body.feet) + MIN_GAIN < wish.length();
    let stepped = if is_slowed { step_up(world, settings, start, wish) } else { None };
    let ground = match stepped {
        Some(tread) if progress(tread.feet) > progress(body.feet) + MIN_GAIN => tread,
        _ => ground_below(world, settings, body.feet, settings.step_height)?,
    };
    body.feet = ground.feet;
    Some(ground)
}

/// One tick in the air. Returns the ground, if it lands.
fn fly(body: &mut Body, settings: &Settings, world: &World, seconds: f32) -> Option<Hit> {
    let speed_before = body.velocity.y;
    body.velocity.y -= settings.gravity * seconds;
    body.feet = slide_level(world, settings, body.feet, body.velocity.with_y(0.0) * seconds);
    // The mean of the two speeds is exact, so a jump is equally high at any tick rate.
    let rise = speed_before.midpoint(body.velocity.y) * seconds;
    if rise < 0.0
        && let Some(ground) = ground_below(world, settings, body.feet, -rise)
    {
        body.feet = ground.feet;
        body.velocity.y = 0.0;
        return Some(ground);
    }
    if rise > 0.0 && world.cast(body.feet, Vec3::Y * rise).is_some() {
        body.velocity.y = 0.0;
    }
    body.feet = slide(world, body.feet, Vec3::Y * rise, |hit| hit.normal);
    None
}

/// Goes up, along and down again, and returns the tread that this lands on.
fn step_up(world: &World, settings: &Settings, feet: Vec3, wish: Vec3) -> Option<Hit> {
    let footing = world.cast(feet, Vec3::NEG_Y * settings.step_height)?.point;
    let lift = Vec3::Y * settings.step_height;
    let raised = world.cast(feet, lift).map_or(feet + lift, |ceiling| ceiling.feet);
    let ahead = slide_level(world, settings, raised, wish);
    let tread = ground_below(world, settings, ahead, ahead.y - feet.y)?;
    // A round foot can rest on an edge that is higher than the foot itself, so it is the edge that is measured.
    (tread.point.y - footing.y <= settings.step_height).then_some(tread)
}

fn ground_below(world: &World, settings: &Settings, feet: Vec3, reach: f32) -> Option<Hit> {
    world.cast(feet, Vec3::NEG_Y * reach).filter(|hit| is_gentle(hit.surface, settings))
}

fn is_gentle(normal: Vec3, settings: &Settings) -> bool {
    normal.angle_between(Vec3::Y).to_degrees() <= settings.max_slope
}

/// A level move. What is too steep to stand on acts as an upright wall, so that pushing at it gains no height.
fn slide_level(world: &World, settings: &Settings, feet: Vec3, wish: Vec3) -> Vec3 {
    let upright = |normal: Vec3| normal.with_y(0.0).normalize_or_zero();
    slide(world, feet, wish, |hit| if is_gentle(hit.normal, settings) { hit.normal } else { upright(hit.normal) })
}

/// Collide and slide: where `feet` get to with the move `wish`. `normal_of` gives the plane to slide along.
fn slide(world: &World, mut feet: Vec3, wish: Vec3, normal_of: impl Fn(&Hit) -> Vec3) -> Vec3 {
    let (mut rest, mut last_normal) = (wish, Vec3::ZERO);
    for _ in 0..MAX_ROUNDS {
        let Some(hit) = world.cast(feet, rest) else { return feet + rest };
        let normal = normal_of(&hit);
        feet = hit.feet;
        rest *= 1.0 - hit.fraction;
        rest -= normal * rest.dot(normal);
        if rest.dot(last_normal) < 0.0
            && let Some(crease) = last_normal.cross(normal).try_normalize()
        {
            rest = crease * crease.dot(rest);
        }
        if rest.dot(wish) <= 0.0 {
            break;
        }
        last_normal = normal;
    }
    feet
}

/// Pushes the capsule out of whatever it is inside.
fn depenetrate(world: &World, mut feet: Vec3) -> Vec3 {
    for _ in 0..MAX_ROUNDS {
        let Some(overlap) = world.overlap(feet) else { break };
        feet += overlap.normal * overlap.depth;
    }
    feet
}
// </solution>
