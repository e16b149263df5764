//! The tiles, their links and their memory.

use super::area::Area;
use super::tile::{MIDDLE, Task, Tile, TileId, Tiling};
use crate::grid::{Budget, Cell, HashMap, LimitError, Rect, Reservation, StepError, Topology};

/// A tile's share of the lists and the table, about.
const BOOKKEEPING_BYTES: usize = 2 * (size_of::<Tile>() + size_of::<Task>() + 32);

pub(super) struct Store {
    pub(super) tiling: Box<dyn Tiling>,
    pub(super) topology: Topology,
    pub(super) side: i32,
    pub(super) tiles: Vec<Tile>,
    ids: HashMap<(i64, i64), TileId>,
    /// Tiles that are empty and no part of the plane.
    spare: Vec<TileId>,
    /// The tiles with a changed area, each once.
    pub(super) changed: Vec<TileId>,
    pub(super) memory: Reservation,
}

impl Store {
    pub(super) fn new(tiling: Box<dyn Tiling>, topology: Topology, budget: &Budget) -> Self {
        let mut store = Self {
            side: tiling.side(),
            memory: budget.reserve_anyway(tiling.scratch_bytes()),
            tiling,
            topology,
            tiles: Vec::new(),
            ids: HashMap::default(),
            spare: Vec::new(),
            changed: Vec::new(),
        };
        store.tiles.push(store.empty_tile());
        store
    }

    fn empty_tile(&self) -> Tile {
        let words = || vec![0; self.tiling.words()].into();
        Tile {
            key: (0, 0),
            links: [0; 9],
            front: words(),
            back: words(),
            on_grid: Area::NONE,
            occupied: Area::NONE,
            changed: Area::NONE,
            awake: Area::NONE,
        }
    }

    pub(super) fn bytes_per_tile(&self) -> usize {
        2 * self.tiling.words() * size_of::<u64>() + BOOKKEEPING_BYTES
    }

    pub(super) fn in_use(&self) -> impl ExactSizeIterator<Item = &Tile> {
        self.ids.values().map(|&id| &self.tiles[id as usize])
    }

    pub(super) fn corner_of(&self, (column, row): (i64, i64)) -> Cell {
        Cell::new(column * i64::from(self.side), row * i64::from(self.side))
    }

    /// The tile that a cell is in, and its place there.
    pub(super) fn place_of(&self, cell: Cell) -> ((i64, i64), (usize, usize)) {
        let side = i64::from(self.side);
        let key = (cell.x.div_euclid(side), cell.y.div_euclid(side));
        (
            key,
            (
                (cell.x - key.0 * side) as usize,
                (cell.y - key.1 * side) as usize,
            ),
        )
    }

    /// The cells of an area of a tile.
    pub(super) fn rect_of(&self, tile: &Tile, area: Area) -> Option<Rect> {
        let Cell { x, y } = self.corner_of(tile.key);
        let at = |corner: i64, place: i32| i128::from(corner) + i128::from(place);
        let (right, bottom) = (at(x, area.right - 1), at(y, area.bottom - 1));
        Rect::from_sides(at(x, area.left), at(y, area.top), right, bottom)
    }

    /// The part of a tile that is on the grid.
    pub(super) fn on_grid(&self, key: (i64, i64)) -> Area {
        let (corner, grid) = (self.corner_of(key), self.topology.area());
        let span = |size: Option<u64>, first: i64, last: i64, corner: i64| match size {
            Some(_) => [first, last + 1].map(|at| (at - corner).clamp(0, self.side.into()) as i32),
            None => [0, self.side],
        };
        let [left, right] = span(self.topology.width(), grid.left(), grid.right(), corner.x);
        let [top, bottom] = span(self.topology.height(), grid.top(), grid.bottom(), corner.y);
        Area::new(left, top, right, bottom).grown(0)
    }

    /// The tile of this key, which is made if it is missing.
    pub(super) fn ensure(&mut self, key: (i64, i64)) -> Result<TileId, LimitError> {
        if let Some(&id) = self.ids.get(&key) {
            return Ok(id);
        }
        if self.spare.is_empty() {
            self.memory.grow(self.bytes_per_tile())?;
            self.spare.push(self.tiles.len() as TileId);
            self.tiles.push(self.empty_tile());
        }
        let id = self.spare.pop().unwrap_or_default();
        self.ids.insert(key, id);
        let on_grid = self.on_grid(key);
        let tile = &mut self.tiles[id as usize];
        (tile.key, tile.on_grid) = (key, on_grid);
        for place in 0..9 {
            let other = self.ids.get(&key_beside(key, place)).copied().unwrap_or(0);
            self.tiles[id as usize].links[place] = other;
            self.tiles[other as usize].links[8 - place] = id;
        }
        Ok(id)
    }

    /// Takes a sleeping tile off the plane, if it has no cells and is still there.
    pub(super) fn remove_if_empty(&mut self, id: TileId) {
        let tile = &mut self.tiles[id as usize];
        if tile.links[MIDDLE] != id || tile.front.iter().any(|&word| word != 0) {
            return;
        }
        tile.occupied = Area::NONE;
        let (key, links) = (tile.key, std::mem::take(&mut tile.links));
        for place in (0..9).filter(|&place| place != MIDDLE) {
            self.tiles[links[place] as usize].links[8 - place] = 0;
        }
        self.ids.remove(&key);
        self.spare.push(id);
    }

    /// Sets the states of some cells in a row, in both generations, and counts them as changed.
    pub(super) fn write(&mut self, mut start: Cell, mut states: &[u8]) -> Result<(), StepError> {
        while !states.is_empty() {
            let (key, (x, y)) = self.place_of(start);
            let (part, rest) = states.split_at(states.len().min(self.side as usize - x));
            (start, states) = (start.offset(part.len() as i64, 0), rest);
            let is_empty = part.iter().all(|&state| state == 0);
            let id = match self.ids.get(&key) {
                Some(&id) => id,
                None if is_empty => continue,
                None => self.ensure(key)?,
            };
            let tile = &mut self.tiles[id as usize];
            self.tiling.write(&mut tile.front, (x, y), part);
            self.tiling.write(&mut tile.back, (x, y), part);
            if tile.changed.is_empty() {
                self.changed.push(id);
            }
            let area = Area::new(x as i32, y as i32, (x + part.len()) as i32, y as i32 + 1);
            tile.changed = tile.changed.union(area);
            if !is_empty {
                tile.occupied = tile.occupied.union(area);
            }
        }
        Ok(())
    }
}

/// The key of one of the 3×3 tiles around a tile.
pub(super) fn key_beside((column, row): (i64, i64), place: usize) -> (i64, i64) {
    (column + place as i64 % 3 - 1, row + place as i64 / 3 - 1)
}
