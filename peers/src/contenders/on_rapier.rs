//! The three controllers that walk a rapier world, each called as a game would call it.

use anyhow::Result;
use surefoot::controller::rapier::{self, RapierController};
use surefoot::controller::ray::{self, RayController};
use surefoot::controller::sweep::{self, Cache, ChangeTracker, Changes, SweepController};
use surefoot::controller::{Command, Settings};
use surefoot::parry3d::math::Vec3;
use surefoot::rapier3d::prelude::PhysicsWorld;

use super::Contender;
use crate::plan::TICK_SECONDS;

/// Whether the sweep controller is told what has changed in its world.
pub enum Tracking<'a> {
    Off,
    /// As in a game that steps rapier on every tick. The update is on the clock.
    EveryTick(ChangeTracker),
    /// As in a game that steps rapier only when its world has changed.
    Once(Changes<'a>),
}

pub struct Sweep<'a> {
    tracking: Tracking<'a>,
    physics: &'a PhysicsWorld,
    controller: SweepController,
    characters: Vec<(sweep::State, Cache)>,
}

impl<'a> Sweep<'a> {
    pub fn new(physics: &'a PhysicsWorld, tracking: Tracking<'a>) -> Result<Self> {
        Ok(Self { physics, tracking, controller: SweepController::new(Settings::default())?, characters: Vec::new() })
    }

    fn spawn(&self, feet: Vec3) -> Result<(sweep::State, Cache)> {
        let (world, mut cache) = (sweep::World::new(self.physics.query_pipeline()), Cache::default());
        Ok((self.controller.spawn(&world, &mut cache, feet)?, cache))
    }
}

impl Contender for Sweep<'_> {
    fn start(&mut self, places: &[Vec3]) -> Result<()> {
        self.characters = places.iter().map(|&feet| self.spawn(feet)).collect::<Result<_>>()?;
        Ok(())
    }

    fn put_back(&mut self, character: usize, feet: Vec3) -> Result<()> {
        self.characters[character] = self.spawn(feet)?;
        Ok(())
    }

    fn tick(&mut self, commands: &[Command]) -> Result<()> {
        let world = sweep::World::new(self.physics.query_pipeline());
        let world = match &mut self.tracking {
            Tracking::Off => world,
            Tracking::EveryTick(tracker) => world.with_changes(tracker.update(&self.physics.broad_phase)),
            Tracking::Once(changes) => world.with_changes(*changes),
        };
        for ((state, cache), command) in self.characters.iter_mut().zip(commands) {
            self.controller.tick(&world, cache, state, command, TICK_SECONDS)?;
        }
        Ok(())
    }

    fn stance(&self, character: usize) -> Result<(Vec3, bool)> {
        let (state, _) = &self.characters[character];
        Ok((state.feet(), state.is_grounded()))
    }
}

pub struct Ray<'a> {
    world: ray::World<'a>,
    settings: ray::Settings,
    characters: Vec<ray::State>,
}

impl<'a> Ray<'a> {
    pub fn new(physics: &'a PhysicsWorld) -> Self {
        let world = ray::World::new(physics.query_pipeline());
        Self { world, settings: ray::Settings::default(), characters: Vec::new() }
    }
}

impl Contender for Ray<'_> {
    fn start(&mut self, places: &[Vec3]) -> Result<()> {
        let controller = RayController::new(&self.settings, &self.world)?;
        self.characters = places.iter().map(|&feet| controller.spawn(feet)).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn put_back(&mut self, character: usize, feet: Vec3) -> Result<()> {
        self.characters[character] = RayController::new(&self.settings, &self.world)?.spawn(feet)?;
        Ok(())
    }

    fn tick(&mut self, commands: &[Command]) -> Result<()> {
        let controller = RayController::new(&self.settings, &self.world)?;
        for (state, command) in self.characters.iter_mut().zip(commands) {
            controller.walk(state, command.walk * TICK_SECONDS, None);
        }
        Ok(())
    }

    fn stance(&self, character: usize) -> Result<(Vec3, bool)> {
        Ok((self.characters[character].feet(), self.characters[character].is_grounded()))
    }
}

pub struct Rapier<'a> {
    physics: &'a PhysicsWorld,
    controller: RapierController,
    characters: Vec<rapier::State>,
}

impl<'a> Rapier<'a> {
    pub fn new(physics: &'a PhysicsWorld) -> Result<Self> {
        Ok(Self { physics, controller: RapierController::new(Settings::default())?, characters: Vec::new() })
    }
}

impl Contender for Rapier<'_> {
    fn start(&mut self, places: &[Vec3]) -> Result<()> {
        let queries = self.physics.query_pipeline();
        self.characters = places.iter().map(|&feet| self.controller.spawn(queries, feet)).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn put_back(&mut self, character: usize, feet: Vec3) -> Result<()> {
        self.characters[character] = self.controller.spawn(self.physics.query_pipeline(), feet)?;
        Ok(())
    }

    fn tick(&mut self, commands: &[Command]) -> Result<()> {
        let queries = self.physics.query_pipeline();
        for (state, command) in self.characters.iter_mut().zip(commands) {
            self.controller.tick(queries, state, command, TICK_SECONDS)?;
        }
        Ok(())
    }

    fn stance(&self, character: usize) -> Result<(Vec3, bool)> {
        Ok((self.characters[character].feet(), self.characters[character].is_grounded()))
    }
}
