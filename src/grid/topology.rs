//! The shape of the grid: its size, and what lies beyond its edges.

use super::{COORDINATE_LIMIT, Cell, Rect};

const LARGEST_SIDE: u32 = 2_000_000_000;

/// One of the two pairs of opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// The top and bottom edges, which run along x.
    Horizontal,
    /// The left and right edges, which run along y.
    Vertical,
}

/// What a cell on the edge of a bounded grid sees beyond it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Dead cells.
    Dead,
    /// The opposite edge: a torus, or a tube if one side is infinite.
    Wrap,
    /// A torus on which whatever crosses one pair of edges also moves along them.
    Shifted {
        /// The pair of edges that is joined with a shift.
        edges: Axis,
        /// How far right or down a ship lands that leaves by the bottom or right edge.
        shift: i64,
    },
    /// A Klein bottle: one pair of edges is joined with a twist.
    Klein {
        /// The pair of edges that is twisted.
        edges: Axis,
        /// Whether the twisted edges are also shifted by one cell. Only edges of even length are.
        shifted: bool,
    },
    /// A cross-surface: both pairs of edges are joined with a twist.
    CrossSurface,
    /// A sphere: the top edge is joined to the left, and the bottom edge to the right.
    Sphere,
}

/// A grid that cannot exist, or a grid suffix that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct TopologyError {
    pub(super) message: String,
}

impl TopologyError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
        }
    }
}

/// The unbounded plane, or a bounded grid centred on the origin as in Golly.
///
/// It is read from and written as Golly's rule suffix, without the colon:
///
/// ```
/// use sparselife::{Edges, Rect, Topology};
///
/// let torus: Topology = "T4,5".parse()?;
/// assert_eq!(torus, Topology::bounded(4, 5, Edges::Wrap)?);
/// assert_eq!(Some(torus.area()), Rect::new(-2, -2, 4, 5));
/// # Ok::<(), sparselife::TopologyError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Topology {
    width: u32,
    height: u32,
    edges: Edges,
}

impl Default for Topology {
    fn default() -> Self {
        Self::UNBOUNDED
    }
}

impl Topology {
    /// The plane without edges.
    pub const UNBOUNDED: Self = Self {
        width: 0,
        height: 0,
        edges: Edges::Dead,
    };

    /// A grid of `width` by `height` cells, each up to 2,000,000,000. With dead or wrapping
    /// edges a size may be 0, which makes that side infinite.
    pub fn bounded(width: u64, height: u64, edges: Edges) -> Result<Self, TopologyError> {
        let side = |size: u64| {
            u32::try_from(size)
                .ok()
                .filter(|&size| size <= LARGEST_SIDE)
                .ok_or_else(|| {
                    TopologyError::new(format!(
                        "a side of {size} is over the limit of 2,000,000,000 cells"
                    ))
                })
        };
        let (width, height) = (side(width)?, side(height)?);
        let length = |axis: Axis| {
            i64::from(if axis == Axis::Horizontal {
                width
            } else {
                height
            })
        };
        let edges = match edges {
            Edges::Dead | Edges::Wrap if width == 0 && height == 0 => return Ok(Self::UNBOUNDED),
            Edges::Dead | Edges::Wrap => edges,
            Edges::Shifted { shift: 0, .. } => {
                return Self::bounded(width.into(), height.into(), Edges::Wrap);
            }
            _ if width == 0 || height == 0 => {
                return Err(TopologyError::new(
                    "only dead edges and an unshifted torus allow an infinite side (a size of 0)",
                ));
            }
            Edges::Sphere if width != height => {
                return Err(TopologyError::new(format!(
                    "a sphere must be square, not {width}×{height}"
                )));
            }
            Edges::Shifted { edges, shift } => match shift % length(edges) {
                0 => Edges::Wrap,
                shift => Edges::Shifted { edges, shift },
            },
            Edges::Klein { edges, shifted } => Edges::Klein {
                edges,
                shifted: shifted && length(edges) % 2 == 0,
            },
            Edges::CrossSurface | Edges::Sphere => edges,
        };
        Ok(Self {
            width,
            height,
            edges,
        })
    }

