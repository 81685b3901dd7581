//! One puzzle on the board.

use super::{PuzzleEnd, Solving};
use crate::coach::{Assessment, Puzzle, Telling};

pub struct OpenPuzzle {
    pub puzzle: Puzzle,
    /// The player has missed it before.
    pub is_repeat: bool,
    pub solving: Solving,
}

impl OpenPuzzle {
    pub(super) fn new(puzzle: Puzzle, is_repeat: bool) -> Self {
        let start = puzzle.situation.game.clone();
        let solving = Solving::new(start, puzzle.challenge(), puzzle.solution.step);
        Self { puzzle, is_repeat, solving }
    }

    /// What is shown once it has ended.
    pub fn telling(&self) -> Option<Telling> {
        let puzzle = &self.puzzle;
        let game = self.solving.exercise.game();
        let solution = || puzzle.solution.tell(&puzzle.situation.game);
        Some(match self.solving.end()? {
            PuzzleEnd::AnswerShown => puzzle.defence(puzzle.solution.step).unwrap_or_else(solution),
            PuzzleEnd::Assessed(Assessment::Done) => {
                let first = self.solving.exercise.moves()[0];
                puzzle.defence(first).unwrap_or_else(|| Telling::silent(game))
            }
            PuzzleEnd::Assessed(other) => other.refutation(game).unwrap_or_else(solution),
        })
    }
}
