//! Whether the character's mode fits its surroundings, holds steady, and moves it no faster than that mode can.

use super::geometry::{UP, Vector, horizontal};
use super::speed::{NUDGE, ROUNDING};
use super::terrain::Capsule;
use super::{FaultKind, Motion};
use crate::level::{ControllerKind, VolumeKind};
use crate::sim::Mode;

/// A mantle takes about this many seconds. One that is pushed off its way may be followed by one more.
const MANTLE_SECONDS: f64 = 0.5;

/// A character swims if the water is above this fraction of its height.
const NECK: f64 = 0.8;

/// A wall that leans by more than about 15° is not upright. This is the Y of its normal.
const MAX_LEAN: f64 = 0.26;

/// A mode that lasts no longer than this many seconds, or this many ticks, is a blip.
const BLIP_SECONDS: f64 = 0.05;
const BLIP_TICKS: f64 = 1.5;

/// This many blips in a row, between the same two modes, are a flicker.
const FLICKER_BLIPS: u32 = 4;

/// What the referee remembers of the modes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Modes {
    /// How long the present mode has lasted, in seconds, and the mode before it.
    seconds: f64,
    earlier: Mode,
    blips: u32,
    /// Seconds since dash was pressed.
    since_dash: Option<f64>,
    wish: (Vector, f32),
}

impl Modes {
    /// A `first` frame may be in the middle of a dash.
    pub fn starting(first: Mode) -> Self {
        Self { since_dash: (first == Mode::Dash).then_some(0.0), ..Self::default() }
    }

    /// With another body near, the wall that it presses at may be that body's.
    pub fn judge(&mut self, motion: &Motion, is_body_near: bool) -> [Option<FaultKind>; 2] {
        let flicker = self.judge_flicker(motion);
        self.since_dash =
            if motion.command.dash { Some(0.0) } else { self.since_dash.map(|since| since + motion.seconds) };
        let fits = motion.body.character.controller != ControllerKind::Sweep || self.fits(motion, is_body_near);
        [flicker, (!fits).then_some(FaultKind::WrongMode { mode: motion.mode })]
    }

    fn fits(&self, motion: &Motion, is_body_near: bool) -> bool {
        let (body, character) = (motion.body, &motion.body.character);
        let (capsule, touch) = (body.full_capsule(motion.to, motion.crouched), body.touch + motion.f32_spacing);
        let neck = Capsule { bottom: motion.to + UP * (NECK * f64::from(character.height)), length: 0.0, radius: 0.0 };
        match motion.mode {
            Mode::Ground | Mode::Air if !motion.crouched => {
                motion.gap_to(VolumeKind::Water, neck) > -body.radius / 4.0 || {
                    // Its head may be in water that hangs in the air.
                    let waist = Capsule { bottom: neck.bottom - UP * (f64::from(character.height) / 4.0), ..neck };
                    motion.gap_to(VolumeKind::Water, waist) > 0.0
                }
            }
            Mode::Swim => motion.gap_to(VolumeKind::Water, body.full_capsule(motion.to, false)) <= touch,
            Mode::Ladder => is_near_a_ladder(motion),
            Mode::Dash => {
                character.dash_speed > 0.0
                    && self.since_dash.is_some_and(|since| since <= f64::from(character.dash_time))
            }
            Mode::Mantle => character.mantle_height > 0.0 && self.seconds <= 2.0 * (MANTLE_SECONDS + motion.seconds),
            Mode::Wall => {
                let near = || motion.terrain.contacts(capsule, body.radius / 4.0 + touch);
                (character.wall_slide_speed.is_some() || character.wall_jump_speed > 0.0)
                    && (is_body_near || near().iter().any(|contact| contact.normal.y.abs() < MAX_LEAN))
            }
            _ => true,
        }
    }

    fn judge_flicker(&mut self, motion: &Motion) -> Option<FaultKind> {
        let (command, wish) = (motion.command, (motion.wish, motion.command.rise));
        if std::mem::replace(&mut self.wish, wish) != wish || command.jump || command.dash || command.knock.is_some() {
            self.blips = 0;
        }
        self.seconds += motion.seconds;
        if motion.mode == motion.last_mode {
            return None;
        }
        // Bouncing down a rough slope is between ground and air, and is no fault.
        let modes = [motion.last_mode, motion.mode];
        let is_plain = modes.iter().all(|mode| matches!(mode, Mode::Ground | Mode::Air | Mode::Crushed));
        let is_blip = std::mem::take(&mut self.seconds) <= BLIP_SECONDS.max(BLIP_TICKS * motion.seconds);
        let goes_back = std::mem::replace(&mut self.earlier, motion.last_mode) == motion.mode;
        self.blips = if is_blip && goes_back && !is_plain { self.blips + 1 } else { 0 };
        (self.blips == FLICKER_BLIPS).then_some(FaultKind::Flicker { modes })
    }
}

/// A climber may be above the volume while it steps off.
fn is_near_a_ladder(motion: &Motion) -> bool {
    let body = motion.body;
    let reach = 2.0 * body.radius + body.step_height + body.touch + motion.f32_spacing;
    motion.gap_to(VolumeKind::Ladder, body.full_capsule(motion.to, false)) <= reach
}

/// The speed that a mode gives by itself, in m/s, if this tick's move was made in one that neither walks nor falls.
pub fn own_speed(motion: &Motion) -> Option<f64> {
    let (body, character) = (motion.body, &motion.body.character);
    let (height, wish) = (f64::from(character.height), motion.wish.norm());
    // It climbs, and presses at the wall as fast.
    let climbing = 2.0 * f64::from(character.climb_speed);
    let leap = (2.0 * body.gravity * (height + body.step_height)).sqrt().max(character.jump_speed.into());
    let ledge = f64::from(character.mantle_height).max(height + body.step_height) + 5.0 * body.radius;
    let speed_of = |mode| match mode {
        Mode::Swim => Some(f64::from(character.swim_speed) + if motion.mode == Mode::Swim { 0.0 } else { leap }),
        Mode::Mantle => Some(ledge / MANTLE_SECONDS),
        Mode::Ladder => Some(climbing),
        Mode::Ground if motion.command.rise != 0.0 || motion.mode == Mode::Ladder => {
            is_near_a_ladder(motion).then_some(climbing + wish + f64::from(character.jump_speed))
        }
        _ => None,
    };
    if motion.mode == Mode::Dash {
        return Some(wish.max(character.dash_speed.into()));
    }
    // A knock ends a climb or a mantle, and the walk takes over.
    speed_of(motion.last_mode).map(|speed| speed + motion.command.knock.map_or(0.0, |_| wish + leap))
}

/// Whether the character went further than its `own_speed` takes it, on top of the `speed` that it had.
pub fn judge_speed(motion: &Motion, own_speed: f64, speed: f64) -> Option<FaultKind> {
    let allowed = (own_speed + speed + motion.body.gravity * motion.seconds) * motion.seconds * ROUNDING;
    let (moved, slack) = (horizontal(motion.displacement()).norm(), NUDGE + 2.0 * motion.f32_spacing);
    let (rise, highest) = (motion.displacement().y, allowed + motion.body.climb_over(allowed));
    if moved > allowed + slack {
        Some(FaultKind::GainedSpeed { moved, allowed })
    } else {
        (rise.abs() > highest + slack).then_some(FaultKind::Flung { rise, allowed: highest.copysign(rise) })
    }
}
