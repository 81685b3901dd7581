//! Evaluates moves: exactly wherever the solver can tell, and by a bounded look ahead elsewhere.

use connect4::rules::variant::{Game, Move, Rules};
use connect4::solver::{Cancel, SolveError, Solver, Verdict};

use super::lookahead::Lookahead;
use super::{Evaluation, Scores, after, ordered_moves};

/// About a fifth of a second of looking ahead.
const LOOKAHEAD_NODES: u64 = 3_000_000;
/// The solver's nodes are the unit of effort, and each costs about this many of the look ahead's.
const LOOKAHEAD_NODES_PER_EFFORT: u64 = 4;
/// A look ahead that only its budget of nodes ends.
const AS_FAR_AS_POSSIBLE: u8 = u8::MAX;
/// The most cores that raise the solver's limit.
const MAX_CORES: usize = 8;
/// Up to this many squares, the solver gets through more nodes in its time.
const SMALL_BOARD: usize = 45;

/// About a third of a second for the solver, on the boards where it might take for ever.
fn node_limit(rules: Rules) -> Option<u64> {
    if rules == Rules::CLASSIC {
        return None;
    }
    let is_small = rules.columns() * rules.rows() <= SMALL_BOARD;
    let nodes_per_core = match rules.connect() {
        4 if is_small => 1_000_000,
        4 => 600_000,
        _ => 250_000,
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    Some(nodes_per_core * cores.min(MAX_CORES) as u64)
}

/// The solver, with the look ahead to fall back on. On the classic board the solver has no limit,
/// so every answer there is proved.
#[derive(Default)]
pub struct Engine {
    solver: Solver,
    pub cancel: Cancel,
    lookahead_nodes: u64,
}

impl Engine {
    /// The positions searched so far, as a measure of effort.
    pub fn effort(&self) -> u64 {
        self.solver.nodes() + self.lookahead_nodes / LOOKAHEAD_NODES_PER_EFFORT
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

    /// `report` gets each evaluation as soon as it is final.
    pub fn report_scores(
        &mut self,
        game: &Game,
        mut report: impl FnMut(Move, Evaluation),
    ) -> Result<Scores, SolveError> {
        let is_sure_to_finish = game.rules() == Rules::CLASSIC;
        let exact = self.prove(game.rules(), |solver, cancel| {
            let mut scores = Vec::new();
            for step in ordered_moves(game) {
                let points = -solver.variant_points(&after(game, step), cancel)?;
                let evaluation = Evaluation::of_points(points, game);
                if is_sure_to_finish {
                    report(step, evaluation);
                }
                scores.push((step, evaluation));
            }
            Ok(Scores(scores))
        })?;
        let scores = match exact {
            Some(scores) => scores,
            None => self.look_ahead(game, AS_FAR_AS_POSSIBLE)?,
        };
        if !is_sure_to_finish {
            for &(step, evaluation) in &scores.0 {
                report(step, evaluation);
            }
        }
        Ok(scores)
    }

    /// What can be seen within `plies` moves, or within as many as the time allows.
    pub fn look_ahead(&mut self, game: &Game, plies: u8) -> Result<Scores, SolveError> {
        let mut lookahead = Lookahead::new(game, LOOKAHEAD_NODES, &self.cancel);
        let scores = lookahead.deepen(&ordered_moves(game), plies);
        self.lookahead_nodes += lookahead.nodes();
        self.check_cancelled()?;
        Ok(scores)
    }

    /// The moves that are proved to win, which is quicker to find than how soon they do.
    pub fn winning_moves(&mut self, game: &Game) -> Result<Vec<Move>, SolveError> {
        let proved = self.prove(game.rules(), |solver, cancel| wins(game, solver, cancel))?;
        match proved {
            Some(moves) => Ok(moves),
            None => Ok(self.look_ahead(game, AS_FAR_AS_POSSIBLE)?.moves_where(Evaluation::is_win)),
        }
    }

    /// For each of these moves, how many replies win; 0 for all if that is not proved in time.
    pub fn refutations(&mut self, game: &Game, moves: &[Move]) -> Result<Vec<usize>, SolveError> {
        let counts = self.prove(game.rules(), |solver, cancel| {
            let mut counts = Vec::new();
            for &step in moves {
                counts.push(wins(&after(game, step), solver, cancel)?.len());
            }
            Ok(counts)
        })?;
        Ok(counts.unwrap_or_else(|| vec![0; moves.len()]))
    }

    /// Each move's verdict for the mover, in a classic game.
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
            self.prove(game.rules(), |solver, cancel| solver.variant_verdict(game, cancel))?;
        Ok(verdict == Some(Verdict::Draw))
    }

    /// The evaluation of the position for the mover, unless the game is over.
    pub fn evaluation(&mut self, game: &Game) -> Result<Option<Evaluation>, SolveError> {
        if game.outcome().is_some() {
            return Ok(None);
        }
        match self.prove(game.rules(), |solver, cancel| solver.variant_points(game, cancel))? {
            Some(points) => Ok(Some(Evaluation::of_points(points, game))),
            None => Ok(self.look_ahead(game, AS_FAR_AS_POSSIBLE)?.evaluation()),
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
    let mut verdicts = Vec::new();
    for step in ordered_moves(game) {
        verdicts.push((step, verdict_of(game, step, solver, cancel)?));
    }
    Ok(verdicts)
}

fn wins(game: &Game, solver: &mut Solver, cancel: &Cancel) -> Result<Vec<Move>, SolveError> {
    Ok(moves_with(Verdict::Win, &verdicts(game, solver, cancel)?))
}

pub fn moves_with(wanted: Verdict, verdicts: &[(Move, Verdict)]) -> Vec<Move> {
    verdicts.iter().filter(|&&(_, verdict)| verdict == wanted).map(|&(step, _)| step).collect()
}
