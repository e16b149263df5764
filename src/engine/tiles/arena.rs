//! Storage for tiles: parallel arrays indexed by tile number, and the map from keys to numbers.
//!
//! Tile 0 is always empty and stands for every missing neighbour. Tiles are added at the end; a
//! sweep drops those that nothing lives near and sorts the rest into reading order, so that
//! neighbours on the plane are neighbours in memory. A pass never touches the map except to add.

use super::geometry::{ALL_OF_SIDE, Key, Phase, SIDE};
use super::history::{History, WallSquares};
use super::interior::Interior;
use super::wake::WakeSet;
use crate::engine::kernel::Square;
use crate::grid::{Cell, HashMap, LimitError, Progress, Reservation, StepError};
use crate::pattern::{BLOCK_SIDE, Block};

pub(super) const MISSING: u32 = 0;

/// A tile with its links and its entry in the map, and room to move it when the arena grows.
pub(super) const BYTES_PER_TILE: usize = 512;

/// The same for its changes under a History rule.
const HISTORY_BYTES_PER_TILE: usize = 384;

/// A sweep does not sort more tiles than this, since moving them all cannot be cancelled.
const MOST_SORTED: usize = 1 << 19;

#[derive(Clone, Copy, Default)]
pub(super) struct Links {
    /// In the order of `Phase::neighbours`.
    pub(super) neighbours: [u32; 3],
    /// The tile is near a wall or an edge of the grid, and is left to `Rim`.
    pub(super) on_rim: bool,
}

/// What the tiles hold in one phase.
#[derive(Default)]
pub(super) struct Layer {
    pub(super) cells: Vec<Square>,
    /// The cells that have changed in passes to this phase. Empty without a history.
    pub(super) changed: Vec<Square>,
    pub(super) links: Vec<Links>,
    /// The tiles to compute when a pass next arrives at this phase.
    pub(super) awake: WakeSet,
}

pub(super) struct Arena {
    layers: [Layer; 2],
    keys: Vec<Key>,
    numbers: HashMap<Key, u32>,
    interior: Option<Interior>,
    pub(super) history: Option<History>,
    /// Tiles whose change in the pass under way concerns a neighbour that does not exist yet.
    pub(super) outgrown: Vec<u32>,
    pub(super) memory: Reservation,
    /// The first and the last key along each axis.
    reach: Option<[Key; 2]>,
    len_after_sweep: usize,
    computed_since_sweep: usize,
}

impl Arena {
    pub(super) fn new(
        interior: Option<Interior>,
        history: Option<History>,
        memory: Reservation,
    ) -> Self {
        let layer = || Layer {
            cells: vec![Square::default()],
            changed: Vec::from_iter(history.as_ref().map(|_| Square::default())),
            links: vec![Links::default()],
            awake: WakeSet::default(),
        };
        Self {
            layers: [layer(), layer()],
            keys: vec![Key::default()],
            numbers: HashMap::default(),
            interior,
            history,
            outgrown: Vec::new(),
            memory,
            reach: None,
            len_after_sweep: 0,
            computed_since_sweep: 0,
        }
    }

    /// Makes room for this many more tiles, which saves copying them as they are added.
    pub(super) fn reserve(&mut self, tiles: usize) {
        // It is only a guess, so a refusal can wait until the room is really needed.
        for layer in &mut self.layers {
            let _ = layer.cells.try_reserve(tiles);
            let _ = layer.links.try_reserve(tiles);
            if self.history.is_some() {
                let _ = layer.changed.try_reserve(tiles);
            }
        }
        let _ = self.keys.try_reserve(tiles);
    }

    /// The number of tiles, the empty one included.
    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    /// Makes the reservation match the tiles, which have been added or dropped since.
    pub(super) fn settle_memory(&mut self) -> Result<(), LimitError> {
        let more = HISTORY_BYTES_PER_TILE * usize::from(self.history.is_some());
        self.memory.resize(self.len() * (BYTES_PER_TILE + more))
    }

