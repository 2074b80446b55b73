//! The faults that take several ticks to show: shaking, hanging in the air, and sticking.

use super::geometry::{Bounds, Vector, horizontal};
use super::{FaultKind, Move, way};

/// A move under this is not seen as shaking, in metres.
const TREMOR: f64 = 0.000_1;

/// A path this many times as long as the space that it stays in has gone back and forth at least twice.
const FOLDS: f64 = 4.5;

/// Shaking is looked for in spells of this many seconds, or of `SPELL_TICKS` if that is longer.
const SPELL: f64 = 0.5;
const SPELL_TICKS: f64 = 16.0;

/// A character hangs if it stays within `HANG_SPACE` for as long as it takes to fall `HANG_DROP`, both in metres.
const HANG_SPACE: f64 = 0.002;
const HANG_DROP: f64 = 1.0;

/// A character that covers less than this share of what it is asked to has stalled.
const STALL_SHARE: f64 = 0.05;

/// A stall is judged once it has lasted this many seconds, and cost this many metres.
const STALL_SECONDS: f64 = 0.03;
const STALL_DISTANCE: f64 = 0.02;

/// Far from the origin, a stall must also have cost a move of this many `f32` spacings.
const STALL_SPACINGS: f64 = 4.0;

/// A wish that changes by less than this share is the same wish.
const SAME_WISH: f64 = 0.01;

/// Some time during which one thing has held.
#[derive(Clone, Copy, Debug)]
struct Spell {
    start: Vector,
    seconds: f64,
    /// Whether it was judged already.
    judged: bool,
}

impl Spell {
    fn at(start: Vector) -> Self {
        Self { start, seconds: 0.0, judged: false }
    }

    /// True on the first call after the spell has lasted `seconds`.
    fn reaches(&mut self, seconds: f64) -> bool {
        self.seconds >= seconds && !std::mem::replace(&mut self.judged, true)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stillness {
    wish: Vector,
    crouch: bool,
    shake: Spell,
    shake_space: Bounds,
    shake_path: f64,
    hang: Spell,
    stall: Spell,
}

impl Stillness {
    pub fn at(feet: Vector) -> Self {
        let (spell, shake_space) = (Spell::at(feet), Bounds::around(feet, feet, 0.0));
        Self {
            wish: Vector::zeros(),
            crouch: false,
            shake: spell,
            shake_space,
            shake_path: 0.0,
            hang: spell,
            stall: spell,
        }
    }

    /// `walk` is the most that the character can be walking at.
    pub fn judge(&mut self, seen: &Move, could_jump: bool, walk: f64) -> [Option<FaultKind>; 3] {
        let is_same =
            (seen.wish - self.wish).norm() <= SAME_WISH * self.wish.norm() && seen.command.crouch == self.crouch;
        if !is_same || could_jump {
            *self = Self { wish: seen.wish, crouch: seen.command.crouch, hang: self.hang, ..Self::at(seen.from) };
        }
        [self.judge_shaking(seen), self.judge_hanging(seen), self.judge_sticking(seen, walk)]
    }

    fn judge_shaking(&mut self, seen: &Move) -> Option<FaultKind> {
        let moved = seen.way().norm();
        self.shake.seconds += seen.seconds;
        self.shake_path += if moved > TREMOR + 2.0 * seen.coarseness { moved } else { 0.0 };
        self.shake_space = self.shake_space.merged(Bounds::around(seen.to, seen.to, 0.0));

        let (path, extent) =
            (self.shake_path, (Vector::from(self.shake_space.max) - Vector::from(self.shake_space.min)).norm());
        let fault = (path > FOLDS * extent).then_some(FaultKind::Jitter { extent, path });
        if fault.is_some() || self.shake.reaches(SPELL.max(SPELL_TICKS * seen.seconds)) {
            (self.shake, self.shake_space, self.shake_path) =
                (Spell::at(seen.to), Bounds::around(seen.to, seen.to, 0.0), 0.0);
        }
        fault
    }

    fn judge_hanging(&mut self, seen: &Move) -> Option<FaultKind> {
        self.hang.seconds += seen.seconds;
        if seen.grounded || (seen.to - self.hang.start).norm() > HANG_SPACE || seen.body.stands_on_a_point() {
            self.hang = Spell::at(seen.to);
        }
        let fall_time = (2.0 * HANG_DROP / seen.body.gravity).sqrt();
        self.hang.reaches(fall_time).then_some(FaultKind::Hung { seconds: self.hang.seconds })
    }

    fn judge_sticking(&mut self, seen: &Move, walk: f64) -> Option<FaultKind> {
        self.stall.seconds += seen.seconds;
        let wish = seen.wish.norm();
        let (asked, moved) = (wish * self.stall.seconds, horizontal(seen.to - self.stall.start).norm());
        let is_moving = horizontal(seen.way()).norm() > STALL_SHARE * wish * seen.seconds + 2.0 * seen.coarseness;
        if !seen.is_walk() || is_moving || moved >= STALL_SHARE * asked {
            self.stall = Spell::at(seen.to);
            return None;
        }
        let to_turn_round = seen.body.character.acceleration.map_or(0.0, |rate| (walk + wish) / f64::from(rate));
        let to_show = (STALL_DISTANCE + seen.coarseness / STALL_SHARE * STALL_SPACINGS) / wish;
        let turn = self.stall.reaches(to_turn_round + to_show.max(STALL_SECONDS)).then(|| way::find(seen))??;
        Some(FaultKind::Stuck { asked, moved, turn })
    }
}
