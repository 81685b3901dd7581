//! Starts the game: gathers the options, the settings and the saved match.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use connect4::notation::variant::{self, Reading};
use connect4::rules::Disc;

use super::input::{self, DialectArguments, TermParser};
use super::output::{self, Status};
use super::plain;
use crate::app::{App, Setup, Started};
use crate::model::{Choice, Match, Origin, Round, Term};
use crate::runtime::{self, Runtime};
use crate::store::{self, Settings, Store};
use crate::terminal;

#[derive(Default, clap::Args)]
#[group(id = "game")]
pub struct Arguments {
    /// Do not resume: an unfinished game goes into the history
    #[arg(long)]
    new: bool,
    /// Start from these moves, such as 4453
    #[arg(long, conflicts_with = "load")]
    moves: Option<String>,
    /// Start from the board or move list in a file; - is stdin
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Make the computer's choices and the even openings repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The colours, for this run
    #[arg(long, value_name = "NAME", value_parser = TermParser(Term::Theme))]
    theme: Option<Choice>,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Let discs land at once
    #[arg(long)]
    no_animation: bool,
    /// Leave the mouse to the terminal
    #[arg(long)]
    no_mouse: bool,
    /// Play line by line, for screen readers, dumb terminals and scripts
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    dialect: DialectArguments,
    #[command(flatten)]
    terms: TermArguments,
}

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Set-up, which lasts until it is changed")]
struct TermArguments {
    /// Red's name
    #[arg(long, value_name = "NAME", value_parser = TermParser(Term::Red))]
    red: Option<Choice>,
    /// Yellow's name
    #[arg(long, value_name = "NAME", value_parser = TermParser(Term::Yellow))]
    yellow: Option<Choice>,
    /// Play the computer
    #[arg(long, value_name = "LEVEL", value_parser = TermParser(Term::Vs))]
    vs: Option<Choice>,
    /// The computer's colour [default: yellow]
    #[arg(long, value_name = "COLOUR", value_parser = TermParser(Term::Computer))]
    computer: Option<Choice>,
    /// Who starts each next game
    #[arg(long, value_name = "WHO", value_parser = TermParser(Term::Starter))]
    starter: Option<Choice>,
    /// End the match after an odd number of games, draws aside; or off
    #[arg(long, value_name = "N", value_parser = TermParser(Term::BestOf))]
    best_of: Option<Choice>,
    /// Minutes, then seconds added a move; Red's and Yellow's, as in 5+2/1+0; or off
    #[arg(long, value_name = "3+2", value_parser = TermParser(Term::Clock))]
    clock: Option<Choice>,
    /// Mark playable fours for a player, and ask before a blunder
    #[arg(long, value_name = "WHO", value_parser = TermParser(Term::Warn))]
    warn: Option<Choice>,
    /// Hints a game; Red's and Yellow's, as in 3/0; or unlimited
    #[arg(long, value_name = "N", value_parser = TermParser(Term::Hints))]
    hints: Option<Choice>,
    /// Start each game from a few discs that are a proved draw
    #[arg(long, value_name = "FROM", value_parser = TermParser(Term::Start))]
    start: Option<Choice>,
    /// Red has a, d and s, and Yellow the arrows and Enter
    #[arg(long, value_name = "false", value_parser = TermParser(Term::OwnKeys))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    own_keys: Option<Choice>,
    /// Ring the terminal's bell for a win and for low time
    #[arg(long, value_name = "false", value_parser = TermParser(Term::Bell))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    bell: Option<Choice>,
}

impl TermArguments {
    fn choices(self) -> Vec<Choice> {
        let Self {
            red,
            yellow,
            vs,
            computer,
            starter,
            best_of,
            clock,
            warn,
            hints,
            start,
            own_keys,
            bell,
        } = self;
        let computer = computer.or(vs.as_ref().map(|_| Choice::ComputerPlays(Disc::Yellow)));
        [red, yellow, vs, computer, starter, best_of, clock, warn, hints, start, own_keys, bell]
            .into_iter()
            .flatten()
            .collect()
    }
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let reading = starting_game(&arguments)?;
    if !arguments.plain {
        check_terminal()?;
    }
    let mut warnings: Vec<_> = reading
        .iter()
        .flat_map(|reading| &reading.notes)
        .map(|note| format!("Note: {note}"))
        .collect();
    let config_folder = store::config_folder();
    let settings = config_folder.as_deref().map(Settings::read).unwrap_or_default();
    // A script must neither depend on the players' match nor disturb it.
    let is_script = arguments.plain && !io::stdin().is_terminal();
    let (store, saved) = if is_script { (None, None) } else { open_store(&mut warnings) };