    /// Ends a pass. If memory runs out, the pass can be run again and will go on from here.
    pub(super) fn add_missing_readers(
        &mut self,
        phase: Phase,
        progress: &Progress,
    ) -> Result<(), StepError> {
        /// Tiles whose readers are added between looks at the memory.
        const BATCH: usize = 256;
        let mut done = 0;
        let mut outcome = self.settle_memory().map_err(StepError::from);
        while done < self.outgrown.len() && outcome.is_ok() {
            let end = self.outgrown.len().min(done + BATCH);
            for place in done..end {
                self.wake_readers_of_live_cells(phase, self.outgrown[place]);
            }
            done = end;
            outcome = match self.settle_memory() {
                Ok(()) => progress.yield_point(),
                Err(limit) => Err(limit.into()),
            };
        }
        self.outgrown.drain(..done);
        outcome
    }

    pub(super) fn key(&self, tile: u32) -> Key {
        self.keys[tile as usize]
    }

    pub(super) fn layer(&self, phase: Phase) -> &Layer {
        &self.layers[phase as usize]
    }

    /// The layer of this phase, and that of the other.
    pub(super) fn layers_mut(&mut self, phase: Phase) -> (&mut Layer, &mut Layer) {
        let [even, odd] = &mut self.layers;
        if phase == Phase::Even {
            (even, odd)
        } else {
            (odd, even)
        }
    }

    /// The four bitmaps that the tile is computed from in this phase.
    #[inline(always)]
    pub(super) fn sources(&self, phase: Phase, tile: u32) -> [&Square; 4] {
        let [a, b, c] = self.layer(phase).links[tile as usize].neighbours;
        let cells = &self.layer(phase.other()).cells;
        [
            &cells[tile as usize],
            &cells[a as usize],
            &cells[b as usize],
            &cells[c as usize],
        ]
    }

    #[inline]
    pub(super) fn walls_of(&self, phase: Phase, key: Key) -> Option<&WallSquares> {
        self.history.as_ref()?.walls_of(phase, key)
    }

    /// The number of the tile with this key, which is added if it is missing.
    pub(super) fn tile(&mut self, key: Key) -> u32 {
        let new = self.len() as u32;
        let tile = *self.numbers.entry(key).or_insert(new);
        if tile != new {
            return tile;
        }
        self.keys.push(key);
        self.reach = Some(widened(self.reach, key));
        for phase in Phase::BOTH {
            let neighbours = phase
                .neighbours(key)
                .map(|key| self.numbers.get(&key).copied().unwrap_or(MISSING));
            let on_rim = self
                .interior
                .is_some_and(|interior| !interior.holds_tile(phase.corner(key)))
                || self.walls_of(phase, key).is_some();
            let changed = self.history.as_ref().map(|_| Square::default());
            let (layer, other) = self.layers_mut(phase);
            layer.cells.push(Square::default());
            layer.changed.extend(changed);
            layer.links.push(Links { neighbours, on_rim });
            layer.awake.make_room(layer.cells.len());
            for (side, neighbour) in neighbours
                .into_iter()
                .enumerate()
                .filter(|&(_, tile)| tile != MISSING)
            {
                other.links[neighbour as usize].neighbours[side] = tile;
            }
        }
        tile
    }

    /// Wakes those that read a changed part of the tile, as `Phase::readers` names them.
    pub(super) fn wake_readers(&mut self, phase: Phase, tile: u32, readers: [bool; 4]) {
        if readers[0] {
            self.layers_mut(phase).1.awake.wake(tile);
        }
        for side in (0..3).filter(|side| readers[side + 1]) {
            let reader = match self.layer(phase).links[tile as usize].neighbours[side] {
                MISSING => self.tile(phase.neighbours(self.key(tile))[side]),
                reader => reader,
            };
            self.layers_mut(phase).1.awake.wake(reader);
        }
    }

