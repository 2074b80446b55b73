//! Changes to the settings and the controller: from now on, or as a what-if.

use super::{Game, WhatIf};
use crate::level::{Change, ControllerKind, Setting};
use crate::sim::Command;

impl Game {
    /// Makes a change from now on or, when looking at the past, shows what it would have changed.
    pub fn change(&mut self, change: Change) {
        if self.is_spectating() {
            return;
        }
        if matches!(change, Change::Teleport(_)) {
            self.take_over();
        }
        if self.is_live() || self.timeline.end() == 0 {
            self.changes.retain(|&waiting| !change.overrides(waiting));
            self.changes.push_back(change);
        } else {
            let mut what_if = self.what_if.take().unwrap_or_else(|| {
                WhatIf::new(&self.timeline, self.demo_trail.take_if(|demo_trail| demo_trail.is_recording))
            });
            what_if.add(change);
            self.rewrite_from(what_if.from(), what_if.commands());
            self.what_if = Some(what_if);
            self.paused = false;
        }
    }

    /// Restores the commands from before the what-if.
    pub fn undo_what_if(&mut self) {
        let cursor = self.destination();
        if let Some(what_if) = self.what_if.take() {
            let (from, (commands, recorded)) = (what_if.from(), what_if.into_original());
            self.rewrite_from(from, commands);
            self.demo_trail = recorded.or(self.demo_trail.take());
            self.seek(cursor);
        }
    }

    /// The controller, including a change that is still waiting for its tick.
    pub fn controller(&self) -> ControllerKind {
        let pending = self.pending(|change| if let Change::Controller(kind) = change { Some(kind) } else { None });
        pending.unwrap_or(self.simulation().controller())
    }

    /// The tick rate, including a change that is still waiting.
    pub fn hz(&self) -> u32 {
        let pending = self.pending(|change| if let Change::Rate(hz) = change { Some(hz) } else { None });
        pending.unwrap_or(self.simulation().rate().hz())
    }

    /// A setting, including a change that is still waiting.
    pub fn setting(&self, setting: Setting) -> f32 {
        let pending = self.pending(|change| match change {
            Change::Set(changed, value) if changed == setting => Some(value),
            _ => None,
        });
        pending.unwrap_or(self.simulation().setting(setting))
    }

    /// Takes over from a game of the same level, which may have been edited: the character stays where it was, and
    /// so do the settings, unless the edit was to those.
    pub fn continue_from(&mut self, earlier: &Game) {
        let (was, is) = (earlier.timeline.start(), self.timeline.start());
        let kept = Setting::ALL.iter().filter(|&&setting| was.setting(setting) == is.setting(setting));
        let mut changes: Vec<Change> = (kept.filter(|&&setting| earlier.setting(setting) != is.setting(setting)))
            .map(|&setting| Change::Set(setting, earlier.setting(setting)))
            .collect();
        changes.extend((was.controller() == is.controller()).then(|| Change::Controller(earlier.controller())));
        // A rider goes back to the spawn, because its mount or vehicle has gone back to its own.
        changes.extend(earlier.latest.seat.is_none().then_some(Change::Teleport(earlier.latest.feet)));
        for change in changes {
            self.timeline.record(Command { change: Some(change), ..Command::default() });
        }
        self.new_frames.clear();
        self.skip_interpolation();
    }

    fn pending<T>(&self, pick: impl FnMut(Change) -> Option<T>) -> Option<T> {
        let in_what_if = self.what_if.iter().flat_map(WhatIf::changes);
        self.changes.iter().chain(in_what_if).copied().find_map(pick)
    }
}
