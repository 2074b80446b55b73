//! Runs the tasks that need the platforms: getting on one, riding it, and getting off. The scene referee watches.

use parry3d::math::Vec3;

use super::{BotRun, LEAP, LONGEST_FALL, PAUSE, WalkResult, teleport};
use crate::check::SceneReferee;
use crate::check::audit::finding::{Cause, Symptom};
use crate::check::audit::params::WALK;
use crate::check::audit::platforms::Berth;
use crate::check::audit::symptoms::SymptomDetector;
use crate::check::audit::task::{Aim, Footstep, Ride, Task};
use crate::check::audit::world::BotWorld;
use crate::sim::record::Position;
use crate::sim::{Command, Frame, Mode, Simulation};

/// A bot that is not aboard, or not off its deck, after this many seconds gives up.
const BOARDING: f32 = 1.5;

/// What faces down by more than this, in the Y of its normal, is a roof.
const ROOF: f32 = 0.1;

/// Where and when a ride has brought a bot.
#[derive(Clone, Copy, Debug)]
pub struct Aboard {
    pub berth: Berth,
    pub feet: Vec3,
    pub tick: u64,
}

pub struct Rider<'a> {
    world: &'a BotWorld,
    simulation: Simulation,
    referee: SceneReferee,
    frame: Frame,
    pub ticks: u64,
    detector: SymptomDetector,
    /// Every tick, if a recording is being made.
    recording: Option<Vec<(Command, Position)>>,
}

impl<'a> Rider<'a> {
    pub fn new(world: &'a BotWorld) -> Self {
        let (simulation, referee) = (world.moving.start.clone(), world.moving.referee.clone());
        Self {
            world,
            frame: simulation.frame(),
            simulation,
            referee,
            ticks: 0,
            detector: SymptomDetector::default(),
            recording: None,
        }
    }

    /// The ticks of a recording of `task`, from tick 0. It waits for the platforms to get to where the task finds them.
    pub fn record(world: &BotWorld, task: Task, ride: Ride) -> Vec<(Command, Position)> {
        let mut rider = Rider::new(world);
        rider.recording = Some(vec![(Command::default(), Position::of(&rider.frame))]);
        (0..ride.tick).for_each(|_| rider.step(&Command::default()));
        rider.run(task, ride);
        (0..world.options.rate.ticks_in(PAUSE.into())).for_each(|_| rider.step(&Command::default()));
        rider.recording.unwrap_or_default()
    }

    pub fn run(&mut self, task: Task, ride: Ride) -> BotRun {
        // A teleport comes before the platforms move, so this puts the bot where it stood at the end of `ride.tick`.
        self.simulation.skip_to(ride.tick);
        self.step(&teleport(task.start.feet));
        self.referee.restart(&self.frame);

        let walk = self.go(task.walk, ride);
        self.hold(LONGEST_FALL, |_| Vec3::ZERO, Self::has_landed);
        let aboard = self.ride_to_the_next_stop();
        let is_ashore = self.frame.grounded && self.deck().is_none() && !self.is_crushed();
        let is_a_spot = self.frame.mode == Mode::Swim || (is_ashore && self.world.query.has_room(self.frame.feet));
        let footsteps = Vec::from_iter(is_a_spot.then_some(Footstep::upright(self.frame.feet)));
        let symptoms = std::mem::take(&mut self.detector).symptoms;
        BotRun { task, footsteps, aboard, walk, fell_out: self.has_fallen_out(), brink: None, symptoms }
    }

    /// Walks or jumps as the `ride` says.
    fn go(&mut self, walk: Vec3, ride: Ride) -> WalkResult {
        let (world, params) = (self.world, &self.world.params);
        let steer = |rider: &Self| match ride.aim {
            Aim::Deck(deck) => {
                let to_the_middle = (rider.frame.bodies[deck].position - rider.frame.feet).with_y(0.0);
                (to_the_middle / world.options.rate.seconds_per_tick()).clamp_length_max(params.speed)
            }
            _ => walk,
        };
        if ride.jump {
            self.tick(&Command { jump: true, jump_held: true, ..Command::walking(steer(self)) });
            self.hold(LEAP, steer, Self::has_landed);
        }
        let has_arrived = match ride.aim {
            Aim::Deck(deck) => self.hold(BOARDING + params.run_up, steer, |rider| rider.berth_deck() == Some(deck)),
            Aim::Off if !ride.jump => self.hold(BOARDING + params.run_up, steer, |rider| rider.deck().is_none()),
            Aim::NextCell => {
                let size = self.deck().map_or(0.0, |(deck, _)| world.platforms.decks[deck].cell_size(params));
                let cell_of =
                    |rider: &Self| rider.deck().map(|(deck, local)| world.platforms.berth(deck, local, 0, params));
                let first = cell_of(self);
                let has_arrived = |rider: &Self| match cell_of(rider) {
                    None => true,
                    cell => cell != first && rider.berth_deck().is_some(),
                };
                let has_arrived =
                    self.hold((WALK * size + 2.0 * params.radius) / params.speed + params.run_up, steer, has_arrived);
                // A ride in the middle of a cell says most about the whole of it.
                let is_near_the_rim = |rider: &Self| {
                    rider.deck().is_none_or(|(deck, local)| {
                        let ahead = rider.frame.bodies[deck].rotation.inverse() * walk.normalize() * params.radius;
                        !world.platforms.decks[deck].is_well_under(local + ahead, params)
                    })
                };
                self.hold((size / params.speed - params.run_up).max(0.0) / 2.0, steer, is_near_the_rim);
                has_arrived
            }
            _ => true,
        };
        WalkResult { was_blocked: !has_arrived, dropped: !self.frame.grounded }
    }

