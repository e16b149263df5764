//! Where a picture looks, and how closely.
//!
//! A float cannot tell neighbouring cells apart near 2^62, so the centre is a fixed-point number:
//! whole cells and 40 binary places. Floats only ever hold distances from the centre, which are
//! small wherever single cells can be seen.

use crate::grid::{COORDINATE_LIMIT, Cell, Rect};

const FRACTION_BITS: u32 = 40;
const ONE_CELL: i128 = 1 << FRACTION_BITS;
/// Further than any view reaches, and small enough to add to a centre.
const FARTHEST_MOVE: f64 = (1_u128 << 120) as f64;

/// A view of the plane, so many pixels wide and high, that is exact at any coordinates.
///
/// Pixel positions run right and down from the view's top-left corner; the middle of the first
/// pixel is (0.5, 0.5). The centre stays within the coordinate limit, and a move by a value that
/// is not a number does nothing.
///
/// ```
/// use sparselife::{Cell, render::Camera};
///
/// let far = Cell::new(1 << 61, -(1 << 61));
/// let mut camera = Camera::new(800, 600);
/// camera.centre_on(far);
/// camera.set_scale(10.0);
/// assert_eq!(camera.cell_at(410.0, 300.0), Some(Cell::new(far.x + 1, far.y)));
/// assert_eq!(camera.pixel_of(far), (395.0, 295.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(super) x: Span,
    pub(super) y: Span,
    scale: f64,
}

/// The view along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    centre: i128,
    pub(super) pixels: u32,
}

impl Span {
    fn move_to(&mut self, centre: i128) {
        let limit = i128::from(COORDINATE_LIMIT) * ONE_CELL;
        self.centre = centre.clamp(-limit, limit + ONE_CELL - 1);
    }

    fn move_by(&mut self, cells: f64) {
        self.move_to(self.centre + to_fixed(cells));
    }

    fn middle(self) -> f64 {
        f64::from(self.pixels) / 2.0
    }

    pub(super) fn cell_at(self, pixel: f64, scale: f64) -> i128 {
        (self.centre + to_fixed((pixel - self.middle()) / scale)) >> FRACTION_BITS
    }

    /// Where the cell begins.
    pub(super) fn pixel_of(self, cell: i128, scale: f64) -> f64 {
        (cell * ONE_CELL - self.centre) as f64 / ONE_CELL as f64 * scale + self.middle()
    }
}

fn to_fixed(cells: f64) -> i128 {
    (cells * ONE_CELL as f64)
        .clamp(-FARTHEST_MOVE, FARTHEST_MOVE)
        .round() as i128
}

impl Camera {
    /// The closest zoom, in pixels per cell.
    pub const MAX_SCALE: f64 = 256.0;
    /// The farthest zoom, at which the whole plane is 128 pixels wide.
    pub const MIN_SCALE: f64 = 1.0 / (1_u64 << 56) as f64;
    /// The most pixels along either side of a view.
    pub const MAX_SIDE: u32 = 16_384;

