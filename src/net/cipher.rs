//! Encrypts the packets of a connection, and drops those that are forged, damaged or repeated.

use snow::StatelessTransportState;

use super::handshake::Packet;
use super::protocol::{MAX_PACKET, encode};

pub struct Cipher {
    keys: StatelessTransportState,
    /// How many packets have been sent. Each one's number is its nonce.
    sent: u64,
    /// The highest number that has arrived, and a bit for each that has, counting back from that one.
    newest: u64,
    arrived: u128,
}

impl Cipher {
    pub fn new(keys: StatelessTransportState) -> Self {
        Self { keys, sent: 0, newest: 0, arrived: 0 }
    }

    /// A whole packet. `None` if `plain` is too long for one.
    pub fn seal(&mut self, plain: &[u8]) -> Option<Vec<u8>> {
        let (mut buffer, number) = ([0; MAX_PACKET], self.sent);
        let length = self.keys.write_message(number, plain, &mut buffer).ok()?;
        self.sent += 1;
        Some(encode(&Packet::Sealed { number, bytes: &buffer[..length] }))
    }

    pub fn open(&mut self, number: u64, bytes: &[u8]) -> Option<Vec<u8>> {
        let shift = |distance: u64| u32::try_from(distance).unwrap_or(u32::MAX);
        // A packet that is too old to have a bit may have arrived before.
        let bit = 1_u128.checked_shl(shift(self.newest.saturating_sub(number)))?;
        if number <= self.newest && self.arrived & bit != 0 {
            return None;
        }
        let mut buffer = [0; MAX_PACKET];
        let length = self.keys.read_message(number, bytes, &mut buffer).ok()?;
        self.arrived = self.arrived.unbounded_shl(shift(number.saturating_sub(self.newest))) | bit;
        self.newest = self.newest.max(number);
        Some(buffer[..length].to_vec())
    }
}
