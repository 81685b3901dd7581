//! A short look ahead, as a person would take it: fours within reach, and nothing beyond.

use connect4::rules::{Column, Game};
use connect4::solver::Cancel;

use super::winning_columns;

/// The worth of a move for its player, seeing `plies` moves in all: positive for a win and greater
/// the sooner it comes, negative for a loss, and 0 if no end is in sight.
pub fn worth(game: &mut Game, column: Column, plies: i32, cancel: &Cancel) -> i32 {
    worth_within(game, column, plies, (-plies, plies), cancel)
}

fn worth_within(
    game: &mut Game,
    column: Column,
    plies: i32,
    (floor, ceiling): (i32, i32),
    cancel: &Cancel,
) -> i32 {
    let mover = game.turn();
    if game.board().completes_four(mover, column) {
        return plies;
    }
    if plies <= 1 || cancel.is_cancelled() || game.play(column).is_err() {
        return 0;
    }
    let worth = -best_reply(game, plies - 1, (-ceiling, -floor), cancel);
    game.undo();
    worth
}

fn best_reply(
    game: &mut Game,
    plies: i32,
    (mut floor, ceiling): (i32, i32),
    cancel: &Cancel,
) -> i32 {
    let Some(mover) = game.next_player() else { return 0 };
    if winning_columns(game, mover).next().is_some() {
        return plies;
    }
    let block = winning_columns(game, mover.other()).next();
    for column in Column::CENTER_FIRST {
        if floor >= ceiling {
            break;
        }
        if block.is_none_or(|block| block == column) && game.board().landing(column).is_some() {
            floor = floor.max(worth_within(game, column, plies, (floor, ceiling), cancel));
        }
    }
    floor
}
