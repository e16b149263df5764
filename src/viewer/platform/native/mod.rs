//! What miniquad leaves undone on each system, done beside it on the same window.

mod hooks;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

pub use hooks::{Details, Hooks, Place, Signal, Signals, X11Key};
#[cfg(target_os = "macos")]
pub use macos::{Native, first_title};
#[cfg(windows)]
pub use windows::{Native, first_title, leave_own_console, show_failure};
#[cfg(target_os = "linux")]
pub use x11::{Native, first_title};
