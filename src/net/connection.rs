//! One side of a connection: renet's channels, inside encrypted packets.

use std::collections::BTreeMap;
use std::time::Duration;

use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};
use serde::Serialize;

use super::cipher::Cipher;
use super::handshake::Packet;
use super::protocol::{LONGEST_UPDATE, decode, encode};

const UNRELIABLE: u8 = 0;
const RELIABLE: u8 = 1;

/// renet cuts a longer message into fragments, in bytes. Only states are ever that long.
pub const FRAGMENT: usize = 1200;

/// The most that a host has sent reliably to one client and not had acknowledged, in bytes.
pub const RELIABLE_WINDOW: usize = 128 << 10;

/// What a client holds of messages that wait for an earlier one or for a fragment, in bytes.
const RECEIVE_BUFFER: usize = 16 << 20;

/// The most that one call sends, in bytes. No state is larger.
const SEND_BUDGET: usize = 256 << 10;

const RESEND_AFTER: Duration = Duration::from_millis(300);

/// The last message is sent this many times, since nobody stays to hear whether it arrived.
const FAREWELLS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Host,
    Client,
}

pub struct Connection {
    side: Side,
    cipher: Cipher,
    channels: RenetClient,
    /// How many fragments each recent message has, by its id.
    fragment_counts: BTreeMap<u64, u64>,
    /// The time since the other side was last heard.
    pub silence: Duration,
}

impl Connection {
    pub fn new(side: Side, cipher: Cipher) -> Self {
        let channel = |channel_id, max_memory_usage_bytes| {
            let reliable = SendType::ReliableOrdered { resend_time: RESEND_AFTER };
            let send_type = if channel_id == RELIABLE { reliable } else { SendType::Unreliable };
            ChannelConfig { channel_id, max_memory_usage_bytes, send_type }
        };
        // A client has no reliable channel to the host, so the host holds nothing for it from one packet to the next.
        let to_host = vec![channel(UNRELIABLE, FRAGMENT)];
        let (send, receive) = match side {
            Side::Host => (vec![channel(UNRELIABLE, SEND_BUDGET), channel(RELIABLE, RELIABLE_WINDOW)], to_host),
            Side::Client => (to_host, vec![channel(UNRELIABLE, RECEIVE_BUFFER), channel(RELIABLE, RECEIVE_BUFFER)]),
        };
        // A `RenetClient` is either end of one connection. It sends on the "client" channels.
        let mut channels = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: SEND_BUDGET as u64,
            client_channels_config: send,
            server_channels_config: receive,
        });
        channels.set_connected();
        Self { side, cipher, channels, fragment_counts: BTreeMap::new(), silence: Duration::ZERO }
    }

    pub fn pass_time(&mut self, elapsed: Duration) {
        self.channels.update(elapsed);
        self.silence += elapsed.min(LONGEST_UPDATE);
    }

    /// Decrypts a packet. `None` unless it is from the other side, and new.
    pub fn open(&mut self, packet: &[u8]) -> Option<Vec<u8>> {
        let Packet::Sealed { number, bytes } = decode(packet)? else { return None };
        let plain = self.cipher.open(number, bytes)?;
        self.silence = Duration::ZERO;
        Some(plain)
    }

    /// Takes in a packet that has been opened, and returns the unreliable messages that it completes.
    pub fn receive(&mut self, plain: &[u8]) -> Vec<Vec<u8>> {
        match decode::<Vec<&[u8]>>(plain) {
            Some(parts) => parts.into_iter().for_each(|part| self.receive_part(part)),
            None => self.channels.disconnect(),
        }
        std::iter::from_fn(|| self.channels.receive_message(UNRELIABLE)).map(Vec::from).collect()
    }

    fn receive_part(&mut self, part: &[u8]) {
        match self.is_safe(part) {
            Some(true) => self.channels.process_packet(part),
            _ => self.channels.disconnect(),
        }
    }

    /// renet panics on a fragment whose number is not among those of its message, so the header is read here first.
    fn is_safe(&mut self, part: &[u8]) -> Option<bool> {
        const RELIABLE_FRAGMENT: u8 = 2;
        const UNRELIABLE_FRAGMENT: u8 = 3;
        /// Far more messages than renet holds fragments of.
        const REMEMBERED: usize = 2 * RECEIVE_BUFFER / FRAGMENT;

        let mut header = octets::Octets::with_slice(part);
        match header.get_u8().ok()? {
            UNRELIABLE_FRAGMENT if self.side == Side::Client => {}
            kind => return Some(kind != RELIABLE_FRAGMENT && kind != UNRELIABLE_FRAGMENT),
        }
        header.get_varint().and_then(|_sequence| header.get_u8()).ok()?;
        let (message, index, count) = (header.get_varint().ok()?, header.get_varint().ok()?, header.get_varint().ok()?);
        let known_count = *self.fragment_counts.entry(message).or_insert(count);
        let forgotten = (self.fragment_counts.len() > REMEMBERED).then(|| self.fragment_counts.pop_first()).flatten();
        Some(index < count && count == known_count && forgotten.is_none_or(|(oldest, _)| oldest != message))
    }

    /// Whether the other side has sent something that makes no sense.
    pub fn is_garbled(&self) -> bool {
        self.channels.is_disconnected()
    }

    /// Only for a client.
    pub fn next_reliable(&mut self) -> Option<Vec<u8>> {
        self.channels.receive_message(RELIABLE).map(Vec::from)
    }

    pub fn send(&mut self, message: &impl Serialize) {
        self.channels.send_message(UNRELIABLE, encode(message));
    }

    /// Only for a host. False if the message is too long, or too much is unacknowledged.
    pub fn send_reliably(&mut self, message: &impl Serialize) -> bool {
        let bytes = encode(message);
        let fits = bytes.len() <= FRAGMENT && self.channels.can_send_message(RELIABLE, bytes.len());
        if fits {
            self.channels.send_message(RELIABLE, bytes);
        }
        fits
    }

    /// Only for a host, in bytes.
    pub fn unacknowledged(&self) -> usize {
        RELIABLE_WINDOW - self.channels.channel_available_memory(RELIABLE)
    }

    /// The packets that are due: new messages, those to send again, and acknowledgements.
    pub fn take_packets(&mut self) -> Vec<Vec<u8>> {
        // Small parts share a packet, which saves the headers of one.
        let mut bundles: Vec<Vec<Vec<u8>>> = Vec::new();
        for part in self.channels.get_packets_to_send() {
            match bundles
                .last_mut()
                .filter(|bundle| bundle.iter().map(Vec::len).sum::<usize>() + part.len() <= FRAGMENT)
            {
                Some(bundle) => bundle.push(part),
                None => bundles.push(vec![part]),
            }
        }
        bundles.iter().filter_map(|bundle| self.cipher.seal(&encode(bundle))).collect()
    }

    /// The packets of a last message.
    pub fn farewell(self, message: &impl Serialize) -> Vec<Vec<u8>> {
        // New channels, because the old ones may be garbled or full.
        let mut fresh = Self::new(self.side, self.cipher);
        let packets = (0..FAREWELLS).flat_map(|_| {
            fresh.send(message);
            fresh.take_packets()
        });
        packets.collect()
    }

    /// In seconds.
    pub fn round_trip(&self) -> f64 {
        self.channels.rtt()
    }
}
