//! A match between two machines. A [`Link`] is the protocol, as a state machine with no I/O: the time
//! and the network's events come in, and orders for the disk and for `sockets` go out.
//!
//! `host` and `guest` meet, and `synced` keeps their two copies of the match the same.

mod address;
mod guest;
mod host;
mod io;
mod message;
mod saved_link;
mod secret;
mod send_queue;
mod setup;
pub mod sockets;
mod stopwatch;
mod synced;
#[cfg(test)]
pub mod tests;
mod wait;
mod wire;

use std::time::Duration;

pub use address::Address;
pub use host::Invitation;
pub use io::*;
pub use message::{MAX_MESSAGE_BYTES, Message};
pub use saved_link::SavedLink;
pub use secret::{Code, MAX_WRONG_CODES, RejoinKey};
pub use setup::LinkSetup;
pub use synced::{Dispute, SyncedMatch};
pub use wait::Wait;

use crate::model::remote::{RemoteRefusal, Side};
use crate::model::{Act, Event, Name, Refusal};
use guest::Guest;
use host::Host;
use send_queue::SendQueue;

pub struct Link {
    role: Role,
    core: Core,
}

enum Role {
    Host(Host),
    Guest(Guest),
}

/// What both roles have. At most one of `synced` and `set_aside` holds a match.
struct Core {
    queue: SendQueue,
    synced: Option<SyncedMatch>,
    /// The last match, while another is being arranged.
    set_aside: Option<SavedLink>,
    now: Duration,
}

impl Link {
    /// With no code, the host makes one up, and the guest asks for it. It returns to the first of
    /// the `stored` matches, unless a guest finds that the host has another of them.
    pub fn start(
        setup: LinkSetup,
        code: Option<Code>,
        stored: Vec<SavedLink>,
        now: Duration,
    ) -> Self {
        let mut stored = stored.into_iter();
        let mut core = Core::new(setup.side(), stored.next(), now);
        let others = stored.filter(|saved| setup.new_names(saved).is_empty()).collect();
        let role = match setup {
            LinkSetup::Host { plan, listen, .. } => {
                let last = core.synced.as_ref().and_then(|synced| synced.saved.listen);
                let listen = listen.or(last).unwrap_or(Address::DEFAULT_LISTEN);
                Role::Host(Host::start(plan, listen, code, &mut core))
            }
            LinkSetup::Join { name, address, .. } => {
                Role::Guest(Guest::start(name, address, code, others, &mut core))
            }
        };
        Self { role, core }
    }

    pub fn side(&self) -> Side {
        match self.role {
            Role::Host(_) => Side::Host,
            Role::Guest(_) => Side::Guest,
        }
    }

    /// `None` while the two can play.
    pub fn wait(&self) -> Option<Wait> {
        let synced = self.synced();
        if synced.is_some_and(SyncedMatch::is_live) {
            return None;
        }
        Some(match &self.role {
            Role::Host(host) => Wait::of_host(host, synced),
            Role::Guest(guest) => Wait::of_guest(guest, synced),
        })
    }

    /// The match, once the two have met.
    pub fn synced(&self) -> Option<&SyncedMatch> {
        self.core.synced.as_ref().filter(|synced| synced.saved.is_met)
    }

    /// Whether the other side has all that it can be told just now.
    pub fn is_settled(&self) -> bool {
        let is_waiting =
            |synced: &SyncedMatch| synced.is_live() && !synced.saved.pending.is_empty();
        self.core.queue.is_empty() && !self.synced().is_some_and(is_waiting)
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        self.core.queue.take_outputs()
    }

    pub fn pass_time(&mut self, now: Duration) {
        self.core.now = now;
        if let Some(synced) = &mut self.core.synced {
            synced.pass_time(now, &mut self.core.queue);
        }
    }

    pub fn take(&mut self, input: Input) {
        let core = &mut self.core;
        match input {
            Input::Saved(number) => return core.queue.take_saved(number),
            Input::Received(from, _) | Input::Closed(from, _) if !core.queue.is_on(from) => return,
            Input::Received(from, _) if core.queue.is_jammed() => {
                return self.take(Input::Closed(from, Disconnection::Dropped));
            }
            Input::Received(..) => {
                if let Some(synced) = &mut core.synced {
                    synced.hear();
                }
            }
            _ => {}
        }
        match &mut self.role {
            Role::Host(host) => host.take(input, core),
            Role::Guest(guest) => guest.take(input, core),
        }
        if let Some(synced) = &mut core.synced {
            synced.accept_their_name(&mut core.queue);
        }
        // To have heard from the guest may show that their time is up.
        self.pass_time(self.core.now);
    }

