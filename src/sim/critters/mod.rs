//! Critters: spheres that collide by rules. Each contact is handled once, by the kind with the higher priority.
//!
//! A scene lists critters, and a [`Simulation`](super::Simulation) plays them. A kind of your own is a priority and a
//! rule:
//!
//! ```
//! use surefoot::level::Level;
//! use surefoot::sim::critters::{Effect, Fate, Kind};
//! use surefoot::sim::{Command, Simulation, TickRate};
//!
//! let pin = Kind::new("pin", Kind::BALL + 1, |_| Effect::NONE.to_other(Fate::Dies));
//! let level = Level::from_toml("balloon", r#"
//!     character.spawn = [9, 0, 0]
//!     critter = [{ name = "pin", kind = "pin", fixed = true }, { name = "balloon", position = [0, 2, 0] }]
//! "#)?;
//! let mut simulation = Simulation::with_kinds(&level, TickRate::default(), &[pin])?;
//! (0..60).for_each(|_| simulation.step(&Command::default()));
//! assert!(simulation.find("balloon").is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod broad_phase;
mod contact;
mod critter;
mod facet;
mod firing;
mod kind;
mod observe;
mod path;
mod replica;
pub(crate) mod rules;
mod saved;
mod set;
mod solver;
mod spawning;
mod step;
mod system;
#[cfg(test)]
mod tests;
mod walls;

pub use contact::{Contact, Effect, Fate, Party, PartyClass};
pub use kind::Kind;
pub use observe::CritterState;
pub(super) use saved::{SavedCritter, SavedCritters};
pub(super) use system::Critters;
