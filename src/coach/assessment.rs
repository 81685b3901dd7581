//! Judges a move in a puzzle.

use connect4::rules::Outcome;
use connect4::rules::variant::{Game, Move};
use connect4::solver::{SolveError, Verdict};

use super::puzzle::{PLAN_BUDGET, plan, plan_reason};
use super::{Engine, Explanation, Goal, Tactic, after, best_defence, explain, winning_moves};

/// What a move in a puzzle deserves.
#[derive(Clone, Debug, PartialEq)]
pub enum Assessment {
    /// The other side makes this reply, and `next` carries the attack on.
    GoesOn { reply: Move, next: Move },
    /// It makes the four, or it is the defence.
    Done,
    /// It wins by this plan.
    Planned(Explanation),
    /// It keeps the win, but not by a way that can be shown.
    Slower,
    /// What the position after it is worth, and the other side's best move there.
    Wrong { why: Explanation, reply: Option<Move> },
}

/// `game` is a puzzle's position, or one that its line has reached.
pub fn assess(
    game: &Game,
    step: Move,
    goal: Goal,
    engine: &mut Engine,
) -> Result<Assessment, SolveError> {
    let (mover, next) = (game.turn(), after(game, step));
    match (goal, engine.verdict_of(game, step)?) {
        _ if next.outcome() == Some(Outcome::Win(mover)) => return Ok(Assessment::Done),
        (Goal::Defend, Verdict::Win | Verdict::Draw) => return Ok(Assessment::Done),
        (Goal::Win, Verdict::Win) => {}
        _ => {
            let reply = best_defence(&next, &engine.scores(&next)?);
            return Ok(Assessment::Wrong { why: explain(&next, engine)?, reply });
        }
    }
    let block = winning_moves(&next.board(), mover).next();
    if let Some((reply, tactic)) = block.and_then(|b| Some((b, Tactic::find(&after(&next, b))?))) {
        return Ok(Assessment::GoesOn { reply, next: tactic.moves[0] });
    }
    Ok(plan(&next, true, PLAN_BUDGET).map_or(Assessment::Slower, |plan| {
        let reason = Some(plan_reason(plan, &next));
        Assessment::Planned(Explanation {
            evaluation: None,
            winner: Some(mover),
            line: Vec::new(),
            reason,
        })
    }))
}
