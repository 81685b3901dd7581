//! The protocol of a match between two machines, as a state machine with no I/O: the time and the
//! network's events come in, and orders for the network and the disk go out.
//!
//! `host` and `guest` meet, and `sitting` keeps their two copies of the match the same.

mod address;
mod guest;
mod host;
mod io;
mod memory;
mod message;
mod post;
mod secret;
mod sitting;
mod stopwatch;
#[cfg(test)]
pub mod tests;
mod wait;
mod wire;
mod wish;

use std::time::Duration;

pub use address::{Address, AddressError};
pub use host::Plan;
pub use io::*;
pub use memory::Memory;
pub use message::{MAX_MESSAGE_BYTES, Message};
pub use secret::{Code, CodeError, MAX_WRONG_CODES, ReturnKey};
pub use sitting::{Dispute, Sitting};
pub use wait::Wait;
pub use wish::Wish;

use crate::model::remote::{RemoteRefusal, Side};
use crate::model::{Act, Event, Name, Refusal};
use guest::Guest;
use host::Host;
use post::Post;

pub struct Link {
    role: Role,
    core: Core,
}

enum Role {
    Host(Host),
    Guest(Guest),
}

/// What both roles have. At most one of `sitting` and `set_aside` holds a match.
struct Core {
    post: Post,
    sitting: Option<Sitting>,
    /// The last match, while another is being arranged.
    set_aside: Option<Memory>,
    now: Duration,
}

impl Link {
    /// With no code, the host makes one up, and the guest asks for it. It returns to the first of
    /// the `stored` matches, unless a guest finds that the host has another of them.
    pub fn start(wish: Wish, code: Option<Code>, stored: Vec<Memory>, now: Duration) -> Self {
        let mut stored = stored.into_iter();
        let mut core = Core::new(wish.side(), stored.next(), now);
        let others = stored.filter(|memory| wish.new_names(memory).is_empty()).collect();
        let role = match wish {
            Wish::Host { plan, listen, .. } => {
                let last = core.sitting.as_ref().and_then(|sitting| sitting.memory.listen);
                let listen = listen.or(last).unwrap_or(Address::DEFAULT_LISTEN);
                Role::Host(Host::start(plan, listen, code, &mut core))
            }
            Wish::Join { name, address, .. } => {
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
        let sitting = self.sitting();
        if sitting.is_some_and(Sitting::is_live) {
            return None;
        }
        Some(match &self.role {
            Role::Host(host) => Wait::of_host(host, sitting),
            Role::Guest(guest) => Wait::of_guest(guest, sitting),
        })
    }

    /// The match, once the two have met.
    pub fn sitting(&self) -> Option<&Sitting> {
        self.core.sitting.as_ref().filter(|sitting| sitting.memory.is_met)
    }

    /// Whether the other side has all that it can be told just now.
    pub fn is_settled(&self) -> bool {
        let is_waiting =
            |sitting: &Sitting| sitting.is_live() && !sitting.memory.pending.is_empty();
        self.core.post.is_empty() && !self.sitting().is_some_and(is_waiting)
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        self.core.post.take_outputs()
    }

    pub fn pass_time(&mut self, now: Duration) {
        self.core.now = now;
        if let Some(sitting) = &mut self.core.sitting {
            sitting.pass_time(now, &mut self.core.post);
        }
    }

    pub fn take(&mut self, input: Input) {
        let core = &mut self.core;
        match input {
            Input::Saved(number) => return core.post.take_saved(number),
            Input::Received(from, _) | Input::Closed(from, _) if !core.post.is_on(from) => return,
            Input::Received(from, _) if core.post.is_jammed() => {
                return self.take(Input::Closed(from, Loss::Dropped));
            }
            Input::Received(..) => {
                if let Some(sitting) = &mut core.sitting {
                    sitting.hear();
                }
            }
            _ => {}
        }
        match &mut self.role {
            Role::Host(host) => host.take(input, core),
            Role::Guest(guest) => guest.take(input, core),
        }
        // To have heard from the guest may show that their time is up.
        self.pass_time(self.core.now);
    }

    pub fn act(&mut self, act: Act) -> Result<(), Refusal> {
        let sitting = self.core.sitting.as_mut().ok_or(RemoteRefusal::Away)?;
        sitting.act(act, &mut self.core.post)
    }

    pub fn aim(&mut self, column: usize) {
        if let Some(sitting) = &mut self.core.sitting {
            sitting.aim(column, &mut self.core.post);
        }
    }

    /// For the next match that the guest joins.
    pub fn set_name(&mut self, name: Option<Name>) {
        if let Role::Guest(guest) = &mut self.role {
            guest.name = name;
        }
    }

    /// How the guest begins again at this address, where another stored match may be waiting.
    pub fn wish_to_call(&self, address: Address) -> Option<(Wish, Option<Code>)> {
        let Role::Guest(guest) = &self.role else { return None };
        let wish = Wish::Join { name: guest.name.clone(), address: Some(address), is_new: true };
        Some((wish, guest.spare_code))
    }

    /// On this machine alone.
    pub fn rename(&mut self, from: &Name, to: &Name) {
        if let Some(sitting) = &mut self.core.sitting {
            sitting.rename(from, to);
        }
        if let Some(memory) = &mut self.core.set_aside {
            memory.remote.rename(from, to);
        }
        if let Role::Guest(guest) = &mut self.role {
            for memory in &mut guest.other_matches {
                memory.remote.rename(from, to);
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
        self.core.post.send_at_once(Message::Bye);
        self.core.lose(Loss::Left);
        self.core.post.order(Order::Stop);
    }
}

impl Core {
    fn new(side: Side, memory: Option<Memory>, now: Duration) -> Self {
        let sitting = memory.map(|memory| Sitting::new(side, memory, now));
        Self { post: Post::default(), sitting, set_aside: None, now }
    }

    fn is_met(&self) -> bool {
        self.sitting.as_ref().is_some_and(|sitting| sitting.memory.is_met)
    }

    fn key_in_play(&self) -> Option<ReturnKey> {
        self.sitting.as_ref().map(|sitting| sitting.memory.key)
    }

    /// That of the match in play, or else of the one that is set aside.
    fn key(&self) -> Option<ReturnKey> {
        self.key_in_play().or(self.set_aside.as_ref().map(|memory| memory.key))
    }

    fn set_match_aside(&mut self) {
        if let Some(sitting) = self.sitting.take() {
            self.set_aside = Some(sitting.memory);
        }
    }

    /// The last match stays in the store, unless its two sides never met.
    fn seat(&mut self, side: Side, memory: Memory) {
        self.set_match_aside();
        let mut events = Vec::new();
        if let Some(last) = self.set_aside.take()
            && !last.is_met
        {
            events.push(Event::Dropped(last.session()));
        }
        self.post.save(&memory, events);
        self.sitting = Some(Sitting::new(side, memory, self.now));
    }

    fn lose(&mut self, loss: Loss) {
        self.post.hang_up();
        if let Some(sitting) = &mut self.sitting {
            sitting.lose(loss, &mut self.post);
        }
    }
}
