//! Judges a move in a puzzle.

use connect4::rules::Outcome;
use connect4::rules::variant::{Game, Move};
use connect4::solver::{SolveError, Verdict};

use super::puzzle::{PLAN_BUDGET, plan_for_last_mover};
use super::{
    Engine, Explanation, Goal, Reason, Tactic, after, best_defence, explain, winning_moves,
};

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
    /// Why the position after it is no good, and the other side's best move there.
    Wrong { why: Explanation, reply: Option<Move> },
}

/// `game` is a puzzle's position, or one that its line has reached.
pub fn assess(
    game: &Game,
    step: Move,
    goal: Goal,
    engine: &mut Engine,
) -> Result<Assessment, SolveError> {
    let verdict = engine.verdict_of(game, step)?;
    let next = after(game, step);
    if next.outcome() == Some(Outcome::Win(game.turn())) {
        return Ok(Assessment::Done);
    }
    match (goal, verdict) {
        (Goal::Defend, Verdict::Win | Verdict::Draw) => Ok(Assessment::Done),
        (Goal::Win, Verdict::Win) => Ok(follow_attack(&next)),
        (Goal::Win, Verdict::Draw) | (_, Verdict::Loss) => {
            let reply = best_defence(&next, &engine.scores(&next)?);
            Ok(Assessment::Wrong { why: explain(&next, engine)?, reply })
        }
    }
}

/// How the win goes on, after a move that has kept it.
fn follow_attack(game: &Game) -> Assessment {
    let attacker = game.turn().other();
    if let Some(block) = winning_moves(&game.board(), attacker).next()
        && let Some(tactic) = Tactic::find(&after(game, block))
    {
        return Assessment::GoesOn { reply: block, next: tactic.moves[0] };
    }
    let Some(plan) = plan_for_last_mover(game, true, PLAN_BUDGET) else {
        return Assessment::Slower;
    };
    Assessment::Planned(Explanation {
        evaluation: None,
        winner: Some(attacker),
        line: Vec::new(),
        reason: Some(Reason::of_plan(plan, game)),
    })
}
