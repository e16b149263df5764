//! Text that lists many patterns, and is no pattern file.

mod apgcodes;
mod fields;
mod lexicon;
mod lines;

use super::{Library, LibraryError};
use crate::format::{self, FormatError};
use crate::grid::Budget;

/// The patterns of a text that was refused as a pattern file. If it is no list either, the refusal
/// stands.
pub(super) fn read(
    text: &[u8],
    refusal: FormatError,
    budget: &Budget,
) -> Result<Library, LibraryError> {
    let text = format::unfenced(text);
    let looks_like_pattern_file = !matches!(
        refusal,
        FormatError::Unrecognised { .. } | FormatError::Apgcode { .. }
    );
    let mut library = lexicon::read(text, budget)?;
    if library.entries.is_empty() && apgcodes::is_list(text, looks_like_pattern_file, budget) {
        library = apgcodes::read(text, budget)?;
    }
    budget.yield_point()?;
    if library.entries.is_empty() && library.skipped.remarks.len() <= 1 {
        return Err(refusal.into());
    }
    Ok(library)
}
