//! The *feel* of a bare mesh: how the character speeds up, jumps and climbs there when somebody is at the keys.
//!
//! It is the playground's. A level keeps it as text, so that a recording replays after the playground has changed.

use std::path::Path;

use toml::Table;

use super::scene::SceneFile;
use super::{Character, Level, LoadError, built_in};

/// The keys of the playground's `[character]` that are about the playground.
const ABOUT_THE_PLAYGROUND: [&str; 2] = ["spawn", "weapon"];

impl Level {
    /// The level as a window plays it. A bare mesh has no `[character]` table, and gets the playground's feel.
    pub(crate) fn for_window(mut self) -> Self {
        if self.origin.scene.is_none() && self.origin.overrides.feel.is_none() {
            let mut scene: Table = built_in::PLAYGROUND.parse().expect("the playground is TOML");
            scene.retain(|key, _| key == "character");
            let character = scene["character"].as_table_mut().expect("the playground has a [character]");
            character.retain(|key, _| !ABOUT_THE_PLAYGROUND.contains(&key));
            let feel = scene.to_string();
            apply(&feel, &mut self.scene.character, &self.origin.path).expect("the playground is a valid scene");
            self.origin.overrides.feel = Some(feel);
        }
        self
    }
}

/// Gives `character` the abilities of the one in the scene `feel`. It keeps its place, its size and its controller.
pub(super) fn apply(feel: &str, character: &mut Character, path: &Path) -> Result<(), LoadError> {
    let Character { spawn, controller, radius, height, .. } = *character;
    let (spec, abilities) = (character.spec.clone(), SceneFile::parse(path, feel)?.scene.character);
    *character = Character { spawn, controller, radius, height, spec, riding: None, ..abilities };
    Ok(())
}
