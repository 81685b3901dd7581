//! The computer's level, where it follows each person's results.

use super::App;
use super::asking::TermsChange;
use crate::model::{Choice, Name, Offer, Proposal, Terms};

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
        let (Some(person), Some(opponent)) = (self.followed_person(terms), terms.opponent) else {
            return;
        };
        let noted = self.shared.local.levels.get(person.identity()).copied();
        let before = match self.level_before {
            Some((game, level)) if game == round.id => level,
            // It was played at a fixed level, or has been noted in an earlier run.
            _ if round.is_over() => return,
            _ => noted.unwrap_or(opponent),
        };
        let winner = match terms.best_of {
            Some(_) => state.winner(),
            None => round.ending().and_then(|ending| ending.winner()),
        };
        let level = match winner {
            Some(winner) if round.is_scored() => Some(before.after(winner != terms.computer_plays)),
            // A result may have been taken back.
            _ => noted.and(Some(before)),
        };
        self.level_before = Some((round.id, before));
        if let Some(level) = level {
            self.shared.local.levels.insert(person.identity().into(), level);
        }
    }

    /// The proposal at its person's own level, unless it has that, or must wait for the next game.
    pub(super) fn at_own_level(&self, proposal: &Proposal) -> Option<Proposal> {
        let session = self.shared.play.session();
        let person = self.followed_person(proposal.terms())?;
        let seated = self.followed_person(session.current().terms());
        let is_seated = seated.as_ref().is_some_and(|seated| seated.is(&person));
        let round = session.current().round();
        let must_wait = !is_seated || round.is_over() || round.is_under_way();
        if must_wait && !session.seats_others(proposal) {
            return None;
        }
        // Whoever gives a first name keeps the level that they have reached.
        let may_keep_level = is_seated || seated.is_some_and(|seated| !seated.is_chosen());
        let is_new = !self.shared.local.levels.contains_key(person.identity());
        let own_level = self.shared.local.own_level(proposal.terms());
        if (is_new && may_keep_level) || own_level == Choice::Opponent(proposal.terms().opponent) {
            return None;
        }
        // Each level is another player, who would otherwise bring terms of their own. A match
        // that waits there keeps only its length.
        let mut choices = if is_seated { proposal.terms().choices() } else { Vec::new() };
        choices.retain(|choice| !matches!(choice, Choice::BestOf(_)));
        choices.push(own_level);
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
