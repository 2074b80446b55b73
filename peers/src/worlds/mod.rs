//! The worlds that are walked, as rapier holds them. Jolt gets a copy of the same colliders.

mod halls;

use std::f32::consts::TAU;
use std::path::Path;

use anyhow::{Context, Result, bail};
use fastrand::Rng;
use surefoot::level::{Level, Overrides};
use surefoot::parry3d::bounding_volume::{Aabb, BoundingVolume};
use surefoot::parry3d::math::Vec3;
use surefoot::rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

type Build = fn(&str) -> Result<World>;

/// The worlds that need no file.
pub const BUILT_IN: [(&str, Build); 5] = [
    ("terrain-20k", |name| terrain(name, 100)),
    ("terrain-1m", |name| terrain(name, 708)),
    ("playground", |name| World::of_level(name, &Level::playground(&Overrides::default())?)),
    ("boxes-2000", boxes),
    ("halls", halls::build),
];

/// The width of a cell of the terrains, in metres.
const CELL: f32 = 0.5;

/// The field of boxes is this wide, in metres: a box for every 11 m².
const FIELD: f32 = 150.0;

/// Fixed colliders, and where characters start among them.
pub struct World {
    pub name: String,
    pub physics: PhysicsWorld,
    pub bounds: Aabb,
    /// Characters start around this place or, with `None`, all over the world.
    pub spawn: Option<Vec3>,
}

impl World {
    /// Loads `FILE` or `FILE@X,Y,Z`.
    pub fn load(argument: &str) -> Result<Self> {
        let (mut path, mut overrides) = (Path::new(argument), Overrides::default());
        if let Some((file, place)) = argument.rsplit_once('@').filter(|_| !path.is_file()) {
            let numbers: Option<Vec<f32>> = place.split(',').map(|number| number.trim().parse().ok()).collect();
            let Some(&[x, y, z]) = numbers.as_deref() else {
                bail!("{argument}: give three numbers after the @, such as {file}@0,2,-5");
            };
            (path, overrides.spawn) = (Path::new(file), Some(Vec3::new(x, y, z)));
        }
        let level = Level::load(path, &overrides)?;
        Self::of_level(&level.name, &level)
    }

    fn of_level(name: &str, level: &Level) -> Result<Self> {
        let spawn = level.spawn.with_context(|| format!("{name}: found nowhere to stand. Add @X,Y,Z to its name."))?;
        let colliders = level.solids.iter().map(|solid| ColliderBuilder::new(solid.shape.clone()).position(solid.pose));
        Self::new(name, colliders, Some(spawn))
    }

    fn new(name: &str, colliders: impl IntoIterator<Item = ColliderBuilder>, spawn: Option<Vec3>) -> Result<Self> {
        let mut physics = PhysicsWorld::new();
        for collider in colliders {
            physics.insert_collider(collider, None);
        }
        physics.step();
        let bounds = physics.colliders.iter().map(|(_, collider)| collider.compute_aabb()).reduce(|a, b| a.merged(&b));
        let bounds = bounds.with_context(|| format!("{name}: it has no fixed ground. Add a [[mesh]] or a [[box]]."))?;
        Ok(Self { name: name.to_owned(), physics, bounds, spawn })
    }
}

/// Rolling hills, `cells` by `cells`, with two triangles to a cell.
fn terrain(name: &str, cells: u32) -> Result<World> {
    let grid = |count: u32| (0..count).flat_map(move |i| (0..count).map(move |j| (i, j)));
    let vertex = |(i, j): (u32, u32)| {
        let (i, j, middle) = (i as f32, j as f32, cells as f32 / 2.0);
        Vec3::new((i - middle) * CELL, 2.0 * (0.2 * i).sin() * (0.2 * j).cos(), (j - middle) * CELL)
    };
    let triangles = grid(cells).flat_map(|(i, j)| {
        let (near, far) = (i * (cells + 1) + j, (i + 1) * (cells + 1) + j);
        [[near, near + 1, far], [near + 1, far + 1, far]]
    });
    World::new(name, [ColliderBuilder::trimesh(grid(cells + 1).map(vertex).collect(), triangles.collect())?], None)
}

/// A floor, and 2,000 boxes on it that are colliders of their own. Half can be stepped on; the rest are walls.
fn boxes(name: &str) -> Result<World> {
    let mut random = Rng::with_seed(0);
    let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
    let floor = ColliderBuilder::cuboid(FIELD / 2.0, 0.5, FIELD / 2.0).translation(Vec3::NEG_Y * 0.5);
    let boxes = (0..2000).map(|index| {
        let height = if index % 2 == 0 { between(0.1, 0.3) } else { between(2.0, 3.0) };
        let place = Vec3::new(between(-FIELD, FIELD), height, between(-FIELD, FIELD)) / 2.0;
        let shape = ColliderBuilder::cuboid(between(0.25, 1.0), height / 2.0, between(0.25, 1.0));
        shape.translation(place).rotation(Vec3::Y * between(0.0, TAU))
    });
    World::new(name, [floor].into_iter().chain(boxes), None)
}
