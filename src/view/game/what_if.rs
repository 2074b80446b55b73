//! The same commands, played again with something changed.

use parry3d::math::Vec3;

use super::Trail;
use crate::level::Change;
use crate::sim::record::Timeline;
use crate::sim::{Command, Gait};

/// At the end of the timeline there is nothing left to replay, so a what-if goes back this far, in seconds.
const LOOK_BACK: f64 = 5.0;

pub struct WhatIf {
    /// The original run from the tick at which the what-if starts, resampled to the what-if's tick rate.
    pub old: Trail,
    old_feet: Vec<Vec3>,
    old_gaits: Vec<Gait>,
    old_commands: Vec<Command>,
    old_hz: usize,
    /// The recording that the original run came from.
    recorded: Option<Trail>,
    changes: Vec<Change>,
}

impl WhatIf {
    pub fn new(timeline: &Timeline, recorded: Option<Trail>) -> Self {
        let samples = timeline.samples();
        let from = match timeline.cursor() {
            cursor if cursor < timeline.end() => cursor,
            end => samples.partition_point(|sample| sample.time < samples[end].time - LOOK_BACK),
        };
        Self {
            old: Trail::new("before", from, Vec::new()),
            old_feet: samples[from..].iter().map(|sample| sample.position.feet).collect(),
            old_gaits: timeline.gaits().iter().skip(from).copied().collect(),
            old_commands: timeline.commands()[from..].to_vec(),
            old_hz: timeline.simulation().rate().hz() as usize,
            recorded,
            changes: Vec::new(),
        }
    }

    pub fn from(&self) -> usize {
        self.old.first
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    pub fn add(&mut self, change: Change) {
        self.changes.retain(|&earlier| !change.overrides(earlier));
        self.changes.push(change);
        // A rate goes first, or the first tick would have the wrong length.
        self.changes.sort_by_key(|change| !matches!(change, Change::Rate(_)));
        self.old.feet = self.old_ticks().map_while(|tick| self.old_feet.get(tick).copied()).collect();
        self.old.gaits = self.old_ticks().map_while(|tick| self.old_gaits.get(tick).copied()).collect();
    }

    /// The old commands with the changes at their start, and without any old change that would undo one.
    pub fn commands(&self) -> Vec<Command> {
        let mut unseen = 0;
        let resample = |tick: usize| {
            // Each press counts once, however many ticks its command now lasts or shares.
            let held = self.old_commands.get(tick)?.without_presses();
            let fresh = &self.old_commands[std::mem::replace(&mut unseen, tick + 1)..tick + 1];
            let undoes_one = |old: &Change| self.changes.iter().any(|change| change.overrides(*old));
            let change = fresh.iter().filter_map(|command| command.change).find(|old| !undoes_one(old));
            Some(Command { change, ..fresh.iter().fold(held, Command::with_presses_of) })
        };
        let mut commands: Vec<Command> = self.old_ticks().map_while(resample).collect();
        let mut changes = self.changes.iter().copied();
        for command in commands.iter_mut().filter(|command| command.change.is_none()).take(self.changes.len()) {
            command.change = changes.next();
        }
        commands.extend(changes.map(|change| Command { change: Some(change), ..Command::default() }));
        commands
    }

    /// The old commands, and the recording that they came from.
    pub fn into_original(self) -> (Vec<Command>, Option<Trail>) {
        (self.old_commands, self.recorded)
    }

    /// For each tick of the what-if, the tick of the original run at the same time. Both count from the start.
    fn old_ticks(&self) -> impl Iterator<Item = usize> {
        let hz = if let Some(&Change::Rate(hz)) = self.changes.first() { hz.max(1) as usize } else { self.old_hz };
        (0..Timeline::MOST_TICKS).map(move |tick| tick * self.old_hz / hz)
    }
}
