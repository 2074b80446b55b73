//! Writes the timeline to disk: continuously for `--record`, and when the user asks.

use std::path::{Path, PathBuf};

use crate::sim::record::{RecordError, Recorder, Tape, save_as_scene, unused_path, write_new};
use crate::view::game::Game;
use crate::view::shell::Save;

/// The recording that `--record` asked for. Each further level, or version of it, gets a numbered file.
pub struct RunningRecording {
    path: PathBuf,
    tape: Tape,
}

impl RunningRecording {
    pub fn start(path: PathBuf, game: &Game) -> Result<Self, RecordError> {
        Ok(Self { tape: tape(&path, game)?, path })
    }

    /// Continues in a new file, and returns its path.
    pub fn restart(&mut self, game: &Game) -> Result<PathBuf, RecordError> {
        let path = unused_path(&self.path);
        self.tape = tape(&path, game)?;
        Ok(path)
    }

    pub fn update(&mut self, game: &mut Game) -> Result<(), RecordError> {
        // A what-if is recorded only once the user keeps it.
        if game.what_if.is_some() {
            return Ok(());
        }
        let unchanged = game.take_unchanged();
        self.tape.follow(&game.timeline, unchanged)
    }
}

fn tape(path: &Path, game: &Game) -> Result<Tape, RecordError> {
    Recorder::create(path, &game.level, game.timeline.start().rate(), "").map(Tape::new)
}

/// Returns a message for the user.
pub fn save_recording(game: &Game, what: Save) -> Result<String, RecordError> {
    let path = unused_path(&game.file_name("rec"));
    write_new(&path, &what.recording(game, &path)?).map_err(|cause| RecordError::unwritable(&path, cause))?;
    Ok(format!("Saved. To see it again: surefoot replay {}", path.display()))
}

/// Saves the whole timeline as a scene with a script. Returns a message for the user.
pub fn save_scene(game: &Game) -> Result<String, RecordError> {
    let path = unused_path(&game.file_name("toml"));
    let command = save_as_scene(&path, &game.level, game.timeline.start().rate(), game.timeline.commands())?;
    Ok(format!("Saved. To play it: {command}"))
}
