//! What the two sides say to each other. `docs/protocol.md` describes it, and it is a released format.

use connect4::rules::Disc;
use serde::{Deserialize, Serialize};

use super::RejoinKey;
use super::wire::colour;
use crate::model::remote::{LogEntry, RemoteMatch};
use crate::model::{Name, Terms};

pub const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// So many of the guest's requests can wait for their answer.
pub const MAX_REQUESTS: usize = 32;
/// So many of the latest entries are kept for a guest who returns. A host that plays alone, before
/// it learns of a drop, makes fewer than ten.
pub const MAX_ENTRIES: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    // From the guest.
    /// After the code.
    Hello {
        name: Option<Name>,
    },
    /// After the key, or the welcome: its copy has had so many entries.
    Here {
        entries: u64,
    },
    Requests(Vec<Request>),
    /// It cannot follow the log, and leaves.
    Disputes,

    // From the host.
    Welcome(Box<Welcome>),
    /// The answer to `Here`. With the update, the guest's copy must come to `whole`.
    CatchUp {
        update: Update,
        whole: Box<RemoteMatch>,
    },
    Update(Update),
    Dismissed(Dismissal),

    // From either.
    /// A column, from 0.
    Aim(usize),
    Beat,
    Bye,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub key: RejoinKey,
    pub terms: Terms,
    #[serde(with = "colour")]
    pub host_plays: Disc,
    #[serde(with = "colour")]
    pub first: Disc,
}

/// An entry that the guest wants in the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// Counted up through the match, so that one that is sent again is known.
    pub number: u64,
    pub entry: LogEntry,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    /// How many entries came before these.
    pub from: u64,
    pub entries: Vec<LogEntry>,
    /// The requests up to this number are in the log, or never will be.
    pub answered: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dismissal {
    SameName,
    HasGuest,
    /// The same guest has connected from somewhere else.
    Replaced,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("not a message of this protocol")]
pub struct Malformed;

impl Message {
    pub fn encode(&self) -> Vec<u8> {
        crate::formats::json(self).into_bytes()
    }

    /// The cause is left out, since it would quote the peer.
    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        if bytes.len() > MAX_MESSAGE_BYTES {
            return Err(Malformed);
        }
        let text = str::from_utf8(bytes).or(Err(Malformed))?;
        let message = serde_json::from_str(text).or(Err(Malformed))?;
        let is_too_long = match &message {
            Self::Requests(requests) => requests.len() > MAX_REQUESTS,
            Self::CatchUp { update, .. } | Self::Update(update) => {
                update.entries.len() > MAX_ENTRIES
            }
            _ => false,
        };
        if is_too_long { Err(Malformed) } else { Ok(message) }
    }
}
