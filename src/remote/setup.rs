//! How a link is to begin, and which stored match it returns to.

use std::net::SocketAddr;

use super::{Address, Invitation, SavedLink};
use crate::model::Name;
use crate::model::remote::Side;

#[derive(Clone, Debug, PartialEq)]
pub enum LinkSetup {
    Host {
        plan: Invitation,
        /// With none, it listens where its stored match did.
        listen: Option<SocketAddr>,
        /// It returns to no match.
        is_new: bool,
    },
    Join {
        name: Option<Name>,
        /// With none, it returns to its stored match, or else asks for one.
        address: Option<Address>,
        /// It returns to no match that has another name for it.
        is_new: bool,
    },
}

/// Of two stored matches, the one with the greater fit is returned to.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    has_names: bool,
    has_address: bool,
}

impl LinkSetup {
    pub fn side(&self) -> Side {
        match self {
            Self::Host { .. } => Side::Host,
            Self::Join { .. } => Side::Guest,
        }
    }

    /// `None` if it cannot be the match that is meant.
    pub fn fit(&self, saved: &SavedLink) -> Option<Fit> {
        let has_names = self.new_names(saved).is_empty();
        match self {
            Self::Host { is_new: true, .. } => None,
            Self::Host { listen, .. } => {
                Some(Fit { has_names, has_address: *listen == saved.listen })
            }
            Self::Join { address, is_new, .. } => {
                let has_address = *address == saved.address;
                let may_be_renamed = !is_new && (has_address || address.is_none());
                if has_names || may_be_renamed {
                    Some(Fit { has_names, has_address })
                } else {
                    None
                }
            }
        }
    }

    /// Each person of that match for whose side it gives another name, with that name.
    pub fn new_names(&self, saved: &SavedLink) -> Vec<(Name, Name)> {
        let mut new_names = Vec::new();
        for side in [Side::Host, Side::Guest] {
            let person = &saved.remote.people()[side];
            if let Some(name) = self.name_of(side)
                && !name.is(person)
                && !name.is(&saved.remote.name_of(side))
            {
                new_names.push((person.clone(), name.clone()));
            }
        }
        new_names
    }

    /// The same, for a match of its own.
    pub fn anew(mut self) -> Self {
        let (Self::Host { is_new, .. } | Self::Join { is_new, .. }) = &mut self;
        *is_new = true;
        self
    }

    fn name_of(&self, side: Side) -> Option<&Name> {
        match (self, side) {
            (Self::Host { plan, .. }, Side::Host) => {
                plan.terms.seats[plan.host_plays].name.as_ref()
            }
            (Self::Host { plan, .. }, Side::Guest) => {
                plan.terms.seats[plan.host_plays.other()].name.as_ref()
            }
            (Self::Join { .. }, Side::Host) => None,
            (Self::Join { name, .. }, Side::Guest) => name.as_ref(),
        }
    }
}
