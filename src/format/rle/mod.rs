//! Run-length encoding: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, and a body
//! such as `bo$2bo$3o!`.

mod body;
mod header;
mod pieces;

mod read;
mod series;
mod write;

pub(super) use body::is_body;
pub(super) use header::has_header;
pub(super) use read::read_into;
pub(crate) use read::{Given, read_rle, start_on_grid};
pub(super) use series::Series;
pub(super) use write::write;
#[cfg(feature = "viewer")]
pub(super) use write::write_for_forum;
