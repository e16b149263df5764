//! Performs the jobs: the viewer's only threads, files, clipboard and clock.
//!
//! `perform` does any task, a piece at a time, through `compute` or `io`.
//! The desktop calls it on a thread for each job, a
//! page in slices between its frames, and the tests call it inline, in any order they like.

#[cfg(browser)]
pub mod browser;
mod clipboard;
mod compute;
#[cfg(not(browser))]
mod desktop;
mod files;
mod host;
#[cfg(test)]
pub mod inline;
mod io;
mod named_clipboards;
pub mod native;
mod own_library;
mod perform;
mod recovery;
mod session;
pub mod settings;
mod system;

pub use crate::sys::folders::{Folders, absolute};
pub use files::fingerprint;
pub use host::Host;
pub use recovery::read as read_recovery;
