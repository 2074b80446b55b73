//! What happened during a run, in a few lines.

use std::collections::BTreeMap;
use std::fmt;

use parry3d::math::Vec3;

use crate::level::Change;
use crate::sim::{Command, Event, EventKind, Frame};

/// How many events are listed one by one. The rest are only counted.
const MOST_LISTED: usize = 20;

/// Collects frames, and prints as a summary of the run.
pub struct Summary {
    start: Vec3,
    last: Frame,
    walked: f64,
    listed: Vec<String>,
    unlisted: u64,
    counts: BTreeMap<EventKind, u64>,
}

impl Summary {
    pub fn new(first: Frame) -> Self {
        Self { start: first.feet, last: first, walked: 0.0, listed: Vec::new(), unlisted: 0, counts: BTreeMap::new() }
    }

    /// Adds the `frame` that `command` made.
    pub fn add(&mut self, command: &Command, frame: Frame) {
        if !frame.player_respawned() && !matches!(command.change, Some(Change::Teleport(_))) {
            self.walked += f64::from((frame.feet - self.last.feet).with_y(0.0).length());
        }
        for event in &frame.events {
            *self.counts.entry(event.kind).or_default() += 1;
            // Pushing at a wall is listed as one event, however many ticks it lasts.
            if self.last.events.iter().any(|earlier| (earlier.kind, &earlier.who) == (event.kind, &event.who)) {
                continue;
            }
            if self.listed.len() < MOST_LISTED {
                self.listed.push(describe(event, &frame));
            } else {
                self.unlisted += 1;
            }
        }
        self.last = frame;
    }
}

fn describe(event: &Event, frame: &Frame) -> String {
    let detail = event.detail.as_ref().map(|detail| format!(" ({detail})")).unwrap_or_default();
    let other = event.other.as_ref().map(|other| format!(", {other}")).unwrap_or_default();
    format!("{:6.2} s  {}: {}{other}{detail}", frame.time, event.who, event.kind)
}

/// A position as `--spawn` takes it.
pub fn position(point: Vec3) -> String {
    let [x, y, z] = ((point * 100.0).round() / 100.0 + Vec3::ZERO).to_array();
    format!("{x},{y},{z}")
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.listed {
            writeln!(f, "{line}")?;
        }
        if self.unlisted > 0 {
            writeln!(f, "          and {} more; --trace lists them all", self.unlisted)?;
        }
        let Frame { tick, time, feet, grounded, .. } = self.last;
        let (from, to) = (position(self.start), position(feet));
        let footing = if grounded { "on the ground" } else { "in the air" };
        write!(f, "Walked {:.2} m in {time:.2} s ({tick} ticks), from {from} to {to}, {footing}.", self.walked)?;
        if !self.counts.is_empty() {
            let counts: Vec<String> = self.counts.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
            write!(f, "\nEvents: {}.", counts.join(", "))?;
        }
        Ok(())
    }
}
