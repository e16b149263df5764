//! The clipboard, address and other tabs of a browser.

use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, TryLockError};

use anyhow::Result;

use super::Outlet;
use crate::sys::{disk, page, slices};
use crate::viewer::model::{Font, Setting, Settings};
use crate::{Progress, StepError};

#[derive(Default)]
pub struct SystemClipboard(());

impl SystemClipboard {
    /// As it was when the job began.
    pub fn text(&self) -> Result<String> {
        Ok(String::from_utf8(page::ask_with("pasted", "", &[])?)?)
    }

    pub fn set_text(&self, text: &str) -> Result<()> {
        page::tell("copy", text);
        Ok(())
    }
}

/// A page cannot read the system's fonts.
pub fn find_font(_: char) -> Option<Font> {
    None
}

/// Waits for another job to let go of the mutex, and fails if this one was cancelled meanwhile.
pub fn lock<'a, T>(
    mutex: &'a Mutex<T>,
    progress: &Progress,
) -> Result<MutexGuard<'a, T>, StepError> {
    loop {
        progress.yield_point()?;
        match mutex.try_lock() {
            Ok(guard) => return Ok(guard),
            Err(TryLockError::Poisoned(error)) => return Ok(error.into_inner()),
            Err(TryLockError::WouldBlock) => slices::give_way(),
        }
    }
}

/// Makes it the page's address, and returns the address that others can open it at.
pub fn publish_link(fragment: &str) -> String {
    let hosted: Option<String> = page::ask("address", fragment).unwrap_or_default();
    hosted.unwrap_or_else(|| super::PUBLIC_PAGE.into()) + fragment
}

pub fn outlet(path: &Path) -> Outlet {
    page::ask("outlet", &path.to_string_lossy()).unwrap_or(Outlet::Download)
}

/// What was opened on an earlier visit and not kept has gone.
pub fn without_lost_files(mut settings: Settings) -> Settings {
    for paths in [&mut settings.recent_files, &mut settings.libraries] {
        paths.retain(|path| disk::is_file(path) || disk::is_dir(path));
    }
    settings
}

/// A library needs a copy in storage for as long as the settings list it.
pub fn keep_up_with(setting: &Setting) {
    match setting {
        Setting::AddLibrary(path) => disk::keep(path),
        Setting::RemoveLibrary(path) => disk::forget(path),
        _ => {}
    }
}

/// Tells which of the browser's tabs are open. `src/web/windows.js` finds that out.
pub struct Windows {
    pub own: String,
}

impl Windows {
    pub fn new(_: &Path) -> Self {
        let own = page::ask("window", "").unwrap_or_default();
        Self { own }
    }

    pub fn is_open(&self, window: &str) -> bool {
        page::ask("is open", window).unwrap_or(true)
    }

    pub fn announce(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn forget(&self, _: &str) {}
}

pub fn run_program(_: &str, _: &crate::Pattern, _: &crate::Budget) -> Result<crate::Pattern> {
    anyhow::bail!("a page cannot run programs")
}
