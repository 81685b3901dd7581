//! The plain game with a friend at another machine.
//!
//! A person's line is obeyed as it is typed. A script's lines are all there at once, so each waits
//! until it can be meant: a move for the script's turn, and a yes for a question.

use anyhow::{Context, Result};

use super::LineGame;
use super::typed::Typed;
use crate::app::RemoteRequest;
use crate::keymap::Label;
use crate::model::Offer;
use crate::model::remote::Turn;
use crate::remote::{CallFailure, Code, SyncedMatch, Wait};
use crate::runtime::Message;
use crate::support::display::sentence;
use crate::words::remote;

/// What the last prompt was about. When it changes, there is a new one.
#[derive(Clone, Default, PartialEq)]
pub struct PromptState {
    wait: Option<Wait>,
    turn: Option<Turn>,
    is_over: bool,
    question: Option<Offer>,
    pending: Option<String>,
}

pub enum Input {
    Line(String),
    End,
}

impl LineGame<'_> {
    pub(super) fn is_remote(&self) -> bool {
        self.wait().is_some() || self.synced().is_some()
    }

    fn synced(&self) -> Option<&SyncedMatch> {
        self.app.shared().play.synced()
    }

    fn wait(&self) -> Option<Wait> {
        self.app.shared().play.wait()
    }

    fn prompt_state(&self) -> PromptState {
        let Some(synced) = self.synced() else {
            return PromptState { wait: self.wait(), ..PromptState::default() };
        };
        PromptState {
            wait: self.wait(),
            turn: Some(synced.shown().turn()),
            is_over: self.state().round().is_over(),
            question: synced.question().cloned(),
            pending: remote::pending(synced),
        }
    }

    /// Prompts, and obeys the next line unless the situation changes first.
    pub(super) fn take_remote_turn(&mut self) -> Result<()> {
        if self.wait().is_some_and(|wait| self.ends_script(&wait)) {
            self.runtime.wants_to_quit = true;
            return Ok(());
        }
        self.prompt_in_remote_match()?;
        match (self.next_due_input()?, self.wait()) {
            (None, _) => {}
            (Some(Input::End), _) => self.runtime.wants_to_quit = true,
            (Some(Input::Line(line)), Some(wait)) => self.obey_while_waiting(line.trim(), &wait)?,
            (Some(Input::Line(line)), None) => self.obey(&line)?,
        }
        Ok(())
    }

    /// A script cannot choose a way out, and its next line must not be spent as another guess.
    fn ends_script(&self, wait: &Wait) -> bool {
        self.is_script
            && (wait.is_stuck() || matches!(wait, Wait::NeedsCode { tries_left: Some(_), .. }))
    }

    fn prompt_in_remote_match(&mut self) -> Result<()> {
        let play = &self.app.shared().play;
        let mut lines = Vec::new();
        if let Some(wait) = play.wait() {
            if let Wait::Inviting { addresses, code, .. } = &wait {
                lines = remote::invitation(addresses, *code, self.is_spoken());
            }
            lines.extend(remote::wait(&wait, play.synced()));
            lines.extend(remote::typed_way_out(&wait, play.synced().is_some()).map(String::from));
            // The second try of one call is no news.
            if lines == self.last_wait {
                return Ok(());
            }
            self.last_wait = lines.clone();
            return self.say_all(lines);
        }
        self.last_wait.clear();
        let Some(synced) = self.app.shared().play.synced() else { return Ok(()) };
        if let Some(offer) = synced.question() {
            return self.say(format!(
                "{} {}",
                remote::question(offer, synced),
                remote::TYPE_YES_OR_NO
            ));
        }
        lines.extend(remote::pending(synced));
        let is_own_turn = self.has_something_to_do();
        if !is_own_turn && lines.is_empty() {
            lines.push(remote::their_turn(synced));
        }
        self.say_all(lines)?;
        if is_own_turn { self.prompt() } else { Ok(()) }
    }

    /// A move to make, or a finished game to go on from.
    fn has_something_to_do(&self) -> bool {
        let play = &self.app.shared().play;
        let Some(synced) = play.synced().filter(|synced| synced.is_live()) else {
            return false;
        };
        if self.state().round().is_over() {
            !play.session().is_ready(synced.colour())
        } else {
            !play.is_remote_turn() && !play.awaits_opening()
        }
    }

    /// `None` if the situation changes first.
    fn next_due_input(&mut self) -> Result<Option<Input>> {
        let prompt_state = self.prompt_state();
        while !self.runtime.wants_to_quit && self.prompt_state() == prompt_state {
            if self.held_input.as_ref().is_some_and(|input| self.is_due(input)) {
                return Ok(self.held_input.take());
            }
            if self.held_input.is_none() {
                self.ask_for_line()?;
            }
            let message = self.runtime.wait(self.app.next_tick());
            self.handle(message)?;
        }
        Ok(None)
    }

    /// A line may come at any time here, since none is waited for alone. Returns any other message.
    pub(super) fn hold_input(&mut self, message: Message) -> Result<Option<Message>> {
        self.held_input = Some(match message {
            Message::Line(line) if self.is_remote() => Input::Line(line.context("stdin")?),
            Message::End if self.is_remote() => Input::End,
            other => return Ok(Some(other)),
        });
        self.is_reading = false;
        Ok(None)
    }

    fn is_due(&self, input: &Input) -> bool {
        let wait = self.wait();
        let is_typed_in = wait.as_ref().is_some_and(Wait::is_for_typing);
        if !self.is_script {
            return wait != Some(Wait::Starting) && !self.is_early_code(input);
        }
        let line = match input {
            _ if is_typed_in => return true,
            Input::End => {
                return match wait {
                    Some(wait) => wait.has_nobody_coming(),
                    None => self.can_act(),
                };
            }
            Input::Line(line) => line,
        };
        match self.understand(line) {
            Typed::Word(Label::Quit, ..) => wait != Some(Wait::Starting),
            _ if wait.is_some() => false,
            // The next game and a no have this letter in common.
            _ if line.trim().eq_ignore_ascii_case("n") => self.can_act(),
            Typed::Word(Label::Yes | Label::No, ..) => self.has_question(),
            Typed::Move(_)
            | Typed::Word(Label::Hint | Label::AskOutcome | Label::Threats | Label::Review, ..) => {
                self.has_something_to_do()
            }
            _ => true,
        }
    }

    /// The code may be typed before it is asked for.
    fn is_early_code(&self, input: &Input) -> bool {
        let is_calling =
            matches!(self.wait(), Some(Wait::Calling { .. })) && self.synced().is_none();
        is_calling && matches!(input, Input::Line(line) if line.parse::<Code>().is_ok())
    }

    fn can_act(&self) -> bool {
        self.has_something_to_do() || self.has_question()
    }

    fn has_question(&self) -> bool {
        self.synced().is_some_and(|synced| synced.question().is_some())
    }

    fn obey_while_waiting(&mut self, line: &str, wait: &Wait) -> Result<()> {
        // Whatever is typed now, the prompt is worth repeating.
        self.last_wait.clear();
        let request = match (self.understand(line), wait) {
            (Typed::Word(Label::Quit, _, rest), _) if rest.is_empty() => return self.obey(line),
            (_, Wait::NeedsAddress) => line.parse().map(RemoteRequest::Call).map_err(sentence),
            (_, Wait::NeedsCode { .. }) => {
                line.parse().map(RemoteRequest::GiveCode).map_err(sentence)
            }
            (_, Wait::Failed(_, CallFailure::SameName)) => return self.try_other_name(line),
            (Typed::Word(label, ..), _) if self.offered().contains(&label) => {
                return self.obey(line);
            }
            _ if self.synced().is_some() => return self.obey(line),
            _ => return Ok(()),
        };
        match request {
            Ok(request) => self.request(request.into()),
            Err(complaint) => self.say(complaint)?,
        }
        self.answer_questions()
    }

    fn try_other_name(&mut self, line: &str) -> Result<()> {
        match line.parse() {
            Ok(name) => {
                self.request(RemoteRequest::SetName(Some(name)).into());
                self.request(RemoteRequest::TryAgain.into());
                Ok(())
            }
            Err(error) => self.say(sentence(error)),
        }
    }
}
