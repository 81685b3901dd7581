//! Judges a move in a puzzle.

use connect4::rules::Outcome;
use connect4::rules::variant::{Game, Move};
use connect4::solver::{SolveError, Verdict};

use super::puzzle::{PLAN_BUDGET, plan_for_last_mover};
use super::{
    Depth, Engine, Explanation, Figure, Goal, Puzzle, Reason, Tactic, Telling, after, best_defence,
    explain, winning_moves,
};
use crate::model::Idea;

/// A refutation with more moves than this before its reason is too deep for a puzzle of tactics.
const MAX_REFUTATION_LINE: usize = 4;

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

impl Assessment {
    /// What is to be seen once the last move of `game` has ended the puzzle.
    pub fn tell(&self, puzzle: &Puzzle, game: &Game) -> Telling {
        let mut telling = puzzle.solution.tell(&puzzle.situation.game);
        match self {
            Self::Planned(why) => telling = why.tell(game, Depth::Idea),
            Self::Done if game.outcome().is_some() => telling.figure = Figure::plain(game),
            Self::Done | Self::GoesOn { .. } | Self::Slower => {}
            Self::Wrong { why, reply } => {
                let is_lost = why.winner == Some(game.turn());
                telling = if is_lost && is_within_reach(why, puzzle) {
                    why.tell(game, Depth::Idea)
                } else {
                    Telling {
                        figure: Figure::imagining(game, reply.as_slice()),
                        claims: Vec::new(),
                    }
                };
                telling.figure.blame(game);
            }
        }
        telling
    }
}

/// A refutation that is much harder than the puzzle would only bury the board in signs.
fn is_within_reach(why: &Explanation, puzzle: &Puzzle) -> bool {
    match why.shown_reason() {
        None => false,
        Some(_) if puzzle.idea == Idea::Plan => true,
        Some(Reason::Plan(..)) => false,
        Some(Reason::Tactic(_)) => why.line.len() <= MAX_REFUTATION_LINE,
    }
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