    let mut options = arguments.terms.choices();
    options.extend(arguments.dialect.rules()?.map(Choice::Board));
    let plays_match = options.iter().any(|choice| matches!(choice, Choice::BestOf(Some(_))));
    let mouse = settings.mouse && !arguments.no_mouse;
    let started = App::start(Setup {
        saved,
        is_behind: store.as_ref().is_some_and(Store::is_behind),
        options,
        theme: if let Some(Choice::Theme(theme)) = arguments.theme { Some(theme) } else { None },
        game: reading.map(|reading| (reading.game, Origin::of_reading(reading.known_from))),
        is_new: arguments.new,
        first: arguments.dialect.first,
        dialect: arguments.dialect.dialect()?,
        animates: settings.animation && !arguments.no_animation && !arguments.plain,
        seed: arguments.seed.unwrap_or_else(|| fastrand::u64(..)),
        entropy: fastrand::u64(..),
        warnings,
        tells_warnings: !arguments.plain,
        settings,
    });
    let Started { mut app, effects, mut warnings } = started.map_err(anyhow::Error::msg)?;
    let mut runtime = Runtime::start(store, config_folder)?;
    // Before the first write, which may be over a limit on the size of files.
    if !is_script {
        runtime.inbox.catch_signals(!arguments.plain)?;
    }
    runtime.perform(&mut app, effects);

    let signal = if arguments.plain {
        warnings.drain(..).for_each(output::message);
        let length = match (is_script, plays_match) {
            (false, _) => plain::Length::Evening,
            (true, true) => plain::Length::Match,
            (true, false) => plain::Length::Game,
        };
        plain::run(&mut app, &mut runtime, length)
    } else {
        terminal::run(&mut app, &mut runtime, arguments.ascii, mouse).context("the terminal failed")
    };
    warnings.extend(runtime.finish());
    if !arguments.plain {
        // The terminal may be gone by now.
        let _ = print_game(&app.shared().state.round, &mut output::stdout());
    }
    // A long path is easier to read and to copy here than in the status line.
    warnings.iter().for_each(output::message);
    signal.map(|signal| signal.map_or(Status::Success, Status::Signal))
}

fn starting_game(arguments: &Arguments) -> Result<Option<Reading>> {
    let dialect = arguments.dialect.dialect()?;
    Ok(match (&arguments.moves, &arguments.load) {
        (Some(moves), _) => Some(input::game_from_text(moves, dialect).context("--moves")?),
        (_, Some(path)) => Some(input::game_from_file(path, dialect)?),
        _ => None,
    })
}

fn check_terminal() -> Result<()> {
    let fault = if !io::stdout().is_terminal() {
        "the output is not a terminal"
    } else if std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        "this terminal cannot draw the game"
    } else {
        return Ok(());
    };
    bail!("{fault}. Use --plain to play line by line")
}

fn open_store(warnings: &mut Vec<String>) -> (Option<Store>, Option<Match>) {
    let folder = store::state_folder().ok_or("there is no home folder".into());
    match folder.and_then(|folder| Store::open(&folder).map_err(|error| error.to_string())) {
        Ok(opened) => {
            warnings.extend(opened.messages);
            (Some(opened.store), opened.saved)
        }
        Err(cause) => {
            warnings.push(runtime::cannot_save(cause));
            (None, None)
        }
    }
}

fn print_game(Round { game, origin, .. }: &Round, out: &mut impl Write) -> io::Result<()> {
    if !game.moves().is_empty() {
        output::made_up_line(origin.unknown())
            .iter()
            .try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out, "{}{}", variant::format_board(game.board()), variant::moves_line(game))?;
    }
    out.flush()
}
