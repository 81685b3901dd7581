//! Puzzles: classic positions in which at most two columns keep the result, for a named reason.

use connect4::rules::{Game, Move, Rules};
use connect4::solver::Verdict;

use super::planner::{PLAN_BUDGET, Planner};
use super::{
    Advice, AnnotatedFigure, Blunder, Continuation, Engine, Evaluation, Explanation, FORESEEABLE,
    Hint, MoveGoal, Plan, PuzzleFilter, Reason, RefutationDepth, Result, Tactic, TacticKind, after,
    can_win, defence,
};
use crate::coach::LeastOutcome;
use crate::model::{Idea, Situation};

const MAX_ANSWERS: usize = 2;
/// With fewer discs there is no plan that a person could follow, and the search for one is slow.
const MIN_DISCS_FOR_PLANS: usize = 14;
/// Enough to try answering on top, and no exceptions.
const BARE_PLAN_BUDGET: u64 = 1;

/// A tactic's level is the number of the winner's moves, up to this.
const MAX_TACTIC_LEVEL: usize = 4;
/// The level of a win by answering on top alone, and that of any other plan.
const BARE_PLAN_LEVEL: u8 = 4;
const PLAN_LEVEL: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Goal {
    Win,
    /// Every other move loses.
    Defend,
}

/// It has one or two answers, which the solver has proved, and the solution is one of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub situation: Situation,
    pub goal: Goal,
    pub idea: Idea,
    pub level: u8,
    /// Every move that keeps the result, from the left.
    pub answers: Vec<Move>,
    /// The plainest of them, and why.
    pub solution: Hint,
}

impl Puzzle {
    /// The puzzle that the situation poses, if it poses one that is wished for.
    pub fn of(
        situation: &Situation,
        filter: PuzzleFilter,
        engine: &mut Engine,
    ) -> Result<Option<Self>> {
        let game = &situation.game;
        if game.rules() != Rules::CLASSIC || game.legal_moves().count() <= MAX_ANSWERS {
            return Ok(None);
        }
        // What needs no solver comes first, since most positions fail there.
        let motif = Motif::of(situation);
        if !motif.may_meet(filter, game) {
            return Ok(None);
        }
        let Some(answers) = Answers::of(game, engine)? else { return Ok(None) };
        let was_found = situation.played.is_some_and(|played| answers.moves.contains(&played));
        if was_found {
            return Ok(None);
        }
        let solution = match motif {
            Motif::Attack(tactic) => Some(Solution::attack(game, tactic)),
            // To call it a defence would hide that it wins.
            Motif::Trap(_) if answers.win && wins_in_sight(game, engine)? => None,
            Motif::Trap(trap) => Solution::defence(game, trap, &answers),
            Motif::Quiet => Solution::plan(game, &answers),
        };
        let Some(Solution { goal, rating, hint }) = solution else { return Ok(None) };

        let mut answers = answers.moves;
        answers.sort_by_key(|step| step.column());
        let puzzle = Self {
            situation: situation.clone(),
            goal,
            idea: rating.idea,
            level: rating.level,
            answers,
            solution: hint,
        };
        if filter.is_met_by(&puzzle) { Ok(Some(puzzle)) } else { Ok(None) }
    }

    pub fn challenge(&self) -> MoveGoal {
        let continuation = match (self.goal, self.idea) {
            (_, Idea::Plan) => Continuation::ToTheEnd,
            (Goal::Defend, _) => Continuation::None,
            (Goal::Win, Idea::Four) => Continuation::FourAtOnce,
            (Goal::Win, _) => Continuation::Attack,
        };
        let needed =
            if self.goal == Goal::Win { LeastOutcome::Win } else { LeastOutcome::NoLoss(None) };
        let refutation =
            if self.idea == Idea::Plan { RefutationDepth::Plans } else { RefutationDepth::Tactics };
        MoveGoal { needed, continuation, refutation }
    }

    /// Why this answer holds, if the puzzle is to stop a tactic.
    pub fn defence(&self, step: Move) -> Option<AnnotatedFigure> {
        let game = &self.situation.game;
        let blunder = match &self.solution.advice {
            Advice::Prevents(blunder) => blunder.clone(),
            Advice::Blocks => game.legal_moves().find_map(|other| Blunder::behind(game, other))?,
            _ => return None,
        };
        Some(defence::tell(game, step, &blunder))
    }
}

fn wins_in_sight(game: &Game, engine: &mut Engine) -> Result<bool> {
    Ok(matches!(engine.evaluation(game)?, Some(Evaluation::Win(..=FORESEEABLE))))
}

#[derive(Clone, Copy, PartialEq)]
struct Rating {
    idea: Idea,
    level: u8,
}

impl Rating {
    fn of_finding(tactic: &Tactic) -> Self {
        let idea = match tactic.kind {
            TacticKind::Four => Idea::Four,
            TacticKind::DoubleThreat => Idea::DoubleThreat,
            TacticKind::StackedThreat => Idea::StackedThreat,
            TacticKind::Forcing => Idea::Forcing,
        };
        Self { idea, level: tactic.own_moves().min(MAX_TACTIC_LEVEL) as u8 }
    }

    fn of_preventing(tactic: &Tactic) -> Self {
        let finding = Self::of_finding(tactic);
        Self { level: finding.level + 1, ..finding }
    }
}

