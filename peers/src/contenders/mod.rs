//! The controllers behind one face. Every character has the size and abilities of surefoot's default settings.

mod jolt;
mod on_rapier;

use std::fmt;

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;
use surefoot::controller::Command;
use surefoot::controller::sweep::{ChangeTracker, Changes};
use surefoot::parry3d::math::Vec3;

use crate::worlds::World;
use on_rapier::Tracking;

#[derive(Clone, Copy, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Controller {
    Sweep,
    /// The same, with a change tracker that is updated on every tick
    Tracked,
    /// The same, with a change tracker that is updated once
    Still,
    Ray,
    Jolt,
    Rapier,
}

impl Controller {
    pub fn enter<'a>(self, world: &'a World, changes: Changes<'a>) -> Result<Box<dyn Contender + 'a>> {
        let sweep = |tracking| on_rapier::Sweep::new(&world.physics, tracking).map(Box::new);
        Ok(match self {
            Self::Sweep => sweep(Tracking::Off)?,
            Self::Tracked => sweep(Tracking::EveryTick(ChangeTracker::default()))?,
            Self::Still => sweep(Tracking::Once(changes))?,
            Self::Ray => Box::new(on_rapier::Ray::new(&world.physics)),
            Self::Jolt => Box::new(jolt::Jolt::new(world)?),
            Self::Rapier => Box::new(on_rapier::Rapier::new(&world.physics)?),
        })
    }
}

impl fmt::Display for Controller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}

/// A controller, and its characters in one world. They pass through each other.
pub trait Contender {
    /// Replaces all characters with new ones.
    fn start(&mut self, places: &[Vec3]) -> Result<()>;

    /// Sets one character at rest at `feet`.
    fn put_back(&mut self, character: usize, feet: Vec3) -> Result<()>;

    /// Moves each character through one tick.
    fn tick(&mut self, commands: &[Command]) -> Result<()>;

    /// Where a character's feet are, and whether they are on walkable ground.
    fn stance(&self, character: usize) -> Result<(Vec3, bool)>;
}
