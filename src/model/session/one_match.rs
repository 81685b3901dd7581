//! The match of one pair of players.

use connect4::rules::{ByColour, Disc, Game, Move};

use super::{Refusal, Report};
use crate::model::round::with_other_starter;
use crate::model::{
    Ending, Event, Level, MatchId, Name, Occupant, Opening, Origin, Player, Record, Round,
    SessionId, Starter, Tally, Terms, id,
};

/// Ties a game to the score that it counts for, though its players may change colours later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchKey {
    pub id: MatchId,
    /// Each player has the colour that the other began the match with.
    pub is_swapped: bool,
}

impl MatchKey {
    fn fresh() -> Self {
        Self { id: MatchId(id::random()), is_swapped: false }
    }
}

/// Two players' terms, their score and their game.
///
/// The round is played under the terms' rules. The games before it never decide the match, so
/// taking its result back always opens the match again.
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    session_id: SessionId,
    /// Another, whenever the score starts from 0.
    key: MatchKey,
    terms: Terms,
    /// The score before the round.
    earlier: Tally,
    round: Round,
}

/// What anyone may see.
impl Match {
    /// It is new to the store, unless [`Self::stored_as`] follows.
    pub fn restore(terms: Terms, earlier: Tally, mut round: Round) -> Self {
        round.set_clocks(terms.clocks);
        let terms = Terms { rules: round.game.rules(), ..terms };
        let session_id = SessionId::random();
        let mut restored = Self { session_id, key: MatchKey::fresh(), terms, earlier, round };
        restored.run_on_if_decided();
        restored
    }

    pub fn new(terms: Terms, first: Disc) -> Self {
        let round = Round::empty(terms.rules, first);
        Self::restore(terms, Tally::default(), round)
    }

    pub fn stored_as(self, session_id: SessionId, key: MatchKey) -> Self {
        Self { session_id, key, ..self }
    }

    pub fn session_id(&self) -> SessionId {
        self.session_id
    }

    pub fn key(&self) -> MatchKey {
        self.key
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn earlier(&self) -> &Tally {
        &self.earlier
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn game(&self) -> &Game {
        &self.round.game
    }

    pub fn players(&self) -> ByColour<Player> {
        self.terms.players()
    }

    /// A person with no name goes by their colour.
    pub fn names(&self) -> ByColour<&str> {
        ByColour::from_fn(|colour| {
            let seat = &self.terms.seats[colour];
            match (seat.occupant, &seat.name) {
                (Occupant::Person, Some(name)) => name.as_str(),
                (Occupant::Computer(_), _) if self.computer_on(colour).is_some() => "Computer",
                _ => colour.name(),
            }
        })
    }

    /// The round as the history has it.
    pub fn record(&self) -> Record {
        let mut record = Record::of(&self.round);
        if self.round.is_earned {
            record.players = Some(self.players());
            record.in_match = Some(self.key);
            record.wins_match = self.winner().is_some();
        }
        record
    }

    /// The score, with the round's result while it has one.
    pub fn tally(&self) -> Tally {
        let mut tally = self.earlier.clone();
        if let Some(ending) = self.round.ending()
            && self.round.is_scored()
        {
            tally.add(ending.winner());
        }
        tally
    }

    /// Who has won the match.
    pub fn winner(&self) -> Option<Disc> {
        self.tally().first_to(self.terms.target()?)
    }

    /// Whether winning the game in play wins the match, in a match of more than one.
    pub fn is_match_point(&self, player: Disc) -> bool {
        let Some(target) = self.terms.target() else { return false };
        !self.round.is_over() && target > 1 && self.earlier.wins[player] + 1 == target
    }

    /// The computer's level, if it makes this colour's moves in this game.
    pub fn computer_on(&self, colour: Disc) -> Option<Level> {
        if self.round.has_stand_in { None } else { self.terms.computer_on(colour) }
    }

    pub fn computer_to_move(&self) -> Option<Level> {
        self.computer_on(self.round.mover()?)
    }

    /// Who is meant by a key that names nobody: the player to move, or the computer's opponent.
    pub fn person_at_turn(&self) -> Disc {
        let turn = self.game().turn();
        if self.computer_on(turn).is_some() { turn.other() } else { turn }
    }

    pub fn awaits_opening(&self) -> bool {
        let is_untouched = self.round.move_count() == 0 && !self.round.is_begun();
        let is_wanted =
            self.terms.opening == Opening::Even || self.terms.due_head_start().is_some();
        is_wanted && is_untouched && !self.round.is_over()
    }

    /// Whether a game that was read is the one in play. Of a board, only the discs are known.
    pub fn is_in_play(&self, read: &Game, origin: Origin) -> bool {
        is_same_game(self.game(), read, origin)
    }

    /// The person's move that makes the game in play into one that was read, if one does.
    pub fn move_leading_to(&self, read: &Game, origin: Origin) -> Option<Move> {
        if self.round.is_over() || self.computer_to_move().is_some() || self.awaits_opening() {
            return None;
        }
        let game = self.game();
        let leads_there =
            |&step: &Move| game.after(step).is_ok_and(|next| is_same_game(&next, read, origin));
        game.legal_moves().find(leads_there)
    }

    /// Whether these are its two players, in whichever colours.
    pub fn is_between(&self, players: &ByColour<Player>) -> bool {
        self.is_seated_as(players) || self.is_seated_as(&players.clone().swapped())
    }

    pub(super) fn is_seated_as(&self, players: &ByColour<Player>) -> bool {
        let own = self.players();
        own.red.is(&players.red) && own.yellow.is(&players.yellow)
    }

    /// Whether its players would miss it.
    pub fn is_worth_keeping(&self) -> bool {
        self.tally().games() > 0 || self.round.is_begun()
    }

    /// Who starts the game after the round.
    fn next_starter(&self) -> Disc {
        let loser = self.round.ending().and_then(Ending::loser);
        match (self.terms.starter, loser) {
            (Starter::Red, _) => Disc::Red,
            (Starter::Yellow, _) => Disc::Yellow,
            (Starter::Loser, Some(loser)) => loser,
            (Starter::Alternate | Starter::Loser, _) => self.game().first().other(),
        }
    }

    /// Who starts a game that takes the round's place: it is played again, unless it is over.
    pub(super) fn starter_in_its_place(&self) -> Disc {
        if self.round.is_over() { self.next_starter() } else { self.game().first() }
    }
}

/// The steps of [`super::Session::apply`].
impl Match {
    /// The session goes on with a match under these terms, which Red starts.
    pub(super) fn start_anew(&mut self, terms: Terms) {
        *self = Self { session_id: self.session_id, ..Self::new(terms, Disc::Red) };
    }

    pub(super) fn round_mut(&mut self) -> &mut Round {
        &mut self.round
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
        self.round.deal(opening, self.terms.due_head_start().map(|start| start.helped));
        Ok(())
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
        older.seat_as(&self.players());
        self.earlier.absorb(&older.earlier);
        self.run_on_if_decided();
        if older.round.is_begun() && !self.round.is_begun() && !self.round.is_over() {
            self.replace_round(older.round);
        }
        older.earlier
    }

    /// A score that does not fit the match's length is kept, and the length is dropped.
    fn run_on_if_decided(&mut self) {
        if self.terms.target().is_some_and(|target| self.earlier.first_to(target).is_some()) {
            self.terms.best_of = None;
        }
    }
}

fn is_same_game(game: &Game, read: &Game, origin: Origin) -> bool {
    let is_only_a_board = origin.made_up() > 0 && origin.made_up() >= read.moves().len();
    if is_only_a_board { game.board() == read.board() } else { game == read }
}
