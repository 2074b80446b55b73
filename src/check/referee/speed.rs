//! Whether the character went farther than it could have. The referee keeps upper bounds on its speeds.

use super::geometry::{UPRIGHT, Vector, horizontal};
use super::terrain::Contact;
use super::{FaultKind, Motion};
use crate::level::ControllerKind;
use crate::sim::Mode;

/// How far a character may be nudged out of an overlap, in metres.
pub const NUDGE: f64 = 0.001;

/// Speeds may be this many times their bounds, for rounding.
pub const ROUNDING: f64 = 1.002;

/// Moves are also added up until this many metres were allowed, so that a small gain on every tick shows.
const STRETCH: f64 = 0.25;

/// Upper bounds on the character's speeds, in m/s.
#[derive(Clone, Copy, Debug)]
pub struct SpeedBounds {
    /// The horizontal speed from walking.
    pub walk: f64,
    /// The horizontal speed that steering does not act on: from a conveyor, or from a jump off a wall.
    drift: f64,
    /// The upward speed. It is negative once the character must be falling.
    rise: f64,
    /// The speed from jumping and falling, in any direction.
    flight: f64,
    /// Whether a steep face may have turned some of this flight horizontally.
    deflected: bool,
    /// The gradient of the steepest walkable face that the last frame touched.
    gradient: f64,
    /// The speed of the fastest conveyor that the last frame touched, and whether anything there had a grip other than 1.
    belt: f64,
    has_odd_grip: bool,
    since_press: f64,
    since_ground: f64,
    since_wall: f64,
    /// How many jumps since the ground can only have been air jumps.
    air_jumps: u32,
    /// Where the present stretch began, and how far the character could have gone since.
    stretch: (Vector, f64),
    /// Whether a jump could have started on the last tick.
    pub could_jump: bool,
}

impl SpeedBounds {
    /// The velocity of the first frame is trusted, and jump may have been pressed on that frame.
    pub fn starting(feet: Vector, velocity: Vector) -> Self {
        Self {
            walk: horizontal(velocity).norm(),
            rise: velocity.y.max(0.0),
            flight: velocity.y.abs(),
            deflected: false,
            gradient: f64::INFINITY,
            since_press: 0.0,
            since_ground: f64::INFINITY,
            since_wall: f64::INFINITY,
            air_jumps: 0,
            drift: 0.0,
            belt: 0.0,
            has_odd_grip: false,
            stretch: (feet, 0.0),
            could_jump: false,
        }
    }

    /// Starts again after a tick in a mode that has speeds of its own, or one that has turned the character.
    pub fn restart(&mut self, motion: &Motion) {
        let fresh = Self::starting(motion.to, motion.velocity);
        let drift = if motion.grounded { self.drift } else { self.drift.max(fresh.walk) };
        *self = Self { since_ground: 0.0, since_wall: 0.0, drift, deflected: true, ..fresh };
        self.note_surfaces(motion.contacts);
    }

    /// Remembers the conveyors and the grip among the `contacts` of a frame.
    pub fn note_surfaces(&mut self, contacts: &[Contact]) {
        let speeds = contacts.iter().map(|contact| contact.surface.conveyor.map(f64::from)).map(|[x, z]| x.hypot(z));
        self.belt = speeds.fold(0.0, f64::max);
        self.has_odd_grip = contacts.iter().any(|contact| contact.surface.grip != 1.0);
    }

    /// Whether the ground itself may keep the character from going where it wishes.
    pub fn is_on_odd_ground(&self) -> bool {
        self.has_odd_grip || self.belt > 0.0 || self.drift > 0.0
    }

    /// In m/s, in any direction.
    pub fn total(&self) -> f64 {
        self.walk + self.drift + self.flight
    }

    /// Accepts whatever move brought the character to `feet`.
    pub fn reset_position(&mut self, feet: Vector) {
        self.stretch = (feet, 0.0);
        self.deflected = true;
        self.rise = self.rise.max(0.0);
    }

    /// Whether the character stands, with no more speed than its own walk gives it.
    pub fn is_only_walking(&self, motion: &Motion) -> bool {
        motion.is_walk() && horizontal(motion.velocity).norm() <= self.walk * ROUNDING
    }

    /// Brings the bounds up to date, and says how far the character could go horizontally during this tick.
    pub fn advance(&mut self, motion: &Motion) -> f64 {
        let climb = if motion.was_grounded { self.walk * self.gradient.min(motion.body.gradient) } else { 0.0 };
        let faces =
            motion.contacts.iter().map(|contact| contact.face).filter(|face| face.y >= motion.body.perhaps_walkable);
        self.gradient = faces.fold(0.0, |steepest, face| steepest.max(horizontal(face).norm() / face.y));
        self.steer(motion);
        let character = &motion.body.character;
        self.since_press = if motion.command.jump { 0.0 } else { self.since_press + motion.seconds };
        self.since_ground = if motion.was_grounded { 0.0 } else { self.since_ground + motion.seconds };
        self.could_jump = self.since_press <= f64::from(character.jump_buffer) + motion.seconds
            && self.since_ground <= f64::from(character.coyote_time) + motion.seconds;

        if motion.was_grounded {
            // A conveyor may slope.
            self.drift = self.belt;
            self.rise = self.belt * motion.body.gradient;
            self.flight = self.rise;
            self.deflected = false;
            self.air_jumps = 0;
        }
        self.add_moves(motion);
        if self.could_jump {
            // A jump leaves a slope at half its speed or more.
            let jump_speed = f64::from(character.jump_speed);
            let jump_speed = jump_speed.max(climb + jump_speed / 2.0) + self.drift * motion.body.gradient;
            self.rise = self.rise.max(jump_speed);
            self.flight = if self.deflected { self.flight.hypot(jump_speed) } else { self.flight.max(jump_speed) };
        }
        if !motion.is_walk() || self.could_jump {
            self.flight += motion.body.gravity * motion.seconds;
        }
        self.note_surfaces(motion.contacts);
        self.total() * motion.seconds * ROUNDING
    }

