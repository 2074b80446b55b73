//! The world and its tick. State and commands go in; state and events come out.
//!
//! Nothing here reads a clock, a keyboard or a random number, so the same commands always give the same frames.
//!
//! ```
//! use surefoot::level::Level;
//! use surefoot::sim::{Command, Simulation, TickRate};
//!
//! let level = Level::from_toml("floor", "character.spawn = [0, 0, 0]\n[[box]]\ncenter = [0, -1, 0]\nsize = [20, 2, 20]")?;
//! let mut simulation = Simulation::new(&level, TickRate::default())?;
//! for _ in 0..60 {
//!     simulation.step(&Command::walking([4.0, 0.0, 0.0]));
//! }
//! assert!((simulation.frame().feet.x - 4.0).abs() < 0.001);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boarding;
mod body;
mod build;
mod changes;
mod command;
pub mod critters;
mod crowd;
mod drift;
mod error;
mod event;
mod exit;
mod frame;
mod item;
mod life;
mod mover;
mod observe;
mod overlap;
mod platform;
mod rate;
pub mod record;
mod reference;
mod riders;
#[cfg_attr(all(test, feature = "cli"), path = "../lab/saddle/relay.rs")]
pub(crate) mod saddle;
mod script;
#[cfg_attr(all(test, feature = "cli"), path = "../lab/seating/relay.rs")]
pub(crate) mod seating;
mod space;
#[cfg(test)]
mod tests;
mod tuning;
mod using;
mod vehicle;
mod walker;

use std::fmt;
use std::sync::Arc;

use crate::controller::{Probe, ray};
use crate::level::{Appearance, Level};
use body::Bodies;
pub use body::{BodyId, BodyKind};
pub use command::Command;
use critters::{Critters, Kind};
pub use error::SimError;
pub use event::{Event, EventKind};
pub use exit::Spot;
pub use frame::{Body, Frame, Mode};
use item::Item;
pub(crate) use observe::BROW;
use platform::Platform;
pub use rate::{RateError, TickRate};
use reference::References;
pub use reference::{Hold, Reference};
pub use script::scene_commands;
pub(crate) use script::{scene_ticks, script_commands, script_ticks};
use space::Space;
pub use using::UseRefusal;
pub use vehicle::{Passengers, PassengersError, Placement};
use vehicle::{Rigid, Vehicle};
use walker::Walker;

/// What falls this far below the lowest part of a scene has left it, in metres.
const ABYSS_DEPTH: f32 = 50.0;

/// A level being played.
///
/// A clone is a snapshot: it shares the level's shapes and settings, and given the same commands plays the same bits.
#[derive(Clone)]
pub struct Simulation {
    space: Space,
    bodies: Bodies,
    references: References,
    /// The player, and then the others.
    walkers: Vec<Walker>,
    platforms: Vec<Platform>,
    items: Vec<Item>,
    vehicles: Vec<Vehicle>,
    critters: Critters,
    /// Only a scene with vehicles has one.
    rigid: Option<Rigid>,
    appearances: Arc<[Appearance]>,
    method: Arc<dyn ray::Method>,
    gravity: f32,
    /// What falls below this height has left the scene.
    abyss: f32,
    rate: TickRate,
    tick: u64,
    /// The tick and the time at which the rate last changed. Counting from there keeps rounding from adding up.
    rate_since: (u64, f64),
    events: Vec<Event>,
    probes: Option<Vec<Probe>>,
}

impl Simulation {
    /// Puts everything where the level starts it.
    pub fn new(level: &Level, rate: TickRate) -> Result<Self, SimError> {
        Self::with_method(level, rate, Arc::new(ray::Standard))
    }

    /// The same, with the ray controller running on somebody else's rules.
    pub(crate) fn with_method(level: &Level, rate: TickRate, method: Arc<dyn ray::Method>) -> Result<Self, SimError> {
        Self::build(level, rate, method, &[])
    }

    /// The same as [`Self::new`], for a level that has critters of your own `kinds`.
    pub fn with_kinds(level: &Level, rate: TickRate, kinds: &[Kind]) -> Result<Self, SimError> {
        Self::build(level, rate, Arc::new(ray::Standard), kinds)
    }

    /// Runs one tick, in which the player obeys `command` and the other walkers their scripts.
    pub fn step(&mut self, command: &Command) {
        self.step_with(&[(BodyId::PLAYER, *command)]);
    }

    /// Runs one tick, with commands for any walkers. The rest follow their scripts, and the player stands still.
    ///
    /// ```
    /// use surefoot::level::Level;
    /// use surefoot::sim::{BodyId, Command, Simulation, TickRate};
    ///
    /// let level = Level::from_toml("paddock", "
    ///     character.spawn = [0, 0, 0]
    ///     box = [{ center = [0, -1, 0], size = [20, 2, 20] }]
    ///     mount = [{ name = 'horse', spawn = [2, 0, 0], slots = [[0, 1.2, 0]] }]
    /// ")?;
    /// let mut simulation = Simulation::new(&level, TickRate::default())?;
    /// let horse = simulation.find("horse").ok_or("no horse")?;
    /// simulation.mount(BodyId::PLAYER, horse)?;
    /// for _ in 0..60 {
    ///     simulation.step_with(&[(horse, Command::walking([3.0, 0.0, 0.0]))]);
    /// }
    /// assert!((simulation.frame().feet.x - 5.0).abs() < 0.001);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step_with(&mut self, commands: &[(BodyId, Command)]) {
        self.events.clear();
        let players = commands.iter().filter(|(id, _)| *id == BodyId::PLAYER);
        players.filter_map(|(_, command)| command.change).for_each(|change| self.apply(change));
        self.tick += 1;
        self.probes.iter_mut().for_each(Vec::clear);
        self.bodies.start_tick();
        self.space.start_tick();

        // Whatever carries moves before what it carries, so nothing lags by a tick.
        self.take_commands(commands);
        self.move_platforms();
        self.move_vehicles();
        self.move_items();
        self.move_walkers();
        self.move_followers();
        self.recover_the_fallen();
        self.move_critters();
    }

    fn take_commands(&mut self, commands: &[(BodyId, Command)]) {
        let rate = self.rate;
        crowd::for_each(&mut self.walkers, |walker| {
            walker.command = walker.playhead.advance(&walker.plan, rate);
        });
        for (id, command) in commands {
            self.walkers.get_mut(id.index()).into_iter().for_each(|walker| walker.command = *command);
        }
        for id in self.walker_ids() {
            let Command { respawn, r#use, put_right, .. } = self.walkers[id.index()].command;
            if respawn {
                self.walkers[id.index()].command = Command { respawn, ..Command::default() };
            } else if r#use {
                self.press_use(id);
            } else if put_right {
                self.press_put_right(id);
            }
        }
        self.regroup();
        self.pass_commands();
    }

    /// How many ticks make a second.
    pub fn rate(&self) -> TickRate {
        self.rate
    }

    /// How many ticks have run.
    pub(crate) fn tick(&self) -> u64 {
        self.tick
    }

    fn time(&self) -> f64 {
        let (tick, time) = self.rate_since;
        time + (self.tick - tick) as f64 / f64::from(self.rate.hz())
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").field("tick", &self.tick).field("rate", &self.rate).finish_non_exhaustive()
    }
}
