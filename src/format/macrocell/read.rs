//! Reads a macrocell file into a tree with the same sharing, without expanding it.
//!
//! One reading gives one plane. A file with higher states is read again for each that it uses.

use super::{LEAF_LEVEL, quarter_corner, root_corner};
use crate::format::draft::Draft;
use crate::format::preface::{Signature, keep_remarks};
use crate::format::text::{after, after_keyword, filled_lines, quoted, quoted_symbol, trim_start};
use crate::format::{FormatError, Parsed, Warning};
use crate::grid::{LimitError, Reservation};
use crate::pattern::{BLOCK_LEVEL, BLOCK_SIDE, Block, CellMap, CellSet, Node, Tree};

/// The highest level of a `Node`, which is enough to span the coordinate limit.
const TOP_LEVEL: u32 = 64;

/// The numbers of four nodes, with 0 for any that is empty.
type Quarters = [u32; 4];

/// What a line holds. Only levels from `BLOCK_LEVEL` to `TOP_LEVEL` are allocated.
enum Square {
    Empty,
    /// Up to 8×8 cells, a byte to a row.
    Leaf(u64),
    Parts(Quarters),
    Node(Node),
}

/// The nodes so far, by number.
struct Table {
    squares: Vec<Square>,
    levels: Vec<u32>,
    memory: Reservation,
    /// The plane that is being read.
    plane: usize,
    /// The bits of all the states so far.
    planes_used: u8,
}

pub(in crate::format) fn read<'a>(
    text: &'a [u8],
    mut draft: Draft<'a>,
) -> Result<Parsed, FormatError> {
    let surroundings = draft.surroundings;
    draft.has_position = true;
    let (live, planes_used) = read_plane(text, 0, &mut draft)?;
    if planes_used <= 1 {
        return draft.finish(live);
    }
    draft.finish(CellMap::try_from_fn(
        surroundings.budget,
        |plane| match plane {
            0 => Ok(live.clone()),
            _ if planes_used >> plane & 1 == 0 => Ok(CellSet::new()),
            _ => read_plane(text, plane, &mut Draft::within(text, surroundings))
                .map(|(cells, _)| cells),
        },
    )?)
}

/// The cells of one plane, and a bit for each plane that the file uses.
fn read_plane<'a>(
    text: &'a [u8],
    plane: usize,
    draft: &mut Draft<'a>,
) -> Result<(CellSet, u8), FormatError> {
    let budget = draft.budget;
    let mut table = Table {
        squares: vec![Square::Empty],
        levels: vec![0],
        memory: budget.reserve_nothing(),
        plane,
        planes_used: 0,
    };
    let mut is_timeline = false;
    let (above, rest) = Signature::Macrocell.split(text).unwrap_or((&[], text));
    for line in filled_lines(above) {
        budget.yield_point()?;
        match line[0] {
            b'#' => read_hash_line(line, draft)?,
            _ => keep_remarks(line, draft)?,
        }
    }
    for line in filled_lines(rest).skip(1) {
        budget.yield_point()?;
        match line[0] {
            b'0'..=b'9' => table.read_branch(line, draft)?,
            b'#' if after(line, "#FRAME").is_some() => is_timeline = true,
            b'#' => read_hash_line(line, draft)?,
            _ if plane > 0 => table.add(LEAF_LEVEL, Square::Empty)?,
            _ => table.add(LEAF_LEVEL, read_leaf(line, draft)?)?,
        }
    }
    // Golly saves a timeline as one root for each frame.
    if let [_, others @ .., root] = &table.levels[..]
        && !is_timeline
        && others.iter().any(|level| level >= root)
    {
        draft.warn(Warning::UnusedNodes);
    }
    if is_timeline {
        draft.leave_out("the other frames of the timeline");
    }
    let planes_used = table.planes_used;
    Ok((table.root()?, planes_used))
}

fn read_hash_line<'a>(line: &'a [u8], draft: &mut Draft<'a>) -> Result<(), FormatError> {
    if let Some(rule) = after_keyword(line, "#R") {
        if !rule.is_empty() {
            draft.set_rule(rule)?;
        }
    } else if let Some(generation) = after_keyword(line, "#G") {
        if !draft.set_generation(generation)?.is_empty() {
            return Err(draft.error(
                generation,
                format!("{} is not a generation", quoted(generation)),
            ));
        }
    } else {
        draft.hash_comment(line);
    }
    Ok(())
}

