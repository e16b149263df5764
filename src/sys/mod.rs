//! The library's only platform code: the clock, files, threads, pages of memory, and the machine's limits.
//!
//! In a browser, `browser/` has a module of the same name for each that must differ.

#[cfg(browser)]
mod browser;
#[cfg(not(browser))]
pub(crate) mod clock;
#[cfg(not(browser))]
pub(crate) mod disk;
pub(crate) mod files;
#[cfg(feature = "commands")]
pub mod folders;
#[cfg(not(browser))]
pub(crate) mod huge_pages;
#[cfg(not(browser))]
mod machine;
mod pages;
mod threads;

#[cfg(browser)]
use browser::machine;
#[cfg(browser)]
pub(crate) use browser::{clock, disk, heap, huge_pages, page, slices};
pub use machine::default_memory_limit;
#[cfg(feature = "commands")]
pub use machine::entropy;
pub(crate) use pages::{GROWING_COPIES, Pages, Plain, prefetch};
pub(crate) use threads::Threads;
