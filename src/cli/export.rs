use std::io::Write;

use anyhow::Result;

use super::output::Status;
use super::stored::with_store;
use crate::store::{self, Store};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to print
    #[arg(value_enum, default_value = "games")]
    what: Contents,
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
        Contents::Games => store::write_games(&with_store(Store::history)?, out)?,
        Contents::Puzzles => store::write_practice(&with_store(Store::practice)?, out)?,
        Contents::Parties => store::write_parties(&with_store(Store::history)?, out)?,
    }
    Ok(Status::Success)
}
