//! The host's side of the handshake. A stranger can make it hold nothing, and one with the password very little.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use super::budget::Budget;
use crate::net::connection::{Connection, Side};
use crate::net::handshake::{Verdict, read_hello};
use crate::sim::PlayerId;

/// The most handshakes that wait for the client's first sealed packet. The oldest makes way.
const MAX_PENDING: usize = 2 * PlayerId::MAX_PLAYERS;

/// Each costs a key exchange.
const HANDSHAKES_PER_SECOND: f32 = 100.0;

pub struct Door {
    pub password: String,
    pending: VecDeque<Pending>,
    handshakes: Budget,
}

/// A hello that has been answered. It may have been a replay: only a sealed packet shows that the sender has the keys.
struct Pending {
    address: SocketAddr,
    hello: Vec<u8>,
    welcome: Vec<u8>,
    visitor: Visitor,
}

pub struct Visitor {
    pub name: String,
    pub connection: Connection,
}

pub enum Knock {
    Ignored,
    Answer(Vec<u8>),
    Entered(Box<Visitor>),
}

impl Door {
    pub fn new(password: String) -> Self {
        Self { password, pending: VecDeque::new(), handshakes: Budget::per_second(HANDSHAKES_PER_SECOND) }
    }

    pub fn pass_time(&mut self, elapsed: Duration) {
        self.handshakes.refill(elapsed);
    }

    /// Reads a packet that belongs to no player.
    pub fn knock(&mut self, from: SocketAddr, packet: &[u8]) -> Knock {
        if let Some(known) = self.pending.iter().find(|pending| pending.hello == packet) {
            return if known.address == from { Knock::Answer(known.welcome.clone()) } else { Knock::Ignored };
        }
        let opens =
            |pending: &mut Pending| pending.address == from && pending.visitor.connection.open(packet).is_some();
        if let Some(pending) = self.pending.iter_mut().position(opens).and_then(|index| self.pending.remove(index)) {
            return Knock::Entered(Box::new(pending.visitor));
        }
        match read_hello(packet, &self.password) {
            Some(Verdict::Refused(refusal)) => Knock::Answer(refusal),
            Some(Verdict::Request(request)) if self.handshakes.spend() => {
                let name = request.name.clone();
                let Some((welcome, cipher)) = request.accept() else { return Knock::Ignored };
                if self.pending.len() == MAX_PENDING {
                    self.pending.pop_front();
                }
                let visitor = Visitor { name, connection: Connection::new(Side::Host, cipher) };
                self.pending.push_back(Pending {
                    address: from,
                    hello: packet.to_vec(),
                    welcome: welcome.clone(),
                    visitor,
                });
                Knock::Answer(welcome)
            }
            _ => Knock::Ignored,
        }
    }
}
