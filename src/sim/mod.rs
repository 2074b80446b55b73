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
mod rate;
#[cfg(test)]
mod tests;
mod walker;

use std::sync::Arc;

use parry3d::math::Vec3;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, QueryPipeline};

use crate::controller::{Probe, ray};
use crate::level::{ControllerKind, Level};
pub use command::{Command, script_commands, script_ticks};
pub use frame::{Event, EventKind, Frame};
pub use rate::{RateError, TickRate};
pub(crate) use walker::Tuning;
use walker::{Surroundings, Walker};

/// The character's name in traces and scene files.
const PLAYER: &str = "player";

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
}

/// A level being played.
pub struct Simulation {
    physics: PhysicsWorld,
    method: Arc<dyn ray::Method>,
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

        let player = Walker::new(PLAYER, &level.scene.character, spawn);
        let mut simulation =
            Self { physics, method, rate, tick: 0, rate_since: (0, 0.0), player, events: Vec::new(), probes: None };
        simulation.teleport(spawn);
        Ok(simulation)
    }

    /// Runs one tick.
    pub fn step(&mut self, command: &Command) {
        self.tick += 1;
        self.events.clear();
        self.probes.iter_mut().for_each(Vec::clear);

        let around = Surroundings { physics: &self.physics, method: &*self.method };
        self.player.step(&around, command, self.rate.seconds_per_tick(), &mut self.events, self.probes.as_mut());
    }

    /// The state after the last tick, and what happened during it.
    pub fn frame(&self) -> Frame {
        let Walker { yaw, velocity, health, .. } = self.player;
        Frame {
            tick: self.tick,
            time: self.time(),
            feet: self.player.feet(),
            yaw,
            velocity,
            grounded: self.player.grounded(),
            on: None,
            seat: None,
            health,
            events: self.events.clone(),
            bodies: Default::default(),
        }
    }

    /// Moves the character to `feet` without passing through what lies between.
    pub fn teleport(&mut self, feet: Vec3) {
        self.player.teleport(&Surroundings { physics: &self.physics, method: &*self.method }, feet);
    }

    /// Continues `earlier`, a simulation of another version of the level: its clock, and its character's place.
    pub fn carry_on_from(&mut self, earlier: &Self) {
        (self.rate, self.tick, self.rate_since) = (earlier.rate, earlier.tick, earlier.rate_since);
        self.player.yaw = earlier.player.yaw;
        self.teleport(earlier.player.feet());
    }

    /// Which controller moves the character.
    pub fn controller(&self) -> ControllerKind {
        self.player.controller
    }

    /// Hands the character to another controller, where it stands.
    pub fn set_controller(&mut self, controller: ControllerKind) {
        self.player.controller = controller;
        self.teleport(self.player.feet());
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
        self.physics.query_pipeline()
    }

    /// The character's settings.
    pub(crate) fn tuning(&self) -> Tuning {
        self.player.tuning
    }

    /// Changes the character's settings from the next tick on.
    pub(crate) fn set_tuning(&mut self, tuning: Tuning) {
        self.player.tuning = tuning;
    }

    fn time(&self) -> f64 {
        let (tick, time) = self.rate_since;
        time + (self.tick - tick) as f64 / f64::from(self.rate.hz())
    }
}
