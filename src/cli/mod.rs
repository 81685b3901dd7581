//! The command line: one file a command.

mod build_book;
mod check;
mod checkerboard;
mod choose;
mod explain;
mod export;
mod failure;
mod game;
mod gif;
mod import;
mod input;
mod keys;
mod launch;
mod lessons;
mod manual;
mod options;
mod output;
mod pop_out;
mod positions;
mod progress;
mod puzzles;
mod remote;
mod review;
mod solve;
mod stats;
mod stored;
mod story;
mod uci;

use std::env;
use std::io::Write;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

pub use failure::report;
pub use output::Status;

use crate::support::display::escaped;

/// What two players need comes before the commands and the options.
const HELP_TEMPLATE: &str = "\
{about}

To play:
  connect4                         Start a game, or resume the last one
  connect4 --red Ann --yellow Ben  Play under your own names
  connect4 --best-of 5             Play a match
  connect4 --warn yellow           Warn the weaker player before a blunder
  connect4 --vs easy               Play the computer
  connect4 host                    Invite a friend on another machine

Aim with the arrows and drop with Enter. In the game, o opens the set-up, ? lists
the keys, and q quits. Nothing below is needed to play.

{usage-heading} {usage}

{all-args}{after-help}";

/// Connect Four for two people at one terminal, which tells the loser how they lost
#[derive(Parser)]
#[command(name = "connect4", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(help_template = HELP_TEMPLATE)]
#[command(
    after_help = "Exit status: 0 success, 1 invalid input, 2 wrong usage or unreadable input."
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: game::Arguments,
}

// A game starts sooner if the commands' options are built only when they are needed.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Invite a friend on another machine, or return to the match with them
    ///
    /// The screen shows a line for the friend to type, and a code of six digits. For scripts,
    /// CONNECT4_CODE sets the code. You play Red, unless --name and --yellow are the same.
    Host(Box<remote::HostArguments>),
    /// Join a friend who runs `connect4 host`, or return to the match with them
    ///
    /// It asks for the code on the host's screen. For scripts, CONNECT4_CODE gives it.
    Join(remote::JoinArguments),
    /// Say whether each board or move list is valid, and why not
    ///
    /// A board is six rows of R, Y and dots, or one line with / between the rows. Titles, column
    /// numbers, frames, CSV, arrays, numbers and what the other commands print are understood.
    Check(check::Arguments),
    /// Print the exact score of positions, in the line format of Pascal Pons's solver
    ///
    /// Each position is a list of columns, such as 4453, or a board. The score is for the player to
    /// move: 0 for a draw, and for a win the more the sooner it comes (on the classic board, 22 minus
    /// the winner's discs). A loss is the negative of that.
    ///
    /// PopOut has no scores. There it prints +N if the player to move can force a win with move N from
    /// now, -N if the other player can, and ? if neither can within --plies.
    Solve(solve::Arguments),
    /// Tell how a game was lost, what to do next time, and where it turned
    Review(review::Arguments),
    /// Show why a position is won: its threats, and a proved tactic or plan
    Explain(explain::Arguments),
    /// Print the computer's move for each position
    ///
    /// A drop is its column's number, and a pop is p and that number.
    Move(choose::Arguments),
    /// Play as an engine for cutechess and its like, in the variant cfour
    Uci,
    /// Print new puzzles, with their answers at the end
    ///
    /// In each, at most two columns keep the result: win it, or find the defence.
    Puzzles(puzzles::Arguments),
    /// Print new exercises of the course, with their answers at the end
    Lessons(lessons::Arguments),
    /// Print who leads against whom, over all games in the history
    Stats(stats::Arguments),
    /// Print the games, the practice or the past parties as JSON lines, which import reads
    Export(export::Arguments),
    /// Save a game as an animated picture
    Gif(gif::Arguments),
    /// Add what export has printed, as on another machine, unless it is there already
    Import(import::Arguments),
    /// Print a checkerboard pattern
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
    /// Compute the solver's opening book (about a CPU hour; run it again to resume)
    #[command(hide = true)]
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
        Command::Export(arguments) => export::run(&arguments, out),
        Command::Import(arguments) => import::run(&arguments, out),
        Command::Puzzles(arguments) => puzzles::run(&arguments, out),
        Command::Lessons(arguments) => lessons::run(&arguments, out),
        Command::Uci => uci::run(),
        Command::Gif(arguments) => gif::run(&arguments),
        Command::Keys => keys::run(out),
        Command::Checkerboard(arguments) => checkerboard::run(&arguments, out),
        Command::Completions { shell } => manual::completions(shell, out),
        Command::Man => manual::man(out),
        Command::BuildBook(arguments) => build_book::run(&arguments),
    };
    out.flush()?;
    status
}
