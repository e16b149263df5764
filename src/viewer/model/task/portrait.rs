//! A small square picture of a pattern.

use crate::render::{Camera, Image, Painter, Scene, Theme};
use crate::{CellMap, Pattern, Rect};

/// In points.
pub const SIDE: f32 = 52.0;

/// A camera with this many pixels to a side that shows the area.
pub fn framing(area: Option<Rect>, side: u32) -> Camera {
    let mut camera = Camera::new(side, side);
    if let Some(area) = area {
        camera.fit(area.grown(1), 1.0);
    }
    let scale = camera.scale().min(f64::from(side) / 7.0);
    camera.set_scale(if scale >= 2.0 { scale.floor() } else { scale });
    camera
}

/// The cells are in the colours of `like`.
pub fn scene<'a>(cells: &'a CellMap, like: &Pattern, theme: Theme) -> Scene<'a> {
    let scene = Scene::of_map(cells, like.states()).with_rule(like.rule());
    scene.with_theme(theme).with_grid_lines(false)
}

pub fn of(pattern: &Pattern, side: u32, theme: Theme) -> Image {
    let (cells, mut painter) = (pattern.map(), Painter::new());
    let scene = scene(cells, pattern, theme);
    painter.draw(&scene, &framing(cells.bounds(), side)).clone()
}
