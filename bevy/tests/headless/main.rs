//! The plugin in a real Bevy app, with no window and a clock that the test moves.

mod bodies;
mod errors;
mod game;
mod smoothing;
mod volumes;
mod walking;
