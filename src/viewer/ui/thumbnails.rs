//! Small pictures of patterns, drawn only for the rows in view, and the rows that show them.

use std::collections::HashMap;
use std::time::Duration;

use egui::emath::GuiRounding;
use egui::{
    ColorImage, Context, Id, Label, Response, RichText, Sense, TextureHandle, TextureId,
    TextureOptions, Ui, vec2,
};

use super::style::caption_line;
use crate::Pattern;
use crate::render::{Image, Painter, Theme};
use crate::viewer::model::Film;
use crate::viewer::model::portrait::{self, SIDE, framing};

pub const ROW_HEIGHT: f32 = SIDE + 2.0 * PADDING;
const PADDING: f32 = 4.0;
const MOST_KEPT: usize = 300;
const FRAMES_PER_SECOND: f64 = 12.0;

#[derive(Default)]
pub struct Thumbnails {
    painter: Painter,
    /// The side in pixels and the theme of everything that is kept.
    style: (u32, Theme),
    /// By item, each with the frame of its film that it shows, if any.
    textures: HashMap<u64, (Option<usize>, TextureHandle)>,
    /// The item whose film plays, and when that began.
    playing: Option<(u64, f64)>,
}

impl Thumbnails {
    /// Call before asking for pictures in a pass.
    pub fn begin(&mut self, ctx: &Context, theme: Theme) {
        let style = ((SIDE * ctx.pixels_per_point()).round() as u32, theme);
        if std::mem::replace(&mut self.style, style) != style || self.textures.len() > MOST_KEPT {
            self.textures.clear();
        }
    }

    /// The picture of the pattern with this key, or the present frame of its film if that is playing.
    pub fn of(
        &mut self,
        ctx: &Context,
        key: u64,
        pattern: impl FnOnce() -> Pattern,
        playing: Option<&(u64, Option<Film>)>,
    ) -> TextureId {
        let film = playing.and_then(|(playing, film)| film.as_ref().filter(|_| *playing == key));
        let frame = film.map(|film| self.present_frame(ctx, key, film));
        let kept = self.textures.get(&key);
        if let Some((_, texture)) = kept.filter(|(shown, _)| *shown == frame) {
            return texture.id();
        }
        let (side, theme) = self.style;
        let pattern = pattern();
        let mut cells = pattern.map();
        let mut camera = framing(cells.bounds(), side);
        if let Some((film, frame)) = film.zip(frame) {
            (cells, camera) = (&film.frames[frame], framing(film.area, side));
            camera.travel(film.displacement, film.frames.len() as u64, frame as i128);
        }
        let scene = portrait::scene(cells, &pattern, theme);
        let texture = texture_of(ctx, self.painter.draw(&scene, &camera));
        self.textures.insert(key, (frame, texture.clone()));
        texture.id()
    }

    /// A picture that has been drawn already.
    pub fn of_image(&mut self, ctx: &Context, key: u64, image: &Image) -> TextureId {
        let new = || (None, texture_of(ctx, image));
        self.textures.entry(key).or_insert_with(new).1.id()
    }

    fn present_frame(&mut self, ctx: &Context, key: u64, film: &Film) -> usize {
        let now = ctx.input(|input| input.time);
        self.playing.take_if(|(playing, _)| *playing != key);
        let (_, began) = *self.playing.get_or_insert((key, now));
        if film.frames.len() > 1 {
            ctx.request_repaint_after(Duration::from_secs_f64(0.5 / FRAMES_PER_SECOND));
        }
        ((now - began) * FRAMES_PER_SECOND) as usize % film.frames.len()
    }
}

/// A row of a list: a picture, a name, and some facts under it.
pub fn row(
    ui: &mut Ui,
    id: Id,
    thumbnail: TextureId,
    (name, facts): (String, Vec<String>),
    is_selected: bool,
) -> Response {
    let visuals = ui.visuals().clone();
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(area, id, Sense::CLICK);
    if is_selected {
        (ui.painter()).rect_filled(area, 6.0, visuals.selection.bg_fill);
    } else if response.contains_pointer() {
        (ui.painter()).rect_filled(area, 6.0, visuals.widgets.inactive.weak_bg_fill);
    }
    let picture = area.with_max_x(area.left() + ROW_HEIGHT).shrink(PADDING);
    let picture = picture.round_to_pixels(ui.pixels_per_point());
    egui::Image::new((thumbnail, picture.size())).paint_at(ui, picture);
    let outline = visuals.widgets.noninteractive.bg_stroke;
    (ui.painter()).rect_stroke(picture, 1.0, outline, egui::StrokeKind::Outside);

    let corner = picture.right_top() + vec2(10.0, 8.0);
    let words = egui::Rect::from_min_max(corner, area.max - vec2(PADDING, 0.0));
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(words).id_salt(id));
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.add(Label::new(RichText::new(name).strong()).truncate());
    caption_line(&mut ui, facts.join("  ·  "));
    response
}

pub fn texture_of(ctx: &Context, image: &Image) -> TextureHandle {
    let size = [image.width(), image.height()].map(|side| side as usize);
    let image = ColorImage::from_rgba_premultiplied(size, image.rgba());
    ctx.load_texture("thumbnail", image, TextureOptions::NEAREST)
}
