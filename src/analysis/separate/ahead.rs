//! Finds what lies ahead of rectangles that all move in one direction.
//!
//! A cell's *lane* is its position across that direction, which the motion does not change. Its
//! *distance* is its position along it. With those as x and y, whatever a rectangle can reach lies
//! in a narrow strip below it, and a tree that is split only by lane finds that in a few looks.

use super::rect_tree::{RectTree, Split};
use crate::grid::{Budget, COORDINATE_LIMIT, Rect, StepError};

/// Rectangles that stand still, filed for others that move past them.
pub(crate) struct Lanes<T> {
    direction: (i64, i64),
    tree: RectTree<T>,
}

impl<T> Lanes<T> {
    pub(crate) fn new(
        items: impl Iterator<Item = (Rect, T)>,
        direction: (i64, i64),
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let items = items.map(|(area, item)| (project(area, direction), item));
        let tree = RectTree::new(items.collect(), Split::Width, budget)?;
        Ok(Self { direction, tree })
    }

    /// Every item that the moving rectangle will overlap, and a few that it only comes near.
    pub(crate) fn ahead_of(&self, area: Rect) -> impl Iterator<Item = &T> {
        let start = project(area, self.direction);
        let strip = Rect::from_corners(start.top_left(), (start.right(), COORDINATE_LIMIT));
        self.tree
            .search(move |other| other.intersection(strip).is_some())
    }
}

/// The lanes and the distances of a rectangle's cells.
fn project(area: Rect, (dx, dy): (i64, i64)) -> Rect {
    let place = |x: i64, y: i64| {
        let lane = i128::from(x) * i128::from(dy) - i128::from(y) * i128::from(dx);
        // Lanes beyond the limit are merged, which only adds items that are near misses.
        let lane = lane.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let distance = match dx.abs() >= dy.abs() {
            true => x * dx.signum(),
            false => y * dy.signum(),
        };
        (lane, distance)
    };
    let (left, top, right, bottom) = (area.left(), area.top(), area.right(), area.bottom());
    let falling = Rect::from_corners(place(left, top), place(right, bottom));
    falling.union(Rect::from_corners(place(left, bottom), place(right, top)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::object::Velocity;
    use crate::analysis::separate::Sweep;

    #[test]
    fn what_is_ahead_is_found_and_little_else() {
        let corner = |n: i64| (n * 7919 % 1009 - 500, n * n % 1013 - 500);
        let area = |n: i64| Rect::from_corners(corner(n), corner(n)).grown(n as u64 % 4);
        let sweep = |n, step| Sweep {
            area: area(n),
            velocity: Velocity::new(step, 1),
        };
        for direction in [(1, 0), (0, -1), (1, 1), (-1, 1), (2, -1), (-1, -3)] {
            let items = (0..1000).map(|n| (area(n), n));
            let lanes = Lanes::new(items, direction, &Budget::default()).unwrap();
            for ship in (0..1000).step_by(37) {
                let found: Vec<i64> = lanes.ahead_of(area(ship)).copied().collect();
                // A thousandth of a step at a time leaves no room for rounding.
                let mut slow = sweep(ship, direction);
                slow.velocity.period = 1000;
                let is_hit = |&other: &i64| slow.overlap(sweep(other, (0, 0))).is_some();
                let hits: Vec<i64> = (0..1000).filter(is_hit).collect();
                assert!(hits.iter().all(|hit| found.contains(hit)), "{direction:?}");
                assert!(found.len() <= hits.len() + 3, "{direction:?}");
            }
        }
    }
}
