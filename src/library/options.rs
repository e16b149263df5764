//! What a caller can say about how a library is read.

use std::path::{Path, PathBuf};

use crate::grid::Budget;

/// The order of the two numbers in a bare pair, such as `[3, 1]` or `"3,1"`, in JSON that another
/// program wrote. Our own format, and cells whose axes are named, are not affected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Axes {
    /// The column comes first.
    Xy,
    /// The row comes first.
    Yx,
}

/// The budget and the order of axes for reading a library.
///
/// ```
/// use sparselife::library::{Axes, Library, ReadOptions};
///
/// let rows_first = ReadOptions::new().with_axes(Axes::Yx);
/// let library = Library::from_bytes_with(b"[[0, 5], [0, 6], [0, 7]]", &rows_first)?;
/// assert!(library.has_bare_pairs());
/// assert!(library.entries()[0].pattern().cells().contains((7, 0)));
/// # Ok::<(), sparselife::library::LibraryError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) budget: Budget,
    pub(super) axes: Option<Axes>,
    pub(super) excluded_file: Option<PathBuf>,
    /// The file that is being read, whose name stands for that of a pattern without one.
    pub(super) file: Option<PathBuf>,
}

impl ReadOptions {
    /// The default budget. The order of the axes is the one that the file shows, by the sizes that it
    /// states or the patterns that it names. Otherwise x comes first, with a warning.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the entries within the budget's memory, and stops if it is cancelled. The file's text
    /// does not count against it.
    #[must_use]
    pub fn with_budget(self, budget: &Budget) -> Self {
        let budget = budget.clone();
        Self { budget, ..self }
    }

    /// Reads every bare pair in this order, whatever size the file states.
    #[must_use]
    pub fn with_axes(self, axes: Axes) -> Self {
        let axes = Some(axes);
        Self { axes, ..self }
    }

    /// Passes over this file in reading a folder, as when the result will be saved there.
    #[must_use]
    pub fn with_excluded_file(self, file: impl AsRef<Path>) -> Self {
        let excluded_file = Some(file.as_ref().to_owned());
        Self {
            excluded_file,
            ..self
        }
    }

    pub(super) fn for_file(&self, file: &Path) -> Self {
        Self {
            file: Some(file.into()),
            ..self.clone()
        }
    }

    /// The name of the file that is being read, without its extensions.
    pub(super) fn file_stem(&self) -> Option<&str> {
        self.file.as_ref()?.file_prefix()?.to_str()
    }
}
