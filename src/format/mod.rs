//! Pattern files: RLE, plaintext, dblife, Life 1.05 and 1.06, macrocell, MCell and apgcodes.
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
mod embedded;
mod error;
mod extension;
mod glyph;
mod heading;
mod life;
mod list;
mod load;
mod macrocell;
mod mcell;
mod output;
mod parsed;
mod picture;
mod plaintext;
mod planes;
mod preface;
mod raster;
mod read;
mod rle;
mod rows;
mod save;
mod script;
mod temporary;
mod text;
mod unpack;
mod warning;
mod write;

pub use apgcode::from_apgcode;
#[doc(hidden)]
pub use apgcode::is_code_of_object;
pub(crate) use apgcode::{is_apgcode, wechsler};
pub(crate) use detect::{NOT_TEXT, is_binary, is_json};
pub use error::FormatError;
pub use extension::Format;
pub(crate) use extension::inner_extension;
pub(crate) use glyph::glyph_state;
pub(crate) use load::FileBytes;
pub use parsed::Parsed;
pub use read::{read, read_with};
pub(crate) use read::{read_first, read_unpacked};
pub(crate) use rle::{Given, read_rle, start_on_grid};
pub use save::save_atomically;
pub(crate) use save::{Cancellable, Claim, FileLock, save_packed};
pub(crate) use text::{decode, lines, printable, unfenced};
pub use unpack::INPUT_LIMIT;
pub(crate) use unpack::{read_limited, unpack};
pub(crate) use warning::UNREADABLE_TEXT;
pub use warning::Warning;
#[cfg(feature = "viewer")]
pub(crate) use write::to_forum_text;
pub use write::{to_text, write};
pub(crate) use write::{to_text_with, write_with};
