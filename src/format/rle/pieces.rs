//! Reads a long body of two states on several threads, each taking a run of whole rows.
//!
//! Anything unusual, such as a comment or a mistake, leaves the body to be read in one piece, which
//! alone knows where in the file it is.

use rayon::prelude::*;

use super::body;
use crate::format::draft::Draft;
use crate::format::planes::Planes;
use crate::grid::{Budget, Cell, Reservation};
use crate::pattern::CellSet;

/// A shorter piece is read sooner than a thread starts and its cells are joined to the rest.
const SHORTEST_PIECE: usize = 1 << 19;

/// The cells of some rows, as if those were the first.
struct Piece {
    cells: CellSet,
    rows: u64,
    _memory: Reservation,
}

/// The cells of the body that starts `text`, and what follows its `!`.
pub(super) fn read<'a>(
    text: &'a [u8],
    origin: Cell,
    budget: &Budget,
) -> Option<(CellSet, &'a [u8])> {
    let threads = Some(budget)
        .filter(|_| text.len() >= 2 * SHORTEST_PIECE)?
        .threads();
    let end = memchr::memchr(b'!', text).filter(|&end| end >= 2 * SHORTEST_PIECE)?;
    // A count before the end earns a warning.
    if text[..end].trim_ascii_end().last()?.is_ascii_digit() {
        return None;
    }
    let pool = threads.pool()?;
    let pieces = cut(
        &text[..end],
        SHORTEST_PIECE.max(end / pool.current_num_threads()),
    );
    let read = |text: &[u8]| read_piece(text, origin, budget);
    let pieces: Option<Vec<Piece>> = pool.install(|| pieces.into_par_iter().map(read).collect());
    let (mut all, mut rows) = (CellSet::new(), 0_u64);
    let pieces = pieces?;
    for piece in &pieces {
        let cells = piece.cells.translated(0, rows.try_into().ok()?).ok()?;
        all = all.try_union(&cells, budget).ok()?;
        rows = rows.saturating_add(piece.rows);
    }
    Some((all, &text[end + 1..]))
}

/// Pieces of at least this length, but for the last. The others end with a row.
fn cut(mut body: &[u8], length: usize) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while let Some(more) = body
        .get(length..)
        .and_then(|rest| memchr::memchr(b'$', rest))
    {
        let piece;
        (piece, body) = body.split_at(length + more + 1);
        pieces.push(piece);
    }
    pieces.push(body);
    pieces
}

fn read_piece(text: &[u8], origin: Cell, budget: &Budget) -> Option<Piece> {
    // This has no branches, so that it runs on the vector units.
    let is_plain = |byte: u8| {
        let is_tag = (byte == b'b') | (byte == b'o') | (byte == b'$');
        is_tag | byte.is_ascii_digit() | (byte == b'\n') | (byte == b'\r') | (byte == b' ')
    };
    if !text.iter().fold(true, |all, &byte| all & is_plain(byte)) {
        return None;
    }
    let mut planes = Planes::new(origin, budget);
    body::read(text, &mut planes, &mut Draft::new(text, budget)).ok()?;
    let rows = planes.live.row();
    let cells = planes.live.finish().ok()?;
    Some(Piece {
        _memory: budget.reserve(CellSet::memory_use([&cells])).ok()?,
        cells,
        rows,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{self, Format};
    use crate::grid::Rect;
    use crate::pattern::Pattern;

    #[test]
    fn any_number_of_threads_reads_the_same() {
        let soup = |top, seed| CellSet::soup(Rect::new(-700, top, 1500, 700).unwrap(), 0.5, seed);
        let cells = soup(-5000, 1).unwrap().union(&soup(1 << 40, 2).unwrap());
        let mut clean = Vec::new();
        format::write(&Pattern::new(cells.clone()), Format::Rle, &mut clean).unwrap();
        let clean = String::from_utf8(clean).unwrap();
        let body = clean.split_once("S23").unwrap().1.as_bytes();
        let threads = |count| Budget::default().with_threads(count);
        let corner = cells.bounds().unwrap().top_left();
        assert_eq!(read(body, corner, &threads(3)).unwrap().0, cells);
        assert!(read(body, corner, &threads(1)).is_none());

        let late = clean.len() - 200 + clean[clean.len() - 200..].find('\n').unwrap();
        let with = |text: &str| format!("{}{text}{}", &clean[..late], &clean[late..]);
        let texts = [
            clean.replace('\n', "\r\n") + "A remark",
            clean.replace('!', "3 !"),
            clean.replace('!', ""),
            with("\n#C a comment, with $ and !"),
            with("0o"),
            with("?"),
            with("9999999999999999999$o"),
        ];
        for text in texts {
            let outcome = |count| {
                let parsed = format::read_with(text.as_bytes(), &threads(count));
                (parsed.map(|it| (it.pattern, it.warnings))).map_err(|error| error.to_string())
            };
            assert_eq!(outcome(3), outcome(1));
        }
    }
}
