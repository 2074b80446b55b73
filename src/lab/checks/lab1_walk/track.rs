//! The scene of every check: a straight track of slabs, which knows its own heights.
//!
//! Those heights replace the functions that a check is not about, so one wrong function costs no other's marks.

use std::fmt::Write;
use std::sync::Arc;

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::shape::Cylinder;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

use super::functions::no_waist;
use super::{GROUND, ROLLBACK, STEP, WAIST};
use crate::controller::ray::{Keys, Method, Stance, Waist, World};
use crate::lab::checks::common::THICKNESS;
use crate::lab::kit::guard::Student;
use crate::lab::kit::trial::{Run, Trial};
use crate::trig;

/// The speed on the track in metres a second, and so the length of a tick's move.
pub const SPEED: f32 = 3.0;
pub const TICK_DISTANCE: f32 = SPEED / 60.0;

/// The camera starts this many degrees off the track, since steps and gaps show best from the side.
const SIDE_VIEW: f32 = 70.0;

/// A box across the track. Lengths along it and heights are in metres from the spawn.
#[derive(Clone)]
struct Slab {
    along: [f32; 2],
    heights: [f32; 2],
    colour: &'static str,
}

#[derive(Clone)]
pub struct Track {
    pub spawn: Vec3,
    /// In degrees about +Y from -Z.
    pub heading: f32,
    pub radius: f32,
    pub height: f32,
    pub step_height: f32,
    pub width: f32,
    /// Where the camera looks, in degrees.
    pub camera: f32,
    /// Turning the slabs over changes nothing but the order in which a ray reports their faces.
    pub upside_down: bool,
    slabs: Vec<Slab>,
}

/// The length nearest to `along` that lies halfway between two ticks, so that no tick ends on an edge.
pub fn between_ticks(along: f32) -> f32 {
    ((along / TICK_DISTANCE).round() + 0.5) * TICK_DISTANCE
}

/// The bounding box of a character whose feet are at the origin.
pub fn body(radius: f32, height: f32) -> Aabb {
    Aabb::new(Vec3::new(-radius, 0.0, -radius), Vec3::new(radius, height, radius))
}

/// A world for a direct question, made of these boxes.
pub fn world_of(boxes: impl IntoIterator<Item = Aabb>) -> PhysicsWorld {
    let mut physics = PhysicsWorld::new();
    for solid in boxes {
        let half = solid.half_extents();
        physics.insert_collider(ColliderBuilder::cuboid(half.x, half.y, half.z).translation(solid.center()), None);
    }
    physics.step();
    physics
}

impl Track {
    /// An empty track, with a character of some size, somewhere in the world.
    pub fn new(trial: &mut Trial) -> Self {
        let rng = &mut trial.rng;
        let spawn = rng.place();
        let (radius, height) = (rng.vary(0.3, 0.2, 0.5), rng.vary(1.8, 1.0, 2.6));
        let step_height = rng.vary(0.35, 0.12 * height, 0.3 * height);
        let heading = (trial.variation / 2 % 4) as f32 * 90.0;
        let (camera, upside_down) = (heading + SIDE_VIEW, trial.variation % 2 == 1);
        Self { spawn, heading, radius, height, step_height, width: 2.4, camera, upside_down, slabs: Vec::new() }
    }

    pub fn slab(&mut self, along: [f32; 2], heights: [f32; 2], colour: &'static str) {
        self.slabs.push(Slab { along, heights, colour });
    }

