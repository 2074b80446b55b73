//! A game together, as the window plays it: a network client, and what the user is told of it.

mod practice;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::render_state::RenderState;
use super::ui::Notice;
use crate::level::{Level, LoadError};
use crate::net::{Client, HostError, JoinError, Picture, Progress, Statistics};
use crate::sim::{Frame, Gaits, Input};
use practice::Practice;

/// A practice is run in steps of at most this long, so that a slow picture adds no lag to its line.
const PRACTICE_STEP: f32 = 0.008;

/// The most time that one frame of a practice catches up on, in seconds.
const LONGEST_FRAME: f32 = 0.25;

/// The statistics are read this often, in seconds, and this many readings are kept for the plots.
pub const READING_INTERVAL: f32 = 0.25;
pub const READINGS: usize = 60;

/// The empty level that is shown until the host's has arrived.
pub(crate) fn backdrop() -> Result<Level, LoadError> {
    Level::from_toml("joining", "character.spawn = [0, 0, 0]")
}

pub struct Together {
    pub client: Client,
    /// Why the game is over, once it is.
    pub end: Option<JoinError>,
    /// The oldest first.
    pub readings: VecDeque<Statistics>,
    since_reading: f32,
    gaits: Gaits,
    practice: Option<Practice>,
    /// The input from the keys. Its presses wait here for the next tick, which may be some frames away.
    keys: Input,
    /// The round of the last frame, the path of its level, and who was in it.
    round: u32,
    level_path: Option<PathBuf>,
    names: Option<Vec<Arc<str>>>,
}

/// What one frame brought.
#[derive(Default)]
pub struct News {
    pub ticks: Vec<Frame>,
    pub has_new_level: bool,
    /// Which way the player starts to face, if the new level is more than a reload.
    pub yaw: Option<f32>,
    pub notice: Option<Notice>,
}

impl Together {
    pub fn new(mut client: Client) -> Self {
        client.probe();
        let (end, readings, practice, keys, names, gaits) = Default::default();
        Self { client, end, readings, since_reading: 0.0, gaits, practice, keys, round: 0, level_path: None, names }
    }

    /// Plays the level of `state` with a host and a bot in this program.
    pub fn practice(state: RenderState) -> Result<Self, HostError> {
        Practice::start(state).map(|(practice, client)| Self { practice: Some(practice), ..Self::new(client) })
    }

    pub fn is_practice(&self) -> bool {
        self.practice.is_some()
    }

    /// `None` until the level has arrived.
    pub fn render_state(&self) -> Option<RenderState<'_>> {
        self.client.picture().map(|picture| RenderState::of(picture, &self.gaits))
    }

    /// Runs the ticks that fall due in `seconds`.
    pub fn advance(&mut self, seconds: f32, keys: Input) -> News {
        let mut news = News::default();
        if self.end.is_some() {
            return news;
        }
        let is_playing = matches!(self.client.progress(), Progress::Playing { .. });
        self.keys = if is_playing { keys.with_presses_of(self.keys) } else { keys };
        match self.run(seconds) {
            Ok(ticks) => news.ticks = ticks,
            Err(error) => self.end = Some(error),
        }
        self.take_reading(seconds);
        if let Some(picture) = self.client.picture() {
            self.gaits.advance(picture.simulation, seconds);
        }
        news.has_new_level = std::mem::replace(&mut self.round, self.client.round()) != self.round;
        if let Some(Picture { level, .. }) = self.client.picture().filter(|_| news.has_new_level) {
            self.names = None;
            let is_reload = self.level_path.replace(level.origin.path.clone()).as_ref() == Some(&level.origin.path);
            let listed = level.scene.players.iter().find(|player| player.name == self.client.name());
            news.yaw = (!is_reload).then_some(listed.map_or(level.character(), |player| &player.character).yaw);
        }
        let way_out = if self.is_practice() { "L goes back to the game alone" } else { "Escape quits" };
        let end = self.end.as_ref().map(|error| Notice::error(format!("The game is over, as {error}.\n{way_out}.")));
        news.notice = end.or(self.comings_and_goings().map(Notice::info));
        news
    }

    fn run(&mut self, seconds: f32) -> Result<Vec<Frame>, JoinError> {
        let Self { client, practice, keys, .. } = self;
        let mut next_input = |_| std::mem::replace(keys, keys.without_presses());
        let Some(practice) = practice else { return client.update(Duration::from_secs_f32(seconds), next_input) };
        let seconds = seconds.min(LONGEST_FRAME);
        let (mut ticks, steps) = (Vec::new(), (seconds / PRACTICE_STEP).ceil().max(1.0));
        for _ in 0..steps as u32 {
            let elapsed = Duration::from_secs_f32(seconds / steps);
            practice.update(elapsed);
            ticks.extend(client.update(elapsed, &mut next_input)?);
        }
        Ok(ticks)
    }

    fn take_reading(&mut self, seconds: f32) {
        self.since_reading += seconds;
        if self.since_reading >= READING_INTERVAL {
            self.since_reading %= READING_INTERVAL;
            self.readings.push_back(self.client.statistics());
            self.readings.drain(..self.readings.len().saturating_sub(READINGS + 1));
        }
    }

    /// Who has joined or left since the last frame, in words.
    fn comings_and_goings(&mut self) -> Option<String> {
        let state = self.render_state().filter(|state| state.latest.subject.is_some())?;
        let now: Vec<_> = state.guests().map(|body| body.name).collect();
        let before = self.names.replace(now.clone())?;
        let joined = now.iter().filter(|name| !before.contains(name)).map(|name| format!("{name} has joined"));
        let left = before.iter().filter(|name| !now.contains(name)).map(|name| format!("{name} has left"));
        Some(joined.chain(left).collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())
    }
}
