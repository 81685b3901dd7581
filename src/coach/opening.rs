//! Even openings: a few random discs after which the game is a proved draw.

use connect4::rules::variant::Game;
use connect4::solver::SolveError;
use fastrand::Rng;

use super::{Engine, ordered_moves};

/// In the solver's nodes: about a second.
const MAX_EFFORT: u64 = 6_000_000;
const MAX_TRIES: usize = 200;

/// Two to four discs on this empty board, or `None` if no draw could be proved in time.
pub fn even_opening(
    empty: &Game,
    seed: u64,
    engine: &mut Engine,
) -> Result<Option<Game>, SolveError> {
    let (mut rng, start) = (Rng::with_seed(seed), engine.effort());
    for _ in 0..if empty.rules().pop_out() { 0 } else { MAX_TRIES } {
        let mut game = empty.clone();
        for _ in 0..rng.usize(2..=4) {
            game = rng
                .choice(ordered_moves(&game))
                .and_then(|step| game.after(step).ok())
                .unwrap_or(game);
        }
        if engine.is_proved_draw(&game)? {
            return Ok(Some(game));
        }
        if engine.effort() - start > MAX_EFFORT {
            break;
        }
    }
    Ok(None)
}
