//! How two ships lie to each other.
//!
//! A ship moves in jumps, so it is measured by the middle of its box, averaged over a period. That point
//! moves evenly, is the same whichever way the ship is turned, and is an exact fraction.

use crate::analysis::{Analyser, Object};
use crate::grid::{Budget, Cell};
use crate::pattern::{CellSet, Pattern};

/// A number of cells or generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction {
    pub numerator: i128,
    /// At least 1, and with no factor of the numerator.
    pub denominator: u64,
}

/// How a second ship differs from a first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// If their lanes are parallel: how far the second is to the right of the first, as the first sees
    /// it. Diagonal lanes count in half diagonals, and others in cells.
    pub lane: Option<Fraction>,
    /// The generations by which the second is later: on the way, if they keep pace, and otherwise at the
    /// place where their lanes cross.
    pub time: Option<Fraction>,
    pub is_diagonal: bool,
    /// If both are gliders.
    pub is_same_colour: Option<bool>,
}

impl Fraction {
    fn new(numerator: i128, denominator: i128) -> Option<Self> {
        let (mut common, mut rest) = (denominator.abs(), numerator.abs());
        while rest != 0 {
            (common, rest) = (rest, common % rest);
        }
        Some(Self {
            numerator: numerator.checked_div(common * denominator.signum())?,
            denominator: u64::try_from(denominator.abs() / common).ok()?,
        })
    }
}

/// The line that a ship's middle flies along, as the value that it keeps of x − y, x + y, x or y. An oblique ship has none.
pub fn line_of(ship: &Object) -> Option<(&'static str, Fraction)> {
    let (Cell { x: dx, y: dy }, [x, y]) = (ship.step(), middle(ship));
    let (name, value) = match (dx, dy) {
        (0, _) => ("x", x),
        (_, 0) => ("y", y),
        _ if dx == dy => ("x − y", x - y),
        _ if dx == -dy => ("x + y", x + y),
        _ => return None,
    };
    Some((name, Fraction::new(value, 2 * i128::from(ship.period()))?))
}

impl Difference {
    /// That of the two ships which the pattern is, if it is. One with a cell among `first` comes first.
    pub fn within(pattern: &Pattern, first: &CellSet, budget: &Budget) -> Option<Self> {
        const MOST_CELLS: u128 = 2000;
        let population = Some(pattern.cells().population()).filter(|&cells| cells <= MOST_CELLS)?;
        let mut ships = Analyser::new().within(budget).ships_in(pattern).ok()?;
        ships.sort_by_key(|ship| !ship.list().iter().any(|&cell| first.contains(cell)));
        match &ships[..] {
            [first, second] if first.population() + second.population() == population => {
                Self::between(first, second)
            }
            _ => None,
        }
    }

    /// `None` unless both move. They are of one generation.
    pub fn between(first: &Object, second: &Object) -> Option<Self> {
        /// This keeps the products below within 128 bits.
        const LONGEST_PERIOD: i64 = 256;
        let ships = [first, second];
        if ships
            .iter()
            .any(|ship| !ship.velocity().is_moving() || ship.period() > LONGEST_PERIOD)
        {
            return None;
        }
        let [p, q] = ships.map(|ship| i128::from(ship.period()));
        let [u, v] = ships.map(|ship| [ship.step().x, ship.step().y].map(i128::from));
        let ([ax, ay], [bx, by]) = (middle(first), middle(second));
        // From the first to the second, times `scale`.
        let (way, scale) = ([bx * p - ax * q, by * p - ay * q], 2 * p * q);
        let cross = |a: [i128; 2], b: [i128; 2]| a[0] * b[1] - a[1] * b[0];
        let dot = |a: [i128; 2], b: [i128; 2]| a[0] * b[0] + a[1] * b[1];
        let is_parallel = cross(u, v) == 0;
        let time = match is_parallel {
            true if u.map(|step| step * q) == v.map(|step| step * p) => {
                Fraction::new(-dot(way, u) * p, dot(u, u) * scale)
            }
            true => None,
            false => Fraction::new(cross(way, u) * q - cross(way, v) * p, cross(u, v) * scale),
        };
        Some(Self {
            lane: is_parallel
                .then(|| Fraction::new(cross(u, way), u[0].abs().max(u[1].abs()) * scale))
                .flatten(),
            time,
            is_diagonal: u[0].abs() == u[1].abs(),
            is_same_colour: first
                .colour()
                .zip(second.colour())
                .map(|(ours, theirs)| ours == theirs),
        })
    }
}

/// Where the ship's middle is now, times twice its period.
fn middle(ship: &Object) -> [i128; 2] {
    let boxes = (0..ship.period()).map(|time| ship.bounds_after(time));
    let sides = boxes.map(|area| [[area.left(), area.right()], [area.top(), area.bottom()]]);
    let step = [ship.step().x, ship.step().y];
    // The average over a period belongs to the middle of that period.
    [0, 1].map(|axis| {
        let sum: i128 = sides
            .clone()
            .flat_map(|sides| sides[axis])
            .map(i128::from)
            .sum();
        sum - i128::from(step[axis] * (ship.period() - 1))
    })
}
