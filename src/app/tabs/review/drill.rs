//! A try: a person plays one side, and the other side answers.

use std::collections::VecDeque;

use connect4::rules::variant::{Game, Move};
use connect4::rules::{Disc, Outcome};

use super::tree::Tree;
use crate::app::{Aim, Analysis, Job};
use crate::coach::{self, Judged, Moment, Plan};

pub struct Drill {
    pub player: Disc,
    pub aim: Aim,
    /// The other side follows it, instead of playing its best.
    pub plan: Option<Plan>,
    /// The person's latest move, once it is judged.
    pub judged: Option<Judged>,
    pub end: Option<End>,
    /// The node from which it began.
    pub(super) start: usize,
    /// Moves made before the answer to the last one came.
    waiting: VecDeque<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Finished(Outcome),
    /// The latest move gave something away.
    Slipped,
}

impl Drill {
    pub(super) fn new(tree: &Tree, plan: Option<Plan>) -> Self {
        let (player, aim) = (tree.position().turn(), Aim::centre(tree.position().rules()));
        Self {
            player,
            aim,
            plan,
            judged: None,
            end: None,
            start: tree.cursor(),
            waiting: VecDeque::new(),
        }
    }

    pub fn is_players_turn(&self, position: &Game) -> bool {
        self.end.is_none() && position.next_player() == Some(self.player)
    }

    pub(super) fn take(&mut self, step: Move) {
        if self.end.is_none() && self.waiting.len() < 80 {
            self.waiting.push_back(step);
        }
    }

    /// Back to the person's last turn. Returns whether there was one.
    pub(super) fn undo(&mut self, tree: &mut Tree) -> bool {
        self.waiting.clear();
        (self.judged, self.end) = (None, None);
        let has_moved = tree.cursor() != self.start;
        while tree.cursor() != self.start {
            tree.back();
            if tree.position().turn() == self.player {
                break;
            }
        }
        has_moved
    }

    /// Plays on as far as is known. Returns what the solver must deliver next, or why a move failed.
    pub(super) fn advance(
        &mut self,
        tree: &mut Tree,
        analysis: &Analysis,
    ) -> Result<Option<Job>, String> {
        while self.end.is_none() {
            let position = tree.position().clone();
            let step = if position.turn() == self.player && position.outcome().is_none() {
                let Some(step) = self.waiting.pop_front() else { break };
                step
            } else {
                if let Some(job) = self.judge(&position, analysis) {
                    return Ok(Some(job));
                }
                self.end = self.end.or(position.outcome().map(End::Finished));
                match (self.end, self.planned_answer(&position), analysis.scores(&position)) {
                    (Some(_), ..) => break,
                    (_, Some(step), _) => step,
                    (_, _, Some(scores)) => {
                        coach::best_defence(&position, scores).ok_or("there is no move")?
                    }
                    (_, _, None) => return Ok(analysis.need_scores(&position)),
                }
            };
            tree.play(step).map_err(|error| error.to_string())?;
        }
        Ok(None)
    }

    /// Against a plan every move loses, so none is judged.
    fn judge(&mut self, position: &Game, analysis: &Analysis) -> Option<Job> {
        let mut before = position.clone();
        let step = before.undo().filter(|_| self.plan.is_none() && before.turn() == self.player)?;
        let Some(scores) = analysis.scores(&before) else { return analysis.need_scores(&before) };
        self.judged = Judged::new(&before, step, scores);
        let is_slip =
            |judged: &Judged| !judged.evaluation.is_win() && Moment::new(judged).is_some();
        self.end = self.judged.as_ref().is_some_and(is_slip).then_some(End::Slipped);
        None
    }

    fn planned_answer(&self, position: &Game) -> Option<Move> {
        let square = self.plan.as_ref()?.answer(&position.board(), position.last_square()?)?;
        Some(Move::drop(square.column()))
    }
}
