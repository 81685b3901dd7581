//! The game with no screen control. Each command of the screens has a word here.

mod coaching;
mod commands;
mod moments;
mod party;
mod remote;
mod set_up;
mod tabs;
mod typed;

use std::io::Write;

use anyhow::{Context, Result};
use connect4::rules::{ByColour, Game, Rules};

use crate::app::{Action, Answer, App, Dialog, Notice, Question, Request, Signal};
use crate::keymap::Label;
use crate::model::{Ending, GameId, Match, Offer};
use crate::runtime::{LineReader, Message, Runtime};
use crate::words::{self, Medium, plain, spoken as speech};
pub use moments::{analyse, tell_moments};
use typed::Typed;

/// How long it plays.
#[derive(Clone, Copy, PartialEq)]
pub enum PlayLength {
    Game,
    Match,
    /// Each meeting follows by itself, and the input may go on after the last.
    Party,
    /// Until someone quits.
    Evening,
}

pub struct Options {
    pub length: PlayLength,
    pub medium: Medium,
    /// A script's games are neither resumed nor saved, unless they are remote.
    pub keeps_files: bool,
    pub is_script: bool,
}

struct LineGame<'a> {
    app: &'a mut App,
    runtime: &'a mut Runtime,
    out: Box<dyn Write>,
    length: PlayLength,
    medium: Medium,
    keeps_files: bool,
    is_script: bool,
    /// The game that was last printed.
    printed: Option<(GameId, Game)>,
    /// The result that was last announced, while it stands.
    announced: Option<(GameId, Ending)>,
    /// The game whose story has just been told.
    told: Option<Game>,
    /// What opens the lesson that fits the latest story, with that story's game.
    fitting_lesson: Option<(GameId, Request)>,
    reader: LineReader,
    /// A line has been asked for, and has not come.
    is_reading: bool,
    /// In a remote match: what has been read, and is not due yet.
    held_input: Option<remote::Input>,
    /// What was last said about a remote match that waits.
    last_wait: Vec<String>,
    signal: Option<u8>,
    is_low: ByColour<bool>,
}

/// Returns the signal that ended the game, if one did.
pub fn run(
    app: &mut App,
    runtime: &mut Runtime,
    options: Options,
    out: impl Write + 'static,
) -> Result<Option<u8>> {
    let (reader, out) = match runtime.inbox.edit_lines() {
        Some(edited) => edited,
        None => (runtime.inbox.read_lines()?, Box::new(out) as _),
    };
    let mut game = LineGame {
        reader,
        app,
        runtime,
        out,
        length: options.length,
        medium: options.medium,
        keeps_files: options.keeps_files,
        is_script: options.is_script,
        held_input: None,
        last_wait: Vec::new(),
        printed: None,
        announced: None,
        told: None,
        fitting_lesson: None,
        is_reading: false,
        signal: None,
        is_low: ByColour::default(),
    };
    let result = game.play();
    game.runtime.dispatch(game.app, Action::Quit);
    // After a hang-up there is no terminal to fail at.
    if game.signal.is_none() {
        result?;
    }
    Ok(game.signal)
}

