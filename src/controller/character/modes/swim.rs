//! Swimming, where water is too deep to wade. Depths are those of the feet, as fractions of the standing height.

use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

use super::{Context, Mode, air};
use crate::controller::character::steering::steer;
#[cfg(feature = "serde")]
use crate::controller::checked;
use crate::controller::collision::Volume;
use crate::controller::collision::tolerance::TOUCH;
use crate::controller::error::MAX_SPEED;
use crate::controller::mover::{Mover, Overlap};
use crate::controller::{InputError, Probe, Settings};

/// Deeper than this, a character starts to swim.
const WADING_DEPTH: f32 = 0.75;

/// A swimmer that has ground at less than this depth walks again. The gap to [`WADING_DEPTH`] stops any flicker.
const STANDING_DEPTH: f32 = 0.7;

/// A swimmer comes to rest at this depth: the eyes are dry, and the waist is wet.
const FLOATING_DEPTH: f32 = 0.65;

/// A swimmer that is lifted or thrown higher than this has left the water.
const LEAVING_DEPTH: f32 = 0.25;

/// How fast a swimmer floats up, as a fraction of `swim_speed`.
const BUOYANCY: f32 = 0.5;

/// How quickly the water takes away vertical speed, per second. A plunge at 6 m/s goes about a metre deep.
const DRAG: f32 = 6.0;

/// A swimmer looks for a step this many radii ahead, and aims to stand with its middle this many short of the edge.
const STEP_REACH: f32 = 0.25;
const STEP_PERCH: f32 = 0.5;

/// The water that a character swims in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Water {
    #[cfg_attr(feature = "serde", serde(with = "checked::handle"))]
    collider: ColliderHandle,
    /// From the feet up to the surface, in metres.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::number"))]
    depth: f32,
    /// How far the feet must rise to float, or to get onto a step that they have met, in metres.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::number"))]
    to_rest: f32,
}

impl Water {
    pub fn is_submerged(&self, settings: &Settings) -> bool {
        self.depth > WADING_DEPTH * settings.height
    }

    /// How far above the feet a bank may be that a swimmer always gets out at: a step above the surface.
    pub fn bank_height(&self, settings: &Settings) -> f32 {
        self.depth.max(0.0) + settings.step_height
    }
}

/// The water that the character swims in after a move in `mode`, if any.
pub fn sense(mode: Mode, mover: &mut Mover, context: &Context) -> Result<Option<Water>, InputError> {
    let Context { settings, command, .. } = *context;
    let chest = WADING_DEPTH * settings.height;
    // A swimmer may be a little way out of the side of a volume, so that the mode cannot flicker there.
    let beside = |water: &Overlap| {
        let last = context.memory.water.filter(|_| mode == Mode::Swim && water.gap < -settings.radius / 2.0)?;
        Some([water.bounds.mins.y, water.bounds.maxs.y.min(last.depth)])
    };
    // Volumes that are stacked are one body of water.
    let columns = || {
        let waters = mover.volumes(0.0).filter(|overlap| overlap.volume == Volume::Water);
        waters.filter_map(|water| {
            Some((water.column.or_else(|| beside(&water))?, water.collider.into_raw_parts(), water.collider))
        })
    };
    let highest = columns().max_by(|a, b| a.0[1].total_cmp(&b.0[1]).then(a.1.cmp(&b.1)));
    let Some(([_, depth], _, collider)) = highest.filter(|_| columns().any(|([bottom, _], ..)| bottom < chest)) else {
        return Ok(None);
    };
    mover.add_probe(Probe::Water { surface: mover.point_at(Vec3::Y * depth), chest: mover.point_at(Vec3::Y * chest) });
    let least_depth = match mode {
        Mode::Swim if mover.is_grounded() => STANDING_DEPTH,
        Mode::Swim if !context.jumped => LEAVING_DEPTH,
        _ => WADING_DEPTH,
    };
    if depth <= least_depth * settings.height {
        return Ok(None);
    }

    // Floating feet never touch the steps that lead out of a pool, so they are lifted onto the first one in their way.
    let mut to_rest = depth - FLOATING_DEPTH * settings.height;
    let max_step = to_rest + settings.step_height.min((FLOATING_DEPTH - LEAVING_DEPTH) * settings.height - TOUCH);
    let may_step = depth <= chest && max_step > 0.0 && command.walk.with_y(0.0) != Vec3::ZERO;
    if may_step && let Some(wall) = mover.nearest_wall(command.walk, STEP_REACH * settings.radius)? {
        let outward = wall.normal.with_y(0.0).normalize_or_zero();
        let step = mover.find_ledge(wall.offset + outward * (STEP_PERCH * settings.radius), max_step)?;
        to_rest = step.map_or(to_rest, |step| to_rest.max(step.height()));
    }
    Ok(Some(Water { collider, depth, to_rest }))
}

/// Whether the character swims. If so, the water carries it.
pub fn try_float(mover: &mut Mover, context: &Context) -> bool {
    context.memory.water.inspect(|water| mover.hold(water.collider)).is_some()
}

#[inline(never)]
pub fn tick(mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
    let Some(water) = context.memory.water else { return air::tick(mover, context) };
    let Context { settings, command, .. } = *context;
    let (seconds, carried, top_speed) = (mover.seconds(), mover.carried_velocity(), settings.swim_speed);
    let own = (mover.velocity() - carried).clamp_length_max(MAX_SPEED);
    context.recover(seconds);

    let (dives, is_at_rest) = (command.rise < 0.0, water.to_rest.abs() <= TOUCH);
    let floating = if is_at_rest { 0.0 } else { command.rise.max(BUOYANCY).copysign(water.to_rest) };
    let rise = if dives { command.rise } else { floating };
    let wish =
        command.walk.with_y(0.0).clamp_length_max(top_speed).with_y(rise * top_speed).clamp_length_max(top_speed);
    let walk = steer(own.with_y(0.0), wish, settings, 1.0, seconds);

    context.jumped = !water.is_submerged(settings) && context.jump.is_pressed(settings);
    if context.jumped {
        let speed = (2.0 * settings.gravity * water.bank_height(settings)).sqrt().max(settings.jump_speed);
        context.jump.start(carried.y);
        context.jump.stop_rising();
        return air::fall(mover, settings, carried + Vec3::Y * speed, walk);
    }
    // With this implicit step, a plunge is equally deep at any tick rate.
    let speed = (own.y + wish.y * DRAG * seconds) / (1.0 + DRAG * seconds);
    let height = match speed * seconds {
        height if dives || speed.abs() > top_speed + TOUCH => height,
        _ if is_at_rest => 0.0,
        height if height / water.to_rest > 1.0 => water.to_rest,
        height => height,
    };
    mover.move_relative((walk * seconds).with_y(height))
}
