//! Starts the game: gathers the options, the settings and the saved match.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use connect4::notation::variant::{self, Reading};
use connect4::rules::Disc;

use super::input::{self, DialectArguments, SettingParser};
use super::output::{self, Status};
use super::plain::{self, Length};
use crate::app::{App, Notice, PartyOption, Setup, Started};
use crate::model::party::{Party, PartyFormat};
use crate::model::{Choice, Name, Origin, Player, Round, Setting};
use crate::runtime::{Files, Found, Runtime};
use crate::store::Settings;
use crate::terminal;
use crate::ui::words::{self, Medium};

#[derive(clap::Args)]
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
    #[arg(long, value_name = "NAME", value_parser = SettingParser(Setting::Theme))]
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
    /// Play line by line, for dumb terminals and scripts
    #[arg(long)]
    plain: bool,
    /// Play line by line in words alone, for a screen reader
    #[arg(long, value_name = "false", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    spoken: Option<bool>,
    /// Three to twelve players take turns; off ends the party that is on
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = ["round-robin", "winner-stays", "off"])]
    #[arg(conflicts_with_all = ["moves", "load", "first"])]
    party: Option<String>,
    /// One of the party's players, given once for each. --vs adds the computer
    #[arg(long = "player", value_name = "NAME", requires = "party", conflicts_with_all = ["red", "yellow"])]
    players: Vec<Name>,
    #[command(flatten)]
    dialect: DialectArguments,
    #[command(flatten)]
    set_up: SetUpArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Set-up, which lasts until it is changed")]
struct SetUpArguments {
    /// Red's name
    #[arg(long, value_name = "NAME", value_parser = SettingParser(Setting::Red))]
    red: Option<Choice>,
    /// Yellow's name
    #[arg(long, value_name = "NAME", value_parser = SettingParser(Setting::Yellow))]
    yellow: Option<Choice>,
    /// Play the computer
    #[arg(long, value_name = "LEVEL", value_parser = SettingParser(Setting::Vs))]
    vs: Option<Choice>,
    /// The computer's colour [default: yellow]
    #[arg(long, value_name = "COLOUR", value_parser = SettingParser(Setting::Computer))]
    computer: Option<Choice>,
    /// Who starts each next game
    #[arg(long, value_name = "WHO", value_parser = SettingParser(Setting::Starter))]
    starter: Option<Choice>,
    /// End the match after an odd number of games, draws aside; or off
    #[arg(long, value_name = "N", value_parser = SettingParser(Setting::BestOf))]
    best_of: Option<Choice>,
    /// Minutes, then seconds added a move; Red's and Yellow's, as in 5+2/1+0; or off
    #[arg(long, value_name = "3+2", value_parser = SettingParser(Setting::Clock))]
    clock: Option<Choice>,
    /// Mark playable fours for a player, and ask before a blunder
    #[arg(long, value_name = "WHO", value_parser = SettingParser(Setting::Warn))]
    warn: Option<Choice>,
    /// Hints a game; Red's and Yellow's, as in 3/0; or unlimited
    #[arg(long, value_name = "N", value_parser = SettingParser(Setting::Hints))]
    hints: Option<Choice>,
    /// Start each game from a few discs that are a proved draw
    #[arg(long, value_name = "FROM", value_parser = SettingParser(Setting::Start))]
    start: Option<Choice>,
    /// Red has a, d and s, and Yellow the arrows and Enter
    #[arg(long, value_name = "false", value_parser = SettingParser(Setting::OwnKeys))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    own_keys: Option<Choice>,
    /// Keep the outcome of each column in view. It counts as a hint each turn
    #[arg(long, value_name = "false", value_parser = SettingParser(Setting::Outcomes))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    outcomes: Option<Choice>,
    /// Ring the terminal's bell for a win and for low time
    #[arg(long, value_name = "false", value_parser = SettingParser(Setting::Bell))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    bell: Option<Choice>,
}

