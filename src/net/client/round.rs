//! One level being played at a client: predicting, reconciling, and placing the other bodies.

use std::collections::VecDeque;

use parry3d::math::Vec3;

use super::pacing::Pacing;
use super::states::States;
use super::{Picture, Statistics, Techniques};
use crate::level::Level;
use crate::net::JoinError;
use crate::net::protocol::{MAX_LEAD, Phase, State, StateHeader, is_predicted, limit_input};
use crate::net::rules::TickInput;
use crate::net::rules::netcode::inputs_to_replay;
use crate::sim::{BodyId, Event, Frame, Input, Replica, Simulation, TickRate, WalkerSnapshot};

/// After a stall that is longer than this, in seconds, the ticks in between are skipped.
const MAX_CATCH_UP: f64 = 6.0;

/// The picture catches up with a correction at this rate, per second.
const EASING_RATE: f32 = 10.0;

/// A longer correction is shown at once, in metres.
const MAX_EASED: f32 = 5.0;

/// The most of the host's events that wait for a frame.
const MAX_EVENTS: usize = 4096;

pub struct Round {
    pub number: u32,
    pub level: Level,
    pub techniques: Techniques,
    simulation: Simulation,
    rate: TickRate,
    pub states: States,
    is_reconciled: bool,
    pacing: Option<Pacing>,
    /// One for each recent tick, up to the present.
    pub inputs: Vec<TickInput>,
    /// The last tick that has an input, or is skipped.
    tick: u64,
    /// The client's walker, once the simulation runs.
    walker: Option<BodyId>,
    /// The bodies that are predicted. It is empty for a passenger.
    group: Vec<BodyId>,
    /// Their state after each tick that the host has yet to confirm.
    predictions: VecDeque<WalkerSnapshot>,
    /// The last two ticks, as they are now predicted, and how far the clock is from the last to the next.
    previous: Frame,
    latest: Frame,
    fraction: f32,
    /// What is left to ease of the corrections.
    easing: Vec3,
    events: Vec<Event>,
    /// The ticks that have been predicted for the first time during this update.
    new_frames: Vec<Frame>,
}

impl Round {
    pub fn new(number: u32, level: Level, simulation: Simulation) -> Self {
        Self {
            number,
            level,
            techniques: Techniques::default(),
            rate: simulation.rate(),
            states: States::default(),
            is_reconciled: true,
            pacing: None,
            inputs: Vec::new(),
            tick: 0,
            walker: None,
            group: Vec::new(),
            predictions: VecDeque::new(),
            previous: simulation.frame(),
            latest: simulation.frame(),
            fraction: 1.0,
            easing: Vec3::ZERO,
            events: Vec::new(),
            new_frames: Vec::new(),
            simulation,
        }
    }

    pub fn header(&self) -> Option<StateHeader> {
        self.states.newest().map(|state| state.header)
    }

