//! Tiles with a byte for each cell.
//!
//! A task copies the cells that its awake area can see into one window, and steps the area from that.
//! Tiles grow with the rule's reach, so that a window is not mostly margin.

use std::num::Wrapping;

use super::area::Area;
use super::sweep::Sweeper;
use super::tile::{Task, Tile, Tiling};
use crate::engine::bytes::{LANES, Lane, Lookup, Sums, Wide, bits_of};
use crate::engine::cells_of_any_rule::StateRule;
use crate::engine::kernel::{InstructionSet, Loops};
use crate::grid::{Cell, Topology};
use crate::rule::States;

const WORD: i32 = size_of::<u64>() as i32;

enum Way {
    Lookup(Lookup),
    /// With whether the first cell of a tile has its neighbourhood upside down.
    Wide(Wide, bool),
}

pub(in crate::engine) struct ByteTiling {
    way: Way,
    side: i32,
    reach: i32,
    states: States,
    instructions: InstructionSet,
}

impl ByteTiling {
    pub(in crate::engine) fn new(
        rule: StateRule,
        grid: Topology,
        instructions: InstructionSet,
    ) -> Self {
        let (way, reach) = match rule {
            StateRule::Near(rule) => (Way::Lookup(Lookup::new(rule)), 1),
            StateRule::Larger(rule) => {
                let is_flipped = rule.is_flipped(Cell::default(), grid);
                (Way::Wide(Wide::new(rule), is_flipped), rule.reach())
            }
        };
        // Running sums pay for each row that they start, and a bounded grid is seldom sparse.
        let least_side = match way {
            Way::Lookup(_) => 32,
            Way::Wide(..) if grid.is_bounded() => 128,
            Way::Wide(..) => 64,
        };
        Self {
            way,
            side: least_side.max((4 * reach as u32).next_power_of_two() as i32),
            reach,
            states: rule.states(),
            instructions,
        }
    }

    fn offset(&self, (x, y): (usize, usize)) -> usize {
        y * self.side as usize + x
    }

    /// Around the cells that an area of a tile can see.
    #[inline(always)]
    fn hull(&self, tile: &Tile, tiles: &[Tile], area: Area) -> Area {
        let (seen, mut hull) = (area.grown(self.reach), Area::NONE);
        for (place, &link) in (0..).zip(&tile.links) {
            let (x, y) = ((place % 3 - 1) * self.side, (place / 3 - 1) * self.side);
            hull = hull.union(tiles[link as usize].occupied.moved(x, y).within(seen));
        }
        hull
    }

    /// Copies the cells of a frame, which is whole words, from the tile and those around it.
    #[inline(always)]
    fn gather(&self, tile: &Tile, tiles: &[Tile], frame: Area, window: &mut Vec<u64>) {
        let (side, stride) = (self.side, ((frame.right - frame.left) / WORD) as usize);
        window.clear();
        window.resize(stride * (frame.bottom - frame.top) as usize, 0);
        for (place, &link) in (0..).zip(&tile.links) {
            let (other, x, y) = (
                &tiles[link as usize],
                (place % 3 - 1) * side,
                (place / 3 - 1) * side,
            );
            let part = other.occupied.moved(x, y).within(frame);
            if part.is_empty() {
                continue;
            }
            let left = part.left & !(WORD - 1);
            let width = ((part.right - left + WORD - 1) / WORD) as usize;
            let mut from = (((part.top - y) * side + left - x) / WORD) as usize;
            let mut to =
                (part.top - frame.top) as usize * stride + ((left - frame.left) / WORD) as usize;
            for _ in part.top..part.bottom {
                // Short rows are quicker without a call.
                if width <= 4 {
                    for word in 0..width {
                        window[to + word] |= other.front[from + word];
                    }
                } else {
                    window[to..to + width].copy_from_slice(&other.front[from..from + width]);
                }
                (from, to) = (from + (side / WORD) as usize, to + stride);
            }
        }
    }
}

impl Tiling for ByteTiling {
    fn side(&self) -> i32 {
        self.side
    }

    fn reach(&self) -> i32 {
        self.reach
    }

    fn words(&self) -> usize {
        (self.side * self.side / WORD) as usize
    }

    fn states(&self) -> States {
        self.states
    }

    fn cost(&self) -> usize {
        match &self.way {
            Way::Lookup(_) => 4 * self.words(),
            Way::Wide(wide, _) => (wide.cost() / 4).saturating_mul(self.words()),
        }
    }

    fn scratch_bytes(&self) -> usize {
        ((self.side + 2 * (self.reach + LANES as i32)) as usize).pow(2) * (1 + size_of::<u32>())
    }

    fn bits(&self, words: &[u64], place: (usize, usize), plane: usize) -> u64 {
        let cells: &[u8] = bytemuck::cast_slice(words);
        bits_of(
            &cells[self.offset(place)..][..64.min(self.side as usize - place.0)],
            plane,
        )
    }

