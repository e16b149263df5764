//! The parts of a task that differ between a desktop and a page. Both files have the same items.

#[cfg(not(browser))]
mod desktop;
#[cfg(not(browser))]
mod fonts;
#[cfg(browser)]
mod page;
#[cfg(not(browser))]
mod program;

#[cfg(not(browser))]
pub use desktop::{
    SystemClipboard, Windows, find_font, keep_up_with, lock, outlet, publish_link, run_program,
    without_lost_files,
};
#[cfg(browser)]
pub use page::{
    SystemClipboard, Windows, find_font, keep_up_with, lock, outlet, publish_link, run_program,
    without_lost_files,
};

/// The address of the page, if the program was built to know it.
const PUBLIC_PAGE: &str = match option_env!("SPARSELIFE_PAGE") {
    Some(address) => address,
    None => "",
};

/// What becomes of a file that is written for the user.
#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
pub enum Outlet {
    /// It is on the disk when the write has ended.
    File,
    /// The browser downloads it, and never says whether that worked.
    Download,
    /// The same, but the browser could ask where to save it.
    Unchosen,
}
