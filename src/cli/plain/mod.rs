//! The game with no screen control. It drives the same app as the full-screen game.

mod news;
mod request;

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};

use anyhow::{Context, Result};
use connect4::notation::{Lines, variant};
use connect4::rules::variant::{Game, Move};

use super::{output, review};
use crate::app::tabs::game::{GameTab, Help};
use crate::app::{Action, App, Front, Gesture, Prompt, Signal, Target};
use crate::coach::Engine;
use crate::keymap::CommandName;
use crate::runtime::{Message, Runtime};
use crate::support::display::{escaped, sentence};
use crate::ui::words;
use request::{HELP, Request};

/// How long it plays.
#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    Game,
    Match,
    /// Until someone quits.
    Evening,
}

struct Plain<'a, W> {
    app: &'a mut App,
    runtime: &'a mut Runtime,
    out: W,
    /// The id of the round that was last printed, and its game.
    printed: Option<(u64, Game)>,
    /// Asks the thread that reads stdin for one more line.
    reader: Sender<()>,
    is_reading: bool,
    signal: Option<u8>,
}

/// Returns the signal that ended the game, if one did.
pub fn run(app: &mut App, runtime: &mut Runtime, length: Length) -> Result<Option<u8>> {
    // On a thread, so that the clock and the signals are heard while nobody types.
    let ((reader, asked), outbox) = (mpsc::channel(), runtime.inbox.outbox.clone());
    std::thread::Builder::new().name("input".into()).spawn(move || {
        let mut lines = Lines::new(io::stdin());
        asked.iter().for_each(|()| outbox.post(lines.next().map_or(Message::End, Message::Line)));
    })?;
    let mut plain = Plain {
        app,
        runtime,
        out: output::stdout(),
        printed: None,
        reader,
        is_reading: false,
        signal: None,
    };
    let result = plain.play(length);
    plain.runtime.dispatch(plain.app, Action::Quit);
    // After a hang-up there is no terminal to fail at.
    plain.signal.map_or(result.map(|()| None), |signal| Ok(Some(signal)))
}

