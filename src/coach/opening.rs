//! Even openings: a few random discs after which the game is a proved draw.

use std::ops::RangeInclusive;

use connect4::rules::Game;
use connect4::solver::SolveError;
use fastrand::Rng;

use super::{Engine, after, ordered_moves};

/// In the solver's nodes: about a second.
const MAX_EFFORT: u64 = 9_000_000;
const MAX_TRIES: usize = 200;
const DISCS: RangeInclusive<usize> = 2..=4;

/// Two to four discs on this empty board, or `None` if no draw could be proved in time.
pub fn even_opening(
    empty: &Game,
    seed: u64,
    engine: &mut Engine,
) -> Result<Option<Game>, SolveError> {
    // The solver proves no draw in PopOut.
    if empty.rules().pop_out() {
        return Ok(None);
    }
    let mut rng = Rng::with_seed(seed);
    let effort_at_start = engine.effort();
    for _ in 0..MAX_TRIES {
        let game = random_opening(empty, &mut rng);
        if engine.is_proved_draw(&game)? {
            return Ok(Some(game));
        }
        if engine.effort() - effort_at_start > MAX_EFFORT {
            break;
        }
    }
    Ok(None)
}

fn random_opening(empty: &Game, rng: &mut Rng) -> Game {
    let mut game = empty.clone();
    for _ in 0..rng.usize(DISCS) {
        if let Some(step) = rng.choice(ordered_moves(&game)) {
            game = after(&game, step);
        }
    }
    game
}
