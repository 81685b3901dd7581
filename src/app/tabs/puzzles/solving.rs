//! One position that is being solved: a puzzle's, or that of an exercise in a lesson.

use connect4::rules::{Disc, Game, Move, Rules};
use strum::VariantArray;

use crate::app::aim::AimCommand;
use crate::app::exercise::{Examiner, Response};
use crate::app::job::AssessMove;
use crate::app::{Aim, Analysis, Exercise, Gesture, Output};
use crate::coach::{Assessment, Challenge, Figure, Sign};
use crate::keymap::{CommandName, Label, Table};

pub struct Solving {
    pub exercise: Exercise<PuzzleExaminer>,
    /// Whether the first try was right, without help. Later tries are only practice.
    pub result: Option<bool>,
    first_answer: Move,
}

pub struct PuzzleExaminer {
    challenge: Challenge,
    player: Disc,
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
    /// The player's last move got this.
    Assessed(Assessment),
    AnswerShown,
}

impl Examiner for PuzzleExaminer {
    type End = PuzzleEnd;

    fn respond(&mut self, game: &Game, analysis: &Analysis) -> Response<PuzzleEnd> {
        // The other side's reply has filled the board.
        if game.turn() == self.player {
            return Response::Ends(PuzzleEnd::Assessed(Assessment::Done));
        }
        let mut before = game.clone();
        let Some(step) = before.undo() else { return Response::Ends(PuzzleEnd::AnswerShown) };
        let job = AssessMove { game: before, step, challenge: self.challenge };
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

impl Solving {
    pub(super) fn new(start: Game, challenge: Challenge, answer: Move) -> Self {
        let examiner =
            PuzzleExaminer { challenge, player: start.turn(), answer, help: PuzzleHelp::None };
        Self { exercise: Exercise::new(start, examiner), result: None, first_answer: answer }
    }

    pub fn end(&self) -> Option<&PuzzleEnd> {
        self.exercise.end()
    }

    pub fn is_wrong(&self) -> bool {
        matches!(
            self.end(),
            Some(PuzzleEnd::Assessed(Assessment::Wrong { .. } | Assessment::MissedFour))
        )
    }

    pub fn is_right(&self) -> bool {
        matches!(self.end(), Some(PuzzleEnd::Assessed(_))) && !self.is_wrong()
    }

    pub fn help(&self) -> PuzzleHelp {
        self.exercise.examiner.help
    }

    /// The position at the player's last turn, with the square of a right move there.
    pub fn answer_in_view(&self) -> Figure {
        let mut game = self.exercise.game().clone();
        if game.turn() != self.exercise.player() {
            game.undo();
        }
        let mut figure = Figure::plain(&game);
        if let Some(square) = game.board().landing(self.exercise.examiner.answer.column()) {
            figure.mark(square, game.turn(), Sign::Better);
        }
        figure
    }

    pub(super) fn obey(&mut self, command: SolveCommand, gesture: &Gesture) {
        match command {
            SolveCommand::Steer(command) => self.exercise.steer(command, gesture),
            SolveCommand::Hint => self.give_hint(),
            SolveCommand::Answer => self.exercise.finish(PuzzleEnd::AnswerShown),
            SolveCommand::Retry => {
                let fresh = Self::new(
                    self.exercise.start().clone(),
                    self.exercise.examiner.challenge,
                    self.first_answer,
                );
                self.exercise = fresh.exercise;
            }
        }
    }

    fn give_hint(&mut self) {
        let examiner = &mut self.exercise.examiner;
        if examiner.help == PuzzleHelp::None {
            examiner.help = PuzzleHelp::Idea;
        } else {
            examiner.help = PuzzleHelp::Square;
            self.exercise.aim.column = examiner.answer.column();
        }
    }

    /// Plays on. Returns whether it was solved, at the moment when the first try has ended.
    pub(super) fn advance(&mut self, analysis: &Analysis, out: &mut Output) -> Option<bool> {
        if let Err(error) = self.exercise.advance(analysis) {
            out.tell(error);
        }
        if self.result.is_some() || self.end().is_none() {
            return None;
        }
        self.result = Some(self.is_right() && self.help() == PuzzleHelp::None);
        self.result
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum SolveCommand {
    Steer(AimCommand),
    Hint,
    Answer,
    Retry,
}

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Stage {
    Open,
    Wrong,
    Finished,
}

impl Stage {
    pub fn of(solving: &Solving) -> Self {
        if solving.is_wrong() {
            Self::Wrong
        } else if solving.end().is_some() {
            Self::Finished
        } else {
            Self::Open
        }
    }

    /// `next` leads on to whatever follows, and `wrap` makes the page's commands of these.
    pub fn keys<C: Copy>(self, next: C, wrap: fn(SolveCommand) -> C) -> Table<C> {
        use SolveCommand::*;

        let mut keys = Table::new();
        match self {
            Self::Open => {
                keys.include(Aim::keys(Rules::CLASSIC), |command| wrap(Steer(command)));
                keys.bar(Label::PuzzleHint, [wrap(Hint)]);
                keys.help(Label::ShowAnswer, [wrap(Answer)]);
                keys.help(Label::NextPuzzle, [next]);
            }
            Self::Wrong => {
                keys.bar(Label::RetryPuzzle, [wrap(Retry)]);
                keys.unlisted([(CommandName::Undo, wrap(Retry))]);
                keys.bar(Label::ShowAnswer, [wrap(Answer)]);
                keys.bar(Label::NextPuzzle, [next]);
            }
            Self::Finished => {
                keys.bar(Label::NextAfterEnd, [next]);
                keys.unlisted([(CommandName::Next, next)]);
                keys.help(Label::RetryAfterEnd, [wrap(Retry)]);
            }
        }
        keys
    }
}
