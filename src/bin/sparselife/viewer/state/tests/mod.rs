//! The state, driven by commands with no window.
