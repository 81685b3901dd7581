//! The story of a game: how it ended, and one moment with a cause that can be seen.

mod draw;
mod finale;
mod last_chance;
mod moment;
mod steps;
mod tip;

use connect4::rules::{Board, Disc, Game, Square};

pub use crate::model::Finish;
pub use finale::{EndingKind, Finale};
pub use last_chance::LastChance;
pub use moment::{Cause, Gain, Moment};
pub use steps::StoryStep;
pub use tip::Tip;

use super::{Engine, Explanation, Reason, explain};
use crate::coach::Result;
use crate::model::{Player, Record};

#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    game: Game,
    /// So many of the first moves are in no known order.
    made_up: usize,
    winner: Option<Disc>,
    /// A person has beaten the computer, so it tells how they won, and has no moment.
    pub is_of_a_win: bool,
    pub finale: Finale,
    pub moment: Option<Moment>,
    /// With no moment: why a safe move at the loser's last turn would not have helped.
    too_late: Option<Explanation>,
    /// Otherwise it has only what needs no search.
    pub is_complete: bool,
}

/// Counted from the bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rows {
    Odd,
    Even,
}

impl Rows {
    pub fn of(square: Square) -> Self {
        if square.height().is_multiple_of(2) { Self::Odd } else { Self::Even }
    }

    /// Those that tend to go to this player as the board fills up, where that can be said.
    pub fn favouring(player: Disc, game: &Game) -> Option<Self> {
        if !game.rules().rows().is_multiple_of(2) || game.rules().pop_out() {
            return None;
        }
        Some(if player == game.first() { Self::Odd } else { Self::Even })
    }
}

impl Story {
    /// Its first step, which needs no search. `None` for a game that is not over, or has no move.
    pub fn outline(record: &Record) -> Option<Self> {
        let winner = record.ending?.winner();
        let is_of_a_win =
            winner.is_some_and(|it| record.player(it.other()).is_some_and(Player::is_computer));
        Some(Self {
            game: record.game.clone(),
            made_up: record.origin.made_up(),
            winner,
            is_of_a_win,
            finale: Finale::of(record)?,
            moment: None,
            too_late: None,
            is_complete: is_of_a_win,
        })
    }

    pub fn of(record: &Record, engine: &mut Engine) -> Result<Option<Self>> {
        let Some(mut story) = Self::outline(record) else { return Ok(None) };
        if !story.is_complete {
            story.moment = Moment::find(record, &story.finale, engine)?;
            story.is_complete = true;
        }
        let had_safe_move = matches!(story.finale.finish, Finish::Unblocked | Finish::PlayedUnder);
        if had_safe_move && story.moment.is_none() && !story.is_of_a_win {
            let why = explain(&story.last_turn(), engine)?;
            if why.winner == story.winner && matches!(why.shown_reason(), Some(Reason::Tactic(_))) {
                story.too_late = Some(why);
            }
        }
        Ok(Some(story))
    }

    /// The loser's, in a game that a drop has won.
    fn last_turn(&self) -> Game {
        self.game.truncated(self.game.moves().len().saturating_sub(2))
    }
}

/// The board after no move, after one, and so on to the end.
fn boards_of(game: &Game) -> Vec<Board> {
    let mut board = Board::new(game.rules());
    let mut boards = vec![board];
    for (index, &step) in game.moves().iter().enumerate() {
        board = board.after(game.player_of(index), step).unwrap_or(board);
        boards.push(board);
    }
    boards
}
