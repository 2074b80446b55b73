//! The lengths that follow from a character's size, worked out once for standing and once for crouching.

use super::tolerance::STEP_SLACK;
use crate::controller::Settings;

/// Lengths in metres, for one posture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    pub height: f32,
    /// No move is longer than this, so the axis can never get to the other side of a surface unnoticed.
    pub longest_piece: f32,
    /// The most that one piece of a walk moves the feet up or down. Any more could pass a thin floor unnoticed.
    pub greatest_lift: f32,
    /// No piece of a walk is longer than this, so the steepest ground stays within that lift.
    pub longest_stride: f32,
    pub step_height: f32,
}

impl Measures {
    /// `max_gradient` is how far the steepest walkable ground rises in one level metre.
    pub fn new(settings: &Settings, crouched: bool, max_gradient: f32) -> Self {
        let (radius, height) = (settings.radius, settings.height_when(crouched));
        let longest_piece = radius / 2.0;
        let greatest_lift = (settings.step_height + radius * (1.0 + max_gradient / 2.0)).min(height - radius / 2.0);
        Self {
            height,
            longest_piece,
            greatest_lift,
            longest_stride: longest_piece.min(greatest_lift / max_gradient),
            step_height: settings.step_height.min(greatest_lift) + STEP_SLACK,
        }
    }
}
