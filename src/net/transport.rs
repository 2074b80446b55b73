//! What carries packets, and a network in memory.

use std::collections::{BTreeMap, VecDeque};
use std::net::{Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// One update reads no more packets than this, so that a flood cannot keep it from returning.
pub const PACKETS_PER_UPDATE: usize = 4096;

/// Carries packets as UDP does: they may be lost, repeated or out of order. Neither call may block.
pub trait Transport: Send {
    /// Sends one packet, of at most 1,400 bytes, or drops it.
    fn send(&mut self, to: SocketAddr, packet: &[u8]);

    /// The next packet that has arrived, and who sent it.
    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)>;
}

/// A network with no sockets and no delay, for tests and for a host and its clients in one program.
#[derive(Clone, Debug, Default)]
pub struct MemoryNetwork(Arc<Mutex<Inboxes>>);

#[derive(Debug, Default)]
struct Inboxes {
    by_address: BTreeMap<SocketAddr, VecDeque<(SocketAddr, Vec<u8>)>>,
    ports_made: u128,
}

/// One address of a [`MemoryNetwork`].
#[derive(Debug)]
pub struct MemoryPort {
    network: MemoryNetwork,
    address: SocketAddr,
}

impl MemoryNetwork {
    /// A port with a new address, which means nothing outside this network.
    pub fn port(&self) -> MemoryPort {
        let mut inboxes = self.lock();
        inboxes.ports_made += 1;
        let address = SocketAddr::new(Ipv6Addr::from_bits(inboxes.ports_made).into(), 0);
        inboxes.by_address.insert(address, VecDeque::new());
        MemoryPort { network: self.clone(), address }
    }

    fn lock(&self) -> MutexGuard<'_, Inboxes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl MemoryPort {
    /// Where the other ports send to reach this one.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Transport for MemoryPort {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        let mut inboxes = self.network.lock();
        if let Some(inbox) = inboxes.by_address.get_mut(&to).filter(|inbox| inbox.len() < PACKETS_PER_UPDATE) {
            inbox.push_back((self.address, packet.to_vec()));
        }
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.network.lock().by_address.get_mut(&self.address)?.pop_front()
    }
}

impl Drop for MemoryPort {
    fn drop(&mut self) {
        self.network.lock().by_address.remove(&self.address);
    }
}
