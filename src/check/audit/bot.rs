//! Runs tasks, with the referee watching.

use parry3d::math::Vec3;

use super::finding::{Incident, Kind, Symptom};
use super::query::LevelQuery;
use super::rider::{Aboard, Rider};
use super::symptoms::SymptomDetector;
use super::task::{AXES, Action, Task};
use super::world::BotWorld;
use super::{holes, near_miss};
use crate::check::Referee;
use crate::level::Change;
use crate::sim::record::Position;
use crate::sim::{BodyId, Command, Frame, Simulation};

/// How far a walk goes, in cells: enough to leave one from its far corner.
const WALK: f32 = 1.5;

/// Durations in seconds: pushing at an obstacle, which shows jitter; steering a jump; a crawl; and waiting to land.
const LEAN: f32 = 0.3;
pub const LEAP: f32 = 1.5;
const CRAWL: f32 = 3.0;
pub const LONGEST_FALL: f32 = 15.0;

/// A recording stands still for this many seconds before and after, so that the eye can follow.
pub const PAUSE: f32 = 0.5;

/// A bot that makes less than these fractions of its wished speed is blocked, or has stalled.
const BLOCKED: f32 = 0.7;
const STALLED: f32 = 0.25;

/// The length of the walk that tests a gap, in radii.
const THROUGH_A_GAP: f32 = 4.0;

