//! Zeroed memory from the heap, since a page can map none. It is filled in pieces, with frames in between.

use std::io;
use std::ops::{Deref, DerefMut};

use super::slices;

/// There are no huge pages, so this is only the size of a piece.
pub(crate) const LARGE_MAP: usize = 8 << 20;
const PIECE_WORDS: usize = LARGE_MAP / size_of::<u64>();

pub(crate) struct Map(Vec<u64>);

/// At least this many bytes.
pub(crate) fn map(bytes: usize) -> io::Result<Map> {
    enlarged(&Map(Vec::new()), bytes)
}

/// A larger map that starts with the same bytes.
pub(crate) fn enlarged(old: &Map, bytes: usize) -> io::Result<Map> {
    let (mut words, length) = (Vec::new(), bytes.div_ceil(size_of::<u64>()));
    words.try_reserve_exact(length)?;
    let mut old_pieces = old.0.chunks(PIECE_WORDS);
    while words.len() < length {
        // A small table may be part of something that is made on first use.
        if words.len() >= PIECE_WORDS {
            slices::pause_if_due();
        }
        match old_pieces.next() {
            Some(piece) => words.extend_from_slice(piece),
            None => words.resize(length.min(words.len() + PIECE_WORDS), 0),
        }
    }
    Ok(Map(words))
}

impl Deref for Map {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Map {
    fn deref_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
