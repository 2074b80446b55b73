//! The sweep controller and its mover, through their public calls.

mod air;
mod company;
mod contacts;
mod feel;
mod ground;
mod moves;
mod own_modes;
mod riding;
mod rig;
#[cfg(feature = "sim")]
mod saving;
mod shapes;
mod shortcuts;
mod steps;
mod velocity;
mod walls;
mod world;
