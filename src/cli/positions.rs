//! For the commands that answer position after position: from the arguments, or else from stdin.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use connect4::notation::{Dialect, Entry, Note, ReadError, Reader, Reading};
use connect4::rules::{Game, Outcome};
use indicatif::ProgressBar;

use super::input::DialectArguments;
use super::output::{self, Status};
use crate::support::progress;

#[derive(clap::Args)]
pub struct Positions {
    /// The positions, as move lists or boards; with none, they are read from stdin
    moves: Vec<String>,
    #[command(flatten)]
    pub dialect: DialectArguments,
}

/// One position that is being answered.
pub struct Asked<'a> {
    pub reading: &'a Reading,
    /// A message about it, which follows the answer.
    pub remark: &'a mut Option<String>,
    pub progress: &'a ProgressBar,
}

/// The lines to print, or why this position has none. The others go on.
pub type Answer = Result<String, String>;

/// An entry, with the number of its argument unless it is from stdin.
type Numbered = (Option<usize>, Result<Entry, ReadError>);

impl Positions {
    /// Each answer is flushed before the next position is read. With `json`, a bad entry gets a
    /// line too, so that a client never waits in vain.
    pub fn answer_each(
        &self,
        json: bool,
        out: &mut impl Write,
        mut answer: impl FnMut(Asked) -> Result<Answer>,
    ) -> Result<Status> {
        let whole_bar = self.whole_bar();
        let mut status = Status::Success;
        for (argument, entry) in self.entries()? {
            let bar = whole_bar.clone().unwrap_or_else(|| progress::of_positions(None));
            let (place, reading) = match (argument, entry) {
                (Some(number), entry) => (format!("argument {number}"), reading_of(entry)),
                (None, Ok(entry)) => (format!("line {}", entry.line), reading_of(Ok(entry))),
                (None, Err(error)) => {
                    print_error(json, &error.to_string(), out)?;
                    return Err(error).context("stdin");
                }
            };
            let tell =
                |text: &str| bar.suspend(|| output::message(format_args!("{place}: {text}")));

            let mut remark = None;
            let answered = match reading {
                Ok(reading) => {
                    // Here a score behind the moves is what is expected.
                    for note in reading.notes.iter().filter(|it| !matches!(it, Note::Score(_))) {
                        tell(&format!("note: {note}"));
                    }
                    answer(Asked { reading: &reading, remark: &mut remark, progress: &bar })?
                }
                Err(cause) => Err(cause),
            };
            match answered {
                Ok(text) => bar.suspend(|| writeln!(out, "{text}").and_then(|()| out.flush()))?,
                Err(cause) => {
                    status = Status::Invalid;
                    tell(&cause);
                    bar.suspend(|| print_error(json, &format!("{place}: {cause}"), out))?;
                }
            }
            if let Some(remark) = remark {
                tell(&remark);
            }
            bar.inc(1);
        }
        Ok(status)
    }

    fn entries(&self) -> Result<Box<dyn Iterator<Item = Numbered> + '_>> {
        let dialect = self.dialect.dialect()?;
        if self.moves.is_empty() {
            let entries = Reader::new(io::stdin(), dialect).line_by_line();
            return Ok(Box::new(entries.map(|entry| (None, entry))));
        }
        let arguments = self.moves.iter().zip(1..);
        Ok(Box::new(arguments.flat_map(move |(text, number)| entries_in(text, number, dialect))))
    }

    /// One bar for all would get in the way of someone who types the positions.
    fn whole_bar(&self) -> Option<ProgressBar> {
        if !self.moves.is_empty() {
            Some(progress::of_positions(Some(self.moves.len() as u64)))
        } else if io::stdin().is_terminal() {
            None
        } else {
            Some(progress::of_positions(None))
        }
    }
}

fn entries_in(argument: &str, number: usize, dialect: Dialect) -> Vec<Numbered> {
    let line = io::Cursor::new(format!("{}\n", argument.trim_end_matches(['\n', '\r'])));
    let mut entries: Vec<_> = Reader::new(line, dialect).line_by_line().collect();
    // An argument is meant as a position, even if it looks like a frame.
    if entries.is_empty() {
        entries.push(Err(ReadError::Nothing));
    }
    entries.into_iter().map(|entry| (Some(number), entry)).collect()
}

fn reading_of(entry: Result<Entry, ReadError>) -> Result<Reading, String> {
    match entry {
        Ok(entry) => entry.reading.map_err(|problem| problem.to_string()),
        Err(error) => Err(error.to_string()),
    }
}

fn print_error(json: bool, cause: &str, out: &mut impl Write) -> io::Result<()> {
    if json {
        writeln!(out, "{}", serde_json::json!({ "error": cause }))?;
    }
    out.flush()
}

/// Why a game that has been won has no score or move.
pub fn already_won(game: &Game) -> Option<String> {
    let Some(Outcome::Win(winner)) = game.outcome() else { return None };
    Some(format!("the game is over: {winner} won with move {}", game.moves().len()))
}
