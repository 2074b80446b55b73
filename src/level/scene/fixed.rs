//! The `[[mesh]]` and `[[box]]` tables.

use std::path::{Path, PathBuf};

use parry3d::math::{Pose, Rotation, Vec3};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use super::Surface;
use super::values::{ANGLE, COORDINATE, LENGTH, SCALE, Xyz, choice, colour, hex_colour, shown_default};
use crate::level::Up;
use crate::level::error::{LoadError, ReadError, quoted};

/// A reference to a mesh file.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub enum MeshRef {
    /// A path that no scene names: a file that was opened by itself, or a built-in model.
    Bare(PathBuf),
    /// A path on a line of a scene, relative to the scene.
    Named { name: String, line: usize },
}

/// The line is set by the table's `finish`.
impl From<String> for MeshRef {
    fn from(name: String) -> Self {
        Self::Named { name, line: 0 }
    }
}

impl MeshRef {
    pub(super) fn set_line(&mut self, number: usize) {
        if let Self::Named { line, .. } = self {
            *line = number;
        }
    }

    /// The path as it was written.
    pub fn path(&self) -> &Path {
        match self {
            Self::Bare(path) => path,
            Self::Named { name, .. } => Path::new(name),
        }
    }

    /// Reports an error in the whole mesh file at the place where the user asked for that file.
    pub fn error_in(&self, scene: &Path, error: ReadError) -> LoadError {
        match self {
            Self::Bare(path) => error.in_file(path),
            Self::Named { name, line } => {
                let cause = format!("cannot use {}: {}", quoted(name), error.cause);
                ReadError { cause, ..error }.on_line(*line).in_file(scene)
            }
        }
    }
}

/// Fixed geometry from a file.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct MeshEntry {
    /// An OBJ, glTF, GLB or STL file, relative to the scene.
    #[serde(rename = "path")]
    pub file: MeshRef,
    /// The metres in one unit of the file. `--scale` wins.
    #[schemars(transform = SCALE, transform = shown_default(1))]
    pub scale: Option<f32>,
    /// The file's up axis. `--up` wins.
    #[serde(default)]
    #[schemars(schema_with = "up_axis", transform = shown_default("y"))]
    pub up: Option<Up>,
    /// Where the file's origin goes, after `up` and `scale`.
    #[serde(default)]
    #[schemars(with = "Xyz", transform = COORDINATE)]
    pub position: Vec3,
    /// Whether it is drawn. A mesh that is only solid is an invisible wall, or stands in for a finer one.
    #[serde(default = "yes")]
    pub visible: bool,
    /// Whether it is collided with.
    #[serde(default = "yes")]
    pub solid: bool,
    /// Whether the names of its objects, such as `Grass-nocol` and `UCX_Wall_00`, say what is drawn and what is solid.
    #[serde(default = "yes")]
    pub names: bool,
    #[serde(flatten)]
    pub surface: Surface,
}

fn yes() -> bool {
    true
}

fn up_axis(_: &mut SchemaGenerator) -> Schema {
    choice(&[Up::Y, Up::Z])
}

/// A fixed box.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct BoxEntry {
    /// The middle of the box.
    #[schemars(with = "Xyz", transform = COORDINATE)]
    center: Vec3,
    /// The full length along each of the box's own axes.
    #[schemars(with = "Xyz", transform = LENGTH)]
    pub size: Vec3,
    /// Turns about the world's X axis, then Y, then Z, in degrees.
    #[serde(default)]
    #[schemars(with = "Xyz", transform = ANGLE)]
    rotation: Vec3,
    /// The colour of the box.
    #[serde(default, rename = "color", deserialize_with = "colour")]
    #[schemars(schema_with = "hex_colour")]
    pub colour: Option<[f32; 3]>,
    #[serde(flatten)]
    pub surface: Surface,
}

impl BoxEntry {
    pub fn pose(&self) -> Pose {
        box_pose(self.center, self.rotation)
    }
}

/// The pose of a box that is turned by `degrees` about X, then Y, then Z.
pub(super) fn box_pose(centre: Vec3, degrees: Vec3) -> Pose {
    let turn = degrees.map(f32::to_radians);
    let rotation =
        Rotation::from_rotation_z(turn.z) * Rotation::from_rotation_y(turn.y) * Rotation::from_rotation_x(turn.x);
    Pose::from_parts(centre, rotation)
}
