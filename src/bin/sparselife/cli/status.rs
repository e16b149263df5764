//! The exit statuses.

pub const FAILURE: u8 = 1;
pub const BAD_USAGE: u8 = 2;
pub const INTERRUPTED: u8 = 130;
