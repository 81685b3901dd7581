//! The computer's level, where it follows each person's results.

use super::App;
use super::asking::TermsChange;
use crate::model::{Choice, Offer, Proposal};

impl App {
    /// Notes the level of the person's next game. A game moves it, or else a match if there is one.
    /// It counts from the level before the game, so a result that is taken back moves nothing.
    pub(super) fn note_level(&mut self) {
        let state = self.shared.state();
        let (terms, round) = (state.terms(), state.round());
        if !self.shared.level_follows_results(terms) {
            self.level_before = None;
            return;
        }
        let mut level = match self.level_before {
            Some((game, level)) if game == round.id => level,
            // It was played at a fixed level, or has been noted in an earlier run.
            _ if round.is_over() => return,
            _ => self.shared.local.own_level(terms),
        };
        self.level_before = Some((round.id, level));
        let winner = match terms.best_of {
            Some(_) => state.winner(),
            None => round.ending().and_then(|ending| ending.winner()),
        };
        if let Some(winner) = winner
            && round.is_scored()
        {
            level = level.after(winner != terms.computer_plays);
        }
        let person = terms.computers_opponent();
        self.shared.local.levels.insert(person.identity().into(), level);
    }

    /// The proposal at its person's own level, if it is not there yet. A game keeps the level that
    /// it began at.
    pub(super) fn at_own_level(&self, proposal: &Proposal) -> Option<Proposal> {
        let session = self.shared.play.session();
        let (seated, round) = (session.current().terms(), session.current().round());
        let terms = proposal.terms();
        let level = Some(self.shared.local.own_level(terms));
        let keeps_game =
            !session.seats_others(proposal) && (round.is_over() || round.is_under_way());
        if !self.shared.level_follows_results(terms) || terms.opponent == level || keeps_game {
            return None;
        }
        // Each level is another player, who would otherwise bring terms of their own.
        let is_same_person = seated.opponent.is_some()
            && seated.computers_opponent().is(&terms.computers_opponent());
        let mut choices = if is_same_person { terms.choices() } else { Vec::new() };
        choices.push(Choice::Opponent(level));
        session.amend(proposal, &choices).ok()
    }

    /// The offer is of the next game, or of a new match.
    pub(super) fn begin_at_own_level(&mut self, offer: Offer) {
        self.note_level();
        if self.shared.play.act(offer, &mut self.out)
            && let Some(proposal) = self.at_own_level(&self.shared.play.session().proposal())
        {
            self.change_terms(TermsChange::new(proposal));
        }
    }
}
