//! Judges a move in a puzzle, an exercise of the course, or a story.

use connect4::rules::{Game, Move};

use super::{
    AnnotatedFigure, Engine, Explanation, Figure, Reason, Result, Tactic, TacticKind, after,
    best_defence, can_win, explain, winning_moves,
};
use crate::coach::Sign;

/// A refutation with more moves than this before its reason is too deep for a puzzle of tactics.
const MAX_REFUTATION_LINE: usize = 4;

/// What is asked of each move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveGoal {
    pub needed: LeastOutcome,
    pub continuation: Continuation,
    pub refutation: RefutationDepth,
}

/// A move that leads to less is wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeastOutcome {
    Win,
    /// Within so many of the other's moves, or at all.
    NoLoss(Option<u8>),
}

/// How much of a wrong move's refutation is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RefutationDepth {
    /// In the opening, a reason is too far off to look for.
    Reply,
    /// A four, or a trap that one disc sets.
    Trap,
    Tactics,
    Plans,
}

/// What follows a right move that does not end the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Continuation {
    None,
    /// There is no such move: the four must be made now.
    FourAtOnce,
    /// The other side blocks, for as long as the threats go on.
    Attack,
    /// The other side defends as well as it can.
    ToTheEnd,
}

/// What a move deserves.
#[derive(Clone, Debug, PartialEq)]
pub enum Assessment {
    /// The other side makes this reply, and `next` is a right move after that.
    GoesOn { reply: Move, next: Move },
    /// It ends the game, or is all that was asked for.
    Done,
    /// It keeps the win, but not by the attack that was asked for.
    Slower,
    /// It keeps the win, but a four was asked for.
    MissedFour,
    /// `reply` is the other side's best move, and `why` the reason, if one is within reach.
    Wrong { is_lost: bool, reply: Option<Move>, why: Option<Explanation> },
}

impl Assessment {
    /// What follows from the last move of `game`, if that was wrong.
    pub fn refutation(&self, game: &Game) -> Option<AnnotatedFigure> {
        let Self::Wrong { reply, why, .. } = self else { return None };
        let mut annotated = match why {
            Some(why) => why.tell(game),
            None => AnnotatedFigure {
                figure: Figure::imagining(game, reply.as_slice()),
                claims: Vec::new(),
            },
        };
        annotated.figure.mark_last_move(game, Sign::Bad);
        Some(annotated)
    }
}

/// `game` is the first position, or one that the play has reached.
pub fn assess(
    game: &Game,
    step: Move,
    challenge: MoveGoal,
    engine: &mut Engine,
) -> Result<Assessment> {
    let next = after(game, step);
    let within = if let LeastOutcome::NoLoss(within) = challenge.needed { within } else { None };
    let is_lost = engine.can_win(&next, next.turn(), within)? == Some(true);
    if is_lost
        || (challenge.needed == LeastOutcome::Win
            && engine.can_win(&next, game.turn(), None)? == Some(false))
    {
        return refute(&next, is_lost, challenge, engine);
    }
    match challenge.continuation {
        _ if next.outcome().is_some() => Ok(Assessment::Done),
        Continuation::None => Ok(Assessment::Done),
        Continuation::FourAtOnce => Ok(Assessment::MissedFour),
        Continuation::Attack => Ok(follow_attack(&next)),
        Continuation::ToTheEnd => defend(&next, engine),
    }
}

fn refute(
    game: &Game,
    is_lost: bool,
    challenge: MoveGoal,
    engine: &mut Engine,
) -> Result<Assessment> {
    let reply = best_defence(game, &engine.scores(game)?);
    if !is_lost || challenge.refutation == RefutationDepth::Reply {
        return Ok(Assessment::Wrong { is_lost, reply, why: None });
    }
    let why = explain(game, engine)?;
    // A refutation that is much harder than the task would only bury the board in signs.
    let is_within_reach = match why.shown_reason() {
        None => false,
        Some(_) if challenge.refutation == RefutationDepth::Plans => true,
        Some(Reason::Plan(..)) => false,
        Some(Reason::Tactic(tactic)) if challenge.refutation == RefutationDepth::Trap => {
            why.line.is_empty() && tactic.kind != TacticKind::Forcing
        }
        Some(Reason::Tactic(_)) => why.line.len() <= MAX_REFUTATION_LINE,
    };
    Ok(Assessment::Wrong { is_lost, reply, why: if is_within_reach { Some(why) } else { None } })
}

/// How the win goes on, after a move that has kept it.
fn follow_attack(game: &Game) -> Assessment {
    let attacker = game.turn().other();
    if let Some(block) = winning_moves(&game.board(), attacker).next()
        && let Some(tactic) = Tactic::find(&after(game, block))
    {
        return Assessment::GoesOn { reply: block, next: tactic.moves[0] };
    }
    Assessment::Slower
}

/// The move to try after the reply is a four, or else on top of it wherever that will do.
fn defend(game: &Game, engine: &mut Engine) -> Result<Assessment> {
    let Some(reply) = best_defence(game, &engine.scores(game)?) else {
        return Ok(Assessment::Done);
    };
    let answered = after(game, reply);
    let scores = engine.scores(&answered)?;
    // The reply may fill the board, and then nothing is left to try.
    let Some((best, _)) = scores.best() else {
        return Ok(Assessment::GoesOn { reply, next: reply });
    };
    let has_four = can_win(&answered.board(), answered.turn());
    let next = if !has_four && scores.keeping().contains(&reply) { reply } else { best };
    Ok(Assessment::GoesOn { reply, next })
}
