//! A level being played against the clock, on a timeline that can be paused, rewound and continued.

mod changes;
mod clip;
mod deadline;
mod race;
mod spectating;
#[cfg(test)]
mod tests;
mod trail;
mod what_if;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parry3d::math::Vec3;

use super::render_state::RenderState;
use crate::controller::ray::Method;
use crate::level::{Change, ControllerKind, Level};
use crate::sim::record::Timeline;
use crate::sim::{Command, Frame, SimError, Simulation, TickRate};
use deadline::{Clock, Deadline};
pub use race::Race;
use spectating::Spectator;
pub use trail::Trail;
pub use what_if::WhatIf;

/// The most time that one frame may catch up on, in seconds. After a longer stall the game just runs late.
const LONGEST_FRAME: f32 = 0.25;

/// How long a frame may spend on ticks that are due, and on seeking along the timeline.
const TICK_BUDGET: Duration = Duration::from_millis(100);
const SEEK_BUDGET: Duration = Duration::from_millis(25);

pub struct Game {
    pub level: Level,
    pub timeline: Timeline,
    pub paused: bool,
    /// Seconds of play for each second on the clock.
    pub time_scale: f32,
    pub what_if: Option<WhatIf>,
    pub race: Option<Race>,
    /// The trail of a loaded recording or right answer, until the user takes over.
    pub demo_trail: Option<Trail>,
    /// Set for a host's recording, which the keys cannot take over.
    spectator: Option<Spectator>,
    /// Gives the commands in place of the keys.
    script: Option<Box<dyn Iterator<Item = Command>>>,
    /// The command from the keys. Its presses wait here for the next tick, which may be some frames away.
    key_command: Command,
    /// Changes that are waiting. Each tick applies one.
    changes: VecDeque<Change>,
    /// The tick that the cursor is on its way to.
    target: Option<usize>,
    /// The two ticks that the picture is interpolated between.
    previous: Frame,
    latest: Frame,
    /// Time that has passed and is not yet a whole tick, in seconds.
    accumulator: f32,
    /// The ticks that were played since the last [`Game::take_frames`].
    new_frames: Vec<Frame>,
    /// The last tick that has not been rewritten since the last [`Game::take_unchanged`].
    unchanged: usize,
}

impl Game {
    pub fn new(level: Level, rate: TickRate, method: &Arc<dyn Method>) -> Result<Self, SimError> {
        let mut simulation = Simulation::with_method(&level, rate, Arc::clone(method))?;
        simulation.set_probing(true);
        simulation.track_gaits();
        let first = simulation.frame();
        Ok(Self {
            level,
            timeline: Timeline::new(simulation),
            paused: false,
            time_scale: 1.0,
            what_if: None,
            race: None,
            demo_trail: None,
            spectator: None,
            script: None,
            key_command: Command::default(),
            changes: VecDeque::new(),
            target: None,
            previous: first.clone(),
            latest: first.clone(),
            accumulator: 0.0,
            new_frames: vec![first],
            unchanged: usize::MAX,
        })
    }

    pub fn simulation(&self) -> &Simulation {
        self.timeline.simulation()
    }

    /// Plays `commands` from the spawn, in place of the keys.
    pub fn play(&mut self, commands: impl Iterator<Item = Command> + 'static) {
        let respawn = (self.timeline.cursor() > 0).then(|| Command { respawn: true, ..Command::default() });
        self.take_over();
        self.script = Some(Box::new(respawn.into_iter().chain(commands)));
    }

    /// Puts `commands` on a new game's timeline, and pauses at the tick `at`.
    pub fn load(&mut self, commands: Vec<Command>, demo_trail: Trail, at: usize) {
        self.timeline.rewrite(commands);
        self.demo_trail = Some(demo_trail);
        self.seek(at);
    }

    pub fn is_scripted(&self) -> bool {
        self.script.is_some()
    }

    /// Whether the keys drive, at the end of the timeline.
    pub fn is_live(&self) -> bool {
        !self.paused && self.target.is_none() && self.timeline.cursor() == self.timeline.end()
    }

    /// The tick that the cursor is on, or is on its way to.
    pub fn destination(&self) -> usize {
        self.target.unwrap_or(self.timeline.cursor())
    }

    /// Pauses, and sends the cursor to `tick`.
    pub fn seek(&mut self, tick: usize) {
        self.paused = true;
        self.target = Some(tick.min(self.timeline.end()));
    }

    /// Goes forward one tick, and pauses. At the end of the timeline that tick is a new one.
    pub fn step_forward(&mut self) {
        let next = self.destination() + 1;
        if self.timeline.cursor() == self.timeline.end() && self.target.is_none() && !self.is_spectating() {
            self.record();
        }
        self.seek(next);
    }

    /// Plays or pauses. At the end of a what-if or a demonstration, plays that again.
    pub fn toggle_pause(&mut self) {
        self.paused = !self.paused;
        if !self.paused && self.destination() == self.timeline.end() {
            self.target = self.review_start();
        }
    }

    /// Starts or stops a race against these `controllers`.
    pub fn toggle_race(&mut self, controllers: &[ControllerKind]) {
        self.race = self.race.is_none().then(|| Race::new(&self.timeline, controllers.iter().copied()));
    }

