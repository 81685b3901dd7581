//! The wins within reach of each move, and nothing beyond. It follows any rules.

use connect4::rules::{Game, Outcome};
use connect4::solver::{Cancel, SolveError, Solver};

use super::{Evaluation, Result, Scores, after, ordered_moves};

/// A question that takes no more is asked even once the nodes are spent.
const REMEMBERED_NODES: u64 = 32;

#[derive(Clone, Copy)]
pub struct Limits {
    pub plies: u8,
    pub nodes: u64,
}

/// Looks further and further after each move. Once the nodes are spent, a move goes on only while
/// the solver remembers the answers, so some may get further than others.
pub fn look_ahead(
    game: &Game,
    limits: Limits,
    solver: &mut Solver,
    cancel: &Cancel,
) -> Result<Scores> {
    let last_node = solver.nodes().saturating_add(limits.nodes);
    let moves = ordered_moves(game);
    let mut scores =
        Scores(moves.iter().map(|&step| (step, Evaluation::Open { plies: 0 })).collect());
    let games: Vec<_> = moves.iter().map(|&step| after(game, step)).collect();
    for plies in 1..=limits.plies {
        for ((_, evaluation), next) in scores.0.iter_mut().zip(&games) {
            if evaluation.horizon() != Some(plies - 1) {
                continue;
            }
            solver
                .limit_nodes(Some(last_node.saturating_sub(solver.nodes()).max(REMEMBERED_NODES)));
            match evaluate(next, plies, solver, cancel) {
                Ok(deeper) => *evaluation = deeper,
                Err(SolveError::NodeLimit) => {}
                Err(error) => return Err(error),
            }
        }
    }
    Ok(scores)
}

/// The move that has led to `next`, which was still open with one ply less.
fn evaluate(next: &Game, plies: u8, solver: &mut Solver, cancel: &Cancel) -> Result<Evaluation> {
    let plies_left = u32::from(plies) - 1;
    let fills_board = !next.rules().pop_out() && plies_left as usize >= next.board().empty().len();
    Ok(if solver.can_force_win(next, next.turn().other(), plies_left, cancel)? {
        Evaluation::Win(plies.div_ceil(2))
    } else if solver.can_force_win(next, next.turn(), plies_left, cancel)? {
        Evaluation::Loss(plies / 2)
    } else if fills_board || next.outcome() == Some(Outcome::Draw) {
        Evaluation::Draw
    } else {
        Evaluation::Open { plies }
    })
}
