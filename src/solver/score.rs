use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;

use super::position::win_now;
use crate::rules::{Disc, Game};

/// How a position ends for the player to move, if both play perfectly.
///
/// ```
/// use connect4::solver::Verdict;
///
/// assert!(Verdict::Win > Verdict::Draw && Verdict::Draw > Verdict::Loss);
/// assert_eq!(Verdict::Loss.sign(), -1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The opponent can force a line.
    Loss,
    /// Neither player can force a line.
    Draw,
    /// The player can force a line.
    Win,
}

impl Verdict {
    /// -1, 0 or 1.
    pub const fn sign(self) -> i32 {
        match self {
            Self::Loss => -1,
            Self::Draw => 0,
            Self::Win => 1,
        }
    }

    pub(super) fn of(points: i32) -> Self {
        match points.cmp(&0) {
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Draw,
            Ordering::Greater => Self::Win,
        }
    }
}

/// The exact value of a position, or of a move in it, for the player whose turn it is.
///
/// The winner takes the shortest way and the loser the longest. Moves are the winner's own, counted
/// from the position.
///
/// ```
/// use connect4::notation::parse_moves;
/// use connect4::rules::Disc;
/// use connect4::solver::{Cancel, Solver};
///
/// let score = Solver::default().score(&parse_moves("4455", Disc::Red)?, &Cancel::new())?;
/// assert_eq!(score.to_string(), "Red wins in 2 moves");
/// assert_eq!((score.winner(), score.moves_to_win(), score.points()), (Some(Disc::Red), Some(2), 18));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Score {
    points: i8,
    /// The empty squares of the position, from which the moves to a win are counted.
    empty: u8,
    player: Disc,
}

impl Score {
    pub(super) fn new(points: i32, game: &Game) -> Self {
        let empty = game.board().empty().len();
        Self { points: points as i8, empty: empty as u8, player: game.turn() }
    }

    /// Pascal Pons's number: 0 for a draw, and for a loss the negative of the winner's. A win with disc
    /// number p on n squares scores (n + 2 - p) / 2: on the classic board, 22 minus the winner's discs.
    pub fn points(self) -> i32 {
        self.points.into()
    }

    /// The player for whom the score counts.
    pub fn player(self) -> Disc {
        self.player
    }

    /// Win, draw or loss.
    pub fn verdict(self) -> Verdict {
        Verdict::of(self.points())
    }

    /// Who can force a line.
    pub fn winner(self) -> Option<Disc> {
        match self.verdict() {
            Verdict::Win => Some(self.player),
            Verdict::Draw => None,
            Verdict::Loss => Some(self.player.other()),
        }
    }

    /// How many more discs the winner drops: 0 if the line is already made.
    pub fn moves_to_win(self) -> Option<usize> {
        let mut empty = i32::from(self.empty);
        if self.winner()? != self.player {
            // The loser drops a disc first.
            empty -= 1;
        }
        // Each further move that the winner needs costs a point.
        let further_moves = win_now(empty) - self.points().abs();
        Some((further_moves + 1) as usize)
    }
}

/// The score of each move by column, with `None` where there is no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnScores(pub(super) Vec<Option<Score>>);

impl ColumnScores {
    /// Converts each, from left to right.
    pub fn map<T>(&self, convert: impl FnMut(Option<Score>) -> T) -> Vec<T> {
        self.0.iter().copied().map(convert).collect()
    }
}

impl Deref for ColumnScores {
    type Target = [Option<Score>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner().zip(self.moves_to_win()) {
            None => f.write_str("Draw"),
            Some((winner, 0)) => write!(f, "{winner} has won"),
            Some((winner, 1)) => write!(f, "{winner} wins in 1 move"),
            Some((winner, moves)) => write!(f, "{winner} wins in {moves} moves"),
        }
    }
}
