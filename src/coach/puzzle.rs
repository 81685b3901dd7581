//! Puzzles: classic positions in which at most two columns keep the result, for a named reason.

use connect4::rules::Disc;
use connect4::rules::variant::{Game, Move, Rules};
use connect4::solver::{SolveError, Verdict};
use fastrand::Rng;
use strum::VariantArray;

use super::planner::Planner;
use super::{
    Advice, Engine, Explanation, Hint, Plan, Reason, Tactic, TacticKind, after, choose_move,
    ordered_moves, winning_moves,
};
use crate::model::{Idea, Level, Record, Situation};

const MAX_ANSWERS: usize = 2;
/// With fewer discs there is no plan that a person could follow, and the search for one is slow.
const MIN_DISCS_FOR_PLANS: usize = 14;
pub(super) const PLAN_BUDGET: u64 = 10_000;
/// Enough to try answering on top, and no exceptions.
const BARE_PLAN_BUDGET: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Goal {
    Win,
    /// Every other move loses.
    Defend,
}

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

/// The puzzles that will do; `None` stands for any.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wish {
    pub idea: Option<Idea>,
    pub level: Option<u8>,
    pub mover: Option<Disc>,
}

impl Wish {
    /// At the level nearest to this one at which the idea occurs.
    pub fn near(idea: Option<Idea>, level: u8, mover: Option<Disc>) -> Self {
        let levels = idea.map_or(crate::model::LEVELS, Idea::levels);
        Self { idea, level: Some(level.clamp(*levels.start(), *levels.end())), mover }
    }

    pub fn is_met_by(self, puzzle: &Puzzle) -> bool {
        self.allows(puzzle.idea, puzzle.level)
            && self.mover.is_none_or(|mover| mover == puzzle.situation.game.turn())
    }

    fn allows(self, idea: Idea, level: u8) -> bool {
        self.idea.is_none_or(|wished| wished == idea)
            && self.level.is_none_or(|wished| wished == level)
    }
}

/// A tactic's idea, and the level of finding it. Preventing it is one level more.
fn rating(tactic: &Tactic) -> (Idea, u8) {
    let idea = match tactic.kind {
        TacticKind::Four => Idea::Four,
        TacticKind::DoubleThreat => Idea::DoubleThreat,
        TacticKind::StackedThreat => Idea::StackedThreat,
        TacticKind::Forcing => Idea::Forcing,
    };
    (idea, tactic.moves.len().div_ceil(2).min(4) as u8)
}

/// A plan for the player who has just moved.
pub(super) fn plan(game: &Game, wins: bool, budget: u64) -> Option<Plan> {
    let found = || Planner::default().find(&game.board(), game.turn().other(), wins, budget);
    game.outcome().is_none().then(found)?
}

pub(super) fn plan_reason(plan: Plan, game: &Game) -> Reason {
    let prospect = plan.prospect(&game.board());
    Reason::Plan(plan, prospect)
}

/// The wrong move that shows the danger, with the tactic that it allows: the one that was played,
/// or else one like most of the others.
fn trap(Situation { game, played }: &Situation) -> Option<(Move, Tactic)> {
    let allowed = |step| Some((step, Tactic::find(&after(game, step))?));
    if let Some(played) = *played {
        return allowed(played);
    }
    let moves = ordered_moves(game);
    let traps: Vec<_> = moves.iter().copied().filter_map(allowed).collect();
    let like =
        |tactic: &Tactic| traps.iter().filter(|(_, it)| rating(it) == rating(tactic)).count();
    let commonest = traps.iter().max_by_key(|(_, tactic)| like(tactic))?;
    (2 * like(&commonest.1) >= moves.len()).then(|| commonest.clone())
}

fn is_mirrored(seed: u64) -> bool {
    Rng::with_seed(seed).u8(..3) == 0
}

