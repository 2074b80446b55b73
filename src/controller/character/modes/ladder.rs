//! On a ladder: climb the wall behind a ladder volume, and step off at its top.

use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

use super::{Context, Mode, air, mantle};
#[cfg(feature = "serde")]
use crate::controller::checked;
use crate::controller::collision::Volume;
use crate::controller::collision::tolerance::TOUCH;
use crate::controller::mover::{FACING, Mover, Overlap, Wall};
use crate::controller::{Command, InputError, Probe, Settings};

/// A climber stays on a ladder that is within this many radii, so that the mode cannot flicker at its edge.
const HOLDING_REACH: f32 = 0.5;

/// A contact whose normal has more Y than this is the top edge of the wall, or a wall that leans back.
const OVER_THE_EDGE: f32 = 0.1;

/// With more Y than this, the capsule is nearly above that edge.
const ABOVE_THE_EDGE: f32 = 0.8;

/// The ladder that a character is on or near.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ladder {
    #[cfg_attr(feature = "serde", serde(with = "checked::handle"))]
    collider: ColliderHandle,
    /// From the capsule to the volume, in metres.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::number"))]
    gap: f32,
    /// The normal of the wall behind it. A rope has none.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::optional_normal"))]
    wall: Option<Vec3>,
    is_at_wall: bool,
    /// How much higher the feet can climb, in metres, and whether they then step off.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::number"))]
    headroom: f32,
    ends_at_ledge: bool,
    /// Whether it goes on below the feet.
    leads_down: bool,
    /// For one who stands at its top, the direction in which to step onto it.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::optional_normal"))]
    way_on: Option<Vec3>,
}

impl Ladder {
    /// The climb that `command` asks for, from -1 to 1. Walking at the wall goes up, and away from it goes down.
    fn climb(&self, command: &Command) -> f32 {
        let inward = self.wall.map_or(Vec3::ZERO, |normal| -flat(normal));
        match flat(command.walk).dot(inward) {
            _ if command.rise != 0.0 => command.rise,
            cosine if cosine.abs() > FACING => cosine.signum(),
            _ => 0.0,
        }
    }
}

/// The horizontal direction of `vector`, or zero.
fn flat(vector: Vec3) -> Vec3 {
    vector.with_y(0.0).normalize_or_zero()
}

/// The ladder that the character is on or near, after a move in `mode`.
pub fn sense(mode: Mode, mover: &mut Mover, context: &Context) -> Result<Option<Ladder>, InputError> {
    let Context { settings, command, .. } = *context;
    let Settings { radius, height, step_height, climb_speed, .. } = *settings;
    let last = context.memory.ladder.filter(|_| mode == Mode::Ladder);
    // A climber steps off onto a ledge that is up to a radius and a step above the top of the volume.
    let ledge_reach = 2.0 * radius + step_height;
    let ladders = mover.volumes(if last.is_some() { ledge_reach } else { radius });
    let order = |a: &Overlap, b: &Overlap| {
        let by_gap = a.gap.max(0.0).total_cmp(&b.gap.max(0.0)).then(b.bounds.maxs.y.total_cmp(&a.bounds.maxs.y));
        by_gap.then(a.collider.into_raw_parts().cmp(&b.collider.into_raw_parts()))
    };
    let Some(Overlap { collider, gap, bounds, .. }) = ladders.filter(|it| it.volume == Volume::Ladder).min_by(order)
    else {
        return Ok(None);
    };

    // In a corner, the wall is the one that it walks at, or has been climbing, or has just walked off, or the ladder is on.
    let walked_off = mode == Mode::Ground && !mover.is_grounded() && !context.jumped;
    let by_walk = if walked_off { -command.walk } else { command.walk };
    let reach = (bounds.extents().x.min(bounds.extents().z) + radius).min(height);
    let last_wall = last.and_then(|last| last.wall.or(last.way_on));
    let searches = [
        (Some(command.walk).filter(|_| last.is_some()), TOUCH),
        (Some(last_wall.map_or(by_walk, |outward| -outward)), reach),
        (Some(bounds.center()), reach),
    ];
    let searches =
        searches.into_iter().filter_map(|(inward, reach)| Some((inward?.with_y(0.0).try_normalize()?, reach)));
    let walls = searches.chain([(Vec3::ZERO, reach)]).map(|(inward, reach)| mover.nearest_wall(inward, reach));
    let wall = walls.filter_map(Result::transpose).next().transpose()?;
    let is_behind = |wall: Wall| {
        let outward = flat(wall.normal);
        (bounds.center() - wall.offset).dot(outward) + bounds.half_extents().dot(outward.abs()) < -TOUCH
    };
    if last.is_none() && wall.is_some_and(is_behind) {
        return Ok(None);
    }
    let max_height = ledge_reach + climb_speed * mover.seconds();
    let ledge = wall.map_or(Ok(None), |wall| mantle::top_of(mover, &wall, radius, max_height))?;
    let headroom = ledge.map_or(bounds.maxs.y.max(0.0), |ledge| ledge.height());
    mover.add_probe(Probe::Ladder { from: mover.feet(), to: mover.point_at(Vec3::Y * headroom) });

    let leads_down = bounds.mins.y < -step_height - TOUCH;
    let mut way_on = last.and_then(|last| last.way_on).filter(|_| mover.is_grounded());
    if way_on.is_none() && leads_down && mover.is_grounded() {
        let over_it = bounds.center().with_y(0.0).clamp_length_max(reach + radius);
        let lower = over_it - Vec3::Y * (height / 2.0);
        let has_room = mover.fits(lower)? || mover.fits(lower + flat(over_it) * (1.5 * radius))?;
        way_on = over_it.try_normalize().filter(|_| has_room);
    }
    Ok(Some(Ladder {
        collider,
        gap,
        wall: wall.map(|wall| wall.normal),
        is_at_wall: wall.is_some_and(|wall| wall.gap <= TOUCH),
        headroom,
        ends_at_ledge: ledge.is_some(),
        leads_down,
        way_on,
    }))
}

