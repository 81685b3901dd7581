//! For the commands that answer position after position: from the arguments, or else from stdin.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use connect4::notation::ReadError;
use connect4::notation::variant::{Entry, Note, Reader, Reading};
use connect4::rules::Outcome;
use connect4::rules::variant::Game;
use indicatif::ProgressBar;

use super::input::DialectArguments;
use super::output::{self, Status};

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

impl Positions {
    /// Each answer is flushed before the next position is read. With `json`, a bad entry gets a
    /// line too, so that a client never waits in vain.
    pub fn answer_each(
        &self,
        json: bool,
        out: &mut impl Write,
        mut answer: impl FnMut(Asked) -> Result<Answer>,
    ) -> Result<Status> {
        let dialect = self.dialect.dialect()?;
        let total = Some(self.moves.len() as u64).filter(|&count| count > 0);
        let entries: Box<dyn Iterator<Item = (Option<usize>, Result<Entry, ReadError>)>> =
            match total {
                None => Box::new(
                    Reader::new(io::stdin(), dialect).line_by_line().map(|entry| (None, entry)),
                ),
                Some(_) => Box::new(self.moves.iter().zip(1..).flat_map(move |(text, number)| {
                    let line =
                        io::Cursor::new(format!("{}\n", text.trim_end_matches(['\n', '\r'])));
                    let mut entries: Vec<_> = Reader::new(line, dialect).line_by_line().collect();
                    // An argument is meant as a position, even if it looks like a frame.
                    entries.extend(entries.is_empty().then_some(Err(ReadError::Nothing)));
                    entries.into_iter().map(move |entry| (Some(number), entry))
                })),
            };
        // A bar would get in the way of someone who types the positions; they get one for each.
        let is_typed = total.is_none() && io::stdin().is_terminal();
        let whole = (!is_typed).then(|| output::progress(total));

        let mut status = Status::Success;
        for (argument, entry) in entries {
            let bar = whole.clone().unwrap_or_else(|| output::progress(None));
            let (line, reading) = match entry {
                Ok(Entry { line, reading, .. }) => {
                    (line, reading.map_err(|problem| problem.to_string()))
                }
                Err(error) if argument.is_some() => (1, Err(error.to_string())),
                Err(error) => {
                    print_error(json, &error.to_string(), out)?;
                    return Err(error).context("stdin");
                }
            };
            let place = argument
                .map_or_else(|| format!("line {line}"), |number| format!("argument {number}"));
            let mut remark = None;
            let answered = match reading {
                Ok(reading) => {
                    // Here a score behind the moves is what is expected.
                    let notes = reading.notes.iter().filter(|note| !matches!(note, Note::Score(_)));
                    notes.for_each(|note| {
                        bar.suspend(|| output::message(format_args!("{place}: note: {note}")))
                    });
                    answer(Asked { reading: &reading, remark: &mut remark, progress: &bar })?
                }
                Err(cause) => Err(cause),
            };
            bar.suspend(|| match answered {
                Ok(text) => writeln!(out, "{text}").and_then(|()| out.flush()),
                Err(cause) => {
                    status = Status::Invalid;
                    output::message(format_args!("{place}: {cause}"));
                    print_error(json, &format!("{place}: {cause}"), out)
                }
            })?;
            if let Some(remark) = remark {
                bar.suspend(|| output::message(format_args!("{place}: {remark}")));
            }
            bar.inc(1);
        }
        Ok(status)
    }
}

fn print_error(json: bool, cause: &str, out: &mut impl Write) -> io::Result<()> {
    if json {
        writeln!(out, "{}", output::json(&serde_json::json!({ "error": cause })))?;
    }
    out.flush()
}

/// Why a game that has been won has no score or move.
pub fn already_won(game: &Game) -> Option<String> {
    let Some(Outcome::Win(winner)) = game.outcome() else { return None };
    Some(format!("the game is over: {winner} won with move {}", game.moves().len()))
}
