//! Choices made outside the scene file, which win over it.

use std::fmt;
use std::str::FromStr;

use parry3d::math::Vec3;

use super::error::Fault;
use super::scene::SceneFile;
use super::scene::values::{COORDINATE, Range, SCALE};

/// Settings that replace those of the file. `None` leaves the file's own.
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
}

impl Overrides {
    pub(super) fn apply(&self, file: &mut SceneFile) -> Result<(), Fault> {
        check("--scale", self.scale, SCALE)?;
        check("--spawn", self.spawn.iter().flat_map(Vec3::to_array), COORDINATE)?;
        for mesh in &mut file.meshes {
            mesh.scale = self.scale.or(mesh.scale);
            mesh.up = self.up.or(mesh.up);
        }
        let character = &mut file.scene.character;
        character.spawn = self.spawn.or(character.spawn);
        character.controller = self.controller.unwrap_or(character.controller);
        for npc in &mut file.scene.npcs {
            npc.character.controller = self.controller.unwrap_or(npc.character.controller);
        }
        Ok(())
    }
}

fn check(flag: &str, values: impl IntoIterator<Item = f32>, range: Range) -> Result<(), Fault> {
    match values.into_iter().find(|&value| !range.holds(value.into())) {
        Some(value) => Err(Fault::new(format!("{flag} cannot be {value}"), format!("Give a number {range}."))),
        None => Ok(()),
    }
}

/// The axis that points up in a mesh file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Up {
    /// As in glTF, and in the simulation.
    #[default]
    Y,
    /// As in most CAD programs. The file's +Y becomes forward, -Z.
    Z,
}

impl fmt::Display for Up {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Y => "y",
            Self::Z => "z",
        })
    }
}

impl FromStr for Up {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        choose(text, &[Self::Y, Self::Z])
    }
}

/// The method that moves a walker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ControllerKind {
    /// A ray straight down and a cylinder at the waist.
    #[default]
    Ray,
    /// A capsule that slides, climbs, falls and jumps.
    Sweep,
    /// Rapier's own controller, for comparison.
    Rapier,
}

impl ControllerKind {
    /// Every controller.
    pub const ALL: &[Self] = &[Self::Ray, Self::Sweep, Self::Rapier];
}

impl fmt::Display for ControllerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ray => "ray",
            Self::Sweep => "sweep",
            Self::Rapier => "rapier",
        })
    }
}

impl FromStr for ControllerKind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        choose(text, Self::ALL)
    }
}

/// The choice that is displayed as `text`, in either case.
pub(super) fn choose<T: Copy + fmt::Display>(text: &str, choices: &[T]) -> Result<T, String> {
    let found = choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(text.trim()));
    found.copied().ok_or_else(|| format!("expected {}", one_of(choices)))
}

pub(super) fn one_of<T: fmt::Display>(choices: &[T]) -> String {
    let names: Vec<_> = choices.iter().map(|choice| format!("\"{choice}\"")).collect();
    format!("one of {}", names.join(", "))
}