/// Whether the character gets on the ladder or stays on it, after a move in `mode`.
pub fn applies(mode: Mode, mover: &Mover, context: &Context) -> bool {
    let Context { settings, command, .. } = *context;
    let Some(ladder) = context.memory.ladder.filter(|_| !context.memory.has_let_go) else { return false };
    let climb = ladder.climb(command);
    let takes_it = ladder.gap <= TOUCH && (command.rise != 0.0 || (climb > 0.0 && ladder.is_at_wall));
    let is_in_reach = ladder.gap <= HOLDING_REACH * settings.radius;
    // The head of one who comes up from below is no place to get off.
    let hangs_still = climb == 0.0 && flat(command.walk) == Vec3::ZERO && ladder.leads_down;
    if context.memory.water.is_some() && climb <= 0.0 {
        false
    } else if mover.is_grounded() && !(mode == Mode::Ladder && hangs_still) {
        // The end of a ladder that stands out above the floor at its top leads nowhere.
        let least_headroom = if ladder.wall.is_some() { settings.step_height } else { settings.height };
        (takes_it && climb > 0.0 && ladder.headroom > least_headroom) || (command.rise < 0.0 && ladder.way_on.is_some())
    } else if mode == Mode::Ladder {
        is_in_reach || ladder.ends_at_ledge
    } else {
        let walked_off = mode == Mode::Ground && !context.jumped;
        takes_it || (walked_off && climb < 0.0 && ladder.leads_down && is_in_reach)
    }
}

/// The same. If it does, the ladder carries it.
pub fn try_hold(mode: Mode, mover: &mut Mover, context: &mut Context) -> bool {
    let climb = context.memory.ladder.map_or(0.0, |ladder| ladder.climb(context.command));
    let is_falling = !mover.is_grounded() && context.memory.water.is_none();
    context.memory.has_let_go &= mode == Mode::Ladder || climb < 0.0 || (climb > 0.0 && is_falling);
    // One who walks off the top while asking to climb would be put back there.
    let is_at_the_top = |ladder: Ladder| ladder.ends_at_ledge && ladder.headroom <= context.settings.step_height;
    context.memory.has_let_go |=
        mode == Mode::Ground && is_falling && climb > 0.0 && context.memory.ladder.is_some_and(is_at_the_top);
    let ladder = context.memory.ladder.filter(|_| applies(mode, mover, context));
    // One who has climbed down onto rough ground would otherwise get on again at each dip.
    context.memory.has_let_go |= mode == Mode::Ladder && ladder.is_none() && climb < 0.0;
    ladder.inspect(|ladder| mover.hold(ladder.collider)).is_some()
}

#[inline(never)]
pub fn tick(mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
    let Some(ladder) = context.memory.ladder else { return air::tick(mover, context) };
    let Context { settings, command, .. } = *context;
    let (seconds, climb) = (mover.seconds(), ladder.climb(command));
    context.recover(seconds);
    if command.jump {
        context.memory.has_let_go = true;
        context.jump.forget_press();
        return air::fall(mover, settings, mover.carried_velocity(), Vec3::ZERO);
    }

    let (distance, wish) = (settings.climb_speed * seconds, command.walk.with_y(0.0) * seconds);
    let rise = (climb * distance).min(ladder.headroom.max(0.0));
    let across = match (ladder.way_on, ladder.wall) {
        (Some(outward), _) if climb < 0.0 => outward * distance,
        (_, None) => wish.clamp_length_max(distance),
        (_, Some(normal)) if climb == 0.0 => wish.reject_from_normalized(flat(normal)).clamp_length_max(distance),
        // Pressing toward an edge that it is coming round would put it back on top, or underneath.
        (_, Some(normal)) if -climb.signum() * normal.y > OVER_THE_EDGE => Vec3::ZERO,
        // The ledge may be a one-way floor that is higher than the wall.
        (_, Some(normal)) if normal.y > ABOVE_THE_EDGE && rise < ladder.headroom && ladder.ends_at_ledge => Vec3::ZERO,
        (_, Some(normal)) => -flat(normal) * distance,
    };
    if rise > 0.0 && rise == ladder.headroom {
        // A capsule does not land during a move that rises.
        mover.move_relative(Vec3::Y * rise)?;
        return mover.move_relative(across);
    }
    mover.move_relative(across.with_y(rise))
}
