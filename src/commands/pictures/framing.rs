//! Which cells a picture shows, and at what size.

use crate::commands::front::Front;
use crate::commands::values::Size;
use crate::render::Camera;
use crate::{Rect, States, Universe};

/// Cells of empty space around what is shown by default.
const MARGIN: u64 = 2;
/// Left to itself, a picture has whole pixels for each cell, up to this many...
const USUAL_CELL_SIZE: f64 = 16.0;
/// ...and so few that its longer side is no more than this.
const USUAL_SIDE: f64 = 960.0;
/// The longest side that is chosen unasked, for a still picture and for a film.
const LARGE_SIDES: (f64, f64) = (4096.0, 1024.0);
const MOST_PIXELS: f64 = (1 << 25) as f64;
const MOST_PIXELS_IN_ALL_FRAMES: f64 = (1_u64 << 31) as f64;

/// The fields are the options of the same names.
#[derive(Clone, Copy, Default)]
pub struct Framing {
    pub region: Option<Rect>,
    pub cell_size: Option<f64>,
    pub size: Option<Size>,
}

/// The grid, if it is small enough to be the natural subject of a picture.
pub(super) fn whole_grid(universe: &Universe) -> Option<Rect> {
    let grid = universe.topology().area();
    (grid.width().max(grid.height()) as f64 <= LARGE_SIDES.1).then_some(grid)
}

/// The rectangle around the live cells, and any envelope, marks and walls.
pub(super) fn all_that_shows(universe: &Universe) -> Option<Rect> {
    match universe.states() {
        States::Two => universe.bounds(),
        _ => universe.map().bounds(),
    }
}

impl Framing {
    /// A camera on the region, or else on `subject`, for a still picture or so many frames.
    pub(super) fn camera(
        &self,
        subject: Option<Rect>,
        frames: Option<u32>,
        front: &dyn Front,
    ) -> Camera {
        let subject = subject.unwrap_or(Rect::from_corners((0, 0), (0, 0)));
        let margin = MARGIN.max(subject.width().max(subject.height()) / 50);
        let region = self.region.unwrap_or(subject.grown(margin));
        let cells = [region.width(), region.height()].map(|side| side as f64);
        let size = self
            .size
            .map(|size| [size.width as f64, size.height as f64]);

        let longer = cells[0].max(cells[1]);
        let large = if frames.is_some() {
            LARGE_SIDES.1
        } else {
            LARGE_SIDES.0
        };
        let scale = match (self.cell_size, size) {
            (Some(scale), _) => scale,
            (None, Some([width, height])) => crisp(
                (width / cells[0])
                    .min(height / cells[1])
                    .min(Camera::MAX_SCALE),
            ),
            (None, None) => (USUAL_SIDE / longer)
                .floor()
                .clamp(1.0, USUAL_CELL_SIZE)
                .min(large / longer),
        };
        let wanted = scale;
        let scale = scale.clamp(Camera::MIN_SCALE, Camera::MAX_SCALE);

        let pixels = size.unwrap_or(cells.map(|side| (side * scale).max(1.0)));
        let most_pixels =
            MOST_PIXELS.min(MOST_PIXELS_IN_ALL_FRAMES / f64::from(frames.unwrap_or(1)));
        let shrinkage = (f64::from(Camera::MAX_SIDE) / pixels[0].max(pixels[1]))
            .min((most_pixels / (pixels[0] * pixels[1])).sqrt())
            .min(1.0);
        let scale = if shrinkage < 1.0 {
            crisp(scale * shrinkage)
        } else {
            scale
        };
        let [width, height] = match size {
            Some(size) => size.map(|side| (side * shrinkage).ceil() as u32),
            None => cells.map(|side| (side * scale - 1e-6).ceil() as u32),
        };
        let mut camera = Camera::new(width, height);
        camera.set_scale(scale);
        camera.centre_on_area(region);
        if scale < wanted || (scale < 1.0 && self.cell_size.is_none() && size.is_none()) {
            let ratio = match scale >= 1.0 {
                true => format!("{scale} pixels for each cell"),
                false => format!("{:.1} cells for each pixel", scale.recip()),
            };
            front.note(&format!("the picture is scaled down to {ratio} across"));
        }
        camera
    }
}

/// The scale, rounded down to whole pixels for each cell if that loses little.
fn crisp(scale: f64) -> f64 {
    if scale.floor() >= 0.75 * scale {
        scale.floor()
    } else {
        scale
    }
}
