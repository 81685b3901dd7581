//! The steps by which [`super::Session::apply`] changes a match.

use super::{Match, MatchKey, Refusal, Report};
use crate::model::round::with_other_starter;
use crate::model::{Ending, Event, Name, Opening, Origin, Player, Round, Tally, Terms};
use connect4::rules::{ByColour, Disc, Game, Move};

impl Match {
    /// The session goes on with a match under these terms, which Red starts.
    pub(super) fn start_anew(&mut self, terms: Terms) {
        *self = Self { session_id: self.session_id, ..Self::new(terms, Disc::Red) };
    }

    pub(super) fn play(&mut self, player: Disc, step: Move) -> Result<(), Refusal> {
        if self.round.mover() == Some(player.other()) {
            return Err(Refusal::OutOfTurn);
        }
        self.round.play(step)
    }

    pub(super) fn take_hint(&mut self, own: Disc) -> Result<(), Refusal> {
        if self.round.is_over() {
            return Err(Refusal::GameOver);
        }
        if own != self.person_at_turn() {
            return Err(Refusal::OutOfTurn);
        }
        self.round.pay_for_turn(own, self.terms.seats[own].hint_limit)
    }

    pub(super) fn review(&mut self, own: Disc) -> Result<(), Refusal> {
        if !self.round.is_over() {
            return self.take_hint(own);
        }
        self.round.is_reviewed = true;
        Ok(())
    }

    pub(super) fn step_aside(&mut self, colour: Disc) -> Result<(), Refusal> {
        if self.computer_on(colour).is_none() {
            return Err(Refusal::WrongActor);
        }
        if self.round.is_over() {
            return Err(Refusal::GameOver);
        }
        self.round.has_stand_in = true;
        Ok(())
    }

    pub(super) fn take_back(&mut self) -> Result<(), Refusal> {
        let ending = self.round.ending();
        // On a copy, since any of the steps may be refused.
        let mut after = self.clone();
        after.round.undo()?;
        let undoes_a_move = after.round.move_count() < self.round.move_count();
        if undoes_a_move && after.computer_to_move().is_some() {
            after.round.undo()?;
        }
        if self.round.is_reviewed {
            after.pay_for_review(ending.and_then(Ending::loser))?;
        }
        // The terms may have changed while the game was over.
        after.round.set_clocks(self.terms.clocks);
        *self = after;
        Ok(())
    }

    /// To play on after the review is to have had a hint. It is the loser's, who gains by it.
    fn pay_for_review(&mut self, loser: Option<Disc>) -> Result<(), Refusal> {
        let payer = match loser {
            Some(loser) if self.computer_on(loser).is_none() => loser,
            _ => self.person_at_turn(),
        };
        let limit = self.terms.seats[payer].hint_limit;
        let paid = if payer == self.person_at_turn() {
            self.round.pay_for_turn(payer, limit)
        } else {
            self.round.pay_hint(payer, limit)
        };
        paid.or(Err(Refusal::SeenTheReview(payer)))
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        self.round.redo()?;
        if self.computer_to_move().is_some() && self.round.can_redo() {
            // Only a file that was edited has a move there that fails. The computer then chooses.
            self.round.redo().ok();
        }
        Ok(())
    }

    pub(super) fn deal(&mut self, opening: Game) -> Result<(), Refusal> {
        let is_for_this_board = opening.truncated(0) == *self.game();
        if !self.awaits_opening() || !is_for_this_board || opening.outcome().is_some() {
            return Err(Refusal::NoOpeningWanted);
        }
        let helped = self.terms.due_head_start().map(|start| start.helped);
        self.resize_head_start(opening.moves().len());
        self.round.deal(opening, helped);
        Ok(())
    }

    /// To what has been dealt, so that it goes on from there.
    pub(super) fn resize_head_start(&mut self, discs: usize) {
        if let Some(start) = &mut self.terms.head_start
            && start.discs > 0
        {
            start.discs = discs;
        }
    }

    pub(super) fn load(
        &mut self,
        game: Game,
        origin: Origin,
        report: &mut Report,
    ) -> Result<(), Refusal> {
        if self.is_in_play(&game, origin) {
            return Err(Refusal::AlreadyInPlay);
        }
        if let Some(step) = self.move_leading_to(&game, origin) {
            return self.round.play(step);
        }
        self.start_round(Round::new(game, origin), report);
        if self.round.is_over() {
            report.events.push(Event::Game(self.record()));
        }
        Ok(())
    }

    /// An even opening is played again, with the roles exchanged.
    pub(super) fn next_game(&mut self, report: &mut Report) {
        if let Origin::Dealt { discs, is_second_use: false } = self.round.origin()
            && self.terms.opening == Opening::Even
            && self.terms.head_start.is_none()
        {
            let opening = with_other_starter(&self.game().truncated(discs));
            let origin = Origin::Dealt { discs, is_second_use: true };
            self.start_round(Round::new(opening, origin), report);
        } else {
            self.fresh_board(self.next_starter(), report);
        }
    }

