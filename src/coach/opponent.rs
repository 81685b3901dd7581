//! The computer's levels.

use connect4::rules::Disc;
use connect4::rules::variant::{Board, Game, Move};
use connect4::solver::SolveError;
use fastrand::Rng;

use super::threat::winning_moves;
use super::{Engine, Evaluation, Scores, after};
use crate::model::Level;

/// The computer's move, unless the game is over. It depends only on the game, level and seed,
/// except where the strongest level runs out of time for a proof.
pub fn choose_move(
    game: &Game,
    level: Level,
    seed: u64,
    engine: &mut Engine,
) -> Result<Option<Move>, SolveError> {
    let mix = |seed: u64, step: &Move| {
        Rng::with_seed(seed).u64(..) ^ (step.number() + 16 * usize::from(step.is_pop())) as u64
    };
    let rng = &mut Rng::with_seed(game.moves().iter().fold(seed, mix));
    // What it sees, and how much chance is in its choice among the moves that look alike.
    let (scores, whim) = match level {
        Level::Easy => (engine.look_ahead(game, if rng.u32(..100) < 88 { 2 } else { 1 })?, 1000),
        Level::Medium => (engine.look_ahead(game, 4)?, 60),
        Level::Hard => (engine.look_ahead(game, 10)?, 22),
        Level::Perfect => (engine.scores(game)?, 8),
    };
    let best = scores.best_moves();
    if level == Level::Perfect && scores.horizon().is_none() {
        return Ok(rng.choice(perfect_moves(game, &scores, engine)?));
    }
    if game.moves().len() < 2 {
        return Ok(first_move(game, level, best, rng));
    }
    // A pop gives up a disc, which people do only for a reason.
    let reluctance = |step: Move| if step.is_pop() { whim / 2 + 10 } else { 0 };
    Ok(best
        .into_iter()
        .max_by_key(|&step| appeal(game, step) - reluctance(step) + rng.i32(0..whim)))
}

/// People mostly start in the middle, and more so the better they are.
fn first_move(game: &Game, level: Level, moves: Vec<Move>, rng: &mut Rng) -> Option<Move> {
    let decay: f64 = match level {
        Level::Easy => 0.6,
        Level::Medium => 0.3,
        Level::Hard | Level::Perfect => 0.18,
    };
    let weight = |step: &Move| {
        decay.powi((2 * step.column() + 1).abs_diff(game.rules().columns()) as i32 / 2)
    };
    let mut lot = rng.f64() * moves.iter().map(weight).sum::<f64>();
    let drawn = moves.iter().find(|step| {
        lot -= weight(step);
        lot < 0.0
    });
    drawn.or(moves.first()).copied()
}

/// How good a move looks at a glance: the lines it builds and spoils, less what it hands over.
fn appeal(game: &Game, step: Move) -> i32 {
    let (mover, next) = (game.turn(), after(game, step).board());
    let on_top = next.after(mover.other(), Move::drop(step.column()));
    let handed_over = on_top.map_or(0, |later| prospects(&next, mover) - prospects(&later, mover));
    prospects(&next, mover) - handed_over / 2
}

/// The lines still open to the player, less the opponent's, weighted by how full they are.
fn prospects(board: &Board, player: Disc) -> i32 {
    let length = board.rules().connect();
    let of = |player: Disc| -> i32 {
        let open = (board.discs(player) | board.empty()).lines(length);
        let discs = open.map(|line| (line & board.discs(player)).len().min(length - 1));
        discs.filter(|&discs| discs > 0).map(|discs| 2 * 3i32.pow(discs as u32 - 1)).sum()
    };
    of(player) - of(player.other())
}

/// The most central best move. Even when a second four follows, a block is the defence that the
/// opponent can still miss.
pub fn best_defence(game: &Game, scores: &Scores) -> Option<Move> {
    let best = scores.best_moves();
    let block =
        winning_moves(&game.board(), game.turn().other()).find(|block| best.contains(block));
    block.or(best.first().copied())
}

/// The quickest wins, or the draws, or the longest defences with the fewest refutations.
fn perfect_moves(
    game: &Game,
    scores: &Scores,
    engine: &mut Engine,
) -> Result<Vec<Move>, SolveError> {
    let best = scores.best_moves();
    match scores.best() {
        Some((_, Evaluation::Loss(1))) => Ok(Vec::from_iter(best_defence(game, scores))),
        Some((_, Evaluation::Loss(_))) if best.len() > 1 => {
            let counts = engine.refutations(game, &best)?;
            let fewest = counts.iter().min();
            Ok(best
                .iter()
                .zip(&counts)
                .filter(|&(_, count)| Some(count) == fewest)
                .map(|(&step, _)| step)
                .collect())
        }
        _ => Ok(best),
    }
}
