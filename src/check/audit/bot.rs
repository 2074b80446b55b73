//! Runs errands, with the referee watching.

use parry3d::math::Vec3;

use super::errand::{AXES, Errand, Gait};
use super::feeler::Feeler;
use super::finding::{Incident, Kind, Symptom};
use super::site::Site;
use super::watch::Watch;
use super::{near_miss, void};
use crate::check::Referee;
use crate::level::Change;
use crate::sim::record::Position;
use crate::sim::{Command, Frame, Simulation};

/// How far a walk goes, in cells: enough to leave one from its far corner.
const WALK: f32 = 1.5;

/// In seconds: leaning on an obstacle, which shows jitter; steering a jump; a crawl; and waiting to land.
const LEAN: f32 = 0.3;
const LEAP: f32 = 1.5;
const CRAWL: f32 = 3.0;
const LONGEST_FALL: f32 = 15.0;

/// A recording stands still for this many seconds before and after, so that the eye can follow.
const PAUSE: f32 = 0.5;

/// A bot that makes less than these shares of its wished speed is hindered, or has stalled.
const HINDERED: f32 = 0.7;
const STALLED: f32 = 0.25;

/// A gap is tried over this many radii.
const THROUGH_A_GAP: f32 = 4.0;

/// What came of an errand.
pub struct Outing {
    pub errand: Errand,
    /// Where the bot stood upright, in order.
    pub footsteps: Vec<Vec3>,
    /// Whether a walk ran into something.
    pub was_hindered: bool,
    /// Whether a walk came to an edge.
    pub dropped: bool,
    /// Whether it fell out of the level.
    pub was_lost: bool,
    /// At most one of each kind.
    pub symptoms: Vec<Symptom>,
}

pub struct Bot<'a> {
    site: &'a Site,
    simulation: Simulation,
    slim_twin: Option<Simulation>,
    referee: Referee,
    frame: Frame,
    /// The last tick's move.
    stride: Vec3,
    /// Where it has been since it last stood.
    flight: Vec<Vec3>,
    footsteps: Vec<Vec3>,
    watch: Watch,
    /// Every tick, if a recording is being made.
    tape: Option<Vec<(Command, Position)>>,
}

impl<'a> Bot<'a> {
    pub fn new(site: &'a Site) -> Self {
        Self {
            site,
            simulation: site.start.clone(),
            slim_twin: None,
            referee: site.referee.clone(),
            frame: site.start.frame(),
            stride: Vec3::ZERO,
            flight: Vec::new(),
            footsteps: Vec::new(),
            watch: Watch::default(),
            tape: None,
        }
    }

    pub fn ticks(&self) -> u64 {
        self.frame.tick
    }

    /// The ticks of a recording of `incident`, from tick 0.
    pub fn demonstrate(site: &Site, incident: &Incident) -> Vec<(Command, Position)> {
        let mut bot = Bot::new(site);
        bot.tape = Some(vec![(Command::default(), Position::of(&bot.frame))]);
        bot.place(incident.errand.start);
        bot.pause();
        // This places the bot once more, so the pause changes nothing of what follows.
        bot.run(incident.errand);
        if incident.symptom.kind == Kind::Trap {
            AXES.into_iter().for_each(|heading| bot.jump(heading * site.gauge.speed, site.gauge.run_up));
        }
        bot.pause();
        bot.tape.unwrap_or_default()
    }

    pub fn run(&mut self, errand: Errand) -> Outing {
        self.place(errand.start);
        let (mut was_hindered, mut dropped) = (false, false);
        match errand.gait {
            Gait::Stand => {}
            Gait::Walk => (was_hindered, dropped) = self.walk(errand.walk),
            Gait::Jump { run_up } => self.jump(errand.walk, run_up),
            Gait::Crawl => self.hold(Command { crouch: true, ..Command::walking(errand.walk) }, CRAWL, is_airborne),
        }
        self.land();
        let (footsteps, symptoms) = (std::mem::take(&mut self.footsteps), std::mem::take(&mut self.watch).symptoms);
        Outing { errand, footsteps, was_hindered, dropped, was_lost: self.is_lost(), symptoms }
    }

    /// Whether the way of `errand` is open near the ground for longer than a walk and its leaning would go.
    pub fn could_crawl(&self, errand: &Errand) -> bool {
        let gauge = &self.site.gauge;
        let knees = errand.start + Vec3::Y * (gauge.step_height + gauge.radius / 2.0);
        let way = errand.walk * (gauge.run_up + LEAN) + errand.walk.normalize() * WALK * gauge.spacing;
        !Feeler::of(&self.simulation).is_between(knees, knees + way)
    }

