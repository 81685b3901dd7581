//! Hands what the solver and the disk send to whoever it is for.

use super::shared::Records;
use super::{
    App, DiskReply, ExportError, Front, Job, JobFailure, Notice, PatternNotice, Question,
    QuestionBox, Reply, Tag,
};
use crate::model::{AllFindings, History, Standings};
use crate::store::Change;

impl App {
    pub(super) fn take_job_reply(&mut self, tag: Tag, reply: Reply) {
        if !self.shared.solver.is_current(tag) {
            return;
        }
        let analysis = &mut self.shared.analysis;
        let play = &mut self.shared.play;
        let puzzles = &mut self.pages.puzzles;
        match reply {
            Reply::Score(game, step, evaluation) => analysis.add_score(game, step, evaluation),
            Reply::Explanation(game, why) => analysis.add_explanation(game, why),
            Reply::Story(story) => self.pages.review.take_story(*story),
            Reply::Assessment(tried, assessment) => analysis.add_assessment(tried, assessment),
            // A clock may have run out since the job was given.
            Reply::Hint(_) | Reply::Move(_) if play.session().current().round().is_over() => {}
            Reply::Hint(hint) => play.take_hint(hint, &mut self.out),
            Reply::Move(step) => play.take_computer_move(step, &mut self.out),
            Reply::Opening(opening) => play.take_opening(opening, &mut self.out),
            Reply::Findings(found) => {
                self.out.store(Change::Findings(found.clone()));
                self.take_findings(found);
            }
            Reply::Puzzle(puzzle) => puzzles.take_made(puzzle),
            Reply::Task(task) => puzzles.take_task(task),
            Reply::Recalled(situation, puzzle) => puzzles.take_recalled(&situation, puzzle),
            Reply::Mined(found) => puzzles.take_mined(found),
        }
    }

    pub(super) fn take_job_failure(&mut self, tag: Tag, failure: JobFailure) {
        let Some(job) = self.shared.solver.fail(tag) else { return };
        let play = &mut self.shared.play;
        match job {
            Job::ChooseMove { .. } => return play.take_computer_failure(failure, &mut self.out),
            Job::FindEvenOpening { .. } | Job::FindHeadStart { .. } => {
                return play.take_opening(None, &mut self.out);
            }
            Job::FindHint(_) | Job::ScoreMoves(_) => play.hide_help(),
            _ => {}
        }
        self.out.tell(Notice::SolverStopped(failure));
    }

    pub(super) fn take_disk_reply(&mut self, reply: DiskReply) {
        match reply {
            DiskReply::Resumed(claim) => self.take_resumed(*claim),
            DiskReply::Match(claim) => self.take_claimed_match(*claim),
            DiskReply::Remote(setup, claim, listen) => {
                self.take_claimed_remote(&setup, *claim, listen)
            }
            DiskReply::Waiting(waiting) => self.shared.play.set_waiting(waiting),
            DiskReply::Renamed(renaming) => self.follow_renaming(renaming),
            DiskReply::History(history) => self.take_history(history),
            DiskReply::Progress(progress, today) => {
                self.pages.puzzles.take_progress(progress, today)
            }
            DiskReply::Patterns(work, own) => {
                self.pages.checkerboard.take_patterns(work, own, &mut self.out);
                self.route_held_gestures();
            }
            DiskReply::PatternKept(name) => self.out.tell(PatternNotice::Kept { name }),
            DiskReply::Flags(flags) => self.shared.flags = Some(flags),
            DiskReply::Findings(known) => self.take_findings(known),
            DiskReply::Exported(_, Ok(path)) => self.out.tell(Notice::Exported(path)),
            DiskReply::Exported(export, Err(ExportError::Exists))
                if !matches!(self.front(), Front::Game(_)) && !self.has_dialog() =>
            {
                self.out.open(QuestionBox::confirm_loss(Question::Overwrite(export)));
            }
            DiskReply::Exported(export, Err(error)) => {
                self.out.tell(Notice::NotExported(export.path, error))
            }
            DiskReply::Problem(problem) => {
                // Two things may fail at once.
                self.out.notices.retain(|notice| matches!(notice, Notice::File(_)));
                self.out.tell_too(Notice::File(problem));
            }
        }
    }

    fn take_findings(&mut self, found: AllFindings) {
        if let Some(browser) = &mut self.pages.browser {
            browser.take_findings(found, &self.shared);
        }
    }

    fn take_history(&mut self, mut history: History) {
        // To review a game that is still being played would be a free hint.
        let play = &self.shared.play;
        history.records.retain(|record| record.ending.is_some() || !play.is_unfinished(record.id));
        self.shared.records = Some(Records { standings: Standings::of(&history), history });
        if let Some(browser) = &mut self.pages.browser {
            browser.list_games(&self.shared);
        }
    }
}
