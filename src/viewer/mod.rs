//! The desktop viewer. It is part of the program, not of the library's promised interface.
//!
//! It is one loop. Input becomes a `Command`; `app` applies that to the `model` and returns
//! `Effect`s; the `platform` performs them and answers with `Event`s; `ui` and `window` draw the
//! model. `docs/architecture.md` follows one command all the way round.
#![allow(missing_docs)]

pub mod app;
pub mod bindings;
pub mod message;
pub mod model;
pub mod platform;
#[cfg(test)]
mod tests;
pub mod timeline;
mod ui;
mod window;
mod words;

pub use window::run;
