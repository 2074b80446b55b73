//! Runs tasks, with the referee watching.

mod drops;
mod moves;
mod rider;
mod walk;

use parry3d::math::{Rotation, Vec3};

use super::finding::{Incident, Kind, Symptom};
use super::holes;
use super::symptoms::SymptomDetector;
use super::task::{AXES, Action, Footstep, Jump, Stance, Task};
use super::volumes::PLUNGE;
use super::world::BotWorld;
use crate::check::Referee;
use crate::level::Change;
use crate::sim::record::Position;
use crate::sim::{Command, Frame, Mode, Simulation};
pub use drops::Drops;
pub use rider::Aboard;
use rider::Rider;

/// Durations in seconds: steering after a jump, and waiting to land.
pub const LEAP: f32 = 1.5;
const LONGEST_FALL: f32 = 15.0;

/// A recording stands still for this many seconds before and after, so that the eye can follow.
const PAUSE: f32 = 0.5;

/// A bot that is slower than this is still, in m/s.
const STILL: f32 = 0.005;

/// The result of one task.
pub struct BotRun {
    pub task: Task,
    /// Where the bot was at rest with room to stand, in order.
    pub footsteps: Vec<Footstep>,
    /// Where the task left the bot on a platform.
    pub aboard: Option<Aboard>,
    /// All false unless the task was a walk.
    pub walk: WalkResult,
    /// Whether the bot fell out of the level.
    pub fell_out: bool,
    /// If it did so from a walk, the first place at which it had nothing under it.
    pub brink: Option<Vec3>,
    /// At most one of each kind.
    pub symptoms: Vec<Symptom>,
}

impl BotRun {
    /// A run in which nothing happened but these `footsteps`.
    pub fn uneventful(task: Task, footsteps: Vec<Footstep>) -> Self {
        let walk = WalkResult::default();
        Self { task, footsteps, aboard: None, walk, fell_out: false, brink: None, symptoms: Vec::new() }
    }
}

#[derive(Clone, Copy, Default)]
pub struct WalkResult {
    /// Whether the bot ran into something.
    pub was_blocked: bool,
    /// Whether the bot walked off an edge.
    pub dropped: bool,
}

pub struct Bot<'a> {
    world: &'a BotWorld,
    simulation: Simulation,
    slim_simulation: Option<Simulation>,
    /// Runs the tasks that need the platforms.
    rider: Option<Rider<'a>>,
    referee: Referee,
    frame: Frame,
    /// The velocity of the last tick's move, in the bot's local frame.
    velocity: Vec3,
    /// For how many ticks the bot has not moved, has not risen or sunk, and has kept its velocity.
    still_ticks: u64,
    level_ticks: u64,
    steady_ticks: u64,
    /// The positions of the feet since the bot left the ground.
    air_path: Vec<Vec3>,
    footsteps: Vec<Footstep>,
    detector: SymptomDetector,
    /// The drops that earlier bots have taken, if this one may skip them, and those that it has taken itself.
    known_drops: Option<&'a Drops>,
    pub drops: Drops,
    /// Every tick, if a recording is being made.
    recording: Option<Vec<(Command, Position)>>,
}

impl<'a> Bot<'a> {
    pub fn new(world: &'a BotWorld) -> Self {
        Self {
            world,
            simulation: world.start.clone(),
            slim_simulation: None,
            rider: None,
            referee: world.referee.clone(),
            frame: world.start.frame(),
            velocity: Vec3::ZERO,
            still_ticks: 0,
            level_ticks: 0,
            steady_ticks: 0,
            air_path: Vec::new(),
            footsteps: Vec::new(),
            detector: SymptomDetector::default(),
            recording: None,
            known_drops: None,
            drops: Drops::default(),
        }
    }

    /// A bot that does not take one of these `drops` again, or one of its own.
    pub fn skipping(world: &'a BotWorld, drops: &'a Drops) -> Self {
        Self { known_drops: Some(drops), ..Self::new(world) }
    }

    pub fn ticks(&self) -> u64 {
        self.frame.tick + self.rider.as_ref().map_or(0, |rider| rider.ticks)
    }

    /// The ticks of a recording of `incident`, from tick 0.
    pub fn record_incident(world: &BotWorld, incident: &Incident) -> Vec<(Command, Position)> {
        let Incident { task, symptom } = incident;
        if let Action::Ride(ride) = task.action {
            return Rider::record(world, *task, ride);
        }
        let mut bot = Bot::new(world);
        bot.recording = Some(vec![(Command::default(), Position::of(&bot.frame))]);
        bot.place(task.start);
        bot.pause();
        // This places the bot once more, so the pause changes nothing of what follows.
        let run = bot.run(*task);
        if symptom.kind() == Kind::Trap {
            // A walk over open ground was worked out and not run, so its footsteps differ a little.
            if run.footsteps.iter().all(|footstep| footstep.feet != symptom.at) {
                bot.place(Footstep::upright(symptom.at));
            }
            // Each jump in water is followed by a long float, so one is enough there.
            for heading in AXES.into_iter().take(if bot.frame.mode == Mode::Swim { 1 } else { AXES.len() }) {
                bot.jump(heading * world.params.speed, Jump::plain(world.params.run_up));
                bot.land();
            }
        }
        bot.pause();
        bot.recording.unwrap_or_default()
    }

