//! The edges of a bounded grid, and the walls of a History pattern.
//!
//! Beyond a dead edge, cells are cleared after every generation. Beyond a joined edge lies a band
//! of *ghosts*: copies of the cells that are seen there. A pass never computes a ghost; when a
//! cell near an edge changes, its ghosts are flipped to match, which wakes their readers like any
//! other change. So a settled edge costs nothing, however long it is.
//!
//! A pass of three generations needs a band three deep in which the rule holds unchanged. A torus
//! has that. The twisted grids do not (a rule may lack mirror symmetry, and corners are singular),
//! so they run one generation a pass with a band one deep. So does a torus with walls, which have
//! no ghosts.

use super::arena::Arena;
use super::geometry::{GENERATIONS_PER_PASS, Key, Phase, SIDE};
use super::interior::Interior;
use crate::engine::kernel::{Circuit, Job, Kernel, Lanes, Square, Tracked, Walls, Window};
use crate::grid::{Axis, Cell, Edges, Progress, StepError, Topology};
use crate::pattern::columns_of;

const MOST_CHANGES_LISTED: usize = 1 << 14;

pub(super) struct Rim {
    topology: Topology,
    grid: Interior,
    /// The generations in a pass, which is also the depth of the band of ghosts.
    depth: u32,
    /// Cells near a joined edge that have changed in this pass.
    changed: Vec<Cell>,
}

impl Rim {
    pub(super) fn new(topology: Topology, has_walls: bool) -> Option<Self> {
        let area = topology.area();
        let roomy = area.width().min(area.height()) >= GENERATIONS_PER_PASS.into();
        let depth = match topology.edges() {
            None if !has_walls => return None,
            None | Some(Edges::Dead) => GENERATIONS_PER_PASS,
            Some(Edges::Wrap | Edges::Shifted { .. }) if roomy && !has_walls => {
                GENERATIONS_PER_PASS
            }
            _ => 1,
        };
        Some(Self {
            topology,
            grid: Interior::new(topology, 0),
            depth,
            changed: Vec::new(),
        })
    }

    pub(super) fn generations_per_pass(&self) -> u32 {
        self.depth
    }

    /// The cells that no edge can reach within a pass, and that have no ghosts.
    pub(super) fn interior(&self) -> Interior {
        Interior::new(self.topology, self.depth.into())
    }

    fn has_ghosts(&self) -> bool {
        !matches!(self.topology.edges(), None | Some(Edges::Dead))
    }

    /// The tile at `corner` after `generations`, from its window, without anything off the grid.
    #[inline(always)]
    pub(super) fn advance<V: Lanes, C: Circuit>(
        &self,
        mut window: Window<V>,
        circuit: &C,
        corner: Cell,
        generations: u32,
    ) -> Window<V> {
        for done in 1..=generations {
            window = window.next_generation(circuit);
            if done < generations && !self.has_ghosts() {
                let behind = i64::from(done) - i64::from(GENERATIONS_PER_PASS);
                let (columns, rows) = self.grid.lines(corner.offset(behind, behind));
                window = window & Window::load(&Square::rectangle(columns, rows));
            }
        }
        window.advance(circuit, 0, GENERATIONS_PER_PASS - generations)
            & Window::load(&self.grid.tile_mask(corner))
    }

    /// As `advance`, for a tile with a history. Beyond a dead edge is a wall that kills nothing.
    #[inline(always)]
    pub(super) fn advance_tracked<V: Lanes, C: Circuit>(
        &self,
        arena: &Arena,
        circuit: &C,
        (phase, tile): (Phase, u32),
        generations: u32,
    ) -> Tracked<V> {
        let (key, margin) = (arena.key(tile), i64::from(GENERATIONS_PER_PASS));
        let [cells, beside] = arena.walls_of(phase, key).copied().unwrap_or_default();
        let (mut cells, beside) = (Window::load(&cells), Window::load(&beside));
        if !self.has_ghosts() {
            let (columns, rows) = self.grid.lines(phase.corner(key).offset(-margin, -margin));
            let everything = Window([V::splat(u32::MAX); 4]);
            cells = cells | (everything ^ Window::load(&Square::rectangle(columns, rows)));
        }
        Tracked::new(phase.window(arena.sources(phase, tile)))
            .advance(
                circuit,
                Some(Walls { cells, beside }),
                generations,
                GENERATIONS_PER_PASS,
            )
            .within(Window::load(&self.grid.tile_mask(phase.corner(key))))
    }

    /// Computes tiles that a pass left out. `update_ghosts` must follow.
    pub(super) fn compute(
        &mut self,
        arena: &mut Arena,
        kernel: &Kernel,
        phase: Phase,
        tiles: impl Iterator<Item = u32>,
    ) {
        kernel.run(RimTiles {
            rim: self,
            arena,
            phase,
            tiles,
        });
    }

