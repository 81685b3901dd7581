//! The computer's levels.

use connect4::rules::{Board, Disc, Game, Move};
use fastrand::Rng;

use super::threat::{can_win, winning_drops, winning_moves};
use super::{Engine, Evaluation, Result, Scores, after, sampling};
use crate::model::Level;

/// All that tells one level from another.
#[derive(Clone, Copy)]
struct Style {
    /// How many moves ahead it sees, counting both players'. With 2.3, it sees 4 in 15% of its turns.
    plies: f64,
    /// How often it overlooks a four in a row that is one move away.
    oversight: f64,
    /// The most that chance adds to a move's appeal.
    whim: i32,
    /// How often it asks the solver instead.
    certainty: f64,
}

const STYLES: [Style; 10] = [
    Style { plies: 2.0, oversight: 0.45, whim: 1000, certainty: 0.0 },
    Style { plies: 2.0, oversight: 0.12, whim: 1000, certainty: 0.0 },
    Style { plies: 2.0, oversight: 0.1, whim: 250, certainty: 0.0 },
    Style { plies: 2.8, oversight: 0.03, whim: 120, certainty: 0.0 },
    Style { plies: 4.0, oversight: 0.0, whim: 60, certainty: 0.0 },
    Style { plies: 6.0, oversight: 0.0, whim: 40, certainty: 0.0 },
    Style { plies: 10.0, oversight: 0.0, whim: 22, certainty: 0.0 },
    Style { plies: 10.0, oversight: 0.0, whim: 22, certainty: 0.55 },
    Style { plies: 10.0, oversight: 0.0, whim: 22, certainty: 0.86 },
    Style { plies: 0.0, oversight: 0.0, whim: 8, certainty: 1.0 },
];

/// What the oversight is multiplied by.
const IN_A_COLUMN: f64 = 0.5;
const ON_A_DIAGONAL: f64 = 1.6;
const FAR_FROM_THE_LAST_MOVE: f64 = 1.5;
const ITS_OWN: f64 = 0.4;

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
) -> Result<Option<Move>> {
    let mut rng = rng_for(game, seed);
    let style = STYLES[level as usize];
    let is_certain =
        style.certainty >= 1.0 || (style.certainty > 0.0 && rng.f64() < style.certainty);
    let scores = if is_certain {
        engine.far_scores(game)?
    } else {
        glance(game, level, style, &mut rng, engine)?
    };
    if let Some((_, Evaluation::Loss(1))) = scores.best() {
        return Ok(best_defence(game, &scores));
    }
    if is_certain && scores.horizon().is_none() {
        return Ok(rng.choice(perfect_moves(game, &scores, engine)?));
    }
    let best = scores.best_moves();
    let is_own_first_move = game.moves().len() < 2;
    let is_open = scores.best().is_some_and(|(_, evaluation)| evaluation.verdict().is_none());
    if is_own_first_move {
        Ok(first_move(game, level, &best, &mut rng))
    } else if is_certain && is_open && best.len() > 1 && !game.rules().pop_out() {
        Ok(sampling::most_promising(game, &best, &mut rng))
    } else {
        Ok(most_appealing(game, style.whim, &best, &mut rng))
    }
}

/// What the level sees in this turn.
fn glance(
    game: &Game,
    level: Level,
    style: Style,
    rng: &mut Rng,
    engine: &mut Engine,
) -> Result<Scores> {
    let mut plies = 2 * (style.plies / 2.0) as u8;
    if style.plies > f64::from(plies) && rng.f64() < (style.plies - f64::from(plies)) / 2.0 {
        plies += 2;
    }
    let mut scores = engine.glance(game, plies)?;
    let mover = game.turn();
    let must_block = can_win(&game.board(), mover.other());
    if style.oversight == 0.0 || (must_block && level > Level::Easy) {
        return Ok(scores);
    }
    let attention = rng.f64() / style.oversight;
    for (step, evaluation) in &mut scores.0 {
        let obscurity = match evaluation {
            Evaluation::Loss(1) => obscurity(game, &after(game, *step).board(), mover.other()),
            Evaluation::Win(1) if level == Level::One => {
                ITS_OWN * obscurity(game, &game.board(), mover)
            }
            _ => 0.0,
        };
        if attention < obscurity {
            *evaluation = Evaluation::Open { plies };
        }
    }
    Ok(scores)
}

/// How easily the plainest of the fours that this player could now make is overlooked.
fn obscurity(game: &Game, board: &Board, player: Disc) -> f64 {
    let mut all = Vec::new();
    for square in winning_drops(board, player).iter() {
        let is_far =
            game.moves().last().is_some_and(|last| last.column().abs_diff(square.column()) > 1);
        for line in (board.discs(player) | square).lines(board.rules().connect()) {
            let direction = if line.iter().all(|it| it.column() == square.column()) {
                IN_A_COLUMN
            } else if line.iter().all(|it| it.height() == square.height()) {
                1.0
            } else {
                ON_A_DIAGONAL
            };
            all.push(direction * if is_far { FAR_FROM_THE_LAST_MOVE } else { 1.0 });
        }
    }
    all.into_iter().reduce(f64::min).unwrap_or(1.0)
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
        Level::One | Level::Easy | Level::Three => 0.6,
        Level::Four | Level::Medium | Level::Six => 0.3,
        _ => 0.18,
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
fn most_appealing(game: &Game, whim: i32, moves: &[Move], rng: &mut Rng) -> Option<Move> {
    moves.iter().copied().max_by_key(|&step| {
        // A pop gives up a disc, which people do only for a reason.
        let reluctance = if step.is_pop() { whim / 2 + POP_RELUCTANCE } else { 0 };
        appeal(game, step) - reluctance + rng.i32(0..whim)
    })
}

/// How good a move looks at a glance: the lines it builds and spoils, less what it hands over.
pub(super) fn appeal(game: &Game, step: Move) -> i32 {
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
fn perfect_moves(game: &Game, scores: &Scores, engine: &mut Engine) -> Result<Vec<Move>> {
    let best = scores.best_moves();
    if best.len() < 2 || !scores.best().is_some_and(|(_, evaluation)| evaluation.is_loss()) {
        return Ok(best);
    }
    let counts = engine.refutations(game, &best)?;
    let fewest = counts.iter().min();
    Ok(best
        .into_iter()
        .zip(&counts)
        .filter(|&(_, count)| Some(count) == fewest)
        .map(|(step, _)| step)
        .collect())
}
