//! Puts a picture together: the cells, what is off the grid, overlays, and grid lines.

use std::io::Write;
use std::ops::Range;

use super::bands::bands;
use super::bins::{Bins, Ruler};
use super::bitmap::{self, ALIVE};
use super::camera::Camera;
use super::far::FarPainter;
use super::image::{Image, PictureError};
use super::png::PngWriter;
use super::resample::{self, HARD_EDGE_SCALE, Palette};
use super::scene::Scene;
use super::theme::{Colour, Colours};
use crate::grid::{Progress, Rect};

/// Grid lines fade in from `HARD_EDGE_SCALE` to this many pixels per cell.
const FULL_GRID_SCALE: f64 = 10.0;
const MAJOR_GRID_SPACING: i128 = 10;

/// Draws scenes. The cost follows the pixels and not the population; keep one painter for many
/// frames, and it reuses its memory.
pub struct Painter {
    bins: Bins,
    far: FarPainter,
    image: Image,
}

impl Default for Painter {
    fn default() -> Self {
        Self::new()
    }
}

impl Painter {
    /// A painter that has drawn nothing yet.
    pub fn new() -> Self {
        Self {
            bins: Bins::default(),
            far: FarPainter::default(),
            image: Image::new(),
        }
    }

    /// The scene as the camera sees it.
    pub fn draw(&mut self, scene: &Scene<'_>, camera: &Camera) -> &Image {
        self.draw_rows(scene, camera, 0..camera.size().1)
    }

    /// Writes what [`draw`](Self::draw) gives as a PNG file. It takes a few megabytes however large
    /// the picture is, and stops if `progress` is cancelled.
    pub fn write_png(
        &mut self,
        scene: &Scene<'_>,
        camera: &Camera,
        out: impl Write,
        progress: &Progress,
    ) -> Result<(), PictureError> {
        let mut png = PngWriter::new(out, camera.size())?;
        for band in bands(camera.size()) {
            for row in self.draw_rows(scene, camera, band).rows() {
                progress.yield_point()?;
                png.add_row(row)?;
            }
        }
        Ok(png.finish()?)
    }

    /// What was drawn last.
    pub(super) fn image(&self) -> &Image {
        &self.image
    }

    /// These rows of the picture, as an image of their own.
    pub(super) fn draw_rows(
        &mut self,
        scene: &Scene<'_>,
        camera: &Camera,
        rows: Range<u32>,
    ) -> &Image {
        let (colours, grid) = (scene.colours(), scene.topology.area());
        self.image.resize((camera.size().0, rows.end - rows.start));
        if camera.scale() < 1.0 {
            self.far.paint(scene, camera, rows.clone(), &mut self.image);
            self.shade_outside(grid, camera, rows.start, &colours);
            self.far.overlay(scene, camera, rows, &mut self.image);
            return &self.image;
        }

        self.bins.reset(camera, rows.clone(), scene.cells.corner());
        if let Some(map) = scene.map.filter(|_| scene.states.are_many()) {
            bitmap::fill_with_states(&mut self.bins, map);
        } else {
            let layers = bitmap::Layers {
                earlier: &scene.earlier(),
                map: scene.map,
                active: scene.activity,
            };
            bitmap::fill(&mut self.bins, scene.cells, layers);
        }
        let palette = Palette::new(|byte| (scene.cell_colour(byte, &colours), 1.0));
        resample::paint(&self.bins, &palette, &mut self.image);
        if scene.grid_lines {
            self.draw_grid_lines(camera, &colours);
        }
        self.shade_outside(grid, camera, rows.start, &colours);

        for &(cells, colour, opacity) in &scene.overlays {
            bitmap::fill(&mut self.bins, cells, bitmap::Layers::default());
            let palette = Palette::new(|byte| (colour, opacity * f32::from(byte >= ALIVE)));
            resample::overlay(&self.bins, &palette, &mut self.image);
        }
        &self.image
    }

    /// Tints the first row and column of pixels of each cell.
    fn draw_grid_lines(&mut self, camera: &Camera, colours: &Colours) {
        let strength = (camera.scale() - HARD_EDGE_SCALE) / (FULL_GRID_SCALE - HARD_EDGE_SCALE);
        if strength <= 0.0 {
            return;
        }
        let weight = (strength.min(1.0) * 256.0) as u16;
        let tint = |pixel: &mut [u8; 4], is_major: bool| {
            let line = if is_major {
                colours.major_grid
            } else {
                colours.grid
            };
            for (channel, line) in pixel.iter_mut().zip(line) {
                *channel =
                    ((u16::from(*channel) * (256 - weight) + u16::from(line) * weight) >> 8) as u8;
            }
        };
        let columns = grid_lines(self.bins.columns, self.image.width());
        let mut rows = grid_lines(self.bins.rows, self.image.height())
            .into_iter()
            .peekable();
        for (y, row) in self.image.rows_mut().enumerate() {
            let row = row.as_chunks_mut::<4>().0;
            let across = rows
                .next_if(|&(at, _)| at == y)
                .map(|(_, is_major)| is_major);
            if let Some(is_major) = across {
                row.iter_mut().for_each(|pixel| tint(pixel, is_major));
            }
            for &(x, is_major) in &columns {
                if across.is_none() || is_major {
                    tint(&mut row[x], is_major);
                }
            }
        }
    }

