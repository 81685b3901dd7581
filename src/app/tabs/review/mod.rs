//! The Review tab. It works on copies, so nothing here changes a recorded game or the score.

mod commands;
mod keys;
mod sparring;
mod story;
mod study;
mod tree;

use connect4::rules::ByColour;

pub use sparring::{Sparring, TryEnd};
use story::Narration;
pub use study::Study;

use crate::app::aim::{AimCommand, widest_rules};
use crate::app::{Gesture, Job, Notice, Output, Page, Request, Shared, Tab, Target};
use crate::coach::{Figure, Story, StoryStep};
use crate::keymap::{CommandName, Line};
use crate::model::{Match, Name, PackedRecord, Record};
use keys::{Command, Mode, StoryCommand, StudyCommand};

#[derive(Default)]
pub struct ReviewTab {
    pub study: Option<Study>,
    /// The game is under way, so nothing is revealed until a hint has been paid.
    pub awaits_consent: bool,
    pub shows_scores: bool,
    pub shows_threats: bool,
    /// The game at the board, as it was when this tab last looked.
    last_seen: Option<Record>,
    /// A remote match may refuse to note the review, and must not be asked for ever.
    has_told_match: bool,
}

impl ReviewTab {
    pub(in crate::app) fn screens() -> Vec<Vec<CommandName>> {
        let rules = widest_rules();
        let modes = [
            Mode::AsksConsent,
            Mode::Story { is_last_step: true, has_lesson: true },
            Mode::Guess { rules, was_wrong: false },
            Mode::Guess { rules: rules.with_pop_out(false), was_wrong: false },
            Mode::Study { rules, shows_reason: true, hides_answer: false },
            Mode::Try(rules),
            Mode::TryOver,
        ];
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
        self.awaits_consent = record.id == state.round().id && !state.round().is_over();
        self.study = Some(Study::new(record));
        self.has_told_match = false;
    }

    pub(in crate::app) fn take_story(&mut self, story: Story) {
        if let Some(Study { narration: Some(narration), .. }) = &mut self.study {
            *narration = Narration::new(story, narration.place);
        }
    }

    /// The match has allowed the review.
    pub(in crate::app) fn reveal(&mut self) {
        self.awaits_consent = false;
    }

    pub(in crate::app) fn rename(&mut self, from: &Name, to: &Name) {
        if let Some(study) = &mut self.study {
            study.record.rename(from, to);
        }
        if let Some(record) = &mut self.last_seen {
            record.rename(from, to);
        }
    }

    fn mode(&self) -> Mode {
        let Some(study) = &self.study else { return Mode::Empty };
        if self.awaits_consent {
            return Mode::AsksConsent;
        }
        let rules = study.record.game.rules();
        match (study.story_in_view(), &study.exercise) {
            (Some((narration, step)), _) => match narration.open_question() {
                Some(drill) => Mode::Guess { rules, was_wrong: drill.is_wrong() },
                None => Mode::Story {
                    is_last_step: step == StoryStep::NextTime,
                    has_lesson: narration.story.is_complete
                        && narration.story.tip().lesson().is_some(),
                },
            },
            (None, None) => Mode::Study {
                rules,
                shows_reason: study.explained().is_some(),
                hides_answer: study.hides_answer(),
            },
            (None, Some(exercise)) if exercise.end().is_some() => Mode::TryOver,
            (None, Some(_)) => Mode::Try(rules),
        }
    }
}

fn place_in_history(record: &Record, shared: &Shared) -> Option<usize> {
    let game = record.packed().game;
    shared.past_games().iter().position(|it| it.id == record.id && it.game == game)
}

