//! How a bot gets where walking does not take it: by jumping, crawling, diving and climbing.

use parry3d::math::Vec3;

use super::{Bot, LEAP};
use crate::check::audit::params::WALK;
use crate::check::audit::task::{AirMoves, Jump};
use crate::sim::{Command, Mode};

/// The longest of each, in seconds: a crawl, a dive, the way to a ladder, the step off it, and a climb by any means.
const CRAWL: f32 = 3.0;
const DIVE: f32 = 10.0;
const APPROACH: f32 = 1.5;
const STEP_OFF: f32 = 0.5;
const CLIMB: f32 = 60.0;

/// A bot that steers for a place asks for the speed that gets it there in this many seconds.
const BRAKING: f32 = 0.1;

/// A bot jumps again when its feet are less than this many radii above where it means to land.
const HEADROOM: f32 = 0.5;

/// A wall jump that is not this many radii above the last one leads nowhere.
const LEAST_GAIN: f32 = 0.2;

impl Bot<'_> {
    pub(super) fn jump(&mut self, walk: Vec3, jump: Jump) {
        // A swimmer can jump only from the surface.
        self.land();
        let start = self.frame.feet;
        if jump.run_up > 0.0 {
            let is_over = |bot: &Self| bot.is_off_the_ground() || bot.has_stalled();
            self.hold(Command::walking(walk), jump.run_up, is_over);
        }
        self.tick(&Command { jump: true, jump_held: true, ..Command::walking(walk) });
        self.fly(walk, start, jump);
    }

    /// Steers through the air from `start`, and uses the moves that `jump` allows.
    fn fly(&mut self, mut walk: Vec3, start: Vec3, jump: Jump) {
        let params = &self.world.params;
        let has_moves = jump.moves != AirMoves::None;
        let mut air_jumps = if has_moves { params.air_jumps } else { 0 };
        let mut can_dash = has_moves && params.dash_length > 0.0;
        let mut can_wall_jump = has_moves && params.can_wall_jump;
        let (mut last_wall_jump, mut range, heading) = (f32::NEG_INFINITY, jump.range, walk.normalize());
        let mut ticks_left = self.ticks_in(LEAP);
        for _ in 0..self.ticks_in(CLIMB) {
            if ticks_left == 0 || self.is_at_rest() || self.has_fallen_out() || self.frame.mode == Mode::Ladder {
                break;
            }
            let gone = self.frame.basis.inverse() * (self.frame.feet - start);
            let to_go = range - gone.dot(heading);
            let is_falling_short = self.velocity.y <= 0.0 && gone.y < jump.rise + HEADROOM * params.radius;
            let mut command = Command { jump_held: true, ..Command::default() };
            match self.frame.mode {
                Mode::Wall if is_falling_short && can_wall_jump => {
                    command.jump = true;
                    can_wall_jump = gone.y > last_wall_jump + LEAST_GAIN * params.radius;
                    last_wall_jump = gone.y;
                    if jump.moves == AirMoves::Zigzag {
                        walk = -walk;
                        range = f32::INFINITY;
                    }
                }
                Mode::Air | Mode::Wall if is_falling_short && air_jumps > 0 => {
                    command.jump = true;
                    air_jumps -= 1;
                }
                Mode::Air if is_falling_short && can_dash && to_go > params.dash_length / 2.0 => {
                    command.dash = true;
                    can_dash = false;
                }
                _ => {}
            }
            command.walk = walk * ((range - gone.dot(heading)) / BRAKING / walk.length()).clamp(-1.0, 1.0);
            ticks_left = if command.jump || command.dash { self.ticks_in(LEAP) } else { ticks_left - 1 };
            self.tick(&command);
        }
        self.follow_ladder(Command::walking(walk));
    }

    pub(super) fn swerve(&mut self, via: Vec3, to: Vec3) {
        let radius = self.world.params.radius;
        self.tick(&Command { jump: true, ..self.toward(via) });
        self.steer(
            LEAP,
            |bot| bot.toward(via),
            |bot| bot.is_at_rest() || (via - bot.frame.feet).with_y(0.0).length() < radius,
        );
        self.steer(LEAP, |bot| bot.toward(to), Self::is_at_rest);
    }

    /// The command that steers for a `place`, and stops over it.
    fn toward(&self, place: Vec3) -> Command {
        let walk = ((place - self.frame.feet).with_y(0.0) / BRAKING).clamp_length_max(self.world.params.speed);
        Command { jump_held: true, ..Command::walking(walk) }
    }

    pub(super) fn crawl(&mut self, walk: Vec3) {
        let (start, radius) = (self.frame.feet, self.world.params.radius);
        let is_through = |bot: &Self| {
            let has_room = bot.footsteps.last().is_some_and(|footstep| footstep.feet == bot.frame.feet);
            has_room && bot.frame.feet.distance(start) > bot.world.params.spacing * WALK + 2.0 * radius
        };
        let is_over = |bot: &Self| bot.is_off_the_ground() || bot.has_stalled() || is_through(bot);
        self.hold(Command { crouch: true, ..Command::walking(walk) }, CRAWL, is_over);
    }

    pub(super) fn dive(&mut self, walk: Vec3, range: f32) {
        let start = self.frame.feet;
        let is_over = |bot: &Self| {
            bot.frame.mode != Mode::Swim || bot.has_stalled() || (bot.frame.feet - start).dot(walk.normalize()) > range
        };
        let footsteps = self.footsteps.len();
        self.hold(Command { rise: -1.0, ..Command::walking(walk) }, DIVE, is_over);
        // A swimmer that presses down at the bottom is level, but does not stay there.
        self.footsteps.truncate(footsteps);
        self.level_ticks = 0;
    }

    /// Gets on the ladder at `to`, climbs to that height, and leaves it at the velocity `walk`.
    pub(super) fn climb(&mut self, to: Vec3, jump: bool, walk: Vec3) {
        let rise = (to.y - self.frame.feet.y).signum();
        let mut first_jump = jump;
        let approach = |bot: &Self| Command { rise, jump: std::mem::take(&mut first_jump), ..bot.toward(to) };
        self.steer(APPROACH, approach, |bot| bot.frame.mode == Mode::Ladder || bot.has_stalled());

        let is_off = |bot: &Self| bot.frame.mode != Mode::Ladder || bot.has_stalled();
        self.hold(Command { rise, ..Command::default() }, CLIMB, |bot| {
            is_off(bot) || (bot.frame.feet.y - to.y) * rise >= 0.0
        });
        self.still_ticks = 0;
        self.hold(Command::walking(walk), STEP_OFF, is_off);
        if !self.is_at_rest() {
            self.tick(&Command { jump: self.frame.mode == Mode::Ladder, ..Command::walking(walk) });
            self.fly(walk, self.frame.feet, Jump { moves: AirMoves::Straight, ..Jump::plain(0.0) });
        }
    }

    /// If the bot is on a ladder, it keeps to `command` for as long as that takes it up or down.
    pub(super) fn follow_ladder(&mut self, command: Command) {
        self.hold(command, CLIMB, |bot| bot.frame.mode != Mode::Ladder || bot.has_stalled());
    }
}
