//! The match of one pair of players.

use connect4::rules::{ByColour, Disc, Game, Move};

use crate::model::{
    Ending, Level, MatchId, Opening, Origin, Player, Record, Round, SessionId, Starter, Tally,
    Terms, id,
};

/// Ties a game to the score that it counts for, though its players may change colours later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchKey {
    pub id: MatchId,
    /// Each player has the colour that the other began the match with.
    pub is_swapped: bool,
}

impl MatchKey {
    pub(super) fn fresh() -> Self {
        Self { id: MatchId(id::random()), is_swapped: false }
    }
}

/// Two players' terms, their score and their game.
///
/// The round is played under the terms' rules. The games before it never decide the match, so
/// taking its result back always opens the match again.
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    pub(super) session_id: SessionId,
    /// Another, whenever the score starts from 0.
    pub(super) key: MatchKey,
    pub(super) terms: Terms,
    /// The score before the round.
    pub(super) earlier: Tally,
    pub(super) round: Round,
}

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

    /// The same match to the store, under these terms and in this round.
    pub fn with(&self, terms: Terms, round: Round) -> Self {
        Self::restore(terms, self.earlier.clone(), round).stored_as(self.session_id, self.key)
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
        ByColour::from_fn(|colour| match &self.terms.seats[colour].name {
            _ if self.computer_on(colour).is_some() => "Computer",
            Some(name) if self.terms.computer_on(colour).is_none() => name.as_str(),
            _ => colour.name(),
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
    pub(super) fn next_starter(&self) -> Disc {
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

fn is_same_game(game: &Game, read: &Game, origin: Origin) -> bool {
    let is_only_a_board = origin.made_up() > 0 && origin.made_up() >= read.moves().len();
    if is_only_a_board { game.board() == read.board() } else { game == read }
}
