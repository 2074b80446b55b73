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

mod build;
mod command;
mod control;
pub mod critters;
mod error;
mod event;
mod frame;
mod gait;
mod loose;
mod observe;
mod placing;
mod players;
mod prediction;
mod rate;
pub mod record;
mod riding;
pub(crate) mod saddle;
mod script;
pub(crate) mod seating;
mod snapshot;
#[cfg(test)]
mod tests;
mod threads;
mod vehicles;
mod walkers;
mod world;

use std::fmt;
use std::sync::Arc;

use crate::controller::ray;
use crate::level::{Appearance, Level};
pub use command::Command;
pub(crate) use command::within_one;
use critters::{Critters, Kind};
pub use error::SimError;
pub use event::{Event, EventKind};
pub use frame::{Body, Frame, Mode};
pub(crate) use gait::{Action, Begun, Gait, Gaits};
use loose::Loose;
use players::Roster;
pub use players::{Admin, Input, PlayerId, RosterError};
pub use rate::{RateError, TickRate};
pub use riding::exit::Spot;
pub use riding::passengers::{Passengers, PassengersError};
use riding::respawn::{respawn, respawn_fallen};
use riding::using::Interaction;
pub use riding::using::UseRefusal;
pub use script::scene_commands;
pub(crate) use script::{scene_ticks, script_commands, script_ticks};
pub(crate) use snapshot::replica::{Identity, Replica, Status};
pub use snapshot::{Damage, Snapshot, SnapshotError, WalkerSnapshot};
pub use vehicles::Placement;
use vehicles::Vehicles;
pub(crate) use walkers::BROW;
use walkers::Walkers;
use world::World;
pub use world::bodies::{BodyId, BodyKind};
use world::items::Items;
use world::platforms::{self, Platform};
pub use world::references::{Hold, Reference};

/// A level being played.
///
/// A clone shares the level's shapes and settings, and given the same commands plays the same bits. A [`Snapshot`]
/// does the same across a file or a network.
#[derive(Clone)]
pub struct Simulation {
    world: World,
    platforms: Arc<[Platform]>,
    items: Items,
    walkers: Walkers,
    vehicles: Vehicles,
    loose: Loose,
    critters: Critters,
    roster: Roster,
    /// The events of each [`Admin`] since the last tick. They are the first events of the next.
    pending_events: Vec<Event>,
    appearances: Arc<[Appearance]>,
    /// Only while a window asks for them. Nothing else depends on them, so a snapshot leaves them out.
    gaits: Option<Gaits>,
    /// A hash of the level, which a snapshot must match.
    fingerprint: u64,
}

impl Simulation {
    /// Puts everything where the level starts it.
    pub fn new(level: &Level, rate: TickRate) -> Result<Self, SimError> {
        Self::with_kinds(level, rate, &[])
    }

    /// The same, with the ray controller running on somebody else's rules.
    pub(crate) fn with_method(level: &Level, rate: TickRate, method: Arc<dyn ray::Method>) -> Result<Self, SimError> {
        build::build(level, rate, method, &[])
    }

    /// The same as [`Self::new`], for a level that has critters of your own `kinds`.
    pub fn with_kinds(level: &Level, rate: TickRate, kinds: &[Kind]) -> Result<Self, SimError> {
        build::build(level, rate, Arc::new(ray::Standard), kinds)
    }

    /// Runs one tick, in which the first player obeys `command` and the other walkers their scripts.
    pub fn step(&mut self, command: &Command) {
        self.step_with(&[(BodyId::PLAYER, *command)]);
    }

    /// Runs one tick, with commands for any walkers. The other players stand still, and the rest follow their scripts.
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
        let Self { world, platforms, items, walkers, vehicles, loose, critters, .. } = self;
        world.events.clear();
        world.events.append(&mut self.pending_events);
        for &(id, command) in commands {
            if let Some(change) = command.change.filter(|_| id == BodyId::PLAYER && walkers.get(id).is_some()) {
                players::apply_change(world, walkers, id, change);
            }
        }

        world.start_tick();
        walkers.start_tick(world);
        for &(id, command) in commands {
            if let Some(walker) = walkers.get_mut(id) {
                walker.set_command(command);
            }
        }
        Interaction { world, walkers, items, vehicles }.run();
        walkers.pass_commands(world);

        // Whatever carries moves before what it carries, so nothing lags by a tick.
        platforms::advance(world, platforms);
        vehicles.advance(world, walkers);
        loose.carry(world, walkers, items, None);
        walkers.advance(world, respawn);
        world.move_followers();
        respawn_fallen(world, walkers, vehicles);
        critters.advance(world, walkers);
        walkers.update_triggers(world, walkers.ids());
        self.advance_gaits();
    }

    /// Runs one tick, with an input for any players. One who has none stands still, and one who has left is ignored.
    ///
    /// ```
    /// use surefoot::level::Level;
    /// use surefoot::sim::{Input, Simulation, TickRate};
    ///
    /// let level = Level::from_toml("floor", "character.spawn = [0, 0, 0]\nbox = [{ center = [0, -1, 0], size = [20, 2, 20] }]")?;
    /// let mut host = Simulation::new(&level, TickRate::default())?.without_first_player();
    /// let red = host.join("red")?;
    /// for _ in 0..60 {
    ///     host.step_players(&[(red, Input::walking([3.0, 0.0, 0.0]))]);
    /// }
    /// let frame = host.walker_of(red).and_then(|walker| host.frame_of(walker)).ok_or("red has left")?;
    /// assert!((frame.feet.x - 3.0).abs() < 0.001);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step_players(&mut self, inputs: &[(PlayerId, Input)]) {
        self.step_with(&self.roster.commands(inputs).collect::<Vec<_>>());
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").field("tick", &self.tick()).field("rate", &self.rate()).finish_non_exhaustive()
    }
}
