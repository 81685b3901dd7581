//! The computer's levels.

use connect4::rules::{Column, Disc, Game, Line};
use connect4::solver::{Cancel, SolveError, Solver, Verdict};
use fastrand::Rng;

use super::{Hint, after, best_columns, lookahead};
use crate::level::Level;

/// The computer's move, unless the game is over. It depends only on the game, level and seed.
pub fn choose_move(
    game: &Game,
    level: Level,
    seed: u64,
    solver: &mut Solver,
    cancel: &Cancel,
) -> Result<Option<Column>, SolveError> {
    let mix = |seed: u64, column: &Column| Rng::with_seed(seed).u64(..) ^ column.number() as u64;
    let rng = &mut Rng::with_seed(game.moves().iter().fold(seed, mix));
    // How many moves it sees, and how much chance is in its choice among those that look safe.
    let (plies, whim) = match level {
        Level::Easy => (if rng.u32(..100) < 88 { 2 } else { 1 }, 1000),
        Level::Medium => (4, 60),
        Level::Hard => (10, 22),
        Level::Perfect => return Ok(rng.choice(perfect_moves(game, solver, cancel)?)),
    };
    let mut scratch = game.clone();
    let choice = game.playable().max_by_key(|&column| {
        (
            lookahead::worth(&mut scratch, column, plies, cancel),
            appeal(game, column) + rng.i32(0..whim),
        )
    });
    if cancel.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(choice) }
}

/// How good a move looks at a glance: the lines it builds and spoils, less what it hands over.
fn appeal(game: &Game, column: Column) -> i32 {
    let mover = game.turn();
    let next = after(game, column);
    let handed_over = match next.playable().find(|&open| open == column) {
        Some(_) => prospects(&next, mover) - prospects(&after(&next, column), mover),
        None => 0,
    };
    prospects(&next, mover) - handed_over / 2
}

/// The lines still open to the player, less the opponent's, weighted by how full they are.
fn prospects(game: &Game, player: Disc) -> i32 {
    const BY_DISCS: [i32; 5] = [0, 2, 6, 18, 18];
    let worth = |line: &Line| {
        let discs = line.squares().map(|square| game.board().get(square));
        let count = |disc| discs.iter().filter(|&&found| found == Some(disc)).count();
        match (count(player), count(player.other())) {
            (own, 0) => BY_DISCS[own],
            (0, theirs) => -BY_DISCS[theirs],
            _ => 0,
        }
    };
    Line::all().iter().map(worth).sum()
}

/// The quickest wins, or the draws, or the longest defences with the fewest refutations.
fn perfect_moves(
    game: &Game,
    solver: &mut Solver,
    cancel: &Cancel,
) -> Result<Vec<Column>, SolveError> {
    // Even when a second four follows, a block is the defence that the opponent can still miss.
    if let Some(urgent) = Hint::new(game, None) {
        return Ok(vec![urgent.column]);
    }
    let best = best_columns(&solver.columns(game, cancel, |_, _| ())?);
    let mut candidates = Vec::new();
    for &(column, score) in &best {
        let mut refutations = 0;
        if score.verdict() == Verdict::Loss && best.len() > 1 {
            let next = after(game, column);
            for reply in next.playable() {
                refutations +=
                    usize::from(solver.verdict(&after(&next, reply), cancel)? == Verdict::Loss);
            }
        }
        candidates.push((column, refutations));
    }
    let fewest = candidates.iter().map(|&(_, refutations)| refutations).min();
    candidates.retain(|&(_, refutations)| Some(refutations) == fewest);
    Ok(candidates.into_iter().map(|(column, _)| column).collect())
}
