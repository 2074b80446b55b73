//! Games on a line in memory, with a pretend clock. Only `joining` opens a socket, on loopback.

mod delta;
mod faults;
mod fuzz;
mod joining;
mod prediction;
mod proxy;
mod riding;
mod rig;
