//! How a file says that it is in our own JSON format.

/// The value of `"format"`.
pub(super) const FORMAT: &str = "sparselife";

/// The version that is written, and the newest that is read.
pub(super) const VERSION: u64 = 2;
