//! One puzzle on the board.

use connect4::rules::variant::{Game, Move};

use crate::app::exercise::{Examiner, Response};
use crate::app::job::AssessMove;
use crate::app::{Analysis, Exercise};
use crate::coach::{Assessment, Goal, Puzzle, Telling};

pub struct OpenPuzzle {
    pub puzzle: Puzzle,
    /// The player has missed it before.
    pub is_repeat: bool,
    pub exercise: Exercise<PuzzleExaminer>,
    /// Whether the first try was right, without help. Later tries are only practice.
    pub result: Option<bool>,
}

pub struct PuzzleExaminer {
    goal: Goal,
    /// A right move at the player's turn.
    pub answer: Move,
    pub help: PuzzleHelp,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PuzzleHelp {
    None,
    Idea,
    Square,
}

#[derive(Clone, PartialEq)]
pub enum PuzzleEnd {
    /// The game's last move got this.
    Assessed(Assessment),
    AnswerShown,
}

impl Examiner for PuzzleExaminer {
    type End = PuzzleEnd;

    fn respond(&mut self, game: &Game, analysis: &Analysis) -> Response<PuzzleEnd> {
        let mut before = game.clone();
        let Some(step) = before.undo() else { return Response::Ends(PuzzleEnd::AnswerShown) };
        let job = AssessMove { game: before, step, goal: self.goal };
        match analysis.assessment(&job) {
            None => Response::Needs(job.into()),
            Some(&Assessment::GoesOn { reply, next }) => {
                self.answer = next;
                // The square was that of the move before.
                self.help = self.help.min(PuzzleHelp::Idea);
                Response::Replies(reply)
            }
            Some(last) => Response::Ends(PuzzleEnd::Assessed(last.clone())),
        }
    }
}

impl OpenPuzzle {
    pub(super) fn new(puzzle: Puzzle, is_repeat: bool) -> Self {
        Self { exercise: exercise_of(&puzzle), puzzle, is_repeat, result: None }
    }

    pub fn end(&self) -> Option<&PuzzleEnd> {
        self.exercise.end()
    }

    /// What is shown once it has ended.
    pub fn telling(&self) -> Option<Telling> {
        Some(match self.end()? {
            PuzzleEnd::AnswerShown => self.puzzle.solution.tell(&self.puzzle.situation.game),
            PuzzleEnd::Assessed(assessment) => assessment.tell(&self.puzzle, self.exercise.game()),
        })
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self.end(), Some(PuzzleEnd::Assessed(Assessment::Wrong { .. })))
    }

    pub(super) fn restart(&mut self) {
        self.exercise = exercise_of(&self.puzzle);
    }

    pub(super) fn give_hint(&mut self) {
        let examiner = &mut self.exercise.examiner;
        if examiner.help == PuzzleHelp::None {
            examiner.help = PuzzleHelp::Idea;
        } else {
            examiner.help = PuzzleHelp::Square;
            self.exercise.aim.column = examiner.answer.column();
        }
    }

    pub(super) fn show_answer(&mut self) {
        self.exercise.finish(PuzzleEnd::AnswerShown);
    }

    /// Whether it was solved, at the moment when the first try has ended.
    pub(super) fn take_first_result(&mut self) -> Option<bool> {
        if self.result.is_some() {
            return None;
        }
        let is_right = *self.end()? != PuzzleEnd::AnswerShown && !self.is_wrong();
        self.result = Some(is_right && self.exercise.examiner.help == PuzzleHelp::None);
        self.result
    }
}

fn exercise_of(puzzle: &Puzzle) -> Exercise<PuzzleExaminer> {
    let examiner =
        PuzzleExaminer { goal: puzzle.goal, answer: puzzle.solution.step, help: PuzzleHelp::None };
    Exercise::new(puzzle.situation.game.clone(), examiner)
}
