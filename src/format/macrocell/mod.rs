//! Macrocell (`.mc`): a quadtree, one node to a line, children first and the root last.
//!
//! Nodes are numbered from 1, and 0 is an empty square of any size. A leaf is an 8×8 picture such
//! as `.*$..*$***$`. Any other node is its level and its four quarters: `4 0 1 0 2`. Files of rules
//! with more states have no pictures, and go down to level 1, whose quarters are cell states.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

const LEAF_LEVEL: u32 = 3;

/// The top-left cell of a root of this level. Golly centres it one row below the origin.
fn root_corner(level: u32) -> (i128, i128) {
    let half = 1 << (level - 1);
    (-half, 1 - half)
}

/// Where a quarter starts within a square of this level.
fn quarter_corner(place: usize, level: u32) -> (usize, usize) {
    ((place % 2) << (level - 1), (place / 2) << (level - 1))
}
