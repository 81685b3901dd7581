//! The thread that saves patterns and games to files, one after the other.

use std::path::PathBuf;

use super::inbox::Outbox;
use super::worker::Worker;
use crate::app::{Action, DiskReply, Export, ExportContents, ExportError};
use crate::support::atomic;
use crate::ui::write_pattern;

pub(super) fn worker(replies: Outbox) -> Worker<Export, ()> {
    Worker::new("export", move |exports| {
        for export in exports {
            let result = write(&export);
            replies.send(Action::Disk(DiskReply::Exported(Box::new(export), result)));
        }
    })
}

/// Returns the file's whole path.
pub fn write(export: &Export) -> Result<PathBuf, ExportError> {
    let path = match (export.path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(&export.path),
    };
    match path.metadata() {
        Ok(found) if !found.is_file() => return Err(ExportError::NotAFile),
        Ok(_) if !export.overwrite => return Err(ExportError::Exists),
        _ => {}
    }
    atomic::replace(&path, |file| match &export.contents {
        ExportContents::Pattern(view, format, palette) => {
            write_pattern(file, view, *format, *palette)
        }
        ExportContents::Gif(game) => crate::formats::gif::write(game, file),
        ExportContents::Pgn(record) => crate::formats::pgn::write(record, file),
    })
    .and_then(|()| std::path::absolute(path))
    .map_err(|error| ExportError::Failed(error.to_string()))
}