    /// Gives freshly loaded cells their ghosts.
    pub(super) fn add_ghosts(
        &mut self,
        arena: &mut Arena,
        progress: &Progress,
    ) -> Result<(), StepError> {
        for tile in 1..arena.len() {
            let layer = arena.layer(Phase::Even);
            if layer.links[tile].on_rim {
                // The tile may hold ghosts of earlier ones by now, which have none of their own.
                let corner = Phase::Even.corner(arena.key(tile as u32));
                let (mut own, mask) = (layer.cells[tile], self.grid.tile_mask(corner));
                for y in 0..SIDE {
                    *own.row_mut(y) &= mask.row(y);
                }
                self.note_changes(corner, &own);
                self.update_ghosts(arena, Phase::Even);
                arena.settle_memory()?;
                progress.yield_point()?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn note_changes(&mut self, corner: Cell, changes: &Square) {
        if !self.has_ghosts() {
            return;
        }
        let (inner_columns, inner_rows) = self.interior().lines(corner);
        for y in 0..SIDE {
            let inner = if inner_rows >> y & 1 == 1 {
                inner_columns
            } else {
                0
            };
            for x in columns_of((changes.row(y) & !inner).into()) {
                self.changed.push(corner.offset(x as i64, y as i64));
            }
        }
    }

    /// Flips the ghosts of the cells that have changed.
    pub(super) fn update_ghosts(&mut self, arena: &mut Arena, phase: Phase) {
        let mut ghosts = Vec::new();
        let mut latest: Option<(Key, u32)> = None;
        for &cell in &self.changed {
            self.find_ghosts(cell, &mut ghosts);
            for ghost in ghosts.drain(..) {
                let (key, column, row) = phase.locate(ghost);
                let tile = match latest {
                    Some((latest, tile)) if latest == key => tile,
                    _ => arena.tile(key),
                };
                latest = Some((key, tile));
                *arena.layers_mut(phase).0.cells[tile as usize].row_mut(row) ^= 1 << column;
                arena.wake_readers(phase, tile, phase.readers_of_cell(column, row));
            }
        }
        self.changed.clear();
    }

    /// Every position in the band where `cell` is seen.
    fn find_ghosts(&self, cell: Cell, ghosts: &mut Vec<Cell>) {
        let topology = self.topology;
        if self.depth == 1 {
            // Being neighbours is mutual, so a ghost lies next to a cell that this one sees.
            let outside = |centre: Cell| {
                (0..9)
                    .map(move |place| centre.offset(place % 3 - 1, place / 3 - 1))
                    .filter(|&position| !self.grid.holds(position))
            };
            let across = outside(cell).filter_map(|position| topology.resolve(position));
            ghosts.extend(
                across
                    .flat_map(outside)
                    .filter(|&ghost| topology.resolve(ghost) == Some(cell)),
            );
            ghosts.sort_unstable();
            ghosts.dedup();
            return;
        }
        // A torus is the plane repeated along two vectors, one of which may lean by the shift.
        let size = |size: Option<u64>| size.unwrap_or(0) as i64;
        let (width, height) = (size(topology.width()), size(topology.height()));
        let (leaning, straight) = match topology.edges() {
            Some(Edges::Shifted {
                edges: Axis::Vertical,
                shift,
            }) => ((width, -shift), (0, height)),
            Some(Edges::Shifted { shift, .. }) => ((-shift, height), (width, 0)),
            _ => ((0, height), (width, 0)),
        };
        let band = Interior::new(topology, -i64::from(self.depth));
        let repeats = |vector: (i64, i64), most: i64| {
            if vector == (0, 0) {
                0..1
            } else {
                -most..most + 1
            }
        };
        let leans = leaning.0 != 0 && leaning.1 != 0;
        for i in repeats(leaning, 1) {
            for j in repeats(straight, if leans { 2 } else { 1 }) {
                let ghost = cell.offset(
                    i * leaning.0 + j * straight.0,
                    i * leaning.1 + j * straight.1,
                );
                if band.holds(ghost) && ghost != cell {
                    ghosts.push(ghost);
                }
            }
        }
    }
}

struct RimTiles<'a, Tiles> {
    rim: &'a mut Rim,
    arena: &'a mut Arena,
    phase: Phase,
    tiles: Tiles,
}

impl<Tiles: Iterator<Item = u32>> Job for RimTiles<'_, Tiles> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) {
        let Self {
            rim,
            arena,
            phase,
            tiles,
        } = self;
        for tile in tiles {
            let corner = phase.corner(arena.key(tile));
            let next = if arena.history.is_some() {
                let next = rim.advance_tracked::<V, C>(arena, circuit, (phase, tile), rim.depth);
                let changed = &mut arena.layers_mut(phase).0.changed[tile as usize];
                *changed = (Window::load(changed) | next.changed).to_square();
                next.live
            } else {
                let window = phase.window::<V>(arena.sources(phase, tile));
                rim.advance(window, circuit, corner, rim.depth)
            };
            let target = &mut arena.layers_mut(phase).0.cells[tile as usize];
            let before = Window::load(target);
            let changes = next ^ (before & Window::load(&rim.grid.tile_mask(corner)));
            let readers = phase.readers(changes);
            if readers[0] {
                *target = (before ^ changes).to_square();
                arena.wake_readers(phase, tile, readers);
                rim.note_changes(corner, &changes.to_square());
                // A long edge changes so many cells that a list of them all would dwarf the tiles.
                if rim.changed.len() > MOST_CHANGES_LISTED {
                    rim.update_ghosts(arena, phase);
                }
            }
        }
    }
}
