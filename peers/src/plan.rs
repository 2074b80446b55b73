//! Where the characters start and what they are told. It is drawn up before any controller runs, and without one.

use std::f32::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use surefoot::controller::{Command, Settings};
use surefoot::parry3d::math::{Pose, Vec3};
use surefoot::parry3d::query::Ray;
use surefoot::parry3d::shape::Capsule;

use crate::worlds::World;

pub const CHARACTERS: usize = 100;
pub const TICKS: usize = 600;
pub const TICK_SECONDS: f32 = 1.0 / 60.0;

/// In m/s.
const WALK_SPEED: f32 = 4.0;

/// How many ticks a character keeps its heading for.
const LEG: Range<usize> = 30..120;

/// A turn in each tick, in degrees, that hardly changes a route.
pub const SWAY: f32 = 0.02;

/// A character presses jump on one tick in this many, so it spends about a fifth of its time in the air.
const JUMP_EVERY: u32 = 240;

/// A start is found by this many random hops of a metre, which end about 14 m away on open ground.
const HOPS: usize = 200;

/// Characters start this far above the ground, in metres, so that a capsule clears any walkable slope.
const DROP: f32 = 0.15;

/// The same work for every controller.
pub struct Plan {
    pub starts: Vec<Vec3>,
    /// For each tick, a command for each character.
    pub commands: Vec<Vec<Command>>,
}

impl Plan {
    /// Each heading turns by `sway` degrees on every tick.
    pub fn new(world: &World, seed: u64, sway: f32) -> Self {
        let mut random = Rng::with_seed(seed);
        let starts: Vec<_> = (0..CHARACTERS).map(|_| start(world, &mut random)).collect();
        let routes: Vec<_> = starts.iter().map(|&start| route(world, start, sway, &mut random)).collect();
        let commands = (0..TICKS).map(|tick| routes.iter().map(|route| route[tick]).collect()).collect();
        Self { starts, commands }
    }
}

fn start(world: &World, random: &mut Rng) -> Vec3 {
    match world.spawn {
        Some(spawn) => {
            let spawn = clear_ground(world, spawn + Vec3::Y, f32::MAX).unwrap_or(spawn + Vec3::Y * DROP);
            (0..HOPS).fold(spawn, |feet, _| hop(world, feet, heading(random)).unwrap_or(feet))
        }
        None => loop {
            let place = world.bounds.mins + world.bounds.extents() * Vec3::new(random.f32(), 1.1, random.f32());
            if let Some(feet) = clear_ground(world, place, f32::MAX) {
                break feet;
            }
        },
    }
}

/// Where a hop ends, unless it goes through a wall or up or down by more than a metre.
fn hop(world: &World, feet: Vec3, way: Vec3) -> Option<Vec3> {
    let waist = feet + Vec3::Y;
    let is_open = world.physics.query_pipeline().cast_ray(&Ray::new(waist, way), 1.0, true).is_none();
    clear_ground(world, waist + way, 2.0).filter(|_| is_open)
}

/// The place above walkable ground within `reach` below `from`, if a character fits there.
fn clear_ground(world: &World, from: Vec3, reach: f32) -> Option<Vec3> {
    let Settings { radius, height, max_slope, .. } = Settings::default();
    let queries = world.physics.query_pipeline();
    let (_, hit) = queries.cast_ray_and_get_normal(&Ray::new(from, Vec3::NEG_Y), reach, true)?;
    let feet = from + Vec3::Y * (DROP - hit.time_of_impact);
    let body = Capsule::new(Vec3::Y * radius, Vec3::Y * (height - radius), radius);
    let fits = queries.intersect_shape(Pose::from_translation(feet), &body).next().is_none();
    (fits && hit.normal.y.abs() >= max_slope.to_radians().cos()).then_some(feet)
}

/// Legs on random headings. One that would leave the world's bounds, were nothing in the way, heads inward instead.
fn route(world: &World, start: Vec3, sway: f32, random: &mut Rng) -> Vec<Command> {
    let middle = world.bounds.center();
    let (mut commands, mut reached) = (Vec::new(), start.with_y(middle.y));
    while commands.len() < TICKS {
        let (ticks, mut way) = (random.usize(LEG), heading(random));
        let length = WALK_SPEED * TICK_SECONDS * ticks as f32;
        if !world.bounds.contains_local_point(reached + way * length) {
            way = (middle - reached).normalize_or(way);
        }
        reached += way * length;
        commands.extend((0..ticks).map(|tick| {
            let mut command = Command::walking(way.rotate_y((sway * tick as f32).to_radians()) * WALK_SPEED);
            command.jump = random.u32(..JUMP_EVERY) == 0;
            command
        }));
    }
    commands
}

fn heading(random: &mut Rng) -> Vec3 {
    Vec3::X.rotate_y(random.f32() * TAU)
}
