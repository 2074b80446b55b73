//! The `[[player]]` tables: places that are kept for players who join by name.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use super::values::{hex_colour, tint};
use super::{Character, Lines, Names, Npc};
use crate::level::Appearance;
use crate::level::error::ReadError;

/// The most characters in a player's name.
pub const MAX_NAME_LENGTH: usize = 32;

/// The keys that say where a walker starts. A player does not share them with `[character]`.
const OWN_KEYS: [&str; 3] = ["spawn", "riding", "seat"];

/// A place kept for whoever joins by this name. It takes the keys that it leaves out from `[character]`.
#[derive(Deserialize, JsonSchema)]
pub(super) struct PlayerTable {
    /// The name that the player joins by. No other body may have it.
    name: String,
    #[serde(flatten)]
    character: Character,
    /// The colour that the player is drawn in. By default, one that no other player has.
    #[serde(default, rename = "color", deserialize_with = "tint")]
    #[schemars(schema_with = "hex_colour")]
    appearance: Appearance,
}

impl PlayerTable {
    pub fn finish(self, lines: &Lines, names: &mut Names) -> Result<Npc, ReadError> {
        let Self { name, mut character, appearance } = self;
        names.define(lines, &name)?;
        if !is_player_name(&name) {
            let remedy = format!("Use up to {MAX_NAME_LENGTH} characters, with no space at either end.");
            return Err(lines.error("name", "is not one that a player can join by", remedy));
        }
        character.finish(lines, names, &name)?;
        Ok(Npc { name, character, script: Vec::new(), repeat: false, appearance, is_mount: false })
    }
}

/// Whether a name is short, and shows all of its characters.
pub fn is_player_name(name: &str) -> bool {
    name.trim() == name && !name.contains(char::is_control) && (1..=MAX_NAME_LENGTH).contains(&name.chars().count())
}

/// Gives each `[[player]]` of a scene the keys of `[character]` that it leaves out.
pub(super) fn inherit_keys(scene: &mut DeTable) {
    let Some(character) = scene.get("character").and_then(|table| table.get_ref().as_table()).cloned() else { return };
    let Some(DeValue::Array(players)) = scene.get_mut("player").map(|list| list.get_mut()) else { return };
    for player in players.iter_mut() {
        let DeValue::Table(player) = player.get_mut() else { continue };
        for (key, value) in character.iter().filter(|(key, _)| !OWN_KEYS.contains(&key.get_ref().as_ref())) {
            player.entry(key.clone()).or_insert_with(|| value.clone());
        }
    }
}
