//! What can be tuned in the ray controller.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;

use crate::controller::InputError;
use crate::controller::error::check;

/// The size and abilities of a kind of character. Start from the default and change fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Settings {
    /// Half the width of its bounding box, in metres.
    pub radius: f32,
    /// The height of its bounding box, in metres.
    pub height: f32,
    /// The largest step that it takes, up or down, in metres.
    pub step_height: f32,
    /// Widens the waist cylinder by this factor.
    pub waist_width_scale: f32,
    /// Makes the waist cylinder taller by this factor.
    pub waist_height_scale: f32,
    /// Which rules apply.
    pub rules: Rules,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            radius: 0.3,
            height: 1.8,
            step_height: 0.35,
            waist_width_scale: 1.0,
            waist_height_scale: 1.0,
            rules: Rules::default(),
        }
    }
}

impl Settings {
    /// Names the first field that is not finite, or is outside the range in which the controller works.
    pub fn validate(&self) -> Result<(), InputError> {
        check("radius", self.radius, 0.001..=1000.0)?;
        check("height", self.height, 0.001..=2000.0)?;
        check("step_height", self.step_height, 0.0..=1000.0)?;
        check("waist_width_scale", self.waist_width_scale, 0.1..=10.0)?;
        check("waist_height_scale", self.waist_height_scale, 0.1..=10.0)
    }

    /// The character's bounding box when its feet are at the origin.
    pub(crate) fn body(&self) -> Aabb {
        Aabb::new(Vec3::new(-self.radius, 0.0, -self.radius), Vec3::new(self.radius, self.height, self.radius))
    }
}

/// A switch for each rule, to see what goes wrong without it. All are on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Rules {
    /// Refuse a move with no ground under it.
    pub need_ground: bool,
    /// Refuse a step larger than `step_height`.
    pub limit_steps: bool,
    /// Put the feet on the ray's hit.
    pub stand_on_hit: bool,
    /// Undo a move that takes the waist into a wall.
    pub roll_back: bool,
    /// Cut a long move into substeps shorter than the radius.
    pub cut_long_moves: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { need_ground: true, limit_steps: true, stand_on_hit: true, roll_back: true, cut_long_moves: true }
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(remote = "Settings", rename = "Settings", default = "Settings::default", deny_unknown_fields)]
struct Unchecked {
    radius: f32,
    height: f32,
    step_height: f32,
    waist_width_scale: f32,
    waist_height_scale: f32,
    rules: Rules,
}

#[cfg(feature = "serde")]
crate::controller::checked::deserialize_and_validate!(Settings, Unchecked);
