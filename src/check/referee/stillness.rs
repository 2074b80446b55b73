//! The faults that take several ticks to show: shaking, hanging in the air, and sticking.

use super::geometry::{Bounds, Vector, horizontal};
use super::{FaultKind, Motion, clear_path};
use crate::sim::Mode;

/// A move under this is not seen as shaking, in metres.
const MIN_JITTER: f64 = 0.000_1;

/// A path this many times as long as the space that it stays in has gone back and forth at least twice.
const JITTER_PATH_RATIO: f64 = 4.5;

/// Shaking is looked for in intervals of this many seconds, or of `JITTER_TICKS` if that is longer.
const JITTER_SECONDS: f64 = 0.5;
const JITTER_TICKS: f64 = 16.0;

/// A character hangs if it stays within `HANG_SPACE` for as long as it takes to fall `HANG_DROP`, both in metres.
const HANG_SPACE: f64 = 0.002;
const HANG_DROP: f64 = 1.0;

/// A character that covers less than this fraction of what it is asked to has stalled.
const STALL_FRACTION: f64 = 0.05;

/// A stall is judged once it has lasted this many seconds, and cost this many metres.
const STALL_SECONDS: f64 = 0.03;
const STALL_DISTANCE: f64 = 0.02;

/// Far from the origin, a stall must also have cost a move of this many `f32` spacings.
const STALL_SPACINGS: f64 = 4.0;

/// A wish that changes by less than this fraction is the same wish.
const SAME_WISH: f64 = 0.01;

/// A period during which one condition has held.
#[derive(Clone, Copy, Debug)]
struct Interval {
    start: Vector,
    seconds: f64,
    /// Whether the interval has been judged already.
    judged: bool,
}

impl Interval {
    fn at(start: Vector) -> Self {
        Self { start, seconds: 0.0, judged: false }
    }

    /// True on the first call after the interval has lasted `seconds`.
    fn reaches(&mut self, seconds: f64) -> bool {
        self.seconds >= seconds && !std::mem::replace(&mut self.judged, true)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stillness {
    wish: Vector,
    crouch: bool,
    shake: Interval,
    shake_space: Bounds,
    shake_path: f64,
    hang: Interval,
    stall: Interval,
    /// Where the character last walked off its ground. If it has slid back, that way is known to lead nowhere.
    slip: Option<Vector>,
}

impl Stillness {
    pub fn at(feet: Vector) -> Self {
        let (interval, shake_space) = (Interval::at(feet), Bounds::around(feet, feet, 0.0));
        Self {
            wish: Vector::zeros(),
            crouch: false,
            shake: interval,
            shake_space,
            shake_path: 0.0,
            hang: interval,
            stall: interval,
            slip: None,
        }
    }

    /// `walk` is the upper bound on the character's walking speed.
    pub fn judge(&mut self, motion: &Motion, could_jump: bool, walk: f64) -> [Option<FaultKind>; 3] {
        let is_same =
            (motion.wish - self.wish).norm() <= SAME_WISH * self.wish.norm() && motion.command.crouch == self.crouch;
        if !is_same || could_jump {
            let Self { hang, slip, .. } = *self;
            *self = Self { wish: motion.wish, crouch: motion.command.crouch, hang, slip, ..Self::at(motion.from) };
        }
        self.track_slip(motion);
        [self.judge_shaking(motion), self.judge_hanging(motion), self.judge_sticking(motion, walk)]
    }

    fn track_slip(&mut self, motion: &Motion) {
        // A long tick may land and walk off again, and then ends no lower than it began.
        let walked_off = !motion.grounded && (motion.was_grounded || motion.displacement().y > -motion.body.touch);
        if motion.velocity.y > 0.0 && motion.command.jump {
            self.slip = None;
        } else if walked_off && motion.velocity.y <= 0.0 {
            self.slip = Some(motion.to);
        }
        let reach = 2.0 * motion.body.radius + motion.body.step_height;
        self.slip = self
            .slip
            .filter(|slip| (slip - motion.to).norm() < reach && motion.velocity.norm() + motion.wish.norm() > 0.0);
    }

    fn judge_shaking(&mut self, motion: &Motion) -> Option<FaultKind> {
        let moved = motion.displacement().norm();
        self.shake.seconds += motion.seconds;
        self.shake_path += if moved > MIN_JITTER + 2.0 * motion.f32_spacing { moved } else { 0.0 };
        self.shake_space = self.shake_space.merged(Bounds::around(motion.to, motion.to, 0.0));

        let (path, extent) =
            (self.shake_path, (Vector::from(self.shake_space.max) - Vector::from(self.shake_space.min)).norm());
        let fault = (path > JITTER_PATH_RATIO * extent).then_some(FaultKind::Jitter { extent, path });
        if fault.is_some() || self.shake.reaches(JITTER_SECONDS.max(JITTER_TICKS * motion.seconds)) {
            self.shake = Interval::at(motion.to);
            self.shake_space = Bounds::around(motion.to, motion.to, 0.0);
            self.shake_path = 0.0;
        }
        fault
    }

    fn judge_hanging(&mut self, motion: &Motion) -> Option<FaultKind> {
        self.hang.seconds += motion.seconds;
        let is_held = motion.grounded || motion.mode == Mode::Wall;
        if is_held || (motion.to - self.hang.start).norm() > HANG_SPACE || motion.body.stands_on_a_point() {
            self.hang = Interval::at(motion.to);
        }
        let fall_time = (2.0 * HANG_DROP / motion.body.gravity).sqrt();
        self.hang.reaches(fall_time).then_some(FaultKind::Hung { seconds: self.hang.seconds })
    }

    fn judge_sticking(&mut self, motion: &Motion, walk: f64) -> Option<FaultKind> {
        self.stall.seconds += motion.seconds;
        let wish = motion.wish.norm();
        let (asked, moved) = (wish * self.stall.seconds, horizontal(motion.to - self.stall.start).norm());
        let is_moving = horizontal(motion.displacement()).norm()
            > STALL_FRACTION * wish * motion.seconds + 2.0 * motion.f32_spacing;
        let has_slid_back = self.slip.is_some_and(|slip| (slip - motion.to).norm() < motion.body.radius);
        if !motion.is_walk() || is_moving || has_slid_back || moved >= STALL_FRACTION * asked {
            self.stall = Interval::at(motion.to);
            return None;
        }
        let to_turn_round = motion.body.character.acceleration.map_or(0.0, |rate| (walk + wish) / f64::from(rate));
        let to_show = (STALL_DISTANCE + motion.f32_spacing / STALL_FRACTION * STALL_SPACINGS) / wish;
        let turn =
            self.stall.reaches(to_turn_round + to_show.max(STALL_SECONDS)).then(|| clear_path::find(motion))??;
        Some(FaultKind::Stuck { asked, moved, turn })
    }
}
