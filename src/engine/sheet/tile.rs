//! A tile, and what its words mean.

use super::area::Area;
use crate::rule::States;

/// The place of a tile in its store. Tile 0 is empty and stands for every one that is missing.
pub(super) type TileId = u32;

/// The place of a tile itself among the 3×3 around it.
pub(super) const MIDDLE: usize = 4;

pub(in crate::engine) struct Tile {
    /// Its column and row, counted in tiles.
    pub(super) key: (i64, i64),
    /// The 3×3 tiles around it, in reading order.
    pub(super) links: [TileId; 9],
    pub(super) front: Box<[u64]>,
    pub(super) back: Box<[u64]>,
    /// The part that is on the grid. The rest is dead, or holds ghosts.
    pub(super) on_grid: Area,
    /// No cell outside this is above state 0.
    pub(super) occupied: Area,
    /// What the last step changed.
    pub(super) changed: Area,
    /// What the next one may change. It holds `changed`.
    pub(super) awake: Area,
}

/// One tile's share of a step.
pub(in crate::engine) struct Task {
    pub(super) tile: TileId,
    /// Taken from the tile meanwhile.
    pub(super) back: Box<[u64]>,
    /// What the step makes of the tile's fields.
    pub(super) changed: Area,
    pub(super) occupied: Area,
}

/// A way to hold and step the cells of a tile.
pub(in crate::engine) trait Tiling: Send + Sync {
    /// At least `reach`.
    fn side(&self) -> i32;

    fn reach(&self) -> i32;

    fn words(&self) -> usize;

    fn states(&self) -> States;

    /// About the nanoseconds that a busy tile takes.
    fn cost(&self) -> usize;

    /// The bytes that a thread needs for itself.
    fn scratch_bytes(&self) -> usize;

    /// One plane of up to 64 cells in a row, from this column to the tile's side.
    fn bits(&self, words: &[u64], place: (usize, usize), plane: usize) -> u64;

    /// The states of some cells in a row.
    fn read(&self, words: &[u64], place: (usize, usize), states: &mut [u8]);

    fn write(&self, words: &mut [u64], place: (usize, usize), states: &[u8]);

    /// Does these tasks. It changes no cell that is off the grid.
    fn step(&self, tiles: &[Tile], tasks: &mut [Task], is_odd: bool);
}
