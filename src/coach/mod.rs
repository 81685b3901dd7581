//! Turns searches into what people want: reasons, hints, reviews, puzzles and an opponent. It
//! returns data; the sentences are in `words`.

mod annotated_figure;
mod assessment;
mod claim;
mod course;
mod danger;
mod defence;
mod engine;
mod evaluation;
mod explain;
mod figure;
mod hint;
mod key_moment;
mod lookahead;
mod opening;
mod opponent;
mod plan;
mod planner;
mod profile;
mod puzzle;
mod puzzle_filter;
mod puzzle_sources;
mod review;
mod sampling;
mod story;
mod tactic;
#[cfg(test)]
mod tests;
mod threat;

pub use assessment::{Assessment, Continuation, LeastOutcome, MoveGoal, RefutationDepth, assess};
pub use claim::{
    AnnotatedFigure, ChoiceFact, Claim, Defence, EndingFact, Fact, LineFate, ReasonFact,
};
pub use course::{DemoStep, Task, demonstration};
pub use danger::Danger;
pub use engine::{Engine, POP_OUT_PLIES};
pub use evaluation::{Evaluation, Scores};
pub use explain::{Explanation, Reason, explain};
pub use figure::{Figure, Frame, Mark, Sign, Stroke};
pub use hint::{Advice, Hint, first_hint, hint};
pub use key_moment::KeyMoment;
pub use opening::{even_opening, head_start};
pub use opponent::{best_defence, choose_move};
pub use plan::{Plan, Prospect};
pub use profile::{Profile, Trend, Week, all_findings, findings};
pub use puzzle::{Goal, Puzzle};
pub use puzzle_filter::PuzzleFilter;
pub use review::{Judged, MAX_JUDGED, Review};
pub use story::{Cause, EndingKind, Finish, Gain, LastChance, Moment, Rows, Story, StoryStep, Tip};
pub use tactic::{Blunder, Tactic, TacticKind};
pub use threat::{Threat, Trap, can_win, threats, winning_moves};

use connect4::rules::{Game, Move};
use connect4::solver::SolveError;

type Result<T, E = SolveError> = std::result::Result<T, E>;

/// Nobody sees further than this many of their own moves.
pub const FORESEEABLE: u8 = 7;

/// The legal moves from the middle outwards, the drops before the pops.
fn ordered_moves(game: &Game) -> Vec<Move> {
    let columns = game.rules().center_first();
    let drops = columns.clone().map(Move::drop);
    let pops = columns.map(Move::pop);
    let is_legal = |step: &Move| game.legal_moves().any(|legal| legal == *step);
    drops.chain(pops).filter(is_legal).collect()
}

/// The game one move later. The move must be legal.
pub fn after(game: &Game, step: Move) -> Game {
    let next = game.after(step);
    debug_assert!(next.is_ok());
    next.unwrap_or_else(|_| game.clone())
}

/// The game at the end of a line, whose moves must be legal.
fn after_all(game: &Game, line: &[Move]) -> Game {
    let mut end = game.clone();
    for &step in line {
        end = after(&end, step);
    }
    end
}
