//! What each command does to a study.

use connect4::rules::{Disc, Game, Move};

use super::keys::StudyCommand;
use super::study::ReasonDisplay;
use super::{Sparring, Study};
use crate::app::aim::AimCommand;
use crate::app::cycle::{cycled, cycled_or_none};
use crate::app::{Aim, Analysis, Exercise, Gesture, Notice, Output, Request, Shared, Tab};
use crate::coach::Plan;
use crate::model::Refusal;

impl Study {
    /// Returns whether there is one.
    fn return_to_story(&mut self, is_at_its_end: bool) -> bool {
        let Some(narration) = &mut self.narration else { return false };
        narration.place = Some(if is_at_its_end { narration.story.steps().len() - 1 } else { 0 });
        self.seeks_turning_point = true;
        true
    }

    pub(super) fn obey(
        &mut self,
        command: StudyCommand,
        gesture: &Gesture,
        shared: &Shared,
        out: &mut Output,
    ) {
        let cursor = self.tree.cursor();
        self.seeks_turning_point &=
            matches!(command, StudyCommand::Copy | StudyCommand::TurningPoint);
        if let Some(narration) = &mut self.narration {
            narration.place = None;
        }
        match command {
            StudyCommand::TurningPoint => {}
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
            StudyCommand::Answer if self.hides_answer() => self.reveal_answer(cursor),
            StudyCommand::Answer => return self.show_best(&shared.analysis, out),
            StudyCommand::Why => self.toggle_reason(),
            StudyCommand::Errors => self.next_focus(),
            StudyCommand::SideLine => self.next_side_line(out),
            StudyCommand::Leave => self.back_to_the_game(out),
            StudyCommand::Undo => self.take_back(out),
            StudyCommand::Copy => self.copy_line(out),
            StudyCommand::Steer(command) => self.steer(command, gesture, shared, out),
        }
        if self.tree.cursor() != cursor || self.exercise.is_some() {
            self.reason = ReasonDisplay::Unspoken;
        }
    }

    fn toggle_reason(&mut self) {
        self.reason =
            if self.explained().is_some() { ReasonDisplay::Hidden } else { ReasonDisplay::Shown };
        if let Some(moment) = self.moment()
            && moment.is_about_a_miss()
        {
            self.reveal_answer(moment.judged.ply);
        }
    }

    /// From the last moment on to the first. Before the first comes the story.
    fn go_to_moment(&mut self, by: isize) {
        let here = self.tree.branch_ply();
        let plies: Vec<_> = self.moments.iter().map(|moment| moment.judged.ply).collect();
        let is_first = plies.iter().all(|&ply| ply >= here);
        if by < 0 && is_first && self.return_to_story(true) {
            return;
        }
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

    /// To where the side line or the try branched off, or to the moment that it replaced. From the
    /// game itself, to its story, or else out of the tab.
    fn back_to_the_game(&mut self, out: &mut Output) {
        let branch = match self.exercise.take() {
            Some(exercise) if self.tree.is_recorded(exercise.examiner.start) => {
                exercise.examiner.start
            }
            _ if self.tree.cursor() != self.tree.branch_ply() => self.tree.branch_ply(),
            _ if self.return_to_story(false) => return,
            _ => return out.request(Request::BackTo(Tab::Game)),
        };
        let replaces_moment = self.moments.iter().any(|moment| moment.judged.ply == branch + 1);
        self.tree.go_to_ply(if replaces_moment { branch + 1 } else { branch });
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
        if let Some(explained) = self.explained()
            && let Some(why) = analysis.explanation(&explained)
            && let Some(plan) = why.shown_plan()
        {
            if explained != *self.tree.position() {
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
        self.reason = ReasonDisplay::Shown;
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