    /// Whether the grid has any edge.
    pub fn is_bounded(self) -> bool {
        self != Self::UNBOUNDED
    }

    /// The number of columns, unless it is infinite.
    pub fn width(self) -> Option<u64> {
        (self.width > 0).then_some(self.width.into())
    }

    /// The number of rows, unless it is infinite.
    pub fn height(self) -> Option<u64> {
        (self.height > 0).then_some(self.height.into())
    }

    /// What lies beyond the edges; `None` for the unbounded plane.
    pub fn edges(self) -> Option<Edges> {
        self.is_bounded().then_some(self.edges)
    }

    /// The cells of the grid. An infinite side reaches the coordinate limit.
    pub fn area(self) -> Rect {
        let span = |size: u32| match i64::from(size) {
            0 => (-COORDINATE_LIMIT, COORDINATE_LIMIT),
            size => (-(size / 2), size - 1 - size / 2),
        };
        let ((left, right), (top, bottom)) = (span(self.width), span(self.height));
        Rect::from_corners((left, top), (right, bottom))
    }

    /// Whether the cell is on the grid. An infinite side has no end here, not even the
    /// coordinate limit, so that reaching the limit is noticed and not taken for a dead edge.
    pub(crate) fn holds(self, cell: Cell) -> bool {
        let area = self.area();
        (self.width == 0 || (area.left()..=area.right()).contains(&cell.x))
            && (self.height == 0 || (area.top()..=area.bottom()).contains(&cell.y))
    }

    /// The places off the grid, and within `reach` of it, at which this cell is seen. A sphere shows
    /// its cells only one step outside.
    pub(crate) fn images(self, cell: Cell, reach: u64) -> Vec<Cell> {
        let (width, height, area) = (i64::from(self.width), i64::from(self.height), self.area());
        let mut images = Vec::new();
        for (right, down) in (0..9).map(|place| (place % 3 - 1, place / 3 - 1)) {
            let Some(seen) = self.resolve(cell.offset(right * width, down * height)) else {
                continue;
            };
            // A twist undoes itself, and a shift is undone by the opposite one.
            let back = |at: i64, seen: i64, first: i64, size: i64| match size {
                0 => at,
                _ => (2 * at - seen - first).rem_euclid(size) + first,
            };
            let unshifted = Cell::new(
                back(cell.x, seen.x, area.left(), width),
                back(cell.y, seen.y, area.top(), height),
            );
            images.extend([seen, unshifted].map(|it| it.offset(right * width, down * height)));
            if self.edges == Edges::Sphere {
                images.extend([
                    Cell::new(cell.y + right, cell.x + down),
                    cell.offset(right, down),
                ]);
            }
        }
        let shown = area.grown(if self.edges == Edges::Sphere {
            1
        } else {
            reach
        });
        images.retain(|&image| {
            !self.holds(image) && shown.contains(image) && self.resolve(image) == Some(cell)
        });
        images.sort_unstable();
        images.dedup();
        images
    }

