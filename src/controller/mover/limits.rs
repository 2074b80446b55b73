//! The settings that the mover needs, and the lengths that follow from them.

use crate::controller::collision::SlopeLimit;

/// Added to the step height, in metres, so that rounding never refuses a step of exactly that height.
const STEP_SLACK: f32 = 0.001;

/// [`Settings`](crate::controller::Settings) documents these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoverSettings {
    pub radius: f32,
    pub step_height: f32,
    pub slope: SlopeLimit,
    pub accepts_reference: bool,
    pub fastest_body: f32,
    pub can_crouch: bool,
    /// How far above the character's feet its capsule begins.
    pub legs: f32,
    /// Legs keep the capsule from being pushed down. In the air, that is only once the feet are at this height.
    pub floor: Option<f32>,
    pub standing: Limits,
    pub crouching: Limits,
}

/// Lengths in metres, for one height of the capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub height: f32,
    /// No substep is longer than this, so the capsule's axis can never get to the other side of a surface unnoticed.
    pub max_substep: f32,
    /// The most that one substep of a walk moves the feet up or down. More could pass through a thin floor.
    pub max_lift: f32,
    /// No substep of a walk is longer than this, so that the steepest ground stays within `max_lift`.
    pub max_walk_substep: f32,
    /// The step height that is really used.
    pub step_height: f32,
}

impl Limits {
    pub fn new(radius: f32, height: f32, step_height: f32, slope: SlopeLimit) -> Self {
        let max_substep = radius / 2.0;
        let max_lift = (step_height + radius * (1.0 + slope.gradient / 2.0)).min(height - radius / 2.0);
        Self {
            height,
            max_substep,
            max_lift,
            max_walk_substep: max_substep.min(max_lift / slope.gradient),
            step_height: step_height.min(max_lift) + STEP_SLACK,
        }
    }
}
