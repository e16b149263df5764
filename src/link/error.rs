//! What can be wrong with a link.

use crate::format::FormatError;
use crate::library::LibraryError;

pub(super) const CUT_SHORT: &str = "it may have been cut short";

/// A link that cannot be read or made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// It has no `pattern=`.
    #[error("the link names no pattern, as #pattern=glider does; {CUT_SHORT}")]
    NoPattern,
    /// It was copied whole, and has lost its end since.
    #[error("the link lacks its end; {CUT_SHORT}, so ask for it again, or for a file")]
    CutShort,
    /// It is an address that only points to its pattern.
    #[error(
        "addresses are not fetched, and this one does not hold its pattern; download the file, or \
         copy the pattern's text"
    )]
    NotFetched,
    /// A later sparselife made it.
    #[error("the link has version {0}, from a newer sparselife")]
    Newer(u64),
    /// The link, or its pattern when unpacked, is over the limit.
    #[error(
        "the pattern is too large for a link, which holds 1 MiB, or 16 MiB when unpacked; \
         share it as a file"
    )]
    TooLarge,
    /// The value of this key makes no sense.
    #[error("the link is damaged at `{key}`: {cause}")]
    Damaged {
        /// The key.
        key: &'static str,
        /// What is wrong with its value.
        cause: String,
    },
    /// The work was cancelled, or had no memory.
    #[error(transparent)]
    Stopped(LibraryError),
}

impl LinkError {
    pub(super) fn at(key: &'static str, cause: impl ToString) -> Self {
        let cause = cause.to_string();
        Self::Damaged { key, cause }
    }

    /// For an error in reading the pattern.
    pub(super) fn of_pattern(error: impl Into<LibraryError>) -> Self {
        match error.into() {
            error if error.is_of_budget() => Self::Stopped(error),
            LibraryError::Format(FormatError::InputTooLarge) => Self::TooLarge,
            error => Self::at("pattern", error),
        }
    }
}
