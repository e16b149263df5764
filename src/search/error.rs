//! Why a search, or work on its results, fails.

use super::seed::Seed;
use super::soup::Symmetry;
use crate::analysis::AnalysisError;
use crate::format::FormatError;
use crate::grid::{LimitError, StepError};
use crate::library::LibraryError;
use crate::rule::Rule;

/// Why a search, or work on its results, fails.
#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    /// Its `Progress` was cancelled.
    #[error("the work was cancelled")]
    Cancelled,
    /// Running a soup failed.
    #[error(transparent)]
    Analysis(AnalysisError),
    /// A target or a ship is no still life, oscillator or spaceship.
    #[error("it {0}")]
    NotPeriodic(&'static str),
    /// A target, a ship or a scene is beyond the limits.
    #[error("it is too large to try every collision")]
    TooLarge,
    /// The results take all the memory that they may have.
    #[error("with {0} kinds of object, {1}")]
    Full(usize, LimitError),
    /// A haul of version 1 has other soups than those of its seeds today.
    #[error(
        "an earlier sparselife made its soups as the mirror images of Catagolue's and of today's, \
         and they leave other objects in {0}, which tells left from right; start a new search"
    )]
    Mirrored(Rule),
    /// One of two hauls is of such soups, and the other is not.
    #[error(
        "only one of the two has the soups of an earlier sparselife, which were the mirror images \
         of Catagolue's and of today's; they leave other objects in {0}, which tells left from right"
    )]
    MixedMirrors(Rule),
    /// Another search is saving in the file.
    #[error("another search is using it; give each search a file of its own, and merge them later")]
    InUse,
    /// The finds cannot be added to a library.
    #[error(transparent)]
    Library(LibraryError),
    /// The library of the finds could not be read back.
    #[error(
        "the library would pass the limit of 512 MiB; the search's own .json and its .txt hold \
         any number of kinds"
    )]
    LibraryTooLarge,
    /// Two hauls, or a haul and a search, are of different rules.
    #[error("its rule is {}, not {}", .0[1], .0[0])]
    MixedRules(Box<[Rule; 2]>),
    /// Two hauls, or a haul and a search, are of different symmetries.
    #[error("its symmetry is {}, not {}", .0[1], .0[0])]
    MixedSymmetries([Symmetry; 2]),
    /// Two hauls have both counted this soup.
    #[error("the soup {0} would be counted twice")]
    Overlap(Seed),
    /// A total is beyond 2^64.
    #[error("the counts are too large to add up")]
    Overflow,
    /// apgsearch's text has no room for several roots.
    #[error("a haul text is of one root, and this haul has {0}")]
    ManyRoots(usize),
    /// The file is of some other kind.
    #[error("it is not the JSON file of a search")]
    OtherFile,
    /// The file is of a later version.
    #[error("it has version {0} of the format, which needs a newer sparselife")]
    Newer(u64),
    /// The file is a search's, but wrong.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// The file cannot be read or written.
    #[error(transparent)]
    File(#[from] FormatError),
}

impl From<AnalysisError> for SearchError {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Cancelled => Self::Cancelled,
            error => Self::Analysis(error),
        }
    }
}

impl From<StepError> for SearchError {
    fn from(error: StepError) -> Self {
        AnalysisError::from(error).into()
    }
}

impl From<LimitError> for SearchError {
    fn from(error: LimitError) -> Self {
        AnalysisError::from(error).into()
    }
}

impl From<std::io::Error> for SearchError {
    fn from(error: std::io::Error) -> Self {
        FormatError::from(error).into()
    }
}

impl From<LibraryError> for SearchError {
    fn from(error: LibraryError) -> Self {
        match error {
            LibraryError::Cancelled => Self::Cancelled,
            LibraryError::TooLarge { .. } => Self::LibraryTooLarge,
            error => Self::Library(error),
        }
    }
}