    pub fn run(&mut self, task: Task) -> BotRun {
        if let Action::Ride(ride) = task.action {
            return self.rider.get_or_insert_with(|| Rider::new(self.world)).run(task, ride);
        }
        self.place(task.start);
        let mut walk = WalkResult::default();
        match task.action {
            Action::Stand | Action::Ride(_) => {}
            Action::Walk => walk = self.walk(task.walk),
            Action::Jump(jump) => self.jump(task.walk, jump),
            Action::Swerve { via, to } => self.swerve(via, to),
            Action::Crawl => self.crawl(task.walk),
            Action::Dive { range } => self.dive(task.walk, range),
            Action::Climb { to, jump } => self.climb(to, jump, task.walk),
        }
        let fell_out = if walk.dropped {
            self.drop(task.walk)
        } else {
            self.land();
            self.has_fallen_out()
        };
        let walked_out = self.has_fallen_out() && task.action == Action::Walk && task.start.stance != Stance::Turned;
        let brink = walked_out.then(|| holes::brink(&self.air_path, self.world)).flatten();
        let (footsteps, symptoms) = (std::mem::take(&mut self.footsteps), std::mem::take(&mut self.detector).symptoms);
        BotRun { task, footsteps, aboard: None, walk, fell_out, brink, symptoms }
    }

    fn place(&mut self, start: Footstep) {
        let plunge = if start.stance == Stance::Floating { PLUNGE * self.world.params.height } else { 0.0 };
        self.step(&teleport(start.feet - Vec3::Y * plunge));
        self.referee.restart(&self.frame);
        self.detector = SymptomDetector::default();
        self.velocity = Vec3::ZERO;
        self.still_ticks = 0;
        self.level_ticks = 0;
        self.steady_ticks = 0;
        self.air_path.clear();
        self.footsteps = Vec::from_iter(self.is_at_rest().then(|| self.footstep()));
        if self.frame.mode != Mode::Swim {
            self.land();
        }
    }

    fn pause(&mut self) {
        (0..self.ticks_in(PAUSE)).for_each(|_| self.step(&Command::default()));
    }

    /// Falls, floats up or lets go of a ladder, until the bot is at rest.
    fn land(&mut self) {
        let command = |bot: &Self| Command { jump: bot.frame.mode == Mode::Ladder, ..Command::default() };
        self.steer(LONGEST_FALL, command, |bot| bot.is_at_rest() || bot.detector.has_hung());
    }

    /// Gives one command for `seconds`, or `until` that is enough.
    fn hold(&mut self, command: Command, seconds: f32, until: impl Fn(&Self) -> bool) {
        self.steer(seconds, |_| command, until);
    }

    /// The same, with a `command` that is chosen on each tick.
    fn steer(&mut self, seconds: f32, mut command: impl FnMut(&Self) -> Command, until: impl Fn(&Self) -> bool) {
        for _ in 0..self.ticks_in(seconds) {
            if until(self) || self.has_fallen_out() {
                break;
            }
            self.tick(&command(self));
        }
    }

    fn tick(&mut self, command: &Command) {
        let (from, world) = (self.frame.feet, self.world);
        self.step(command);
        let velocity = self.frame.basis.inverse() * (self.frame.feet - from) / world.options.rate.seconds_per_tick();
        let count = |ticks: u64, speed: f32| if speed < STILL { ticks + 1 } else { 0 };
        self.still_ticks = count(self.still_ticks, velocity.length());
        self.level_ticks = count(self.level_ticks, velocity.y.abs());
        self.steady_ticks = count(self.steady_ticks, velocity.distance(self.velocity));
        self.velocity = velocity;

        if world.params.is_ray {
            self.detector.judge_ray(from, command, &self.frame, world);
        }
        for fault in self.referee.judge(command, &self.frame) {
            self.detector.record_fault(&fault, world);
        }
        if !self.is_at_rest() {
            return self.air_path.push(self.frame.feet);
        }
        self.air_path.clear();
        // A task starts upright, so a spot needs room for that.
        if !self.frame.crouched || world.query.has_room(self.frame.feet) {
            self.footsteps.push(self.footstep());
        }
    }

    fn step(&mut self, command: &Command) {
        self.simulation.step(command);
        self.frame = self.simulation.frame();
        if let Some(recording) = &mut self.recording {
            recording.push((*command, Position::of(&self.frame)));
        }
    }

    fn ticks_in(&self, seconds: f32) -> u64 {
        self.world.options.rate.ticks_in(seconds.into())
    }

    fn footstep(&self) -> Footstep {
        let stance = match self.frame.mode {
            _ if self.is_turned() => Stance::Turned,
            Mode::Swim => Stance::Floating,
            _ => Stance::Upright,
        };
        Footstep { feet: self.frame.feet, stance }
    }

    /// Whether the bot stands, or floats and neither rises nor sinks. It may be walking.
    fn is_at_rest(&self) -> bool {
        match self.frame.mode {
            // One level tick may be the bottom of a plunge.
            Mode::Swim => self.level_ticks >= 2,
            Mode::Ladder | Mode::Mantle | Mode::Dash => false,
            _ => self.frame.grounded,
        }
    }

    /// Whether the bot neither stands nor swims.
    fn is_off_the_ground(&self) -> bool {
        self.frame.mode != Mode::Swim && !self.is_at_rest()
    }

    /// Whether the bot has been pressing at something for long enough to know that it gets no further.
    fn has_stalled(&self) -> bool {
        self.still_ticks > self.ticks_in(walk::STALL)
    }

    fn is_turned(&self) -> bool {
        self.frame.basis != Rotation::IDENTITY
    }

    fn has_fallen_out(&self) -> bool {
        !self.is_turned() && self.frame.mode != Mode::Swim && self.frame.feet.y < self.world.bottom
    }
}

fn teleport(feet: Vec3) -> Command {
    Command { change: Some(Change::Teleport(feet)), ..Command::default() }
}
