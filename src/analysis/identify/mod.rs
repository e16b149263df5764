//! Finds out what a whole pattern is, by trying each kind of verdict as the pattern runs.

pub(super) mod glance;
pub(super) mod preset_emitters;
mod search;

pub(super) use search::{identify, shortcut};
pub(super) mod whole;
