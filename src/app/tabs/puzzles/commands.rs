//! What each command does to the tab.

use super::keys::{Activity, Command, CourseCommand};
use super::{Course, Duel, PuzzlesTab};
use crate::app::cycle::{cycled, cycled_or_none};
use crate::app::{Drill, Gesture, Notice, Output, Request, Shared};
use crate::model::{Idea, LEVELS, Name};
use connect4::rules::{ByColour, Disc};
use strum::VariantArray;

impl PuzzlesTab {
    pub(super) fn obey(
        &mut self,
        command: Command,
        gesture: &Gesture,
        shared: &Shared,
        out: &mut Output,
    ) {
        let may_repeat =
            matches!(command, Command::Steer(_) | Command::Course(CourseCommand::Choose(_)));
        if gesture.is_repeat() && !may_repeat {
            return;
        }
        match (command, self.drill_mut()) {
            (Command::Steer(command), Some(drill)) => drill.exercise.steer(command, gesture),
            (Command::Hint, Some(drill)) => drill.give_hint(),
            (Command::Answer, Some(drill)) => drill.show_answer(),
            (Command::Retry, Some(drill)) => drill.retry(),
            (Command::Copy, Some(drill)) => {
                let made_up = drill.puzzle().map_or(0, |puzzle| puzzle.situation.made_up);
                out.copy_moves(drill.exercise.start(), made_up);
            }
            (Command::Next, _) => self.leave_drill(),
            (Command::PlayOn, _) => self.play_on(),
            (Command::Lessons, _) => self.list_lessons(),
            (Command::Course(command), _) => self.obey_in_course(command, out),
            (Command::Player, _) => self.next_player(shared, out),
            (Command::Idea, _) => {
                self.practice.idea = cycled_or_none(Idea::VARIANTS, &self.practice.idea, 1);
                self.play_on();
                out.tell(Notice::PuzzleIdea(self.practice.idea));
            }
            (Command::Level(by), _) => self.change_level(by, out),
            (Command::Progress, _) => self.shows_progress = !self.shows_progress,
            (Command::ToGame, _) => out.request(Request::ShowGame),
            (Command::NextGame, _) => out.request(Request::PlayNext),
            (Command::Duel, _) => self.start_duel(shared),
            (Command::LeaveDuel, _) => self.leave_duel(),
            (_, None) => {}
        }
    }

    fn leave_drill(&mut self) {
        let may_skip = self.mode().activity == Activity::Practice;
        let Some(drill) = self.drill_mut() else { return };
        let is_skipped = drill.result.is_none();
        // In a duel or a lesson, giving up counts.
        if is_skipped && !may_skip {
            return drill.show_answer();
        }
        if let Some(Course::Open(open)) = &mut self.course {
            return open.go_on();
        }
        let left = self.open.take();
        if let Some(duel) = &mut self.duel {
            duel.finished += 1;
        } else if is_skipped && let Some(puzzle) = left.as_ref().and_then(Drill::puzzle) {
            self.own_puzzles.pass(&puzzle.situation);
        }
    }

    /// The two at the board come first, and then everyone in the history.
    fn next_player(&mut self, shared: &Shared, out: &mut Output) {
        let Some(player) = &self.practice.player else { return };
        let seated = Disc::ALL.map(|colour| shared.state().terms().person(colour));
        let mut people = seated.to_vec();
        if let Some(standings) = shared.standings() {
            let is_seated = |name: &Name| seated.iter().any(|other| other.is(name));
            people.extend(standings.people().filter(|name| !is_seated(name)).cloned());
        }
        let next = cycled(&people, player, 1);
        out.tell(Notice::PuzzlesFor(next.clone()));
        self.chosen = Some(next);
    }

    fn change_level(&mut self, by: i8, out: &mut Output) {
        let level = self.level().saturating_add_signed(by);
        if !LEVELS.contains(&level) {
            return out.tell(Notice::NoSuchLevel);
        }
        self.level = Some(level);
        self.play_on();
        out.tell(Notice::PuzzleLevel(level));
    }

    fn start_duel(&mut self, shared: &Shared) {
        let Some(progress) = &self.practice.progress else { return };
        let players = ByColour::from_fn(|colour| shared.state().terms().person(colour));
        let levels = players.as_ref().map(|player| match self.level {
            Some(by_hand) if self.practice.is(player) => by_hand,
            _ => progress.learner(player).level(None),
        });
        self.duel = Some(Duel::new(players, levels));
        self.open = None;
    }

    pub(super) fn leave_duel(&mut self) {
        self.duel = None;
        self.open = None;
    }
}
