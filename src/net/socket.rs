//! UDP. No other file of the network knows a socket.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use super::handshake::make_up_password;
use super::protocol::MAX_PACKET;
use super::{Client, Host, HostError, HostOptions, JoinOptions, Transport};
use crate::level::Level;

/// Windows reports a packet that was too long, or one that we sent to a closed port, as an error of the next read.
/// One call reads past this many such errors.
const ERRORS_SKIPPED: usize = 64;

pub struct Udp(UdpSocket);

impl Udp {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }
}

impl Transport for Udp {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        // A packet that cannot be sent is lost like any other.
        self.0.send_to(packet, to).ok();
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let mut buffer = [0; MAX_PACKET];
        for _ in 0..ERRORS_SKIPPED {
            match self.0.recv_from(&mut buffer) {
                Ok((length, from)) => return Some((from, buffer[..length].to_vec())),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(_) => {}
            }
        }
        None
    }
}

impl Host {
    /// A host on a UDP port, and the address that it got. Port 0 picks a free one.
    ///
    /// On any address but loopback it needs a password, and makes one up if there is none: see [`Self::password`].
    pub fn listen(address: SocketAddr, level: &Level, options: HostOptions) -> Result<(Self, SocketAddr), HostError> {
        let failed = |cause| HostError::Listen { address, cause };
        let socket = Udp::bind(address).map_err(failed)?;
        let bound = socket.0.local_addr().map_err(failed)?;
        Ok((Self::at(address, socket, level, options)?, bound))
    }

    /// A host on a `transport` that listens on `address`, with a password if that needs one.
    pub(crate) fn at(
        address: SocketAddr,
        transport: impl Transport + 'static,
        level: &Level,
        options: HostOptions,
    ) -> Result<Self, HostError> {
        let password = password_for(address.ip(), &options.password);
        let password = password.map_err(|cause| HostError::Listen { address, cause })?;
        Self::new(transport, level, HostOptions { password, ..options })
    }
}

impl Client {
    /// Starts to join the host at this address, over UDP. An error means that this machine has no port to send from.
    pub fn connect(host: SocketAddr, options: JoinOptions) -> io::Result<Self> {
        let own: IpAddr = match host.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok(Self::new(Udp::bind(SocketAddr::new(own, 0))?, host, options))
    }
}

fn password_for(ip: IpAddr, given: &str) -> io::Result<String> {
    if given.is_empty() && !ip.is_loopback() { make_up_password() } else { Ok(given.into()) }
}

#[cfg(test)]
#[test]
fn only_loopback_goes_without_a_password() {
    let password = |ip: &str, given| password_for(ip.parse().unwrap(), given).unwrap();
    assert_eq!([password("127.0.0.1", ""), password("::1", ""), password("0.0.0.0", "mine")], ["", "", "mine"]);
    let made_up = ["0.0.0.0", "::", "192.168.1.2"].map(|ip| password(ip, ""));
    assert!(made_up.iter().all(|password| password.len() == 14) && made_up[0] != made_up[1], "{made_up:?}");
}