fn leaf(cells: u64) -> Square {
    if cells == 0 {
        Square::Empty
    } else {
        Square::Leaf(cells)
    }
}

/// The cells of the first eight or fewer `.` and `*`, and their number. They are as good as random,
/// so all eight are compared at once.
fn leading_cells(text: &[u8]) -> (u64, usize) {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    /// The one bit in which `*` differs from `.`.
    const STAR: u64 = (b'*' ^ b'.') as u64;
    /// Multiplying by this gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let symbols = match text.first_chunk() {
        Some(&symbols) => u64::from_le_bytes(symbols),
        None => text
            .iter()
            .rfold(0, |symbols, &symbol| symbols << 8 | u64::from(symbol)),
    };
    let unlike_dots = symbols ^ (EACH_BYTE * u64::from(b'.'));
    let length = (unlike_dots & !(EACH_BYTE * STAR)).trailing_zeros() / 8;
    let stars = ((unlike_dots / STAR) & EACH_BYTE).wrapping_mul(GATHER) >> 56;
    (stars & ((1 << length) - 1), length as usize)
}

fn read_leaf(line: &[u8], draft: &Draft<'_>) -> Result<Square, FormatError> {
    let (mut cells, mut x, mut y, mut text) = (0, 0, 0, line);
    while !text.is_empty() {
        let (row, length) = leading_cells(text);
        if x == 0 && y < 8 {
            cells |= row << (8 * y);
        } else if row != 0 {
            return Err(draft.error(line, "this leaf has a live cell outside its 8×8 square"));
        }
        (x, y, text) = match &text[length..] {
            [b'$', rest @ ..] => (0, y + 1, rest),
            rest @ ([] | [b'.' | b'*', ..]) => (x + length, y, rest),
            rest => {
                let cause = format!(
                    "unexpected {} in a macrocell leaf, which has . * and $",
                    quoted_symbol(rest)
                );
                return Err(draft.error(rest, cause));
            }
        };
    }
    Ok(leaf(cells))
}

/// Five numbers with blanks between them.
fn five_numbers(mut line: &[u8]) -> Option<[u32; 5]> {
    let mut numbers = [0_u32; 5];
    for number in &mut numbers {
        line = trim_start(line);
        if !line.first()?.is_ascii_digit() {
            return None;
        }
        while let [digit @ b'0'..=b'9', rest @ ..] = line {
            *number = number.checked_mul(10)?.checked_add((digit - b'0').into())?;
            line = rest;
        }
    }
    line.is_empty().then_some(numbers)
}

impl Table {
    fn add(&mut self, level: u32, square: Square) -> Result<(), LimitError> {
        let node_bytes = match square {
            Square::Node(_) if level == BLOCK_LEVEL => Node::BLOCK_BYTES,
            Square::Node(_) => Node::BRANCH_BYTES,
            _ => 0,
        };
        let line_bytes = size_of::<Square>() + size_of::<u32>();
        self.memory.grow(line_bytes + node_bytes)?;
        self.squares.push(square);
        self.levels.push(level);
        Ok(())
    }

    fn read_branch(&mut self, line: &[u8], draft: &mut Draft<'_>) -> Result<(), FormatError> {
        let Some([level @ 1..=u32::MAX, mut quarters @ ..]) = five_numbers(line) else {
            let cause = format!(
                "{} is not a level and the numbers of four nodes",
                quoted(line)
            );
            return Err(draft.error(line, cause));
        };
        if level == 1 {
            let mut cells = 0;
            for (state, bit) in quarters.into_iter().zip([0, 1, 8, 9]) {
                let state = draft.state(state, line)?;
                self.planes_used |= state.number();
                cells |= u64::from(state.has_bit(self.plane)) << bit;
            }
            return Ok(self.add(level, leaf(cells))?);
        }
        for number in quarters.iter_mut().filter(|number| **number != 0) {
            match self.levels.get(*number as usize) {
                None => {
                    return Err(
                        draft.error(line, format!("node {number} is used before it is defined"))
                    );
                }
                Some(&found) if found != level - 1 => {
                    let cause = format!(
                        "a node of level {level} cannot hold node {number}, whose level is {found}"
                    );
                    return Err(draft.error(line, cause));
                }
                Some(_) if matches!(self.squares[*number as usize], Square::Empty) => *number = 0,
                Some(_) => {}
            }
        }
        Ok(self.add(level, self.join(quarters, level))?)
    }