    fn read(&self, words: &[u64], place: (usize, usize), states: &mut [u8]) {
        states.copy_from_slice(&bytemuck::cast_slice(words)[self.offset(place)..][..states.len()]);
    }

    fn write(&self, words: &mut [u64], place: (usize, usize), states: &[u8]) {
        bytemuck::cast_slice_mut(words)[self.offset(place)..][..states.len()]
            .copy_from_slice(states);
    }

    fn step(&self, tiles: &[Tile], tasks: &mut [Task], is_odd: bool) {
        self.instructions.run(Pass {
            tiling: self,
            tiles,
            tasks,
            is_odd,
        });
    }
}

struct Pass<'a> {
    tiling: &'a ByteTiling,
    tiles: &'a [Tile],
    tasks: &'a mut [Task],
    is_odd: bool,
}

impl Loops for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        match &self.tiling.way {
            Way::Lookup(lookup) => self.look_up(lookup),
            Way::Wide(wide, is_flipped) if wide.is_short() => {
                self.add_up::<Wrapping<u16>>(wide, *is_flipped)
            }
            Way::Wide(wide, is_flipped) => self.add_up::<Wrapping<u32>>(wide, *is_flipped),
        }
    }
}

impl Pass<'_> {
    #[inline(always)]
    fn look_up(self, lookup: &Lookup) {
        let (mut words, mut sweeper) = (
            Vec::new(),
            Sweeper::new(self.tiling.side, self.tiling.instructions),
        );
        for task in self.tasks {
            let tile = &self.tiles[task.tile as usize];
            let area = tile.awake.widened_to(LANES as i32);
            let frame = area.grown(1).widened_to(WORD);
            self.tiling.gather(tile, self.tiles, frame, &mut words);
            let (window, stride) = (bytemuck::cast_slice(&words), frame.width());
            sweeper.sweep(
                tile,
                task,
                area,
                #[inline(always)]
                |_, (x, y)| lookup.next(window, (frame.offset_of(x - 1, y - 1), stride)),
            );
        }
    }

    /// `is_flipped` is said of a tile's first cell.
    #[inline(always)]
    fn add_up<T: Lane>(self, wide: &Wide, is_flipped: bool) {
        let (tiling, mut words, mut sums) =
            (self.tiling, Vec::new(), Sums::<T>::new(wide, self.is_odd));
        let mut sweeper = Sweeper::new(tiling.side, tiling.instructions);
        let (is_triangular, margin) = (wide.rule.is_triangular(), wide.margin());
        for task in self.tasks {
            let tile = &self.tiles[task.tile as usize];
            let fertile = tiling.hull(tile, self.tiles, tile.awake).grown(wide.growth);
            let area = tile
                .awake
                .within(fertile)
                .union(tile.changed)
                .widened_to(LANES as i32);
            if area.is_empty() {
                task.occupied = tile.occupied;
                continue;
            }
            let (top, bottom) = (area.top - tiling.reach, area.bottom + tiling.reach);
            let frame =
                Area::new(area.left - margin, top, area.right + margin, bottom).widened_to(WORD);
            // One cell stands in for none.
            let first = Area::new(frame.left, top, frame.left + 1, top + 1);
            let hull = Some(tiling.hull(tile, self.tiles, area)).filter(|hull| !hull.is_empty());
            let hull = hull.unwrap_or(first).widened_to(WORD);
            tiling.gather(tile, self.tiles, hull, &mut words);
            let part = hull.moved(-frame.left, -frame.top);
            let part = [
                part.top as usize..part.bottom as usize,
                part.left as usize..part.right as usize,
            ];
            sums.take(
                (frame.width(), (bottom - top) as usize),
                part,
                bytemuck::cast_slice(&words),
            );
            if is_triangular {
                let next = |old, (x, y)| {
                    let both = [false, true].map(|is_flipped| {
                        sums.verdicts(is_flipped).next(old, frame.offset_of(x, y))
                    });
                    std::array::from_fn(|lane| {
                        both[usize::from(is_flipped) ^ (lane ^ y as usize) & 1][lane]
                    })
                };
                sweeper.sweep(tile, task, area, next);
            } else if let Some(verdicts) = sums.simplest_verdicts() {
                sweeper.sweep(
                    tile,
                    task,
                    area,
                    #[inline(always)]
                    move |old, (x, y)| verdicts.next(old, frame.offset_of(x, y)),
                );
            } else {
                let verdicts = sums.verdicts(false);
                sweeper.sweep(
                    tile,
                    task,
                    area,
                    #[inline(always)]
                    move |old, (x, y)| verdicts.next(old, frame.offset_of(x, y)),
                );
            }
        }
    }
}
