//! What each command does to a study.

use connect4::rules::Disc;
use connect4::rules::variant::{Game, Move};

use super::keys::StudyCommand;
use super::{Sparring, Study};
use crate::app::aim::AimCommand;
use crate::app::ring::{cycled, cycled_or_none};
use crate::app::{Aim, Analysis, Exercise, Gesture, Notice, Output, Shared};
use crate::coach::{Plan, Reason};
use crate::model::Refusal;

impl Study {
    pub(super) fn obey(
        &mut self,
        command: StudyCommand,
        gesture: &Gesture,
        shared: &Shared,
        out: &mut Output,
    ) {
        let cursor = self.tree.cursor();
        if command != StudyCommand::Copy {
            self.seeks_turning_point = false;
        }
        match command {
            StudyCommand::Moment(by) => self.go_to_moment(by),
            StudyCommand::Back => self.tree.back(),
            StudyCommand::Forward => self.tree.forward(),
            StudyCommand::First => self.tree.go_to(0),
            StudyCommand::Last => self.tree.go_to(self.tree.end_of_line()),
            StudyCommand::Ply(ply) => {
                self.exercise = None;
                self.tree.go_to_ply(ply);
            }
            StudyCommand::Node(node) => {
                self.exercise = None;
                self.tree.go_to(node);
            }
            StudyCommand::Retry if gesture.is_repeat() => {}
            StudyCommand::Retry => self.retry(),
            StudyCommand::PlayOn => self.play_on(&shared.analysis),
            StudyCommand::Best => return self.show_best(&shared.analysis, out),
            StudyCommand::Why => self.wants_reason = Some(self.lesson().is_none()),
            StudyCommand::Errors => self.next_focus(),
            StudyCommand::SideLine => self.next_side_line(out),
            StudyCommand::Leave => self.back_to_the_game(),
            StudyCommand::Undo => self.take_back(out),
            StudyCommand::Copy => self.copy_line(out),
            StudyCommand::Steer(command) => self.steer(command, gesture, shared, out),
        }
        if self.tree.cursor() != cursor || self.exercise.is_some() {
            self.wants_reason = None;
        }
    }

    /// From the last moment on to the first, and the other way round.
    fn go_to_moment(&mut self, by: isize) {
        let here = self.tree.branch_ply();
        let plies: Vec<_> = self.moments.iter().map(|moment| moment.judged.ply).collect();
        let ply = if by > 0 {
            plies.iter().find(|&&ply| ply > here).or(plies.first())
        } else {
            plies.iter().rfind(|&&ply| ply < here).or(plies.last())
        };
        self.tree.go_to_ply(*ply.unwrap_or(&here));
    }

    fn next_focus(&mut self) {
        self.set_focus(cycled_or_none(&Disc::ALL, &self.focus, 1));
        let first = self.moments.first().map(|moment| moment.judged.ply);
        self.tree.go_to_ply(first.unwrap_or(self.tree.branch_ply()));
    }

    fn next_side_line(&mut self, out: &mut Output) {
        let ends = self.tree.side_lines();
        if ends.is_empty() {
            return out.tell(Notice::NoSideLines);
        }
        self.tree.go_to(cycled(&ends, &self.tree.end_of_line(), 1));
    }

    /// To where the side line or the try branched off, or to the moment that it replaced.
    fn back_to_the_game(&mut self) {
        let start = self.exercise.take().map(|exercise| exercise.examiner.start);
        let start = start.filter(|&start| self.tree.is_recorded(start));
        let branch = start.unwrap_or(self.tree.branch_ply());
        let has_branched = start.is_some() || self.tree.cursor() != branch;
        let replaces_moment = self.moments.iter().any(|moment| moment.judged.ply == branch + 1);
        self.tree.go_to_ply(if has_branched && replaces_moment { branch + 1 } else { branch });
    }

    fn copy_line(&self, out: &mut Output) {
        let line = self.tree.line();
        let recorded = line.iter().filter(|&&(node, _)| self.tree.is_recorded(node)).count();
        let game = self.tree.position_at(self.tree.end_of_line());
        out.copy_moves(&game, self.record.origin.within(recorded).made_up());
    }

    fn steer(&mut self, command: AimCommand, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        let rules = self.record.game.rules();
        // Nobody can mean a move on a board that they cannot see.
        if !shared.viewport.shows(rules) {
            return;
        }
        if let Some(exercise) = &mut self.exercise {
            exercise.steer(command, gesture);
        } else if let Some(step) = Aim::centre(rules).apply(command, gesture, rules)
            && let Err(error) = self.tree.play(step)
        {
            out.tell(error);
        }
    }

    /// The move at the cursor, or the whole try that has ended.
    fn retry(&mut self) {
        match self.exercise.take() {
            Some(exercise) => {
                self.tree.go_to(exercise.examiner.start);
                self.begin_try(exercise.examiner.plan);
            }
            None => {
                self.tree.back();
                self.begin_try(None);
            }
        }
    }

    /// If a plan is in view, from where it begins.
    fn play_on(&mut self, analysis: &Analysis) {
        if let Some(lesson) = self.lesson()
            && let Some(why) = analysis.explanation(&lesson)
            && let Some(Reason::Plan(plan, _)) = &why.reason
        {
            if lesson != *self.tree.position() {
                self.tree.back();
            }
            self.tree.play_line(&why.line);
            return self.begin_try(Some(plan.clone()));
        }
        if self.tree.position().outcome().is_some() {
            self.tree.back();
        }
        self.begin_try(None);
    }

    fn begin_try(&mut self, plan: Option<Plan>) {
        let position = self.tree.position().clone();
        let examiner =
            Sparring { plan, judged: None, start: self.tree.cursor(), person: position.turn() };
        self.exercise = Some(Exercise::new(position, examiner));
    }

    fn take_back(&mut self, out: &mut Output) {
        let Some(exercise) = &mut self.exercise else { return };
        exercise.examiner.judged = None;
        if !exercise.take_back() {
            out.tell(Refusal::NothingToUndo);
        }
    }

    /// In place of the move in view, or of the person's latest in a try.
    fn show_best(&mut self, analysis: &Analysis, out: &mut Output) {
        let cursor = self.tree.cursor();
        if !self.exercise.as_ref().is_some_and(Exercise::is_players_turn) {
            self.tree.back();
        }
        let Some(step) = best_move(self.tree.position(), analysis) else {
            self.tree.go_to(cursor);
            return out.tell(Notice::BestMoveUnknown);
        };
        self.tree.play_line(&[step]);
        self.exercise = None;
        self.wants_reason = Some(true);
    }
}

/// A win that has been explained is better shown than another that is as quick.
fn best_move(position: &Game, analysis: &Analysis) -> Option<Move> {
    if let Some(why) = analysis.explanation(position)
        && why.winner == position.next_player()
        && let Some(step) = why.first_move()
    {
        return Some(step);
    }
    let (step, _) = analysis.scores(position)?.best()?;
    Some(step)
}
