//! LifeViewer's scripts, which lie in a pattern's comments between `[[` and `]]`.
//!
//! In a `Pattern`, a script speaks of the board: the positions of labels and of the camera are the
//! coordinates of cells, and times count from generation 0. A file counts some of these from its own
//! corner, middle or generation, so its reader and its writer [shift](Shift) them.

mod motion;
mod number;
mod shift;
pub(crate) mod text;
mod version_1;
mod word;

#[cfg(feature = "viewer")]
pub(crate) use motion::Motion;
#[cfg(feature = "viewer")]
pub(crate) use number::{Coordinate, ZOOMS, zoom_word};
pub(crate) use shift::{Shift, middle_of};
#[cfg(feature = "viewer")]
pub(crate) use word::{Kind, Place, Word, next_numbers, replace};
pub(crate) use word::{remove, words};

use super::info::Info;

impl Info {
    pub(crate) fn has_script(&self) -> bool {
        words(&self.comments).next().is_some()
    }

    /// Whether a script has a command that changes cells.
    pub(crate) fn has_editing_script(&self) -> bool {
        words(&self.comments).any(|word| word.is("PASTE") || word.is("KILLGLIDERS"))
    }

    /// The comments without their scripts, and without the lines that held nothing else.
    pub(crate) fn prose(&self) -> Vec<String> {
        let mut lines = self.comments.clone();
        remove(&mut lines, words(&self.comments).map(|word| word.place));
        let pairs = lines.iter().zip(&self.comments);
        pairs
            .filter(|(line, whole)| line.len() == whole.len() || !line.trim().is_empty())
            .map(|(line, _)| line.trim_end().into())
            .collect()
    }
}
