//! The one way to tell whether two things are the same, wherever and however they lie.
//!
//! What repeats is known by its apgcode, which is the same in every phase. Any other cells are known by
//! the least hash of their images. Names, the index and the lists of collisions are all filed by key.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::symmetry::Symmetry;
use crate::grid::{Budget, Cell, StepError};
use crate::pattern::{CellSet, Pattern};
use crate::rule::Binary;

/// Larger patterns are not recognised by their cells alone.
const MOST_CELLS: u128 = 100_000;

/// A hash that is the same on every machine, and long enough never to collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Key(u128);

impl Key {
    pub(crate) fn of_text(text: &str) -> Self {
        Self(xxh3_128(text.as_bytes()))
    }

    /// Of the periodic object that has this apgcode.
    pub(crate) fn of_code(apgcode: &str, rule: Binary) -> Self {
        Self::of_text(&format!("{apgcode}/{rule}"))
    }

    /// Of some words, and of live cells among walls, in any place and any of these orientations.
    pub(crate) fn of_cells(
        words: &str,
        live: &[Cell],
        walls: &[Cell],
        symmetries: impl IntoIterator<Item = impl Into<Symmetry>>,
    ) -> Self {
        let first = live.first().copied().unwrap_or_default();
        let key = |symmetry: Symmetry| {
            let image = |cell: &Cell| symmetry.apply(Cell::new(cell.x - first.x, cell.y - first.y));
            let least = |(x, y): (i64, i64), cell: Cell| (x.min(cell.x), y.min(cell.y));
            let (left, top) = live.iter().map(image).fold((0, 0), least);
            let live = live
                .iter()
                .map(image)
                .map(|cell| [cell.x - left, cell.y - top]);
            let walls = walls
                .iter()
                .map(image)
                .map(|cell| [cell.x - left, cell.y - top, 0]);
            Self::of_set(words, live).with_set(walls)
        };
        let keys = symmetries.into_iter().map(Into::into).map(key);
        keys.min().unwrap_or(Self(0))
    }

    /// Of some words, and of numbers that come in any order.
    pub(crate) fn of_set<const N: usize>(words: &str, set: impl Iterator<Item = [i64; N]>) -> Self {
        Self::of_text(words).with_set(set)
    }

    fn with_set<const N: usize>(self, set: impl Iterator<Item = [i64; N]>) -> Self {
        let hash = |member: [i64; N]| xxh3_128(member.map(i64::to_le_bytes).as_flattened());
        Self(set.map(hash).fold(self.0, u128::wrapping_add))
    }

    /// Of all that decides a pattern's future. Its position on the plane is no part of that.
    pub(crate) fn of_content(pattern: &Pattern, budget: &Budget) -> Result<Self, StepError> {
        let origin = match pattern.cells().bounds() {
            Some(bounds) if !pattern.topology().is_bounded() => bounds.top_left(),
            _ => Cell::default(),
        };
        let relative = |cell: Cell| [cell.x.wrapping_sub(origin.x), cell.y.wrapping_sub(origin.y)];
        let mut key = Self::of_text(&format!(
            "content {} {}{}",
            pattern.rule().fingerprint(),
            pattern.topology(),
            // A turn or an odd move changes what some rules do.
            " odd".repeat(
                pattern.turn() as usize
                    + 2 * usize::from(
                        pattern.rule().is_triangular() && (origin.x ^ origin.y) & 1 == 1
                    )
            )
        ));
        for plane in deciding_planes(pattern) {
            let cells = plane.iter().take_while(|_| budget.yield_point().is_ok());
            key = Self::of_set(&key.0.to_string(), cells.map(relative));
        }
        budget.yield_point().map(|()| key)
    }

    /// Of the live cells in any place and orientation; `None` if they are too many or too far
    /// apart, or if there are walls, which make them something else.
    pub(crate) fn of_shape(pattern: &Pattern) -> Option<Self> {
        let (bounds, rule) = (pattern.cells().bounds()?, pattern.rule().binary()?);
        let is_modest = pattern.cells().population() <= MOST_CELLS
            && !pattern.map().has_walls()
            && bounds.width().max(bounds.height()) <= u32::MAX.into();
        let cells: Vec<Cell> = is_modest.then(|| pattern.cells().iter().collect())?;
        let words = format!("shape {} {}", pattern.rule(), pattern.topology());
        Some(Self::of_cells(&words, &cells, &[], Symmetry::all_of(rule)))
    }
}

/// The live cells, and every bit of the states where those matter: beside walls, and under a rule
/// of many.
pub(crate) fn deciding_planes(pattern: &Pattern) -> Vec<&CellSet> {
    const PLANES_OF_SUPER: usize = 5;
    match pattern.map().planes() {
        planes if pattern.states().are_many() => planes.into(),
        planes if pattern.map().has_walls() => planes[..PLANES_OF_SUPER].into(),
        _ => vec![pattern.cells()],
    }
}
