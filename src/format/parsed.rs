//! What a reader gives.

use super::Warning;
use super::script::Scripts;
use crate::pattern::Pattern;

/// A pattern that was read, and what its reader has to say about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The pattern.
    pub pattern: Pattern,
    /// What was doubtful or left out.
    pub warnings: Vec<Warning>,
    /// `None` if the file says where its cells lie. Otherwise its first cell lies where
    /// `start_on_grid` puts a picture of this width and height.
    pub(crate) frame: Option<(u64, u64)>,
    /// Phrases for what the file holds and the pattern does not, apart from what `warnings` name.
    pub(crate) dropped: Vec<&'static str>,
    /// Its comments as the file has them, if they hold a script.
    pub(crate) scripts: Option<Scripts>,
}
