//! `host --web`: the site and a WebSocket on TCP, at the port that the game has on UDP.
//!
//! A browser sends the same encrypted packets as any other client, one to a message.

mod http;
mod site;
mod sockets;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::mpsc;

use crate::level::Level;
use crate::net::{Host, HostError, HostOptions, Udp};
pub use site::{Site, SiteError};
use sockets::Sockets;

/// With port 0, this many ports are tried for one that is free on both TCP and UDP.
const PORTS_TRIED: usize = 16;

/// As [`Host::listen`], and serves `site` too for as long as the program runs.
pub fn listen(
    address: SocketAddr,
    site: Site,
    level: &Level,
    options: HostOptions,
) -> Result<(Host, SocketAddr), HostError> {
    let failed = |cause| HostError::Listen { address, cause };
    let retries = if address.port() == 0 { PORTS_TRIED - 1 } else { 0 };
    let (tcp, udp) = (0..retries).fold(bind(address), |bound, _| bound.or_else(|_| bind(address))).map_err(failed)?;
    let bound = tcp.local_addr().map_err(failed)?;

    let (arrive, arrivals) = mpsc::channel();
    let host = Host::at(address, Sockets::new(udp, arrivals), level, options)?;
    let server = http::Server { site, has_password: !host.password().is_empty(), arrive };
    std::thread::Builder::new().spawn(move || server.run(&tcp)).map_err(failed)?;
    Ok((host, bound))
}

fn bind(address: SocketAddr) -> io::Result<(TcpListener, Udp)> {
    let tcp = TcpListener::bind(address)?;
    let udp = Udp::bind(tcp.local_addr()?)?;
    Ok((tcp, udp))
}
