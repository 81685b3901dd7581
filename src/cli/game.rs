//! The options of the game at one keyboard.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use connect4::notation::Reading;

use super::input::{self, DialectArguments};
use super::launch::Launch;
use super::options::{LookArguments, SetUpArguments};
use super::output::Status;
use super::remote;
use crate::app::{Notice, PartyOption, Setup};
use crate::line_game::PlayLength;
use crate::model::party::{Party, PartyFormat};
use crate::model::{Choice, Name, Origin, Player};
use crate::words::Medium;

// Headings in the help.
const PARTY: &str = "Party";
const FIRST_GAME: &str = "The first game";

#[derive(clap::Args)]
#[group(id = "game")]
pub struct Arguments {
    #[command(flatten)]
    set_up: SetUpArguments,
    /// Three to twelve players take turns; off ends the party that is on
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = ["round-robin", "winner-stays", "off"])]
    #[arg(conflicts_with_all = ["moves", "load", "first"], help_heading = PARTY)]
    party: Option<String>,
    /// One of the party's players, given once for each. --vs adds the computer
    #[arg(long = "player", value_name = "NAME", requires = "party", conflicts_with_all = ["red", "yellow"])]
    #[arg(help_heading = PARTY)]
    players: Vec<Name>,
    #[command(flatten)]
    look: LookArguments,
    /// Do not resume: an unfinished game goes into the history
    #[arg(long, help_heading = FIRST_GAME)]
    new: bool,
    /// Start from these moves, such as 4453
    #[arg(long, conflicts_with = "load", help_heading = FIRST_GAME)]
    moves: Option<String>,
    /// Start from the board or move list in a file; - is stdin
    #[arg(long, value_name = "FILE", help_heading = FIRST_GAME)]
    load: Option<PathBuf>,
    /// Make the computer's choices and the even openings repeatable
    #[arg(long, value_name = "N", help_heading = FIRST_GAME)]
    seed: Option<u64>,
    #[command(flatten, next_help_heading = FIRST_GAME)]
    dialect: DialectArguments,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut reading = starting_game(arguments)?;
    let party = party_option(arguments)?;
    let launch = Launch::prepare(&arguments.look)?;
    let record = reading
        .as_ref()
        .filter(|it| !it.tags.is_empty())
        .map(crate::formats::pgn::unnamed)
        .transpose()?;
    let foreign_game = record.filter(|it| it.ending.is_some() && launch.medium.is_none());
    if foreign_game.is_some() {
        reading = None;
    }
    let mut choices = arguments.set_up.choices();
    choices.extend(arguments.dialect.rules()?.map(Choice::Board));
    let notes = reading.iter().flat_map(|reading| reading.notes.clone());
    let setup = Setup {
        choices,
        warnings: notes.map(Notice::ReadingNote).collect(),
        game: reading.map(|reading| (reading.game, Origin::of_reading(reading.known_from))),
        foreign_game,
        is_new: arguments.new,
        first: arguments.dialect.first,
        party,
        // Only the set-up could use it, and the screen then shows the code that holds.
        code: remote::code_for_scripts().unwrap_or(None),
        dialect: arguments.dialect.dialect()?,
        seed: arguments.seed.unwrap_or_else(|| fastrand::u64(..)),
        ..Setup::default()
    };
    let length = plain_length(arguments, &launch);
    launch.run(setup, length)
}

fn plain_length(arguments: &Arguments, launch: &Launch) -> PlayLength {
    if !launch.is_script {
        PlayLength::Evening
    } else if !arguments.players.is_empty() {
        PlayLength::Party
    } else if let Some(Choice::BestOf(Some(_))) = arguments.set_up.best_of {
        PlayLength::Match
    } else if launch.medium == Some(Medium::Speech) {
        PlayLength::Evening
    } else {
        PlayLength::Game
    }
}

fn party_option(arguments: &Arguments) -> Result<Option<PartyOption>> {
    let Some(kind) = &arguments.party else { return Ok(None) };
    let Ok(format) = kind.parse::<PartyFormat>() else {
        ensure!(arguments.players.is_empty(), "--party off takes no --player");
        return Ok(Some(PartyOption::End));
    };
    ensure!(arguments.set_up.vs != Some(Choice::AutoLevel), "in a party, --vs takes a level");
    ensure!(
        !matches!(arguments.set_up.head_start, Some(Choice::HeadStart(Some(_), _))),
        "--head-start is for two players, not for a party"
    );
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
