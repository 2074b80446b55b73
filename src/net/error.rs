//! Why a game cannot be hosted or joined, or has ended.

use std::io;
use std::net::SocketAddr;

use super::protocol::{MAX_LEVEL_BODIES, RELEASE, SILENCE};
use crate::level::{LoadError, MAX_NAME_LENGTH};
use crate::sim::{PlayerId, SimError};

/// Why a level cannot be hosted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HostError {
    /// The address is in use, or is not this machine's.
    #[error("cannot listen on {address}: {cause}. Choose another port, and an address of this machine or 0.0.0.0")]
    Listen {
        /// The address that was asked for.
        address: SocketAddr,
        /// What the system said.
        cause: io::Error,
    },
    /// The level's files cannot be read, or are too large to send.
    #[error(transparent)]
    Files(#[from] LoadError),
    /// The level cannot be played.
    #[error(transparent)]
    Sim(#[from] SimError),
    /// The level of this name has more bodies than a state holds.
    #[error("{0}: more than {MAX_LEVEL_BODIES} bodies move, the most that a host sends. Make its crowds smaller")]
    TooManyBodies(String),
}

/// Why a client did not get into a game, or is no longer in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JoinError {
    /// Nothing at the address has answered.
    #[error(
        "no host answers. Check the address and the port, that the host listens on more than 127.0.0.1 if it is on \
         another machine, and that its firewall lets UDP in"
    )]
    NoAnswer,
    /// The password is wrong or missing, or the host has none.
    #[error("the password is wrong. Give the one that the host printed, or none if it printed none")]
    WrongPassword,
    /// The host runs this other release.
    #[error("the host runs another release: it has surefoot {0}, and this is {RELEASE}. Both need the same")]
    OtherRelease(String),
    /// The host has as many players as it can hold.
    #[error("the game is full: it has {} players. Try again when one has left", PlayerId::MAX_PLAYERS)]
    Full,
    /// A player, or a body of the level, has this name.
    #[error("the name `{0}` is taken. Choose another or, if it was yours a moment ago, try again in a few seconds")]
    NameTaken(String),
    /// The name is too long, or has a control character, or a space at either end.
    #[error("a name has up to {MAX_NAME_LENGTH} characters, no control characters, and no space at either end")]
    BadName,
    /// The host has stopped in good order.
    #[error("the host has ended the game")]
    Ended,
    /// The host has stopped without a word, or the line has failed.
    #[error("the host has been silent for {} s. It has stopped, or the network has failed", SILENCE.as_secs())]
    HostLost,
    /// The host has not heard from this client for too long.
    #[error("the host heard nothing from you for {} s, and gave up your place. Join again", SILENCE.as_secs())]
    Dropped,
    /// The host's level cannot be loaded or played here, for this reason.
    #[error("the host's level cannot be played: {0}")]
    Level(String),
    /// One side sent what no surefoot sends.
    #[error("the host and this program do not understand each other. Check that both are built from the same code")]
    Garbled,
}

/// Text from the other side, with no control characters that a terminal would act on.
pub fn as_text(text: &str) -> String {
    text.replace(char::is_control, " ")
}