    pub(super) fn fresh_board(&mut self, first: Disc, report: &mut Report) {
        self.start_round(Round::empty(self.terms.rules, first), report);
    }

    pub(super) fn new_match(&mut self, report: &mut Report) {
        self.fresh_board(self.terms.starter.of_first_game(), report);
        self.give_up_score(report);
    }

    /// Keeps the old round's result, unless it has ended the match. Returns that round.
    pub(super) fn replace_round(&mut self, round: Round) -> Round {
        if let (Some(start), Some(winner)) =
            (&mut self.terms.head_start, self.round.ending().and_then(Ending::winner))
            && self.round.is_scored()
            && (start.discs == 0 || matches!(self.round.origin(), Origin::HeadStart(_)))
        {
            start.follow(winner);
        }
        if self.winner().is_some() {
            self.restart_score();
        } else {
            self.earlier = self.tally();
        }
        self.terms.rules = round.game.rules();
        let old = std::mem::replace(&mut self.round, round);
        self.round.set_clocks(self.terms.clocks);
        old
    }

    fn start_round(&mut self, round: Round, report: &mut Report) {
        self.record_if_under_way(report);
        self.replace_round(round);
    }

    /// For a game that is about to be dropped.
    fn record_if_under_way(&self, report: &mut Report) {
        if self.round.is_under_way() {
            report.events.push(Event::Game(self.record()));
            report.abandons_game = true;
        }
    }

    fn give_up_score(&mut self, report: &mut Report) {
        if self.earlier.games() > 0 {
            report.lost_score = Some(self.earlier.clone());
            self.restart_score();
        }
    }

    fn restart_score(&mut self) {
        self.earlier = Tally::default();
        self.key = MatchKey::fresh();
    }

    /// Goes on to the next game, if the round is over.
    pub fn move_on(&mut self) {
        if self.round.is_over() {
            self.next_game(&mut Report::default());
        }
    }

    /// The same two players play on under other terms.
    pub(super) fn set_terms(&mut self, terms: Terms, report: &mut Report) {
        let ends_match = self.is_ended_by(&terms);
        let is_unplayed = !self.round.is_over() && !self.round.is_under_way();
        let has_new_starter =
            terms.starter != self.terms.starter && terms.starter.fixed().is_some();
        let has_new_start = has_new_starter
            || terms.opening != self.terms.opening
            || terms.head_start != self.terms.head_start;
        let needs_new_round = terms.rules != self.terms.rules
            || (self.round.is_over() && ends_match)
            || (is_unplayed && has_new_start);
        if needs_new_round {
            // The round that ends is scored under the terms that it was played by.
            let first = terms.starter.fixed().unwrap_or(self.starter_in_its_place());
            self.start_round(Round::empty(terms.rules, first), report);
        }
        if ends_match {
            self.give_up_score(report);
        }
        self.round.set_clocks(terms.clocks);
        self.terms = terms;
    }

    /// The score starts from 0. A game that is under way goes on.
    pub(super) fn end_early(&mut self, report: &mut Report) {
        if self.round.is_over() {
            self.fresh_board(self.next_starter(), report);
        }
        self.give_up_score(report);
    }

    /// A match of a set length starts from 0. It also ends if it is cut to what has been reached.
    fn is_ended_by(&self, terms: &Terms) -> bool {
        let Some(target) = terms.target() else { return false };
        let is_reached = self.tally().first_to(target).is_some();
        terms.best_of != self.terms.best_of && (self.terms.best_of.is_none() || is_reached)
    }

    /// Each takes their discs, their score and their handicaps along.
    pub(super) fn swap_colours(&mut self) {
        self.key.is_swapped = !self.key.is_swapped;
        self.terms.swap_colours();
        self.earlier.swap_colours();
        self.round.swap_colours();
    }

    /// Gives its two players the colours that they have here.
    pub fn seat_as(&mut self, players: &ByColour<Player>) {
        if !self.is_seated_as(players) {
            self.swap_colours();
        }
        // Someone who went by a colour is still that player in the other seat.
        for colour in Disc::ALL {
            if let Player::Person(name) = &players[colour] {
                self.terms.name_seat(colour, Some(name.clone()));
            }
        }
    }

    pub fn rename(&mut self, from: &Name, to: &Name) {
        self.terms.rename(from, to);
    }

    /// Takes over an older match that has turned out to be between the same two players: its score,
    /// which is returned, and its game unless this match has one.
    pub fn absorb(&mut self, mut older: Self) -> Tally {
        older.move_on();
        if older.round.is_begun() {
            self.move_on();
        }
        older.seat_as(&self.players());
        self.earlier.absorb(&older.earlier);
        self.run_on_if_decided();
        if older.round.is_begun() && !self.round.is_begun() {
            self.replace_round(older.round);
        }
        older.earlier
    }

    /// A score that does not fit the match's length is kept, and the length is dropped.
    pub(super) fn run_on_if_decided(&mut self) {
        if self.terms.target().is_some_and(|target| self.earlier.first_to(target).is_some()) {
            self.terms.best_of = None;
        }
    }
}
