//! A quick look at what some gliders leave, in an arena around the cell (0, 0).
//!
//! A glider is put in when it has come within the rim, and taken out when it reaches the rim again. What
//! happens beyond is not seen, so an answer is only a proposal.

use super::bitmap::{Bitmap, place_of};
use super::meeting::{ALWAYS, first_approach};
use crate::analysis::{Object, Physics};
use crate::construct::glider::Glider;
use crate::engine::{Arena, Board};
use crate::grid::Cell;
use crate::rule::Binary;

/// The generations between looks. Most things that repeat do so within one.
const LOOK: u32 = 6;
/// Longer periods are seen if they divide a multiple of `LOOK` up to this.
const LONGEST_CYCLE: u32 = 120;
/// A reaction gets this long after its last glider has come in.
const PATIENCE: i64 = 420;
/// A glider is put in at most this far from the middle.
const GATE: i64 = 25;
const MOST_CELLS_OF_SHIP: u32 = 40;

/// One for each thread.
pub(super) struct Range {
    arena: Arena,
    physics: Physics,
    /// With the time at which each comes in.
    waiting: Vec<(i64, Glider)>,
}

/// What is left.
pub(super) struct Ash {
    pub(super) cells: Bitmap,
    /// The gliders that have flown off.
    pub(super) escapees: usize,
    /// It repeats after this many generations. It is 0 for what may be a ship.
    cycle: u32,
}

impl Range {
    pub(super) fn new(rule: Binary) -> Self {
        Self {
            arena: Arena::new(rule),
            physics: Physics::plane(rule),
            waiting: Vec::new(),
        }
    }

    /// `None` if nothing is left, or if it spreads, lasts too long or loses too many gliders.
    pub(super) fn fire(
        &mut self,
        target: Option<&Object>,
        gliders: &[Glider],
        most_escapees: usize,
    ) -> Option<Ash> {
        let mut now =
            first_approach(target, gliders, &self.physics).filter(|&time| time != ALWAYS)?;
        self.arena.board = Board::default();
        add(
            &mut self.arena.board,
            target
                .into_iter()
                .flat_map(|target| target.cells_after(now)),
        )?;
        self.waiting.clear();
        self.waiting
            .extend(gliders.iter().map(|&glider| (time_at_gate(glider), glider)));
        self.waiting.sort_unstable_by_key(|&(time, _)| -time);
        let end = now.max(self.waiting.first()?.0) + PATIENCE;
        let (mut mark, mut since_mark, mut escapees) = (None, LONGEST_CYCLE / 2, 0);
        while now < end {
            while let Some((_, glider)) = self.waiting.pop_if(|&mut (time, _)| time <= now) {
                add(&mut self.arena.board, glider.cells(now))?;
            }
            let glance = self.arena.run(LOOK);
            (now, since_mark) = (now + i64::from(LOOK), since_mark + LOOK);
            let cycle = if glance.is_on_rim {
                self.clear_rim(&mut escapees)
                    .filter(|_| escapees <= most_escapees)?
            } else if !glance.has_changed {
                Some(LOOK)
            } else {
                (mark.as_ref() == Some(&self.arena.board)).then_some(since_mark)
            };
            match (cycle, self.waiting.last()) {
                (Some(cycle), None) => {
                    let cells = Bitmap(self.arena.board.rows());
                    return (!cells.is_empty()).then_some(Ash {
                        cells,
                        escapees,
                        cycle,
                    });
                }
                // Nothing happens until the next glider comes.
                (Some(LOOK), Some(&(time, _))) => {
                    now += (time - now).max(0) / i64::from(LOOK) * i64::from(LOOK)
                }
                _ if since_mark >= LONGEST_CYCLE => {
                    (mark, since_mark) = (Some(self.arena.board), 0)
                }
                _ => {}
            }
        }
        None
    }

    /// Takes the gliders off the rim. It fails if anything else is there, unless that is alone and small
    /// enough for a ship, which gives a cycle of 0.
    fn clear_rim(&mut self, escapees: &mut usize) -> Option<Option<u32>> {
        let mut rest = Bitmap(self.arena.board.rows());
        while let Some(island) = rest.take_island_on_rim() {
            let population = island.population();
            if population != 5 || Glider::of_cells(island.cells(), 0).is_none() {
                let may_be_ship = rest.is_empty() && population <= MOST_CELLS_OF_SHIP;
                return (may_be_ship && self.waiting.is_empty()).then_some(Some(0));
            }
            for (row, cells) in island
                .0
                .into_iter()
                .enumerate()
                .filter(|&(_, cells)| cells != 0)
            {
                self.arena.board.flip(row, cells);
            }
            *escapees += 1;
        }
        Some(None)
    }

    /// Every cell that is alive at some time in the cycle of the ash that the last shot left.
    pub(super) fn envelope(&mut self, ash: &Ash) -> Bitmap {
        let mut envelope = ash.cells.clone();
        for _ in 1..ash.cycle {
            self.arena.run(1);
            let phase = Bitmap(self.arena.board.rows());
            if phase == ash.cells {
                break;
            }
            for (all, row) in envelope.0.iter_mut().zip(phase.0) {
                *all |= row;
            }
        }
        envelope
    }
}

fn add(board: &mut Board, cells: impl IntoIterator<Item = Cell>) -> Option<()> {
    for cell in cells {
        let (row, bit) = place_of(cell)?;
        board.flip(row, bit);
    }
    Some(())
}

fn time_at_gate(Glider { heading, at, time }: Glider) -> i64 {
    time - 4 * (GATE + (at.x * heading.x).min(at.y * heading.y))
}
