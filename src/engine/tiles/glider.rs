//! A lone glider, whose place at any time is a matter of arithmetic.

use crate::grid::{Cell, Rect};
use crate::rule::Binary;

const PERIOD: u64 = 4;

/// The phases of the glider that heads south-east, from the corner of its first.
const PHASES: [[(i64, i64); 5]; PERIOD as usize] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];

/// Two gliders whose origins are this far apart along an axis cannot touch, whatever their phases and headings.
const SAFE_DISTANCE: i128 = 12;

const HEADINGS: [(i64, i64); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// It is `PHASES`, mirrored to its heading and moved to its origin.
#[derive(Clone, Copy)]
pub(super) struct Glider {
    origin: Cell,
    pub(super) heading: (i64, i64),
    phase: u64,
}

impl Glider {
    /// Whether gliders fly under this rule as they do in Life.
    pub(super) fn flies_in(rule: Binary) -> bool {
        Self::all().all(|glider| {
            let (now, next) = (glider.cells(), glider.after(1).cells());
            let around = |centre: Cell, side: i64| {
                (0..side * side)
                    .map(move |n| centre.offset(n % side - side / 2, n / side - side / 2))
            };
            around(Cell::default(), 9).all(|cell| {
                let block = around(cell, 3)
                    .fold(0, |block, near| block << 1 | u16::from(now.contains(&near)));
                rule.next(block) == next.contains(&cell)
            })
        })
    }

    fn all() -> impl Iterator<Item = Self> {
        let origin = Cell::default();
        HEADINGS.into_iter().flat_map(move |heading| {
            (0..PERIOD).map(move |phase| Self {
                origin,
                heading,
                phase,
            })
        })
    }

    /// The glider that has just these cells.
    pub(super) fn of(cells: &[Cell]) -> Option<Self> {
        let first = cells.iter().min().filter(|_| cells.len() == 5)?;
        let placed = |glider: Self| {
            let own = glider.cells().into_iter().min().unwrap_or_default();
            Self {
                origin: first.offset(-own.x, -own.y),
                ..glider
            }
        };
        Self::all()
            .map(placed)
            .find(|glider| glider.cells().iter().all(|cell| cells.contains(cell)))
    }

    pub(super) fn cells(self) -> [Cell; 5] {
        let (dx, dy) = self.heading;
        PHASES[self.phase as usize].map(|(x, y)| self.origin.offset(x * dx, y * dy))
    }

    pub(super) fn bounds(self) -> Rect {
        let cells = self.cells().map(|cell| Rect::from_corners(cell, cell));
        cells.into_iter().fold(cells[0], Rect::union)
    }

    pub(super) fn after(self, generations: u64) -> Self {
        let phase = self.phase + generations % PERIOD;
        let (distance, (dx, dy)) = ((generations / PERIOD + phase / PERIOD) as i64, self.heading);
        Self {
            origin: self.origin.offset(distance * dx, distance * dy),
            phase: phase % PERIOD,
            ..self
        }
    }

    /// Whether along some axis they are apart, and never come closer.
    pub(super) fn never_meets(self, other: Self) -> bool {
        let stay_apart = |from: i64, to: i64, parting: i64| {
            let distance = i128::from(to) - i128::from(from);
            distance.abs() >= SAFE_DISTANCE && distance * i128::from(parting) >= 0
        };
        stay_apart(
            self.origin.x,
            other.origin.x,
            other.heading.0 - self.heading.0,
        ) || stay_apart(
            self.origin.y,
            other.origin.y,
            other.heading.1 - self.heading.1,
        )
    }
}