    /// Runs the ticks that fall due in `seconds`. A command that moves takes over from the cursor on.
    pub fn advance(&mut self, seconds: f32, key_command: Command, clock: Clock) {
        // A key that was already held when the game paused does not resume it.
        let is_new_press = !self.paused || !moves(&self.key_command.without_presses());
        let takes_over =
            if self.is_live() { key_command != Command::default() } else { moves(&key_command) && is_new_press };
        if takes_over && !self.is_spectating() {
            self.take_over();
        }
        self.key_command = if self.is_live() { key_command.with_presses_of(&self.key_command) } else { key_command };
        self.work_on_seek(Deadline::after(SEEK_BUDGET, clock));
        if self.paused || self.target.is_some() {
            return;
        }

        let deadline = Deadline::after(TICK_BUDGET, clock);
        self.accumulator += seconds.min(LONGEST_FRAME) * self.time_scale;
        while !self.paused && self.accumulator >= self.tick_length() {
            self.accumulator -= self.tick_length();
            self.tick();
            if deadline.has_passed() {
                self.accumulator = 0.0;
            }
        }
        if let Some(race) = &mut self.race {
            race.catch_up(&self.timeline, Deadline::after(TICK_BUDGET, clock));
        }
    }

    /// The frames of the ticks that have been played since the last call.
    pub fn take_frames(&mut self) -> Vec<Frame> {
        std::mem::take(&mut self.new_frames)
    }

    /// The last tick of the timeline that has not been rewritten since the last call.
    pub fn take_unchanged(&mut self) -> usize {
        std::mem::replace(&mut self.unchanged, usize::MAX)
    }

    pub fn render_state(&self) -> RenderState<'_> {
        let alpha = if self.paused { 1.0 } else { (self.accumulator / self.tick_length()).min(1.0) };
        let Self { level, previous, latest, .. } = self;
        let mut state = RenderState::between(level, self.simulation(), (previous, latest), alpha);
        // A recording is shown as it was made, even by a build whose controller has since changed.
        let recorded = self
            .demo_trail
            .as_ref()
            .filter(|demo_trail| demo_trail.is_recording)
            .and_then(|demo_trail| demo_trail.at(state.tick()));
        state.feet = recorded.unwrap_or(state.feet);
        state
    }

    fn tick_length(&self) -> f32 {
        self.simulation().rate().seconds_per_tick()
    }

    /// The first tick of the what-if or the demonstration, if there is one.
    fn review_start(&self) -> Option<usize> {
        self.what_if.as_ref().map(WhatIf::from).or(self.demo_trail.as_ref().map(|demo_trail| demo_trail.first))
    }

    fn tick(&mut self) {
        let cursor = self.timeline.cursor();
        if cursor < self.timeline.end() {
            self.timeline.seek(cursor + 1);
            self.show(self.frame());
        } else if self.review_start().is_some() {
            self.paused = true;
        } else {
            self.record();
        }
    }

    fn record(&mut self) {
        let scripted = self.script.as_mut().and_then(Iterator::next);
        if scripted.is_none() {
            self.script = None;
        }
        let mut command = scripted.unwrap_or(self.key_command);
        self.key_command = self.key_command.without_presses();
        command.change = command.change.or_else(|| self.changes.pop_front());
        let frame = self.timeline.record(command);
        self.show(frame);
        if matches!(command.change, Some(Change::Teleport(_))) {
            self.skip_interpolation();
        }
    }

    fn show(&mut self, frame: Frame) {
        let respawned = frame.player_respawned();
        self.new_frames.push(frame.clone());
        self.previous = std::mem::replace(&mut self.latest, frame);
        if respawned {
            self.skip_interpolation();
        }
    }

    /// Shows the cursor's tick with no interpolation from the one before.
    fn skip_interpolation(&mut self) {
        self.latest = self.frame();
        self.previous = self.latest.clone();
    }

    /// Discards the timeline after the cursor, and lets the keys drive from there.
    fn take_over(&mut self) {
        if self.timeline.cursor() < self.timeline.end() {
            self.rewrite_from(self.timeline.cursor(), Vec::new());
        }
        self.paused = false;
        self.target = None;
        self.script = None;
        self.what_if = None;
        self.demo_trail = None;
    }

    fn rewrite_from(&mut self, tick: usize, commands: Vec<Command>) {
        self.timeline.seek(tick);
        self.timeline.rewrite(commands);
        self.target = None;
        self.script = None;
        self.demo_trail.take_if(|demo_trail| demo_trail.is_recording);
        self.unchanged = self.unchanged.min(tick);
        self.race = self.race.as_ref().map(|race| race.restarted(&self.timeline));
        self.skip_interpolation();
    }

    /// Until `deadline`, moves the cursor toward its target, and then simulates the ticks ahead of it.
    fn work_on_seek(&mut self, deadline: Deadline) {
        if let Some(target) = self.target {
            while self.timeline.approach(target) && !deadline.has_passed() {}
            if self.timeline.cursor() == target {
                self.target = None;
            }
            self.skip_interpolation();
        }
        while self.target.is_none() && !deadline.has_passed() && self.timeline.survey() {}
        if let Some(race) = &mut self.race {
            race.catch_up(&self.timeline, deadline);
        }
    }
}

/// Only a command that moves discards the timeline after the cursor. Other keys may have no effect at all.
fn moves(command: &Command) -> bool {
    command.walk != Vec3::ZERO || command.drive != [0.0; 2] || command.respawn
}
