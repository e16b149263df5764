//! A pattern in an address: `…#v=2&pattern=P&g=N&at=X,Y&zoom=Z&end`. `docs/links.md` has the format.

mod address;
mod error;
mod pattern;
mod read;
mod sites;
#[cfg(test)]
mod tests;
mod write;

pub use error::LinkError;

use crate::grid::Cell;
use crate::library::Entry;

const VERSION: u64 = 2;
/// Starts a pattern that is zlib in Base64. No preset, apgcode or RLE starts so.
const PACKED: &str = "z.";
/// Browsers refuse an address of twice this length.
const LONGEST_LINK: usize = 1 << 20;
const LONGEST_TEXT: usize = 16 << 20;

/// A pattern, a generation to run it to, and where to look.
#[derive(Clone, Debug)]
pub struct Link {
    /// The pattern as it starts.
    pub entry: Entry,
    /// Not before the pattern's own.
    pub generation: u64,
    /// With none, the whole pattern is shown.
    pub sight: Option<Sight>,
}

/// A view that is the same in a window of any size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    /// With none, the middle of the pattern.
    pub centre: Option<Cell>,
    /// In points per cell. With none, the whole pattern fits.
    pub zoom: Option<f64>,
}
