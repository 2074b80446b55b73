//! What the save key keeps of a game, and under which name.

use std::path::{Path, PathBuf};

use super::Game;
use crate::sim::record::{RecordError, clip};

/// How much the save key keeps, in seconds.
const CLIP: f64 = 30.0;

impl Game {
    /// A recording for the file at `path`, from half a minute before the cursor to the end.
    pub fn clip(&self, path: &Path) -> Result<Vec<u8>, RecordError> {
        let (samples, cursor) = (self.timeline.samples(), self.timeline.cursor());
        let first = samples.partition_point(|sample| sample.time < samples[cursor].time - CLIP);
        clip(path, &self.level, &self.timeline, first)
    }

    /// The level's name may come from somebody's recording, so only its letters and digits are kept.
    pub fn file_name(&self, extension: &str) -> PathBuf {
        let stem = self.level.name.split('.').next().unwrap_or_default().replace(|c: char| !c.is_alphanumeric(), "_");
        format!("{stem}-clip.{extension}").into()
    }
}
