use anyhow::{Result, bail};

use super::Status;
use super::input::{self, DialectArguments};
use crate::app::{Export, ExportContents, ExportError};
use crate::runtime::export;

#[derive(clap::Args)]
#[command(after_help = "Example: connect4 gif 4455667 game.gif")]
pub struct Arguments {
    /// The moves, such as 4453; - reads them from stdin
    moves: String,
    /// Where to save it
    file: String,
    /// Replace the file, if there is one
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    dialect: DialectArguments,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let dialect = arguments.dialect.dialect()?;
    let reading = match &*arguments.moves {
        "-" => input::game_from_file("-".as_ref(), dialect)?,
        text => input::game_from_text(text, dialect)?,
    };
    input::tell_notes(&reading);
    let Arguments { file, force, .. } = arguments;
    let contents = ExportContents::Gif(reading.game);
    match export::write(&Export { path: file.clone(), contents, overwrite: *force }) {
        Ok(_) => Ok(Status::Success),
        Err(ExportError::Exists) => bail!("{file} already exists. To replace it, give --force"),
        Err(error) => bail!("cannot write {file}: {error}"),
    }
}