impl Puzzle {
    /// The puzzle that the situation poses, if it poses one that is wished for.
    pub fn of(
        situation: &Situation,
        wish: Wish,
        engine: &mut Engine,
    ) -> Result<Option<Self>, SolveError> {
        let (game, mover) = (&situation.game, situation.game.turn());
        if game.rules() != Rules::CLASSIC || game.legal_moves().count() <= MAX_ANSWERS {
            return Ok(None);
        }
        // What needs no solver comes first, since most positions fail there.
        let tactic = Tactic::find(game);
        let trap = tactic.is_none().then(|| trap(situation)).flatten();
        let rated = match (&tactic, &trap) {
            (Some(tactic), _) => Some(rating(tactic)),
            (_, Some((_, tactic))) => Some(rating(tactic)).map(|(idea, level)| (idea, level + 1)),
            (None, None) => None,
        };
        let may_be_plan = || {
            let wins_on_top = |step| plan(&after(game, step), true, BARE_PLAN_BUDGET).is_some();
            game.moves().len() >= MIN_DISCS_FOR_PLANS
                && (wish.allows(Idea::Plan, 5)
                    || wish.allows(Idea::Plan, 4) && game.legal_moves().any(wins_on_top))
        };
        if !rated.map_or_else(may_be_plan, |(idea, level)| wish.allows(idea, level)) {
            return Ok(None);
        }

        let verdicts = engine.verdicts(game)?;
        let Some(best) = verdicts.iter().map(|&(_, verdict)| verdict).max() else {
            return Ok(None);
        };
        let with = |wanted| verdicts.iter().filter(move |&&(_, verdict)| verdict == wanted);
        let mut answers: Vec<_> = with(best).map(|&(step, _)| step).collect();
        let is_mistake = situation.played.is_none_or(|played| !answers.contains(&played));
        if answers.len() > MAX_ANSWERS || best == Verdict::Loss || !is_mistake {
            return Ok(None);
        }
        let (first, others_lose) =
            (answers[0], answers.len() + with(Verdict::Loss).count() == verdicts.len());
        let wins = |line, reason| {
            Advice::Wins(Explanation {
                evaluation: None,
                winner: Some(mover),
                line,
                reason: Some(reason),
            })
        };
        let (goal, (idea, level), step, advice) = match (rated, tactic, trap) {
            (Some(rated), Some(tactic), _) => {
                (Goal::Win, rated, tactic.moves[0], wins(Vec::new(), Reason::Tactic(tactic)))
            }
            (Some(rated), _, Some((careless, tactic))) if others_lose => {
                let is_block = winning_moves(&game.board(), mover.other()).next().is_some();
                let advice =
                    if is_block { Advice::Blocks } else { Advice::Prevents { careless, tactic } };
                (Goal::Defend, rated, first, advice)
            }
            (Some(_), ..) => return Ok(None),
            (None, ..) => {
                let is_won = best == Verdict::Win;
                let planned =
                    |&step: &Move| Some((step, plan(&after(game, step), is_won, PLAN_BUDGET)?));
                let Some((step, plan)) = answers.iter().find_map(planned) else { return Ok(None) };
                let is_bare = plan.pairs.is_empty() && plan.spare.is_empty();
                let rated = (Idea::Plan, if is_won && is_bare { 4 } else { 5 });
                let reason = plan_reason(plan, &after(game, step));
                match is_won {
                    true => (Goal::Win, rated, step, wins(vec![step], reason)),
                    false => {
                        let advice = Advice::Draws { moves: answers.clone(), plan: Some(reason) };
                        (Goal::Defend, rated, step, advice)
                    }
                }
            }
        };
        answers.sort_by_key(|step| step.column());
        let (situation, solution) = (situation.clone(), Hint { step, advice });
        let puzzle = Self { situation, goal, idea, level, answers, solution };
        Ok(Some(puzzle).filter(|puzzle| wish.is_met_by(puzzle)))
    }

    /// From a game between two fallible computers. The wish must be one that occurs.
    pub fn generate(wish: Wish, seed: u64, engine: &mut Engine) -> Result<Self, SolveError> {
        /// With fewer, guessing would do.
        const MIN_OPEN_COLUMNS: usize = 5;

        let mut rng = Rng::with_seed(seed);
        // The rare ideas get their turn as often as the common ones.
        let occurs = |&idea: &Idea| idea.levels().any(|level| wish.allows(idea, level));
        let ideas: Vec<_> = Idea::VARIANTS.iter().copied().filter(occurs).collect();
        let wish = Wish { idea: rng.choice(ideas), ..wish };
        // A crowded board is hard to read.
        let most_discs = wish.level.map_or(usize::MAX, |level| 14 + 6 * usize::from(level));
        // A newcomer waits for the first one, and early positions are the slowest to solve.
        let least_discs = if wish.level == Some(1) { 15 } else { 8 };
        loop {
            let (mut game, seed) = (Game::new(Rules::CLASSIC, Disc::Red), rng.u64(..));
            let mut level = || if rng.u8(..4) == 0 { Level::Easy } else { Level::Medium };
            while game.moves().len() <= most_discs
                && game.legal_moves().count() >= MIN_OPEN_COLUMNS
                && let Some(step) = choose_move(&game, level(), seed, engine)?
            {
                game = after(&game, step);
            }
            let mut lengths: Vec<_> = (least_discs..game.moves().len()).collect();
            rng.shuffle(&mut lengths);
            for length in lengths {
                let situation = Situation { game: game.truncated(length), played: None };
                let situation = situation.with_mover(wish.mover.unwrap_or(situation.game.turn()));
                if let Some(puzzle) = Self::of(&situation, wish, engine)? {
                    return Ok(puzzle);
                }
            }
        }
    }

    /// The same puzzle or its mirror image, by lot.
    pub fn recall(
        situation: &Situation,
        seed: u64,
        engine: &mut Engine,
    ) -> Result<Option<Self>, SolveError> {
        let shown = if is_mirrored(seed) { situation.mirrored() } else { situation.clone() };
        Self::of(&shown, Wish::default(), engine)
    }

    /// The puzzles in this player's mistakes, the latest first. Of several moves in a row that
    /// missed the same answer, the first stands for all.
    pub fn mine(
        record: &Record,
        player: Disc,
        seed: u64,
        engine: &mut Engine,
    ) -> Result<Vec<Self>, SolveError> {
        let (mut puzzles, mut missed) = (Vec::new(), Vec::new());
        let moves = record.game.moves().iter().enumerate().skip(record.origin.known_from());
        for (ply, &step) in moves.filter(|&(ply, _)| record.game.player_of(ply) == player) {
            let situation = Situation { game: record.game.truncated(ply), played: Some(step) };
            let found = Self::of(&situation, Wish::default(), engine)?;
            let answers = found.as_ref().map(|puzzle| puzzle.answers.clone()).unwrap_or_default();
            if !answers.is_empty() && answers != missed {
                puzzles.extend(match is_mirrored(seed.wrapping_add(ply as u64)) {
                    true => Self::of(&situation.mirrored(), Wish::default(), engine)?,
                    false => found,
                });
            }
            missed = answers;
        }
        puzzles.reverse();
        Ok(puzzles)
    }
}