    /// The cell that is seen at `position`, which lies on the grid or one step outside it; `None`
    /// beyond a dead edge. Unless the grid is a sphere, the position may be any distance outside.
    pub(crate) fn resolve(self, position: Cell) -> Option<Cell> {
        if self.holds(position) {
            return Some(position);
        }
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let (u, v) = (position.x + width / 2, position.y + height / 2);
        let (u_outside, v_outside) = (!(0..width).contains(&u), !(0..height).contains(&v));
        let is_odd_lap =
            |at: i64, size: i64| at.checked_div_euclid(size).is_some_and(|lap| lap % 2 != 0);
        let (u_twisted, v_twisted) = (is_odd_lap(u, width), is_odd_lap(v, height));
        let mirrored = |flip: bool, at: i64, last: i64| if flip { last - at } else { at };
        let (u, v) = match self.edges {
            Edges::Dead => return None,
            Edges::Wrap => (u, v),
            Edges::Shifted {
                edges: Axis::Horizontal,
                shift,
            } => (u + shift * v.div_euclid(height), v),
            Edges::Shifted {
                edges: Axis::Vertical,
                shift,
            } => (u, v + shift * u.div_euclid(width)),
            Edges::Klein {
                edges: Axis::Horizontal,
                shifted,
            } => (mirrored(v_twisted, u, width - 1 - i64::from(shifted)), v),
            Edges::Klein {
                edges: Axis::Vertical,
                shifted,
            } => (u, mirrored(u_twisted, v, height - 1 - i64::from(shifted))),
            Edges::CrossSurface => (
                mirrored(v_twisted, u, width - 1),
                mirrored(u_twisted, v, height - 1),
            ),
            Edges::Sphere if u_outside && v_outside => {
                (u.clamp(0, width - 1), v.clamp(0, width - 1))
            }
            Edges::Sphere => (v.clamp(0, width - 1), u.clamp(0, width - 1)),
        };
        let wrapped = |at: i64, size: i64| at.checked_rem_euclid(size).unwrap_or(at) - size / 2;
        Some(Cell::new(wrapped(u, width), wrapped(v, height)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen_at(grid: &str, x: i64, y: i64) -> Option<(i64, i64)> {
        let topology: Topology = grid.parse().unwrap();
        let corner = topology.area().top_left();
        let cell = topology.resolve(corner.offset(x, y))?;
        Some((cell.x - corner.x, cell.y - corner.y))
    }

    #[test]
    fn each_kind_of_edge_shows_the_right_cell() {
        assert_eq!(seen_at("P8,6", 8, 2), None);
        assert_eq!(seen_at("T8,6", -1, 6), Some((7, 0)));
        assert_eq!(seen_at("T8+2,6", 7, 6), Some((1, 0)));
        assert_eq!(seen_at("T8,6-1", -1, 5), Some((7, 0)));
        assert_eq!(seen_at("K8*,6", 1, -1), Some((6, 5)));
        assert_eq!(seen_at("K8,6*+1", 8, 5), Some((0, 5)));
        assert_eq!(seen_at("C8,6", -1, -1), Some((0, 0)));
        assert_eq!(seen_at("S6", 2, -1), Some((0, 2)));
        assert_eq!(seen_at("S6", 6, 1), Some((1, 5)));
        assert_eq!(seen_at("S6", 6, -1), Some((5, 0)));
    }

    #[test]
    fn a_tube_wraps_one_axis_only() {
        let tube: Topology = "T0,4".parse().unwrap();
        assert_eq!(tube.resolve(Cell::new(-99, 2)), Some(Cell::new(-99, -2)));
    }
}

#[test]
fn the_images_of_a_cell_are_all_the_places_that_show_it() {
    for (suffix, reach) in [
        ("T7,5", 3),
        ("T7+2,5", 3),
        ("T7,5-1", 3),
        ("K6*+1,5", 3),
        ("K7,5*", 3),
        ("C7,5", 3),
        ("S5", 1),
        ("T1,1", 1),
        ("P7,5", 3),
    ] {
        let grid: Topology = suffix.parse().unwrap();
        let cells = |area: Rect| {
            (area.left()..=area.right())
                .flat_map(move |x| (area.top()..=area.bottom()).map(move |y| Cell::new(x, y)))
        };
        for cell in cells(grid.area()) {
            let shows_it = |&place: &Cell| place != cell && grid.resolve(place) == Some(cell);
            assert_eq!(
                grid.images(cell, reach),
                Vec::from_iter(cells(grid.area().grown(reach)).filter(shows_it)),
                "{suffix}"
            );
        }
    }
}
