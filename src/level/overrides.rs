//! Choices made outside the scene file, which win over it.

use parry3d::math::Vec3;

use super::error::ReadError;
use super::scene::SceneFile;
use super::scene::values::{COORDINATE, Range, SCALE};
use super::{ControllerKind, Up};

/// Settings that replace those of the file. `None` leaves the file's own.
///
/// ```
/// use surefoot::level::{ControllerKind, Level, Overrides};
///
/// let mut overrides = Overrides::default();
/// overrides.controller = Some(ControllerKind::Sweep);
/// assert_eq!(Level::load("doorway", &overrides)?.character().controller, ControllerKind::Sweep);
/// # Ok::<(), surefoot::level::LoadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overrides {
    /// The metres in one unit of every mesh.
    pub scale: Option<f32>,
    /// The axis that points up in every mesh.
    pub up: Option<Up>,
    /// Where the character's feet start.
    pub spawn: Option<Vec3>,
    /// The controller of every walker.
    pub controller: Option<ControllerKind>,
    /// For a bare mesh that is played in a window: a scene with only a `[character]` table.
    pub(crate) feel: Option<String>,
    /// For a recording of format 1 or 2: every object of a model is drawn and solid, whatever its name.
    pub(crate) ignores_names: bool,
}

impl Overrides {
    pub(super) fn apply(&self, file: &mut SceneFile) -> Result<(), ReadError> {
        check("--scale", self.scale, SCALE)?;
        check("--spawn", self.spawn.iter().flat_map(Vec3::to_array), COORDINATE)?;
        for mesh in &mut file.meshes {
            mesh.scale = self.scale.or(mesh.scale);
            mesh.up = self.up.or(mesh.up);
        }
        let character = &mut file.scene.character;
        character.spawn = self.spawn.or(character.spawn);
        character.controller = self.controller.unwrap_or(character.controller);
        for npc in file.scene.npcs.iter_mut().chain(&mut file.scene.players) {
            npc.character.controller = self.controller.unwrap_or(npc.character.controller);
        }
        Ok(())
    }
}

fn check(flag: &str, values: impl IntoIterator<Item = f32>, range: Range) -> Result<(), ReadError> {
    match values.into_iter().find(|&value| !range.contains(value.into())) {
        Some(value) => Err(ReadError::new(format!("{flag} cannot be {value}"), format!("Give a number {range}."))),
        None => Ok(()),
    }
}
