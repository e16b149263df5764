//! Signals: the small active patterns that conduits pass from one to the next.
//!
//! Unlike a ship, a signal has its shape for one generation only, and left alone it explodes.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::analysis::islands;
use crate::grid::{Cell, Rect};
use crate::pattern::{Orientation, Placement};

/// The shapes that a signal may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SignalKind {
    /// The usual one.
    Herschel,
    /// The B-heptomino.
    B,
    /// The R-pentomino.
    R,
    /// The pi-heptomino.
    Pi,
}

/// A signal at a place and a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal {
    /// Its shape.
    pub kind: SignalKind,
    /// Its delay is the time at which it has that shape.
    pub placement: Placement,
}

/// Every kind in every orientation, with its cells in order.
static LOOKS: LazyLock<Vec<(Signal, Vec<Cell>)>> = LazyLock::new(|| {
    let kinds = [
        SignalKind::Herschel,
        SignalKind::B,
        SignalKind::R,
        SignalKind::Pi,
    ];
    let signals = kinds.into_iter().flat_map(|kind| {
        Orientation::ALL.map(|it| Signal {
            kind,
            placement: Placement::oriented(it),
        })
    });
    signals.map(|signal| (signal, signal.cells())).collect()
});

impl SignalKind {
    /// What it is called within a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Herschel => "Herschel",
            Self::B => "B-heptomino",
            Self::R => "R-pentomino",
            Self::Pi => "pi-heptomino",
        }
    }

    fn cells(self) -> &'static [(i64, i64)] {
        match self {
            Self::Herschel => &[(0, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2), (2, 3)],
            Self::B => &[(0, 0), (2, 0), (3, 0), (0, 1), (1, 1), (2, 1), (1, 2)],
            Self::R => &[(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)],
            Self::Pi => &[(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (2, 2)],
        }
    }
}

impl Signal {
    /// The cells that one may have.
    pub(super) const SIZES: RangeInclusive<u32> = 5..=7;

    /// Those among some cells that no other of the cells touches.
    pub(crate) fn all_in(cells: &[Cell], time: i64) -> Vec<Self> {
        islands(cells)
            .iter()
            .filter_map(|island| Self::ways_to_be(island, time).next())
            .collect()
    }

    /// The signals that have these cells, which are in order. A symmetric one has them in two ways.
    pub(super) fn ways_to_be(cells: &[Cell], time: i64) -> impl Iterator<Item = Self> {
        LOOKS
            .iter()
            .filter(|(_, own)| own.len() == cells.len())
            .filter_map(move |(signal, own)| {
                let shift = cells[0].offset(-own[0].x, -own[0].y);
                let is_alike = own
                    .iter()
                    .zip(cells)
                    .all(|(own, &cell)| own.offset(shift.x, shift.y) == cell);
                is_alike.then(|| signal.placed(Placement::new(Orientation::Identity, shift, time)))
            })
    }

    /// In order.
    pub fn cells(self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(
            self.kind
                .cells()
                .iter()
                .map(|&cell| self.placement.apply(cell)),
        );
        cells.sort_unstable();
        cells
    }

    /// A Herschel sends a glider backwards, whatever takes it. This gives when that is first there, and its cells.
    pub(crate) fn first_glider(self) -> Option<(i64, [Cell; 5])> {
        let cells =
            [(1, -1), (0, 0), (0, 1), (1, 1), (2, 1)].map(|cell| self.placement.apply(cell));
        (self.kind == SignalKind::Herschel).then_some((self.time() + 21, cells))
    }

    /// The rectangle around its cells.
    pub fn bounds(self) -> Rect {
        Rect::around(self.cells()).unwrap_or(Rect::PLANE)
    }

    /// When it has its shape.
    pub fn time(self) -> i64 {
        self.placement.delay()
    }

    pub(crate) fn placed(self, by: Placement) -> Self {
        Self {
            placement: self.placement.then(by),
            ..self
        }
    }

    /// The placements that make it the same as the other.
    pub(crate) fn placements_onto(self, other: Self) -> Vec<Placement> {
        let cells = other.cells();
        let ways = Self::ways_to_be(&cells, other.time()).filter(|way| way.kind == self.kind);
        ways.map(|way| self.placement.inverse().then(way.placement))
            .collect()
    }
}
