//! Why a pattern file cannot be read or written.

use super::Format;
use crate::grid::{LimitError, StepError};
use crate::rule::RuleError;

/// A pattern that cannot be read or written. The message is complete and safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The input is in none of the formats.
    #[error("not a pattern file: {cause}")]
    #[non_exhaustive]
    Unrecognised {
        /// What it is instead.
        cause: String,
    },
    /// Something in the file is wrong.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Syntax {
        /// The line, counted from 1.
        line: usize,
        /// The character in that line, counted from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The file's rule is wrong or not supported.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Rule {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with the rule.
        cause: RuleError,
    },
    /// An apgcode is wrong or holds no cells.
    #[error("bad apgcode: {cause}")]
    #[non_exhaustive]
    Apgcode {
        /// What is wrong with it.
        cause: String,
    },
    /// The gzip around the text is broken.
    #[error("the file is damaged: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// What is broken.
        cause: String,
    },
    /// The input is longer than [`INPUT_LIMIT`](super::INPUT_LIMIT).
    #[error("the input is over the limit of 512 MiB, counted after unpacking")]
    InputTooLarge,
    /// The pattern would take too much room in this format.
    #[error("the pattern is too large to write as {format}: {cause}")]
    #[non_exhaustive]
    OutputTooLarge {
        /// The format that was asked for.
        format: Format,
        /// The limit that it passes.
        cause: String,
    },
    /// The pattern passes the limit on coordinates, generations or memory.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// [`Progress::cancel`](crate::Progress::cancel) was called.
    #[error("the work was cancelled")]
    Cancelled,
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<StepError> for FormatError {
    fn from(error: StepError) -> Self {
        match error {
            StepError::Cancelled => Self::Cancelled,
            StepError::Limit(limit) => Self::Limit(limit),
        }
    }
}
