//! Saving a file so that a failure at any point leaves the old one whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

/// Replaces the file at `path` with what `write` writes, all at once or not at all.
///
/// The text goes to a temporary file in the same folder, which takes the place of the old one only
/// when it is complete and on the disk. The old file's permissions are kept, and a read-only file
/// is refused. A symbolic link stays, and the file behind it is replaced. A pipe or a device is
/// simply written to.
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
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let temporary = create_temporary(folder.unwrap_or(Path::new(".")), old.as_ref())?;
    let value = write_buffered(temporary.as_file(), write)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path).map_err(|failure| failure.error)?;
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

/// The extension in lower case, or the one before it if that is `gz`.
pub(crate) fn inner_extension(path: &Path) -> Option<String> {
    let name = if is_packed(path) {
        Path::new(path.file_stem()?)
    } else {
        path
    };
    Some(name.extension()?.to_str()?.to_ascii_lowercase())
}

fn is_packed(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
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
    // A loop of links has already failed to open; this only guards against one made since.
    const MOST_LINKS: usize = 64;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

/// A file that is deleted unless it is persisted, with the permissions of the old one or else
/// those of any new file.
fn create_temporary(
    folder: &Path,
    old: Option<&fs::Metadata>,
) -> io::Result<tempfile::NamedTempFile> {
    // Creating it here keeps its random name out of any error.
    let temporary = tempfile::Builder::new()
        .prefix(".sparselife-")
        .suffix(".tmp")
        .make_in(folder, |path| {
            let mut options = File::options();
            #[cfg(unix)]
            if old.is_some() {
                // Nobody else may open it before it has the old file's permissions.
                std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            }
            options.write(true).create_new(true).open(path)
        })?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only a member may keep its group.
            let _ = fchown(temporary.as_file(), Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(temporary.as_file(), None, Some(old.gid())));
        }
        // Some file systems have no permissions to set, which must not stop the save.
        let _ = temporary.as_file().set_permissions(old.permissions());
    }
    Ok(temporary)
}
