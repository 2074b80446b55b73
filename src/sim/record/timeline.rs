//! A simulation that can be wound back: its commands, and a copy of the whole world every so often.

use std::collections::BTreeMap;

use super::{PlayersTick, Sample};
use crate::sim::{Admin, BodyId, Command, Frame, Gait, Input, PlayerId, RosterError, Simulation};

/// Ticks between copies of the world at first. It doubles whenever the copies outgrow their memory.
const FIRST_SPACING: usize = 30;

/// How much memory the copies may take, in bytes.
const SNAPSHOT_MEMORY: usize = 64 << 20;

/// A run of the simulation, with a cursor that can be put on any of its ticks.
///
/// It keeps every command, so its memory grows with its length. Its copies of the world take about 64 MiB at most.
pub struct Timeline {
    /// The first player's. `commands[n]` leads from tick `n` to tick `n + 1`. They may run ahead of the simulated ticks.
    commands: Vec<Command>,
    /// By the same index, for the ticks that have any.
    players: BTreeMap<usize, PlayersTick>,
    /// One for each tick that has been simulated, from tick 0.
    samples: Vec<Sample>,
    /// The first player's, for the same ticks; or none, if the simulation does not track gaits.
    gaits: Vec<Gait>,
    /// The world at the last of those ticks.
    head: Simulation,
    /// The cursor and the world there, unless that is the head.
    behind: Option<(usize, Simulation)>,
    /// `snapshots[n]` is the world at tick `n * spacing`.
    snapshots: Vec<Simulation>,
    spacing: usize,
}

impl Timeline {
    /// The window starts a new timeline after this many ticks: ten minutes at the fastest rate.
    #[doc(hidden)]
    pub const MOST_TICKS: usize = 600_000;

    /// A timeline whose tick 0 is `start`.
    pub fn new(start: Simulation) -> Self {
        let (samples, snapshots) = (vec![Sample::of(&start.frame())], vec![start.clone()]);
        Self {
            commands: Vec::new(),
            players: BTreeMap::new(),
            samples,
            gaits: Vec::from_iter(start.tracked_gait(BodyId::PLAYER)),
            head: start,
            behind: None,
            snapshots,
            spacing: FIRST_SPACING,
        }
    }

    /// The timeline of a host's game. The first of `ticks` is tick 0.
    pub(crate) fn of_players(mut start: Simulation, ticks: Vec<PlayersTick>) -> Self {
        let mut ticks = ticks.into_iter();
        ticks.next().unwrap_or_default().administer(&mut start);
        Self {
            commands: vec![Command::default(); ticks.len()],
            players: ticks.enumerate().collect(),
            ..Self::new(start)
        }
    }

    /// The world at the cursor.
    pub fn simulation(&self) -> &Simulation {
        self.behind.as_ref().map_or(&self.head, |(_, simulation)| simulation)
    }

    /// The tick that the cursor is on.
    pub fn cursor(&self) -> usize {
        self.behind.as_ref().map_or(self.known(), |&(tick, _)| tick)
    }

    /// The last tick.
    pub fn end(&self) -> usize {
        self.commands.len()
    }

    /// Runs a tick from the cursor. Whatever came after the cursor is dropped.
    pub fn record(&mut self, command: Command) -> Frame {
        self.rewrite([command]);
        self.run_head().0
    }

    /// The same for any players: does each of `admin` in order, and then runs a tick with `inputs`.
    ///
    /// Returns what [`Simulation::administer`] said to each. Joins and leaves are undone and redone as the cursor moves.
    pub fn record_players(
        &mut self,
        admin: &[Admin],
        inputs: &[(PlayerId, Input)],
    ) -> Vec<Result<PlayerId, RosterError>> {
        let (first, inputs): (Vec<_>, Vec<_>) = inputs.iter().partition(|(player, _)| *player == PlayerId::FIRST);
        self.rewrite([first.last().map_or_else(Command::default, |&(_, input)| input.into())]);
        if !(admin.is_empty() && inputs.is_empty()) {
            self.players.insert(self.known(), PlayersTick { admin: admin.to_vec(), inputs });
        }
        self.run_head().1
    }

