//! Openings that are dealt: a proved draw, or a head start that is a proved win.

use super::opponent::appeal;
use super::sampling::sensible_squares;
use crate::model::HeadStart;
use connect4::rules::{Disc, Game, Move};
use std::cmp::Reverse;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::threat::can_drop_to_win;
use super::{Engine, Result, after, ordered_moves};

/// In the solver's nodes: about a second.
const MAX_EFFORT: u64 = 9_000_000;
const MAX_TRIES: usize = 200;
const DISCS: RangeInclusive<usize> = 2..=4;

/// Of so many head starts, the best few are put to the solver.
const CANDIDATES: i32 = 80;
const MAX_PROOFS: usize = 12;
/// After a size at which no head start was proved.
const DISCS_MORE: usize = 4;
const TRIAL_GAMES: u32 = 100;
/// How often the weak player of those games looks for a threat.
const ALERT_PERCENT: u8 = 70;
/// A win within so many moves would not be the player's own.
const TOO_SOON: u8 = 2;

/// On a large board, only a large head start can be proved. So where one fails, larger ones are
/// tried, up to `max_discs`.
pub fn head_start(
    empty: &Game,
    mut start: HeadStart,
    max_discs: usize,
    seed: u64,
    engine: &mut Engine,
) -> Result<Option<Game>> {
    loop {
        let found = head_start_of_its_size(empty, start, seed, engine)?;
        if found.is_some() || start.discs >= max_discs {
            return Ok(found);
        }
        start.discs = max_discs.min(start.discs + DISCS_MORE);
    }
}

/// A proved win for the helped player, and of those the one in which a weak player fares best.
fn head_start_of_its_size(
    empty: &Game,
    start: HeadStart,
    seed: u64,
    engine: &mut Engine,
) -> Result<Option<Game>> {
    let mut rng = Rng::with_seed(seed);
    let mut candidates = Vec::new();
    for number in 0..CANDIDATES {
        let game = lopsided_opening(empty, start, 10 + number, &mut rng);
        if game.outcome().is_none()
            && engine.can_win(&game, start.helped, Some(TOO_SOON))? == Some(false)
        {
            let mut wins = 0;
            for _ in 0..TRIAL_GAMES {
                if weak_player_wins(&game, start.helped, &mut rng) {
                    wins += 1;
                }
            }
            candidates.push((wins, game));
        }
    }
    candidates.sort_by_key(|&(wins, _)| Reverse(wins));
    candidates.dedup_by_key(|(_, game)| game.board());
    let effort_at_start = engine.effort();
    for (_, game) in candidates.into_iter().take(MAX_PROOFS) {
        if engine.can_win(&game, start.helped, None)? == Some(true) {
            return Ok(Some(game));
        }
        if engine.effort() - effort_at_start > MAX_EFFORT {
            break;
        }
    }
    Ok(None)
}

/// Each disc goes where it looks best for the helped player, but for `whim`, and leaves no four to make.
fn lopsided_opening(empty: &Game, start: HeadStart, whim: i32, rng: &mut Rng) -> Game {
    let mut game = empty.clone();
    for _ in 0..start.discs {
        let sign = if game.turn() == start.helped { 1 } else { -1 };
        let best = game.legal_moves().filter(|step| !step.is_pop()).max_by_key(|&step| {
            let board = after(&game, step).board();
            let is_calm = Disc::ALL.iter().all(|&it| !can_drop_to_win(&board, it));
            (is_calm, sign * appeal(&game, step) + rng.i32(0..whim))
        });
        if let Some(step) = best {
            game = after(&game, step);
        }
    }
    game
}

/// One game by lot, against a player who overlooks no four.
fn weak_player_wins(game: &Game, weak: Disc, rng: &mut Rng) -> bool {
    let mut board = game.board();
    let mut mover = game.turn();
    while !can_drop_to_win(&board, mover) {
        let mut squares = board.playable();
        if mover != weak || rng.u8(..100) < ALERT_PERCENT {
            squares = sensible_squares(&board, board.threats(mover.other()));
        }
        let square = squares.iter().nth(rng.usize(..squares.len().max(1)));
        match square.and_then(|it| board.after(mover, Move::drop(it.column())).ok()) {
            Some(next) => board = next,
            None => return false,
        }
        mover = mover.other();
    }
    mover == weak
}

/// Two to four discs on this empty board, or `None` if no draw could be proved in time.
pub fn even_opening(empty: &Game, seed: u64, engine: &mut Engine) -> Result<Option<Game>> {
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
