//! The worth of moves: exact wherever the solver can tell, and from a bounded look ahead elsewhere.

use connect4::rules::variant::{Game, Move, Rules};
use connect4::solver::{Cancel, SolveError, Solver, Verdict};

use super::lookahead::Lookahead;
use super::{Evaluation, Scores, after, ordered_moves};

/// About a fifth of a second of looking ahead.
const LOOKAHEAD_NODES: u64 = 3_000_000;

/// About a third of a second for the solver, on the boards where it might take for ever.
fn node_limit(rules: Rules) -> Option<u64> {
    let per_core = match (rules.columns() * rules.rows(), rules.connect()) {
        _ if rules == Rules::CLASSIC => return None,
        (..=45, 4) => 1_000_000,
        (_, 4) => 600_000,
        (_, _) => 250_000,
    };
    Some(per_core * std::thread::available_parallelism().map_or(1, usize::from).min(8) as u64)
}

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

    /// What `ask` gets from the solver, or `None` if there is no proof within the limit.
    fn prove<T>(
        &mut self,
        rules: Rules,
        ask: impl FnOnce(&mut Solver, &Cancel) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        self.solver.limit_nodes(node_limit(rules));
        match ask(&mut self.solver, &self.cancel) {
            Err(SolveError::NodeLimit | SolveError::PopOut) => Ok(None),
            answer => answer.map(Some),
        }
    }

    pub fn scores(&mut self, game: &Game) -> Result<Scores, SolveError> {
        self.report_scores(game, |_, _| ())
    }

    /// `report` gets each worth as soon as it is final.
    pub fn report_scores(
        &mut self,
        game: &Game,
        mut report: impl FnMut(Move, Evaluation),
    ) -> Result<Scores, SolveError> {
        let is_sure_to_finish = game.rules() == Rules::CLASSIC;
        let exact = self.prove(game.rules(), |solver, cancel| {
            let score = |step| {
                let points = -solver.variant_points(&after(game, step), cancel)?;
                let evaluation = Evaluation::of_points(points, game);
                if is_sure_to_finish {
                    report(step, evaluation);
                }
                Ok((step, evaluation))
            };
            ordered_moves(game).into_iter().map(score).collect::<Result<_, _>>().map(Scores)
        })?;
        let scores = exact.map_or_else(|| self.look_ahead(game, u8::MAX), Ok)?;
        if !is_sure_to_finish {
            scores.0.iter().for_each(|&(step, evaluation)| report(step, evaluation));
        }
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
        if let Some(moves) =
            self.prove(game.rules(), |solver, cancel| wins(game, solver, cancel))?
        {
            return Ok(moves);
        }
        let scores = self.look_ahead(game, u8::MAX)?.0.into_iter();
        Ok(scores.filter(|(_, evaluation)| evaluation.is_win()).map(|(step, _)| step).collect())
    }

    /// For each of these moves, how many replies win; 0 for all if that is not proved in time.
    pub fn refutations(&mut self, game: &Game, moves: &[Move]) -> Result<Vec<usize>, SolveError> {
        let counts = self.prove(game.rules(), |solver, cancel| {
            moves.iter().map(|&step| Ok(wins(&after(game, step), solver, cancel)?.len())).collect()
        })?;
        Ok(counts.unwrap_or_else(|| vec![0; moves.len()]))
    }

    /// For a classic game.
    pub fn verdicts(&mut self, game: &Game) -> Result<Vec<(Move, Verdict)>, SolveError> {
        self.prove(game.rules(), |solver, cancel| verdicts(game, solver, cancel))?
            .ok_or(SolveError::NodeLimit)
    }

    /// The same for one move.
    pub fn verdict_of(&mut self, game: &Game, step: Move) -> Result<Verdict, SolveError> {
        self.prove(game.rules(), |solver, cancel| verdict_of(game, step, solver, cancel))?
            .ok_or(SolveError::NodeLimit)
    }

    pub fn is_proved_draw(&mut self, game: &Game) -> Result<bool, SolveError> {
        let verdict =
            self.prove(game.rules(), |solver, cancel| solver.variant_verdict(game, cancel));
        Ok(verdict? == Some(Verdict::Draw))
    }

    /// The worth of the position for the mover, unless the game is over.
    pub fn evaluation(&mut self, game: &Game) -> Result<Option<Evaluation>, SolveError> {
        if game.outcome().is_some() {
            return Ok(None);
        }
        match self.prove(game.rules(), |solver, cancel| solver.variant_points(game, cancel))? {
            Some(points) => Ok(Some(Evaluation::of_points(points, game))),
            None => Ok(self.look_ahead(game, u8::MAX)?.evaluation()),
        }
    }
}

fn verdict_of(
    game: &Game,
    step: Move,
    solver: &mut Solver,
    cancel: &Cancel,
) -> Result<Verdict, SolveError> {
    Ok(match solver.variant_verdict(&after(game, step), cancel)? {
        Verdict::Win => Verdict::Loss,
        Verdict::Draw => Verdict::Draw,
        Verdict::Loss => Verdict::Win,
    })
}

/// For each move, from the middle outwards.
fn verdicts(
    game: &Game,
    solver: &mut Solver,
    cancel: &Cancel,
) -> Result<Vec<(Move, Verdict)>, SolveError> {
    let verdict = |step| Ok((step, verdict_of(game, step, solver, cancel)?));
    ordered_moves(game).into_iter().map(verdict).collect()
}

fn wins(game: &Game, solver: &mut Solver, cancel: &Cancel) -> Result<Vec<Move>, SolveError> {
    let all = verdicts(game, solver, cancel)?.into_iter();
    Ok(all.filter(|&(_, verdict)| verdict == Verdict::Win).map(|(step, _)| step).collect())
}