    /// Allows for a knock, a slide down a wall, a jump off one, and a jump in the air.
    fn add_moves(&mut self, motion: &Motion) {
        let character = &motion.body.character;
        self.walk += horizontal(motion.knock).norm();
        self.rise += motion.knock.y.max(0.0);
        self.flight += motion.knock.y.abs();

        self.since_wall = if motion.last_mode == Mode::Wall { 0.0 } else { self.since_wall + motion.seconds };
        if motion.last_mode == Mode::Wall {
            self.rise = self.rise.max(0.0);
        }
        let is_pressed = self.since_press <= f64::from(character.jump_buffer) + motion.seconds;
        let is_at_a_wall = self.since_wall <= f64::from(character.coyote_time) + motion.seconds;
        if is_pressed
            && is_at_a_wall
            && character.wall_jump_speed > 0.0
            && character.controller == ControllerKind::Sweep
        {
            self.could_jump = true;
            self.walk = self.walk.hypot(character.wall_jump_speed.into());
            self.drift = self.drift.hypot(character.wall_jump_speed.into());
        } else if is_pressed && !self.could_jump && self.air_jumps < character.air_jumps {
            self.could_jump = true;
            self.air_jumps += u32::from(motion.command.jump);
        }
    }

    pub fn judge(&mut self, motion: &Motion) -> [Option<FaultKind>; 2] {
        let (is_near, may_deflect) = if self.flight > 0.0 { self.find_obstacles(motion) } else { (false, false) };
        self.deflected |= may_deflect;
        if is_near {
            self.rise = self.rise.max(if may_deflect { self.flight } else { 0.0 });
        }
        let faults = [self.judge_horizontal(motion), self.judge_vertical(motion, is_near)];
        // What stopped a fall may have done so at the very end of the tick.
        let terminal_speed = motion.body.character.terminal_speed.map_or(f64::INFINITY, f64::from);
        let fastest_fall = if is_near { 0.0 } else { terminal_speed };
        self.rise = (self.rise - motion.body.gravity * motion.seconds).max(-fastest_fall);
        faults
    }

    /// Whether anything was within reach of this tick's flight, and whether any of that could turn it aside.
    fn find_obstacles(&self, motion: &Motion) -> (bool, bool) {
        let body = motion.body;
        let reach = self.total() * motion.seconds + body.touch + motion.f32_spacing;
        let near = motion.terrain.contacts(body.full_capsule(motion.from, false), reach);
        let turns_aside = |contact: &Contact| {
            let is_floor = contact.face.y >= body.surely_walkable && contact.normal.y > 0.0;
            let is_wall = contact.face.y < UPRIGHT && !motion.crouched;
            // A long move may have met the edge of any triangle.
            !(contact.is_on_face() && (is_floor || is_wall)) || reach > body.radius
        };
        (!near.is_empty(), near.iter().chain(motion.contacts).any(turns_aside))
    }

    /// Walls change the direction of a walk, so only its speed is bounded: by the slowest way of reaching the wish.
    fn steer(&mut self, motion: &Motion) {
        let (character, wish) = (&motion.body.character, motion.wish.norm());
        let acceleration = character.acceleration.filter(|_| !motion.body.stands_on_a_point());
        let change = acceleration.map_or(f64::INFINITY, |acceleration| f64::from(acceleration) * motion.seconds);
        if self.has_odd_grip {
            self.walk = self.walk.max(wish);
        } else if wish >= self.walk {
            self.walk = wish.min(self.walk + change);
        } else if motion.is_walk() || character.air_control == 1.0 {
            self.walk += (wish - self.walk) * (change / (self.walk + wish)).min(1.0);
        }
    }

    fn judge_horizontal(&mut self, motion: &Motion) -> Option<FaultKind> {
        let allowed =
            (self.walk + self.drift + if self.deflected { self.flight } else { 0.0 }) * motion.seconds * ROUNDING;
        self.stretch.1 += allowed;
        let fault = [(motion.from, allowed), self.stretch].into_iter().find_map(|(start, allowed)| {
            let moved = horizontal(motion.to - start).norm();
            (moved > allowed + NUDGE + 2.0 * motion.f32_spacing).then_some(FaultKind::GainedSpeed { moved, allowed })
        });
        if fault.is_some() || self.stretch.1 > STRETCH {
            self.stretch = (motion.to, 0.0);
        }
        fault
    }

    fn judge_vertical(&self, motion: &Motion, is_near: bool) -> Option<FaultKind> {
        let stairs = motion.body.climb_over((self.walk + self.drift) * motion.seconds);
        let by_ground = if is_near || motion.was_grounded || motion.grounded { stairs } else { 0.0 };

        let slack = NUDGE + by_ground + 2.0 * motion.f32_spacing;
        let highest = self.rise * motion.seconds + self.flight * motion.seconds * (ROUNDING - 1.0) + slack;
        let lowest = -self.flight * motion.seconds * ROUNDING - slack;
        let rise = motion.displacement().y;
        let broken = if rise > highest { Some(highest) } else { (rise < lowest).then_some(lowest) };
        broken.map(|allowed| FaultKind::Flung { rise, allowed })
    }
}
