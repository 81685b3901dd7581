//! Saves a checkerboard to a file.

use std::io;
use std::path::PathBuf;

use crate::app::{Export, ExportResult};
use crate::support::atomic;
use crate::ui::write_pattern;

pub fn write(export: &Export) -> ExportResult {
    let in_home = export.path.strip_prefix("~/").zip(std::env::home_dir());
    let path = in_home.map_or_else(|| PathBuf::from(&export.path), |(rest, home)| home.join(rest));
    let written = match path.metadata() {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(_) if !export.overwrite => return ExportResult::Exists,
        _ => atomic::replace(&path, |file| {
            write_pattern(file, &export.view, export.format, export.palette)
        }),
    };
    written.map_or_else(|error| ExportResult::Failed(error.to_string()), |()| ExportResult::Saved)
}
