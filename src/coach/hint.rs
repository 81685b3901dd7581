use std::fmt;

use connect4::rules::{Column, Game};
use connect4::solver::{ColumnScores, Verdict};

use super::{after, best_columns, scored, winning_columns};

/// A best move, and the plainest reason for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub column: Column,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    WinsNow,
    BlocksFour,
    TwoThreats,
    OnlyWin(usize),
    QuickestWin(usize),
    OnlyDraw,
    HoldsDraw,
    HoldsOutLongest(usize),
}

impl Hint {
    /// `None` if the game is over, or if the hint needs scores that are not there yet.
    pub fn new(game: &Game, scores: Option<&ColumnScores>) -> Option<Self> {
        let mover = game.next_player()?;
        let urgent =
            |player, reason| Some(Self { column: winning_columns(game, player).next()?, reason });
        urgent(mover, Reason::WinsNow)
            .or_else(|| urgent(mover.other(), Reason::BlocksFour))
            .or_else(|| Self::from_scores(game, scores?))
    }

    fn from_scores(game: &Game, scores: &ColumnScores) -> Option<Self> {
        let &(column, best) = best_columns(scores).first()?;
        let is_only =
            scored(scores).filter(|(_, score)| score.verdict() == best.verdict()).count() == 1;
        let moves = best.moves_to_win().unwrap_or(0);
        let reason = match best.verdict() {
            Verdict::Win if moves == 2 && makes_two_threats(game, column) => Reason::TwoThreats,
            Verdict::Win if is_only => Reason::OnlyWin(moves),
            Verdict::Win => Reason::QuickestWin(moves),
            Verdict::Draw if is_only => Reason::OnlyDraw,
            Verdict::Draw => Reason::HoldsDraw,
            Verdict::Loss => Reason::HoldsOutLongest(moves),
        };
        Some(Self { column, reason })
    }
}

/// Two side by side, or one on top of the other.
fn makes_two_threats(game: &Game, column: Column) -> bool {
    let mover = game.turn();
    let next = after(game, column);
    winning_columns(&next, mover)
        .next()
        .is_some_and(|block| winning_columns(&after(&next, block), mover).next().is_some())
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Try column {}: ", self.column)?;
        match self.reason {
            Reason::WinsNow => write!(f, "it wins now."),
            Reason::BlocksFour => write!(f, "it blocks a four."),
            Reason::TwoThreats => write!(f, "it makes two threats."),
            Reason::OnlyWin(moves) => write!(f, "it is the only move that wins, in {moves}."),
            Reason::QuickestWin(moves) => write!(f, "it wins in {moves}, and nothing is quicker."),
            Reason::OnlyDraw => write!(f, "it is the only move that holds the draw."),
            Reason::HoldsDraw => write!(f, "it holds the draw."),
            Reason::HoldsOutLongest(moves) => {
                write!(f, "it holds out longest, but loses in {moves}.")
            }
        }
    }
}
