//! Where a picture lies when its file gives no position.

use super::draft::Draft;
use super::rle::start_on_grid;
use super::{FormatError, Parsed};
use crate::pattern::CellMap;

/// Finishes a picture of this width and height, dead cells included, whose first cell is (0, 0).
/// It is placed as RLE of that size is, so one that is as large as its grid just covers it.
pub(super) fn finish_picture(
    mut draft: Draft<'_>,
    cells: impl Into<CellMap>,
    size: (u64, u64),
) -> Result<Parsed, FormatError> {
    (draft.has_position, draft.size) = (false, Some(size));
    let start = start_on_grid(size, draft.spelling.topology.unwrap_or_default());
    draft.finish(cells.into().translated(start.x, start.y)?)
}
