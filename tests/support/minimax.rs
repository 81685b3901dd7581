//! The score of a game by the rules alone, for the solver and its bounds to be checked against.

use std::collections::HashMap;

use connect4::rules::{Board, Game, Move, Outcome, Rules};

/// The points of the player who loses to the move with this number, counted from 1.
pub fn lost_at(last_move: usize, rules: Rules) -> i32 {
    let empty_before = rules.squares().len() - (last_move - 1);
    -(empty_before.div_ceil(2) as i32)
}

/// Tries every move. `known` ends up with every unfinished position: the moves that led to it, and
/// its score.
pub fn minimax(game: &mut Game, known: &mut HashMap<Board, (Vec<Move>, i32)>) -> i32 {
    match game.outcome() {
        Some(Outcome::Draw) => return 0,
        Some(Outcome::Win(_)) => return lost_at(game.moves().len(), game.rules()),
        None => {}
    }
    if let Some(&(_, score)) = known.get(&game.board()) {
        return score;
    }
    let mut best = i32::MIN;
    for step in game.legal_moves() {
        game.play(step).unwrap();
        best = best.max(-minimax(game, known));
        game.undo();
    }
    known.insert(game.board(), (game.moves().to_vec(), best));
    best
}
