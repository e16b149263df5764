//! Renames that last, files that have no name yet, and locks that leave nothing behind.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use lock::{try_lock, try_lock_beside};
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

/// Renames a file, over any other of that name, so that it stays renamed after a power cut.
pub(crate) fn replace(new: &Path, old: &Path) -> io::Result<()> {
    replace_and_sync(new, old, sync_folder)
}

fn replace_and_sync(
    new: &Path,
    old: &Path,
    mut sync: impl FnMut(&Path) -> io::Result<()>,
) -> io::Result<()> {
    rename_patiently(new, old)?;
    sync(folder_of(old))?;
    if folder_of(new) != folder_of(old) {
        sync(folder_of(new))?;
    }
    Ok(())
}

/// Puts the names in a folder on the disk. Some folders cannot be opened, and some file systems
/// sync none. Only a disk that tried and failed is an error.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(windows)]
    {
        const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
        options.write(true);
        std::os::windows::fs::OpenOptionsExt::custom_flags(
            &mut options,
            FILE_FLAG_BACKUP_SEMANTICS,
        );
    }
    let is_of_disk = |error: &io::Error| {
        const EIO: i32 = 5;
        error.kind() == io::ErrorKind::StorageFull
            || cfg!(unix) && error.raw_os_error() == Some(EIO)
    };
    let opened = options.read(true).open(folder);
    match opened.and_then(|folder| folder.sync_all()) {
        Err(error) if is_of_disk(&error) => Err(error),
        _ => Ok(()),
    }
}

/// On Windows a virus scanner or a sync client may have either file open for a moment, which is
/// waited out.
fn rename_patiently(new: &Path, old: &Path) -> io::Result<()> {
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
#[derive(Default)]
pub(crate) struct Lock {
    _file: Option<File>,
    /// A file that was made only to be locked.
    made: Option<PathBuf>,
}

impl Lock {
    #[cfg(any(unix, windows))]
    fn on(file: File, made: Option<PathBuf>) -> Self {
        Self {
            _file: Some(file),
            made,
        }
    }
}

impl Drop for Lock {
    /// The file goes while it is still locked, so it cannot be the next holder's.
    fn drop(&mut self) {
        if let Some(path) = &self.made {
            let _ = std::fs::remove_file(path);
        }
    }
}

#[cfg(unix)]
mod lock {
    use std::ffi::OsString;
    use std::fs::{File, Metadata, TryLockError};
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
            return Ok(Some(Lock::default()));
        };
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // The one before us may have replaced or created the file since it was opened here.
        let (locked, current) = (file.metadata()?, subject().metadata()?);
        let is_current = (locked.dev(), locked.ino()) == (current.dev(), current.ino());
        Ok(is_current.then(|| Lock::on(file, None)))
    }

    /// Locks a hidden file beside `path`, so the lock lasts while the file at `path` is replaced.
    /// One that a killed process left is taken over. `None` if another holds it.
    pub(crate) fn try_lock_beside(path: &Path) -> io::Result<Option<Lock>> {
        let mut name = OsString::from(".");
        name.push(path.file_name().unwrap_or_default());
        let beside = path.with_file_name(name).with_added_extension("lock");
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        loop {
            // Another user's file can be locked if it is opened for reading. Where nothing can be locked,
            // the save goes ahead, or fails later with its cause.
            let Ok(file) = options.open(&beside).or_else(|_| File::open(&beside)) else {
                return Ok(Some(Lock::default()));
            };
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // The one before us may have deleted it since it was opened here.
            let identity = |file: Metadata| (file.dev(), file.ino());
            if beside.metadata().ok().map(identity) == Some(identity(file.metadata()?)) {
                return Ok(Some(Lock::on(file, Some(beside))));
            }
        }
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
            Ok(file) => Ok(Some(Lock::on(file, None))),
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            // A file that is just being deleted gives this too, so see whether the folder is at fault.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                tempfile::tempfile_in(folder_of(path)).map(|_| None)
            }
            Err(_) => Ok(Some(Lock::default())),
        }
    }

    /// As `try_lock`, but apart from it, so that nobody waits for this lock.
    pub(crate) fn try_lock_beside(path: &Path) -> io::Result<Option<Lock>> {
        try_lock(&path.with_added_extension("claim"))
    }
}

#[cfg(not(any(unix, windows)))]
mod lock {
    /// There are no other processes to take turns with.
    pub(crate) fn try_lock(_path: &std::path::Path) -> std::io::Result<Option<super::Lock>> {
        Ok(Some(super::Lock::default()))
    }

    pub(crate) use try_lock as try_lock_beside;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_is_followed_by_a_sync_of_each_folder_that_it_changed() {
        let top = tempfile::tempdir().unwrap();
        let (top, inner) = (top.path(), &*top.path().join("inner"));
        std::fs::create_dir(inner).unwrap();
        let synced_by = |from: PathBuf, to: PathBuf| {
            let mut synced = Vec::new();
            let sync = |folder: &Path| {
                assert!(to.exists() && !from.exists());
                synced.push(folder.to_owned());
                sync_folder(folder)
            };
            replace_and_sync(&from, &to, sync).unwrap();
            synced
        };
        std::fs::write(top.join("a"), "").unwrap();
        assert_eq!(synced_by(top.join("a"), top.join("b")), [top]);
        assert_eq!(synced_by(top.join("b"), inner.join("c")), [inner, top]);
    }
}
