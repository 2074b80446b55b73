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

mod boarding;
mod body;
mod build;
mod changes;
mod command;
pub mod critters;
mod crowd;
mod drift;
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
pub mod saddle;
pub mod seating;
mod space;
#[cfg(test)]
mod tests;
mod tuning;
mod using;
mod vehicle;
mod walker;

use std::sync::Arc;

use parry3d::math::Vec3;

use crate::controller::{InputError, Probe, ray};
use crate::level::{Appearance, ControllerKind, Level, LoadError};
use body::Bodies;
pub use body::{BodyId, BodyKind};
pub use command::{Command, scene_commands, scene_ticks, script_commands, script_ticks};
use critters::{Critters, Kind};
pub use exit::Spot;
pub use frame::{Body, Event, EventKind, Frame};
use item::Item;
pub(crate) use observe::BROW;
use platform::Platform;
pub use rate::{RateError, TickRate};
use reference::References;
pub use reference::{Hold, Reference};
use space::Space;
pub use using::{Action, UseRefusal};
pub use vehicle::{Passengers, PassengersError, Placement, Wheel};
use vehicle::{Rigid, Vehicle};
use walker::Walker;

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
    /// A critter's kind is neither built in nor given to [`Simulation::with_kinds`].
    #[error(transparent)]
    UnknownKind(LoadError),
}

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
    pub fn with_method(level: &Level, rate: TickRate, method: Arc<dyn ray::Method>) -> Result<Self, SimError> {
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

    /// Moves the player to `feet` without passing through what lies between, and off whatever it rides.
    ///
    /// A place that no controller takes, such as one that is not finite, leaves it where it is.
    pub fn teleport(&mut self, feet: Vec3) {
        self.place(BodyId::PLAYER, feet).ok();
        self.regroup();
    }

    /// Which controller moves the player.
    pub fn controller(&self) -> ControllerKind {
        self.walkers[0].mover.kind
    }

    /// Hands the player to another controller, where it stands, and with it every walker that started on the same one.
    pub fn set_controller(&mut self, controller: ControllerKind) {
        let first = self.walkers[0].plan.controller;
        for id in self.walker_ids() {
            let Walker { mover, plan, .. } = &mut self.walkers[id.index()];
            if plan.controller == first && mover.kind != controller {
                mover.kind = controller;
                let feet = mover.feet();
                // Only a walker that has strayed thousands of kilometres is refused, and it goes on as before.
                self.references.fixed(id).is_none().then(|| self.place(id, feet).ok());
            }
        }
    }

    /// How tall the player is now, in metres: less while it crouches.
    pub fn height(&self) -> f32 {
        self.walkers[0].mover.hull().top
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

    /// How many ticks have run.
    pub(crate) fn tick(&self) -> u64 {
        self.tick
    }

    /// A generous guess at the memory that a clone takes, in bytes.
    fn footprint(&self) -> usize {
        const BARE: usize = 32 << 10;
        const PER_BODY: usize = 6 << 10;
        const PER_COLLIDER: usize = 1 << 10;
        BARE + PER_BODY * self.bodies.iter().count() + PER_COLLIDER * self.scenery().colliders.len()
    }

    fn time(&self) -> f64 {
        let (tick, time) = self.rate_since;
        time + (self.tick - tick) as f64 / f64::from(self.rate.hz())
    }
}
