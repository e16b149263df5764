//! Small pictures of patterns, drawn only for the rows in view, and one that moves.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::render::{Camera, Painter, Scene, Theme};
use crate::{CellSet, Options, Pattern, Progress, Rect, Universe};
use egui::{ColorImage, TextureHandle, TextureId, TextureOptions};

use crate::viewer::task::Task;

const MOST_KEPT: usize = 300;
const MOST_FRAMES: usize = 120;
const FRAMES_PER_SECOND: f64 = 12.0;
/// A film ends early rather than keep the pointer waiting.
const FILMING_TIME: Duration = Duration::from_millis(250);
const FILMING_MEMORY: usize = 64 << 20;

#[derive(Default)]
pub struct Thumbnails {
    painter: Painter,
    /// The side in pixels and the theme of everything that is kept.
    style: (u32, Theme),
    /// By item, each with the pass in which it was last shown.
    stills: HashMap<u64, (TextureHandle, u64)>,
    playing: Option<Playing>,
}

struct Playing {
    item: u64,
    filming: Task<Film>,
    /// With the time at which it began to play.
    film: Option<(Film, f64)>,
    texture: Option<TextureHandle>,
    last_pass: u64,
}

/// The first generations of a pattern, or exactly one period if it has a short one.
struct Film {
    frames: Vec<CellSet>,
    /// How far the pattern moves over all the frames.
    displacement: (i64, i64),
    area: Option<Rect>,
}

impl Film {
    fn shoot(pattern: &Pattern, progress: &Progress) -> Self {
        let options = Options::new()
            .with_threads(1)
            .with_memory_limit(FILMING_MEMORY);
        let mut universe = Universe::with_options(pattern, options);
        let (first, started) = (pattern.cells(), Instant::now());
        let mut film = Self {
            frames: vec![first.clone()],
            displacement: (0, 0),
            area: first.bounds(),
        };
        let Some(start) = film.area else { return film };
        while film.frames.len() < MOST_FRAMES
            && started.elapsed() < FILMING_TIME
            && universe.step_with(1, progress).is_ok()
        {
            let cells = universe.cells();
            if let Some(now) = cells.bounds()
                && cells
                    .moved_to(start.top_left())
                    .is_ok_and(|moved| moved == *first)
            {
                film.displacement = (now.left() - start.left(), now.top() - start.top());
                if film.displacement == (0, 0) {
                    film.area = film
                        .frames
                        .iter()
                        .filter_map(CellSet::bounds)
                        .reduce(Rect::union);
                }
                return film;
            }
            film.frames.push(cells);
        }
        // What grows needs room to be seen doing it.
        film.area = Some(start.grown(6));
        film
    }
}

impl Thumbnails {
    /// Call before asking for pictures in a pass.
    pub fn begin(&mut self, ctx: &egui::Context, side: f32, theme: Theme) {
        let style = ((side * ctx.pixels_per_point()).round() as u32, theme);
        let is_fresh = |pass: u64| pass + 1 >= ctx.cumulative_pass_nr();
        if std::mem::replace(&mut self.style, style) != style {
            self.stills.clear();
        } else if self.stills.len() > MOST_KEPT {
            self.stills.retain(|_, (_, pass)| is_fresh(*pass));
        }
        self.playing.take_if(|playing| !is_fresh(playing.last_pass));
    }

    pub fn still(&mut self, ctx: &egui::Context, item: u64, pattern: &Pattern) -> TextureId {
        let (texture, pass) = self.stills.entry(item).or_insert_with(|| {
            let camera = framing(pattern.cells().bounds(), self.style.0);
            let image = picture(&mut self.painter, pattern.cells(), &camera, self.style.1);
            (
                ctx.load_texture("thumbnail", image, TextureOptions::NEAREST),
                0,
            )
        });
        *pass = ctx.cumulative_pass_nr();
        texture.id()
    }

    /// The present frame of the pattern's film, which plays for as long as this is called.
    pub fn moving(&mut self, ctx: &egui::Context, item: u64, pattern: &Pattern) -> TextureId {
        self.playing.take_if(|playing| playing.item != item);
        let playing = self.playing.get_or_insert_with(|| {
            let pattern = pattern.clone();
            Playing {
                item,
                filming: Task::spawn(move |progress| Film::shoot(&pattern, progress)),
                film: None,
                texture: None,
                last_pass: 0,
            }
        });
        playing.last_pass = ctx.cumulative_pass_nr();
        let now = ctx.input(|input| input.time);
        if let Some(film) = playing.filming.poll() {
            playing.film = Some((film, now));
        }
        if playing
            .film
            .as_ref()
            .is_none_or(|(film, _)| film.frames.len() > 1)
        {
            ctx.request_repaint_after(Duration::from_secs_f64(0.5 / FRAMES_PER_SECOND));
        }
        let Some((film, began)) = &playing.film else {
            return self.still(ctx, item, pattern);
        };
        let frame = ((now - began) * FRAMES_PER_SECOND) as usize % film.frames.len();
        let mut camera = framing(film.area, self.style.0);
        camera.travel(film.displacement, film.frames.len() as u64, frame as i128);
        let image = picture(
            &mut self.painter,
            &film.frames[frame],
            &camera,
            self.style.1,
        );
        match &mut playing.texture {
            Some(texture) => {
                texture.set(image, TextureOptions::NEAREST);
                texture.id()
            }
            none => none
                .insert(ctx.load_texture("film", image, TextureOptions::NEAREST))
                .id(),
        }
    }
}

fn framing(area: Option<Rect>, side: u32) -> Camera {
    let mut camera = Camera::new(side, side);
    if let Some(area) = area {
        camera.fit(area.grown(1), 1.0);
    }
    let scale = camera.scale().min(f64::from(side) / 7.0);
    camera.set_scale(if scale >= 2.0 { scale.floor() } else { scale });
    camera
}

fn picture(painter: &mut Painter, cells: &CellSet, camera: &Camera, theme: Theme) -> ColorImage {
    let scene = Scene::new(cells).with_theme(theme).with_grid_lines(false);
    let image = painter.draw(&scene, camera);
    let size = [image.width(), image.height()].map(|side| side as usize);
    ColorImage::from_rgba_premultiplied(size, image.rgba())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ship_is_filmed_for_one_period_by_a_camera_that_keeps_up() {
        let glider = CellSet::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap();
        let film = Film::shoot(&Pattern::new(glider), &Progress::new());
        assert_eq!((film.frames.len(), film.displacement), (4, (1, 1)));
    }
}
