//! The `[[volume]]` table.

use parry3d::glamx::{Affine3A, EulerRot, Mat3};
use parry3d::math::{Pose, Vec3};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use super::fixed::box_pose;
use super::values::{ANGLE, COORDINATE, LENGTH, Xyz, choice};
use super::{Lines, Platform};
use crate::level::error::{ReadError, did_you_mean, quoted};
use crate::level::formats::ModelVolume;
use crate::level::limits;

/// The box of a flat object, such as a ladder that is only a picture, is made this thick, in metres.
const THINNEST: f32 = 0.02;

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
    /// Whether it is the box of an object in a model. That object is drawn in its place.
    #[serde(skip)]
    pub is_modelled: bool,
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

    /// The box of an object in a model that is put in place by `placement`, in the world or on a `platform`.
    pub(in crate::level) fn of_model(
        source: &ModelVolume,
        placement: Affine3A,
        platform: Option<usize>,
        mut warn: impl FnMut(&str),
    ) -> Result<Self, ReadError> {
        let transform = placement * source.transform;
        // The nearest turn to what may be a mirror or a shear.
        let x = Vec3::from(transform.x_axis).normalize_or(Vec3::X);
        let y = Vec3::from(transform.y_axis).reject_from_normalized(x).normalize_or(x.any_orthonormal_vector());
        let turn = Mat3::from_cols(x, y, x.cross(y));
        let size = (turn.transpose() * Mat3::from(transform.matrix3)).abs() * source.bounds.extents();
        let center = transform.transform_point3(source.bounds.center());
        if !(center.abs() + size).cmple(Vec3::splat(2.0 * limits::COORDINATE as f32)).all() {
            return Err(ReadError::damaged(format!("the volume {} is out of reach", quoted(&source.name))));
        }
        if source.kind == VolumeKind::Water && (turn.abs() * size).y < THINNEST {
            warn(&format!(
                "{} is flat, so nobody can swim in it. Make it a box down to the bed.",
                quoted(&source.name)
            ));
        }
        let (z, y, x) = turn.to_euler(EulerRot::ZYX);
        Ok(Self {
            name: source.name.clone(),
            kind: source.kind,
            center,
            size: size.max(Vec3::splat(THINNEST)),
            rotation: Vec3::new(x, y, z).map(f32::to_degrees),
            toward: None,
            down: None,
            on: None,
            platform,
            is_modelled: true,
        })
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
