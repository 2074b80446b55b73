//! The same commands, played again with something changed.

use super::Trail;
use crate::level::Change;
use crate::sim::Command;
use crate::sim::record::Timeline;

/// At the end of the timeline there is nothing left to replay, so a what-if goes back this far, in seconds.
const LOOK_BACK: f64 = 5.0;

pub struct WhatIf {
    /// Where the character really went, from the tick at which the two stories part.
    pub old: Trail,
    old_commands: Vec<Command>,
    changes: Vec<Change>,
}

impl WhatIf {
    pub fn new(timeline: &Timeline) -> Self {
        let samples = timeline.samples();
        let from = match timeline.cursor() {
            cursor if cursor < timeline.end() => cursor,
            end => samples.partition_point(|sample| sample.time < samples[end].time - LOOK_BACK),
        };
        let old = Trail::new("before", from, samples[from..].iter().map(|sample| sample.position.feet).collect());
        Self { old, old_commands: timeline.commands()[from..].to_vec(), changes: Vec::new() }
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
    }

    /// The old commands with the changes at their start, and without any old change that would undo one.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = self.old_commands.clone();
        for command in &mut commands {
            command.change.take_if(|old| self.changes.iter().any(|change| change.overrides(*old)));
        }
        let mut changes = self.changes.iter().copied();
        for command in commands.iter_mut().filter(|command| command.change.is_none()).take(self.changes.len()) {
            command.change = changes.next();
        }
        commands.extend(changes.map(|change| Command { change: Some(change), ..Command::default() }));
        commands
    }

    pub fn into_old_commands(self) -> Vec<Command> {
        self.old_commands
    }
}