fn mouse_command(gesture: &Gesture, mode: Mode) -> Option<Command> {
    use Command::{Story, Study};

    let steer = AimCommand::of_mouse(gesture);
    Some(match (gesture, mode) {
        (_, Mode::Empty | Mode::AsksConsent) => return None,
        (&Gesture::Wheel(lines), Mode::Story { .. } | Mode::Guess { .. }) => {
            Story(StoryCommand::Turn(lines.signum()))
        }
        (_, Mode::Story { .. }) => return None,
        (_, Mode::Guess { .. }) => Story(StoryCommand::Steer(steer?)),
        (&Gesture::Select(Target::Ply(ply)), _) => Study(StudyCommand::Ply(ply)),
        (&Gesture::Select(Target::Node(node)), _) => Study(StudyCommand::Node(node)),
        (Gesture::Wheel(1..), Mode::Study { .. }) => Study(StudyCommand::Forward),
        (Gesture::Wheel(_), Mode::Study { .. }) => Study(StudyCommand::Back),
        // Pointing alone must not keep the cursor from the turning point.
        (Gesture::Point(_), Mode::Study { .. } | Mode::TryOver) => return None,
        _ => Study(StudyCommand::Steer(steer?)),
    })
}

impl Page for ReviewTab {
    fn legend(&self, _: &Shared) -> Vec<Line> {
        self.mode().keys().lines
    }

    fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        let mode = self.mode();
        let by_key = shared.command(mode.keys(), gesture);
        let Some(command) = by_key.or(mouse_command(gesture, mode)) else { return };
        match (command, &mut self.study) {
            (Command::Consent, _) => out.request(Request::Review),
            (Command::ToGame, _) => out.request(Request::BackTo(Tab::Game)),
            (Command::NextGame, _) => out.request(Request::PlayNext),
            (Command::Games, _) => out.request(Request::OpenBrowser),
            (Command::Lesson, Some(study)) => {
                if let Some((lesson, learner)) = study.lesson() {
                    out.request(Request::ShowLesson(lesson, learner));
                }
            }
            (Command::Share, Some(study)) => {
                // The history has its date.
                let dated = place_in_history(&study.record, shared)
                    .and_then(|place| shared.past_games()[place].replayed());
                crate::app::sharing::ask_for_file(dated.as_ref().unwrap_or(&study.record), out);
            }
            (Command::OtherGame(by), Some(study)) => {
                let place = place_in_history(&study.record, shared)
                    .map_or(0_usize.checked_add_signed(by - 1), |place| {
                        place.checked_add_signed(by)
                    });
                match place.and_then(|place| shared.past_games().get(place)?.replayed()) {
                    Some(record) => out.request(Request::ShowReview(Box::new(record))),
                    None => out.tell(Notice::NoOtherGame { is_older: by > 0 }),
                }
            }
            (Command::Scores, _) => self.shows_scores = !self.shows_scores,
            (Command::Threats, _) => self.shows_threats = !self.shows_threats,
            (Command::Story(command), Some(study)) => {
                if let Some(narration) = &mut study.narration {
                    narration.obey(command, gesture);
                }
            }
            (Command::Study(command), Some(study)) => study.obey(command, gesture, shared, out),
            (_, None) => {}
        }
    }

    fn figure(&self, shared: &Shared) -> Option<Figure> {
        let study = self.study.as_ref()?;
        match study.story_in_view() {
            Some((narration, _)) => narration.figure(),
            None => Some(study.annotated(&shared.analysis)?.figure),
        }
    }

    fn job(&self, shared: &Shared) -> Option<Job> {
        if self.awaits_consent {
            return None;
        }
        self.study.as_ref()?.job(self.shows_scores, &shared.analysis)
    }

    fn settle(&mut self, shared: &Shared, out: &mut Output) {
        if self.study.is_none()
            && let Some(latest) = shared.past_games().iter().find_map(PackedRecord::replayed)
        {
            self.open(latest, shared.state());
        }
        let Some(study) = &mut self.study else { return };
        if self.awaits_consent {
            return;
        }
        // The match must know, since its result may yet be taken back.
        let round = shared.state().round();
        let is_unnoted = study.record.id == round.id && round.is_over() && !round.is_reviewed;
        if is_unnoted && !self.has_told_match {
            out.request(Request::Review);
        }
        self.has_told_match = is_unnoted;
        study.settle(&shared.analysis, out);
    }
}