    /// Adds the cells of a block to the even phase. `wake_all` must follow.
    pub(super) fn add_block(&mut self, corner: Cell, block: &Block) {
        let (first, column, row) = Phase::Even.locate(corner);
        for down in 0..(row + BLOCK_SIDE).div_ceil(SIDE) {
            let rows = &block
                [(down * SIDE).saturating_sub(row)..((down + 1) * SIDE - row).min(BLOCK_SIDE)];
            let columns = rows.iter().fold(0, |all, bits| all | bits);
            for across in 0..(column + BLOCK_SIDE).div_ceil(SIDE) {
                let part = |bits: u64| match across {
                    0 => (bits << column) as u32 & ALL_OF_SIDE,
                    _ => (bits >> (across * SIDE - column)) as u32 & ALL_OF_SIDE,
                };
                if part(columns) != 0 {
                    let tile = self.tile(Key {
                        y: first.y + down as i64,
                        x: first.x + across as i64,
                    });
                    let square = &mut self.layers[Phase::Even as usize].cells[tile as usize];
                    for (y, &bits) in (row.saturating_sub(down * SIDE)..).zip(rows) {
                        *square.row_mut(y) |= part(bits);
                    }
                }
            }
        }
    }

    /// The corners of the rectangle of tiles that holds them all.
    pub(super) fn reach(&self) -> Option<[Key; 2]> {
        self.reach
    }

    pub(super) fn square(&self, phase: Phase, key: Key) -> Option<&Square> {
        Some(&self.layer(phase).cells[*self.numbers.get(&key)? as usize])
    }

    /// Changes a cell of the current phase.
    pub(super) fn flip(&mut self, phase: Phase, cell: Cell) {
        let (key, column, row) = phase.locate(cell);
        let tile = self.tile(key);
        let (layer, _) = self.layers_mut(phase);
        *layer.cells[tile as usize].row_mut(row) ^= 1 << column;
        layer.awake.wake(tile);
        self.wake_readers(phase, tile, phase.readers_of_cell(column, row));
    }

    /// Has every tile computed in both phases, since none yet follows from the other phase.
    pub(super) fn wake_all(&mut self, progress: &Progress) -> Result<(), StepError> {
        for tile in 1..self.len() as u32 {
            self.wake_readers_of_live_cells(Phase::Even, tile);
            self.layers_mut(Phase::Even).0.awake.wake(tile);
            self.settle_memory()?;
            progress.yield_point()?;
        }
        Ok(())
    }

    /// Wakes those that read any live cell of the tile, and so adds the ones that are missing.
    fn wake_readers_of_live_cells(&mut self, phase: Phase, tile: u32) {
        self.wake_readers(
            phase,
            tile,
            self.readers_of_live_cells(phase, tile as usize),
        );
    }

    fn readers_of_live_cells(&self, phase: Phase, tile: usize) -> [bool; 4] {
        let square = &self.layer(phase).cells[tile];
        let (first_row, columns) = if phase == Phase::Even {
            (0, 0x3F)
        } else {
            (SIDE - 6, 0x3F << (SIDE - 6))
        };
        let anywhere = square.columns();
        let in_rows = (first_row..first_row + 6).fold(0, |all, y| all | square.row(y));
        [
            anywhere != 0,
            anywhere & columns != 0,
            in_rows != 0,
            in_rows & columns != 0,
        ]
    }

    pub(super) fn is_asleep(&self) -> bool {
        self.layers.iter().all(|layer| layer.awake.is_clear())
    }

    pub(super) fn count_computed(&mut self, tiles: usize) {
        self.computed_since_sweep = self.computed_since_sweep.saturating_add(tiles);
    }

    /// A sweep costs about as much as computing every tile a few times, so it waits for the
    /// arena to grow by a fraction, or for far more work than that.
    pub(super) fn is_due_for_sweep(&self) -> bool {
        self.len() > self.len_after_sweep + self.len_after_sweep / 2 + 128
            || self.computed_since_sweep / 1024 > self.len()
    }

