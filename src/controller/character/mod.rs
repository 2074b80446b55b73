//! A character: its settings, state and commands, and the tick that picks a mode and runs it on the mover.

mod collider;
mod command;
mod company;
mod controller;
pub(super) mod jump;
mod modes;
mod outcome;
mod push;
mod settings;
mod state;
pub(super) mod steering;
mod triggers;

pub use command::Command;
pub(super) use command::check_seconds;
pub use company::carry_characters;
pub use controller::SweepController;
pub use modes::Mode;
pub use outcome::Outcome;
pub use settings::Settings;
pub use state::State;
pub use triggers::{TriggerEvent, Triggers};
