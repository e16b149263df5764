//! The clipboard, fonts and other windows of a desktop.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};

pub use super::fonts::find as find_font;
pub use super::program::run as run_program;
use crate::sys::clock;
use crate::viewer::model::{Setting, Settings};
use crate::{Progress, StepError};

/// Opened at the first use and then kept: on X11 copied text lasts only as long as its handle.
#[derive(Default)]
pub struct SystemClipboard(Mutex<Option<arboard::Clipboard>>);

impl SystemClipboard {
    pub fn text(&self) -> Result<String> {
        self.with(|clipboard| clipboard.get_text())
    }

    pub fn set_text(&self, text: &str) -> Result<()> {
        self.with(|clipboard| clipboard.set_text(text))
    }

    fn with<T>(
        &self,
        work: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Result<T> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let opened = slot.take().map_or_else(arboard::Clipboard::new, Ok);
        (opened.and_then(|clipboard| work(slot.insert(clipboard)))).map_err(|error| match error {
            arboard::Error::ContentNotAvailable => anyhow!("the clipboard holds no text"),
            error => anyhow!("the clipboard cannot be used: {error}"),
        })
    }
}

/// Waits for another job to let go of the mutex, and fails if this one was cancelled meanwhile.
pub fn lock<'a, T>(
    mutex: &'a Mutex<T>,
    progress: &Progress,
) -> Result<MutexGuard<'a, T>, StepError> {
    let guard = mutex.lock().unwrap_or_else(PoisonError::into_inner);
    progress.yield_point().map(|()| guard)
}

/// The whole link. A release knows the address of its page; without one, the rest still opens here.
pub fn publish_link(fragment: &str) -> String {
    super::PUBLIC_PAGE.to_owned() + fragment
}

pub fn outlet(_: &Path) -> super::Outlet {
    super::Outlet::File
}

/// A file that is missing now may be on a drive that comes back.
pub fn without_lost_files(settings: Settings) -> Settings {
    settings
}

/// Files stay where they are, whatever the settings say of them.
pub fn keep_up_with(_: &Setting) {}

/// Tells which windows are open. Each holds a lock on `WINDOW.lock` while it has any recovery
/// files, and the system releases that when the process ends.
pub struct Windows {
    pub own: String,
    folder: PathBuf,
    lock: Mutex<Option<File>>,
}

impl Windows {
    pub fn new(folder: &Path) -> Self {
        Self {
            own: format!("{}-{}", clock::date().as_nanos(), std::process::id()),
            folder: folder.into(),
            lock: Mutex::new(None),
        }
    }

    pub fn is_open(&self, window: &str) -> bool {
        File::open(self.lock_file(window))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Call before this window gets a file.
    pub fn announce(&self) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        if self.lock().is_none() {
            let lock = File::create(self.lock_file(&self.own))?;
            // Without locks, as on some network drives, another window may offer this work too.
            let _ = lock.try_lock();
            *self.lock() = Some(lock);
        }
        Ok(())
    }

    /// Call when a window's last file has gone.
    pub fn forget(&self, window: &str) {
        self.lock().take_if(|_| window == self.own);
        if !self.is_open(window) {
            // An empty file that stays behind does no harm.
            let _ = fs::remove_file(self.lock_file(window));
        }
    }

    fn lock_file(&self, window: &str) -> PathBuf {
        self.folder.join(format!("{window}.lock"))
    }

    fn lock(&self) -> MutexGuard<'_, Option<File>> {
        self.lock.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