    pub fn picture(&self) -> Picture<'_> {
        let Self { level, simulation, previous, latest, fraction, easing, .. } = self;
        Picture { level, simulation, previous, latest, fraction: *fraction, easing: *easing }
    }

    pub fn probe(&mut self) {
        self.simulation.probe_guests();
    }

    /// Where the newest state has the client's walker, on its deck as that is drawn now.
    pub fn confirmed_feet(&self) -> Option<Vec3> {
        let bodies = self.states.bodies_at(f64::INFINITY, &self.simulation, &[]);
        Replica::find(&bodies, self.walker?).map(|own| own.pose.translation)
    }

    pub fn add_event(&mut self, event: Event) {
        if self.events.len() < MAX_EVENTS {
            self.events.push(event);
        }
    }

    /// Takes in a state that has arrived `now`. The times are in seconds.
    pub fn add_state(&mut self, state: State, now: f64, round_trip: f64) -> Result<(), JoinError> {
        let StateHeader { round, tick, phase, closest_call, .. } = state.header;
        if round != self.number || !self.states.add(state)? {
            return Ok(());
        }
        self.is_reconciled = false;
        if let Phase::Running { past_tick, first_tick } = phase {
            let time = tick as f64 / f64::from(self.rate.hz()) + f64::from(past_tick);
            if self.pacing.is_none() {
                self.tick = first_tick - 1;
            }
            let pacing = self.pacing.get_or_insert_with(|| Pacing::new(self.rate, time, now, round_trip));
            pacing.measure(time, now, closest_call);
        }
        Ok(())
    }

    /// Runs the ticks that are due `now`, which is `seconds` after the last time, and returns their frames.
    pub fn advance(
        &mut self,
        (now, seconds): (f64, f64),
        input: &mut dyn FnMut(u64) -> Input,
        statistics: &mut Statistics,
    ) -> Result<Vec<Frame>, JoinError> {
        let Some(header) = self.header() else { return Ok(Vec::new()) };
        self.easing *= (-EASING_RATE * seconds as f32).exp();
        self.gather_inputs(&header, (now, seconds), input);

        let Some(walker) = header.walker else { return Ok(Vec::new()) };
        if self.walker.is_none() {
            self.start(walker, header.tick)?;
        }
        self.predict_up_to(header.tick)?;
        if !std::mem::replace(&mut self.is_reconciled, true) {
            self.reconcile(walker, header.tick, statistics)?;
        }
        self.predict_up_to(self.tick)?;
        statistics.ticks_ahead = self.tick - header.tick;
        Ok(std::mem::take(&mut self.new_frames))
    }

    /// Asks for an input for each tick that has fallen due. That starts a little before the walker is known.
    fn gather_inputs(&mut self, header: &StateHeader, (now, seconds): (f64, f64), input: &mut dyn FnMut(u64) -> Input) {
        let Some(pacing) = &mut self.pacing else { return };
        pacing.steer(seconds);
        if header.tick > self.tick + self.rate.ticks_in(MAX_CATCH_UP) {
            self.tick = header.tick;
            self.inputs.clear();
            self.walker = None;
        }
        let due = (pacing.own_tick(now) as u64).clamp(header.tick, header.tick + self.rate.ticks_in(MAX_LEAD));
        for tick in self.tick + 1..=due {
            self.inputs.push(TickInput { tick, input: input(tick) });
            pacing.note_tick(tick, now - seconds);
        }
        self.tick = self.tick.max(due);
        self.fraction = (pacing.own_tick(now) - self.tick as f64) as f32;
        // A clock that has been set back waits at the last tick.
        self.fraction = if (0.0..1.0).contains(&self.fraction) && due > header.tick { self.fraction } else { 1.0 };

        // The host may yet want a late input, for its presses.
        let played = self.walker.map_or(header.tick, |_| header.tick.min(self.simulation.tick()));
        let oldest = played.saturating_sub(self.rate.ticks_in(MAX_LEAD));
        self.inputs.drain(..self.inputs.partition_point(|input| input.tick < oldest));
    }

    /// The first frame is the host's.
    fn start(&mut self, walker: BodyId, tick: u64) -> Result<(), JoinError> {
        self.walker = Some(walker);
        self.is_reconciled = true;
        self.simulation.skip_to(tick);
        self.restore()?;
        self.show_new_tick()?;
        self.previous = self.latest.clone();
        Ok(())
    }

    /// The host's state of the own group, if that is to be predicted.
    fn confirmed(&self) -> Option<&WalkerSnapshot> {
        self.states.newest()?.own.as_ref().filter(|_| self.techniques.prediction)
    }

    /// Goes back to the host's state of the own group. Without one, the own walker is shown like everyone else.
    fn restore(&mut self) -> Result<(), JoinError> {
        self.group.clear();
        self.predictions.clear();
        if let Some(confirmed) = self.confirmed().cloned() {
            self.simulation.restore_walker(&confirmed).map_err(|_| JoinError::Garbled)?;
            self.group = self.simulation.group_of(confirmed.walker());
            self.predictions.push_back(confirmed);
        }
        Ok(())
    }

    fn predict_up_to(&mut self, last: u64) -> Result<(), JoinError> {
        for tick in self.simulation.tick() + 1..=last {
            let found = self.inputs.binary_search_by_key(&tick, |input| input.tick);
            self.step(found.map(|index| self.inputs[index].input).unwrap_or_default());
            self.show_new_tick()?;
        }
        Ok(())
    }

    fn step(&mut self, input: Input) {
        let Some(walker) = self.walker.filter(|walker| self.group.contains(walker)) else {
            return self.simulation.step_platforms();
        };
        self.simulation.step_walker(walker, &limit_input(input, self.simulation.character_of(walker).max_speed));
        self.group = self.simulation.group_of(walker);
        self.predictions.extend(self.simulation.snapshot_of(walker));
    }

    /// Compares the host's state for `tick` with the prediction. If they differ, takes the host's and replays.
    fn reconcile(&mut self, walker: BodyId, tick: u64, statistics: &mut Statistics) -> Result<(), JoinError> {
        self.predictions.retain(|predicted| predicted.tick() >= tick);
        let replay = match self.confirmed() {
            Some(confirmed) if self.techniques.reconciliation => {
                inputs_to_replay(&self.inputs, tick, self.predictions.front(), confirmed)
            }
            // Without reconciliation, every state is taken as it comes, and the inputs since are forgotten.
            Some(_) => Some(Vec::new()),
            None => (!self.group.is_empty()).then(Vec::new),
        };
        let Some(mut replay) = replay.map(Vec::into_iter) else { return Ok(()) };

        let (present, root, feet) = (self.simulation.tick(), self.simulation.root_of(walker), self.latest.feet);
        self.restore()?;
        let mut before_last = None;
        for tick in self.simulation.tick() + 1..=present {
            if tick == present {
                before_last = Some(self.show()?);
            }
            self.step(replay.next().map(|played| played.input).unwrap_or_default());
        }
        self.latest = self.show()?;
        self.previous = before_last.unwrap_or_else(|| self.latest.clone());

        // Getting on or off is no correction to be eased: it moves the walker at once on the host too.
        let error = feet - self.latest.feet;
        let is_the_same_ride = root == self.simulation.root_of(walker);
        let is_eased = is_the_same_ride && self.techniques.reconciliation && (self.easing + error).length() < MAX_EASED;
        self.easing = if is_eased { self.easing + error } else { Vec3::ZERO };
        statistics.corrections += 1;
        statistics.corrected_distance += f64::from(error.length());
        Ok(())
    }

    /// Puts the other bodies where they are shown at this tick, and returns the frame.
    fn show(&mut self) -> Result<Frame, JoinError> {
        let pacing = self.pacing.as_ref().filter(|_| self.techniques.interpolation);
        let tick = pacing.map_or(f64::INFINITY, |pacing| pacing.others_tick(self.simulation.tick()));
        let mut bodies = self.states.bodies_at(tick, &self.simulation, &self.group);
        // A walker that has only just appeared is not in the past yet.
        if self.walker.is_some_and(|walker| self.group.is_empty() && Replica::find(&bodies, walker).is_none()) {
            bodies = self.states.bodies_at(f64::INFINITY, &self.simulation, &self.group);
        }
        let score = self.header().map_or(0, |header| header.score);
        self.simulation.replicate(&bodies, &self.group, score).map_err(|_| JoinError::Garbled)?;
        self.walker.and_then(|walker| self.simulation.frame_of(walker)).ok_or(JoinError::Garbled)
    }

    fn show_new_tick(&mut self) -> Result<(), JoinError> {
        let mut frame = self.show()?;
        frame.events.retain(|event| is_predicted(event.kind));
        frame.events.append(&mut self.events);
        self.previous = std::mem::replace(&mut self.latest, frame.clone());
        // Nothing is drawn on the way of a respawn.
        let reach = 2.0 * self.latest.velocity.length() * self.rate.seconds_per_tick() + MAX_EASED;
        if self.previous.feet.distance(self.latest.feet) > reach {
            self.previous = self.latest.clone();
        }
        self.new_frames.push(frame);
        Ok(())
    }
}
