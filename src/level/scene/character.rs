//! The `[character]` table.

use parry3d::math::Vec3;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, json};

use super::values::{
    ANGLE, BODY_LENGTH, CLIMB, COORDINATE, FRACTION, FROM_ONE, FROM_ZERO, GRACE, MASS, OFFSET, Range, SLOPE, SPEED,
    Xyz, controller, shown_default, whole,
};
use super::{Lines, MeshRef, Names, Weapon};
use crate::level::animation::{ClipNames, Role};
use crate::level::error::ReadError;
use crate::level::{ControllerKind, limits};

/// A walker's size and abilities, as a scene's `[character]` table gives them.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Character {
    /// Where the feet start. By default, a place is searched for.
    #[schemars(with = "Xyz", transform = COORDINATE)]
    pub(crate) spawn: Option<Vec3>,
    /// The way that the walker faces at first, in degrees, counter-clockwise from -Z as seen from above.
    #[schemars(transform = ANGLE)]
    pub yaw: f32,
    /// The controller that moves the walker. `--controller` wins.
    #[schemars(schema_with = "controller")]
    pub controller: ControllerKind,
    /// In metres. Unless the scene sets it, half the width of the model.
    #[serde(skip)]
    pub radius: f32,
    /// In metres. Unless the scene sets it, the height of the model.
    #[serde(skip)]
    pub height: f32,
    /// The highest step that the walker takes, in metres.
    #[schemars(transform = CLIMB)]
    pub step_height: f32,
    /// The steepest ground that the walker stands on, in degrees.
    #[schemars(transform = SLOPE)]
    pub max_slope: f32,
    /// The upward speed as a jump starts, in m/s.
    #[schemars(transform = SPEED)]
    pub jump_speed: f32,
    /// The fastest that the walker falls, in m/s. If it is not set, a fall keeps speeding up.
    #[schemars(transform = Range::new(0.1, limits::SPEED, "m/s"))]
    pub terminal_speed: Option<f32>,
    /// How long after walking off an edge a jump still counts, in seconds.
    #[schemars(transform = GRACE)]
    pub coyote_time: f32,
    /// How long before landing a press of jump is remembered, in seconds.
    #[schemars(transform = GRACE)]
    pub jump_buffer: f32,
    /// The number of hits that kill the walker.
    #[serde(deserialize_with = "whole")]
    #[schemars(transform = FROM_ONE)]
    pub health: u32,
    /// Whether touching a ball costs 1 health.
    pub sensitive: bool,
    /// Whether platforms carry the walker.
    pub accepts_reference: bool,
    /// In kilograms. Critters knock back only a walker that has a mass.
    #[schemars(transform = MASS)]
    pub mass: Option<f32>,
    /// How quickly the wished velocity is reached, in m/s². If it is not set, at once.
    #[schemars(transform = Range::new(0.001, 1e6, "m/s²"))]
    pub acceleration: Option<f32>,
    /// The fraction of the steering that is kept in the air, from 0 to 1.
    #[schemars(transform = FRACTION)]
    pub air_control: f32,
    /// The fraction of the upward speed that is kept when jump is let go, from 0 to 1.
    #[schemars(transform = FRACTION)]
    pub jump_release: f32,
    /// The height while crouching, in metres. If it is not set, the walker cannot crouch.
    #[schemars(transform = BODY_LENGTH)]
    pub crouch_height: Option<f32>,
    /// How many more jumps the walker can make in the air. They come back when it lands.
    #[serde(deserialize_with = "whole")]
    #[schemars(transform = FROM_ZERO)]
    pub air_jumps: u32,
    /// The speed of a dash, in m/s. At 0 there is none.
    #[schemars(transform = SPEED)]
    pub dash_speed: f32,
    /// How long a dash lasts, in seconds.
    #[schemars(transform = GRACE)]
    pub dash_time: f32,
    /// How far above the feet a ledge may be for the walker to pull itself up, in metres. At 0 it does not.
    #[schemars(transform = CLIMB)]
    pub mantle_height: f32,
    /// The fastest fall while the walker presses at a wall, in m/s. If it is not set, a wall does not slow it.
    #[schemars(transform = SPEED)]
    pub wall_slide_speed: Option<f32>,
    /// How fast a jump takes the walker away from a wall, in m/s. At 0 it cannot jump off one.
    #[schemars(transform = SPEED)]
    pub wall_jump_speed: f32,
    /// The speed on a ladder, in m/s, whatever the walking speed.
    #[schemars(transform = SPEED)]
    pub climb_speed: f32,
    /// The fastest that the walker swims, in m/s.
    #[schemars(transform = SPEED)]
    pub swim_speed: f32,
    /// The fastest walk that a host grants to a player who has joined, in m/s.
    #[schemars(transform = SPEED)]
    pub max_speed: f32,
    /// The mount or vehicle that the walker starts on.
    pub(crate) riding: Option<String>,
    /// The slot or role that the walker starts in. By default, the first that is free.
    #[serde(deserialize_with = "whole")]
    #[schemars(transform = FROM_ZERO)]
    pub(crate) seat: Option<usize>,
    /// Where riders' feet go, relative to the walker's own feet and facing. The rider in the first slot steers.
    #[schemars(with = "Vec<Xyz>", transform = OFFSET)]
    pub(crate) slots: Vec<Vec3>,
    /// Whether riders are kept from getting on.
    pub(crate) locked: bool,
    pub(crate) weapon: Weapon,
    #[serde(flatten)]
    pub(in crate::level) spec: FigureSpec,
}

