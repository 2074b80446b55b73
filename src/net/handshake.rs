//! The first two packets: a Noise handshake, in which each side shows that it knows the password without sending it.

use std::io;

use blake2::{Blake2s256, Digest};
use serde::{Deserialize, Serialize};
use snow::{Builder, HandshakeState};

use super::JoinError;
use super::cipher::Cipher;
use super::error::as_text;
use super::protocol::{MAX_PACKET, RELEASE, decode, encode};

/// The key from the password is mixed in first, so a stranger gets no answer that would help to guess it.
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";

const MAGIC: [u8; 8] = *b"surefoot";

/// A hello has at least a public key and a tag, in bytes. No answer is longer than the shortest hello.
const MIN_HELLO: usize = 32 + 16;

/// The start of the hello that a refusal answers. Only someone who has seen that hello can refuse it.
type Echo = [u8; 16];

/// What is on the line. `Hello` and `Refused` are the same in every release, so that two can tell that they differ.
#[derive(Debug, Serialize, Deserialize)]
pub enum Packet<'a> {
    Hello {
        magic: [u8; 8],
        release: &'a str,
        noise: &'a [u8],
    },
    /// The release differs or, if it does not, the password.
    Refused {
        echo: Echo,
        release: &'a str,
    },
    Welcome {
        noise: &'a [u8],
    },
    Sealed {
        number: u64,
        bytes: &'a [u8],
    },
}

/// A password of 60 random bits, in letters and digits that cannot be taken for each other.
pub fn make_up_password() -> io::Result<String> {
    const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    let mut random = [0; 12];
    getrandom::fill(&mut random).map_err(io::Error::other)?;
    let group = |bytes: &[u8]| bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte % 32)])).collect();
    Ok(random.chunks(4).map(group).collect::<Vec<String>>().join("-"))
}

fn start(password: &str, is_client: bool) -> Result<HandshakeState, snow::Error> {
    let key: [u8; 32] = Blake2s256::new().chain_update(MAGIC).chain_update(password).finalize().into();
    let builder = Builder::new(NOISE.parse()?).psk(0, &key)?;
    if is_client { builder.build_initiator() } else { builder.build_responder() }
}

/// The client's half.
pub struct Greeting {
    state: HandshakeState,
    echo: Echo,
    /// Sent until it is answered.
    pub hello: Vec<u8>,
}

impl Greeting {
    /// `None` if the name is too long for a packet, or the system has no random numbers.
    pub fn new(password: &str, name: &str, release: &str) -> Option<Self> {
        let (mut state, mut buffer) = (start(password, true).ok()?, [0; MAX_PACKET / 2]);
        let length = state.write_message(name.as_bytes(), &mut buffer).ok()?;
        let hello = encode(&Packet::Hello { magic: MAGIC, release, noise: &buffer[..length] });
        Some(Self { state, echo: *buffer.first_chunk()?, hello })
    }

    /// Whether `packet` is the host's welcome. An error if it is the host's refusal.
    pub fn read(&mut self, packet: &[u8]) -> Result<bool, JoinError> {
        match decode(packet) {
            Some(Packet::Refused { echo, release }) if echo == self.echo => Err(match release {
                RELEASE => JoinError::WrongPassword,
                other => JoinError::OtherRelease(as_text(other)),
            }),
            Some(Packet::Welcome { noise }) => Ok(self.state.read_message(noise, &mut [0; MAX_PACKET]).is_ok()),
            _ => Ok(false),
        }
    }

    /// After the welcome.
    pub fn finish(self) -> Option<Cipher> {
        self.state.into_stateless_transport_mode().ok().map(Cipher::new)
    }
}

/// A hello with the right password. Up to here the host has done no costly arithmetic.
pub struct Request {
    state: HandshakeState,
    pub name: String,
}

/// The host's first look at a packet.
pub enum Verdict {
    Request(Box<Request>),
    /// With the packet that says so.
    Refused(Vec<u8>),
}

/// `None` if `packet` is no hello.
pub fn read_hello(packet: &[u8], password: &str) -> Option<Verdict> {
    let Packet::Hello { magic: MAGIC, release, noise } = decode(packet)? else { return None };
    let echo = *noise.get(..MIN_HELLO)?.first_chunk()?;
    let (mut state, mut buffer) = (start(password, false).ok()?, [0; MAX_PACKET]);
    Some(match state.read_message(noise, &mut buffer) {
        Ok(length) if release == RELEASE => {
            Verdict::Request(Box::new(Request { state, name: String::from_utf8_lossy(&buffer[..length]).into() }))
        }
        _ => Verdict::Refused(encode(&Packet::Refused { echo, release: RELEASE })),
    })
}

impl Request {
    /// The welcome to send, and the cipher of all that follows.
    pub fn accept(mut self) -> Option<(Vec<u8>, Cipher)> {
        let mut buffer = [0; MAX_PACKET];
        let length = self.state.write_message(&[], &mut buffer).ok()?;
        let cipher = Cipher::new(self.state.into_stateless_transport_mode().ok()?);
        Some((encode(&Packet::Welcome { noise: &buffer[..length] }), cipher))
    }
}
