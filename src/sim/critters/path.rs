//! Motion under a constant acceleration, and the moment at which it first touches something.
//!
//! Times are in seconds from the end of the tick, so they run from minus a tick up to zero.

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::DVec3;

/// A gap under this is a touch, in metres: far above `f64` rounding at 100 km, and far below what can be seen.
pub const TOUCH: f64 = 1e-7;
/// A gap that changes more slowly than this is still, in m/s.
pub const STILL_SPEED: f64 = 1e-6;
/// How far two things that are pressed together without moving may sink before that counts as a touch, in metres.
const SINK: f64 = 1e-5;
/// The most steps of one search. A face takes two, and a graze about twenty.
const SEARCH_STEPS: usize = 64;

/// Where a critter goes from one contact to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Path {
    /// When it has this position and velocity.
    pub since: f64,
    /// The time up to which the path has been checked for contacts.
    pub until: f64,
    pub position: DVec3,
    pub velocity: DVec3,
    pub acceleration: DVec3,
    /// It waits where it is, and keeps its velocity for later.
    pub stalled: bool,
}

impl Path {
    /// The same path, starting at `time`.
    #[inline]
    pub fn at(&self, time: f64) -> Self {
        let elapsed = if self.stalled { 0.0 } else { time - self.since };
        let gained = self.acceleration * elapsed;
        let position = self.position + (self.velocity + gained * 0.5) * elapsed;
        Self { since: time, position, velocity: self.velocity + gained, ..*self }
    }

    /// The velocity at which its position really changes.
    #[inline]
    pub fn progress(&self) -> DVec3 {
        if self.stalled { DVec3::ZERO } else { self.velocity }
    }

    /// A box that holds everything within `reach` of the path.
    pub fn bounds(&self, reach: DVec3) -> Aabb {
        let (end, seconds) = (self.at(self.until).position, self.until - self.since);
        let bulge = self.acceleration.abs() * (seconds * seconds / 8.0);
        enclose(self.position.min(end) - reach - bulge, self.position.max(end) + reach + bulge)
    }
}

/// A box in `f32`, rounded outward.
pub fn enclose(mins: DVec3, maxs: DVec3) -> Aabb {
    let rounding = mins.abs().max(maxs.abs()) * f64::from(f32::EPSILON);
    Aabb::new((mins - rounding).as_vec3(), (maxs + rounding).as_vec3())
}

/// The room between two convex shapes at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// In metres; negative in an overlap.
    pub width: f64,
    /// How fast it widens, in m/s.
    pub rate: f64,
    /// A lower bound on the acceleration of `width` from now on, in m/s².
    pub bend: f64,
}

impl Gap {
    /// A lower bound on the time that it takes to narrow by `room`, if it ever can.
    fn time_to_lose(&self, room: f64) -> Option<f64> {
        let squared = self.rate * self.rate - 2.0 * self.bend * room;
        if squared < 0.0 {
            None
        } else if self.rate < 0.0 {
            Some(2.0 * room / (squared.sqrt() - self.rate))
        } else {
            (self.bend < 0.0).then(|| (self.rate + squared.sqrt()) / -self.bend)
        }
    }
}

/// The first time at which a gap is closed and still closing.
///
/// This is conservative advancement: a convex shape lies behind the plane through its nearest point, so it is safe to
/// skip to when that plane would be reached. A search that runs out of steps returns how far it got: early, never late.
pub fn first_touch(from: f64, until: f64, gap_at: impl Fn(f64) -> Gap) -> Option<f64> {
    let mut time = from;
    for _ in 0..SEARCH_STEPS {
        let gap = gap_at(time);
        let touches = gap.width <= TOUCH;
        if touches && gap.rate < -STILL_SPEED {
            break;
        }
        time += gap.time_to_lose(if touches && gap.rate <= STILL_SPEED { SINK } else { gap.width.max(0.0) })?;
        if time > until {
            return None;
        }
    }
    Some(time)
}
