//! Hints, threats, outcomes and the review, line by line.

use anyhow::Result;
use connect4::rules::Move;

use super::commands::QUERIES;
use super::typed::Typed;
use super::{LineGame, tell_moments};
use crate::app::tabs::review::ReviewTab;
use crate::app::{Front, HelpKind, Request, Target};
use crate::coach::Engine;
use crate::keymap::{CommandName, Label};
use crate::support::display::sentence;
use crate::words::{self, plain, spoken};

impl LineGame<'_> {
    /// The story first, and the key moments when it is asked for again.
    pub(super) fn review(&mut self) -> Result<()> {
        self.request(Request::Review);
        let record = self.state().record();
        if self.told.take_if(|game| *game == record.game).is_some()
            || record.game.moves().is_empty()
        {
            return tell_moments(
                &record,
                false,
                self.medium,
                &mut Engine::default(),
                &mut self.out,
            );
        }
        self.open(Label::OpenReview);
        let line = self.tell_story()?;
        if let Front::Review(ReviewTab { study: Some(study), .. }) = self.app.front() {
            let request =
                study.lesson().map(|(lesson, learner)| Request::ShowLesson(lesson, learner));
            self.fitting_lesson = request.map(|request| (record.id, request));
        }
        self.request(Request::ShowGame);
        if let Some(line) = line {
            return self.obey(&line);
        }
        self.told = Some(record.game);
        if self.runtime.wants_to_quit {
            return Ok(());
        }
        if self.fitting_lesson.is_some() {
            self.say(plain::FITTING_LESSON)?;
        }
        self.say_either(plain::MORE_REVIEW, spoken::MORE_REVIEW)
    }

    /// It stops only for its question. Returns a line that was meant for the game instead.
    fn tell_story(&mut self) -> Result<Option<String>> {
        let mut said = Vec::new();
        while self
            .offered()
            .iter()
            .any(|label| matches!(label, Label::NextStoryStep | Label::DropInColumn))
        {
            if self.tell_page(&mut said)?.is_none() || self.runtime.wants_to_quit {
                break;
            }
            if !self.offered().contains(&Label::DropInColumn) {
                self.choose(Target::Command(CommandName::Down));
                continue;
            }
            self.say_either(plain::GUESS, spoken::GUESS)?;
            let Some(line) = self.read_line()? else { break };
            match self.understand(&line) {
                Typed::Word(Label::ShowAnswer | Label::Review, ..) | Typed::Unknown => {
                    self.choose(Target::Command(CommandName::Answer))
                }
                Typed::Word(Label::PlayNext, ..) => return Ok(Some("next".into())),
                Typed::Word(Label::Help | Label::Hint | Label::Threats | Label::AskOutcome, ..) => {
                }
                Typed::Word(label, ..) if !QUERIES.contains(&label) => return Ok(Some(line)),
                _ => _ = self.obey_on_page(&line)?,
            }
        }
        Ok(None)
    }

    pub(super) fn tell_hint(&mut self) -> Result<()> {
        self.request(Request::ShowHelp(HelpKind::Suggestion));
        self.wait_for_solver(|_| false)?;
        if let Some(hint) = self.app.shared().play.help().hint() {
            let names = self.state().names();
            let diagram = words::hint(self.state().game(), hint, names);
            self.say_either(diagram.to_brief_text(), diagram.to_words(names))?;
        }
        self.request(Request::HideHelp);
        Ok(())
    }

    pub(super) fn tell_threats(&mut self) -> Result<()> {
        self.request(Request::ShowHelp(HelpKind::Threats));
        if self.app.shared().play.help().shown().is_some() {
            let state = self.state();
            self.say_either(
                words::threat_summary(state.game(), state.names()).join(" "),
                spoken::threats(state.game(), state.names()),
            )?;
        }
        self.request(Request::HideHelp);
        Ok(())
    }

    /// It counts as a hint.
    pub(super) fn tell_outcome(&mut self, step: Move) -> Result<()> {
        let game = self.state().game().clone();
        if let Err(error) = game.after(step) {
            return self.say(sentence(error));
        }
        self.request(Request::ShowHelp(HelpKind::Outcomes));
        self.wait_for_solver(|app| app.shared().analysis.scores(&game).is_some())?;
        let shared = self.app.shared();
        if shared.play.help().shown().is_some()
            && let Some(evaluation) = shared.analysis.scores(&game).and_then(|it| it.get(step))
        {
            self.say(words::outcome_of(&[step], evaluation))?;
        }
        self.request(Request::HideHelp);
        Ok(())
    }

    /// Those that the terms keep on, once a turn.
    pub(super) fn tell_offered_outcomes(&mut self) -> Result<()> {
        let shared = self.app.shared();
        if shared.play.help().shown() == Some(HelpKind::Outcomes)
            && let Some(scores) = shared.analysis.scores(shared.state().game())
        {
            self.say(plain::outcomes(scores))?;
            self.request(Request::HideHelp);
        }
        Ok(())
    }
}
