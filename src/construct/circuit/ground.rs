//! Whether flights and parts keep clear of each other.
//!
//! The plane is turned by 45°, so that a cell has the coordinates x + y and x − y. A flight is then a thin
//! rectangle. Cells can affect each other only if neither coordinate differs by more than `REACH`.

use crate::construct::glider::Glider;
use crate::grid::{Cell, Rect};

const REACH: i64 = 4;

/// Longer than any flight, and short enough to add to any coordinate that a circuit may have.
pub(super) const FOR_EVER: i64 = 1 << 58;

/// Gliders whose lanes cross must come there at least so many generations apart.
const CROSSING_TIME: i64 = 20;

/// The first and the last value of each of the two coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slab([[i64; 2]; 2]);

fn turned(Cell { x, y }: Cell) -> [i64; 2] {
    [x + y, x - y]
}

impl Slab {
    fn touches(self, other: Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .all(|(ours, theirs)| ours[0] <= theirs[1] + REACH && theirs[0] <= ours[1] + REACH)
    }

    fn moved(self, shift: Cell) -> Self {
        let by = turned(shift);
        Self([0, 1].map(|axis| self.0[axis].map(|end| end + by[axis])))
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        self.0
            .iter()
            .zip(turned(cell))
            .all(|(&[first, last], at)| (first..=last).contains(&at))
    }

    fn of_cell(cell: Cell) -> Self {
        Self(turned(cell).map(|at| [at, at]))
    }
}

/// A stretch of a lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    /// At its start.
    pub(super) glider: Glider,
    /// In cells.
    pub(super) length: i64,
}

impl Flight {
    pub(super) fn on_from(glider: Glider) -> Self {
        Self {
            glider,
            length: FOR_EVER,
        }
    }

    /// All that the glider covers.
    pub(super) fn slab(self) -> Slab {
        self.slab_from((1, 0))
    }

    /// The same with room for its mirror image, which counts from two generations earlier.
    pub(super) fn slab_in_any_mirror(self) -> Slab {
        self.slab_from((0, 0))
    }

    fn slab_from(self, (x, y): (i64, i64)) -> Slab {
        let Glider { heading, at, .. } = self.glider;
        let corner = |forward: i64, x: i64, y: i64| {
            turned(at.offset((forward + x) * heading.x, (forward + y) * heading.y))
        };
        let corners = [
            corner(0, x, y),
            corner(self.length, 1, 3),
            corner(self.length, 3, 2),
        ];
        Slab([0, 1].map(|axis| {
            let values = corners.map(|corner| corner[axis]);
            [
                values[0].min(values[1]).min(values[2]),
                values[0].max(values[1]).max(values[2]),
            ]
        }))
    }

    /// Whether their gliders may meet, if both lanes have one every so many generations, or any multiple of that.
    pub(super) fn clashes(self, other: Self, every: i64) -> bool {
        let (ours, theirs) = (self.glider, other.glider);
        if !self.slab().touches(other.slab()) {
            return false;
        }
        if ours.along(theirs.heading) != 0 {
            return true;
        }
        // The middle of a lane lies half a half diagonal to the side of `at`.
        let crossing = |ours: Glider, theirs: Glider| {
            let to_middle = ours.along(Cell::new(0, theirs.heading.y));
            ours.time + 2 * (ours.along(theirs.at) - ours.along(ours.at)) + to_middle
        };
        let lag = (crossing(ours, theirs) - crossing(theirs, ours)).rem_euclid(every);
        lag.min(every - lag) < CROSSING_TIME
    }
}

/// Cells that something needs for itself.
#[derive(Default)]
pub(super) struct Ground {
    /// For each coordinate, in order: a value of it, and a first and a last value of the other.
    runs: [Vec<[i64; 3]>; 2],
    around: Option<Slab>,
    pub(super) bounds: Option<Rect>,
}

impl Ground {
    /// Just these cells.
    pub(super) fn of_cells(cells: &[Cell]) -> Self {
        let runs = [0, 1].map(|axis| {
            let mut runs = Vec::from_iter(
                cells
                    .iter()
                    .map(|&cell| turned(cell))
                    .map(|at| [at[axis], at[1 - axis], at[1 - axis]]),
            );
            runs.sort_unstable();
            runs
        });
        let ends = |runs: &Vec<[i64; 3]>| Some([runs.first()?[0], runs.last()?[0]]);
        let around = ends(&runs[0])
            .zip(ends(&runs[1]))
            .map(|(sum, difference)| Slab([sum, difference]));
        Self {
            runs,
            around,
            bounds: Rect::around(cells.iter().copied()),
        }
    }

    /// These cells, and all between two of them on a diagonal. That is quicker to ask about.
    pub(super) fn around(cells: &[Cell]) -> Self {
        let mut ground = Self::of_cells(cells);
        for runs in &mut ground.runs {
            *runs = runs
                .chunk_by(|a, b| a[0] == b[0])
                .map(|line| [line[0][0], line[0][1], line[line.len() - 1][2]])
                .collect();
        }
        ground
    }

    /// Whether it comes near the slab once it is moved by `shift`.
    pub(super) fn touches(&self, shift: Cell, slab: Slab) -> bool {
        let slab = slab.moved(Cell::new(-shift.x, -shift.y));
        if !self.around.is_some_and(|around| around.touches(slab)) {
            return false;
        }
        let width = |axis: usize| slab.0[axis][1] - slab.0[axis][0];
        let axis = usize::from(width(1) < width(0));
        let ([first, last], [from, to], runs) = (slab.0[axis], slab.0[1 - axis], &self.runs[axis]);
        (first - REACH..=last + REACH).any(|line| {
            let next = runs.partition_point(|run| (run[0], run[2]) < (line, from - REACH));
            runs.get(next)
                .is_some_and(|run| run[0] == line && run[1] <= to + REACH)
        })
    }

    pub(super) fn is_near(&self, shift: Cell, cell: Cell) -> bool {
        self.touches(shift, Slab::of_cell(cell))
    }

    /// Whether the two come near each other once each is moved. The time goes by the size of this one.
    pub(super) fn meets(&self, shift: Cell, other: &Self, other_shift: Cell) -> bool {
        let (Some(ours), Some(theirs)) = (self.around, other.around) else {
            return false;
        };
        let mut lines = self.runs[0]
            .iter()
            .map(|&[line, from, to]| Slab([[line, line], [from, to]]).moved(shift));
        ours.moved(shift).touches(theirs.moved(other_shift))
            && lines.any(|line| other.touches(other_shift, line))
    }
}