impl<W: Write> Plain<'_, W> {
    fn play(&mut self, length: Length) -> Result<()> {
        let mut announced = None;
        while self.catch_up(|_| false)? {
            let state = &self.app.shared().state;
            let (round, result) =
                (&state.round, state.round.ending().map(|ending| (state.round.id, ending)));
            let mut lines = Vec::new();
            if let Some((_, ending)) = result.filter(|_| result != announced) {
                lines = news::with_moves(round, news::result(round, ending));
                lines.extend((length != Length::Game).then(|| news::score(state)));
            }
            announced = result;
            let is_match_over = state.winner().is_some();
            match (round.mover(), length) {
                (Some(mover), _) => lines.extend(
                    news::warnings(state, mover).into_iter().chain([news::question(state, mover)]),
                ),
                (None, Length::Evening) => {
                    let next = if is_match_over { "a rematch" } else { "the next game" };
                    lines.push(format!(
                        "Type n for {next}, w for the review, u to undo or q to quit."
                    ));
                }
                (None, Length::Match) if !is_match_over => {
                    self.say(lines)?;
                    self.command(CommandName::Next);
                    continue;
                }
                (None, _) => return self.say(lines),
            }
            self.say(lines)?;
            if let Some(line) = self.read_line()? {
                self.obey(&line)?;
            }
        }
        let round = &self.app.shared().state.round;
        let unfinished = round.ending().is_none().then(|| news::with_moves(round, Vec::new()));
        self.say(unfinished.unwrap_or_default())
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let state = &self.app.shared().state;
        let (game, is_over) = (state.round.game.clone(), state.round.ending().is_some());
        match Request::parse(line, game.rules()) {
            None => self.say([format!("That is not a column. {HELP}")])?,
            Some(
                Request::Move(_)
                | Request::Ask(_)
                | Request::Command(CommandName::Hint | CommandName::Threats | CommandName::Resign),
            ) if is_over => {
                self.say(["The game is over.".into()])?;
            }
            Some(Request::Move(step)) => {
                self.runtime
                    .dispatch(self.app, Action::Gesture(Gesture::Click(Target::Move(step))));
                let names = self.app.shared().state.round.names();
                let warning = self
                    .tab()
                    .and_then(|tab| tab.warning)
                    .map(|(_, danger)| words::danger(&game, danger, names).0);
                self.say(warning.map(|text| format!("Careful. {text} Type it again to play it.")))?;
            }
            Some(Request::Ask(step)) => self.ask_about(&game, step)?,
            Some(Request::Command(name)) => {
                self.command(name);
                self.answer_question()?;
                self.tell_help(&game)?;
            }
            Some(Request::Board) => self.say([variant::format_board(game.board())])?,
            Some(Request::Score) => self.say([news::score(state)])?,
            Some(Request::Review) if is_over => {
                review::tell(&state.round.record(), &mut Engine::default(), &mut self.out)?
            }
            Some(Request::Review) => self.say(["The review comes after the game.".into()])?,
            Some(Request::Help) => self.say([HELP.into()])?,
            Some(Request::Quit) => self.runtime.wants_to_quit = true,
        }
        Ok(())
    }

    fn answer_question(&mut self) -> Result<()> {
        if let Some(Prompt::Question(question)) = self.app.page().prompt() {
            self.say([format!("{} {} Type y or n.", question.title, question.text)])?;
            let answer = self.read_line()?.unwrap_or_default().trim().to_lowercase();
            self.command(if matches!(&*answer, "y" | "yes") {
                CommandName::Yes
            } else {
                CommandName::No
            });
        }
        Ok(())
    }

    /// Prints the hint or the threats that were just asked for, and puts them away again.
    fn tell_help(&mut self, game: &Game) -> Result<()> {
        self.catch_up(|_| false)?;
        let (shared, names) = (self.app.shared(), self.app.shared().state.round.names());
        let text = match self.tab().map(|tab| (tab.help, tab.hint(shared))) {
            Some((_, Some(hint))) => words::hint(game, hint, names).to_brief_text(),
            Some((Help::Threats, _)) => words::threat_summary(game, names).join(" "),
            _ => return Ok(()),
        };
        self.command(CommandName::Cancel);
        self.say([text])
    }

    /// It counts as a hint.
    fn ask_about(&mut self, game: &Game, step: Move) -> Result<()> {
        if let Err(error) = game.after(step) {
            return self.say([sentence(error)]);
        }
        [CommandName::Hint; 2].into_iter().for_each(|name| self.command(name));
        self.catch_up(|app| app.shared().analysis.scores(game).is_some())?;
        let scores = self
            .app
            .shared()
            .analysis
            .scores(game)
            .filter(|_| self.tab().is_some_and(|tab| tab.help != Help::Hidden));
        let evaluation = scores.and_then(|scores| scores.get(step));
        self.command(CommandName::Cancel);
        self.say(evaluation.map(|evaluation| {
            sentence(format_args!("{} {}", words::choice(&[step]), words::outcome(evaluation)))
        }))
    }

    fn tab(&self) -> Option<&GameTab> {
        if let Front::Game(tab) = self.app.front() { Some(tab) } else { None }
    }

    fn command(&mut self, name: CommandName) {
        self.runtime.dispatch(self.app, Action::Gesture(Gesture::Command(name)));
    }

    /// `None` if the input ends, or the time runs out first.
    fn read_line(&mut self) -> Result<Option<String>> {
        let was_over = self.app.shared().state.round.ending().is_some();
        if !std::mem::replace(&mut self.is_reading, true) {
            self.reader.send(()).context("stdin")?;
        }
        while !self.runtime.wants_to_quit
            && self.app.shared().state.round.ending().is_some() == was_over
        {
            match self.runtime.wait(self.app.next_tick()) {
                Message::Line(line) => {
                    self.is_reading = false;
                    return line.map(Some).context("stdin");
                }
                other => self.handle(other)?,
            }
        }
        Ok(None)
    }

    /// Waits for the solver, unless it has done enough, and prints whatever is new. Returns whether
    /// the game goes on.
    fn catch_up(&mut self, is_enough: impl Fn(&App) -> bool) -> Result<bool> {
        self.print_news()?;
        while self.app.shared().analysis.is_busy()
            && !is_enough(self.app)
            && !self.runtime.wants_to_quit
        {
            let message = self.runtime.wait(None);
            self.handle(message)?;
        }
        Ok(!self.runtime.wants_to_quit)
    }

    fn handle(&mut self, message: Message) -> Result<()> {
        match message {
            Message::Action(action) => self.runtime.dispatch(self.app, action),
            Message::Signal(signal) => {
                (self.signal, self.runtime.wants_to_quit) = (Some(signal), true)
            }
            Message::End => self.runtime.wants_to_quit = true,
            Message::Line(_) => self.is_reading = false,
            Message::Bytes(_) | Message::Resize | Message::Suspend | Message::Continue => {}
        }
        self.print_news()
    }

    fn print_news(&mut self) -> Result<()> {
        let round = &self.app.shared().state.round;
        let old = self.printed.as_ref().filter(|(id, _)| *id == round.id).map(|(_, game)| game);
        let is_dealing = self.tab().is_some_and(|tab| tab.awaits_opening(self.app.shared()));
        if old != Some(&round.game) && !is_dealing {
            let board = words::board_names(round.game.rules())
                .filter(|_| old.is_none())
                .map(|[long, _]| format!("{long}.\n"));
            let change = news::change(old.or(Some(&round.game)), round);
            writeln!(self.out, "{}{change}", board.unwrap_or_default())?;
            self.printed = Some((round.id, round.game.clone()));
        }
        if self.runtime.signals.drain(..).any(|signal| signal == Signal::Bell) {
            write!(self.out, "\x07")?;
        }
        let notice = self.app.take_notice().map(|notice| escaped(&notice).into_owned());
        self.say(notice)
    }

    fn say(&mut self, lines: impl IntoIterator<Item = String>) -> Result<()> {
        lines.into_iter().try_for_each(|line| writeln!(self.out, "{line}"))?;
        Ok(self.out.flush()?)
    }
}