impl SetUpArguments {
    fn choices(&self) -> Vec<Choice> {
        let given = [
            &self.red,
            &self.yellow,
            &self.vs,
            &self.computer,
            &self.starter,
            &self.best_of,
            &self.clock,
            &self.warn,
            &self.hints,
            &self.start,
            &self.own_keys,
            &self.outcomes,
            &self.bell,
        ];
        let mut choices: Vec<_> = given.into_iter().flatten().cloned().collect();
        if self.vs.is_some() && self.computer.is_none() {
            choices.push(Choice::ComputerPlays(Disc::Yellow));
        }
        choices
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let reading = starting_game(arguments)?;
    let party = party_option(arguments)?;
    let (settings_files, found) = Files::open_settings();
    let medium = line_by_line(arguments, &found.settings);
    if medium.is_none() {
        check_terminal()?;
    }
    // A script must neither depend on the players' match nor disturb it.
    let is_script = medium.is_some() && !io::stdin().is_terminal();
    let (files, found) =
        if is_script { (settings_files, found) } else { settings_files.with_store(found) };
    let has_mouse = found.settings.mouse && !arguments.no_mouse;
    let setup = Setup { party, ..setup(arguments, reading, found, medium.is_none())? };
    let Started { mut app, effects, mut warnings } = App::start(setup)?;
    let mut runtime = Runtime::start(files)?;
    // Before the first write, which may be over a limit on the size of files.
    if !is_script {
        runtime.inbox.catch_signals(medium.is_none())?;
    }
    runtime.perform(effects);

    let signal = if let Some(medium) = medium {
        print_warnings(&std::mem::take(&mut warnings), &app);
        let length = plain_length(arguments, is_script, medium);
        plain::run(
            &mut app,
            &mut runtime,
            plain::Options { length, medium, keeps_files: !is_script },
        )
    } else {
        terminal::run(&mut app, &mut runtime, arguments.ascii, has_mouse)
            .context("the terminal failed")
    };
    warnings.extend(runtime.finish());
    if medium.is_none() {
        // The terminal may be gone by now.
        let _ = print_game(app.shared().state().round(), &mut output::stdout());
    }
    // A long path is easier to read and to copy here than in the status line.
    print_warnings(&warnings, &app);
    Ok(signal?.map_or(Status::Success, Status::Signal))
}

/// `None` for the full-screen game. What --plain prints does not depend on the settings.
fn line_by_line(arguments: &Arguments, settings: &Settings) -> Option<Medium> {
    if arguments.spoken.unwrap_or(settings.spoken && !arguments.plain) {
        Some(Medium::Speech)
    } else if arguments.plain {
        Some(Medium::Pictures)
    } else {
        None
    }
}

fn setup(
    arguments: &Arguments,
    reading: Option<Reading>,
    found: Found,
    has_screen: bool,
) -> Result<Setup> {
    let mut choices = arguments.set_up.choices();
    choices.extend(arguments.dialect.rules()?.map(Choice::Board));
    let mut warnings = Vec::new();
    if let Some(reading) = &reading {
        warnings.extend(reading.notes.iter().copied().map(Notice::ReadingNote));
    }
    warnings.extend(found.problems.into_iter().map(Notice::File));
    Ok(Setup {
        saved: found.saved,
        is_behind: found.is_behind,
        choices,
        theme: if let Some(Choice::Theme(theme)) = arguments.theme { Some(theme) } else { None },
        game: reading.map(|reading| (reading.game, Origin::of_reading(reading.known_from))),
        is_new: arguments.new,
        first: arguments.dialect.first,
        party: None,
        dialect: arguments.dialect.dialect()?,
        animates: found.settings.animation && !arguments.no_animation && has_screen,
        seed: arguments.seed.unwrap_or_else(|| fastrand::u64(..)),
        entropy: fastrand::u64(..),
        warnings,
        tells_warnings: has_screen,
        settings: found.settings,
    })
}

fn plain_length(arguments: &Arguments, is_script: bool, medium: Medium) -> Length {
    if !is_script {
        Length::Evening
    } else if !arguments.players.is_empty() {
        Length::Party
    } else if let Some(Choice::BestOf(Some(_))) = arguments.set_up.best_of {
        Length::Match
    } else if medium == Medium::Speech {
        Length::Evening
    } else {
        Length::Game
    }
}

fn party_option(arguments: &Arguments) -> Result<Option<PartyOption>> {
    let Some(kind) = &arguments.party else { return Ok(None) };
    let Ok(format) = kind.parse::<PartyFormat>() else {
        ensure!(arguments.players.is_empty(), "--party off takes no --player");
        return Ok(Some(PartyOption::End));
    };
    let mut players: Vec<_> = arguments.players.iter().cloned().map(Player::Person).collect();
    if let Some(Choice::Opponent(Some(level))) = arguments.set_up.vs {
        players.push(Player::Computer(level));
    }
    Party::new(format, &players).context("--party, with --player NAME once for each")?;
    Ok(Some(PartyOption::Start(format, players)))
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

fn print_warnings(warnings: &[Notice], app: &App) {
    for warning in warnings {
        output::message(words::notice(warning, app.shared()));
    }
}

fn print_game(round: &Round, out: &mut impl Write) -> io::Result<()> {
    if round.move_count() > 0 {
        let board = variant::format_board(round.game().board());
        for line in words::plain::with_moves(round, vec![board.trim_end().into()]) {
            writeln!(out, "{line}")?;
        }
    }
    out.flush()
}
