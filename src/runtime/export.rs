//! The thread that saves checkerboards to files, one after the other.

use std::path::PathBuf;

use super::inbox::Outbox;
use super::worker::Worker;
use crate::app::{Action, DiskReply, Export, ExportError};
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

pub fn write(export: &Export) -> Result<(), ExportError> {
    let path = match (export.path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(&export.path),
    };
    match path.metadata() {
        Ok(found) if !found.is_file() => return Err(ExportError::NotAFile),
        Ok(_) if !export.overwrite => return Err(ExportError::Exists),
        _ => {}
    }
    atomic::replace(&path, |file| write_pattern(file, &export.view, export.format, export.palette))
        .map_err(|error| ExportError::Failed(error.to_string()))
}
