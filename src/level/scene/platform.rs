//! The `[[platform]]` table.

use parry3d::math::Vec3;
use parry3d::shape::SharedShape;
use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{ANGLE, COORDINATE, DURATION, LENGTH, Range, SPEED, Xyz, hex_colour, tint};
use super::{Lines, MeshRef, Names, Surface};
use crate::level::Appearance;
use crate::level::error::ReadError;

/// Half a turn in a tick cannot be told from half a turn the other way, and the longest tick is 0.1 s.
const SPIN: Range = Range::new(-1440.0, 1440.0, "degrees a second");

/// A solid that follows a path, turns, or comes and goes.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["name"]))]
pub struct Platform {
    /// The name in traces and in other tables. No other body may have it.
    pub name: String,
    /// A cuboid or a triangle mesh, around the platform's centre.
    #[serde(skip)]
    pub shape: SharedShape,
    /// The positions of the centre: at least one. The platform starts at the first, and goes back and forth.
    #[schemars(with = "Vec<Xyz>", transform = COORDINATE)]
    pub path: Vec<Vec3>,
    /// The speed along the path, in m/s.
    #[schemars(transform = SPEED)]
    pub speed: f32,
    /// How long the platform rests at each end of the path, in seconds.
    #[schemars(transform = DURATION)]
    pub pause: f64,
    /// The turn at the start, in degrees, counter-clockwise as seen from above.
    #[schemars(transform = ANGLE)]
    pub yaw: f32,
    /// The rate of turn, in degrees a second, counter-clockwise as seen from above.
    #[schemars(transform = SPIN)]
    pub spin: f32,
    /// Whether the platform carries what stands on it. It is solid either way.
    pub offers_reference: bool,
    /// For how many seconds the platform is solid, and for how many it is then gone. By default it is always solid.
    #[schemars(transform = DURATION)]
    pub blink: Option<[f64; 2]>,
    /// The colour that the platform is drawn in.
    #[serde(rename = "color", deserialize_with = "tint")]
    #[schemars(schema_with = "hex_colour")]
    pub appearance: Appearance,
    #[serde(flatten)]
    pub surface: Surface,
    #[serde(flatten)]
    pub(in crate::level) spec: BoxSpec,
}

/// The model and the size of a platform or an item, as the scene gives them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub(in crate::level) struct BoxSpec {
    /// A model, which is centred and stretched to `size`. By default, a box.
    pub mesh: Option<MeshRef>,
    /// The full lengths, in metres. By default the model's, or [2, 0.2, 2] for a platform and [0.1, 0.1, 1] for an item.
    #[schemars(with = "Option<Xyz>", transform = LENGTH)]
    pub size: Option<Vec3>,
}

impl Default for Platform {
    fn default() -> Self {
        Self {
            name: String::new(),
            shape: SharedShape::cuboid(1.0, 0.1, 1.0),
            path: vec![Vec3::ZERO],
            speed: 1.0,
            pause: 0.0,
            yaw: 0.0,
            spin: 0.0,
            offers_reference: true,
            blink: None,
            appearance: Appearance::default(),
            surface: Surface::default(),
            spec: BoxSpec::default(),
        }
    }
}

impl Platform {
    pub(super) fn finish(mut self, lines: &Lines, names: &mut Names) -> Result<Self, ReadError> {
        names.define(lines, &self.name)?;
        if self.path.is_empty() {
            return Err(lines.error("path", "has no points", "Give at least one, as in [[0, 0, 0]]."));
        }
        if self.blink.is_some_and(|[solid, gone]| solid + gone <= 0.0) {
            let remedy = "Give the seconds that it is solid and gone, as in [3, 1].";
            return Err(lines.error("blink", "takes no time", remedy));
        }
        if let Some(mesh) = &mut self.spec.mesh {
            mesh.set_line(lines.of("mesh"));
        }
        Ok(self)
    }
}
