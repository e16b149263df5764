//! The exit statuses, and the error that stands for bad usage.

pub const FAILURE: u8 = 1;
pub const BAD_USAGE: u8 = 2;
pub const INTERRUPTED: u8 = 130;

/// Arguments that are each valid but make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub &'static str);
