//! The `[[mesh]]` and `[[box]]` tables.

use std::path::{Path, PathBuf};

use parry3d::math::{Pose, Rotation, Vec3};

use super::table::Table;
use super::values::{ANGLE, COORDINATE, Choice, Colour, LENGTH, SCALE, Text, Triple};
use crate::level::Up;
use crate::level::error::{Flaw, LoadError, quoted};

/// A mesh file that is to be read.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// One that was opened by itself.
    Bare(PathBuf),
    /// One that a line of a scene names, relative to the scene.
    Named { name: String, line: usize },
}

impl Source {
    pub(super) fn optional(table: &mut Table, key: &'static str) -> Option<Self> {
        table.get(key, Text).map(|name| Self::Named { name, line: table.line_of(key) })
    }

    /// The path as it was written.
    pub fn path(&self) -> &Path {
        match self {
            Self::Bare(path) => path,
            Self::Named { name, .. } => Path::new(name),
        }
    }

    /// Reports a flaw of the whole file at the place where the user asked for it.
    pub fn blame(&self, scene: &Path, flaw: Flaw) -> LoadError {
        match self {
            Self::Bare(path) => flaw.in_file(path),
            Self::Named { name, line } => {
                let cause = format!("cannot use {}: {}", quoted(name), flaw.cause);
                Flaw { cause, ..flaw }.on_line(*line).in_file(scene)
            }
        }
    }
}

#[derive(Debug)]
pub struct MeshEntry {
    pub source: Source,
    pub scale: Option<f32>,
    pub up: Option<Up>,
    pub position: Vec3,
}

impl MeshEntry {
    pub(super) fn read(table: &mut Table) -> Self {
        Self {
            source: Source::Named { name: table.required("path", Text), line: table.line_of("path") },
            scale: table.get("scale", SCALE),
            up: table.get("up", Choice(&[Up::Y, Up::Z])),
            position: table.get("position", Triple(COORDINATE)).unwrap_or_default(),
        }
    }
}

#[derive(Debug)]
pub struct BoxEntry {
    pub pose: Pose,
    pub size: Vec3,
    pub colour: Option<[f32; 3]>,
}

impl BoxEntry {
    pub(super) fn read(table: &mut Table) -> Self {
        let centre = table.required("center", Triple(COORDINATE));
        let size = table.required("size", Triple(LENGTH));
        let turn = table.get("rotation", Triple(ANGLE)).unwrap_or_default().map(f32::to_radians);
        let rotation =
            Rotation::from_rotation_z(turn.z) * Rotation::from_rotation_y(turn.y) * Rotation::from_rotation_x(turn.x);
        Self { pose: Pose::from_parts(centre, rotation), size, colour: table.get("color", Colour) }
    }
}
