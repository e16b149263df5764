//! Saving a file so that a failure at any point leaves the old one whole.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::FormatError;
use super::extension::is_packed;
use super::temporary::Temporary;
use crate::grid::Budget;
use crate::sys::disk;
use crate::sys::files::{self, Lock};

/// Replaces the file at `path` with what `write` writes, all at once or not at all.
///
/// The text goes to a temporary file in the same folder, which takes the place of the old one only
/// when it is complete and on the disk. The old file's permissions are kept, and a read-only file
/// is refused. A symbolic link stays, and the file behind it is replaced. A pipe or a device is
/// simply written to. If `write` fails, the temporary file is gone at once.
///
/// ```
/// use sparselife::format::{self, Format};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("glider.rle");
/// let glider = format::from_apgcode("xq4_153")?;
/// format::save_atomically(&path, |out| format::write(&glider, Format::Rle, out))?;
/// assert_eq!(format::read(&std::fs::read(&path)?)?.pattern, glider);
/// # Ok::<(), format::FormatError>(())
/// ```
pub fn save_atomically<T, E: From<io::Error>>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let path = path.as_ref();
    if disk::WRITES_ATOMICALLY {
        let mut bytes = Vec::new();
        let value = write(&mut bytes)?;
        disk::write(path, bytes)?;
        return Ok(value);
    }
    // Opening the old file changes nothing, and asks the system whether we may write to it.
    let old = match OpenOptions::new().write(true).open(path) {
        Ok(file) => match file.metadata()? {
            metadata if metadata.is_file() => Some(metadata),
            _ => return write_buffered(&file, write),
        },
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    let path = behind_links(path);
    let temporary = Temporary::create_in(folder_for(&path)?, old.as_ref())?;
    let value = write_buffered(temporary.file(), write)?;
    temporary.replace(&path)?;
    Ok(value)
}

/// As [`save_atomically`], and gzipped if the name ends in `.gz`.
pub(crate) fn save_packed<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    if !is_packed(path) {
        return save_atomically(path, write);
    }
    save_atomically(path, |file| {
        let mut packer = GzEncoder::new(file, Compression::default());
        let value = write_buffered(&mut packer, write)?;
        packer.finish()?;
        Ok(value)
    })
}

/// A writer that fails once the budget is cancelled, so that a save leaves the old file as it is.
pub(crate) struct Cancellable<'a>(pub(crate) &'a mut dyn Write, pub(crate) &'a Budget);

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Packing so much takes a few hundredths of a second.
        const MOST_AT_ONCE: usize = 1 << 18;
        self.1.yield_point().map_err(io::Error::other)?;
        self.0.write(&bytes[..bytes.len().min(MOST_AT_ONCE)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn write_buffered<T, E: From<io::Error>>(
    sink: impl Write,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let mut out = BufWriter::new(sink);
    let value = write(&mut out)?;
    out.flush()?;
    Ok(value)
}

/// The path at the end of a chain of symbolic links, where there may be no file yet.
fn behind_links(path: &Path) -> PathBuf {
    // Opening a loop of links fails. This limit is only there to get that far.
    const MOST_LINKS: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = files::folder_of(&path).join(target),
            Err(_) => break,
        }
    }
    path
}

/// The folder in which a file of this path can be made.
fn folder_for(path: &Path) -> io::Result<&Path> {
    let names_folder = path.to_string_lossy().ends_with(path::is_separator);
    let folder = if names_folder {
        path
    } else {
        files::folder_of(path)
    };
    if !folder.is_dir() {
        let cause = format!("there is no folder {}", folder.display());
        return Err(io::Error::new(io::ErrorKind::NotFound, cause));
    }
    Ok(folder)
}

/// One writer's lock on a file. No other thread or process gets it until this is dropped, so the
/// file can be read, changed and saved without losing what they add. Readers need no lock.
pub(crate) struct FileLock {
    _lock: Lock,
}

impl FileLock {
    /// Waits for the lock, unless the budget is cancelled first.
    pub(crate) fn take(path: &Path, budget: &Budget) -> Result<Self, FormatError> {
        const PAUSE: Duration = Duration::from_millis(5);
        let path = behind_links(path);
        loop {
            budget.yield_point()?;
            match files::try_lock(&path)? {
                Some(lock) => return Ok(Self { _lock: lock }),
                None => std::thread::sleep(PAUSE),
            }
        }
    }
}

/// The sole right to save a file again and again, as a search does. Unlike a [`FileLock`] it outlasts
/// the replacing of the file, and nobody waits for it.
pub(crate) struct Claim {
    _lock: Lock,
}

impl Claim {
    /// `None` if another thread or process has it.
    pub(crate) fn take(path: &Path) -> io::Result<Option<Self>> {
        let lock = files::try_lock_beside(&behind_links(path))?;
        Ok(lock.map(|lock| Self { _lock: lock }))
    }
}

#[test]
fn a_save_that_is_cancelled_half_way_leaves_the_old_file() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
    let path = folder.path().join("old");
    fs::write(&path, "old").unwrap();
    let outcome = save_atomically(&path, |out| {
        let mut out = Cancellable(out, &budget);
        out.write_all(&[0; 1 << 20]).unwrap();
        budget.progress().cancel();
        out.write_all(b"more")
    });
    assert!(outcome.is_err() && fs::read(&path).unwrap() == b"old");
}
