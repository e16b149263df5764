//! Collections of named patterns: JSON libraries, folders of files, and the built-in presets.
//!
//! Our own JSON format is read strictly and written back without loss. JSON that other programs
//! wrote is imported by its shape. A list of apgcodes and the text of the Life Lexicon are libraries
//! too, and any pattern file is a library of one.
//!
//! ```
//! use sparselife::library::Library;
//!
//! let gun = Library::presets().require("gosper-glider-gun")?;
//! assert_eq!(gun.pattern().cells().population(), 36);
//!
//! let theirs = Library::from_bytes(br#"{"blinker": [[0, 0], [1, 0], [2, 0]], "tub": ".O.\nO.O\n.O."}"#)?;
//! let names: Vec<_> = theirs.entries().iter().map(|entry| entry.name()).collect();
//! assert_eq!(names, ["blinker", "tub"]);
//! # Ok::<(), sparselife::library::LibraryError>(())
//! ```

mod archive;
mod build;
mod collection;
mod collector;
mod drain;
mod entry;
mod error;
mod folder;
mod gather;
mod import;
mod json;
mod lists;
mod native;
mod open;
mod options;
mod presets;
mod read;
mod remark;
mod save;
mod search;
mod spelling;
mod unknown;
mod version;
mod write;

pub use collection::Library;
pub use entry::Entry;
pub use error::LibraryError;
pub use options::{Axes, ReadOptions};
pub use remark::Warning;
pub use save::{check_destination, is_library_path};
pub(crate) use spelling::composed;
pub use spelling::path_on_disk;
