//! The `[[npc]]` and `[[mount]]` tables: every walker but the player.

use parry3d::math::Vec3;

use super::names::Names;
use super::table::Table;
use super::values::{Colour, Flag};
use super::{Character, ScriptEntry, script};
use crate::level::Appearance;

/// The size of a mount that gives neither a size nor a model, in metres.
pub(in crate::level) const MOUNT_RADIUS: f32 = 0.6;
pub(in crate::level) const MOUNT_HEIGHT: f32 = 1.6;

/// The slot of a mount that lists none.
const SADDLE: Vec3 = Vec3::new(0.0, 1.2, 0.0);

/// A walker other than the player.
#[derive(Clone, Debug)]
pub struct Npc {
    /// Its name in traces and in other tables.
    pub name: String,
    /// Its size and abilities.
    pub character: Character,
    /// What it does, unless a rider steers it.
    pub script: Vec<ScriptEntry>,
    /// Whether the script starts again when it ends.
    pub repeat: bool,
    /// How it is drawn.
    pub appearance: Appearance,
    /// It came from a `[[mount]]` table.
    pub(in crate::level) is_mount: bool,
}

impl Npc {
    pub(super) fn read(table: &mut Table, names: &mut Names) -> Self {
        Self::read_with_slots(table, names, &[])
    }

    pub(super) fn read_mount(table: &mut Table, names: &mut Names) -> Self {
        Self { is_mount: true, ..Self::read_with_slots(table, names, &[SADDLE]) }
    }

    fn read_with_slots(table: &mut Table, names: &mut Names, default_slots: &[Vec3]) -> Self {
        let name = names.claim(table);
        Self {
            character: Character::read(table, names, &name, default_slots),
            name,
            script: script::read(table, false),
            repeat: table.get("repeat", Flag).unwrap_or_default(),
            appearance: Appearance::tinted(table.get("color", Colour)),
            is_mount: false,
        }
    }
}
