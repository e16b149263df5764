//! The file that a save is written to before it takes the place of the old one.
//!
//! Where the system allows, it has no name until it is complete, so even a kill leaves nothing.
//! Elsewhere it has a hidden name and stays locked while it is in use. One that is not locked was
//! left by a save that was killed, and the next save in its folder deletes it. The crates for atomic
//! writes leave such a file for good.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;
use std::time::Duration;

use tempfile::TempPath;

use crate::sys::files;

const PREFIX: &str = ".sparselife-";
const SUFFIX: &str = ".tmp";

/// A file that is deleted unless it replaces another.
pub(super) struct Temporary {
    file: File,
    name: Option<TempPath>,
}

impl Temporary {
    /// It has the permissions of the old file, or else those of any new one.
    pub(super) fn create_in(folder: &Path, old: Option<&Metadata>) -> io::Result<Self> {
        let temporary = match files::create_nameless(folder) {
            Some(file) => Self { file, name: None },
            // Nobody else may open it before it has the old file's permissions.
            None => Self::create_named(folder, old.is_some())?,
        };
        if let Some(old) = old {
            files::copy_access(old, &temporary.file);
        }
        Ok(temporary)
    }

    fn create_named(folder: &Path, is_private: bool) -> io::Result<Self> {
        delete_abandoned(folder);
        let (file, name) = with_new_name(folder, |path| files::create_new(path, is_private))?;
        // Where locking fails, it fails for `delete_abandoned` too, which then deletes nothing.
        let _ = file.try_lock();
        let name = Some(name);
        Ok(Self { file, name })
    }

    pub(super) fn file(&self) -> &File {
        &self.file
    }

    /// Puts the file on the disk, and then at `path` in the same folder.
    pub(super) fn replace(self, path: &Path) -> io::Result<()> {
        let mut name = self.close(files::folder_of(path))?;
        files::replace(&name, path)?;
        name.disable_cleanup(true);
        Ok(())
    }

    /// Closing ends the lock, which must not shut out the readers of the finished file.
    fn close(self, folder: &Path) -> io::Result<TempPath> {
        self.file.sync_all()?;
        match self.name {
            Some(name) => Ok(name),
            None => Ok(with_new_name(folder, |name| files::give_name(&self.file, name))?.1),
        }
    }
}

/// Lets `create` make a file under a hidden name that is not in use. Its errors stay free of it.
fn with_new_name<T>(
    folder: &Path,
    create: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    let mut names = tempfile::Builder::new();
    names.prefix(PREFIX).suffix(SUFFIX);
    Ok(names.make_in(folder, create)?.into_parts())
}

/// Deletes what killed saves have left in the folder. No failure here is worth stopping a save.
fn delete_abandoned(folder: &Path) {
    let Ok(items) = fs::read_dir(folder) else {
        return;
    };
    for item in items.flatten() {
        let name = item.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(PREFIX) && name.ends_with(SUFFIX) && is_abandoned(&item) == Some(true) {
            let _ = fs::remove_file(item.path());
        }
    }
}

fn is_abandoned(item: &fs::DirEntry) -> Option<bool> {
    // A file in use is without its lock for a moment when it is made, and before it is renamed.
    const GRACE: Duration = Duration::from_secs(60);
    let metadata = item.metadata().ok()?;
    let is_old_file = metadata.is_file() && metadata.modified().ok()?.elapsed().ok()? > GRACE;
    Some(is_old_file && File::open(item.path()).ok()?.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_named_file_clears_away_abandoned_ones_but_not_those_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let age = |file: &File| file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let in_use = Temporary::create_named(folder.path(), false).unwrap();
        age(in_use.file());
        let abandoned = folder.path().join(".sparselife-killed.tmp");
        let unrelated = folder.path().join(".other.tmp");
        for path in [&abandoned, &unrelated] {
            age(&File::create(path).unwrap());
        }

        drop(Temporary::create_named(folder.path(), true).unwrap());
        assert!(!abandoned.exists() && unrelated.exists());
        let path = folder.path().join("saved");
        in_use.file().write_all(b"whole").unwrap();
        in_use.replace(&path).unwrap();
        assert_eq!(fs::read(path).unwrap(), b"whole");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
