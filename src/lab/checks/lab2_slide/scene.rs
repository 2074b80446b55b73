//! Builds a check's scene in a local frame, with forward along -Z, and then places that frame in the world.

use std::fmt::Write;

use parry3d::glamx::EulerRot;
use parry3d::math::{Rotation, Vec3};

use crate::lab::checks::common::{FLOOR, THICKNESS};
use crate::lab::kit::rng::Rng;

pub struct SceneBuilder {
    pub origin: Vec3,
    /// In degrees about +Y.
    pub heading: f32,
    /// Where the feet start.
    pub start: Vec3,
    /// Where the camera looks, in degrees to the left of forward.
    pub camera: f32,
    pub radius: f32,
    pub step_height: f32,
    /// In degrees.
    pub max_slope: f32,
    boxes: String,
}

/// The rotation that makes flat ground rise ahead by `degrees`. At 90, the ground is a wall that faces the character.
pub fn rising(degrees: f32) -> Rotation {
    Rotation::from_rotation_x(degrees.to_radians())
}

/// The two sides of a trough that lies on `bed`, each raised from it by `degrees`.
pub fn sides(bed: Rotation, degrees: f32) -> [Rotation; 2] {
    [-1.0, 1.0].map(|side| bed * Rotation::from_rotation_z(side * degrees.to_radians()))
}

impl SceneBuilder {
    /// An empty scene, with a character of random size.
    pub fn new(rng: &mut Rng, camera: f32) -> Self {
        Self {
            origin: rng.place(),
            heading: rng.vary(0.0, -180.0, 180.0).round(),
            start: Vec3::ZERO,
            camera,
            radius: rng.vary(0.3, 0.25, 0.4),
            step_height: rng.vary(0.35, 0.25, 0.45),
            max_slope: rng.vary(45.0, 35.0, 50.0).round(),
            boxes: String::new(),
        }
    }

    /// Turns a direction from the scene's frame into the world.
    pub fn turn(&self) -> Rotation {
        Rotation::from_rotation_y(self.heading.to_radians())
    }

    /// Transforms a point from the scene's frame into the world.
    pub fn in_world(&self, point: Vec3) -> Vec3 {
        self.origin + self.turn() * point
    }

    /// Where a character at `feet` touches a surface with this `normal`.
    pub fn touched(&self, feet: Vec3, normal: Vec3) -> Vec3 {
        feet + (Vec3::Y - normal) * self.radius
    }

    /// A box whose top has its middle at `top`, and is turned by `tilt`.
    pub fn block(&mut self, top: Vec3, tilt: Rotation, size: Vec3, colour: &str) {
        let centre = self.in_world(top - tilt * Vec3::Y * (size.y / 2.0));
        // In `f32`, the angles of a box that is turned by nearly 90° would be mostly rounding.
        let (z, y, x) = (self.turn() * tilt).as_dquat().normalize().to_euler(EulerRot::ZYX);
        let rotation = [x, y, z].map(f64::to_degrees);
        let _ = writeln!(self.boxes, "[[box]]\ncenter = {centre}\nsize = {size}\nrotation = {rotation:?}");
        let _ = writeln!(self.boxes, "color = \"{colour}\"");
    }

    /// A thin box.
    pub fn face(&mut self, middle: Vec3, tilt: Rotation, [width, length]: [f32; 2], colour: &str) {
        self.block(middle, tilt, Vec3::new(width, THICKNESS, length), colour);
    }

    pub fn floor(&mut self, height: f32) {
        self.face(Vec3::new(0.0, height, -3.0), Rotation::IDENTITY, [16.0, 18.0], FLOOR);
    }

    /// Two faces of this size that meet in a crease, whose middle is at `middle`.
    pub fn trough(&mut self, middle: Vec3, sides: [Rotation; 2], size: [f32; 2], colour: &str) {
        for (side, outward) in sides.into_iter().zip([Vec3::NEG_X, Vec3::X]) {
            self.face(middle + side * outward * (size[0] / 2.0), side, size, colour);
        }
    }

    pub fn to_toml(&self, controller: &str) -> String {
        let Self { radius, step_height, max_slope, boxes, .. } = self;
        let (spawn, yaw) = (self.in_world(self.start), self.heading + self.camera);
        format!(
            "[character]\ncontroller = \"{controller}\"\nspawn = {spawn}\nyaw = {yaw}\nradius = {radius}\n\
             step_height = {step_height}\nmax_slope = {max_slope}\n{boxes}"
        )
    }
}
