//! What goes into a link, and what comes out.

use std::net::SocketAddr;
use std::time::Duration;

use super::{Address, Code, Message, RejoinKey, SavedLink};
use crate::model::{Act, Event, GameId, Offer};

/// The version of the protocol.
pub const VERSION: u16 = 1;
/// Each side sends something at least this often.
pub const HEARTBEAT: Duration = Duration::from_secs(2);
/// A connection that has been silent for so long is lost.
pub const MAX_SILENCE: Duration = Duration::from_secs(5);

/// No two connections of one run have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    // For the host.
    /// With the addresses under which others may reach it.
    Listening(SocketAddr, Vec<Address>),
    CannotListen(ListenFailure),
    NewCode(Code),
    WrongCode {
        tries_left: u8,
    },
    /// Somebody with this version of the protocol was turned away.
    OtherVersion(u16),

    // For the guest.
    /// There is a host, and it waits for a guest with its code.
    CodeWanted,
    CallFailed(CallFailure),

    /// The other side has proved that it has the secret.
    Opened(ConnectionId, Credential),
    Received(ConnectionId, Message),
    Closed(ConnectionId, Disconnection),
    /// The save with this number is on the disk, or the players have been told why not.
    Saved(u64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Credential {
    Code {
        /// Both sides get the same from the handshake, and neither can choose it.
        first_game: GameId,
        /// For the host to hand out, since a link has no randomness of its own.
        fresh_key: RejoinKey,
    },
    Key(RejoinKey),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ListenFailure {
    PortInUse,
    NotAllowed,
    NotThisMachine,
    /// In the system's words.
    Other(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum CallFailure {
    UnknownName,
    /// The machine is there, and nothing listens on the port.
    NobodyThere,
    NoAnswer,
    NoRoute,
    /// The connection was taken, and nothing came. So it is with a host that is suspended.
    Silent,
    /// The connection was taken, and ended before the handshake did. So does an empty tunnel.
    HungUp,
    OtherProgram,
    OtherVersion(u16),
    WrongCode {
        tries_left: u8,
    },
    CodeRetired,
    HasGuest,
    SameName,
    Replaced,
    /// It has the secret, and does not keep to the protocol.
    Misbehaves,
    /// In the system's words.
    Other(String),
}

impl CallFailure {
    /// Whether the same call may work in a moment.
    pub(super) fn may_pass(&self) -> bool {
        match self {
            Self::UnknownName | Self::NobodyThere | Self::NoAnswer | Self::NoRoute => true,
            Self::Silent | Self::HungUp | Self::OtherProgram | Self::Other(_) => true,
            Self::WrongCode { .. } | Self::CodeRetired | Self::HasGuest | Self::SameName => false,
            Self::OtherVersion(_) | Self::Replaced | Self::Misbehaves => false,
        }
    }
}

/// Why a connection has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disconnection {
    /// The other player has quit.
    Left,
    Dropped,
    /// The other side sent what the protocol does not allow.
    Misbehaved,
    /// The guest has stopped, since the two copies of the match disagree.
    Disputed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Order(Order),
    Save(Box<Save>),
    News(News),
}

/// What the network has to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Listen(SocketAddr),
    /// With this code or else a random one, in place of any other.
    Invite(Option<Code>),
    StopInviting,
    /// Lets in whoever has this key, and nobody with an earlier one.
    Expect(Option<RejoinKey>),
    /// In place of any call that is under way.
    Call {
        address: Address,
        secret: Option<Secret>,
        after: Duration,
    },
    Send(ConnectionId, Message),
    /// After what has been sent.
    Close(ConnectionId),
    /// Ends the listening and the calling.
    Stop,
}

/// A call without one only asks whether a host is there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Secret {
    Code(Code),
    Key(RejoinKey),
}

/// The match and what led to it, which must reach the disk together.
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub number: u64,
    pub saved: SavedLink,
    pub events: Vec<Event>,
}

/// What the player should hear of.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Met,
    Returned,
    Lost(Disconnection),
    /// What the other player has done.
    Their(Act),
    Agreed(Offer),
    /// The turn has ended before the player's own offer was answered.
    Lapsed,
    /// The player's own act has crossed a change, and did not count.
    Crossed(Act),
    OtherVersion(u16),
    /// A guest with the host's own name was turned away.
    SameName,
}