    /// Paints over everything off the grid, with a line just outside its edge.
    fn shade_outside(&mut self, grid: Rect, camera: &Camera, first_row: u32, colours: &Colours) {
        let [mut left, mut top, mut right, mut bottom] = camera.pixels_of(grid);
        if camera.scale() < 1.0 {
            // Bins at the edge reach beyond it, and a tiny grid must still show its cells.
            (left, top, right, bottom) = (left - 1.0, top - 1.0, right + 1.0, bottom + 1.0);
        }
        let [left, top, right, bottom] =
            [left, top, right, bottom].map(|edge| (edge - 0.5).ceil() as i64);
        let width = i64::from(self.image.width());
        let fill = |row: &mut [u8], from: i64, to: i64, [red, green, blue]: Colour| {
            let [from, to] = [from, to].map(|x| x.clamp(0, width) as usize);
            row.as_chunks_mut().0[from..to].fill([red, green, blue, 255]);
        };
        let (before, after) = (left.saturating_sub(1), right.saturating_add(1));
        for (y, row) in (i64::from(first_row)..).zip(self.image.rows_mut()) {
            if (top..bottom).contains(&y) {
                fill(row, 0, before, colours.outside);
                fill(row, before, left, colours.border);
                fill(row, right, after, colours.border);
                fill(row, after, width, colours.outside);
            } else {
                fill(row, 0, width, colours.outside);
                if y + 1 == top || y == bottom {
                    fill(row, before, after, colours.border);
                }
            }
        }
    }
}

/// The first pixel of each cell that begins in view, and whether its line is a major one.
fn grid_lines(cells: Ruler, pixels: u32) -> Vec<(usize, bool)> {
    (0..cells.count)
        .filter_map(|cell| {
            let edge = cells.start + (cells.skipped + cell) as f64 * cells.pitch;
            let pixel = (edge - 0.5).ceil() - f64::from(cells.first_pixel);
            let is_major = (cells.first_cell + cell as i128) % MAJOR_GRID_SPACING == 0;
            (0.0..f64::from(pixels))
                .contains(&pixel)
                .then_some((pixel as usize, is_major))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Edges, Topology};
    use crate::pattern::{CellMap, CellSet};
    use crate::render::History;
    use crate::rule::{State, States};

    #[test]
    fn bands_make_up_the_whole_picture_at_any_zoom() {
        let soup = |density, seed| {
            CellSet::soup(Rect::from_corners((-700, -500), (600, 500)), density, seed).unwrap()
        };
        let (cells, thin) = (soup(0.3, 1), soup(0.0005, 2));
        let mut history = History::new();
        history.record(0, &soup(0.3, 3));
        history.record(1, &cells);
        let busy = Scene::new(&cells).with_history(&history).with_trails(true);
        let bounded = Topology::bounded(900, 700, Edges::Dead).unwrap();
        let marked = CellMap::from(soup(0.03, 4)).with_state(&thin, State::MARKED_DEAD);
        let scenes = [
            Scene::of_map(&marked, States::History).with_activity(&thin),
            busy.with_overlay(&thin, [255, 0, 0], 0.5),
            Scene::new(&thin).with_topology(bounded),
        ];
        let mut camera = Camera::new(90, 101);
        for scale in [0.004, 0.03, 0.1, 0.25, 0.7, 1.0, 1.3, 4.0, 6.5, 11.0, 70.0] {
            camera.set_scale(scale);
            for scene in &scenes {
                let whole = Painter::new().draw(scene, &camera).clone();
                for height in [1, 7, 64] {
                    let (mut painter, mut joined) = (Painter::new(), Vec::new());
                    for top in (0..101).step_by(height as usize) {
                        let rows = top..(top + height).min(101);
                        joined.extend_from_slice(painter.draw_rows(scene, &camera, rows).rgba());
                    }
                    assert!(
                        joined == whole.rgba(),
                        "{height} rows at a scale of {scale}"
                    );
                }
            }
        }
    }
}
