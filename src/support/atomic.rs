//! The one way in which a file is replaced. The library and the binary each compile it privately.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Replaces or creates a file in one step, so that an interruption leaves the old one whole.
///
/// Only one writer may work on a path at a time: the draft has a fixed name, so that crashes leave
/// no growing litter.
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let permissions = path.metadata().ok().map(|old| old.permissions());
    // A link stays a link, and its target is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?.to_string_lossy();
    let draft = path.with_file_name(format!(".{name}.draft"));
    let _ = fs::remove_file(&draft);
    let replaced = write_draft(&draft, permissions, fill).and_then(|()| fs::rename(&draft, &path));
    if replaced.is_ok() {
        sync_folder(&path);
    } else {
        let _ = fs::remove_file(&draft);
    }
    replaced
}

fn write_draft(
    draft: &Path,
    permissions: Option<Permissions>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    if let Some(permissions) = &permissions {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        options.mode(permissions.mode());
    }
    let file = options.write(true).create_new(true).open(draft)?;
    if let Some(permissions) = permissions {
        // Some filesystems have no permissions to keep.
        let _ = file.set_permissions(permissions);
    }
    let mut writer = BufWriter::new(file);
    fill(&mut writer)?;
    writer.into_inner()?.sync_all()
}

/// Makes the file's name outlast a power cut, where the system can sync a folder.
pub fn sync_folder(file: &Path) {
    if let Some(Ok(folder)) = file.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}
