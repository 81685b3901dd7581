//! The command line: one file a command.

mod build_book;
mod check;
mod checkerboard;
mod choose;
mod explain;
mod game;
mod input;
mod keys;
mod launch;
mod lessons;
mod manual;
mod options;
mod output;
mod plain;
mod pop_out;
mod positions;
mod puzzles;
mod remote;
mod review;
mod solve;
mod stats;
mod story;

use std::env;
use std::io::Write;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

pub use output::{Status, report};

use crate::support::display::escaped;

/// Connect Four for two people at one terminal, with a review that says where the game turned.
///
/// With no command, it opens the game and resumes an unfinished one. Aim with the arrows, drop with
/// Enter, and press ? for all the keys.
#[derive(Parser)]
#[command(name = "connect4", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(
    after_help = "Exit status: 0 success, 1 invalid input, 2 wrong usage or unreadable input."
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: game::Arguments,
}

#[derive(Subcommand)]
enum Command {
    Host(Box<remote::HostArguments>),
    Join(remote::JoinArguments),
    Check(check::Arguments),
    Solve(solve::Arguments),
    Review(review::Arguments),
    Explain(explain::Arguments),
    Move(choose::Arguments),
    Puzzles(puzzles::Arguments),
    Lessons(lessons::Arguments),
    Stats(stats::Arguments),
    Checkerboard(checkerboard::Arguments),
    /// List the commands and their keys, as the settings can change them
    Keys,
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
    BuildBook(build_book::Arguments),
}

pub fn parse() -> Result<Arguments> {
    let mut error = match Arguments::try_parse() {
        Ok(arguments) => return Ok(arguments),
        Err(error) => error,
    };
    escape_quotations(&mut error);
    if error.use_stderr() && env::args_os().nth(1).is_some_and(|name| name == "checkerboard") {
        let rendered = error.to_string();
        let cause = rendered.lines().next().unwrap_or_default().trim_start_matches("error: ");
        bail!(checkerboard::Misuse(cause.into()));
    }
    error.exit()
}

/// Clap quotes what it was given, control characters and all.
fn escape_quotations(error: &mut clap::Error) {
    let quoted: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in quoted {
        if let ContextValue::String(text) = value
            && escaped(&text) != text
        {
            error.insert(kind, ContextValue::String(escaped(&text)));
            error.remove(ContextKind::Suggested);
        }
    }
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let Some(command) = arguments.command else { return game::run(&arguments.game) };
    let out = &mut output::stdout();
    let status = match command {
        Command::Host(arguments) => remote::host(&arguments),
        Command::Join(arguments) => remote::join(&arguments),
        Command::Check(arguments) => check::run(&arguments, out),
        Command::Solve(arguments) => solve::run(&arguments, out),
        Command::Review(arguments) => review::run(&arguments, out),
        Command::Explain(arguments) => explain::run(&arguments, out),
        Command::Move(arguments) => choose::run(&arguments, out),
        Command::Stats(arguments) => stats::run(&arguments, out),
        Command::Puzzles(arguments) => puzzles::run(&arguments, out),
        Command::Lessons(arguments) => lessons::run(&arguments, out),
        Command::Keys => keys::run(out),
        Command::Checkerboard(arguments) => checkerboard::run(&arguments, out),
        Command::Completions { shell } => manual::completions(shell, out),
        Command::Man => manual::man(out),
        Command::BuildBook(arguments) => build_book::run(&arguments),
    };
    out.flush()?;
    status
}
