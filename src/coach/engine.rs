//! The worth of moves: exact wherever the solver can tell, and from a bounded look ahead elsewhere.

use connect4::rules::variant::{Game, Move};
use connect4::solver::{Cancel, SolveError, Solver, Verdict};

use super::lookahead::Lookahead;
use super::{Scores, Worth, after, ordered_moves};

/// About a fifth of a second of looking ahead.
const LOOKAHEAD_NODES: u64 = 3_000_000;

#[derive(Default)]
pub struct Engine {
    solver: Solver,
    pub cancel: Cancel,
    looked_at: u64,
}

impl Engine {
    /// The positions searched so far, as a measure of effort.
    pub fn effort(&self) -> u64 {
        self.solver.nodes() + self.looked_at / 4
    }

    pub fn check_cancelled(&self) -> Result<(), SolveError> {
        if self.cancel.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(()) }
    }

    pub fn scores(&mut self, game: &Game) -> Result<Scores, SolveError> {
        self.report_scores(game, |_, _| ())
    }

    /// `report` gets each worth as soon as it is known.
    pub fn report_scores(
        &mut self,
        game: &Game,
        mut report: impl FnMut(Move, Worth),
    ) -> Result<Scores, SolveError> {
        let mut scores = Scores::default();
        if let Some(classic) = game.to_classic() {
            self.solver.columns(&classic, &self.cancel, |column, score| {
                let scored = (Move::drop(column.index()), Worth::of_points(score.points(), game));
                report(scored.0, scored.1);
                scores.0.push(scored);
            })?;
            return Ok(scores);
        }
        scores = self.look_ahead(game, u8::MAX)?;
        scores.0.iter().for_each(|&(step, worth)| report(step, worth));
        Ok(scores)
    }

    /// What can be seen within `plies` moves, or within as many as the time allows.
    pub fn look_ahead(&mut self, game: &Game, plies: u8) -> Result<Scores, SolveError> {
        let mut lookahead = Lookahead::new(game, LOOKAHEAD_NODES, &self.cancel);
        let scores = lookahead.deepen(&ordered_moves(game), plies);
        self.looked_at += lookahead.nodes();
        self.check_cancelled().map(|()| scores)
    }

    /// The moves that are proved to win, which is quicker to find than their worth.
    pub fn winning_moves(&mut self, game: &Game) -> Result<Vec<Move>, SolveError> {
        let mut winning = Vec::new();
        for step in ordered_moves(game) {
            let Some(next) = after(game, step).to_classic() else {
                let scores = self.scores(game)?.0.into_iter();
                return Ok(scores
                    .filter(|(_, worth)| worth.is_win())
                    .map(|(step, _)| step)
                    .collect());
            };
            winning.extend(
                (self.solver.verdict(&next, &self.cancel)? == Verdict::Loss).then_some(step),
            );
        }
        Ok(winning)
    }

    /// The worth of the position for the mover, unless the game is over.
    pub fn worth(&mut self, game: &Game) -> Result<Option<Worth>, SolveError> {
        match game.to_classic().filter(|_| game.outcome().is_none()) {
            Some(classic) => {
                let points = self.solver.score(&classic, &self.cancel)?.points();
                Ok(Some(Worth::of_points(points, game)))
            }
            None => Ok(self.scores(game)?.worth()),
        }
    }
}
