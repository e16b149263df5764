//! Tiles of bit planes, for Generations and for B0 without S8.
//!
//! A tile is 30×30, so that with its neighbours' rims it fills the kernel's window. It has a plane for
//! each bit of a state, and before those one for the cells that count as neighbours. A plane is 32
//! rows in the kernel's order. The kernel says which cells would live, and the other cells that are
//! not empty grow older by an addition across the planes.

use super::area::Area;
use super::tile::{MIDDLE, Task, Tile, Tiling};
use crate::engine::bytes::{bits_of, spread};
use crate::engine::kernel::{Circuit, InstructionSet, Job, Kernel, Lanes, Square, Window};
use crate::rule::{Binary, Near, States};

const SIDE: usize = 30;

type Plane = [[u32; 8]; 4];

pub(in crate::engine) struct BitTiling {
    /// For even generations and for odd ones.
    kernels: [Kernel; 2],
    highest: u8,
    is_strobing: bool,
}

impl BitTiling {
    /// `None` for a rule that needs more than to know which neighbours are alive.
    pub(in crate::engine) fn new(rule: Near, instructions: InstructionSet) -> Option<Self> {
        let tables: [Binary; 2] = match rule {
            Near::Strobing(written) => Near::turns_of(&written),
            Near::Generations(table, _) => [table; 2],
            _ => return None,
        };
        Some(Self {
            kernels: tables.map(|table| Kernel::new(table, instructions)),
            highest: rule.highest(),
            is_strobing: matches!(rule, Near::Strobing(_)),
        })
    }
}

#[inline(always)]
fn planes(words: &[u64]) -> &[Plane] {
    bytemuck::cast_slice(words)
}

impl Tiling for BitTiling {
    fn side(&self) -> i32 {
        SIDE as i32
    }

    fn reach(&self) -> i32 {
        1
    }

    fn words(&self) -> usize {
        (self.highest.ilog2() as usize + 2) * size_of::<Plane>() / size_of::<u64>()
    }

    fn states(&self) -> States {
        States::up_to(self.highest)
    }

    fn cost(&self) -> usize {
        self.words()
    }

    fn scratch_bytes(&self) -> usize {
        0
    }

    fn bits(&self, words: &[u64], (x, y): (usize, usize), plane: usize) -> u64 {
        (planes(words)[plane + 1][y % 4][y / 4] >> x).into()
    }

    fn read(&self, words: &[u64], (x, y): (usize, usize), states: &mut [u8]) {
        for (x, states) in (x..).step_by(8).zip(states.chunks_mut(8)) {
            let rows = planes(words)[1..].iter().map(|plane| plane[y % 4][y / 4]);
            let eight = rows.rfold(0, |eight, row| eight << 1 | spread((row >> x) as u8));
            for (state, byte) in states.iter_mut().zip(eight.to_le_bytes()) {
                *state = byte;
            }
        }
    }

    fn write(&self, words: &mut [u64], (x, y): (usize, usize), states: &[u8]) {
        let planes: &mut [Plane] = bytemuck::cast_slice_mut(words);
        let (others, mut higher) = (!(((1 << states.len()) - 1) << x), 0);
        for (number, plane) in planes[1..].iter_mut().enumerate() {
            let row = &mut plane[y % 4][y / 4];
            *row = *row & others | (bits_of(states, number) as u32) << x;
            higher |= if number > 0 { *row } else { 0 };
        }
        let odd = planes[1][y % 4][y / 4];
        planes[0][y % 4][y / 4] = if self.is_strobing {
            odd | higher
        } else {
            odd & !higher
        };
    }

    fn step(&self, tiles: &[Tile], tasks: &mut [Task], is_odd: bool) {
        self.kernels[usize::from(is_odd)].run(Pass {
            tiling: self,
            tiles,
            tasks,
            is_odd,
        });
    }
}

struct Pass<'a> {
    tiling: &'a BitTiling,
    tiles: &'a [Tile],
    tasks: &'a mut [Task],
    is_odd: bool,
}

