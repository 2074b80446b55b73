//! The world and its tick. State and commands go in; state and events come out.
//!
//! Nothing here reads a clock, a keyboard or a random number, so the same commands always give the same frames.
//!
//! ```
//! use surefoot::level::Level;
//! use surefoot::parry3d::math::Vec3;
//! use surefoot::sim::{Command, Simulation, TickRate};
//!
//! let level = Level::from_toml("floor", "character.spawn = [0, 0, 0]\n[[box]]\ncenter = [0, -1, 0]\nsize = [20, 2, 20]")?;
//! let mut simulation = Simulation::new(&level, TickRate::default())?;
//! for _ in 0..60 {
//!     simulation.step(&Command::walking(Vec3::X * 4.0));
//! }
//! assert!((simulation.frame().feet.x - 4.0).abs() < 0.001);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command;
mod frame;
mod mover;
mod rate;
#[cfg(test)]
mod tests;
mod tuning;
mod walker;

use std::sync::Arc;

use parry3d::math::Vec3;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, QueryPipeline};

use crate::controller::{InputError, Probe, ray};
use crate::level::{ControllerKind, Level};
pub use command::{Command, script_commands, script_ticks};
pub use frame::{Event, EventKind, Frame};
use mover::Surroundings;
pub use rate::{RateError, TickRate};
use tuning::Controllers;
pub(crate) use tuning::Tuning;
use walker::Walker;

/// The character's name in traces and scene files.
const PLAYER: &str = "player";

/// What falls this far below the lowest part of a scene has left it, in metres.
const ABYSS_DEPTH: f32 = 50.0;

/// Why a level cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// No spawn was given, and none was found.
    #[error(
        "{0}: there is nowhere to stand. Give a place with --spawn X,Y,Z, or check the level's units and axes with \
         --scale and --up"
    )]
    NowhereToStand(String),
    /// A character's settings or spawn are more than the controllers can work with.
    #[error("{0}: {1}")]
    Character(String, InputError),
}

/// A level being played.
pub struct Simulation {
    around: Surroundings,
    rate: TickRate,
    tick: u64,
    /// The tick and the time at which the rate last changed. Counting from there keeps rounding from adding up.
    rate_since: (u64, f64),
    player: Walker,
    events: Vec<Event>,
    probes: Option<Vec<Probe>>,
}

impl Simulation {
    /// Puts the level's character at its spawn.
    pub fn new(level: &Level, rate: TickRate) -> Result<Self, SimError> {
        Self::with_method(level, rate, Arc::new(ray::Standard))
    }

    /// The same, with the ray controller running on somebody else's rules.
    pub fn with_method(level: &Level, rate: TickRate, method: Arc<dyn ray::Method>) -> Result<Self, SimError> {
        let spawn = level.spawn.ok_or_else(|| SimError::NowhereToStand(level.name.clone()))?;
        let mut physics = PhysicsWorld::new();
        for solid in &level.solids {
            physics.insert_collider(ColliderBuilder::new(solid.shape.clone()).position(solid.pose).density(0.0), None);
        }
        // Rapier's queries see new colliders only after a step.
        physics.step();

        let around = Surroundings { physics, method, abyss: level.bounds.mins.y.min(spawn.y) - ABYSS_DEPTH };
        let player = Walker::new(&around, PLAYER, &level.scene.character, spawn, level.scene.world.gravity)
            .map_err(|error| SimError::Character(level.name.clone(), error))?;
        Ok(Self { around, rate, tick: 0, rate_since: (0, 0.0), player, events: Vec::new(), probes: None })
    }

    /// Runs one tick.
    pub fn step(&mut self, command: &Command) {
        self.tick += 1;
        self.events.clear();
        self.probes.iter_mut().for_each(Vec::clear);

        let seconds = self.rate.seconds_per_tick();
        let outcome = self.player.step(&self.around, command, seconds, &mut self.events, self.probes.as_mut());
        outcome.push_bodies(&mut self.around.physics.bodies);
    }

    /// The state after the last tick, and what happened during it.
    pub fn frame(&self) -> Frame {
        let Walker { yaw, health, .. } = self.player;
        Frame {
            tick: self.tick,
            time: self.time(),
            feet: self.player.mover.feet(),
            yaw,
            velocity: self.player.mover.velocity(),
            grounded: self.player.mover.is_grounded(),
            on: None,
            seat: None,
            health,
            events: self.events.clone(),
            bodies: Default::default(),
        }
    }

    /// Moves the character to `feet` without passing through what lies between.
    pub fn teleport(&mut self, feet: Vec3) {
        self.player.teleport(&self.around, feet);
    }

    /// Continues `earlier`, a simulation of another version of the level: its clock, and its character's place.
    pub fn carry_on_from(&mut self, earlier: &Self) {
        (self.rate, self.tick, self.rate_since) = (earlier.rate, earlier.tick, earlier.rate_since);
        self.player.yaw = earlier.player.yaw;
        self.teleport(earlier.player.mover.feet());
    }

    /// Which controller moves the character.
    pub fn controller(&self) -> ControllerKind {
        self.player.mover.kind()
    }

    /// Hands the character to another controller, where it stands.
    pub fn set_controller(&mut self, controller: ControllerKind) {
        // Only a walker that has strayed thousands of kilometres is refused, and it keeps the controller that it has.
        self.player.mover.place(&self.around, controller, self.player.mover.feet()).ok();
    }

    /// How tall the character is now, in metres: less while it crouches.
    pub fn height(&self) -> f32 {
        self.player.mover.height()
    }

    /// How many ticks make a second.
    pub fn rate(&self) -> TickRate {
        self.rate
    }

    /// Changes the length of the ticks to come.
    pub fn set_rate(&mut self, rate: TickRate) {
        self.rate_since = (self.tick, self.time());
        self.rate = rate;
    }

    /// Starts or stops keeping what the character's controller looks at.
    pub fn set_probing(&mut self, probing: bool) {
        self.probes = probing.then(Vec::new);
    }

    /// What the character's controller looked at during the last tick; empty unless probing is on.
    pub fn probes(&self) -> &[Probe] {
        self.probes.as_deref().unwrap_or_default()
    }

    /// What can block the view of the character: everything solid, but not the character itself.
    pub fn scenery(&self) -> QueryPipeline<'_> {
        self.around.physics.query_pipeline()
    }

    /// The character's settings.
    pub(crate) fn tuning(&self) -> Tuning {
        self.player.mover.controllers.tuning()
    }

    /// Changes the character's settings from the next tick on, unless the controllers refuse them.
    pub(crate) fn set_tuning(&mut self, tuning: Tuning) {
        if let Ok(controllers) = Controllers::new(tuning) {
            self.player.mover.controllers = controllers;
        }
    }

    fn time(&self) -> f64 {
        let (tick, time) = self.rate_since;
        time + (self.tick - tick) as f64 / f64::from(self.rate.hz())
    }
}
