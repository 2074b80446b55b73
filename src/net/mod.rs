//! Playing together. A [`Host`] runs the one true simulation, and each [`Client`] sends it inputs and nothing else.
//!
//! A client predicts its own walker, and shows everyone else a little in the past. Neither side reads a clock: call
//! `update` often, with the time since the last call. Packets go over UDP, or over any [`Transport`].
//!
//! ```
//! use std::time::Duration;
//!
//! use surefoot::level::{Level, Overrides};
//! use surefoot::net::{Client, Host, HostOptions, JoinOptions, MemoryNetwork};
//! use surefoot::sim::Input;
//!
//! let network = MemoryNetwork::default();
//! let port = network.port();
//! let address = port.address();
//! let mut host = Host::new(port, &Level::playground(&Overrides::default())?, HostOptions::default())?;
//! let mut client = Client::new(network.port(), address, JoinOptions::named("red"));
//!
//! let elapsed = Duration::from_millis(10);
//! for _ in 0..100 {
//!     host.update(elapsed);
//!     client.update(elapsed, |_tick| Input::walking([1.0, 0.0, 0.0]))?;
//! }
//! let picture = client.picture().ok_or("the level has not arrived")?;
//! assert_eq!(picture.latest.velocity.x, 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// From the bottom up: `transport` and `socket` move datagrams, `handshake` and `cipher` encrypt them, `connection` adds
// channels, `protocol` and `delta` say what is on those, and `host` and `client` play. `rules` has the core ideas.

mod cipher;
mod client;
mod conditions;
mod connection;
mod delta;
mod error;
mod handshake;
mod host;
mod protocol;
#[doc(hidden)]
pub mod rules;
mod socket;
#[cfg(test)]
mod tests;
mod transport;

pub use client::{Client, JoinOptions, Picture, Progress, Statistics, Techniques};
pub use conditions::Conditions;
pub use error::{HostError, JoinError};
pub use host::{Host, HostOptions, PlayedTick};
pub(crate) use protocol::MAX_PACKET;
pub(crate) use socket::Udp;
pub use transport::{MemoryNetwork, MemoryPort, Transport};
