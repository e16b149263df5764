//! The rotations and reflections under which a rule stays the same.

use super::shape::{Shape, square};
use crate::grid::Cell;
use crate::pattern::Orientation;
use crate::rule::Binary;

/// A linear map, as where it takes the cells (1, 0) and (0, 1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Symmetry(Cell, Cell);

/// The neighbours on a hexagonal grid, in the order of a turn.
const HEXAGON: [(i64, i64); 6] = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];

impl From<Orientation> for Symmetry {
    fn from(orientation: Orientation) -> Self {
        Self(orientation.apply((1, 0)), orientation.apply((0, 1)))
    }
}

impl Symmetry {
    /// The eight of the square grid.
    pub(crate) fn of_squares() -> [Self; 8] {
        Orientation::ALL.map(Self::from)
    }

    /// Those of the square and the hexagonal grid that the rule has.
    pub(crate) fn all_of(rule: Binary) -> Vec<Self> {
        let mut all = Self::of_squares().to_vec();
        if rule.counts().is_some() {
            return all;
        }
        let corner = |place: usize| Cell::from(HEXAGON[place % 6]);
        for symmetry in
            (0..6).flat_map(|first| [2, 4].map(|on| Self(corner(first), corner(first + on))))
        {
            if !all.contains(&symmetry) {
                all.push(symmetry);
            }
        }
        let bit = |cell: Cell| match cell.x.abs().max(cell.y.abs()) {
            ..=1 => 16_u16.rotate_right((cell.y * 3 + cell.x).rem_euclid(16) as u32),
            _ => 0,
        };
        all.retain(|symmetry| {
            (0..512).all(|block| {
                let live = square(Cell::default(), 1).filter(|&cell| block & bit(cell) != 0);
                rule.next(live.map(|cell| bit(symmetry.apply(cell))).sum()) == rule.next(block)
            })
        });
        all
    }

    pub(super) fn apply(self, Cell { x, y }: Cell) -> Cell {
        let Self(right, down) = self;
        Cell::new(x * right.x + y * down.x, x * right.y + y * down.y)
    }

    /// The image of the cells, with its top-left corner at (0, 0). They span less than 2^61.
    pub(crate) fn at_origin(self, cells: &[Cell]) -> Shape {
        let first = cells.first().copied().unwrap_or_default();
        let turned = |cell: &Cell| self.apply(Cell::new(cell.x - first.x, cell.y - first.y));
        let turned: Shape = cells.iter().map(turned).collect();
        let corner = turned.bounds().map_or(first, |bounds| bounds.top_left());
        turned.moved(-corner.x, -corner.y)
    }
}

/// Those of the eight under which the rule stays the same, the identity first.
pub(crate) fn orientations_of(rule: Binary) -> Vec<Orientation> {
    let all = Symmetry::all_of(rule);
    Vec::from_iter(
        Orientation::ALL
            .into_iter()
            .filter(|&it| all.contains(&it.into())),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_neighbourhood_has_its_own_symmetries() {
        for (rule, count) in [
            ("B3/S23", 8),
            ("B2-a/S12", 8),
            ("B2/S013V", 8),
            ("B2/S34H", 12),
            ("W30", 1),
        ] {
            assert_eq!(
                Symmetry::all_of(rule.parse::<crate::Rule>().unwrap().binary().unwrap()).len(),
                count,
                "{rule}"
            );
        }
    }
}
