//! Finds the simplest plan. It starts from answering on top, and mends each plan that fails with
//! one more rule that changes the line that beat it.

use std::collections::VecDeque;

use connect4::rules::Disc;
use connect4::rules::variant::{Board, Square};
use rustc_hash::FxHashSet;

use super::plan::{Failure, MAX_PAIRS, MAX_SPARE, Plan, Prover, Step};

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
        while let Some(plan) = waiting.pop_front().filter(|_| self.effort < limit) {
            // A proof that is under way is worth finishing, since failures come early.
            const PROOF: u64 = 60_000;
            self.prover.budget = PROOF;
            let result = self.prover.prove(&plan, board);
            self.effort += PROOF - self.prover.budget;
            let mended = match result {
                Ok(()) => return Some(plan),
                Err(Failure::OutOfBudget) => Vec::new(),
                Err(Failure::NoRule(steps) | Failure::Beaten(steps)) => mend(&plan, board, &steps),
            };
            waiting.extend(mended.into_iter().filter(|plan| seen.insert(plan.clone())));
        }
        None
    }
}

/// The plans with one more rule that answer one of these moves differently.
fn mend(plan: &Plan, start: &Board, steps: &[Step]) -> Vec<Plan> {
    let mut mended = Vec::new();
    for &Step { taken, board } in steps.iter().rev() {
        let is_forced = !(board.threats(plan.owner.other()) & board.playable()).is_empty();
        if is_forced
            || plan.partner(taken).is_some_and(|partner| board.playable().contains(partner))
        {
            continue;
        }
        let answer = plan.answer(&board, taken);
        let others = (board.playable() - board.playable().in_column(taken.column())).iter();
        let is_free = |square: Square| plan.partner(square).is_none();
        for other in others.filter(|&other| Some(other) != answer) {
            // The opponent chooses the order, so a pair works only if both squares are open at
            // once: from the start, or because the columns' tops come last.
            let are_open = start.playable().contains(taken) && start.playable().contains(other);
            if plan.pairs.len() < MAX_PAIRS && are_open && is_free(taken) && is_free(other) {
                let mut pairs = [&plan.pairs[..], &[[taken.min(other), taken.max(other)]]].concat();
                pairs.sort_unstable();
                mended.push(Plan { pairs, ..plan.clone() });
            }
            if plan.spare.len() < MAX_SPARE && answer.is_none() {
                mended.push(Plan { spare: [&plan.spare[..], &[other]].concat(), ..plan.clone() });
            }
        }
    }
    mended
}