impl LineGame<'_> {
    fn state(&self) -> &Match {
        self.app.shared().state()
    }

    fn is_spoken(&self) -> bool {
        self.medium == Medium::Speech
    }

    fn play(&mut self) -> Result<()> {
        if self.is_spoken() && !self.is_remote() {
            self.say(speech::WELCOME)?;
        }
        self.answer_questions()?;
        loop {
            self.wait_for_solver(|_| false)?;
            if self.runtime.wants_to_quit {
                break;
            }
            if !self.app.shared().play.is_in_lobby() {
                self.announce_result()?;
                self.tell_offered_outcomes()?;
            }
            if self.is_remote() {
                self.take_remote_turn()?;
                continue;
            }
            if self.goes_on_by_itself() {
                self.request(Request::Offer(Offer::NextGame));
                continue;
            }
            let is_over = self.state().round().is_over() && self.in_play().is_none();
            if is_over && matches!(self.length, PlayLength::Game | PlayLength::Match) {
                return Ok(());
            }
            self.prompt()?;
            if let Some(line) = self.read_line()? {
                self.obey(&line)?;
            }
        }
        let has_game = !self.app.shared().play.is_in_lobby();
        if has_game && !self.state().round().is_over() && !self.is_spoken() {
            self.say_all(plain::with_moves(self.state().round(), Vec::new()))?;
        }
        if let Some(synced) = self.app.shared().play.synced()
            && !self.is_script
        {
            self.say(words::remote::how_to_return(synced.side()))?;
        }
        Ok(())
    }

    /// A script does not ask for each next game.
    fn goes_on_by_itself(&self) -> bool {
        let state = self.state();
        match (self.length, self.in_play()) {
            (PlayLength::Party, Some(in_play)) if in_play.is_between_meetings() => {
                in_play.party().next_pairing().is_some()
            }
            (PlayLength::Party, Some(_)) => state.round().is_over(),
            (PlayLength::Match, None) => state.round().is_over() && state.winner().is_none(),
            _ => false,
        }
    }

    fn prompt(&mut self) -> Result<()> {
        if let Some(in_play) = self.in_play()
            && in_play.is_between_meetings()
        {
            return self.say(words::party::what_next(&in_play.party()));
        }
        let state = self.state();
        let Some(mover) = state.round().mover() else {
            return self.say_either(plain::what_next(state), speech::what_next(state));
        };
        let mut lines = Vec::new();
        if state.terms().seats[mover].is_warned {
            lines = plain::playable_lines(state, mover);
        }
        lines.push(match self.medium {
            Medium::Pictures => plain::which_column(state, mover),
            Medium::Speech => speech::prompt(state, mover),
        });
        self.say_all(lines)
    }

    fn announce_result(&mut self) -> Result<()> {
        let state = self.state();
        let result = state.round().ending().map(|ending| (state.round().id, ending));
        if result.is_some() && result != self.announced {
            let mut lines = plain::ending(state);
            // Read aloud, a move list is one huge number.
            if !self.is_spoken() {
                lines = plain::with_moves(state.round(), lines);
            }
            let ends_meeting = self.in_play().is_some_and(|it| it.is_between_meetings());
            if self.length != PlayLength::Game && !(ends_meeting && state.terms().best_of.is_none())
            {
                lines.push(plain::score(state));
            }
            self.say_all(lines)?;
            if ends_meeting {
                self.tell_table()?;
            }
        }
        self.announced = result;
        Ok(())
    }

    fn answer_questions(&mut self) -> Result<()> {
        while let Some(Dialog::Question(open)) = self.app.dialog() {
            // A script names whoever plays next, and expects no question.
            if self.is_script
                && self.state().round().is_over()
                && matches!(open.question, Question::SamePeople(..))
            {
                self.request(Request::Answer(Answer::No));
                continue;
            }
            let asked = words::prompt::question(&open.question, self.state().names());
            self.say(plain::yes_or_no(&asked))?;
            let line = self.read_line()?.unwrap_or_default();
            let answer = match Typed::parse(&line, Rules::CLASSIC, &[Label::Yes, Label::No]) {
                Typed::Word(Label::Yes, _, rest) if rest.is_empty() => Answer::Yes,
                Typed::Word(Label::No, _, rest) if rest.is_empty() => Answer::No,
                _ => Answer::Cancel,
            };
            self.request(Request::Answer(answer));
        }
        Ok(())
    }

    fn request(&mut self, request: Request) {
        self.runtime.dispatch(self.app, Action::Request(request));
        self.runtime.await_store(self.app);
    }

    /// `None` if the input ends, or the game or the question does first.
    fn read_line(&mut self) -> Result<Option<String>> {
        match self.held_input.take() {
            Some(remote::Input::Line(line)) => return Ok(Some(line)),
            Some(remote::Input::End) => self.runtime.wants_to_quit = true,
            None => self.ask_for_line()?,
        }
        let occasion = |game: &Self| (game.state().round().is_over(), game.app.has_dialog());
        let asked_at = occasion(self);
        while !self.runtime.wants_to_quit && occasion(self) == asked_at {
            match self.runtime.wait(self.app.next_tick()) {
                Message::Line(line) => {
                    self.is_reading = false;
                    return line.map(Some).context("stdin");
                }
                Message::End => self.runtime.wants_to_quit = true,
                other => self.handle(other)?,
            }
        }
        Ok(None)
    }

    fn ask_for_line(&mut self) -> Result<()> {
        if !self.is_reading {
            self.is_reading = true;
            self.reader.ask().context("stdin")?;
        }
        Ok(())
    }

    /// Prints whatever is new meanwhile. It stops early once the solver has done enough.
    fn wait_for_solver(&mut self, is_enough: impl Fn(&App) -> bool) -> Result<()> {
        self.wait_until(|app| !app.shared().solver.is_busy() || is_enough(app))
    }

    fn wait_until(&mut self, is_done: impl Fn(&App) -> bool) -> Result<()> {
        self.print_news()?;
        while !is_done(self.app) && !self.runtime.wants_to_quit {
            let message = self.runtime.wait(self.app.next_tick());
            self.handle(message)?;
        }
        Ok(())
    }

    fn handle(&mut self, message: Message) -> Result<()> {
        let Some(message) = self.hold_input(message)? else { return Ok(()) };
        match message {
            Message::Action(action) => self.runtime.dispatch(self.app, action),
            Message::Signal(signal) => {
                self.signal = Some(signal);
                self.runtime.wants_to_quit = true;
            }
            Message::End => self.runtime.wants_to_quit = true,
            Message::Line(_) => self.is_reading = false,
            Message::Bytes(_) | Message::Resize | Message::Suspend | Message::Continue => {}
        }
        self.print_news()
    }

    fn print_news(&mut self) -> Result<()> {
        let play = &self.app.shared().play;
        if !play.awaits_opening() && !play.is_board_idle() {
            self.print_board_if_changed()?;
        }
        if std::mem::take(&mut self.runtime.signals).contains(&Signal::Bell) {
            write!(self.out, "\x07")?;
        }
        self.tell_low_time()?;
        let mut notices = self.app.take_notices();
        for notice in &notices {
            if let Notice::CopiedMoves { game, made_up } = notice {
                self.say(plain::moves(game, *made_up, self.medium))?;
            }
        }
        // These speak of a key or the clipboard.
        notices
            .retain(|notice| !matches!(notice, Notice::PopOutRules | Notice::CopiedMoves { .. }));
        if self.is_script {
            notices.retain(|notice| !matches!(notice, Notice::Suggestion(_)));
        }
        if !notices.is_empty() {
            self.say(words::notices(&notices, self.app.shared()))?;
        }
        Ok(self.out.flush()?)
    }

    fn tell_low_time(&mut self) -> Result<()> {
        let play = &self.app.shared().play;
        let is_low = ByColour::from_fn(|player| play.is_low(player));
        let is_news =
            play.clock_runs_for().is_some_and(|mover| is_low[mover] && !self.is_low[mover]);
        self.is_low = is_low;
        if is_news {
            self.say(format!("{} {}", speech::LOW_TIME, speech::time_left(self.state())))?;
        }
        Ok(())
    }

    fn print_board_if_changed(&mut self) -> Result<()> {
        let state = self.state();
        let id = state.round().id;
        let text = match &self.printed {
            Some((old_id, old)) if *old_id == id && old == state.game() => return Ok(()),
            Some((old_id, old)) if *old_id == id => plain::change(old, state, self.medium),
            _ if self.is_spoken() => speech::new_game(state),
            _ => plain::new_game(state.game()),
        };
        let is_new_meeting = self.printed.as_ref().is_none_or(|(old_id, _)| *old_id != id)
            && state.earlier().games() == 0;
        let mut lines = Vec::new();
        if self.is_spoken() && self.is_remote() && self.printed.is_none() {
            lines.push(speech::WELCOME.into());
        } else if is_new_meeting
            && let Some(in_play) = self.in_play()
            && !in_play.is_between_meetings()
        {
            lines.push(words::party::introduction(in_play));
        }
        lines.push(text);
        if state.terms().head_start.is_some() && !state.round().is_under_way() {
            lines.extend(words::game::occasion(state));
        }
        self.printed = Some((id, state.game().clone()));
        self.say_all(lines)
    }

    fn say(&mut self, line: impl AsRef<str>) -> Result<()> {
        writeln!(self.out, "{}", line.as_ref())?;
        Ok(self.out.flush()?)
    }

    fn say_either(
        &mut self,
        with_pictures: impl AsRef<str>,
        spoken: impl AsRef<str>,
    ) -> Result<()> {
        if self.is_spoken() { self.say(spoken) } else { self.say(with_pictures) }
    }

    fn say_all(&mut self, lines: Vec<String>) -> Result<()> {
        for line in lines {
            self.say(line)?;
        }
        Ok(())
    }
}
