//! Beginning and leaving a remote match.

use super::{App, Front, Notice, Request};
use crate::model::remote::RemoteRefusal;
use crate::model::{Act, Choice, Name, Offer, Proposal};
use crate::remote::{Address, Code, Input, Link, LinkSetup, News, Order, SavedLink, Wait};
use crate::store::Claim;
use std::net::SocketAddr;

#[derive(Clone, Debug, PartialEq)]
pub enum RemoteRequest {
    Begin(Box<LinkSetup>),
    SetName(Option<Name>),
    Call(Address),
    GiveCode(Code),
    /// Whether the names that were given are those of the stored match's people.
    SamePeople(bool),
    TryAgain,
    /// The player is asked first.
    FindSomeoneElse,
    /// To the other player's offer.
    Answer {
        agrees: bool,
    },
    AskToLeave,
    /// For the match at this keyboard.
    Leave,
    /// At the end of the run. The remote match stays at the board.
    HangUp,
}

impl From<RemoteRequest> for Request {
    fn from(request: RemoteRequest) -> Self {
        Self::Remote(request)
    }
}

/// What the start has left for a remote match.
#[derive(Default)]
pub struct RemoteOptions {
    /// It serves once.
    pub code: Option<Code>,
    /// To be offered, if the guest returns to a match whose terms are different.
    pub choices: Vec<Choice>,
    /// The run was started for this match, so it ends if nobody can be invited.
    pub is_purpose: bool,
}

impl App {
    pub(super) fn serve_remote(&mut self, request: RemoteRequest) {
        let play = &mut self.shared.play;
        let out = &mut self.out;
        match request {
            RemoteRequest::Begin(setup) => {
                self.save_clock();
                let code = self.remote_options.code.take();
                self.shared.play.want_remote(*setup, code, &mut self.out);
            }
            RemoteRequest::SetName(name) => self.change_link(|link| link.set_name(name)),
            RemoteRequest::Call(address) => {
                if let Some((setup, code)) =
                    play.link().and_then(|link| link.setup_to_call(address))
                {
                    play.want_remote(setup, code, out);
                }
            }
            RemoteRequest::GiveCode(code) => self.change_link(|link| link.give_code(code)),
            RemoteRequest::SamePeople(are_same) => self.settle_names(are_same),
            RemoteRequest::TryAgain => self.change_link(Link::try_again),
            RemoteRequest::FindSomeoneElse => self.ask_to_find_someone_else(),
            RemoteRequest::Answer { agrees } => {
                match play.synced().and_then(|synced| synced.question()).cloned() {
                    Some(offer) if agrees => _ = play.act(Act::Accept(offer), out),
                    Some(offer) => _ = play.act(Act::Decline(offer), out),
                    None => out.tell(Notice::Refused(RemoteRefusal::NoSuchOffer.into())),
                }
            }
            RemoteRequest::AskToLeave => self.ask_to_leave_remote(),
            RemoteRequest::Leave => {
                let side = play.synced().map(|synced| synced.side());
                play.leave_remote(out);
                if let Some(side) = side {
                    out.tell(Notice::LeftRemote(side));
                }
                // A run that was started for the remote match has not read this keyboard's.
                let session_id = self.shared.state().session_id();
                let meant = if self.remote_options.is_purpose { None } else { Some(session_id) };
                self.resume(meant, side.is_some());
                self.remote_options = RemoteOptions::default();
            }
            RemoteRequest::HangUp => self.change_link(Link::leave),
        }
    }

    fn settle_names(&mut self, are_same_people: bool) {
        let Some(Wait::NewNames(new_names)) = self.shared.play.wait() else { return };
        self.shared.play.settle_doubt(are_same_people, self.shared.now, &mut self.out);
        if are_same_people {
            for (from, to) in new_names {
                self.rename(from, to);
            }
        }
    }

    pub(super) fn change_link(&mut self, change: impl FnOnce(&mut Link)) {
        self.shared.play.with_link(&mut self.out, change);
    }

    pub(super) fn offer_terms(&mut self, proposal: &Proposal) {
        let Some(synced) = self.shared.play.synced() else { return };
        let mut terms = Box::new(proposal.terms().clone());
        let swaps_seats = proposal.swaps_seats();
        // The set-up may have been opened only to be read.
        if swaps_seats || *terms != *self.shared.state().terms() {
            synced.shown().use_agreed_names(&mut terms, swaps_seats);
            self.shared.play.act(Offer::Terms { terms, swaps_seats }, &mut self.out);
        }
    }

    pub(super) fn take_claimed_remote(
        &mut self,
        setup: &LinkSetup,
        claim: Claim<Vec<SavedLink>>,
        last_listen: Option<SocketAddr>,
    ) {
        let stored = claim.found.unwrap_or_default();
        let is_awaited = self.shared.play.take_saved_links(
            setup,
            stored,
            last_listen,
            self.shared.now,
            &mut self.out,
        );
        if is_awaited && claim.is_taken {
            self.out.tell_too(Notice::MatchIsTaken);
        }
        self.route_held_gestures();
    }

    pub(super) fn take_link_input(&mut self, input: Input) {
        if let (None, Input::Opened(connection, _)) = (self.shared.play.link(), &input) {
            self.out.effect(super::Effect::Network(Order::Close(*connection)));
        }
        self.change_link(|link| link.take(input));
        let cannot_listen = matches!(self.shared.play.wait(), Some(Wait::CannotListen(..)));
        if cannot_listen && self.remote_options.is_purpose {
            self.quit();
        }
    }

    /// What the board and the status line show anyway needs no notice.
    pub(super) fn follow_news(&mut self, news: News) {
        let is_elsewhere = !matches!(self.front(), Front::Game(_));
        let is_worth_telling = match &news {
            News::Met | News::Returned | News::Crossed(_) | News::Lapsed => true,
            News::OtherVersion(_) | News::SameName => true,
            News::Agreed(offer) => *offer != Offer::NextGame || is_elsewhere,
            News::Their(Act::TakeHint | Act::Decline(_) | Act::Deal(None)) => true,
            News::Their(Act::Move(_) | Act::Resign | Act::Offer(_)) | News::Lost(_) => is_elsewhere,
            News::Their(_) => false,
        };
        if is_worth_telling {
            self.out.notices.retain(|old| *old != Notice::Remote(news.clone()));
            self.out.tell_too(Notice::Remote(news.clone()));
        }
        match news {
            News::Met => {
                self.remote_options.choices.clear();
                if self
                    .shared
                    .play
                    .synced()
                    .is_some_and(|it| !it.shown().shown_name(it.side()).is_chosen())
                {
                    self.suggest_once(super::Suggestion::OwnName);
                }
            }
            News::Returned => self.offer_options(),
            _ => {}
        }
    }

    /// Those that differ from the match that was returned to need the other player's consent.
    fn offer_options(&mut self) {
        let choices = std::mem::take(&mut self.remote_options.choices);
        let session = self.shared.play.session();
        if let Ok(proposal) = session.amend(&session.proposal(), &choices) {
            self.offer_terms(&proposal);
        }
    }

    pub(super) fn share_aim(&mut self) {
        let column = self.pages.game.aim.column;
        self.change_link(|link| link.aim(column));
    }
}
