//! Turns the solver's scores into what people want: hints, reviews and an opponent.

mod hint;
mod lookahead;
mod moment;
mod opponent;
mod review;
#[cfg(test)]
mod tests;

use connect4::rules::{Column, Disc, Game};
use connect4::solver::{ColumnScores, Score};

pub use hint::Hint;
pub use moment::Moment;
pub use opponent::choose_move;
pub use review::{Judged, Review};

/// What the players are called, Red first.
pub type Names<'a> = [&'a str; 2];

/// The columns that share the best score, from the middle outwards.
fn best_columns(scores: &ColumnScores) -> Vec<(Column, Score)> {
    let best = scored(scores).map(|(_, score)| score.points()).max();
    scored(scores).filter(|(_, score)| Some(score.points()) == best).collect()
}

fn scored(scores: &ColumnScores) -> impl Iterator<Item = (Column, Score)> {
    Column::CENTER_FIRST.into_iter().filter_map(|column| Some((column, scores[column.index()]?)))
}

/// The columns in which this player would make a four right now.
fn winning_columns(game: &Game, player: Disc) -> impl Iterator<Item = Column> + use<> {
    let board = game.board();
    game.playable().filter(move |&column| board.completes_four(player, column))
}

/// The game one move later. The column must be playable.
fn after(game: &Game, column: Column) -> Game {
    let mut next = game.clone();
    let played = next.play(column);
    debug_assert!(played.is_ok());
    next
}

/// "wins in 5", "draws" or "loses in 4", said of a move.
pub fn outcome_words(score: Score) -> String {
    match score.moves_to_win() {
        None => "draws".into(),
        Some(moves) if score.winner() == Some(score.player()) => format!("wins in {moves}"),
        Some(moves) => format!("loses in {moves}"),
    }
}
