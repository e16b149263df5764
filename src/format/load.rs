//! A whole file in memory.

use std::io::{Read, Seek};
use std::ops::Deref;
use std::path::Path;

use super::FormatError;
use super::unpack::{INPUT_LIMIT, PIECE_BYTES, read_limited};
use crate::grid::Budget;
use crate::sys::disk;
use crate::sys::huge_pages::{self, LARGE_MAP, Map};

pub(crate) enum FileBytes {
    Plain(Vec<u8>),
    /// Filling ordinary pages takes half as long as parsing them as RLE, so a large file asks for
    /// huge ones.
    Large {
        pages: Map,
        length: usize,
    },
}

impl FileBytes {
    /// Fails if the file has more than [`INPUT_LIMIT`].
    pub(crate) fn read(path: &Path, budget: &Budget) -> Result<Self, FormatError> {
        let mut file = disk::open(path)?;
        let length = usize::try_from(disk::length(path)?).unwrap_or(usize::MAX);
        if (LARGE_MAP..=INPUT_LIMIT).contains(&length) {
            match Self::read_large(&mut file, length, budget) {
                Some(bytes) => return Ok(bytes),
                None => file.rewind()?,
            }
        }
        read_limited(file, budget).map(Self::Plain)
    }

    /// `None` after any trouble, such as a file whose length has changed.
    fn read_large(file: &mut impl Read, length: usize, budget: &Budget) -> Option<Self> {
        let mut pages = huge_pages::map(length).ok()?;
        for piece in pages[..length].chunks_mut(PIECE_BYTES) {
            budget.yield_point().ok()?;
            file.read_exact(piece).ok()?;
        }
        (file.read(&mut [0]).ok()? == 0).then_some(Self::Large { pages, length })
    }
}

impl Deref for FileBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Plain(bytes) => bytes,
            Self::Large { pages, length } => &pages[..*length],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_on_both_sides_of_the_size_for_huge_pages_are_read_whole() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for length in [0, LARGE_MAP - 1, LARGE_MAP, LARGE_MAP + 1] {
            let bytes: Vec<u8> = (0..length).map(|place| (place % 251) as u8).collect();
            std::fs::write(&file, &bytes).unwrap();
            assert!(
                *FileBytes::read(file.path(), &Budget::default()).unwrap() == bytes,
                "{length}"
            );
        }
    }

    #[test]
    fn a_file_that_grew_or_shrank_is_not_taken_at_its_old_length() {
        let read = |length| FileBytes::read_large(&mut &b"abc"[..], length, &Budget::default());
        assert!(read(2).is_none());
        assert!(read(4).is_none());
        assert!(read(3).is_some());
    }
}
