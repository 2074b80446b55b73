//! The size and abilities of a kind of character, for the controllers that fall and jump.

use parry3d::math::Vec3;

use crate::controller::InputError;
use crate::controller::error::{MAX_SPEED, check};

/// What all characters of one kind share. Start from the default and change fields.
///
/// ```
/// use surefoot::controller::Settings;
///
/// let mut dwarf = Settings::default();
/// dwarf.height = 1.2;
/// assert!(dwarf.validate().is_ok());
///
/// dwarf.radius = 0.9;
/// assert_eq!(dwarf.validate().unwrap_err().to_string(), "`height` is 1.2: make it from 1.8 to 2000");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Settings {
    /// The capsule's radius, in metres.
    pub radius: f32,
    /// From the feet to the top of the head, in metres. At least twice the radius.
    pub height: f32,
    /// The height while crouching, in metres. With `None` the character cannot crouch.
    pub crouch_height: Option<f32>,
    /// The largest step that it walks up or down, in metres.
    pub step_height: f32,
    /// The steepest ground that it stands on, in degrees.
    pub max_slope: f32,
    /// The downward pull, in m/s².
    pub gravity: f32,
    /// The fastest that it falls, in m/s. With `None`, only the limit of 4,000 m/s on every flight applies.
    pub terminal_speed: Option<f32>,
    /// The upward speed at the start of a jump, in m/s.
    pub jump_speed: f32,
    /// The fraction of its upward speed that a jump keeps when the key is let go. At 1, all jumps are equally high.
    pub jump_release: f32,
    /// A jump still counts this long after walking off an edge, in seconds.
    pub coyote_time: f32,
    /// A jump pressed this long before landing still counts, in seconds.
    pub jump_buffer: f32,
    /// How quickly it reaches the wished velocity, in m/s². With `None`, at once.
    pub acceleration: Option<f32>,
    /// The fraction of its acceleration that it keeps in the air, from 0 to 1.
    pub air_control: f32,
    /// Whether moving ground carries it. Either way, that ground is solid.
    pub accepts_reference: bool,
    /// How far it looks for moving bodies, as their speed in m/s. A faster one may pass through it between two ticks.
    pub fastest_body: f32,
    /// What it weighs on a dynamic body that it stands on, in kilograms.
    pub mass: f32,
    /// How hard it pushes a dynamic body that it walks into, in newtons.
    pub push_force: f32,
    /// Which way is up outside all gravity volumes. It is +Z for a Z-up world.
    pub up: Vec3,
    /// How many more jumps it can make in the air. They come back when it lands.
    pub air_jumps: u32,
    /// The speed of a dash, in m/s. At zero it has none.
    pub dash_speed: f32,
    /// How long a dash lasts, in seconds.
    pub dash_time: f32,
    /// How far above its feet a ledge may be for it to pull itself up, in metres. At zero it does not.
    pub mantle_height: f32,
    /// Its fastest fall while it presses at a wall, in m/s. With `None`, a wall does not slow it.
    pub wall_slide_speed: Option<f32>,
    /// How fast a jump takes it away from a wall, in m/s. At zero it cannot jump off one.
    pub wall_jump_speed: f32,
    /// Its speed on a ladder, in m/s.
    pub climb_speed: f32,
    /// The fastest that it swims, in m/s.
    pub swim_speed: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            radius: 0.3,
            height: 1.8,
            crouch_height: None,
            step_height: 0.35,
            max_slope: 45.0,
            gravity: 9.81,
            terminal_speed: None,
            jump_speed: 5.0,
            jump_release: 1.0,
            coyote_time: 0.12,
            jump_buffer: 0.12,
            acceleration: None,
            air_control: 1.0,
            accepts_reference: true,
            fastest_body: 20.0,
            mass: 80.0,
            push_force: 800.0,
            up: Vec3::Y,
            air_jumps: 0,
            dash_speed: 0.0,
            dash_time: 0.2,
            mantle_height: 0.0,
            wall_slide_speed: None,
            wall_jump_speed: 0.0,
            climb_speed: 2.0,
            swim_speed: 2.0,
        }
    }
}

impl Settings {
    /// Names the first field that is not finite, or is outside the range in which the controllers work.
    pub fn validate(&self) -> Result<(), InputError> {
        check("radius", self.radius, 0.001..=1000.0)?;
        check("height", self.height, 2.0 * self.radius..=2000.0)?;
        check("crouch_height", self.crouch_height.unwrap_or(self.height), 2.0 * self.radius..=self.height)?;
        check("step_height", self.step_height, 0.0..=1000.0)?;
        check("max_slope", self.max_slope, 0.0..=90.0)?;
        check("gravity", self.gravity, 0.0..=10_000.0)?;
        check("terminal_speed", self.terminal_speed.unwrap_or(0.0), 0.0..=MAX_SPEED)?;
        check("jump_speed", self.jump_speed, 0.0..=MAX_SPEED)?;
        check("jump_release", self.jump_release, 0.0..=1.0)?;
        check("coyote_time", self.coyote_time, 0.0..=86_400.0)?;
        check("jump_buffer", self.jump_buffer, 0.0..=86_400.0)?;
        check("acceleration", self.acceleration.unwrap_or(1.0), 0.001..=1e6)?;
        check("air_control", self.air_control, 0.0..=1.0)?;
        check("fastest_body", self.fastest_body, 0.0..=MAX_SPEED)?;
        check("mass", self.mass, 0.0..=1e9)?;
        check("push_force", self.push_force, 0.0..=1e9)?;
        check("up", self.up.length(), 0.001..=1e6)?;
        check("dash_speed", self.dash_speed, 0.0..=MAX_SPEED)?;
        check("dash_time", self.dash_time, 0.0..=60.0)?;
        check("mantle_height", self.mantle_height, 0.0..=1000.0)?;
        check("wall_slide_speed", self.wall_slide_speed.unwrap_or(0.0), 0.0..=MAX_SPEED)?;
        check("wall_jump_speed", self.wall_jump_speed, 0.0..=MAX_SPEED)?;
        check("climb_speed", self.climb_speed, 0.0..=MAX_SPEED)?;
        check("swim_speed", self.swim_speed, 0.0..=MAX_SPEED)
    }

    /// Whether it can dash, mantle, slide down a wall or jump off one.
    pub(super) fn has_abilities(&self) -> bool {
        self.dash_speed > 0.0
            || self.mantle_height > 0.0
            || self.wall_slide_speed.is_some()
            || self.wall_jump_speed > 0.0
    }

    pub(crate) fn height_when(&self, crouched: bool) -> f32 {
        self.crouch_height.filter(|_| crouched).unwrap_or(self.height)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(remote = "Settings", rename = "Settings", default = "Settings::default", deny_unknown_fields)]
struct Unchecked {
    radius: f32,
    height: f32,
    crouch_height: Option<f32>,
    step_height: f32,
    max_slope: f32,
    gravity: f32,
    terminal_speed: Option<f32>,
    jump_speed: f32,
    jump_release: f32,
    coyote_time: f32,
    jump_buffer: f32,
    acceleration: Option<f32>,
    air_control: f32,
    accepts_reference: bool,
    fastest_body: f32,
    mass: f32,
    push_force: f32,
    up: Vec3,
    air_jumps: u32,
    dash_speed: f32,
    dash_time: f32,
    mantle_height: f32,
    wall_slide_speed: Option<f32>,
    wall_jump_speed: f32,
    climb_speed: f32,
    swim_speed: f32,
}

#[cfg(feature = "serde")]
crate::controller::checked::deserialize_and_validate!(Settings, Unchecked);
