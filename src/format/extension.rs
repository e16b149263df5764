//! The formats that can be written, and the file names that ask for them.

use std::path::Path;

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

    /// Whether a file keeps the pattern's rule and grid.
    pub(crate) fn holds_rule(self) -> bool {
        self != Self::Plaintext
    }

    /// Whether the format keeps more than two states.
    pub(crate) fn holds_states(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }

    /// Whether a file keeps the pattern's generation.
    pub(crate) fn holds_generation(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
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

/// The extension in lower case, or the one before it if that is `gz`.
pub(crate) fn inner_extension(path: &Path) -> Option<String> {
    let name = if is_packed(path) {
        Path::new(path.file_stem()?)
    } else {
        path
    };
    Some(name.extension()?.to_str()?.to_ascii_lowercase())
}

pub(super) fn is_packed(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
