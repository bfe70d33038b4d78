//! Writing a file so that it is replaced whole or left alone.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// `fs::write`, except that a failure leaves what was there.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would get past a read-only file, so the file is asked first.
    let old = match File::options().write(true).open(path) {
        Ok(mut file) => match file.metadata()? {
            old if old.is_file() => Some(old),
            _ => return file.write_all(bytes),
        },
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let Some(target) = follow_links(path) else {
        return overwrite(path, bytes);
    };
    match rename_over(&target, old.as_ref(), bytes) {
        Err(error) if is_refusal(&error) && old.is_some() => overwrite(&target, bytes),
        Err(error) if error.kind() == ErrorKind::InvalidFilename => create(&target, bytes),
        result => result,
    }
}

/// The name that `path` leads to, where there may be no file yet. `None` if it stands for a file
/// that is already open, as `/dev/stdout` does: its owner would not see a replacement.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let folder = path.parent().unwrap_or(path);
    let is_descriptors = |real: PathBuf| real.starts_with("/proc") || real == Path::new("/dev/fd");
    if folder.canonicalize().is_ok_and(is_descriptors) {
        return None;
    }
    // Opening the file has shown that the links have an end.
    match fs::read_link(path) {
        Ok(link) => follow_links(&folder.join(link)),
        Err(_) => Some(path.to_owned()),
    }
}

fn rename_over(path: &Path, old: Option<&Metadata>, bytes: &[u8]) -> io::Result<()> {
    if (path.as_os_str().to_string_lossy()).ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    let mut new = AtomicWriteFile::open(path)?;
    if let Some(old) = old
        && !can_stand_in(&new.metadata()?, old)
    {
        return Err(ErrorKind::Unsupported.into());
    }
    new.write_all(bytes)?;
    new.commit()
}

/// Not if the old file has other names, is mounted from elsewhere, or has an owner that we cannot
/// give to the new one.
#[cfg(unix)]
fn can_stand_in(new: &Metadata, old: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    old.nlink() == 1 && (new.dev(), new.uid(), new.gid()) == (old.dev(), old.uid(), old.gid())
}

#[cfg(not(unix))]
fn can_stand_in(_: &Metadata, _: &Metadata) -> bool {
    true
}

/// Whether it was the new name that failed, as in a read-only folder, and not the writing.
fn is_refusal(error: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(
        error.kind(),
        Unsupported | PermissionDenied | ReadOnlyFilesystem | ResourceBusy | InvalidFilename
    )
}

/// Writes in place, and puts the old contents back if that fails.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut old = Vec::new();
    // A file that may only be written cannot be put back.
    if let Ok(file) = File::open(path) {
        file.take(bytes.len() as u64).read_to_end(&mut old)?;
    }
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.metadata()?.len();
    if let Err(error) = file.write_all(bytes).and_then(|()| file.sync_data()) {
        old.truncate(file.stream_position()? as usize);
        file.set_len(old_length)?;
        file.rewind()?;
        file.write_all(&old)?;
        return Err(error);
    }
    file.set_len(bytes.len() as u64)
}

/// Makes a file whose name is too long to have a temporary one made from it.
fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(bytes);
    written.inspect_err(|_| _ = fs::remove_file(path))
}
