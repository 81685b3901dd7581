//! Finds the simplest plan. It starts from answering on top, and mends each plan that fails with
//! one more rule that changes the line that beat it.

use std::collections::VecDeque;

use connect4::rules::{Board, Disc, Square};
use rustc_hash::FxHashSet;

use super::plan::{Failure, MAX_PAIRS, MAX_SPARE, Plan, Prover, Step};
use super::threat::can_drop_to_win;

/// The positions that the search for one plan may look at. Nine in ten plans take fewer.
pub const PLAN_BUDGET: u64 = 10_000;

/// The positions that one proof may look at, even past the search's budget. Failures come early,
/// so a proof that is under way is worth finishing.
const PROOF_BUDGET: u64 = 60_000;
/// A failed proof hardly ever takes fewer, so more plans than that allows would never be tried.
const FEWEST_POSITIONS_FOR_A_PLAN: u64 = 8;

#[derive(Default)]
pub struct Planner {
    prover: Prover,
    /// The positions looked at so far.
    pub effort: u64,
}

impl Planner {
    /// A plan for `owner`, whose opponent is to move, within about `budget` positions.
    pub fn find(&mut self, board: &Board, owner: Disc, wins: bool, budget: u64) -> Option<Plan> {
        if board.rules().pop_out() {
            return None;
        }
        let plain = Plan { owner, wins, pairs: Vec::new(), spare: Vec::new() };
        let mut waiting = VecDeque::from([plain]);
        let mut seen = FxHashSet::default();
        let limit = self.effort + budget;
        while self.effort < limit
            && let Some(plan) = waiting.pop_front()
        {
            let steps = match self.prove(&plan, board) {
                Ok(()) => return Some(plan),
                Err(Failure::OutOfBudget) => continue,
                Err(Failure::Beaten(steps)) => steps,
            };
            if seen.len() as u64 > budget / FEWEST_POSITIONS_FOR_A_PLAN {
                continue;
            }
            for mended in mend(&plan, board, &steps) {
                if seen.insert(mended.clone()) {
                    waiting.push_back(mended);
                }
            }
        }
        None
    }

    fn prove(&mut self, plan: &Plan, board: &Board) -> Result<(), Failure> {
        self.prover.budget = PROOF_BUDGET;
        let result = self.prover.prove(plan, board);
        self.effort += PROOF_BUDGET - self.prover.budget;
        result
    }
}

/// The plans with one more rule that answer one of these moves differently.
fn mend(plan: &Plan, start: &Board, steps: &[Step]) -> Vec<Plan> {
    let mut mended = Vec::new();
    for &Step { taken, board } in steps.iter().rev() {
        let playable = board.playable();
        // No new rule comes before a block or a pair.
        let must_block = can_drop_to_win(&board, plan.owner.other());
        let has_partner = plan.partner(taken).is_some_and(|partner| playable.contains(partner));
        if must_block || has_partner {
            continue;
        }
        let answer = plan.answer(&board, taken);
        let in_other_columns = playable - playable.in_column(taken.column());
        for other in in_other_columns.iter() {
            if Some(other) == answer {
                continue;
            }
            let pair = [taken.min(other), taken.max(other)];
            if can_add_pair(plan, start, pair) {
                let mut with_pair = plan.clone();
                with_pair.pairs.push(pair);
                with_pair.pairs.sort_unstable();
                mended.push(with_pair);
            }
            if answer.is_none() && plan.spare.len() < MAX_SPARE {
                let mut with_spare = plan.clone();
                with_spare.spare.push(other);
                mended.push(with_spare);
            }
        }
    }
    mended
}

/// The opponent chooses the order, so a pair works only if both squares are open from the start.
fn can_add_pair(plan: &Plan, start: &Board, pair: [Square; 2]) -> bool {
    let is_free = |square| start.playable().contains(square) && plan.partner(square).is_none();
    plan.pairs.len() < MAX_PAIRS && pair.into_iter().all(is_free)
}
