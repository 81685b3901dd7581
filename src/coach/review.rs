use connect4::rules::{Column, Disc, Game, Outcome};
use connect4::solver::{ColumnScores, Score, Verdict};

use super::moment::FORESEEABLE;
use super::{Moment, Names, best_columns, outcome_words};

/// One move beside the best that could have been played.
#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    /// Counted from 1.
    pub ply: usize,
    pub column: Column,
    pub score: Score,
    pub best: Score,
    /// From the middle outwards, and never empty.
    pub best_columns: Vec<Column>,
}

impl Judged {
    fn new(ply: usize, column: Column, scores: &ColumnScores) -> Option<Self> {
        let best = best_columns(scores);
        Some(Self {
            ply,
            column,
            score: scores[column.index()]?,
            best: best.first()?.1,
            best_columns: best.into_iter().map(|(column, _)| column).collect(),
        })
    }

    pub fn player(&self) -> Disc {
        self.score.player()
    }

    /// Whether a won game is still won, or a drawn one still drawn.
    pub fn kept_outcome(&self) -> bool {
        self.score.verdict() == self.best.verdict()
    }

    /// How the game stands after the move.
    pub fn standing(&self, names: Names) -> String {
        let Some((winner, moves)) = self.score.winner().zip(self.score.moves_to_win()) else {
            return "Best play now draws.".into();
        };
        match moves - usize::from(winner == self.player()) {
            0 => "That makes four.".into(),
            moves => format!("{} now wins in {moves}.", names[winner.index()]),
        }
    }

    /// What to tell a player who has just tried this move.
    pub fn feedback(&self) -> String {
        let praise = match self.score.verdict() {
            _ if !self.kept_outcome() => "There is a better move.",
            _ if self.score == self.best => "That is the best move.",
            Verdict::Win => "Good, though there is a quicker win.",
            _ => "Another move holds out longer.",
        };
        format!("Column {} {}. {praise}", self.column, outcome_words(self.score))
    }
}

/// A game's moves, judged as far as the scores are known.
#[derive(Debug)]
pub struct Review {
    moves: Vec<Option<Judged>>,
    outcome: Option<Outcome>,
}

impl Review {
    /// Asks for the scores of each position from the last to the first. Late positions are quick
    /// to solve, and fill the table with what the earlier ones need.
    pub fn new(game: &Game, mut scores_of: impl FnMut(&Game) -> Option<ColumnScores>) -> Self {
        let mut position = game.clone();
        let mut moves = Vec::new();
        while let Some(column) = position.undo() {
            let ply = position.moves().len() + 1;
            moves.push(scores_of(&position).and_then(|scores| Judged::new(ply, column, &scores)));
        }
        moves.reverse();
        Self { moves, outcome: game.outcome() }
    }

    /// The move with this number, from 1.
    pub fn get(&self, ply: usize) -> Option<&Judged> {
        self.moves.get(ply.checked_sub(1)?)?.as_ref()
    }

    pub fn judged(&self) -> impl DoubleEndedIterator<Item = &Judged> {
        self.moves.iter().flatten()
    }

    pub fn is_complete(&self) -> bool {
        self.moves.iter().all(Option::is_some)
    }

    /// How many of a player's moves kept the best outcome, and of how many.
    pub fn accuracy(&self, player: Disc) -> (usize, usize) {
        let own = || self.judged().filter(|judged| judged.player() == player);
        (own().filter(|judged| judged.kept_outcome()).count(), own().count())
    }

    /// The move after which the game was lost for good, and the errors whose consequence was
    /// nearest: at most three, in the order played.
    pub fn key_moments(&self) -> Vec<Moment> {
        const MOST: usize = 3;

        let decisive = self.decisive().map(|judged| judged.ply);
        let is_final = matches!(self.outcome, Some(Outcome::Win(_)));
        let moment =
            |judged: &Judged| Moment::new(judged, is_final && Some(judged.ply) == decisive);
        let mut moments: Vec<_> = self.judged().rev().filter_map(moment).collect();
        moments.sort_by_key(|moment| (Some(moment.judged.ply) != decisive, moment.distance()));
        let near = moments.iter().skip(1).take_while(|moment| moment.distance() <= FORESEEABLE);
        moments.truncate(MOST.min(1 + near.count()));
        moments.sort_by_key(|moment| moment.judged.ply);
        moments
    }

    /// What to say if no move lost the game.
    pub fn remark(&self, names: Names) -> Option<String> {
        let last = self
            .judged()
            .next_back()
            .filter(|_| self.is_complete() && self.decisive().is_none())?;
        match last.score.winner() {
            Some(winner) => Some(format!(
                "{} began with a winning move and never let the win slip.",
                names[winner.index()]
            )),
            None => {
                self.key_moments().is_empty().then(|| "Neither player let anything slip.".into())
            }
        }
    }

    /// The last move that changed the outcome, if the game then stayed won.
    fn decisive(&self) -> Option<&Judged> {
        let last_change = self.judged().rfind(|judged| !judged.kept_outcome());
        last_change.filter(|judged| judged.score.verdict() == Verdict::Loss)
    }
}
