//! The real window: macroquad's loop, with egui drawn over the board.
//!
//! The loop sleeps until there is input, unless the frame before asked for another. So a paused
//! viewer uses next to no processor time, but no other thread can wake it: whoever waits for one must
//! keep asking for frames.

#[cfg(not(browser))]
mod desktop;
mod double_click;
#[cfg(not(browser))]
mod first_place;
mod frame;
mod input;
#[cfg(browser)]
mod page;
mod picture;
mod screen;
#[cfg(not(browser))]
mod source;
mod translate;

#[cfg(not(browser))]
pub use desktop::run;
#[cfg(browser)]
pub use page::run;