impl Job for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) {
        const WHOLE: Square = Square::rectangle((1 << SIDE) - 1, (1 << SIDE) - 1);
        for task in self.tasks {
            let tile = &self.tiles[task.tile as usize];
            let lives = window_around::<V>(tile, self.tiles).next_generation(circuit);
            let Area {
                left,
                top,
                right,
                bottom,
            } = tile.on_grid;
            let on_grid = match (right - left, bottom - top) == (SIDE as i32, SIDE as i32) {
                true => WHOLE,
                false => Square::rectangle((1 << right) - (1 << left), (1 << bottom) - (1 << top)),
            };
            let (front, back) = (
                planes(&tile.front),
                bytemuck::cast_slice_mut(&mut task.back),
            );
            let (mut changed, mut occupied) = (Window([V::splat(0); 4]), V::splat(0));
            for part in 0..4 {
                let rows = Rows {
                    front,
                    back: &mut *back,
                    part,
                    on_grid: V::load(&on_grid.0[part]),
                    changed: V::splat(0),
                    occupied,
                };
                (changed.0[part], occupied) = match self.tiling.is_strobing {
                    true => rows.blink(lives.0[part], self.is_odd),
                    false => rows.age(lives.0[part], self.tiling.highest),
                };
            }
            let changed = changed.to_square();
            task.changed = Area::of_bits(changed.columns(), changed.rows_with(u32::MAX));
            task.occupied = match occupied.nonzero_bytes() {
                0 => Area::NONE,
                _ => Area::new(0, 0, SIDE as i32, SIDE as i32),
            };
        }
    }
}

/// The cells that count as neighbours, in the tile and one step around it.
#[inline(always)]
fn window_around<V: Lanes>(tile: &Tile, tiles: &[Tile]) -> Window<V> {
    let mut around = [&planes(&tile.front)[0]; 9];
    for (plane, &link) in around.iter_mut().zip(&tile.links) {
        *plane = &planes(&tiles[link as usize].front)[0];
    }
    let mut rows = [V::splat(0); 4];
    for (part, rows) in rows.iter_mut().enumerate() {
        *rows = V::load(&around[MIDDLE - 1][part]).toward_first_column::<29>()
            | V::load(&around[MIDDLE][part]).toward_last_column::<1>()
            | V::load(&around[MIDDLE + 1][part]).toward_last_column::<31>();
    }
    let (above, below) = (
        joined_row(&around[..3], SIDE - 1),
        joined_row(&around[6..], 0),
    );
    // Every row moves down by one. The tile's rows 30 and 31 are empty.
    let first = rows[3].with_last_lane(above).rotate_lanes(7);
    Window([first, rows[0], rows[1], rows[2].with_last_lane(below)])
}

#[inline(always)]
fn joined_row(three: &[&Plane], y: usize) -> u32 {
    three[0][y % 4][y / 4] >> 29 | three[1][y % 4][y / 4] << 1 | three[2][y % 4][y / 4] << 31
}

/// Eight rows of a tile while they are stepped. Each way to do so gives the cells that have changed,
/// and adds those that are not empty to `occupied`.
struct Rows<'a, V> {
    front: &'a [Plane],
    back: &'a mut [Plane],
    part: usize,
    on_grid: V,
    changed: V,
    occupied: V,
}

impl<V: Lanes> Rows<'_, V> {
    #[inline(always)]
    fn old(&self, plane: usize) -> V {
        V::load(&self.front[plane][self.part])
    }

    #[inline(always)]
    fn set(&mut self, plane: usize, new: V) {
        let flipped = (self.old(plane) ^ new) & self.on_grid;
        let new = self.old(plane) ^ flipped;
        self.back[plane][self.part] = new.to_array();
        (self.changed, self.occupied) = (self.changed | flipped, self.occupied | new);
    }

    #[inline(always)]
    fn blink(mut self, lives: V, is_odd: bool) -> (V, V) {
        self.set(0, lives);
        self.set(2 - usize::from(is_odd), lives);
        self.set(1 + usize::from(is_odd), V::splat(0));
        (self.changed, self.occupied)
    }

    #[inline(always)]
    fn age(mut self, lives: V, highest: u8) -> (V, V) {
        let (mut any, mut below_highest) = (V::splat(0), V::splat(0));
        for plane in 1..self.front.len() {
            let bit = V::splat(u32::from(highest >> (plane - 1) & 1).wrapping_neg());
            any = any | self.old(plane);
            below_highest = below_highest | (self.old(plane) ^ bit);
        }
        let alive = lives.without(any.without(self.old(0)));
        let older = (any & below_highest).without(alive);
        self.set(0, alive);
        self.set(1, older.without(self.old(1)) | alive);
        let mut carry = self.old(1);
        for plane in 2..self.front.len() {
            self.set(plane, (self.old(plane) ^ carry) & older);
            carry = carry & self.old(plane);
        }
        (self.changed, self.occupied)
    }
}
