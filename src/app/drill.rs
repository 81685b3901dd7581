//! One position that is being solved: a puzzle, an exercise of a lesson, or the moment of a story.

use connect4::rules::{Disc, Game, Move};

use crate::app::exercise::{Examiner, Response};
use crate::app::job::TriedMove;
use crate::app::{Analysis, Exercise, Job, Output};
use crate::coach::{AnnotatedFigure, Assessment, Figure, Moment, MoveGoal, Puzzle, Sign, Task};
use crate::model::Lesson;

pub struct Drill {
    pub source: Source,
    pub exercise: Exercise<PuzzleExaminer>,
    /// Whether the first try was right, without help. Later tries are only practice.
    pub result: Option<bool>,
}

pub enum Source {
    Puzzle {
        puzzle: Puzzle,
        /// The player has missed it before.
        is_repeat: bool,
    },
    Lesson {
        task: Task,
        /// Among the lesson's exercises, from 0.
        place: usize,
    },
    Moment(Moment),
}

pub struct PuzzleExaminer {
    challenge: MoveGoal,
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
        let job = TriedMove { game: before, step, challenge: self.challenge };
        match analysis.assessment(&job) {
            None => Response::Needs(Job::AssessMove(job)),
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

impl Source {
    fn exercise(&self) -> Exercise<PuzzleExaminer> {
        let (start, challenge, answer) = match self {
            Self::Puzzle { puzzle, .. } => {
                (&puzzle.situation.game, puzzle.challenge(), puzzle.solution.step)
            }
            Self::Lesson { task, .. } => (&task.game, task.challenge(), task.answers[0]),
            Self::Moment(moment) => (&moment.before, moment.goal(), moment.plainest()),
        };
        let examiner =
            PuzzleExaminer { challenge, player: start.turn(), answer, help: PuzzleHelp::None };
        let mut exercise = Exercise::new(start.clone(), examiner);
        if let Self::Moment(moment) = self {
            // An Enter too many must neither repeat the mistake nor hit the answer.
            let open =
                start.rules().center_first().filter(|&it| start.board().landing(it).is_some());
            let merit = |&column: &usize| {
                (column == moment.played.column(), moment.better.contains(&Move::drop(column)))
            };
            exercise.aim.column = open.min_by_key(merit).unwrap_or(0);
        }
        exercise
    }
}

impl Drill {
    pub(super) fn new(source: Source) -> Self {
        Self { exercise: source.exercise(), source, result: None }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        if let Source::Puzzle { puzzle, .. } = &self.source { Some(puzzle) } else { None }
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

    /// The first move, once it has proved right.
    pub fn right_move(&self) -> Option<Move> {
        if self.is_right() { self.exercise.moves().first().copied() } else { None }
    }

    pub fn help(&self) -> PuzzleHelp {
        self.exercise.examiner.help
    }

    /// What is shown once it has ended.
    pub fn annotated(&self) -> Option<AnnotatedFigure> {
        let game = self.exercise.game();
        let moves = self.exercise.moves();
        let picture = |figure| AnnotatedFigure { figure, claims: Vec::new() };
        let solution = |puzzle: &Puzzle| puzzle.solution.tell(&puzzle.situation.game);
        let PuzzleEnd::Assessed(assessment) = self.end()? else {
            return Some(match self.puzzle() {
                Some(puzzle) => {
                    puzzle.defence(puzzle.solution.step).unwrap_or_else(|| solution(puzzle))
                }
                None => picture(self.answer_in_view()),
            });
        };
        let is_done = *assessment == Assessment::Done;
        let annotated = match (&self.source, moves) {
            (Source::Puzzle { puzzle, .. }, _) if is_done => puzzle.defence(moves[0]),
            (Source::Puzzle { puzzle, .. }, _) => {
                assessment.refutation(game).or_else(|| Some(solution(puzzle)))
            }
            (Source::Lesson { task, .. }, &[only]) if is_done => Some(task.point(only)),
            (Source::Lesson { task, .. }, &[only]) if task.lesson == Lesson::Centre => {
                Some(picture(task.counted_squares(only)))
            }
            (Source::Lesson { .. } | Source::Moment(_), _) => assessment.refutation(game),
        };
        Some(annotated.unwrap_or_else(|| AnnotatedFigure::silent(game)))
    }

    /// The position at the player's last turn, with the square of a right move there.
    fn answer_in_view(&self) -> Figure {
        let mut game = self.exercise.game().clone();
        if game.turn() != self.exercise.player() {
            game.undo();
        }
        let mut figure = Figure::plain(&game);
        if let Some(square) = game.board().landing(self.exercise.examiner.answer.column()) {
            figure.mark(square, game.turn(), Sign::Good);
        }
        figure
    }

    pub(super) fn show_answer(&mut self) {
        self.exercise.finish(PuzzleEnd::AnswerShown);
    }

    pub(super) fn retry(&mut self) {
        self.exercise = self.source.exercise();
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

    /// Plays on. Returns whether it was solved, at the moment when the first try has ended.
    pub(super) fn advance(&mut self, analysis: &Analysis, out: &mut Output) -> Option<bool> {
        self.exercise.advance(analysis, out);
        if self.result.is_some() || self.end().is_none() {
            return None;
        }
        self.result = Some(self.is_right() && self.help() == PuzzleHelp::None);
        self.result
    }
}
