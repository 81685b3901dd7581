//! How the guest finds its host, and finds it again.

use std::time::Duration;

use super::message::{Dismissal, Update, Welcome};
use super::{
    Address, CallFailure, Code, ConnectionId, Core, Credential, Disconnection, Dispute, Input,
    Message, Order, SavedLink, Secret, SyncedMatch,
};
use crate::model::remote::{RemoteMatch, Side};
use crate::model::{GameId, Name};
use crate::remote::MAX_WRONG_CODES;

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    NeedsAddress,
    /// With why the last try failed, if it is trying again by itself.
    Calling(Option<CallFailure>),
    NeedsCode {
        /// After a wrong one.
        tries_left: Option<u8>,
    },
    Connected,
    /// Only the player can have it try again.
    Failed(CallFailure),
    Disputes(Dispute),
}

pub struct Guest {
    pub name: Option<Name>,
    pub address: Option<Address>,
    pub step: Step,
    /// A code that was given in advance. It is used once, since each try gives a false host a guess.
    pub spare_code: Option<Code>,
    /// The host of its match has invited someone new.
    pub has_lost_place: bool,
    /// It tries their keys on a host who has a guest already, and whose address may have changed.
    pub other_matches: Vec<SavedLink>,
    others_tried: usize,
    /// It keeps its own count, since a false host need not.
    tries_left: u8,
    pause: Duration,
    awaited: Awaited,
    /// After a dispute, the player has agreed to go by the host's copy.
    takes_hosts_copy: bool,
}

#[derive(Clone, Copy)]
enum Awaited {
    Welcome { first_game: GameId },
    CatchUp,
    Updates,
}

impl Guest {
    pub(super) fn start(
        name: Option<Name>,
        address: Option<Address>,
        spare_code: Option<Code>,
        other_matches: Vec<SavedLink>,
        core: &mut Core,
    ) -> Self {
        let mut guest = Self {
            name,
            address: None,
            step: Step::NeedsAddress,
            spare_code,
            has_lost_place: false,
            other_matches,
            others_tried: 0,
            tries_left: MAX_WRONG_CODES,
            pause: FIRST_PAUSE,
            awaited: Awaited::CatchUp,
            takes_hosts_copy: false,
        };
        let last = core.synced.as_ref().and_then(|synced| synced.saved.address.clone());
        if address.is_some() && address != last {
            core.set_match_aside();
        }
        if let Some(address) = address.or(last) {
            guest.call(address, core);
        }
        guest
    }

    /// The key is tried first even at a new address, since the host's may have changed.
    fn call(&mut self, address: Address, core: &mut Core) {
        self.address = Some(address);
        self.others_tried = 0;
        self.pause = FIRST_PAUSE;
        self.step = Step::Calling(None);
        self.dial(core.key().map(Secret::Key), Duration::ZERO, core);
    }

    pub(super) fn give_code(&mut self, code: Code, core: &mut Core) {
        self.tries_left = self.tries_left.saturating_sub(1);
        self.step = Step::Calling(None);
        self.dial(Some(Secret::Code(code)), Duration::ZERO, core);
    }

    pub(super) fn try_again(&mut self, core: &mut Core) {
        // The player has been told to ask for a new code.
        if matches!(
            self.step,
            Step::Failed(CallFailure::WrongCode { .. } | CallFailure::CodeRetired)
        ) {
            self.tries_left = MAX_WRONG_CODES;
        }
        if let (Step::Failed(_) | Step::Disputes(_), Some(address)) = (&self.step, &self.address) {
            self.takes_hosts_copy = matches!(self.step, Step::Disputes(_));
            self.call(address.clone(), core);
        }
    }

    /// Asks for another host. The match stays in the store.
    pub(super) fn start_afresh(&mut self, core: &mut Core) {
        core.queue.hang_up();
        core.queue.order(Order::Stop);
        core.set_match_aside();
        self.has_lost_place = false;
        self.step = Step::NeedsAddress;
    }

    fn dial(&self, secret: Option<Secret>, after: Duration, core: &mut Core) {
        if let Some(address) = self.address.clone() {
            core.queue.order(Order::Call { address, secret, after });
        }
    }

    pub(super) fn take(&mut self, input: Input, core: &mut Core) {
        let is_calling = matches!(self.step, Step::Calling(_));
        match input {
            Input::CodeWanted if is_calling && self.tries_left == 0 => {
                self.step = Step::Failed(CallFailure::WrongCode { tries_left: 0 });
            }
            Input::CodeWanted if is_calling => {
                // Whoever came back for a match is the same person in the one that follows it.
                if let (None, Some(synced)) = (&self.name, &core.synced) {
                    self.name =
                        Some(synced.shown().shown_name(Side::Guest)).filter(Name::is_chosen);
                }
                self.has_lost_place |= core.is_met();
                core.set_match_aside();
                match self.spare_code.take() {
                    Some(code) => self.give_code(code, core),
                    None => self.step = Step::NeedsCode { tries_left: None },
                }
            }
            Input::CallFailed(failure) if is_calling => self.fail(failure, core),
            Input::Opened(connection, proof) if is_calling => self.enter(connection, proof, core),
            Input::Opened(connection, _) => core.queue.order(Order::Close(connection)),
            Input::Received(_, message) => self.receive(message, core),
            Input::Closed(_, loss) => self.lose(loss, core),
            _ => {}
        }
    }

