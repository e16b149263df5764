//! The moving pictures of well-known rules, in the rule dialog.

use std::time::Duration;

use egui::{Align2, Sense, Stroke, StrokeKind, TextStyle, TextureHandle, Ui, Vec2, vec2};

use crate::Rule;
use crate::render::{Camera, Painter, Theme};
use crate::viewer::model::{EXHIBITS, Exhibit, portrait};
use crate::viewer::ui::thumbnails::texture_of;
use crate::viewer::ui::{form, style};

const SIDE: f32 = 72.0;
const CAPTION_HEIGHT: f32 = 17.0;
const SECONDS_PER_STEP: f64 = 0.1;

#[derive(Default)]
pub struct Gallery {
    /// One more is made in each frame, until there are all.
    exhibits: Vec<Option<(Exhibit, TextureHandle)>>,
    stepped_at: f64,
    painter: Painter,
}

impl Gallery {
    /// Gives the rule that was clicked.
    pub fn show(&mut self, ui: &mut Ui, theme: Theme, typed: Option<Rule>) -> Option<Rule> {
        self.keep_up(ui, theme);
        let columns = ((form::width(ui) + 4.0) / (SIDE + 4.0)) as usize;
        let gap = (form::width(ui) - columns as f32 * SIDE) / (columns - 1) as f32;
        let mut clicked = None;
        for (row, captions) in EXHIBITS.chunks(columns).enumerate() {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = gap.floor();
                for (place, (caption, _)) in (row * columns..).zip(captions) {
                    let exhibit = self.exhibits.get(place).and_then(Option::as_ref);
                    clicked = clicked.or(show_one(ui, caption, exhibit, typed));
                }
            });
        }
        clicked
    }

    fn keep_up(&mut self, ui: &Ui, theme: Theme) {
        let side = (SIDE * ui.pixels_per_point()).round() as u32;
        let mut draw = |Exhibit { pattern, .. }: &Exhibit| {
            let mut camera = Camera::new(side, side);
            camera.fit(pattern.topology().area(), 1.0);
            let scene = portrait::scene(pattern.map(), pattern, theme);
            texture_of(ui.ctx(), self.painter.draw(&scene, &camera))
        };
        let now = ui.input(|input| input.time);
        if let Some((_, rule)) = EXHIBITS.get(self.exhibits.len()) {
            self.exhibits.push(Exhibit::new(rule).map(|exhibit| {
                let texture = draw(&exhibit);
                (exhibit, texture)
            }));
            return ui.ctx().request_repaint();
        }
        if now >= self.stepped_at + SECONDS_PER_STEP {
            self.stepped_at = now;
            for (exhibit, texture) in self.exhibits.iter_mut().flatten() {
                exhibit.step();
                *texture = draw(exhibit);
            }
        }
        (ui.ctx()).request_repaint_after(Duration::from_secs_f64(SECONDS_PER_STEP));
    }
}

fn show_one(
    ui: &mut Ui,
    caption: &str,
    exhibit: Option<&(Exhibit, TextureHandle)>,
    typed: Option<Rule>,
) -> Option<Rule> {
    let (area, response) = ui.allocate_exact_size(vec2(SIDE, SIDE + CAPTION_HEIGHT), Sense::CLICK);
    let (picture, palette) = (
        egui::Rect::from_min_size(area.min, Vec2::splat(SIDE)),
        style::palette(ui.ctx()),
    );
    let (font, ink) = (
        TextStyle::Small.resolve(ui.style()),
        ui.visuals().text_color(),
    );
    (ui.painter()).text(
        area.center_bottom(),
        Align2::CENTER_BOTTOM,
        caption,
        font,
        ink,
    );
    let (Exhibit { rule, .. }, texture) = exhibit?;
    egui::Image::new((texture.id(), picture.size())).paint_at(ui, picture);
    let outline = match response.hovered() || typed == Some(*rule) {
        true => Stroke::new(2.0, palette.accent),
        false => Stroke::new(1.0, palette.line),
    };
    (ui.painter()).rect_stroke(picture, 1.0, outline, StrokeKind::Inside);
    response
        .on_hover_text(rule.to_string())
        .clicked()
        .then_some(*rule)
}
