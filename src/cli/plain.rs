//! The game with no screen control. It drives the same app as the full-screen game.

use std::io::{self, Write};

use anyhow::{Context, Result};
use connect4::notation::{self, Lines};
use connect4::rules::{Column, Game};

use super::output::{self, Status};
use crate::app::{Action, App, Command, HintStage};
use crate::support::display::escaped;
use crate::terminal::{Message, Services};
use crate::words::{clock_face, hints_taken};

struct Plain<'a, W> {
    app: &'a mut App,
    services: &'a mut Services,
    out: W,
    printed: Option<Game>,
}

pub fn run(app: &mut App, services: &mut Services) -> Result<Status> {
    let mut plain = Plain { app, services, out: output::stdout(), printed: None };
    let result = plain.play();
    plain.act(Action::Command(Command::Quit));
    result.map(|()| Status::Success)
}

impl<W: Write> Plain<'_, W> {
    fn play(&mut self) -> Result<()> {
        let mut lines = Lines::new(io::stdin());
        loop {
            self.catch_up()?;
            let Some(mover) = self.app.state.round.mover() else { break };
            let (round, name) = (&self.app.state.round, self.app.state.names()[mover.index()]);
            let time = round
                .clock
                .as_ref()
                .map(|clock| format!(", {} left", clock_face(clock.left(mover))));
            writeln!(
                self.out,
                "{name} ({}) to move{}. Which column, 1 to 7?",
                mover.to_char(),
                time.unwrap_or_default()
            )?;
            self.out.flush()?;
            let Some(line) = lines.next().transpose().context("stdin")? else { break };
            match command(&line) {
                Some(Command::Quit) => break,
                Some(command) => self.act(Action::Command(command)),
                None => writeln!(
                    self.out,
                    "That is not a column. Type 1 to 7, or u to undo, r to redo, i for a hint, q to quit."
                )?,
            }
        }
        let (round, names) = (&self.app.state.round, self.app.state.names());
        if let Some(ending) = round.ending() {
            writeln!(self.out, "{}", ending.announce(names))?;
            hints_taken(names, round.hints)
                .iter()
                .try_for_each(|hints| writeln!(self.out, "{hints}"))?;
        }
        if !round.game().moves().is_empty() {
            writeln!(self.out, "{}", notation::moves_line(round.game()))?;
        }
        Ok(self.out.flush()?)
    }

    /// Waits for the computer or a hint, and prints whatever is new.
    fn catch_up(&mut self) -> Result<()> {
        loop {
            self.print_news()?;
            let message = match self.app.analysis.is_busy() {
                true => Some(self.services.wait(None)),
                false => self.services.waiting(),
            };
            match message {
                Some(Message::Action(action)) => self.act(action),
                _ => break,
            }
        }
        if let Some(hint) = self.app.hint() {
            writeln!(self.out, "{hint}")?;
        }
        if self.app.play.hint != HintStage::Hidden {
            self.act(Action::Command(Command::Cancel));
        }
        Ok(())
    }

    fn print_news(&mut self) -> Result<()> {
        let game = self.app.state.round.game();
        if self.printed.as_ref() != Some(game) {
            let count = game.moves().len();
            let is_a_move =
                self.printed.as_ref().is_some_and(|printed| printed.moves().len() + 1 == count);
            if let Some(column) = game.moves().last().filter(|_| is_a_move) {
                let name = self.app.state.names()[game.player_of(count - 1).index()];
                writeln!(self.out, "{name} plays column {column}.")?;
            }
            write!(self.out, "\n{}\n", notation::format_board(game.board()))?;
            self.printed = Some(game.clone());
        }
        if let Some(notice) = self.app.notice.take() {
            writeln!(self.out, "{}", escaped(&notice.text))?;
        }
        Ok(self.out.flush()?)
    }

    fn act(&mut self, action: Action) {
        let effects = self.app.update(action, self.services.now());
        self.services.perform(effects);
    }
}

fn command(line: &str) -> Option<Command> {
    match &*line.trim().to_lowercase() {
        "u" | "undo" => Some(Command::Undo),
        "r" | "redo" => Some(Command::Redo),
        "i" | "hint" => Some(Command::Hint),
        "q" | "quit" => Some(Command::Quit),
        number => Column::from_number(number.parse().ok()?).map(Command::Drop),
    }
}