    /// Only a guest who has a match, and so its key, tries again unasked.
    fn fail(&mut self, failure: CallFailure, core: &mut Core) {
        let key = core.key_in_play();
        if key.is_some() && failure.may_pass() {
            self.dial(key.map(Secret::Key), self.pause, core);
            self.pause = (self.pause * 2).min(LONGEST_PAUSE);
            self.step = Step::Calling(Some(failure));
        } else if failure == CallFailure::HasGuest && self.has_lost_place {
            self.has_lost_place = false;
            // The host may have gone back to their match.
            self.dial(core.key().map(Secret::Key), Duration::ZERO, core);
        } else if failure == CallFailure::HasGuest
            && let Some(other) = self.other_matches.get(self.others_tried)
        {
            self.others_tried += 1;
            self.dial(Some(Secret::Key(other.key)), Duration::ZERO, core);
        } else if let CallFailure::WrongCode { tries_left: left @ 1.. } = failure
            && self.tries_left > 0
        {
            self.step = Step::NeedsCode { tries_left: Some(left.min(self.tries_left)) };
        } else {
            self.step = Step::Failed(failure);
        }
    }

    fn lose(&mut self, loss: Disconnection, core: &mut Core) {
        core.lose(loss);
        match loss {
            Disconnection::Misbehaved => self.fail(CallFailure::Misbehaves, core),
            Disconnection::Left | Disconnection::Dropped | Disconnection::Disputed => {
                self.fail(CallFailure::HungUp, core)
            }
        }
    }

    fn enter(&mut self, connection: ConnectionId, proof: Credential, core: &mut Core) {
        core.queue.connect(connection);
        self.tries_left = MAX_WRONG_CODES;
        self.has_lost_place = false;
        self.step = Step::Connected;
        match proof {
            Credential::Code { first_game, .. } => {
                self.awaited = Awaited::Welcome { first_game };
                core.queue.send(Message::Hello { name: self.name.clone() });
            }
            Credential::Key(key) => {
                if let Some(place) = self.other_matches.iter().position(|other| other.key == key) {
                    core.set_match_aside();
                    core.set_aside = Some(self.other_matches.remove(place));
                }
                if let Some(saved) = core.set_aside.take() {
                    let saved = SavedLink { address: self.address.clone(), ..saved };
                    core.queue.save(&saved, Vec::new());
                    core.synced = Some(SyncedMatch::new(Side::Guest, saved, core.now));
                }
                self.say_here(core);
            }
        }
    }

    fn say_here(&mut self, core: &mut Core) {
        self.awaited = Awaited::CatchUp;
        let entries = core.synced.as_ref().map_or(0, |synced| synced.saved.entries);
        core.queue.send(Message::Here { entries });
    }

    fn receive(&mut self, message: Message, core: &mut Core) {
        match (self.awaited, message, &mut core.synced) {
            (_, Message::Beat, _) => {}
            (_, Message::Bye, _) => self.lose(Disconnection::Left, core),
            (_, Message::Dismissed(why), _) => {
                core.lose(Disconnection::Dropped);
                self.step = Step::Failed(match why {
                    Dismissal::SameName => CallFailure::SameName,
                    Dismissal::HasGuest => CallFailure::HasGuest,
                    Dismissal::Replaced => CallFailure::Replaced,
                });
            }
            (Awaited::Welcome { first_game }, Message::Welcome(welcome), _) => {
                self.take_welcome(*welcome, first_game, core);
            }
            (Awaited::CatchUp, Message::CatchUp { update, whole }, _) => {
                self.catch_up(&update, *whole, core);
            }
            (Awaited::Updates, Message::Update(update), Some(synced)) => {
                if let Err(dispute) = synced.follow(&update, &mut core.queue) {
                    self.stop_over(dispute, core);
                }
            }
            (_, Message::Aim(column), Some(synced)) => synced.take_aim(column),
            // What the host did alone, just before the guest came, is in the catch-up too.
            (Awaited::CatchUp, Message::Update(_), _) => {}
            _ => self.lose(Disconnection::Misbehaved, core),
        }
    }

    fn take_welcome(&mut self, welcome: Welcome, id: GameId, core: &mut Core) {
        let Welcome { key, terms, host_plays, first } = welcome;
        let has_own_name =
            self.name.as_ref().is_none_or(|own| terms.person(host_plays.other()) == *own);
        match RemoteMatch::new(terms, host_plays, first, id) {
            Ok(remote) if has_own_name => {
                let saved =
                    SavedLink { address: self.address.clone(), ..SavedLink::new(key, remote) };
                core.seat(Side::Guest, saved);
                self.say_here(core);
            }
            _ => self.lose(Disconnection::Misbehaved, core),
        }
    }

    fn catch_up(&mut self, update: &Update, whole: RemoteMatch, core: &mut Core) {
        let Some(synced) = &mut core.synced else { return };
        self.awaited = Awaited::Updates;
        self.pause = FIRST_PAUSE;
        let takes_hosts_copy = std::mem::take(&mut self.takes_hosts_copy);
        match synced.catch_up(update, &whole, &mut core.queue) {
            Ok(()) => {}
            Err(_) if takes_hosts_copy => synced.adopt(update, whole, &mut core.queue),
            Err(dispute) => self.stop_over(dispute, core),
        }
    }

    fn stop_over(&mut self, dispute: Dispute, core: &mut Core) {
        core.queue.send_at_once(Message::Disputes);
        core.lose(Disconnection::Disputed);
        self.step = Step::Disputes(dispute);
    }
}