    /// The input of `player` that led to `tick`, if it gave one.
    pub fn input(&self, tick: usize, player: PlayerId) -> Option<Input> {
        let index = tick.checked_sub(1)?;
        if player == PlayerId::FIRST {
            return self.commands.get(index).map(Command::input);
        }
        self.players.get(&index)?.inputs.iter().rfind(|&&(other, _)| other == player).map(|&(_, input)| input)
    }

    /// Puts the cursor on `tick`, or on the last tick if there are fewer.
    pub fn seek(&mut self, tick: usize) {
        while self.approach(tick) {}
    }

    /// Does one step of the work of [`Timeline::seek`], so that a window never stalls. False if there was none left.
    pub(crate) fn approach(&mut self, tick: usize) -> bool {
        let (tick, cursor) = (tick.min(self.end()), self.cursor());
        let snapshot = tick / self.spacing;
        if tick == cursor {
            return false;
        } else if tick >= self.known() {
            if self.behind.take().is_none() {
                self.run_head();
            }
        } else if let Some((at, simulation)) = &mut self.behind
            && (snapshot * self.spacing..tick).contains(at)
        {
            play(simulation, &self.commands[*at], self.players.get(at));
            *at += 1;
        } else {
            self.behind = Some((snapshot * self.spacing, self.snapshots[snapshot].clone()));
        }
        true
    }

    /// Simulates one more tick ahead, and leaves the cursor where it is. False if all are known.
    pub(crate) fn survey(&mut self) -> bool {
        if self.known() == self.end() {
            return false;
        }
        if self.behind.is_none() {
            self.behind = Some((self.known(), self.head.clone()));
        }
        self.run_head();
        true
    }

    /// Replaces the commands after the cursor.
    pub(crate) fn rewrite(&mut self, future: impl IntoIterator<Item = Command>) {
        let cursor = self.cursor();
        if let Some((_, simulation)) = self.behind.take() {
            self.head = simulation;
        }
        self.samples.truncate(cursor + 1);
        self.gaits.truncate(cursor + 1);
        self.snapshots.truncate(cursor / self.spacing + 1);
        self.commands.truncate(cursor);
        self.players.split_off(&cursor);
        self.commands.extend(future);
    }

    pub(crate) fn commands(&self) -> &[Command] {
        &self.commands
    }

    pub(crate) fn samples(&self) -> &[Sample] {
        &self.samples
    }

    pub(crate) fn gaits(&self) -> &[Gait] {
        &self.gaits
    }

    /// The world at tick 0.
    pub(crate) fn start(&self) -> &Simulation {
        &self.snapshots[0]
    }

    /// The last tick that has been simulated.
    pub(crate) fn known(&self) -> usize {
        self.samples.len() - 1
    }

    fn run_head(&mut self) -> (Frame, Vec<Result<PlayerId, RosterError>>) {
        let index = self.known();
        let answers = play(&mut self.head, &self.commands[index], self.players.get(&index));
        let frame = self.head.frame();
        self.samples.push(Sample::of(&frame));
        self.gaits.extend(self.head.tracked_gait(BodyId::PLAYER));
        if self.known().is_multiple_of(self.spacing) {
            self.snapshots.push(self.head.clone());
            if self.snapshots.len() > (SNAPSHOT_MEMORY / footprint(&self.head)).max(2) {
                self.snapshots = std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
                self.spacing *= 2;
            }
        }
        (frame, answers)
    }
}

/// Runs one tick, and returns the answer to each [`Admin`] before it.
fn play(
    simulation: &mut Simulation,
    first: &Command,
    players: Option<&PlayersTick>,
) -> Vec<Result<PlayerId, RosterError>> {
    players.unwrap_or(&PlayersTick::default()).play(simulation, first)
}

/// A generous guess at the memory that a clone takes, in bytes.
fn footprint(simulation: &Simulation) -> usize {
    const BARE: usize = 48 << 10;
    const PER_BODY: usize = 6 << 10;
    const PER_COLLIDER: usize = 1 << 10;
    BARE + PER_BODY * simulation.world.bodies.iter().count() + PER_COLLIDER * simulation.scenery().colliders.len()
}

#[cfg(test)]
impl Timeline {
    pub(super) fn snapshot_count(&self) -> usize {
        self.snapshots.len()
    }
}