    /// Frees the tiles whose windows are empty in both phases, and sorts the others. If it is
    /// cancelled, nothing has changed.
    pub(super) fn sweep(&mut self, progress: &Progress) -> Result<(), StepError> {
        let mut needed = vec![false; self.len()];
        for phase in Phase::BOTH {
            for (tile, links) in self.layer(phase).links.iter().enumerate() {
                progress.yield_point()?;
                let [own, readers @ ..] = self.readers_of_live_cells(phase, tile);
                needed[tile] |= own;
                for (neighbour, reads) in links.neighbours.into_iter().zip(readers) {
                    needed[neighbour as usize] |= reads;
                }
            }
        }
        if let Some(history) = &mut self.history {
            let (keys, layers) = (&self.keys, &self.layers);
            let changes = |tile: usize| {
                Phase::BOTH.map(|phase| {
                    (
                        phase.corner(keys[tile]),
                        &layers[phase as usize].changed[tile],
                    )
                })
            };
            let freed = (1..keys.len()).filter(|&tile| !needed[tile]);
            history.keep(freed.flat_map(changes), progress)?;
        }
        let mut kept: Vec<usize> = (0..self.len())
            .filter(|&tile| tile == 0 || needed[tile])
            .collect();
        if kept.len() <= MOST_SORTED {
            // A stable sort makes use of the order that the last sweep left.
            kept[1..].sort_by_key(|&tile| self.keys[tile]);
        }
        let mut renumbered = vec![MISSING; self.len()];
        for (new, &old) in (0..).zip(&kept) {
            renumbered[old] = new;
        }
        let swaps = swaps_to_front(&kept, self.len());
        progress.yield_point()?;
        for tile in &mut self.outgrown {
            *tile = renumbered[*tile as usize];
        }
        self.outgrown.retain(|&tile| tile != MISSING);
        for layer in &mut self.layers {
            let mut awake = WakeSet::default();
            awake.make_room(kept.len());
            for &old in kept[1..].iter().filter(|&&old| layer.awake.contains(old)) {
                awake.wake(renumbered[old]);
            }
            layer.awake = awake;
            select(&mut layer.cells, &swaps);
            if self.history.is_some() {
                select(&mut layer.changed, &swaps);
            }
            select(&mut layer.links, &swaps);
            for links in &mut layer.links {
                links.neighbours = links.neighbours.map(|old| renumbered[old as usize]);
            }
        }
        select(&mut self.keys, &swaps);
        self.reach = self.keys[1..]
            .iter()
            .fold(None, |reach, &key| Some(widened(reach, key)));
        self.numbers.retain(|_, tile| {
            *tile = renumbered[*tile as usize];
            *tile != MISSING
        });
        self.numbers.shrink_to(2 * kept.len() + 128);
        (self.len_after_sweep, self.computed_since_sweep) = (kept.len(), 0);
        Ok(self.settle_memory()?)
    }
}

fn widened(reach: Option<[Key; 2]>, key: Key) -> [Key; 2] {
    let [first, last] = reach.unwrap_or([key; 2]);
    [
        Key {
            y: first.y.min(key.y),
            x: first.x.min(key.x),
        },
        Key {
            y: last.y.max(key.y),
            x: last.x.max(key.x),
        },
    ]
}

/// For each place from the first, the place to swap it with, so that the items now at `wanted`
/// come first and in that order.
fn swaps_to_front(wanted: &[usize], len: usize) -> Vec<u32> {
    let mut place_of: Vec<u32> = (0..len as u32).collect();
    let mut item_at = place_of.clone();
    let swap = |(front, &item): (usize, &usize)| {
        let (place, displaced) = (place_of[item], item_at[front]);
        item_at[place as usize] = displaced;
        place_of[displaced as usize] = place;
        place
    };
    wanted.iter().enumerate().map(swap).collect()
}

/// Keeps the items that `swaps_to_front` wanted. It works in place, as fresh pages are slow.
fn select<T>(items: &mut Vec<T>, swaps: &[u32]) {
    for (front, &place) in swaps.iter().enumerate() {
        if front != place as usize {
            items.swap(front, place as usize);
        }
    }
    items.truncate(swaps.len());
    if items.capacity() > 4 * items.len() + 256 {
        items.shrink_to(2 * items.len() + 128);
    }
}
