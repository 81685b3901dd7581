//! The Review tab. It works on copies, so nothing here changes a recorded game or the score.

mod commands;
mod keys;
mod sparring;
mod study;
mod tree;

use connect4::rules::ByColour;

pub use sparring::{Sparring, TryEnd};
pub use study::Study;

use crate::app::aim::{AimCommand, widest_rules};
use crate::app::{AnyJob, Gesture, Output, Page, Request, Shared, Target};
use crate::keymap::{CommandName, Line};
use crate::model::{Match, Name, Record};
use keys::{Command, Mode, StudyCommand};

#[derive(Default)]
pub struct ReviewTab {
    pub study: Option<Study>,
    /// The game is under way, so nothing is revealed until a hint has been paid.
    pub awaits_consent: bool,
    pub shows_scores: bool,
    pub shows_threats: bool,
    /// The game at the board, as it was when this tab last looked.
    last_seen: Option<Record>,
}

impl ReviewTab {
    pub(in crate::app) fn screens() -> Vec<Vec<CommandName>> {
        let rules = widest_rules();
        let modes = [Mode::AsksConsent, Mode::Study(rules), Mode::Try(rules), Mode::TryOver];
        modes.map(|mode| mode.keys().names()).into()
    }

    /// What was being studied stays, unless the game at the board has changed.
    pub(in crate::app) fn enter(&mut self, state: &Match) {
        // Paying for a hint changes the record, but not the game.
        let at_the_board = Record { hints: ByColour::both(0), ..state.record() };
        if self.last_seen.as_ref() == Some(&at_the_board) {
            return;
        }
        self.last_seen = Some(at_the_board);
        self.study = None;
        if state.round().is_under_way() || state.round().is_over() {
            self.open(state.record(), state);
        }
    }

    pub(in crate::app) fn open(&mut self, record: Record, state: &Match) {
        self.awaits_consent = record.id == state.round().id() && !state.round().is_over();
        self.study = Some(Study::new(record));
    }

    /// The match has allowed the review.
    pub(in crate::app) fn reveal(&mut self) {
        self.awaits_consent = false;
    }

    pub(in crate::app) fn rename(&mut self, from: &Name, to: &Name) {
        if let Some(study) = &mut self.study {
            study.record.rename(from, to);
        }
    }

    fn mode(&self) -> Mode {
        let Some(study) = &self.study else { return Mode::Empty };
        if self.awaits_consent {
            return Mode::AsksConsent;
        }
        match &study.exercise {
            None => Mode::Study(study.record.game.rules()),
            Some(exercise) if exercise.end().is_some() => Mode::TryOver,
            Some(_) => Mode::Try(study.record.game.rules()),
        }
    }

    fn mouse_command(&self, gesture: &Gesture) -> Option<StudyCommand> {
        match (gesture, self.mode()) {
            (_, Mode::Empty | Mode::AsksConsent) => None,
            (&Gesture::Click(Target::Ply(ply)), _) => Some(StudyCommand::Ply(ply)),
            (&Gesture::Click(Target::Node(node)), _) => Some(StudyCommand::Node(node)),
            (Gesture::Wheel(1..), Mode::Study(_)) => Some(StudyCommand::Forward),
            (Gesture::Wheel(_), Mode::Study(_)) => Some(StudyCommand::Back),
            // Pointing alone must not keep the cursor from the turning point.
            (Gesture::Point(_), Mode::Study(_) | Mode::TryOver) => None,
            _ => AimCommand::of_mouse(gesture).map(StudyCommand::Steer),
        }
    }
}

impl Page for ReviewTab {
    fn legend(&self, _: &Shared) -> Vec<Line> {
        self.mode().keys().lines
    }

    fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        let by_key = shared.command(self.mode().keys(), gesture);
        let Some(command) = by_key.or(self.mouse_command(gesture).map(Command::Study)) else {
            return;
        };
        match command {
            Command::Consent => out.request(Request::Review),
            Command::Decline => out.request(Request::ShowGame),
            Command::Games => out.request(Request::OpenBrowser),
            Command::Scores => self.shows_scores = !self.shows_scores,
            Command::Threats => self.shows_threats = !self.shows_threats,
            Command::Study(command) => {
                if let Some(study) = &mut self.study {
                    study.obey(command, gesture, shared, out);
                }
            }
        }
    }

    fn job(&self, shared: &Shared) -> Option<AnyJob> {
        if self.awaits_consent {
            return None;
        }
        self.study.as_ref()?.job(self.shows_scores, &shared.analysis)
    }

    fn settle(&mut self, shared: &Shared, out: &mut Output) {
        if self.study.is_none()
            && let Some(records) = &shared.records
            && let Some(latest) = records.history.records.first()
        {
            self.open(latest.clone(), shared.state());
        }
        let Some(study) = &mut self.study else { return };
        if self.awaits_consent {
            return;
        }
        // The match must know, since its result may yet be taken back.
        let round = shared.state().round();
        if study.record.id == round.id() && round.is_over() && !round.is_reviewed() {
            out.request(Request::Review);
        }
        study.settle(&shared.analysis, out);
    }
}