/// The model and the size as the scene gives them, from which the radius and height are worked out.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub(in crate::level) struct FigureSpec {
    /// The model, with Y up, facing -Z. It is centred, stood on its lowest point and scaled to `radius` and `height`.
    pub mesh: Option<MeshRef>,
    /// Turns the model, in degrees. Most glTF characters face +Z, and need 180 unless they have a walk clip to show it.
    #[schemars(transform = ANGLE, transform = shown_default(0))]
    pub mesh_yaw: Option<f32>,
    /// Scales the model by `height` alone, so that a long animal may reach beyond its `radius`. By default, only a model
    /// with a skin or clips, and the horse, keep their proportions.
    pub keep_proportions: Option<bool>,
    /// Takes the `radius` and `height` that are left out from the model's standing pose, and not from the pose that it
    /// was modelled in, whose arms are often stretched out.
    pub standing_size: bool,
    /// The model's clip for each role that is named here, in place of the one that its name suggests.
    #[schemars(schema_with = "clip_names")]
    pub clips: ClipNames,
    /// In metres. By default, half of the model's width or depth, whichever is greater.
    #[schemars(transform = BODY_LENGTH)]
    pub radius: Option<f32>,
    /// From the feet to the top, in metres. By default, the model's.
    #[schemars(transform = BODY_LENGTH)]
    pub height: Option<f32>,
}

fn clip_names(_: &mut SchemaGenerator) -> Schema {
    let key = |role: Role| (role.to_string(), json!({"type": "string", "description": "The name of a clip."}));
    json_schema!({"type": "object", "properties": Map::from_iter(Role::ALL.map(key))})
}

impl Default for Character {
    fn default() -> Self {
        Self {
            spawn: None,
            yaw: 0.0,
            controller: ControllerKind::default(),
            radius: 0.3,
            height: 1.8,
            step_height: 0.35,
            max_slope: 45.0,
            jump_speed: 5.0,
            terminal_speed: None,
            coyote_time: 0.12,
            jump_buffer: 0.12,
            health: 3,
            sensitive: false,
            accepts_reference: true,
            mass: None,
            acceleration: None,
            air_control: 1.0,
            jump_release: 1.0,
            crouch_height: None,
            air_jumps: 0,
            dash_speed: 0.0,
            dash_time: 0.2,
            mantle_height: 0.0,
            wall_slide_speed: None,
            wall_jump_speed: 0.0,
            climb_speed: 2.0,
            swim_speed: 2.0,
            max_speed: 12.0,
            riding: None,
            seat: None,
            slots: Vec::new(),
            locked: false,
            weapon: Weapon::default(),
            spec: FigureSpec::default(),
        }
    }
}

impl Character {
    /// Whether the scene gives the walker a model.
    pub(crate) fn has_own_model(&self) -> bool {
        self.spec.mesh.is_some()
    }

    /// `name` is that of the walker.
    pub(super) fn finish(&mut self, lines: &Lines, names: &mut Names, name: &str) -> Result<(), ReadError> {
        self.radius = self.spec.radius.unwrap_or(self.radius);
        self.height = self.spec.height.unwrap_or(self.height);
        if let Some(mesh) = &mut self.spec.mesh {
            mesh.set_line(lines.of("mesh"));
        }
        if let Some(carrier) = &self.riding {
            names.set_carrier(lines, "riding", name, carrier);
        } else if self.seat.is_some() {
            let remedy = "Name the mount or vehicle that it starts on.";
            return Err(lines.error("seat", "is given, but `riding` is not", remedy));
        }
        lines.tables("weapon").try_for_each(|lines| self.weapon.finish(lines, names))
    }
}