    /// Lays floors end to end, each `length` long, with the spawn on the first. Returns where the last one starts.
    pub fn floors(&mut self, length: f32, floors: &[(f32, &'static str)]) -> f32 {
        let bottom = floors.iter().map(|(top, _)| *top).fold(0.0, f32::min) - THICKNESS;
        let edge = |index: usize| if index == 0 { -1.0 } else { between_ticks(index as f32 * length) };
        for (index, &(top, colour)) in floors.iter().enumerate() {
            self.slab([edge(index), edge(index + 1)], [bottom, top], colour);
        }
        edge(floors.len() - 1)
    }

    pub fn forward(&self) -> Vec3 {
        let (sin, cos) = trig::sin_cos(self.heading.to_radians());
        -Vec3::new(sin, 0.0, cos).round()
    }

    /// How far along the track `point` is.
    pub fn along(&self, point: Vec3) -> f32 {
        (point - self.spawn).dot(self.forward())
    }

    /// The world height of the slab that a character at `feet` belongs on.
    pub fn floor(&self, feet: Vec3) -> Option<f32> {
        let along = self.along(feet);
        let beside = (feet - self.spawn).dot(self.forward().cross(Vec3::Y)).abs() > self.width / 2.0;
        let here = self.slabs.iter().filter(|slab| !beside && (slab.along[0]..slab.along[1]).contains(&along));
        let tops = here.map(|slab| self.spawn.y + slab.heights[1]);
        tops.filter(|top| top - feet.y < self.height / 2.0).reduce(f32::max)
    }

    pub fn scene(&self) -> String {
        let Self { spawn, radius, height, step_height, camera, .. } = self;
        let mut scene = format!("[character]\nspawn = {spawn}\nyaw = {camera}\n");
        let _ = writeln!(scene, "radius = {radius}\nheight = {height}\nstep_height = {step_height}");
        for Slab { along: [from, to], heights: [bottom, top], colour } in &self.slabs {
            let centre = spawn + self.forward() * (from + to) / 2.0 + Vec3::Y * (bottom + top) / 2.0;
            let across = self.forward().cross(Vec3::Y).abs() * self.width;
            let size = self.forward().abs() * (to - from) + Vec3::Y * (top - bottom) + across;
            let turn = if self.upside_down { 180 } else { 0 };
            let _ = writeln!(scene, "[[box]]\ncenter = {centre}\nsize = {size}\nrotation = [{turn}, 0, 0]");
            let _ = writeln!(scene, "color = \"{colour}\"");
        }
        scene
    }

    /// Starts `trial` here, with `function` as the only one of the student's in the controller.
    pub fn start<'a>(&self, trial: &'a mut Trial, function: &'static str) -> Run<'a> {
        let method = Isolated { student: Arc::clone(&trial.student), function, track: self.clone() };
        trial.start_with_method(&self.scene(), Arc::new(method))
    }
}

struct Isolated {
    student: Arc<Student>,
    function: &'static str,
    track: Track,
}

impl Method for Isolated {
    /// Only the window calls this, when a student takes over. A move with no key held would end the replay early.
    fn walk_velocity(&self, keys: Keys, camera_yaw: f32, speed: f32) -> Vec3 {
        if keys == Keys::default() { Vec3::ZERO } else { self.student.walk_velocity(keys, camera_yaw, speed) }
    }

    fn ground_below(&self, world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
        // Spawning is left to the track, so that a wrong ray is first seen on a tick, where the window draws it.
        if self.function == GROUND && feet != self.track.spawn {
            return self.student.ground_below(world, body, feet);
        }
        self.track.floor(feet).map(|height| feet.with_y(height))
    }

    fn step_is_allowed(&self, from: f32, to: f32, step_height: f32) -> bool {
        self.function != STEP || self.student.step_is_allowed(from, to, step_height)
    }

    fn waist_cylinder(&self, body: Aabb, feet: Vec3) -> Waist {
        match self.function {
            WAIST => self.student.waist_cylinder(body, feet),
            // Any thin cylinder that is clear of the floor is enough to detect a wall.
            ROLLBACK => Waist { centre: feet + Vec3::Y * 0.7, shape: Cylinder::new(0.1, self.track.radius) },
            _ => no_waist(feet),
        }
    }

    fn keep_or_roll_back(&self, world: &World, before: Stance, after: Stance) -> Vec3 {
        if self.function == ROLLBACK { self.student.keep_or_roll_back(world, before, after) } else { after.feet }
    }
}
