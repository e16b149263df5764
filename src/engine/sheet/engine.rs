//! Loads, steps and reads a sheet of tiles.

use rayon::prelude::*;

use super::area::Area;
use super::ghosts;
use super::store::{Store, key_beside};
use super::tile::{Task, TileId, Tiling};
use crate::engine::bytes::{MapBuilder, bytes_of_block};
use crate::engine::options::Engine;
use crate::engine::stepper::{Advance, Signs, Stepper, Stop, Summary, Watch};
use crate::grid::{Budget, Cell, LimitError, StepError, Topology};
use crate::pattern::{BLOCK_SIDE, CellMap, PLANES, Quads, Stack};
use crate::sys::Threads;

/// About the nanoseconds of work that are worth waking another thread for, and that may pass between
/// looks at the clock.
const WORK_FOR_THREADS: usize = 150_000;
const WORK_PER_LOOK: usize = 20_000;

pub(in crate::engine) struct Sheet {
    store: Store,
    /// The tiles with an awake area, each once.
    awake: Vec<TileId>,
    /// Those that the last step worked on, which it may have left empty.
    stepped: Vec<TileId>,
    tasks: Vec<Task>,
    /// It matters only under B0, where the cells of an odd generation are in state 2.
    is_odd: bool,
    threads: Threads,
}

impl Sheet {
    pub(in crate::engine) fn new(
        (map, topology): (&CellMap, Topology),
        tiling: Box<dyn Tiling>,
        threads: Threads,
        overdraft: usize,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let mut store = Store::new(tiling, topology, budget);
        store.memory.set_overdraft(overdraft);
        // A hopeless map is not even walked.
        let blocks_in_tile = (store.side as u128).div_ceil(BLOCK_SIDE as u128) + 1;
        let fewest_tiles = map.live().block_count() / blocks_in_tile.pow(2);
        if fewest_tiles > (store.memory.most() / store.bytes_per_tile()) as u128 {
            return Err(store.memory.out_of_memory().into());
        }
        let copies = Budget::new(budget.memory_limit()).with_progress(budget.progress());
        let stack = Stack::of(map.planes(), &copies)?;
        if let Some(root) = stack.root() {
            load(&mut store, root, stack.corner, budget)?;
        }
        Ok(Self {
            store,
            awake: Vec::new(),
            stepped: Vec::new(),
            tasks: Vec::new(),
            is_odd: !map.is_plain(),
            threads,
        })
    }

    /// Wakes whatever can see a change, and lets go of the tiles that are left empty and asleep.
    fn wake(&mut self) -> Result<(), LimitError> {
        let store = &mut self.store;
        let (side, reach) = (store.side, store.tiling.reach());
        while let Some(&id) = store.changed.last() {
            let seen_from = store.tiles[id as usize].changed.grown(reach);
            let span = |first: i32, end: i32| usize::from(first >= 0)..=1 + usize::from(end > side);
            for row in span(seen_from.top, seen_from.bottom) {
                for column in span(seen_from.left, seen_from.right) {
                    let (tile, place) = (&store.tiles[id as usize], 3 * row + column);
                    let area = seen_from.moved((1 - column as i32) * side, (1 - row as i32) * side);
                    let (mut other, key) = (tile.links[place], key_beside(tile.key, place));
                    if other == 0 {
                        if area.within(store.on_grid(key)).is_empty() {
                            continue;
                        }
                        other = store.ensure(key)?;
                    }
                    let tile = &mut store.tiles[other as usize];
                    let area = area.within(tile.on_grid);
                    if tile.awake.is_empty() && !area.is_empty() {
                        self.awake.push(other);
                    }
                    tile.awake = tile.awake.union(area);
                }
            }
            let tile = &mut store.tiles[id as usize];
            // Ghosts take no step that would clear this, or that would let go of their tile.
            if tile.changed.within(tile.on_grid) != tile.changed {
                tile.changed = tile.changed.within(tile.on_grid);
                self.stepped.push(id);
            }
            store.changed.pop();
        }
        for id in self.stepped.drain(..) {
            if store.tiles[id as usize].awake.is_empty() {
                store.remove_if_empty(id);
            }
        }
        Ok(())
    }

    /// Returns whether anything was awake.
    fn step(&mut self, watch: &Watch) -> Result<bool, Stop> {
        ghosts::refresh(&mut self.store)?;
        self.wake()?;
        let tiles = &mut self.store.tiles;
        self.tasks.extend(self.awake.iter().map(|&id| Task {
            tile: id,
            back: std::mem::take(&mut tiles[id as usize].back),
            changed: Area::NONE,
            occupied: Area::NONE,
        }));
        let outcome = self.do_tasks(watch);
        for task in self.tasks.drain(..) {
            let tile = &mut self.store.tiles[task.tile as usize];
            tile.back = task.back;
            if outcome.is_ok() {
                std::mem::swap(&mut tile.front, &mut tile.back);
                (tile.changed, tile.occupied, tile.awake) =
                    (task.changed, task.occupied, Area::NONE);
                if !task.changed.is_empty() {
                    self.store.changed.push(task.tile);
                }
            }
        }
        outcome?;
        std::mem::swap(&mut self.awake, &mut self.stepped);
        self.is_odd = !self.is_odd;
        Ok(!self.stepped.is_empty())
    }

