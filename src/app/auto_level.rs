//! The computer's level, where it follows each person's results.

use super::App;
use super::asking::TermsChange;
use crate::model::{Choice, Level, Name, Offer, Proposal, Terms};

impl App {
    /// Whose results the level follows under these terms, if anybody's.
    fn followed_person(&self, terms: &Terms) -> Option<Name> {
        let play = &self.shared.play;
        let is_for_two = play.session().party().is_none() && !play.wants_remote();
        if self.shared.local.preferences.auto_level && is_for_two && terms.opponent.is_some() {
            Some(terms.person(terms.computer_plays.other()))
        } else {
            None
        }
    }

    /// Notes the level of the person's next game. A game moves it, or else a match if there is one.
    pub(super) fn note_level(&mut self) {
        let state = self.shared.state();
        let (terms, round) = (state.terms(), state.round());
        let (Some(person), Some(mut level)) = (self.followed_person(terms), terms.opponent) else {
            return;
        };
        let winner = match terms.best_of {
            Some(_) => state.winner(),
            None => round.ending().and_then(|ending| ending.winner()),
        };
        if let Some(winner) = winner
            && round.is_scored()
        {
            level = level.after(winner != terms.computer_plays);
        }
        // An empty board may be about to give way to that of the noted level.
        if round.is_over() || round.is_under_way() {
            self.shared.local.levels.insert(person.identity().into(), level);
        }
    }

    /// The proposal at its person's own level, unless it has that, or must wait for the next game.
    pub(super) fn at_own_level(&self, proposal: &Proposal) -> Option<Proposal> {
        let session = self.shared.play.session();
        let person = self.followed_person(proposal.terms())?;
        let seated = self.followed_person(session.current().terms());
        let is_seated = seated.as_ref().is_some_and(|seated| seated.is(&person));
        if !session.seats_others(proposal) && (!is_seated || session.current().round().is_over()) {
            return None;
        }
        let level = match self.shared.local.levels.get(person.identity()) {
            Some(&level) => level,
            None if is_seated || seated.is_some_and(|seated| !seated.is_chosen()) => return None,
            None => Level::Easy,
        };
        if proposal.terms().opponent == Some(level) {
            return None;
        }
        // Each level is another player, who would otherwise bring terms of their own. A match
        // that waits there keeps only its length.
        let mut choices = if is_seated { proposal.terms().choices() } else { Vec::new() };
        choices.retain(|choice| !matches!(choice, Choice::BestOf(_)));
        choices.push(Choice::Opponent(Some(level)));
        session.amend(proposal, &choices).ok()
    }

    pub(super) fn start_next_game(&mut self) {
        self.note_level();
        if self.shared.play.act(Offer::NextGame, &mut self.out)
            && let Some(proposal) = self.at_own_level(&self.shared.play.session().proposal())
        {
            self.change_terms(TermsChange::new(proposal));
        }
    }
}
