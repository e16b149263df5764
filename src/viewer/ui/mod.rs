//! All of egui: the panels around the board, the marks on it and the dialogs.
//!
//! They read the model and send commands. All that is kept here is what a half-filled form or a
//! texture needs.

mod board;
mod cards;
mod controls;
mod dialogs;
mod explore;
mod fonts;
mod form;
mod icons;
mod library;
mod status_bar;
mod style;
mod tabs;
mod top_bar;
mod transport;

use egui::{Context, Order, Pos2};

use super::message::Command;
use super::model::Model;
use crate::render::Theme;
use board::BoardArea;
use controls::Controls;

#[derive(Default)]
pub struct Panels {
    pub fonts: fonts::Fonts,
    theme: Option<Theme>,
    board: BoardArea,
    library: library::Panel,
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
        let sent = Vec::new();
        let mut controls = Controls { model, sent };
        self.is_menu_open = top_bar::show(ctx, &mut controls);
        status_bar::show(ctx, &mut controls);
        transport::show(ctx, &mut controls);
        self.library.show(ctx, &mut controls);
        if model.tabs.all().len() > 1 {
            tabs::show(ctx, &mut controls);
        }
        if model.tab().explorer.census.is_open {
            explore::census::show(ctx, &mut controls);
        }
        if model.tab().explorer.graph.is_open {
            explore::graph::show(ctx, &mut controls);
        }
        self.board = BoardArea::show(ctx, &mut controls);
        let taken = cards::show(ctx, &mut controls, &self.board);
        explore::markers::show(ctx, &mut controls, self.board.rect, taken);
        self.dialogs.show(ctx, &mut controls);
        self.fonts.ask_for_missing(ctx, &mut controls);
        controls.sent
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
