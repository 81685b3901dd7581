//! Starts the game: gathers the options, the settings and the saved match.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::PossibleValue;
use connect4::notation;
use connect4::rules::{Disc, Game};
use strum::VariantNames;

use super::input::{self, Choice, DialectArguments};
use super::output::{self, Status};
use super::plain;
use crate::app::{App, Setup};
use crate::level::Level;
use crate::store::{self, Name, Preferences, Settings, Store, ThemeName, TimeControl};
use crate::terminal::{self, Services};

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
    /// Red's name
    #[arg(long, value_name = "NAME")]
    red: Option<Name>,
    /// Yellow's name
    #[arg(long, value_name = "NAME")]
    yellow: Option<Name>,
    #[command(flatten)]
    dialect: DialectArguments,
    /// Minutes for each player, then seconds added a move; or off
    #[arg(long, value_name = "3+2", value_parser = clock)]
    clock: Option<Choice<TimeControl>>,
    /// Play the computer
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    #[arg(value_parser = input::one_of::<Level>(Level::VARIANTS.iter().chain(&["off"]).copied()))]
    vs: Option<Choice<Level>>,
    /// The computer's colour [default: yellow]
    #[arg(long, value_name = "COLOUR", value_parser = input::colour(), ignore_case = true, requires = "vs")]
    computer: Option<Disc>,
    /// Make the computer's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The colours
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = input::one_of::<ThemeName>(themes()))]
    theme: Option<Choice<ThemeName>>,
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
}

fn clock(text: &str) -> Result<Choice<TimeControl>> {
    Ok(Choice(Some(text).filter(|&text| text != "off").map(str::parse).transpose()?))
}

fn themes() -> [PossibleValue; 3] {
    let colorblind =
        PossibleValue::new("colorblind").aliases(["colourblind", "colour-blind", "color-blind"]);
    ["dark".into(), "light".into(), colorblind]
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let game = starting_game(&arguments)?;
    if !arguments.plain {
        check_terminal()?;
    }
    let mut warnings = Vec::new();
    let settings =
        store::settings_file().map_or(Ok(Settings::default()), |path| Settings::read(&path));
    let settings = settings.map_err(|error| warnings.push(error.to_string())).ok();
    // A script must neither depend on the players' match nor disturb it.
    let is_script = arguments.plain && !io::stdin().is_terminal();
    let (store, saved) = if is_script { (None, None) } else { open_store(&mut warnings) };

    if arguments.plain {
        warnings.drain(..).for_each(output::message);
    }

    let preferences = settings.as_ref().map(Settings::preferences);
    let settings = settings.unwrap_or_default();
    let (mut app, effects) = App::start(Setup {
        saved,
        settings: preferences,
        options: Preferences {
            red: arguments.red,
            yellow: arguments.yellow,
            theme: arguments.theme.and_then(|theme| theme.0),
        },
        game,
        first: arguments.dialect.first,
        clock: arguments.clock.map(|clock| clock.0),
        opponent: arguments
            .vs
            .map(|vs| vs.0.map(|level| (level, arguments.computer.unwrap_or(Disc::Yellow)))),
        dialect: arguments.dialect.dialect(),
        animation: settings.animation && !arguments.no_animation && !arguments.plain,
        seed: arguments.seed.unwrap_or_else(|| fastrand::u64(..)),
        entropy: fastrand::u64(..),
        warnings: warnings.clone(),
    });
    let mut services = Services::start(store)?;
    services.perform(effects);

    let status = if arguments.plain {
        plain::run(&mut app, &mut services)
    } else {
        let signal = terminal::run(
            &mut app,
            &mut services,
            arguments.ascii,
            settings.mouse && !arguments.no_mouse,
        );
        signal
            .map(|signal| signal.map_or(Status::Success, Status::Signal))
            .context("the terminal failed")
    };
    warnings.extend(services.finish());
    if !arguments.plain {
        // The terminal may be gone by now.
        let _ = print_game(app.state.round.game(), &mut output::stdout());
    }
    // A long path is easier to read and to copy here than in the status line.
    warnings.iter().for_each(output::message);
    status
}

fn starting_game(arguments: &Arguments) -> Result<Option<Game>> {
    let dialect = &arguments.dialect;
    Ok(match (&arguments.moves, &arguments.load) {
        (Some(moves), _) => Some(input::game_from_text(moves, dialect).context("--moves")?),
        (_, Some(path)) => Some(input::game_from_file(path, dialect.dialect())?),
        _ => arguments.new.then(|| Game::new(dialect.first.unwrap_or(Disc::Red))),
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

fn open_store(warnings: &mut Vec<String>) -> (Option<Store>, Option<store::Match>) {
    let opened = store::state_folder().ok_or("there is no home folder".into()).and_then(|folder| {
        Store::open(&folder).map_err(|error| format!("{}: {error}", folder.display()))
    });
    match opened {
        Ok(opened) => {
            warnings.extend(opened.messages);
            (Some(opened.store), opened.saved)
        }
        Err(cause) => {
            warnings.push(terminal::cannot_save(cause));
            (None, None)
        }
    }
}

fn print_game(game: &Game, out: &mut impl Write) -> io::Result<()> {
    if !game.moves().is_empty() {
        writeln!(out, "{}{}", notation::format_board(game.board()), notation::moves_line(game))?;
    }
    out.flush()
}
