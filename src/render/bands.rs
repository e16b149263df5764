//! A large picture is drawn a band of rows at a time, so that its memory stays small and a cancel
//! is heard soon.

use std::ops::Range;

/// A picture of 1,024 pixels square is one band.
const MOST_PIXELS: u32 = 1 << 20;

/// The rows of each band of a picture of this size, from the top.
pub(super) fn bands((width, height): (u32, u32)) -> impl Iterator<Item = Range<u32>> {
    let rows = MOST_PIXELS / width;
    let tops = (0..height).step_by(rows as usize);
    tops.map(move |top| top..height.min(top + rows))
}
