//! What a link waits for, as the player is to be told.

use std::net::SocketAddr;

use super::guest::{Guest, Step};
use super::host::{Host, Listening};
use super::{Address, CallFailure, Code, Disconnection, Dispute, ListenFailure, SyncedMatch};
use crate::model::Name;

#[derive(Clone, Debug, PartialEq)]
pub enum Wait {
    /// For a moment, and with nothing to tell.
    Starting,
    /// The match to return to has other names. Each stands with the one that was given for its side.
    NewNames(Vec<(Name, Name)>),

    CannotListen(SocketAddr, ListenFailure),
    Inviting {
        listen: SocketAddr,
        addresses: Vec<Address>,
        code: Code,
        tries_left: u8,
    },
    CodeRetired,
    /// For the guest to return. There is no loss if they have not been here in this run.
    ForGuest {
        addresses: Vec<Address>,
        loss: Option<Disconnection>,
    },

    NeedsAddress,
    Calling {
        address: Address,
        loss: Option<Disconnection>,
        /// Of the try before.
        failure: Option<CallFailure>,
    },
    NeedsCode {
        /// After a wrong one.
        tries_left: Option<u8>,
        has_lost_place: bool,
    },
    Failed(Address, CallFailure),
    Disputes(Dispute),
}

impl Wait {
    pub(super) fn of_host(host: &Host, synced: Option<&SyncedMatch>) -> Self {
        let addresses = match &host.listening {
            Listening::Opening => return Self::Starting,
            Listening::Shut(failure) => return Self::CannotListen(host.listen, failure.clone()),
            Listening::Open(addresses) => addresses.clone(),
        };
        match (synced, host.code) {
            (Some(synced), _) => Self::ForGuest { addresses, loss: synced.loss() },
            (None, Some(code)) => {
                Self::Inviting { listen: host.listen, addresses, code, tries_left: host.tries_left }
            }
            (None, None) if host.tries_left == 0 => Self::CodeRetired,
            (None, None) => Self::Starting,
        }
    }

    pub(super) fn of_guest(guest: &Guest, synced: Option<&SyncedMatch>) -> Self {
        let Some(address) = guest.address.clone() else { return Self::NeedsAddress };
        let loss = synced.and_then(SyncedMatch::loss);
        match guest.step.clone() {
            Step::NeedsAddress => Self::NeedsAddress,
            Step::Calling(failure) => Self::Calling { address, loss, failure },
            Step::Connected => Self::Calling { address, loss, failure: None },
            Step::NeedsCode { tries_left } => {
                Self::NeedsCode { tries_left, has_lost_place: guest.has_lost_place }
            }
            Step::Failed(failure) => Self::Failed(address, failure),
            Step::Disputes(dispute) => Self::Disputes(dispute),
        }
    }

    /// Nothing more happens until the player has it try again.
    pub fn is_stuck(&self) -> bool {
        matches!(
            self,
            Self::NewNames(_)
                | Self::CannotListen(..)
                | Self::CodeRetired
                | Self::Failed(..)
                | Self::Disputes(_)
        )
    }

    pub fn is_for_typing(&self) -> bool {
        matches!(self, Self::NeedsAddress | Self::NeedsCode { .. })
    }

    /// The other player has gone, or was not found.
    pub fn has_nobody_coming(&self) -> bool {
        let has_gone = matches!(
            self,
            Self::ForGuest { loss: Some(_), .. } | Self::Calling { loss: Some(_), .. }
        );
        has_gone || self.is_failure()
    }

    /// Whether a run that ends here has not done what it was started for.
    pub fn is_failure(&self) -> bool {
        match self {
            Self::NeedsCode { tries_left, .. } => tries_left.is_some(),
            Self::Calling { loss, failure, .. } => loss.is_none() && failure.is_some(),
            _ => self.is_stuck(),
        }
    }
}
