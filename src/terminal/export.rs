//! Saves a checkerboard's text to a file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::app::{Export, ExportResult};

pub fn write(export: &Export) -> ExportResult {
    let in_home = export.path.strip_prefix("~/").zip(std::env::home_dir());
    let path = in_home.map_or_else(|| PathBuf::from(&export.path), |(rest, home)| home.join(rest));
    match write_to(&path, export) {
        Ok(()) => ExportResult::Saved,
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => ExportResult::Exists,
        Err(error) => ExportResult::Failed(error.to_string()),
    }
}

fn write_to(path: &Path, export: &Export) -> io::Result<()> {
    let fill = |file: &File| {
        let mut writer = BufWriter::new(file);
        write!(writer, "{}", export.board)?;
        writer.flush()
    };
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if !export.overwrite {
        return fill(&File::create_new(path)?).inspect_err(|_| _ = fs::remove_file(path));
    }
    // A failure must leave the old file whole.
    let path = path.canonicalize()?;
    let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    fill(draft.as_file())?;
    draft.as_file().set_permissions(path.metadata()?.permissions())?;
    draft.persist(path)?;
    Ok(())
}
