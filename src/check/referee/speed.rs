//! Whether the character went farther than it could have. The referee keeps upper bounds on its speeds.

use super::geometry::{UPRIGHT, Vector, horizontal};
use super::terrain::Contact;
use super::{FaultKind, Move};

/// How far a character may be nudged out of an overlap, in metres.
const NUDGE: f64 = 0.001;

/// Speeds may be this many times their bounds, for rounding.
const ROUNDING: f64 = 1.002;

/// Moves are also added up until this many metres were allowed, so that a small gain on every tick shows.
const STRETCH: f64 = 0.25;

/// The most that the character can be doing, in m/s.
#[derive(Clone, Copy, Debug)]
pub struct Speed {
    /// Walking.
    pub walk: f64,
    /// Upward. It is negative once the character must be falling.
    rise: f64,
    /// In any direction, from jumping and falling.
    flight: f64,
    /// Whether a steep face may have turned some of this flight sideways.
    glanced: bool,
    since_press: f64,
    since_ground: f64,
    /// Where the present stretch began, and how far the character could have gone since.
    stretch: (Vector, f64),
    /// Whether a jump could have started on the last tick.
    pub could_jump: bool,
}

impl Speed {
    /// The first frame is taken at its word, and jump may have been pressed on it.
    pub fn starting(feet: Vector, velocity: Vector) -> Self {
        Self {
            walk: horizontal(velocity).norm(),
            rise: velocity.y.max(0.0),
            flight: velocity.y.abs(),
            glanced: false,
            since_press: 0.0,
            since_ground: f64::INFINITY,
            stretch: (feet, 0.0),
            could_jump: false,
        }
    }

    /// Excuses whatever brought the character to `feet`.
    pub fn forget_place(&mut self, feet: Vector) {
        (self.stretch, self.glanced, self.rise) = ((feet, 0.0), true, self.rise.max(0.0));
    }

    /// Whether the character stands, with no more speed than its own walk gives it.
    pub fn is_its_own(&self, seen: &Move) -> bool {
        seen.is_walk() && horizontal(seen.velocity).norm() <= self.walk * ROUNDING
    }

    /// Brings the bounds up to date, and says how far the character could go sideways during this tick.
    pub fn advance(&mut self, seen: &Move) -> f64 {
        self.steer(seen);
        let character = &seen.body.character;
        self.since_press = if seen.command.jump { 0.0 } else { self.since_press + seen.seconds };
        self.since_ground = if seen.was_grounded { 0.0 } else { self.since_ground + seen.seconds };
        self.could_jump = self.since_press <= f64::from(character.jump_buffer) + seen.seconds
            && self.since_ground <= f64::from(character.coyote_time) + seen.seconds;

        if seen.was_grounded {
            (self.rise, self.flight, self.glanced) = (0.0, 0.0, false);
        }
        if self.could_jump {
            let jump_speed = f64::from(character.jump_speed);
            self.rise = self.rise.max(jump_speed);
            self.flight = if self.glanced { self.flight.hypot(jump_speed) } else { self.flight.max(jump_speed) };
        }
        if !seen.is_walk() || self.could_jump {
            self.flight += seen.body.gravity * seen.seconds;
        }
        (self.walk + self.flight) * seen.seconds * ROUNDING
    }

    pub fn judge(&mut self, seen: &Move) -> [Option<FaultKind>; 2] {
        let (is_near, may_glance) = if self.flight > 0.0 { self.look_around(seen) } else { (false, false) };
        self.glanced |= may_glance;
        if is_near {
            self.rise = self.rise.max(if may_glance { self.flight } else { 0.0 });
        }
        let faults = [self.judge_sideways(seen), self.judge_upright(seen, is_near)];
        // What stopped a fall may have done so at the very end of the tick.
        self.rise = (self.rise - seen.body.gravity * seen.seconds).max(if is_near { 0.0 } else { f64::NEG_INFINITY });
        faults
    }

    /// Whether anything was within reach of this tick's flight, and whether any of that could turn it aside.
    fn look_around(&self, seen: &Move) -> (bool, bool) {
        let body = seen.body;
        let reach = (self.walk + self.flight) * seen.seconds + body.touch + seen.coarseness;
        let near = seen.terrain.contacts(body.whole(seen.from, false), reach);
        let turns_aside = |contact: &Contact| {
            let is_floor = contact.face.y >= body.surely_walkable && contact.normal.y > 0.0;
            let is_wall = contact.face.y < UPRIGHT && !seen.crouched;
            // A long move may have met the edge of any triangle.
            !(contact.is_on_face() && (is_floor || is_wall)) || reach > body.radius
        };
        (!near.is_empty(), near.iter().chain(seen.contacts).any(turns_aside))
    }

    /// Walls change the direction of a walk, so only its speed is bounded: by the slowest way of reaching the wish.
    fn steer(&mut self, seen: &Move) {
        let (character, wish) = (&seen.body.character, seen.wish.norm());
        let acceleration = character.acceleration.filter(|_| !seen.body.stands_on_a_point());
        let change = acceleration.map_or(f64::INFINITY, |acceleration| f64::from(acceleration) * seen.seconds);
        if wish >= self.walk {
            self.walk = wish.min(self.walk + change);
        } else if seen.is_walk() || character.air_control == 1.0 {
            self.walk += (wish - self.walk) * (change / (self.walk + wish)).min(1.0);
        }
    }

    fn judge_sideways(&mut self, seen: &Move) -> Option<FaultKind> {
        let allowed = (self.walk + if self.glanced { self.flight } else { 0.0 }) * seen.seconds * ROUNDING;
        self.stretch.1 += allowed;
        let fault = [(seen.from, allowed), self.stretch].into_iter().find_map(|(start, allowed)| {
            let moved = horizontal(seen.to - start).norm();
            (moved > allowed + NUDGE + 2.0 * seen.coarseness).then_some(FaultKind::GainedSpeed { moved, allowed })
        });
        if fault.is_some() || self.stretch.1 > STRETCH {
            self.stretch = (seen.to, 0.0);
        }
        fault
    }

    fn judge_upright(&self, seen: &Move, is_near: bool) -> Option<FaultKind> {
        let (body, run) = (seen.body, self.walk * seen.seconds);
        // Each half radius of a walk can take one step, and a ball on an edge is up to its radius below that edge.
        let steps = (2.0 * run / body.radius).ceil();
        let stairs = steps * (body.step_height + body.radius * (1.0 + body.gradient));
        let by_ground = if is_near || seen.was_grounded || seen.grounded { stairs + body.touch } else { 0.0 };

        let slack = NUDGE + by_ground + 2.0 * seen.coarseness;
        let highest = self.rise * seen.seconds + self.flight * seen.seconds * (ROUNDING - 1.0) + slack;
        let lowest = -self.flight * seen.seconds * ROUNDING - slack;
        let rise = seen.way().y;
        let broken = if rise > highest { Some(highest) } else { (rise < lowest).then_some(lowest) };
        broken.map(|allowed| FaultKind::Flung { rise, allowed })
    }
}
