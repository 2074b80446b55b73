//! A level being played against the clock, on a timeline that can be paused, wound back and played on from.

mod changes;
mod deadline;
mod race;
#[cfg(test)]
mod tests;
mod trail;
mod what_if;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parry3d::math::Vec3;

use super::moment::Moment;
use crate::controller::ray::Method;
use crate::level::{Change, Level};
use crate::sim::record::Timeline;
use crate::sim::{Command, Frame, SimError, Simulation, TickRate};
use deadline::{Clock, Deadline};
pub use race::Race;
pub use trail::Trail;
pub use what_if::WhatIf;

/// The most time that one frame may catch up on, in seconds. After a longer stall the game just runs late.
const LONGEST_FRAME: f32 = 0.25;

/// How long a frame may spend on ticks that are due, and on those that are only wanted.
const TICK_BUDGET: Duration = Duration::from_millis(100);
const SEEK_BUDGET: Duration = Duration::from_millis(25);

pub struct Game {
    pub level: Level,
    pub timeline: Timeline,
    pub paused: bool,
    /// Seconds of play for each second on the clock.
    pub pace: f32,
    pub what_if: Option<WhatIf>,
    pub race: Option<Race>,
    /// Where a recording or a right answer went, for as long as the timeline is theirs.
    pub given: Option<Trail>,
    /// Gives the commands in place of the keys.
    script: Option<Box<dyn Iterator<Item = Command>>>,
    /// The keys' command. Its presses wait here for the next tick, which may be some frames away.
    keyed: Command,
    /// Changes that wait for a tick, which takes one.
    changes: VecDeque<Change>,
    /// The tick that the cursor is on its way to.
    target: Option<usize>,
    /// The states that the picture lies between.
    earlier: Frame,
    latest: Frame,
    /// Time that has passed and is not yet a whole tick, in seconds.
    owed: f32,
    /// The frames that have been played and that nobody has taken yet.
    fresh: Vec<Frame>,
    /// The last tick that is as it was when somebody last asked.
    unchanged: usize,
}

