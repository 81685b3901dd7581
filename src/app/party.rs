//! Starting a party, changing who is in it, and ending it.

use super::{App, Notice};
use crate::app::Dialog;
use crate::model::party::{PartyFormat, Presence};
use crate::model::{LocalAct, PartyAct, Player, Terms};

impl App {
    pub(super) fn start_party(&mut self, format: PartyFormat, players: Vec<Player>, terms: Terms) {
        let act = LocalAct::StartParty { format, players, terms: Box::new(terms) };
        let had_party = self.shared.play.session().party().is_some();
        if self.shared.play.act(act, &mut self.out) {
            self.out.tell(Notice::PartyBegins { format, ends_another: had_party });
        }
    }

    /// Whether these are the players with whom the party that is on began.
    pub(super) fn is_party_on(&self, format: PartyFormat, players: &[Player]) -> bool {
        let Some(in_play) = self.shared.play.session().party() else { return false };
        let party = in_play.party();
        let has_all = players.iter().all(|player| party.find(player).is_some());
        let mut first_guests = party.guests().iter().take(players.len());
        let has_no_others = first_guests.all(|guest| players.iter().any(|player| player.is(guest)));
        let is_decided = party.is_complete() && party.tied_leaders().is_none();
        party.format() == format && !is_decided && has_all && has_no_others
    }

    /// What it costs has been agreed to.
    pub(super) fn change_party(&mut self, act: PartyAct) {
        if !self.shared.play.act(LocalAct::InParty(act.clone()), &mut self.out) {
            return;
        }
        let Some(in_play) = self.shared.play.session().party() else { return };
        let party = in_play.party();
        let (guest, presence) = match act {
            PartyAct::Arrive(player) => (party.find(&player), Presence::Here),
            PartyAct::Move(guest, presence) => (Some(guest), presence),
            PartyAct::Again => {
                return self
                    .out
                    .tell(Notice::PartyBegins { format: party.format(), ends_another: true });
            }
            PartyAct::PlayOff | PartyAct::Allow(..) => return,
        };
        if let Some(guest) = guest {
            self.out.tell(Notice::GuestIs(party.guests()[guest].clone(), presence));
        }
    }

    /// The winner's screen follows, unless the players have just seen it.
    pub(super) fn end_party(&mut self) {
        let party = self.shared.play.session().party().map(|in_play| in_play.party());
        if !self.shared.play.act(LocalAct::EndParty, &mut self.out) {
            return;
        }
        // A start has only just read the match that follows.
        if self.starting.is_none() {
            self.resume(Some(self.shared.state().session_id()), true);
        }
        self.dialogs.clear();
        self.out.tell(Notice::PartyEnded);
        if let Some(party) = party
            && !party.is_complete()
            && party.has_begun()
        {
            self.dialogs.push(Dialog::Winners(party));
        }
    }
}