    pub fn act(&mut self, act: Act) -> Result<(), Refusal> {
        let synced = self.core.synced.as_mut().ok_or(RemoteRefusal::Away)?;
        synced.act(act, &mut self.core.queue)
    }

    pub fn aim(&mut self, column: usize) {
        if let Some(synced) = &mut self.core.synced {
            synced.aim(column, &mut self.core.queue);
        }
    }

    /// For the next match that the guest joins.
    pub fn set_name(&mut self, name: Option<Name>) {
        if let Role::Guest(guest) = &mut self.role {
            guest.name = name;
        }
    }

    /// How the guest begins again at this address, where another stored match may be waiting.
    pub fn setup_to_call(&self, address: Address) -> Option<(LinkSetup, Option<Code>)> {
        let Role::Guest(guest) = &self.role else { return None };
        let setup =
            LinkSetup::Join { name: guest.name.clone(), address: Some(address), is_new: true };
        Some((setup, guest.spare_code))
    }

    /// On this machine alone.
    pub fn rename(&mut self, from: &Name, to: &Name) {
        if let Some(synced) = &mut self.core.synced {
            synced.rename(from, to);
        }
        if let Some(saved) = &mut self.core.set_aside {
            saved.remote.rename(from, to);
        }
        if let Role::Guest(guest) = &mut self.role {
            for saved in &mut guest.other_matches {
                saved.remote.rename(from, to);
            }
        }
    }

    pub fn give_code(&mut self, code: Code) {
        if let Role::Guest(guest) = &mut self.role {
            guest.give_code(code, &mut self.core);
        }
    }

    /// Takes the way out of whatever has stopped it.
    pub fn try_again(&mut self) {
        match &mut self.role {
            Role::Host(host) => host.try_again(&mut self.core),
            Role::Guest(guest) => guest.try_again(&mut self.core),
        }
    }

    /// Gives up waiting for the other player, and looks for a new one.
    pub fn start_afresh(&mut self) {
        match &mut self.role {
            Role::Host(host) => host.start_afresh(&mut self.core),
            Role::Guest(guest) => guest.start_afresh(&mut self.core),
        }
    }

    /// The match stays on the disk.
    pub fn leave(&mut self) {
        self.core.queue.send_at_once(Message::Bye);
        self.core.lose(Disconnection::Left);
        self.core.queue.order(Order::Stop);
    }
}

impl Core {
    fn new(side: Side, saved: Option<SavedLink>, now: Duration) -> Self {
        let synced = saved.map(|saved| SyncedMatch::new(side, saved, now));
        Self { queue: SendQueue::default(), synced, set_aside: None, now }
    }

    fn is_met(&self) -> bool {
        self.synced.as_ref().is_some_and(|synced| synced.saved.is_met)
    }

    fn key_in_play(&self) -> Option<RejoinKey> {
        self.synced.as_ref().map(|synced| synced.saved.key)
    }

    /// That of the match in play, or else of the one that is set aside.
    fn key(&self) -> Option<RejoinKey> {
        self.key_in_play().or(self.set_aside.as_ref().map(|saved| saved.key))
    }

    fn set_match_aside(&mut self) {
        if let Some(synced) = self.synced.take() {
            self.set_aside = Some(synced.saved);
        }
    }

    /// The last match stays in the store, unless its two sides never met.
    fn seat(&mut self, side: Side, saved: SavedLink) {
        self.set_match_aside();
        let mut events = Vec::new();
        if let Some(last) = self.set_aside.take()
            && !last.is_met
        {
            events.push(Event::Dropped(last.session_id()));
        }
        self.queue.save(&saved, events);
        self.synced = Some(SyncedMatch::new(side, saved, self.now));
    }

    fn lose(&mut self, loss: Disconnection) {
        self.queue.hang_up();
        if let Some(synced) = &mut self.synced {
            synced.lose(loss, &mut self.queue);
        }
    }
}