    /// The square of this level that has these quarters.
    fn join(&self, quarters: Quarters, level: u32) -> Square {
        let squares = quarters.map(|number| &self.squares[number as usize]);
        let node = |tree: Tree| tree.map_or(Square::Empty, Square::Node);
        match level {
            _ if quarters == [0; 4] => Square::Empty,
            ..=LEAF_LEVEL => leaf((0..4).fold(0, |cells, place| {
                let (x, y) = quarter_corner(place, level);
                match squares[place] {
                    Square::Leaf(part) => cells | part << (y * 8 + x),
                    _ => cells,
                }
            })),
            BLOCK_LEVEL => node(self.block(&Square::Parts(quarters), level)),
            _ if !(BLOCK_LEVEL..=TOP_LEVEL).contains(&level) => Square::Parts(quarters),
            _ => node(Node::from_quarters(squares.map(|square| match square {
                Square::Node(node) => Some(node.clone()),
                _ => None,
            }))),
        }
    }

    /// A block with a square of at most its size in the top-left corner.
    fn block(&self, square: &Square, level: u32) -> Tree {
        let mut block = Box::new([0; BLOCK_SIDE]);
        self.paint(square, level, (0, 0), &mut block);
        Node::from_block(block)
    }

    fn paint(&self, square: &Square, level: u32, (x, y): (usize, usize), block: &mut Block) {
        match square {
            Square::Leaf(cells) => {
                for (row, cells) in block[y..y + 8].iter_mut().zip(cells.to_le_bytes()) {
                    *row |= u64::from(cells) << x;
                }
            }
            Square::Parts(quarters) => {
                for (place, &number) in quarters
                    .iter()
                    .enumerate()
                    .filter(|(_, number)| **number != 0)
                {
                    let (dx, dy) = quarter_corner(place, level);
                    self.paint(
                        &self.squares[number as usize],
                        level - 1,
                        (x + dx, y + dy),
                        block,
                    );
                }
            }
            Square::Empty | Square::Node(_) => {}
        }
    }

    /// The cells of the last node.
    fn root(mut self) -> Result<CellSet, LimitError> {
        let (Some(mut root), Some(mut level)) = (self.squares.pop(), self.levels.pop()) else {
            return Ok(CellSet::new());
        };
        while let Square::Parts(quarters) = root
            && level > TOP_LEVEL
        {
            if level == TOP_LEVEL + 1 {
                let mut middle = [const { None }; 4];
                for (place, number) in quarters.into_iter().enumerate() {
                    if let Square::Node(node) = &self.squares[number as usize] {
                        middle[place] = innermost(
                            std::array::from_fn(|part| node.quarter(part).cloned()),
                            place,
                        )?;
                    }
                }
                return CellSet::from_tree(Node::from_quarters(middle), root_corner(TOP_LEVEL));
            }
            let mut middle = [0; 4];
            for (place, number) in quarters.into_iter().enumerate() {
                if let Square::Parts(parts) = self.squares[number as usize] {
                    middle[place] =
                        innermost(parts.map(|part| (part != 0).then_some(part)), place)?
                            .unwrap_or(0);
                }
            }
            (root, level) = (Square::Parts(middle), level - 1);
        }
        match root {
            Square::Empty => Ok(CellSet::new()),
            Square::Node(node) => CellSet::from_tree(Some(node), root_corner(level)),
            small => CellSet::from_tree(self.block(&small, level), root_corner(level)),
        }
    }
}

/// The part of a root's quarter that touches the centre. In a root above `TOP_LEVEL`, the other
/// three lie beyond the coordinate limit and must be empty.
fn innermost<T>(mut parts: [Option<T>; 4], place: usize) -> Result<Option<T>, LimitError> {
    let inner = parts[3 - place].take();
    if parts.iter().any(Option::is_some) {
        return Err(LimitError::Coordinates);
    }
    Ok(inner)
}
