//! A glider as numbers, which are far quicker to move about than an `Object`.

use crate::analysis::Object;
use crate::construct::strip::Strip;
use crate::grid::Cell;
use crate::pattern::{Orientation, Placement};

/// Those of a glider that heads south-east. The other headings are its mirror images.
const PHASES: [[(i64, i64); 5]; 4] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];

pub(super) const HEADINGS: [Cell; 4] = [
    Cell::new(1, 1),
    Cell::new(-1, -1),
    Cell::new(1, -1),
    Cell::new(-1, 1),
];

/// A glider, and one place on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Glider {
    /// One of `HEADINGS`.
    pub(super) heading: Cell,
    /// The first of `PHASES` counts from this cell at this time.
    pub(super) at: Cell,
    pub(super) time: i64,
}

impl Glider {
    /// The one that is nearest to the cell (0, 0) at about this time, and so many lanes to its side.
    pub(super) fn passing(heading: Cell, lane: i64, time: i64) -> Self {
        let (across, down) = ((lane + 1).div_euclid(2) - 1, -lane.div_euclid(2) - 1);
        Self {
            heading,
            at: Cell::new(across * heading.x, down * heading.y),
            time,
        }
    }

    /// The glider that has these cells at this time, if one does.
    pub(super) fn of_cells(cells: impl IntoIterator<Item = Cell>, time: i64) -> Option<Self> {
        let mut cells = Vec::from_iter(cells.into_iter().take(6));
        cells.sort_unstable();
        HEADINGS
            .into_iter()
            .flat_map(|heading| (0..4).map(move |phase| (heading, phase)))
            .find_map(|(heading, phase)| {
                let glider = Self {
                    heading,
                    at: Cell::default(),
                    time: time - phase,
                };
                let (own, first) = (glider.cells(time)[0], *cells.first()?);
                let glider = Self {
                    at: first.offset(-own.x, -own.y),
                    ..glider
                };
                (cells == glider.cells(time)).then_some(glider)
            })
    }

    /// The object's generation counts as time 0.
    pub(super) fn of(object: &Object) -> Option<Self> {
        Self::of_cells(object.cells_after(0), 0)
            .filter(|glider| object.step() == glider.heading && object.period() == 4)
    }

    /// In order.
    pub(super) fn cells(self, time: i64) -> [Cell; 5] {
        let Self { heading, at, .. } = self.near(time);
        let mut cells = PHASES[(time - self.time).rem_euclid(4) as usize]
            .map(|(x, y)| at.offset(x * heading.x, y * heading.y));
        cells.sort_unstable();
        cells
    }

    /// The same glider, so many cells further on.
    pub(super) fn flown(self, cells: i64) -> Self {
        Self {
            at: self
                .at
                .offset(cells * self.heading.x, cells * self.heading.y),
            time: self.time + 4 * cells,
            ..self
        }
    }

    /// The same glider, at the last place that it has reached by this time.
    pub(super) fn near(self, time: i64) -> Self {
        self.flown((time - self.time).div_euclid(4))
    }

    /// Another glider, which comes to the same place so much later.
    pub(super) fn delayed(self, lag: i64) -> Self {
        Self {
            time: self.time + lag,
            ..self
        }
    }

    /// How far a cell lies in its direction, in half diagonals.
    pub(super) fn along(self, cell: Cell) -> i64 {
        cell.x * self.heading.x + cell.y * self.heading.y
    }

    /// How far a cell lies to the side of its lane, in half diagonals. Its own are from -2 to 1.
    pub(super) fn aside(self, cell: Cell) -> i64 {
        (cell.x - self.at.x) * self.heading.x - (cell.y - self.at.y) * self.heading.y
    }

    pub(super) fn passes_over(self, cell: Cell) -> bool {
        (-2..=1).contains(&self.aside(cell))
    }

    /// The generations by which it follows another, if they are on one lane.
    pub(super) fn lag_behind(self, leader: Self) -> Option<i64> {
        let is_on_lane = self.heading == leader.heading && leader.aside(self.at) == 0;
        is_on_lane
            .then(|| self.time - leader.time - 2 * (self.along(self.at) - self.along(leader.at)))
    }

    pub(super) fn placed(self, by: Placement) -> Self {
        let (heading, at, time) = (
            by.orientation().apply(self.heading),
            by.apply(self.at),
            self.time + by.delay(),
        );
        match swaps_axes(by.orientation()) {
            // Its mirror image along its own lane is its third phase.
            true => Self {
                heading,
                at: at.offset(0, -heading.y),
                time: time - 2,
            },
            false => Self { heading, at, time },
        }
    }

    /// One of the two placements that make it the other. They are mirror images along the lane.
    pub(super) fn placement_onto(self, other: Self, is_mirrored: bool) -> Placement {
        let fits = |it: &Orientation| {
            it.apply(self.heading) == other.heading && swaps_axes(*it) == is_mirrored
        };
        let orientation = Orientation::ALL
            .into_iter()
            .find(fits)
            .unwrap_or(Orientation::Identity);
        let turned = self.placed(Placement::oriented(orientation));
        Placement::new(
            orientation,
            other.at.offset(-turned.at.x, -turned.at.y),
            other.time - turned.time,
        )
    }

    /// Its lane from here, for so many cells if that ends.
    pub(super) fn strip(self, length: Option<i64>) -> Strip {
        Strip {
            start: self.at.offset(self.heading.x, self.heading.y),
            drift: (self.heading.x as f64 / 4.0, self.heading.y as f64 / 4.0),
            half_width: 2.0,
            length: length.map(|cells| cells as f64 * std::f64::consts::SQRT_2),
        }
    }
}

fn swaps_axes(orientation: Orientation) -> bool {
    orientation.apply((1, 0)).x == 0
}

#[test]
fn a_glider_is_placed_and_flies_as_its_cells_do() {
    use crate::{Budget, CellSet, Pattern};
    let glider = Glider {
        heading: Cell::new(1, -1),
        at: Cell::new(7, -3),
        time: 5,
    };
    for (orientation, time) in Orientation::ALL.into_iter().zip(0..) {
        let by = Placement::new(orientation, Cell::new(-20, 9), 3);
        let start = CellSet::from_cells(glider.cells(-3).map(|cell| by.apply(cell))).unwrap();
        let end = crate::universe::advanced(Pattern::new(start), time as u64, &Budget::default())
            .unwrap();
        let seen = Glider::of_cells(end.live().iter(), time).unwrap();
        assert_eq!(seen.lag_behind(glider.placed(by)), Some(0));
        assert_eq!(
            glider.placed(glider.placement_onto(seen, time % 2 == 0)),
            seen
        );
    }
}
