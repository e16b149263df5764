//! Drives the real viewer on a virtual X display.
//!
//! The tests need Xvfb, xdotool and xclip, so they are ignored unless asked for:
//! `cargo test --test window -- --ignored`.
#![cfg(all(feature = "viewer", target_os = "linux"))]

mod board;
mod building;
mod circuits;
mod driver;
mod every_system;
mod exact;
mod explore;
mod files;
mod library;
mod lost_work;
mod states;
mod x11;
