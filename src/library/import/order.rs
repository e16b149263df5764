//! The order of the numbers in a bare pair, and how sure it is.

use super::likeness::Votes;
use crate::grid::Budget;
use crate::library::remark::{GUESSED_ROW_FIRST, GUESSED_X_FIRST};
use crate::library::{Axes, Entry};
use crate::pattern::CellSet;

#[derive(Clone, Copy)]
pub(super) struct Order {
    pub(super) axes: Axes,
    is_guessed: bool,
}

impl Order {
    /// The order that the user or the file has stated, or else the one that known patterns show.
    pub(super) fn new(stated: Option<Axes>, votes: Votes) -> Self {
        Self {
            axes: stated.unwrap_or(votes.likelier_order()),
            is_guessed: stated.is_none() && !votes.are_clear(),
        }
    }

    /// Warns of a guess, if the other order would give the entry another shape.
    pub(super) fn warn_if_guessed(self, entry: &mut Entry, budget: &Budget) {
        if self.is_guessed && !is_same_either_way(entry.pattern().cells(), budget) {
            entry.warn(match self.axes {
                Axes::Xy => GUESSED_X_FIRST,
                Axes::Yx => GUESSED_ROW_FIRST,
            });
        }
    }
}

fn is_same_either_way(cells: &CellSet, budget: &Budget) -> bool {
    let Some(bounds) = cells.bounds() else {
        return true;
    };
    let corner = bounds.top_left();
    let mirrored = |from: i64, to: i64, at: i64| to.wrapping_add_unsigned(at.abs_diff(from));
    let mut all = cells.iter().take_while(|_| budget.yield_point().is_ok());
    bounds.width() == bounds.height()
        && all.all(|cell| {
            let x = mirrored(corner.y, corner.x, cell.y);
            cells.contains((x, mirrored(corner.x, corner.y, cell.x)))
        })
}

/// The order that a text such as `"row-col"` or `"Cells are [row, col]."` states.
pub(super) fn stated_in(text: &str) -> Option<Axes> {
    const SPELLINGS: [(&str, Axes); 6] = [
        ("row,col", Axes::Yx),
        ("row,column", Axes::Yx),
        ("y,x", Axes::Yx),
        ("col,row", Axes::Xy),
        ("column,row", Axes::Xy),
        ("x,y", Axes::Xy),
    ];
    let text = text.to_ascii_lowercase().replace(' ', "");
    let is_stated = |spelling: &str| {
        let is_letter = char::is_ascii_alphabetic;
        let is_all = (text.chars().filter(is_letter)).eq(spelling.chars().filter(is_letter));
        let mut places = text.match_indices(spelling);
        is_all || places.any(|(at, _)| text[..at].ends_with(['[', '(']))
    };
    let mut stated = SPELLINGS.iter().filter(|(spelling, _)| is_stated(spelling));
    let &(_, axes) = stated.next()?;
    // A text that has both, such as "[row, col], not [x, y]", is not ours to interpret.
    stated.all(|&(_, other)| other == axes).then_some(axes)
}
