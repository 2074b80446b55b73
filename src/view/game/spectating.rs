//! Watching a host's recording: the timeline is fixed, and the camera follows one of its players.

use std::sync::Arc;

use super::{Game, Trail};
use crate::sim::Frame;
use crate::sim::record::{PlayersTick, Timeline};

#[derive(Default)]
pub struct Spectator {
    /// The player that was chosen. While that one is not in the game, the first who is stands in.
    follows: Option<Arc<str>>,
}

impl Game {
    /// Puts a host's game on a new game's timeline. The first of `ticks` is tick 0.
    pub fn spectate(&mut self, ticks: Vec<PlayersTick>) {
        let mut start = self.timeline.start().clone().without_first_player();
        start.probe_guests();
        self.timeline = Timeline::of_players(start, ticks);
        self.spectator = Some(Spectator::default());
        self.demo_trail = Some(Trail { is_recording: true, ..Trail::new("", 0, Vec::new()) });
        self.skip_interpolation();
        self.new_frames = vec![self.latest.clone()];
    }

    pub fn is_spectating(&self) -> bool {
        self.spectator.is_some()
    }

    /// Follows the next player, and returns its name.
    pub fn follow_next(&mut self) -> Option<Arc<str>> {
        let guests: Vec<_> = self.render_state().guests().collect();
        let next = guests
            .iter()
            .cycle()
            .take(2 * guests.len())
            .skip_while(|body| Some(body.id) != self.latest.subject)
            .nth(1)?;
        self.spectator.as_mut()?.follows = Some(next.name.clone());
        self.skip_interpolation();
        Some(next.name.clone())
    }

    /// The frame at the cursor, about the player that is followed.
    pub(super) fn frame(&self) -> Frame {
        let simulation = self.simulation();
        let followed = self.spectator.as_ref().and_then(|spectator| {
            let chosen = spectator.follows.as_deref().and_then(|name| simulation.find(name));
            simulation.frame_of(chosen.or(simulation.players().next().map(|(_, walker)| walker))?)
        });
        followed.unwrap_or_else(|| simulation.frame())
    }
}