    fn place(&mut self, feet: Vec3) {
        self.step(&teleport(feet));
        self.referee.restart(&self.frame);
        (self.watch, self.flight) = (Watch::default(), Vec::new());
        self.footsteps = Vec::from_iter(self.frame.grounded.then_some(self.frame.feet));
        self.land();
    }

    /// Says whether it was hindered, and whether it dropped.
    fn walk(&mut self, walk: Vec3) -> (bool, bool) {
        let Site { gauge, options, platforms, level, .. } = self.site;
        let pace = |bot: &Self| bot.stride.dot(walk) / (walk.length_squared() * options.rate.seconds_per_tick());
        self.hold(Command::walking(walk), WALK * gauge.spacing / gauge.speed + gauge.run_up, is_airborne);
        let was_hindered = self.frame.grounded && pace(self) < HINDERED;
        if was_hindered && !gauge.is_ray {
            self.hold(Command::walking(walk), LEAN, is_airborne);
            if self.frame.grounded && pace(self) < STALLED {
                self.try_for_a_near_miss(walk);
            }
        }
        let dropped = !self.frame.grounded;
        self.land();
        if self.is_lost() {
            let hole = void::hole(&self.flight, &Feeler::of(&self.simulation), gauge, level.bounds.maxs.y);
            hole.filter(|hole| !platforms.pass(hole.at)).into_iter().for_each(|hole| self.watch.note(hole));
        }
        (was_hindered, dropped)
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
        (0..self.site.options.rate.ticks_in(PAUSE.into())).for_each(|_| self.step(&Command::default()));
    }

    fn land(&mut self) {
        self.hold(Command::default(), LONGEST_FALL, |frame| frame.grounded);
    }

    /// Notes a snag if a slightly smaller character gets on from here, and this one does not.
    fn try_for_a_near_miss(&mut self, walk: Vec3) {
        let (Site { gauge, options, start, slim_start, .. }, at) = (self.site, self.frame.feet);
        let ticks = options.rate.ticks_in((THROUGH_A_GAP * gauge.radius / gauge.speed + gauge.run_up).into());
        let radii_gained = |simulation: &mut Simulation| {
            simulation.step(&teleport(at));
            (0..ticks).for_each(|_| simulation.step(&Command::walking(walk)));
            (simulation.frame().feet - at).dot(walk.normalize()) / gauge.radius
        };
        let twin = self.slim_twin.get_or_insert_with(|| slim_start.clone());
        if radii_gained(twin) > THROUGH_A_GAP - 1.0 && radii_gained(&mut start.clone()) < 1.0 {
            self.watch.note(near_miss::snag(at, walk.normalize(), &Feeler::of(&self.simulation), gauge));
        }
    }

    /// Gives one command for `seconds`, or `until` a frame says to stop.
    fn hold(&mut self, command: Command, seconds: f32, until: fn(&Frame) -> bool) {
        for _ in 0..self.site.options.rate.ticks_in(seconds.into()) {
            if until(&self.frame) || self.is_lost() {
                break;
            }
            self.tick(&command);
        }
    }

    fn tick(&mut self, command: &Command) {
        let (from, gauge) = (self.frame.feet, &self.site.gauge);
        self.step(command);
        self.stride = self.frame.feet - from;
        if gauge.is_ray {
            self.watch.judge_ray(from, command, &self.frame, &Feeler::of(&self.simulation), gauge);
        }
        for fault in self.referee.judge(command, &self.frame) {
            self.watch.take_in(&fault, gauge);
        }
        if !self.frame.grounded {
            return self.flight.push(self.frame.feet);
        }
        self.flight.clear();
        // An errand starts upright, so a spot needs room for that.
        let is_crouched = self.simulation.height() < gauge.height;
        if !is_crouched || Feeler::of(&self.simulation).has_room(self.frame.feet, gauge) {
            self.footsteps.push(self.frame.feet);
        }
    }

    fn step(&mut self, command: &Command) {
        self.simulation.step(command);
        self.frame = self.simulation.frame();
        self.tape.iter_mut().for_each(|tape| tape.push((*command, Position::of(&self.frame))));
    }

    fn is_lost(&self) -> bool {
        self.frame.feet.y < self.site.level.bounds.mins.y - self.site.gauge.height
    }
}

fn teleport(feet: Vec3) -> Command {
    Command { change: Some(Change::Teleport(feet)), ..Command::default() }
}

fn is_airborne(frame: &Frame) -> bool {
    !frame.grounded
}
