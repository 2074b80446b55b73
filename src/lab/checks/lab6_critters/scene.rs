//! The scene of every check: critters that float in front of the character, where nothing but a rule acts on them.

use parry3d::math::Vec3;

use crate::lab::checks::common::{character, floor};
use crate::lab::kit::rng::Rng;
use crate::lab::kit::trial::Run;

pub const RED: &str = "color = '#e2584d'";
pub const BLUE: &str = "color = '#3d8bd9'";

/// Two velocities this close are the same, in m/s: far above rounding, and a hundredth of the slowest critter's speed.
pub const SAME_VELOCITY: f32 = 0.01;

/// Direct questions wait for this variation, so that a mistake that a scene can show is shown.
pub const FIRST_DIRECT_QUESTION: usize = 2;

/// From the character's feet to the middle of the scene, which the camera sees over the character's head.
const MIDDLE: Vec3 = Vec3::new(0.0, 1.8, -3.0);

/// A scene under construction. Positions are relative to `middle`.
pub struct CritterScene {
    pub middle: Vec3,
    pub toml: String,
}

impl CritterScene {
    pub fn new(rng: &mut Rng) -> Self {
        let feet = rng.place();
        let toml = character(&format!("spawn = {feet}")) + &floor(feet, 24.0);
        Self { middle: feet + MIDDLE, toml }
    }

    /// Adds a critter, with any more `keys` of its table.
    pub fn add(&mut self, name: &str, radius: f32, place: Vec3, velocity: Vec3, keys: &[&str]) {
        let (position, keys) = (self.middle + place, keys.join("\n"));
        self.toml += &format!(
            "[[critter]]\nname = \"{name}\"\nradius = {radius}\nposition = {position}\nvelocity = {velocity}\n\
             falls = false\n{keys}\n"
        );
    }
}

/// Gives a ghost to the critter `name`.
pub fn follow(run: &mut Run, name: &str, radius: f32) {
    run.follow(name, [radius, 2.0 * radius]);
}

/// The velocity of a critter, or zero once it is gone.
pub fn velocity_of(run: &Run, name: &str) -> Vec3 {
    run.simulation.critters().find(|critter| critter.name == name).map_or(Vec3::ZERO, |critter| critter.velocity)
}

/// The health of a critter, which is 0 once it is gone.
pub fn health_of(run: &Run, name: &str) -> u32 {
    run.simulation.critters().find(|critter| critter.name == name).map_or(0, |critter| critter.health)
}

/// A random unit vector, or +X in the first variation.
pub fn random_direction(rng: &mut Rng) -> Vec3 {
    Vec3::X.rotate_z(rng.vary(0.0, -1.5, 1.5)).rotate_y(rng.vary(0.0, -3.1, 3.1))
}

/// A placeholder `bounce` that is right only for a critter of 1 kg that flies straight at a fixed one.
pub fn straight_back(velocity: Vec3, _: Vec3, _: f32, _: f32, _: f32) -> Vec3 {
    velocity * -2.0
}
