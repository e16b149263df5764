//! Files that have no name yet, and locks that leave nothing behind.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;
use std::time::Duration;

pub(crate) use lock::try_lock;
pub(crate) use nameless::{create_nameless, give_name};

/// The folder that a path lies in.
pub(crate) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Creates a file that does not exist yet. Only its owner may open a private one.
pub(crate) fn create_new(path: &Path, is_private: bool) -> io::Result<File> {
    let mut options = File::options();
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.write(true).create_new(true).open(path)
}

/// Renames a file over another. On Windows a virus scanner or a sync client may have either of
/// them open for a moment, which is waited out.
pub(crate) fn replace(new: &Path, old: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const PAUSES_IN_MILLIS: [u64; 8] = [10, 20, 50, 100, 200, 400, 800, 1600];
    let is_in_use = |error: &io::Error| {
        cfg!(windows)
            && matches!(
                error.raw_os_error(),
                Some(ACCESS_DENIED | SHARING_VIOLATION)
            )
    };
    for pause in PAUSES_IN_MILLIS {
        match std::fs::rename(new, old) {
            Err(error) if is_in_use(&error) => std::thread::sleep(Duration::from_millis(pause)),
            outcome => return outcome,
        }
    }
    std::fs::rename(new, old)
}

/// Gives a file the owner and permissions of another, as far as the system allows.
pub(crate) fn copy_access(old: &Metadata, file: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only a member may keep its group.
        if fchown(file, Some(old.uid()), Some(old.gid())).is_err() {
            let _ = fchown(file, None, Some(old.gid()));
        }
    }
    // Some file systems have no permissions to set, which must not stop the save.
    let _ = file.set_permissions(old.permissions());
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    /// A file in the folder that vanishes with the process unless it is given a name. `None` if
    /// the file system has no such thing.
    pub(crate) fn create_nameless(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?);
        path_in_proc(&file).exists().then_some(file)
    }

    pub(crate) fn give_name(file: &File, path: &Path) -> io::Result<()> {
        let flags = AtFlags::SYMLINK_FOLLOW;
        Ok(rustix::fs::linkat(
            CWD,
            path_in_proc(file),
            CWD,
            path,
            flags,
        )?)
    }

    fn path_in_proc(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub(crate) fn create_nameless(_folder: &Path) -> Option<File> {
        None
    }

    pub(crate) fn give_name(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// The sole right to replace some file. It ends when this is dropped or the process dies.
pub(crate) struct Lock {
    _file: Option<File>,
}

#[cfg(unix)]
mod lock {
    use std::fs::{File, TryLockError};
    use std::io;
    use std::os::unix::fs::MetadataExt;
    use std::path::Path;

    use super::{Lock, folder_of};

    /// Locks the file at `path`, or its folder while there is no file. `None` if another holds it.
    pub(crate) fn try_lock(path: &Path) -> io::Result<Option<Lock>> {
        let subject = || {
            if path.is_file() {
                path
            } else {
                folder_of(path)
            }
        };
        // Network file systems lock only what is open for writing, which a folder cannot be.
        let opened = File::options().write(true).open(subject());
        // What cannot be opened or locked is saved without a lock, or fails later with its cause.
        let Ok(file) = opened.or_else(|_| File::open(subject())) else {
            return Ok(Some(Lock { _file: None }));
        };
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // The one before us may have replaced or created the file since it was opened here.
        let (locked, current) = (file.metadata()?, subject().metadata()?);
        let is_current = (locked.dev(), locked.ino()) == (current.dev(), current.ino());
        Ok(is_current.then_some(Lock { _file: Some(file) }))
    }
}

#[cfg(windows)]
mod lock {
    use std::fs::File;
    use std::io;
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::Path;

    use super::{Lock, folder_of};

    const FILE_ATTRIBUTE_HIDDEN: u32 = 0x2;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    /// A lock on the file itself would shut out its readers, so this holds a file beside it, which
    /// the system deletes when it is closed. `None` if another holds that.
    pub(crate) fn try_lock(path: &Path) -> io::Result<Option<Lock>> {
        let opened = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .share_mode(0)
            .attributes(FILE_ATTRIBUTE_HIDDEN)
            .custom_flags(FILE_FLAG_DELETE_ON_CLOSE)
            .open(path.with_added_extension("lock"));
        match opened {
            Ok(file) => Ok(Some(Lock { _file: Some(file) })),
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            // A file that is just being deleted gives this too, so see whether the folder is at fault.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                tempfile::tempfile_in(folder_of(path)).map(|_| None)
            }
            Err(_) => Ok(Some(Lock { _file: None })),
        }
    }
}

#[cfg(not(any(unix, windows)))]
mod lock {
    /// There are no other processes to take turns with.
    pub(crate) fn try_lock(_path: &std::path::Path) -> std::io::Result<Option<super::Lock>> {
        Ok(Some(super::Lock { _file: None }))
    }
}
