use std::io::Write;

use anyhow::{Context, Result};

use super::output::Status;
use super::stored::with_store;
use crate::store::{self, Store};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to print
    #[arg(value_enum, default_value = "games")]
    what: Contents,
    /// How to print the games
    #[arg(long, value_enum, default_value = "json")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Json,
    Pgn,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Contents {
    Games,
    Puzzles,
    Parties,
}

/// All is read before anything is printed, so that a slow pipe cannot keep a game from saving.
pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    match arguments.what {
        Contents::Games if arguments.format == Format::Pgn => {
            for record in with_store(Store::history)?.records.iter().rev() {
                let record = record
                    .replayed()
                    .with_context(|| format!("the moves of game {} are damaged", record.id.0))?;
                crate::formats::pgn::write(&record, out)?;
            }
        }
        _ if arguments.format == Format::Pgn => anyhow::bail!("PGN holds only games"),
        Contents::Games => store::write_games(&with_store(Store::history)?, out)?,
        Contents::Puzzles => store::write_practice(&with_store(Store::practice)?, out)?,
        Contents::Parties => store::write_parties(&with_store(Store::history)?, out)?,
    }
    Ok(Status::Success)
}