    /// If the bot is well aboard a deck, it stands still until that deck's next stop.
    fn ride_to_the_next_stop(&mut self) -> Option<Aboard> {
        let (BotWorld { platforms, params, .. }, deck) = (self.world, self.berth_deck()?);
        let (_, stop) = platforms.decks[deck].next_stop(self.frame.tick);
        while self.frame.tick < stop && !self.is_crushed() && !self.has_fallen_out() {
            let aboard = self.deck();
            self.tick(&Command::default());
            if let Some((deck, local)) = aboard.filter(|_| self.is_crushed()) {
                self.detector.record(self.crush(deck, local.y));
            }
        }
        self.hold(LONGEST_FALL, |_| Vec3::ZERO, Self::has_landed);
        let (Frame { feet, tick, .. }, (now_on, local)) = (&self.frame, self.deck()?);
        let berth = platforms.berth(now_on, local, *tick, params);
        (!self.is_crushed()).then_some(Aboard { berth, feet: *feet, tick: *tick })
    }

    /// The crush that the bot is in, after standing this far `above` the centre of a `deck`.
    fn crush(&self, deck: usize, above: f32) -> Symptom {
        let (BotWorld { platforms, params, query, .. }, at) = (self.world, self.frame.feet);
        let overhead = query.contacts(at, params.radius / 2.0).into_iter().filter(|contact| contact.normal.y < -ROOF);
        let roof = overhead.min_by(|a, b| a.gap.total_cmp(&b.gap));
        let headroom = roof.map(|roof| (roof.point.y - platforms.decks[deck].highest() - above).max(0.0));
        Symptom { at, cause: Cause::Crush { platform: platforms.decks[deck].name.clone(), headroom } }
    }

    /// The platform that the bot stands on, and where its feet are in that platform's frame.
    fn deck(&self) -> Option<(usize, Vec3)> {
        let (BotWorld { platforms, params, query, .. }, frame) = (self.world, &self.frame);
        // A platform that does not carry the bot is named in no frame.
        let has_fixed_ground = || query.below(frame.feet + Vec3::Y * params.radius, 1.5 * params.radius).is_some();
        let stands_on = |index: usize| {
            let body = &frame.bodies[index];
            let local = body.rotation.inverse() * (frame.feet - body.position);
            let is_on = match &frame.on {
                Some(name) => *name == body.name,
                None => body.visible && platforms.decks[index].is_under(local, params) && !has_fixed_ground(),
            };
            (frame.grounded && is_on).then_some((index, local))
        };
        (0..platforms.decks.len()).find_map(stands_on)
    }

    /// The same platform, if the bot is well inside its edge.
    fn berth_deck(&self) -> Option<usize> {
        let BotWorld { platforms, params, .. } = self.world;
        self.deck().filter(|&(deck, local)| platforms.decks[deck].is_well_under(local, params)).map(|(deck, _)| deck)
    }

    /// Walks as `steer` says for `seconds`, or `until` that is enough, and says whether it was. A crush or a fall out of
    /// the level ends it too.
    fn hold(&mut self, seconds: f32, steer: impl Fn(&Self) -> Vec3, until: impl Fn(&Self) -> bool) -> bool {
        for _ in 0..self.world.options.rate.ticks_in(seconds.into()) {
            if until(self) || self.is_crushed() || self.has_fallen_out() {
                break;
            }
            self.tick(&Command { jump_held: true, ..Command::walking(steer(self)) });
        }
        until(self)
    }

    fn tick(&mut self, command: &Command) {
        self.step(command);
        for fault in self.referee.judge(command, &self.frame) {
            self.detector.record_scene_fault(&fault, self.world);
        }
    }

    fn step(&mut self, command: &Command) {
        self.simulation.step(command);
        self.frame = self.simulation.frame();
        self.ticks += 1;
        if let Some(recording) = &mut self.recording {
            recording.push((*command, Position::of(&self.frame)));
        }
    }

    fn has_landed(&self) -> bool {
        self.frame.grounded || matches!(self.frame.mode, Mode::Swim | Mode::Ladder)
    }

    fn is_crushed(&self) -> bool {
        self.frame.mode == Mode::Crushed
    }

    fn has_fallen_out(&self) -> bool {
        self.frame.feet.y < self.world.moving.bottom - self.world.params.height
    }
}
