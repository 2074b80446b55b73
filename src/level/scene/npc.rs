//! The `[[npc]]` and `[[mount]]` tables: every walker but the player.

use parry3d::math::Vec3;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::json;

use super::script::{self, ScriptTable};
use super::values::{hex_colour, tint};
use super::{Character, Lines, Names, ScriptEntry};
use crate::level::Appearance;
use crate::level::error::ReadError;

/// The size of a mount that gives neither a size nor a model, in metres.
pub(in crate::level) const MOUNT_RADIUS: f32 = 0.6;
pub(in crate::level) const MOUNT_HEIGHT: f32 = 1.6;

/// The slot of a mount that lists none.
const SADDLE: Vec3 = Vec3::new(0.0, 1.2, 0.0);

/// A walker other than the player.
#[derive(Clone, Debug)]
pub struct Npc {
    /// The name in traces and in other tables.
    pub name: String,
    /// The walker's size and abilities.
    pub character: Character,
    /// What the walker does, unless a rider steers it.
    pub script: Vec<ScriptEntry>,
    /// Whether the script starts again when it ends.
    pub repeat: bool,
    /// How the walker is drawn.
    pub appearance: Appearance,
    /// Whether the walker came from a `[[mount]]` table.
    pub(in crate::level) is_mount: bool,
}

/// A walker other than the player.
#[derive(Deserialize, JsonSchema)]
pub(super) struct NpcTable {
    /// The name in traces and in other tables. No other body may have it.
    name: String,
    #[serde(flatten)]
    character: Character,
    /// What the walker does, unless a rider steers it. A run ends with the longest script.
    #[serde(default)]
    script: Vec<ScriptTable>,
    /// Whether the script starts again when it ends.
    #[serde(default)]
    repeat: bool,
    /// The colour that the walker is drawn in. By default, its model's.
    #[serde(default, rename = "color", deserialize_with = "tint")]
    #[schemars(schema_with = "hex_colour")]
    appearance: Appearance,
}

impl NpcTable {
    pub fn finish(self, lines: &Lines, names: &mut Names) -> Result<Npc, ReadError> {
        let Self { name, mut character, script, repeat, appearance } = self;
        names.define(lines, &name)?;
        character.finish(lines, names, &name)?;
        let script = script::finish(script, lines, false)?;
        Ok(Npc { name, character, script, repeat, appearance, is_mount: false })
    }

    pub fn finish_mount(mut self, lines: &Lines, names: &mut Names) -> Result<Npc, ReadError> {
        if !lines.has("slots") {
            self.character.slots.push(SADDLE);
        }
        Ok(Npc { is_mount: true, ..self.finish(lines, names)? })
    }
}

/// Corrects the schema of the list of mounts where their defaults are not those of other walkers.
pub(super) fn show_mount_defaults(mounts: &mut Schema) {
    if let Some(keys) = mounts.pointer_mut("/items/properties") {
        keys["slots"]["default"] = json!([SADDLE]);
    }
}
