//! What entries that are named after presets show of the order of their pairs.
//!
//! The classics are nearly always drawn the same way round. If a file's gun and acorn both stand on
//! end when x is taken first, it is the row that comes first.

use std::sync::LazyLock;

use super::shape::Extent;
use crate::library::spelling::{essence_of, folded};
use crate::library::{Axes, Entry, Library};
use crate::pattern::CellSet;

/// Smaller patterns, such as the blinker, are drawn every way round.
const FEWEST_CELLS: u64 = 5;
/// A pattern of this many cells is copied and not drawn from memory, so it counts for more.
const COPIED_CELLS: u64 = 30;
const VOTES_OF_COPIED: u64 = 3;
/// How many times as many votes one order needs to leave no doubt.
const CLEAR_LEAD: u64 = 3;
/// One small pattern on its side may have been drawn so.
const FEWEST_VOTES_TO_TURN: u64 = 2;

/// Words of a name which say that the pattern is not drawn as usual.
const TURNS: &str = "vertical rotated turned flipped mirrored transposed upright sideways up down \
    north south northeast northwest southwest ne nw sw 90 270";

/// How many known patterns lie as usual in each order.
#[derive(Clone, Copy, Default)]
pub(super) struct Votes {
    column_first: u64,
    row_first: u64,
}

impl Votes {
    /// Those of one entry, with these names and pairs.
    pub(super) fn of<'a>(names: impl Iterator<Item = &'a str> + Clone, pairs: Extent) -> Self {
        let outline = Outline::of(pairs);
        let mut alike = KNOWN
            .iter()
            .filter(|it| it.outline.may_be(outline))
            .peekable();
        if alike.peek().is_none() || names.clone().any(says_it_is_turned) {
            return Self::default();
        }
        let names = Vec::from_iter(names.map(essence_of));
        let namesake = (alike.clone().find(|known| known.has_name_among(&names)))
            .or_else(|| alike.find(|known| known.is_hinted_at(&names, outline)));
        let votes = match outline.cells {
            COPIED_CELLS.. => VOTES_OF_COPIED,
            _ => 1,
        };
        let order = namesake.and_then(|known| known.outline.order_of(outline));
        Self {
            column_first: votes * u64::from(order == Some(Axes::Xy)),
            row_first: votes * u64::from(order == Some(Axes::Yx)),
        }
    }

    /// As [`of`](Self::of), for cells that were read with x first.
    pub(super) fn of_cells<'a>(
        names: impl Iterator<Item = &'a str> + Clone,
        cells: &CellSet,
    ) -> Self {
        let most_cells = KNOWN.iter().map(|known| known.outline.cells).max();
        if cells.population() > most_cells.unwrap_or(0).into() {
            return Self::default();
        }
        Self::of(names, extent_of(cells))
    }

    pub(super) fn add(&mut self, other: Self) {
        self.column_first += other.column_first;
        self.row_first += other.row_first;
    }

    pub(super) fn likelier_order(self) -> Axes {
        match self.row_first >= FEWEST_VOTES_TO_TURN && self.row_first > self.column_first {
            true => Axes::Yx,
            false => Axes::Xy,
        }
    }

    /// Whether they leave no doubt about the likelier order.
    pub(super) fn are_clear(self) -> bool {
        let (ayes, noes) = match self.likelier_order() {
            Axes::Xy => (self.column_first, self.row_first),
            Axes::Yx => (self.row_first, self.column_first),
        };
        ayes > 0 && ayes >= CLEAR_LEAD * noes
    }
}

fn says_it_is_turned(name: &str) -> bool {
    let name = folded(name);
    let mut words = name.split(|letter: char| !letter.is_alphanumeric());
    words.any(|word| TURNS.split(' ').any(|turn| turn == word))
}

/// Enough about some cells to tell which way round they lie, wherever that is.
#[derive(Clone, Copy, PartialEq)]
struct Outline {
    cells: u64,
    sides: [u64; 2],
    /// The sum of the cells' distances from the first edge, along each axis.
    moments: [i64; 2],
}

impl Outline {
    fn of(pairs: Extent) -> Self {
        let moment = |axis: usize| {
            pairs.sums[axis].wrapping_sub(pairs.least[axis].wrapping_mul(pairs.count as i64))
        };
        Self {
            cells: pairs.count,
            sides: [0, 1].map(|axis| pairs.span(axis)),
            moments: [0, 1].map(moment),
        }
    }

    fn transposed(mut self) -> Self {
        self.sides.reverse();
        self.moments.reverse();
        self
    }

    fn has_box_of(self, other: Self) -> bool {
        self.sides == other.sides || self.sides == other.transposed().sides
    }

    /// Another phase or form of a pattern mostly keeps its population or its box.
    fn may_be(self, other: Self) -> bool {
        self.cells == other.cells || self.has_box_of(other)
    }

    /// The order in which `pairs` lie as this does, if only one does.
    fn order_of(self, pairs: Self) -> Option<Axes> {
        let lean = |outline: Self| outline.sides[0].cmp(&outline.sides[1]);
        let lies_alike = |other: Self| match lean(self).is_eq() {
            true => self == other,
            false => lean(self) == lean(other),
        };
        match (lies_alike(pairs), lies_alike(pairs.transposed())) {
            (true, false) => Some(Axes::Xy),
            (false, true) => Some(Axes::Yx),
            _ => None,
        }
    }
}

fn extent_of(cells: &CellSet) -> Extent {
    cells.iter().map(|cell| (cell.x, cell.y)).collect()
}

/// A preset.
struct Known {
    /// The essence of its name and of each alias.
    names: Vec<String>,
    outline: Outline,
}

impl Known {
    fn has_name_among(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.names.contains(name))
    }

    /// Whether a name such as "gun" or "Acorn (methuselah)" stands beside cells just like these.
    fn is_hinted_at(&self, names: &[String], outline: Outline) -> bool {
        const SHORTEST_HINT: usize = 3;
        let has = |whole: &str, part: &str| part.len() >= SHORTEST_HINT && whole.contains(part);
        let hints = |name: &String| {
            self.names
                .iter()
                .any(|own| has(own, name) || has(name, own))
        };
        self.outline.cells == outline.cells
            && self.outline.has_box_of(outline)
            && names.iter().any(hints)
    }
}

static KNOWN: LazyLock<Vec<Known>> = LazyLock::new(|| {
    let known = |entry: &Entry| Known {
        names: entry.names().map(essence_of).collect(),
        outline: Outline::of(extent_of(entry.pattern().cells())),
    };
    // The figures are ours alone, and have names that anyone may give to something else.
    let presets = Library::presets().entries().iter();
    let classics =
        presets.filter(|entry| !matches!(entry.category(), Some("figure" | "other-rule")));
    let is_telling = |known: &Known| known.outline.cells >= FEWEST_CELLS;
    classics.map(known).filter(is_telling).collect()
});
