//! Pattern files: RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell and apgcodes.
//!
//! [`read`] tells the format from the content and unpacks gzip on sight. It gives the right cells
//! or an error that names the cause and the place; anything doubtful comes back as a [`Warning`].
//!
//! ```
//! use sparselife::format::{self, Format};
//!
//! let glider = format::read(b"#N Glider\nx = 3, y = 3\nbo$2bo$3o!")?.pattern;
//! assert_eq!(glider.cells().population(), 5);
//!
//! let mut picture = Vec::new();
//! format::write(&glider, Format::Plaintext, &mut picture)?;
//! assert_eq!(picture, b"!Name: Glider\n.O.\n..O\nOOO\n");
//! # Ok::<(), format::FormatError>(())
//! ```

mod apgcode;
mod detect;
mod draft;
mod error;
mod life;
mod load;
mod macrocell;
mod mcell;
mod output;
mod plaintext;
mod raster;
mod rle;
mod rows;
mod save;
mod text;
mod unpack;
mod warning;

use std::io::Write;
use std::path::Path;

pub use apgcode::from_apgcode;
pub(crate) use apgcode::wechsler;
pub(crate) use detect::is_json;
pub use error::FormatError;
pub(crate) use load::FileBytes;
pub(crate) use rle::{Given, read_rle, start_on_grid};
pub use save::save_atomically;
pub(crate) use save::{inner_extension, save_packed};
pub(crate) use text::{decode, unfenced};
pub use unpack::INPUT_LIMIT;
pub(crate) use unpack::{read_limited, unpack};
pub use warning::Warning;

use crate::pattern::Pattern;
use detect::Kind;
use output::Output;

/// A pattern that was read, and what its reader has to say about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The pattern.
    pub pattern: Pattern,
    /// What was doubtful or left out.
    pub warnings: Vec<Warning>,
    /// `None` if the file says where its cells lie. Otherwise its first cell lies where
    /// [`start_on_grid`] puts a picture of this width and height.
    pub(crate) frame: Option<(u64, u64)>,
}

/// A format that patterns can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`. It holds everything, and every Life program reads it.
    Rle,
    /// A picture of `.` and `O`, `.cells`. It has no rule, grid, position or generation.
    Plaintext,
    /// A list of coordinates, `.lif`. It has no generation.
    Life106,
    /// Golly's quadtree, `.mc`. It holds everything, and repeated regions only once.
    Macrocell,
}

impl Format {
    /// The format that a file name asks for, in any case and with or without a final `.gz`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        match inner_extension(path.as_ref())?.as_str() {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.pad(match self {
            Self::Rle => "RLE",
            Self::Plaintext => "plaintext",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
        })
    }
}

/// Reads a pattern file of any format, gzipped or not, in UTF-8, UTF-16 or Latin-1.
///
/// JSON is read by [`library`](crate::library), which also takes all of these.
pub fn read(bytes: &[u8]) -> Result<Parsed, FormatError> {
    read_unpacked(&unpack(bytes)?)
}

/// As [`read`], for what [`unpack`] gave.
pub(crate) fn read_unpacked(text: &[u8]) -> Result<Parsed, FormatError> {
    let text = unfenced(text);
    match detect::kind_of(text)? {
        Kind::Rle => read_rle(text, Given::default()),
        Kind::Plaintext => plaintext::read(text),
        Kind::Life => life::read(text),
        Kind::Macrocell => macrocell::read(text),
        Kind::MCell => mcell::read(text),
        Kind::Apgcode => apgcode::read(text),
    }
}

/// Writes a pattern, and tells what the format could not hold. `out` needs no buffer.
///
/// A pattern that would take many gigabytes in this format is refused before anything is written.
pub fn write(
    pattern: &Pattern,
    format: Format,
    out: &mut dyn Write,
) -> Result<Vec<Warning>, FormatError> {
    write_to(pattern, Output::new(out, format, None))
}

/// The text of a pattern, unless it is longer than `most_bytes`. A far larger pattern is refused
/// without being walked, so this is safe to call for a clipboard.
pub fn to_text(
    pattern: &Pattern,
    format: Format,
    most_bytes: usize,
) -> Result<String, FormatError> {
    let mut text = Vec::new();
    write_to(
        pattern,
        Output::new(&mut text, format, Some(most_bytes as u64)),
    )?;
    Ok(decode(&text).into_owned())
}

fn write_to(pattern: &Pattern, mut out: Output<'_>) -> Result<Vec<Warning>, FormatError> {
    match out.format() {
        Format::Rle => rle::write(pattern, &mut out),
        Format::Plaintext => plaintext::write(pattern, &mut out),
        Format::Life106 => life::write(pattern, &mut out),
        Format::Macrocell => macrocell::write(pattern, &mut out),
    }?;
    out.finish()
}