    fn is_worth_threads(&self, tasks: usize) -> bool {
        tasks > 1 && tasks.saturating_mul(self.store.tiling.cost()) >= WORK_FOR_THREADS
    }

    fn wants_threads(&self, tasks: usize, watch: &Watch) -> bool {
        watch.race.is_none() && self.is_worth_threads(tasks)
    }

    fn do_tasks(&mut self, watch: &Watch) -> Result<(), Stop> {
        let wants_threads = self.wants_threads(self.tasks.len(), watch);
        let (Store { tiling, tiles, .. }, is_odd) = (&self.store, self.is_odd);
        let share = (WORK_PER_LOOK / tiling.cost()).max(1);
        // A deadline must not stop a generation, or a slow one would never end.
        let work = |tasks: &mut [Task]| {
            tiling.step(tiles, tasks, is_odd);
            Watch::patient(watch.progress).check()
        };
        match wants_threads.then(|| self.threads.pool()).flatten() {
            Some(pool) => pool.install(|| self.tasks.par_chunks_mut(share).try_for_each(work)),
            None => self.tasks.chunks_mut(share).try_for_each(work),
        }
    }

    /// Gives each part of up to 64×64 cells that may have any, with its corner, its height, and its rows
    /// in each plane.
    fn for_each_part<E>(
        &self,
        mut visit: impl FnMut(Cell, usize, &dyn Fn(usize, usize) -> u64) -> Result<(), E>,
    ) -> Result<(), E> {
        for tile in self.store.in_use() {
            let area = tile.occupied.within(tile.on_grid);
            for top in (area.top..area.bottom).step_by(BLOCK_SIDE) {
                for left in (area.left..area.right).step_by(BLOCK_SIDE) {
                    let columns = !u64::MAX.unbounded_shl((area.right - left) as u32);
                    let row = |y: usize, plane: usize| {
                        let place = (left as usize, top as usize + y);
                        self.store.tiling.bits(&tile.front, place, plane) & columns
                    };
                    let corner = self
                        .store
                        .corner_of(tile.key)
                        .offset(left.into(), top.into());
                    visit(corner, BLOCK_SIDE.min((area.bottom - top) as usize), &row)?;
                }
            }
        }
        Ok(())
    }
}

fn load(
    store: &mut Store,
    square: Quads<PLANES>,
    (x, y): (i128, i128),
    budget: &Budget,
) -> Result<(), StepError> {
    budget.yield_point()?;
    if square.is_block() {
        let [left, top, right, bottom] = square.extent().map(|at| at as usize);
        let rows = bytes_of_block(square);
        for (down, row) in rows.iter().enumerate().take(bottom + 1).skip(top) {
            let start = Cell::new((x + left as i128) as i64, (y + down as i128) as i64);
            store.write(start, &row[left..=right])?;
        }
        return Ok(());
    }
    let half = 1 << (square.level() - 1);
    for (place, quarter) in (0..).zip(square.quarters()) {
        if let Some(quarter) = quarter {
            load(
                store,
                quarter,
                (x + place % 2 * half, y + place / 2 * half),
                budget,
            )?;
        }
    }
    Ok(())
}

impl Stepper for Sheet {
    fn kind(&self) -> Engine {
        Engine::Tiles
    }

    fn advance(&mut self, generations: u64, watch: &Watch) -> Advance {
        let (threads, mut done) = (self.threads.clone(), 0);
        let mut outcome = Ok(());
        while done < generations && outcome.is_ok() {
            // Entering the pool for each generation would take longer than most generations do.
            let is_busy = self.wants_threads(self.stepped.len(), watch);
            let mut work = || {
                while done < generations && self.wants_threads(self.stepped.len(), watch) == is_busy
                {
                    watch.check()?;
                    // If nothing is awake, nothing will ever change again.
                    done = if self.step(watch)? {
                        done + 1
                    } else {
                        generations
                    };
                }
                Ok(())
            };
            outcome = match is_busy.then(|| threads.pool()).flatten() {
                Some(pool) => pool.install(work),
                None => work(),
            };
        }
        Advance {
            generations: done,
            outcome,
        }
    }

    fn cells(&self, budget: &Budget) -> Result<CellMap, StepError> {
        let mut builder = MapBuilder::new(self.store.tiling.states(), budget);
        self.for_each_part(|corner, height, row| builder.add(corner, height, row))?;
        builder.finish()
    }

    fn summary(&self) -> Summary {
        let states = self.store.tiling.states();
        let last_plane = if states.are_many() {
            states.highest().number().ilog2()
        } else {
            0
        };
        let mut summary = Summary::default();
        let Ok(()) = self.for_each_part(|corner, height, row| {
            for y in 0..height {
                let live = (0..=last_plane as usize).fold(0, |live, plane| live | row(y, plane));
                summary = summary.plus(Summary::of_row(corner.offset(0, y as i64), live));
            }
            Ok::<(), std::convert::Infallible>(())
        });
        summary
    }

    fn signs(&self) -> Signs {
        let cells = self.store.in_use().len() as u128 * (self.store.side as u128).pow(2);
        Signs {
            blocks: Some(cells.div_ceil((BLOCK_SIDE * BLOCK_SIDE) as u128)),
            needs_one_core: !self.is_worth_threads(self.stepped.len()),
            ..Signs::default()
        }
    }

    fn set_overdraft(&mut self, bytes: usize) {
        self.store.memory.set_overdraft(bytes);
    }
}