    /// A view of this many pixels, centred on the corner of cell (0, 0) at 8 pixels per cell.
    pub fn new(width: u32, height: u32) -> Self {
        let span = Span {
            centre: 0,
            pixels: 1,
        };
        let mut camera = Self {
            x: span,
            y: span,
            scale: 8.0,
        };
        camera.resize(width, height);
        camera
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.x.pixels, self.y.pixels)
    }

    /// Changes the size about the centre. Each side is kept from 1 to [`Self::MAX_SIDE`].
    pub fn resize(&mut self, width: u32, height: u32) {
        self.x.pixels = width.clamp(1, Self::MAX_SIDE);
        self.y.pixels = height.clamp(1, Self::MAX_SIDE);
    }

    /// Pixels per cell.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Zooms about the centre, as far as [`Self::MIN_SCALE`] and [`Self::MAX_SCALE`] allow.
    pub fn set_scale(&mut self, pixels_per_cell: f64) {
        if pixels_per_cell.is_nan() {
            return;
        }
        let scale = pixels_per_cell.clamp(Self::MIN_SCALE, Self::MAX_SCALE);
        // Rounding errors must not keep a series of zooms from returning to a crisp scale.
        let crisp = if scale >= 1.0 {
            scale.round()
        } else {
            scale.log2().round().exp2()
        };
        let is_crisp = (scale / crisp - 1.0).abs() < 1e-9;
        self.scale = if is_crisp { crisp } else { scale };
    }

    /// Multiplies the scale by `factor`, keeping what is at this pixel position in place.
    pub fn zoom_at(&mut self, x: f64, y: f64, factor: f64) {
        let before = self.scale;
        self.set_scale(before * factor);
        let shrinkage = before.recip() - self.scale.recip();
        self.x.move_by((x - self.x.middle()) * shrinkage);
        self.y.move_by((y - self.y.middle()) * shrinkage);
    }

    /// Drags the picture right and down by this many pixels.
    pub fn pan(&mut self, dx: f64, dy: f64) {
        self.x.move_by(-dx / self.scale);
        self.y.move_by(-dy / self.scale);
    }

    /// Moves the camera right and down by whole cells.
    pub fn move_by(&mut self, dx: i64, dy: i64) {
        self.travel((dx, dy), 1, 1);
    }

    /// Moves the camera as far as a ship goes in `generations` (backwards if negative), when the
    /// ship moves by `displacement` every `period`.
    ///
    /// The result is within 2^-40 of a cell however long the journey. To follow a ship without
    /// adding up even that, keep the camera from the start and move a copy of it for each frame.
    /// A period of 0 moves nothing.
    pub fn travel(&mut self, displacement: (i64, i64), period: u64, generations: i128) {
        if period == 0 {
            return;
        }
        let period = i128::from(period);
        for (span, cells) in [(&mut self.x, displacement.0), (&mut self.y, displacement.1)] {
            let distance = generations.saturating_mul(cells.into());
            let whole = distance.div_euclid(period).clamp(-1 << 64, 1 << 64);
            let part = distance.rem_euclid(period) * ONE_CELL / period;
            span.move_to(span.centre + whole * ONE_CELL + part);
        }
    }

    /// The cell at the centre of the view.
    pub fn centre(&self) -> Cell {
        let [x, y] = [self.x, self.y].map(|span| (span.centre >> FRACTION_BITS) as i64);
        Cell::new(x, y)
    }

    /// Puts the middle of the cell at the centre of the view.
    pub fn centre_on(&mut self, cell: impl Into<Cell>) {
        let cell = cell.into();
        self.centre_on_area(Rect::from_corners(cell, cell));
    }

    /// Puts the middle of the rectangle at the centre of the view.
    pub fn centre_on_area(&mut self, area: Rect) {
        let middle =
            |first: i64, last: i64| (i128::from(first) + i128::from(last) + 1) * ONE_CELL / 2;
        self.x.move_to(middle(area.left(), area.right()));
        self.y.move_to(middle(area.top(), area.bottom()));
    }

    /// Centres the rectangle and zooms until it fills the view, but for `margin` pixels all round.
    pub fn fit(&mut self, area: Rect, margin: f64) {
        let room = |span: Span| (f64::from(span.pixels) - 2.0 * margin).max(1.0);
        self.centre_on_area(area);
        self.set_scale(f64::min(
            room(self.x) / area.width() as f64,
            room(self.y) / area.height() as f64,
        ));
    }

    /// The camera part of the way to `target`, from 0 (here) to 1 (exactly there), for gliding.
    /// The scale changes by equal factors, and the size is the target's.
    #[must_use]
    pub fn towards(&self, target: &Self, part: f64) -> Self {
        let mut camera = *target;
        if part >= 1.0 || part.is_nan() {
            return camera;
        }
        let part = part.max(0.0);
        camera.set_scale(self.scale * (target.scale / self.scale).powf(part));
        // Moving in step with the width of the view keeps one point of the picture still.
        let widening = self.scale.recip() - target.scale.recip();
        let remaining = if (widening * self.scale).abs() > 1e-6 {
            (camera.scale.recip() - target.scale.recip()) / widening
        } else {
            1.0 - part
        };
        for (span, start) in [(&mut camera.x, self.x), (&mut camera.y, self.y)] {
            span.move_by((start.centre - span.centre) as f64 / ONE_CELL as f64 * remaining);
        }
        camera
    }

    /// The cell at a pixel position, in view or not; `None` beyond the coordinate limit.
    pub fn cell_at(&self, x: f64, y: f64) -> Option<Cell> {
        let (x, y) = (self.x.cell_at(x, self.scale), self.y.cell_at(y, self.scale));
        Rect::from_sides(x, y, x, y).map(Rect::top_left)
    }

    /// The cell at a pixel position, or the nearest one within the coordinate limit.
    pub fn nearest_cell(&self, x: f64, y: f64) -> Cell {
        let limit = i128::from(COORDINATE_LIMIT);
        let along = |span: Span, pixel| span.cell_at(pixel, self.scale).clamp(-limit, limit) as i64;
        Cell::new(along(self.x, x), along(self.y, y))
    }

    /// The pixel position of the cell's top-left corner, in view or not.
    pub fn pixel_of(&self, cell: impl Into<Cell>) -> (f64, f64) {
        let Cell { x, y } = cell.into();
        (
            self.x.pixel_of(x.into(), self.scale),
            self.y.pixel_of(y.into(), self.scale),
        )
    }

    /// The pixel positions of the rectangle's outline: left, top, right and bottom.
    pub fn pixels_of(&self, area: Rect) -> [f64; 4] {
        let (left, top) = self.pixel_of(area.top_left());
        let (right, bottom) = self.pixel_of((area.right() + 1, area.bottom() + 1));
        [left, top, right, bottom]
    }

    /// The cells that are in view.
    pub fn visible(&self) -> Rect {
        // The right and bottom edges belong to the next pixel.
        let end = |span: Span| f64::from(span.pixels) - 1e-6;
        Rect::from_corners(
            self.nearest_cell(0.0, 0.0),
            self.nearest_cell(end(self.x), end(self.y)),
        )
    }
}