impl Game {
    pub fn new(level: Level, rate: TickRate, method: &Arc<dyn Method>) -> Result<Self, SimError> {
        let mut simulation = Simulation::with_method(&level, rate, Arc::clone(method))?;
        simulation.set_probing(true);
        let first = simulation.frame();
        Ok(Self {
            level,
            timeline: Timeline::new(simulation),
            paused: false,
            pace: 1.0,
            what_if: None,
            race: None,
            given: None,
            script: None,
            keyed: Command::default(),
            changes: VecDeque::new(),
            target: None,
            earlier: first.clone(),
            latest: first.clone(),
            owed: 0.0,
            fresh: vec![first],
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

    /// Lays `commands` down on a new game's timeline, and pauses at the tick `at`.
    pub fn load(&mut self, commands: Vec<Command>, given: Trail, at: usize) {
        self.timeline.rewrite(commands);
        self.given = Some(given);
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

    /// Pauses one tick on. At the end of the timeline that tick is a new one.
    pub fn step_forward(&mut self) {
        let next = self.destination() + 1;
        if self.timeline.cursor() == self.timeline.end() && self.target.is_none() {
            self.record();
        }
        self.seek(next);
    }

    /// Plays or pauses. At the end of something that is being studied, it plays that again.
    pub fn toggle_pause(&mut self) {
        self.paused = !self.paused;
        if !self.paused && self.destination() == self.timeline.end() {
            self.target = self.studied_from();
        }
    }

    /// Starts or stops the race of the other two controllers.
    pub fn toggle_race(&mut self) {
        self.race = self.race.is_none().then(|| Race::new(&self.timeline));
    }

    /// Runs the ticks that fall due in `seconds`. A command that moves takes over from the cursor on.
    pub fn advance(&mut self, seconds: f32, keyed: Command, clock: Clock) {
        // A key that was held when the game paused is not a wish to go on.
        let is_fresh = !self.paused || !moves(&self.keyed.without_presses());
        let takes_over = if self.is_live() { keyed != Command::default() } else { moves(&keyed) && is_fresh };
        if takes_over {
            self.take_over();
        }
        self.keyed = if self.is_live() { keyed.with_presses_of(&self.keyed) } else { keyed };
        self.catch_up(Deadline::after(SEEK_BUDGET, clock));
        if self.paused || self.target.is_some() {
            return;
        }

        let deadline = Deadline::after(TICK_BUDGET, clock);
        self.owed += seconds.min(LONGEST_FRAME) * self.pace;
        while !self.paused && self.owed >= self.tick_length() {
            self.owed -= self.tick_length();
            self.tick();
            if deadline.has_passed() {
                self.owed = 0.0;
            }
        }
        if let Some(race) = &mut self.race {
            race.catch_up(&self.timeline, Deadline::after(TICK_BUDGET, clock));
        }
    }

    /// The frames of the ticks that have been played since the last call.
    pub fn take_frames(&mut self) -> Vec<Frame> {
        std::mem::take(&mut self.fresh)
    }

    /// The last tick of the timeline that has not been rewritten since the last call.
    pub fn take_unchanged(&mut self) -> usize {
        std::mem::replace(&mut self.unchanged, usize::MAX)
    }

    pub fn moment(&self) -> Moment<'_> {
        let share = if self.paused { 1.0 } else { (self.owed / self.tick_length()).min(1.0) };
        let Self { level, earlier, latest, .. } = self;
        let mut moment = Moment::between(level, self.simulation(), (earlier, latest), share);
        // A recording is shown as it was made, even by a build whose controller has since changed.
        let recorded = self.given.as_ref().filter(|given| given.leads).and_then(|given| given.at(moment.tick()));
        moment.feet = recorded.unwrap_or(moment.feet);
        moment
    }

    fn tick_length(&self) -> f32 {
        self.simulation().rate().seconds_per_tick()
    }

    /// Where the part of the timeline starts that is being studied, if one is.
    fn studied_from(&self) -> Option<usize> {
        self.what_if.as_ref().map(WhatIf::from).or(self.given.as_ref().map(|given| given.first))
    }

    fn tick(&mut self) {
        let cursor = self.timeline.cursor();
        if cursor < self.timeline.end() {
            self.timeline.seek(cursor + 1);
            self.show(self.simulation().frame());
        } else if self.studied_from().is_some() {
            self.paused = true;
        } else {
            self.record();
        }
    }

    fn record(&mut self) {
        let scripted = self.script.as_mut().and_then(Iterator::next);
        self.script.take_if(|_| scripted.is_none());
        let mut command = scripted.unwrap_or(self.keyed);
        self.keyed = self.keyed.without_presses();
        command.change = command.change.or_else(|| self.changes.pop_front());
        let frame = self.timeline.record(command);
        self.show(frame);
        if matches!(command.change, Some(Change::Teleport(_))) {
            self.jump_cut();
        }
    }

    fn show(&mut self, frame: Frame) {
        let respawned = frame.player_respawned();
        self.fresh.push(frame.clone());
        self.earlier = std::mem::replace(&mut self.latest, frame);
        if respawned {
            self.jump_cut();
        }
    }

    /// Shows the cursor's tick with no glide from the one before.
    fn jump_cut(&mut self) {
        self.latest = self.simulation().frame();
        self.earlier = self.latest.clone();
    }

    /// Gives the keys the timeline from the cursor on.
    fn take_over(&mut self) {
        if self.timeline.cursor() < self.timeline.end() {
            self.rewrite_from(self.timeline.cursor(), Vec::new());
        }
        (self.paused, self.target, self.script, self.what_if, self.given) = (false, None, None, None, None);
    }

    fn rewrite_from(&mut self, tick: usize, commands: Vec<Command>) {
        self.timeline.seek(tick);
        self.timeline.rewrite(commands);
        (self.target, self.script) = (None, None);
        self.given.take_if(|given| given.leads);
        self.unchanged = self.unchanged.min(tick);
        self.race = self.race.is_some().then(|| Race::new(&self.timeline));
        self.jump_cut();
    }

    /// Spends a little time on moving the cursor to its target, and then on the ticks ahead of it.
    fn catch_up(&mut self, deadline: Deadline) {
        if let Some(target) = self.target {
            while self.timeline.approach(target) && !deadline.has_passed() {}
            self.target.take_if(|_| self.timeline.cursor() == target);
            self.jump_cut();
        }
        while self.target.is_none() && !deadline.has_passed() && self.timeline.survey() {}
        if let Some(race) = &mut self.race {
            race.catch_up(&self.timeline, deadline);
        }
    }
}

/// Only these keys are worth what comes after the cursor. The others may do nothing at all.
fn moves(command: &Command) -> bool {
    command.walk != Vec3::ZERO || command.drive != [0.0; 2] || command.respawn
}