/// What a position would be a puzzle about, as far as that shows without the solver.
enum Motif {
    /// The mover has this tactic.
    Attack(Tactic),
    Trap(Blunder),
    /// Only a plan could make it a puzzle.
    Quiet,
}

impl Motif {
    fn of(situation: &Situation) -> Self {
        if let Some(tactic) = Tactic::find(&situation.game) {
            return Self::Attack(tactic);
        }
        let trap = match situation.played {
            Some(played) => Blunder::behind(&situation.game, played),
            None => Blunder::typical(&situation.game, Rating::of_finding),
        };
        trap.map_or(Self::Quiet, Self::Trap)
    }

    fn may_meet(&self, filter: PuzzleFilter, game: &Game) -> bool {
        let rating = match self {
            Self::Attack(tactic) => Rating::of_finding(tactic),
            Self::Trap(trap) => Rating::of_preventing(&trap.tactic),
            Self::Quiet => return may_have_wished_plan(game, filter),
        };
        filter.allows(rating.idea, rating.level)
    }
}

fn may_have_wished_plan(game: &Game, filter: PuzzleFilter) -> bool {
    if game.moves().len() < MIN_DISCS_FOR_PLANS {
        return false;
    }
    if filter.allows(Idea::Plan, PLAN_LEVEL) {
        return true;
    }
    filter.allows(Idea::Plan, BARE_PLAN_LEVEL)
        && game.legal_moves().any(|step| wins_by_answering_on_top(&after(game, step)))
}

pub(super) fn wins_by_answering_on_top(game: &Game) -> bool {
    plan_for_last_mover(game, true, BARE_PLAN_BUDGET).is_some()
}

fn plan_for_last_mover(game: &Game, wins: bool, budget: u64) -> Option<Plan> {
    if game.outcome().is_some() {
        return None;
    }
    Planner::default().find(&game.board(), game.turn().other(), wins, budget)
}

/// The moves that keep a win or a draw.
struct Answers {
    /// From the middle outwards: at least one, and at most [`MAX_ANSWERS`].
    moves: Vec<Move>,
    /// Otherwise they draw.
    win: bool,
    others_lose: bool,
}

impl Answers {
    /// `None` if the game is lost, or too many moves will do.
    fn of(game: &Game, engine: &mut Engine) -> Result<Option<Self>> {
        let verdicts = engine.verdicts(game)?;
        let best = verdicts.iter().map(|&(_, verdict)| verdict).max().unwrap_or(Verdict::Loss);
        let moves = moves_with(best, &verdicts);
        if best == Verdict::Loss || moves.len() > MAX_ANSWERS {
            return Ok(None);
        }
        let losing = moves_with(Verdict::Loss, &verdicts);
        let others_lose = moves.len() + losing.len() == verdicts.len();
        Ok(Some(Self { moves, win: best == Verdict::Win, others_lose }))
    }
}

struct Solution {
    goal: Goal,
    rating: Rating,
    hint: Hint,
}

impl Solution {
    fn attack(game: &Game, tactic: Tactic) -> Self {
        let rating = Rating::of_finding(&tactic);
        let step = tactic.moves[0];
        let advice = mover_wins(game, Vec::new(), Reason::Tactic(tactic));
        Self { goal: Goal::Win, rating, hint: Hint { step, advice } }
    }

    fn defence(game: &Game, trap: Blunder, answers: &Answers) -> Option<Self> {
        if !answers.others_lose {
            return None;
        }
        let rating = Rating::of_preventing(&trap.tactic);
        let must_block = can_win(&game.board(), game.turn().other());
        let advice = if must_block { Advice::Blocks } else { Advice::Prevents(trap) };
        Some(Self { goal: Goal::Defend, rating, hint: Hint { step: answers.moves[0], advice } })
    }

    /// By the first answer after which the mover has a plan.
    fn plan(game: &Game, answers: &Answers) -> Option<Self> {
        answers.moves.iter().find_map(|&step| Self::plan_after(game, step, answers))
    }

    fn plan_after(game: &Game, step: Move, answers: &Answers) -> Option<Self> {
        let next = after(game, step);
        let plan = plan_for_last_mover(&next, answers.win, PLAN_BUDGET)?;
        let is_bare = plan.pairs.is_empty() && plan.spare.is_empty();
        let level = if answers.win && is_bare { BARE_PLAN_LEVEL } else { PLAN_LEVEL };
        let rating = Rating { idea: Idea::Plan, level };
        let reason = Reason::of_plan(plan, &next);
        if answers.win {
            let advice = mover_wins(game, vec![step], reason);
            Some(Self { goal: Goal::Win, rating, hint: Hint { step, advice } })
        } else {
            let advice = Advice::Draws { moves: answers.moves.clone(), plan: Some(reason) };
            Some(Self { goal: Goal::Defend, rating, hint: Hint { step, advice } })
        }
    }
}

fn mover_wins(game: &Game, line: Vec<Move>, reason: Reason) -> Advice {
    let winner = Some(game.turn());
    Advice::Wins(Explanation { evaluation: None, winner, line, reason: Some(reason) })
}

fn moves_with(wanted: Verdict, verdicts: &[(Move, Verdict)]) -> Vec<Move> {
    verdicts.iter().filter(|&&(_, verdict)| verdict == wanted).map(|&(step, _)| step).collect()
}
