//! From commands to velocities: acceleration, grip, air control and gravity. There is no geometry here.

use parry3d::math::Vec3;

use super::Settings;
use crate::controller::error::MAX_PASSIVE_SPEED;

/// What grip and `air_control` are fractions of when no acceleration is set, in m/s². It reaches a run in a tenth of a second.
const DEFAULT_ACCELERATION: f32 = 40.0;

/// The acceleration of steering, in m/s², where `control` is the grip or the air control. With `None`, it is instant.
#[inline(always)]
pub fn acceleration(settings: &Settings, control: f32) -> Option<f32> {
    Some(settings.acceleration.or((control < 1.0).then_some(DEFAULT_ACCELERATION))? * control)
}

/// The walking velocity after `seconds` of accelerating from `walk` toward the horizontal part of `wish`.
#[inline(always)]
pub fn steer(walk: Vec3, wish: Vec3, settings: &Settings, control: f32, seconds: f32) -> Vec3 {
    let wish = wish.with_y(0.0);
    let Some(acceleration) = acceleration(settings, control) else { return wish };
    // An endless grip, for no time at all, must not make a NaN.
    walk + (wish - walk).clamp_length_max(acceleration.min(f32::MAX) * seconds)
}

/// The offset of a free flight that starts at `velocity`, and its velocity at the end.
///
/// The mean of the two velocities is exact under constant gravity, so a jump is the same at any tick rate.
#[inline(always)]
pub fn apply_gravity(velocity: Vec3, settings: &Settings, seconds: f32) -> (Vec3, Vec3) {
    let fastest_fall = -settings.terminal_speed.unwrap_or(f32::INFINITY);
    let start = velocity.with_y(velocity.y.max(fastest_fall)).clamp_length_max(MAX_PASSIVE_SPEED);
    let end = (start - Vec3::Y * (settings.gravity * seconds)).clamp_length_max(MAX_PASSIVE_SPEED);
    if end.y >= fastest_fall {
        return (start.midpoint(end) * seconds, end);
    }
    // The terminal speed is reached during this tick, and the rest of the fall is steady.
    let end = end.with_y(fastest_fall);
    let accelerating = ((start.y - end.y) / settings.gravity).min(seconds);
    (start.midpoint(end) * accelerating + end * (seconds - accelerating), end)
}
