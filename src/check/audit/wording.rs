//! What a finding says to a level's author: what is there, how large it is, and what would mend it.

use parry3d::math::Vec3;

use super::finding::{Barrier, Cause, Footprint};
use super::params::BotParams;

/// An opening is advised to be this much larger than the player, in radii, so that it is easy to walk through.
const EASE: f32 = 1.0 / 3.0;

/// Two sentences, each with no capital at its start and no full stop.
#[derive(Clone, Debug)]
pub struct Advice {
    pub detail: String,
    pub remedy: String,
}

/// The three coordinates of `point`, to a centimetre.
pub fn place(point: Vec3, separator: &str) -> String {
    // Adding zero turns -0.0 into 0.0.
    point.to_array().map(|along| format!("{:.2}", (along * 100.0).round() / 100.0 + 0.0)).join(separator)
}

/// A length to a centimetre or, if it is under one, to a millimetre.
pub fn metres(length: f32) -> String {
    if length < 0.0095 { format!("{:.0} mm", (length * 1000.0).max(1.0)) } else { format!("{length:.2} m") }
}

fn size(footprint: Footprint) -> String {
    match footprint.sides {
        Some([width, length]) => format!("about {:.1} m by {:.1} m", width.length(), length.length()),
        None if footprint.area < 10.0 => format!("about {:.1} m²", footprint.area),
        None => format!("about {:.0} m²", footprint.area),
    }
}

pub fn advice(cause: &Cause, params: &BotParams) -> Advice {
    let BotParams { radius, height, step_height, max_slope, .. } = *params;
    let (wide, tall, step) = (metres(2.0 * radius), metres(height), metres(step_height));
    let (wide_enough, high_enough) = (metres((2.0 + EASE) * radius), metres(height + EASE * radius));
    let obstacle = |platform: &Option<String>| {
        platform.as_ref().map_or("a surface".into(), |name| format!("the platform {name:?}"))
    };
    let smooth_it = "or give it a plainer shape to collide with";
    let (detail, remedy) = match cause {
        Cause::Hole(footprint) => (
            format!("the floor has a hole of {}, and the player falls through it out of the level", size(*footprint)),
            "close the floor, put ground under the hole, or fence it off".into(),
        ),
        Cause::Trap(footprint, barrier) => trap(size(*footprint), *barrier, params),
        Cause::Crush { platform, headroom: Some(headroom) } => (
            format!(
                "the platform {platform:?} crushes its rider against a roof, with {} left for a player {tall} tall",
                metres(*headroom)
            ),
            format!("raise the roof or end the platform's path lower, to leave {high_enough}"),
        ),
        Cause::Crush { platform, headroom: None } => (
            format!("the platform {platform:?} crushes its rider against a wall or another platform"),
            format!("keep a space {wide_enough} wide and {high_enough} high clear along its path"),
        ),
        Cause::PassedThrough { platform } => (
            format!("the player passes right through {}", obstacle(platform)),
            format!("make it solid from the floor up, or leave {high_enough} under it"),
        ),
        Cause::Sank { platform, depth } => (
            format!("the player sinks {} into {}", metres(*depth), obstacle(platform)),
            format!("leave {wide_enough} by {high_enough} clear there, or close the gap"),
        ),
        Cause::Fence(top) => (
            format!(
                "the player's legs pass through a barrier {} high, because the ray method collides only at the waist",
                metres(top.length())
            ),
            format!("raise it above {}, or use the sweep controller", metres(height / 2.0)),
        ),
        Cause::Lintel(underside) => (
            format!(
                "the player's head passes through something {} above the floor, because the ray method collides only at the waist",
                metres(underside.length())
            ),
            format!("raise it to {high_enough}, or use the sweep controller"),
        ),
        Cause::SteepClimb { slope } => (
            format!(
                "the player walks up a slope of {slope:.0}°, because the ray method ignores the limit of {max_slope}°"
            ),
            format!("put an upright wall higher than {step} at its foot, or use the sweep controller"),
        ),
        Cause::Narrow { width, .. } => (
            format!(
                "a gap is {} wide, and the player is {wide} wide: it is {} too narrow",
                metres(width.length()),
                metres(2.0 * radius - width.length())
            ),
            format!("widen it to {wide_enough}, or close it if it is no way through"),
        ),
        Cause::Low { height: gap, .. } => (
            format!(
                "an opening leaves {} of headroom, and the player is {tall} tall: it is {} too low",
                metres(gap.length()),
                metres(height - gap.length())
            ),
            format!("raise it to {high_enough}, or close it if it is no way through"),
        ),
        Cause::HighStep { riser, next_step } => (
            format!(
                "{} {} high, and the player steps up {step} at most: it is {} too high",
                if next_step.is_some() { "a step of these stairs is" } else { "a step is" },
                metres(riser.length()),
                metres(riser.length() - step_height),
            ),
            format!("make each step at most {step} high, lay a ramp over it, or raise `step_height`"),
        ),
        Cause::Catch { height, is_edge } => (
            format!(
                "the player stops dead at {} {} above the floor, although there is room to go on",
                if *is_edge { "an edge" } else { "a face" },
                metres(height.length()),
            ),
            format!("bevel it, {smooth_it}"),
        ),
        Cause::Wedged { slopes } => (
            match slopes {
                Some([a, b]) => {
                    format!("the player hangs in a crevice between faces of {a:.0}° and {b:.0}°, and cannot stand")
                }
                None => "the player hangs on a face that is too steep to stand on, and does not slide off".into(),
            },
            format!("fill it in, {smooth_it}"),
        ),
        Cause::Crack(width) => (
            format!(
                "a crack in the floor, {} wide, stops the player, because the ray method finds no ground in it",
                metres(width.length())
            ),
            "close the crack, or use the sweep controller".into(),
        ),
        Cause::Jitter { extent, corner } => (
            match corner {
                Some(angle) => {
                    format!("the player shakes by {} when pressing into a corner of {angle:.0}°", metres(*extent))
                }
                None => format!("the player shakes by {} when pressing at this face", metres(*extent)),
            },
            format!("fill it in with an upright wall, {smooth_it}"),
        ),
    };
    Advice { detail, remedy }
}

fn trap(size: String, barrier: Barrier, params: &BotParams) -> (String, String) {
    let ways_out = format!("add stairs, a ladder or a ramp of at most {}°", params.max_slope);
    let cannot_leave = "the player can get in, but not out";
    match barrier {
        Barrier::Ledge(ledge) => (
            format!("a pit of {size} is {} deep at its lowest edge: {cannot_leave}", metres(ledge.length())),
            format!("{ways_out}, make it at most {} deep, or fence it off", metres(params.highest_ledge())),
        ),
        Barrier::Bank(bank) => (
            format!(
                "a pool of {size} has no bank lower than {} above the water: {cannot_leave}",
                metres(bank.length())
            ),
            format!("{ways_out}, or bring the water to within {} of a bank", metres(params.step_height)),
        ),
        Barrier::Slope(slope) => (
            format!("a hollow of {size} has sides of {slope:.0}°, which are too steep to climb: {cannot_leave}"),
            format!("{ways_out}, or fence it off"),
        ),
        Barrier::Conveyor { speed } => (
            format!("a conveyor of {speed:.1} m/s leads into {size} of ground: {cannot_leave}"),
            "slow the conveyor, or add another way out".into(),
        ),
        Barrier::Unknown => (
            format!("there is no way back from {size} of ground: {cannot_leave}"),
            format!("{ways_out}, or close the way in"),
        ),
    }
}
