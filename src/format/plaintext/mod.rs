//! Plaintext (`.cells`): comments that start with `!`, and a picture of `.` and `O`. Pictures in
//! other characters, or with something between the cells, are read too.

mod board;
pub(super) mod dblife;
mod read;
mod style;
mod write;

pub(super) use board::Board;
pub(super) use read::{read, read_dotted_row};
pub(super) use style::{is_dotted_row, is_drawn_in_hashes, starts_picture};
pub(super) use write::write;
