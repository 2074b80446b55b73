//! Helpers that every lab's checks use, to write scene files and messages.

use parry3d::math::{Pose, Vec3};

use crate::sim::Frame;

pub const FLOOR: &str = "#c9c2ae";
pub const PASSABLE: &str = "#6fbf73";
pub const BARRIER: &str = "#e2584d";
pub const MOVER: &str = "#f2c14e";

/// How thick a floor is, in metres.
pub const THICKNESS: f32 = 0.25;

/// Two positions this close count as the same, in metres: far above rounding, and far below one tick's move.
pub const SAME_PLACE: f32 = 0.005;

/// The TOML table of a fixed box.
pub fn block(centre: Vec3, size: Vec3, colour: &str) -> String {
    format!("[[box]]\ncenter = {centre}\nsize = {size}\ncolor = \"{colour}\"\n")
}

/// The TOML table of a square floor. The centre of its top is at `middle`.
pub fn floor(middle: Vec3, width: f32) -> String {
    block(middle - Vec3::Y * (THICKNESS / 2.0), Vec3::new(width, THICKNESS, width), FLOOR)
}

/// The TOML table of a character on the `rapier` controller, with more `keys`.
pub fn character(keys: &str) -> String {
    format!("[character]\ncontroller = \"rapier\"\n{keys}\n")
}

/// The TOML table of another walker on the `rapier` controller.
pub fn npc(name: &str, keys: &str) -> String {
    format!("[[npc]]\nname = {name:?}\ncontroller = \"rapier\"\ncolor = {MOVER:?}\n{keys}\n")
}

pub fn pose_of(frame: &Frame, name: &str) -> Pose {
    let body = frame.body(name).expect("a check asks for the bodies of its own scene");
    Pose::from_parts(body.position, body.rotation)
}

/// A number to the two decimals that messages show.
pub fn rounded(number: f32) -> f32 {
    // Adding zero turns -0.00 into 0.00.
    (number * 100.0).round() / 100.0 + 0.0
}

/// A point as messages show it.
pub fn format_point(point: Vec3) -> String {
    let [x, y, z] = point.to_array().map(rounded);
    format!("({x:.2}, {y:.2}, {z:.2})")
}

/// The same angle, from -180 to 180 degrees.
pub fn wrap_degrees(degrees: f32) -> f32 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}
