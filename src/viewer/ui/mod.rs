//! All of egui: the panels around the board, the marks on it and the dialogs.
//!
//! They read the model and send commands. All that is kept here is what a half-filled form or a
//! texture needs.

mod board;
mod controls;
mod dialogs;
mod fonts;
mod form;
mod icons;
mod inspector;
mod labels;
mod library;
mod markers;
mod overlays;
mod pens;
mod side;
mod status_bar;
mod style;
mod tabs;
mod thumbnails;
mod top_bar;
mod transport;

use egui::{Context, Order, Pos2, Vec2};

use super::message::Command;
use super::model::{Browse, DocumentId, Model};
use crate::render::Theme;
use board::BoardArea;
use controls::Controls;

#[derive(Default)]
pub struct Panels {
    pub fonts: fonts::Fonts,
    theme: Option<Theme>,
    board: BoardArea,
    library: library::Panel,
    inspector: inspector::Inspector,
    /// The document on show and the number of the floating paste, in the last frame.
    in_hand: Option<(DocumentId, Option<u64>)>,
    dialogs: dialogs::Drafts,
    is_menu_open: bool,
}

impl Panels {
    /// Draws the model, and returns what the user has asked for.
    pub fn show(&mut self, ctx: &Context, model: &Model) -> Vec<Command> {
        let theme = model.settings.look().theme;
        if self.theme.replace(theme) != Some(theme) {
            style::apply(ctx, theme);
        }
        let sizes = floating_sizes(ctx);
        let sent = Vec::new();
        let mut controls = Controls { model, sent };
        self.is_menu_open = top_bar::show(ctx, &mut controls);
        status_bar::show(ctx, &mut controls);
        transport::show(ctx, &mut controls);
        self.make_way_on_a_phone(ctx, &mut controls);
        self.library.show(ctx, &mut controls);
        // A phone has room for one sheet.
        if !(style::is_phone(ctx) && model.libraries.is_open()) {
            self.inspector.show(ctx, &mut controls);
        }
        if model.tabs.all().len() > 1 {
            tabs::show(ctx, &mut controls);
        }
        self.board = BoardArea::show(ctx, &mut controls, &self.board);
        labels::show(ctx, &mut controls, &self.board);
        let taken = overlays::show(ctx, &mut controls, &self.board);
        markers::show(ctx, &mut controls, self.board.rect, taken);
        self.dialogs.show(ctx, &mut controls);
        self.fonts.ask_for_missing(ctx, &mut controls);
        // egui places a notice or dialog by its size in the frame before, so a new size needs one more.
        if floating_sizes(ctx) != sizes {
            ctx.request_repaint();
        }
        controls.sent
    }

    /// The library would hide what has just been opened or stamped from it.
    fn make_way_on_a_phone(&mut self, ctx: &Context, controls: &mut Controls) {
        let model = controls.model;
        let (document, paste) = (model.board().document(), model.paster.number());
        let is_new = (self.in_hand.replace((document, paste)))
            .is_some_and(|(old, old_paste)| old != document || paste > old_paste);
        if is_new && style::is_phone(ctx) && model.libraries.is_open() {
            controls.send(Browse::Toggle);
        }
    }

    /// The board's top-left corner, in physical pixels.
    pub fn board_corner(&self) -> Pos2 {
        self.board.corner()
    }

    /// Whether a click at this point is for the board, with nothing over it or waiting to close.
    pub fn is_board_at(&self, ctx: &Context, point: Pos2) -> bool {
        let is_covered =
            (ctx.layer_id_at(point)).is_some_and(|layer| layer.order != Order::Background);
        // The rim is left to the handles of the panels beside it.
        let rim = ctx.style().interaction.resize_grab_radius_side;
        let inside = self.board.rect.shrink2(egui::vec2(rim, 0.0));
        inside.contains(point) && !is_covered && !self.has_popup(ctx)
    }

    /// Whether keys are for the panels rather than shortcuts.
    pub fn holds_keyboard(&self, ctx: &Context) -> bool {
        ctx.wants_keyboard_input() || self.has_popup(ctx)
    }

    pub fn shows_dialog(&self) -> bool {
        self.dialogs.is_open()
    }

    fn has_popup(&self, ctx: &Context) -> bool {
        self.is_menu_open
            || self.dialogs.is_open()
            || ctx.is_context_menu_open()
            || ctx.memory(|memory| memory.any_popup_open() || memory.top_modal_layer().is_some())
    }
}

fn floating_sizes(ctx: &Context) -> Vec<Vec2> {
    ctx.memory(|memory| {
        let areas = (memory.layer_ids()).filter_map(|layer| memory.area_rect(layer.id));
        areas.map(|area| area.size()).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::viewer::model::{Documents, Opening, Source, Tab};
    use crate::viewer::timeline::Snapshot;

    /// Draws frames until none is asked for, as the window does, and finds the text in the last.
    fn place_of(text: &str, panels: &mut Panels, ctx: &Context, model: &Model) -> Pos2 {
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, Vec2::splat(900.0))),
            ..Default::default()
        };
        let last = (0..100)
            .map(|_| ctx.run(input.clone(), |ctx| _ = panels.show(ctx, model)))
            .find(|_| !ctx.has_requested_repaint());
        let place = (last.unwrap().shapes.into_iter()).find_map(|clipped| match clipped.shape {
            egui::Shape::Text(shape) if shape.galley.text() == text => Some(shape.pos),
            _ => None,
        });
        place.unwrap()
    }

    #[test]
    fn a_message_that_arrives_without_input_does_not_cover_the_timeline() {
        let opening = Opening::new(Snapshot::measure(Default::default()), Source::File);
        let mut documents = Documents::default();
        let tab = Tab::new(documents.new_id(), &opening, None);
        let mut model = Model::new(tab, documents, Default::default(), Default::default());
        let (mut panels, ctx) = (Panels::default(), Context::default());
        for text in ["One", "Two", "Three"] {
            model.cx.warn(text);
            let place = place_of(text, &mut panels, &ctx, &model);
            assert!(panels.board.rect.contains(place), "{text} is at {place}");
        }
    }
}
