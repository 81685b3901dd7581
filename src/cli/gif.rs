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
    let path = &arguments.file;
    match export::write(&Export {
        path: path.clone(),
        contents: ExportContents::Gif(reading.game),
        overwrite: arguments.force,
    }) {
        Ok(()) => Ok(Status::Success),
        Err(ExportError::Exists) => bail!("{path} already exists. To replace it, give --force"),
        Err(ExportError::NotAFile) => bail!("{path} is not an ordinary file"),
        Err(ExportError::Failed(cause)) => bail!("cannot write {path}: {cause}"),
    }
}
