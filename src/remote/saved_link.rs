//! What a side keeps on its disk, to return to the match with no code.

use std::collections::VecDeque;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::message::{MAX_ENTRIES, Request};
use super::{Address, RejoinKey};
use crate::model::SessionId;
use crate::model::remote::{LogEntry, RemoteMatch};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedLink {
    /// Where the guest calls. The host keeps its listening address in `listen`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub address: Option<Address>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub listen: Option<SocketAddr>,
    pub key: RejoinKey,
    /// Whether the other side is known to have the key too.
    #[serde(rename = "met")]
    pub is_met: bool,
    /// With every entry of the log, and with no request that waits.
    #[serde(rename = "match")]
    pub remote: RemoteMatch,
    /// How many entries the log has had.
    pub entries: u64,
    /// The host's copy of the latest ones.
    pub recent: VecDeque<LogEntry>,
    /// The number of the last request that the guest has made, or that the host has answered.
    pub last_request: u64,
    /// The guest's requests that have had no answer.
    pub pending: Vec<Request>,
}

impl SavedLink {
    pub(super) fn new(key: RejoinKey, remote: RemoteMatch) -> Self {
        Self {
            address: None,
            listen: None,
            key,
            is_met: false,
            remote,
            entries: 0,
            recent: VecDeque::new(),
            last_request: 0,
            pending: Vec::new(),
        }
    }

    pub(super) fn log(&mut self, entry: LogEntry) {
        self.entries = self.entries.saturating_add(1);
        self.recent.push_back(entry);
        while self.recent.len() > MAX_ENTRIES {
            self.recent.pop_front();
        }
    }

    /// The entries after so many, as far as they are still kept.
    pub(super) fn entries_after(&self, count: u64) -> Vec<LogEntry> {
        let missing = self.entries.saturating_sub(count).min(self.recent.len() as u64) as usize;
        self.recent.range(self.recent.len() - missing..).cloned().collect()
    }

    pub fn session_id(&self) -> SessionId {
        self.remote.state().session_id()
    }
}
