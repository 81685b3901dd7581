//! Hints, threats, outcomes and the review, line by line.

use std::io::Write;

use anyhow::Result;
use connect4::rules::{Game, Move};

use super::commands::QUERIES;
use super::typed::Typed;
use super::{LineGame, tell_moments};
use crate::app::tabs::review::{Guess, StoryStep};
use crate::app::{HelpKind, Request};
use crate::coach::{ChanceSearch, Depth, Engine, Story};
use crate::keymap::Label;
use crate::support::display::sentence;
use crate::words::{self, plain, spoken, story};

impl<W: Write> LineGame<'_, W> {
    /// The story first, and the key moments when it is asked for again.
    pub(super) fn review(&mut self) -> Result<()> {
        self.request(Request::Review);
        let record = self.state().record();
        let medium = self.medium;
        let engine = &mut Engine::default();
        let is_told = self.told.take_if(|game| *game == record.game).is_some();
        let story = match Story::of(&record) {
            Some(story) if !is_told => story,
            _ => return tell_moments(&record, Depth::Idea, medium, engine, &mut self.out),
        };
        let section = |step, search: &ChanceSearch, guess| {
            story::page(&record, &story, step, search, guess).as_section(medium)
        };
        self.say(section(StoryStep::Ending, &ChanceSearch::NoChance, None).trim_end())?;
        let search = engine.with_scores(|scores_of| ChanceSearch::of(&record, scores_of))?;
        self.say(section(StoryStep::LastChance, &search, None).trim_end())?;
        if let Some(chance) = search.found() {
            let line = self.read_guess(&chance.before)?;
            let guess = match self.understand(&line) {
                _ if self.runtime.wants_to_quit => return Ok(()),
                Typed::Move(step) => Guess::Tried(step),
                // The score's letter is the answer's here.
                Typed::Word(Label::Score | Label::Review, ..) | Typed::Unknown => Guess::GaveUp,
                Typed::Word(..) => return self.obey(&line),
            };
            self.say(section(StoryStep::LastChance, &search, Some(guess)).trim_end())?;
        }
        self.say(section(StoryStep::NextTime, &search, None).trim_end())?;
        self.told = Some(record.game);
        self.say_either(plain::MORE_REVIEW, spoken::MORE_REVIEW)
    }

    /// The player may first ask about the position, which is not the one on the board.
    fn read_guess(&mut self, position: &Game) -> Result<String> {
        self.say_either(plain::GUESS, spoken::GUESS)?;
        loop {
            let line = self.read_line()?.unwrap_or_default();
            let Typed::Word(query, _, number) = Typed::parse(&line, position.rules(), &QUERIES)
            else {
                return Ok(line);
            };
            self.say(self.answer_to(query, &number, position, self.state().names()))?;
        }
    }

    pub(super) fn tell_hint(&mut self) -> Result<()> {
        self.request(Request::ShowHelp(HelpKind::Suggestion));
        self.wait_for_solver(|_| false)?;
        if let Some(hint) = self.app.shared().play.help().hint() {
            let names = self.state().names();
            let diagram = words::hint(self.state().game(), hint, names);
            self.say_either(diagram.to_brief_text(names), diagram.to_words(names))?;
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
                spoken::threats(state.game(), words::short_names(state)),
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
