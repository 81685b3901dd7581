//! The other side in a try: it judges each of the person's moves, and answers it.

use connect4::rules::{Disc, Game, Move, Outcome};

use crate::app::exercise::{Examiner, Response};
use crate::app::{Analysis, Job};
use crate::coach::{self, Judged, KeyMoment, Plan};

pub struct Sparring {
    /// It follows this, instead of playing its best. Every move then loses, so none is judged.
    pub plan: Option<Plan>,
    /// The person's latest move, once it is judged.
    pub judged: Option<Judged>,
    /// The node of the tree from which the try began.
    pub(super) start: usize,
    pub(super) person: Disc,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TryEnd {
    Finished(Outcome),
    /// The latest move gave something away.
    Slipped,
}

impl Examiner for Sparring {
    type End = TryEnd;

    fn respond(&mut self, game: &Game, analysis: &Analysis) -> Response<TryEnd> {
        let mut before = game.clone();
        if let Some(step) = before.undo()
            && before.turn() == self.person
            && self.plan.is_none()
        {
            let Some(scores) = analysis.scores(&before) else {
                return Response::Needs(Job::ScoreMoves(before));
            };
            self.judged = Judged::new(&before, step, scores);
            if self.judged.as_ref().is_some_and(is_slip) {
                return Response::Ends(TryEnd::Slipped);
            }
        }
        if let Some(outcome) = game.outcome() {
            return Response::Ends(TryEnd::Finished(outcome));
        }
        let best = || coach::best_defence(game, analysis.scores(game)?);
        match self.planned_answer(game).or_else(best) {
            Some(step) => Response::Replies(step),
            None => Response::Needs(Job::ScoreMoves(game.clone())),
        }
    }
}

impl Sparring {
    fn planned_answer(&self, game: &Game) -> Option<Move> {
        let square = self.plan.as_ref()?.answer(&game.board(), game.last_square()?)?;
        Some(Move::drop(square.column()))
    }
}

/// A slower win is none.
fn is_slip(judged: &Judged) -> bool {
    !judged.evaluation.is_win() && KeyMoment::new(judged).is_some()
}
