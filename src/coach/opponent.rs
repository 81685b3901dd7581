//! The computer's levels.

use connect4::rules::{Board, Disc, Game, Move};
use connect4::solver::SolveError;
use fastrand::Rng;

use super::threat::winning_moves;
use super::{Engine, Evaluation, Scores, after, sampling};
use crate::model::Level;

/// How many moves ahead the levels see, counting both players'.
const EASY_PLIES: u8 = 2;
const MEDIUM_PLIES: u8 = 4;
const HARD_PLIES: u8 = 10;
/// How often the easy level looks at the replies at all.
const EASY_ALERT_PERCENT: u32 = 88;

/// What any pop loses in appeal, besides half of the level's whim.
const POP_RELUCTANCE: i32 = 10;
/// The appeal of an open line with one disc, and the factor for each further disc.
const LONE_DISC: i32 = 2;
const FURTHER_DISC: i32 = 3;

/// The computer's move, unless the game is over. It depends only on the game, level and seed,
/// except where the strongest level runs out of time for a proof.
pub fn choose_move(
    game: &Game,
    level: Level,
    seed: u64,
    engine: &mut Engine,
) -> Result<Option<Move>, SolveError> {
    let mut rng = rng_for(game, seed);
    let scores = match level {
        Level::Easy => {
            let is_alert = rng.u32(..100) < EASY_ALERT_PERCENT;
            engine.glance(game, if is_alert { EASY_PLIES } else { 1 })?
        }
        Level::Medium => engine.glance(game, MEDIUM_PLIES)?,
        Level::Hard => engine.glance(game, HARD_PLIES)?,
        Level::Perfect => engine.far_scores(game)?,
    };
    if let Some((_, Evaluation::Loss(1))) = scores.best() {
        return Ok(best_defence(game, &scores));
    }
    if level == Level::Perfect && scores.horizon().is_none() {
        return Ok(rng.choice(perfect_moves(game, &scores, engine)?));
    }
    let best = scores.best_moves();
    let is_own_first_move = game.moves().len() < 2;
    let is_open = scores.best().is_some_and(|(_, evaluation)| evaluation.verdict().is_none());
    if is_own_first_move {
        Ok(first_move(game, level, &best, &mut rng))
    } else if level == Level::Perfect && is_open && best.len() > 1 && !game.rules().pop_out() {
        Ok(sampling::most_promising(game, &best, &mut rng))
    } else {
        Ok(most_appealing(game, level, &best, &mut rng))
    }
}

/// The moves so far are mixed into the seed, so no state need be kept between moves.
fn rng_for(game: &Game, mut seed: u64) -> Rng {
    /// Above every column's number.
    const POP: u64 = 16;

    for step in game.moves() {
        let column = step.number() as u64;
        let code = if step.is_pop() { POP + column } else { column };
        seed = Rng::with_seed(seed).u64(..) ^ code;
    }
    Rng::with_seed(seed)
}

/// People mostly start in the middle, and more so the better they are.
fn first_move(game: &Game, level: Level, moves: &[Move], rng: &mut Rng) -> Option<Move> {
    let decay_per_column: f64 = match level {
        Level::Easy => 0.6,
        Level::Medium => 0.3,
        Level::Hard | Level::Perfect => 0.18,
    };
    let weight = |step: &Move| decay_per_column.powi(columns_from_middle(game, *step));
    let total: f64 = moves.iter().map(weight).sum();
    let mut lot = rng.f64() * total;
    for step in moves {
        lot -= weight(step);
        if lot < 0.0 {
            return Some(*step);
        }
    }
    // Rounding may leave a little of the lot over.
    moves.first().copied()
}

/// On a board of even width, both middle columns are at 0.
fn columns_from_middle(game: &Game, step: Move) -> i32 {
    let half_columns = (2 * step.column() + 1).abs_diff(game.rules().columns());
    half_columns as i32 / 2
}

/// Chooses among moves that the level's search cannot tell apart.
fn most_appealing(game: &Game, level: Level, moves: &[Move], rng: &mut Rng) -> Option<Move> {
    // The most that chance adds to a move's appeal.
    let whim = match level {
        Level::Easy => 1000,
        Level::Medium => 60,
        Level::Hard => 22,
        Level::Perfect => 8,
    };
    moves.iter().copied().max_by_key(|&step| {
        // A pop gives up a disc, which people do only for a reason.
        let reluctance = if step.is_pop() { whim / 2 + POP_RELUCTANCE } else { 0 };
        appeal(game, step) - reluctance + rng.i32(0..whim)
    })
}

/// How good a move looks at a glance: the lines it builds and spoils, less what it hands over.
fn appeal(game: &Game, step: Move) -> i32 {
    let mover = game.turn();
    let next = after(game, step).board();
    let lead = lead_in_lines(&next, mover);
    let handed_over = match next.after(mover.other(), Move::drop(step.column())) {
        Ok(answered_on_top) => lead - lead_in_lines(&answered_on_top, mover),
        Err(_) => 0,
    };
    lead - handed_over / 2
}

fn lead_in_lines(board: &Board, player: Disc) -> i32 {
    open_lines(board, player) - open_lines(board, player.other())
}

/// The lines still open to the player, weighted by how full they are.
fn open_lines(board: &Board, player: Disc) -> i32 {
    let length = board.rules().connect();
    let own = board.discs(player);
    let mut total = 0;
    for line in (own | board.empty()).lines(length) {
        let discs = (line & own).len().min(length - 1);
        if discs > 0 {
            total += LONE_DISC * FURTHER_DISC.pow(discs as u32 - 1);
        }
    }
    total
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
        Some((_, Evaluation::Loss(_))) if best.len() > 1 => least_refuted(game, &best, engine),
        _ => Ok(best),
    }
}

fn least_refuted(
    game: &Game,
    moves: &[Move],
    engine: &mut Engine,
) -> Result<Vec<Move>, SolveError> {
    let counts = engine.refutations(game, moves)?;
    let fewest = counts.iter().min();
    let mut least_refuted = Vec::new();
    for (&step, count) in moves.iter().zip(&counts) {
        if Some(count) == fewest {
            least_refuted.push(step);
        }
    }
    Ok(least_refuted)
}
