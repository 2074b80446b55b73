//! The `[[volume]]` table.

use parry3d::math::{Pose, Vec3};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use super::fixed::box_pose;
use super::values::{ANGLE, COORDINATE, LENGTH, Xyz, choice};
use super::{Lines, Platform};
use crate::level::error::{ReadError, did_you_mean, quoted};

/// A box that is never solid, and that a walker can be in.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Volume {
    /// The name in `entered` and `left` events. Several volumes may share one. By default, its kind.
    #[serde(default)]
    pub name: String,
    /// What it does to a walker on the sweep controller. A trigger only has events.
    #[schemars(schema_with = "kind")]
    pub kind: VolumeKind,
    /// The middle of the box.
    #[schemars(with = "Xyz", transform = COORDINATE)]
    center: Vec3,
    /// The full length along each of the box's own axes.
    #[schemars(with = "Xyz", transform = LENGTH)]
    pub size: Vec3,
    /// Turns about the X axis, then Y, then Z, in degrees.
    #[serde(default)]
    #[schemars(with = "Xyz", transform = ANGLE)]
    rotation: Vec3,
    /// For gravity: the point that it pulls to.
    #[schemars(with = "Option<Xyz>", transform = COORDINATE)]
    pub toward: Option<Vec3>,
    /// For gravity: the direction that it pulls in.
    #[schemars(with = "Option<Xyz>", transform = COORDINATE)]
    pub down: Option<Vec3>,
    /// The platform that it moves with. Its other keys are then measured from that platform's centre and facing.
    on: Option<String>,
    /// The index of that platform.
    #[serde(skip)]
    pub platform: Option<usize>,
}

/// The kinds of [`Volume`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VolumeKind {
    Water,
    Ladder,
    Gravity,
    Trigger,
}

/// In the order of [`VolumeKind`].
const KIND_NAMES: [&str; 4] = ["water", "ladder", "gravity", "trigger"];

fn kind(_: &mut SchemaGenerator) -> Schema {
    choice(&KIND_NAMES)
}

impl Volume {
    /// In the world, or on its platform.
    pub fn pose(&self) -> Pose {
        box_pose(self.center, self.rotation)
    }

    pub(super) fn finish(mut self, lines: &Lines, platforms: &[Platform]) -> Result<Self, ReadError> {
        if self.name.is_empty() {
            self.name = KIND_NAMES[self.kind as usize].into();
        }
        let one_pull = "Give `toward = [x, y, z]` for a planet, or `down = [x, y, z]` for one direction.";
        let pull = if self.down.is_some() { "down" } else { "toward" };
        match (self.kind, self.toward, self.down) {
            (VolumeKind::Gravity, None, None) => return Err(lines.error("kind", "is gravity, with no pull", one_pull)),
            (VolumeKind::Gravity, Some(_), Some(_)) => {
                return Err(lines.error(pull, "stands beside `toward`", one_pull));
            }
            (VolumeKind::Gravity, _, Some(down)) if down.try_normalize().is_none() => {
                return Err(lines.error(pull, "is no direction", "Give one, as in [0, 0, -1]."));
            }
            (VolumeKind::Gravity, ..) | (_, None, None) => {}
            _ => return Err(lines.error(pull, "is only for gravity", "Remove it, or write `kind = \"gravity\"`.")),
        }
        if let Some(name) = &self.on {
            let names: Vec<&str> = platforms.iter().map(|platform| platform.name.as_str()).collect();
            let unknown = || {
                let remedy = format!("{}Give the `name` of a [[platform]].", did_you_mean(name, &names));
                lines.error("on", format!("is {}, but no platform has that name", quoted(name)), remedy)
            };
            self.platform = Some(names.iter().position(|known| known == name).ok_or_else(unknown)?);
        }
        Ok(self)
    }
}
