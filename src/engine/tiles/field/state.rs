//! What a field holds, how it makes room, and how its cells are edited.

use super::blocks::Blocks;
use super::place::{COLUMNS, Place, SHARED_PAIRS, Spot, safe_blocks};
use super::planes::{Indices, Planes};
use crate::engine::kernel::{InstructionSet, Kernel, Square};
use crate::engine::tiles::geometry::{GENERATIONS_PER_PASS, Phase, SIDE};
use crate::grid::{Cell, Rect};
use crate::rule::Binary;

/// Planes that have grown beyond this are not kept for the next pattern.
const MOST_IDLE_BYTES: usize = 1 << 19;

/// A square of 3,700 cells around the origin, in which patterns run as on the unbounded plane.
pub(crate) struct Field {
    pub(super) kernel: Kernel,
    pub(super) blocks: Blocks,
    pub(super) planes: Planes,
    /// The pairs whose even phase was edited, and so has to be computed again.
    pub(super) edited: Vec<Place>,
    /// So many of the blocks in use have been given room.
    pub(super) housed: usize,
    /// Around the even phase of those blocks.
    pub(super) area: Option<Rect>,
    pub(super) has_overflowed: bool,
    pub(super) work: u64,
    /// What a pass is working on.
    pub(super) batch: Vec<Item>,
    /// How much of it the last pass used.
    pub(super) computed: usize,
    /// Windows that cover all cells, for whatever needs them.
    pub(super) cover: Vec<Place>,
}

/// A window on its way through a pass.
#[derive(Clone, Copy, Default)]
pub(super) struct Item {
    /// After the pass, the first vector has the columns that changed in each four rows.
    pub(super) cells: Square,
    pub(super) place: Place,
    pub(super) source: Indices,
    /// The pairs that read its changes, in its own strip and in the one beside it.
    pub(super) readers: [u16; 2],
}

fn first_planes() -> Planes {
    let middle = Spot::near(Cell::default()).place().block().position();
    Planes::new(Rect::from_corners(
        middle.offset(-6, -1),
        middle.offset(6, 1),
    ))
}

impl Field {
    /// The generations of a beat.
    pub(crate) const BEAT: u64 = 2 * GENERATIONS_PER_PASS as u64;

    pub(crate) fn new(rule: Binary) -> Self {
        Self::with_kernel(Kernel::new(rule, InstructionSet::best()))
    }

    pub(in crate::engine) fn with_kernel(kernel: Kernel) -> Self {
        Self {
            kernel,
            blocks: Blocks::new(),
            planes: first_planes(),
            edited: Vec::new(),
            housed: 0,
            area: None,
            has_overflowed: false,
            work: 0,
            batch: Vec::new(),
            computed: 0,
            cover: Vec::new(),
        }
    }

    /// Makes it as good as new.
    pub(crate) fn clear(&mut self) {
        if self.planes.bytes() > MOST_IDLE_BYTES {
            (self.planes, self.batch) = (first_planes(), Vec::new());
        } else {
            for block in self.blocks.in_use() {
                self.planes.rows_mut().clear_block(block.place(0));
            }
        }
        self.blocks.clear();
        self.edited.clear();
        (self.housed, self.computed, self.work) = (0, 0, 0);
        (self.area, self.has_overflowed) = (None, false);
    }

    /// Brings cells to life.
    pub(crate) fn add(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.edit(cells, |row, cells| row | cells);
    }

    /// Kills cells.
    pub(crate) fn remove(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.edit(cells, |row, cells| row & !cells);
    }

    /// Whether the cells have come too near the border, and mean nothing any more.
    pub(crate) fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// Whether every beat from now on leaves the cells as they are.
    #[inline(always)]
    pub(crate) fn is_asleep(&self) -> bool {
        self.blocks.queued == 0
    }

    /// The windows that have been computed since it was cleared.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// A rectangle around every cell that has lived since it was cleared.
    pub(crate) fn reach(&self) -> Option<Rect> {
        self.area.map(|area| area.grown(Self::BEAT - 1))
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        Blocks::BYTES + self.planes.bytes() + size_of_val(&self.batch[..])
    }

    /// Cells that follow each other in a row of a strip are taken together.
    #[inline]
    fn edit(&mut self, cells: impl IntoIterator<Item = Cell>, change: fn(u32, u32) -> u32) {
        let (mut start, mut columns) = (Cell::default(), 0);
        for cell in cells {
            if columns == 0 || cell.y != start.y || !(0..SIDE as i64).contains(&(cell.x - start.x))
            {
                self.edit_row(start, std::mem::take(&mut columns), change);
                let Some(spot) = Spot::of(cell) else {
                    self.has_overflowed = true;
                    return;
                };
                start = cell.offset(-i64::from(spot.column()), 0);
            }
            columns |= 1 << (cell.x - start.x);
        }
        self.edit_row(start, columns, change);
    }

    fn edit_row(&mut self, start: Cell, columns: u32, change: fn(u32, u32) -> u32) {
        const READERS: u16 = (2 << SHARED_PAIRS) - 1;
        if columns == 0 {
            return;
        }
        let spot = Spot::near(start);
        let (place, is_shared) = (spot.place(), columns.trailing_zeros() < 32 - COLUMNS);
        self.edited.push(place);
        self.blocks.change(|queue| {
            let first = place.first_shared(Phase::Even);
            queue.wake(first, READERS, -1, u16::from(is_shared) * READERS);
            queue.mark_used(place.block(), 1 << place.bit());
        });
        self.make_room();
        let mut rows = self.planes.rows_mut();
        let row = rows.row_mut(spot);
        *row = change(*row, columns);
    }

    /// Takes in the blocks that have come into use.
    #[inline(always)]
    pub(super) fn make_room(&mut self) {
        if self.housed < self.blocks.in_use().len() {
            self.house_new_blocks();
        }
    }

    #[cold]
    fn house_new_blocks(&mut self) {
        let room = self.planes.room;
        let mut positions = room;
        for block in &self.blocks.in_use()[self.housed..] {
            positions = positions.union(Rect::from_corners(block.position(), block.position()));
            self.area = Some(
                self.area
                    .map_or(block.area(), |area| area.union(block.area())),
            );
            self.has_overflowed |= !safe_blocks().contains(block.position());
        }
        self.housed = self.blocks.in_use().len();

        if positions == room {
            return;
        }
        // It grows by half, and only on the sides where it must.
        let (across, down) = (room.width() as i64 / 2, room.height() as i64 / 2);
        let further = |is_passed: bool, step: i64| i64::from(is_passed) * step;
        let wanted = positions;
        let wanted = Rect::from_corners(
            (
                wanted.left() - further(wanted.left() < room.left(), across),
                wanted.top() - further(wanted.top() < room.top(), down),
            ),
            (
                wanted.right() + further(wanted.right() > room.right(), across),
                wanted.bottom() + further(wanted.bottom() > room.bottom(), down),
            ),
        );
        let room = wanted.intersection(safe_blocks().grown(1));
        self.planes = self.planes.widened(room.expect("both have the origin"));
    }
}