/// The result of one task.
pub struct BotRun {
    pub task: Task,
    /// Where the bot stood upright, in order.
    pub footsteps: Vec<Vec3>,
    /// Where the task left the bot on a platform.
    pub aboard: Option<Aboard>,
    /// All false unless the task was a walk.
    pub walk: WalkResult,
    /// Whether the bot fell out of the level.
    pub fell_out: bool,
    /// At most one of each kind.
    pub symptoms: Vec<Symptom>,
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
    /// The displacement of the last tick.
    last_move: Vec3,
    /// The positions of the feet since the bot left the ground.
    air_path: Vec<Vec3>,
    footsteps: Vec<Vec3>,
    detector: SymptomDetector,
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
            last_move: Vec3::ZERO,
            air_path: Vec::new(),
            footsteps: Vec::new(),
            detector: SymptomDetector::default(),
            recording: None,
        }
    }

    pub fn ticks(&self) -> u64 {
        self.frame.tick + self.rider.as_ref().map_or(0, |rider| rider.ticks)
    }

    /// The ticks of a recording of `incident`, from tick 0.
    pub fn record_incident(world: &BotWorld, incident: &Incident) -> Vec<(Command, Position)> {
        if let Action::Ride(ride) = incident.task.action {
            return Rider::record(world, incident.task, ride);
        }
        let mut bot = Bot::new(world);
        bot.recording = Some(vec![(Command::default(), Position::of(&bot.frame))]);
        bot.place(incident.task.start);
        bot.pause();
        // This places the bot once more, so the pause changes nothing of what follows.
        bot.run(incident.task);
        if incident.symptom.kind == Kind::Trap {
            AXES.into_iter().for_each(|heading| bot.jump(heading * world.params.speed, world.params.run_up));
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
            Action::Jump { run_up } => self.jump(task.walk, run_up),
            Action::Crawl => self.hold(Command { crouch: true, ..Command::walking(task.walk) }, CRAWL, is_airborne),
        }
        self.land();
        let (footsteps, symptoms) = (std::mem::take(&mut self.footsteps), std::mem::take(&mut self.detector).symptoms);
        BotRun { task, footsteps, aboard: None, walk, fell_out: self.has_fallen_out(), symptoms }
    }

    /// Whether there is a low opening along the direction of `task`, for longer than a blocked walk would go.
    pub fn could_crawl(&self, task: &Task) -> bool {
        let params = &self.world.params;
        let knees = task.start + Vec3::Y * (params.step_height + params.radius / 2.0);
        let reach = task.walk * (params.run_up + LEAN) + task.walk.normalize() * WALK * params.spacing;
        !LevelQuery::of(&self.simulation).is_blocked(knees, knees + reach)
    }

    fn place(&mut self, feet: Vec3) {
        self.step(&teleport(feet));
        self.referee.restart(&self.frame);
        self.detector = SymptomDetector::default();
        self.air_path.clear();
        self.footsteps = Vec::from_iter(self.frame.grounded.then_some(self.frame.feet));
        self.land();
    }

    fn walk(&mut self, walk: Vec3) -> WalkResult {
        let BotWorld { params, options, platforms, level, .. } = self.world;
        let pace = |bot: &Self| bot.last_move.dot(walk) / (walk.length_squared() * options.rate.seconds_per_tick());
        self.hold(Command::walking(walk), WALK * params.spacing / params.speed + params.run_up, is_airborne);
        let was_blocked = self.frame.grounded && pace(self) < BLOCKED;
        if was_blocked && !params.is_ray {
            self.hold(Command::walking(walk), LEAN, is_airborne);
            if self.frame.grounded && pace(self) < STALLED {
                self.check_near_miss(walk);
            }
        }
        let dropped = !self.frame.grounded;
        self.land();
        if self.has_fallen_out() {
            let hole = holes::hole(&self.air_path, &LevelQuery::of(&self.simulation), params, level.bounds.maxs.y);
            if let Some(hole) = hole.filter(|hole| !platforms.may_pass(hole.at)) {
                self.detector.record(hole);
            }
        }
        WalkResult { was_blocked, dropped }
    }

    fn jump(&mut self, walk: Vec3, run_up: f32) {
        if run_up > 0.0 {
            self.hold(Command::walking(walk), run_up, is_airborne);
        }
        let steering = Command { jump_held: true, ..Command::walking(walk) };
        self.tick(&Command { jump: true, ..steering });
        self.hold(steering, LEAP, |frame| frame.grounded);
        self.land();
    }

    fn pause(&mut self) {
        (0..self.world.options.rate.ticks_in(PAUSE.into())).for_each(|_| self.step(&Command::default()));
    }

    fn land(&mut self) {
        self.hold(Command::default(), LONGEST_FALL, |frame| frame.grounded);
    }

    /// Records a snag if a slightly smaller character can walk on from here, and this one cannot.
    fn check_near_miss(&mut self, walk: Vec3) {
        let (BotWorld { params, options, start, slim_start, .. }, at) = (self.world, self.frame.feet);
        let ticks = options.rate.ticks_in((THROUGH_A_GAP * params.radius / params.speed + params.run_up).into());
        let radii_gained = |simulation: &mut Simulation| {
            simulation.step(&teleport(at));
            (0..ticks).for_each(|_| simulation.step(&Command::walking(walk)));
            (simulation.frame().feet - at).dot(walk.normalize()) / params.radius
        };
        let slim = self.slim_simulation.get_or_insert_with(|| slim_start.clone());
        if radii_gained(slim) > THROUGH_A_GAP - 1.0 && radii_gained(&mut start.clone()) < 1.0 {
            self.detector.record(near_miss::snag(at, walk.normalize(), &LevelQuery::of(&self.simulation), params));
        }
    }

    /// Gives one command for `seconds`, or `until` a frame says to stop.
    fn hold(&mut self, command: Command, seconds: f32, until: fn(&Frame) -> bool) {
        for _ in 0..self.world.options.rate.ticks_in(seconds.into()) {
            if until(&self.frame) || self.has_fallen_out() {
                break;
            }
            self.tick(&command);
        }
    }

    fn tick(&mut self, command: &Command) {
        let (from, params) = (self.frame.feet, &self.world.params);
        self.step(command);
        self.last_move = self.frame.feet - from;
        if params.is_ray {
            self.detector.judge_ray(from, command, &self.frame, &LevelQuery::of(&self.simulation), params);
        }
        for fault in self.referee.judge(command, &self.frame) {
            self.detector.record_fault(&fault, params);
        }
        if !self.frame.grounded {
            return self.air_path.push(self.frame.feet);
        }
        self.air_path.clear();
        // A task starts upright, so a spot needs room for that.
        let is_crouched = self.simulation.height_of(BodyId::PLAYER) < params.height;
        if !is_crouched || LevelQuery::of(&self.simulation).has_room(self.frame.feet, params) {
            self.footsteps.push(self.frame.feet);
        }
    }

    fn step(&mut self, command: &Command) {
        self.simulation.step(command);
        self.frame = self.simulation.frame();
        if let Some(recording) = &mut self.recording {
            recording.push((*command, Position::of(&self.frame)));
        }
    }

    fn has_fallen_out(&self) -> bool {
        self.frame.feet.y < self.world.level.bounds.mins.y - self.world.params.height
    }
}

pub fn teleport(feet: Vec3) -> Command {
    Command { change: Some(Change::Teleport(feet)), ..Command::default() }
}

fn is_airborne(frame: &Frame) -> bool {
    !frame.grounded
}
