//! The panels around the board and the marks on it. They read the state and send actions.

mod board;
mod cards;
mod controls;
mod dialogs;
mod explore;
pub mod icons;
mod status_bar;
pub mod style;
mod top_bar;
mod transport;

use crate::render::Theme;
use egui::{Context, Order, Pos2};

use super::Outbox;
use super::bindings::Bindings;
use super::desk::Desk;
use super::state::State;
use board::Board;
use controls::Controls;
pub use dialogs::Dialog;
use dialogs::Dialogs;
pub use style::dialog;

#[derive(Default)]
pub struct Ui {
    theme: Option<Theme>,
    board: Board,
    dialogs: Dialogs,
    is_menu_open: bool,
}

impl Ui {
    pub fn open(&mut self, dialog: Dialog, state: &State) {
        self.dialogs.open(dialog, state);
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        state: &State,
        bindings: &Bindings,
        desk: &mut Desk,
        out: &mut Outbox,
    ) {
        let theme = desk.look().theme;
        if self.theme.replace(theme) != Some(theme) {
            style::apply(ctx, theme);
        }
        let mut controls = Controls {
            state,
            bindings,
            out,
        };
        self.is_menu_open = top_bar::show(ctx, &mut controls, desk);
        status_bar::show(ctx, &mut controls);
        transport::show(ctx, &mut controls);
        desk.show(ctx, state, controls.out);
        if state.shows_census() {
            explore::census::show(ctx, &mut controls);
        }
        if state.shows_graph() {
            explore::graph::show(ctx, &mut controls);
        }
        self.board = Board::show(ctx, &mut controls, theme);
        let taken = cards::show(ctx, &mut controls, &self.board, desk.shows_hint());
        explore::markers::show(ctx, &mut controls, self.board.rect, taken);
        self.dialogs.show(ctx, &mut controls);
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
        let is_inside = self
            .board
            .rect
            .shrink2(egui::vec2(rim, 0.0))
            .contains(point);
        is_inside && !is_covered && !self.has_popup(ctx)
    }

    /// Whether keys are for the panels rather than shortcuts.
    pub fn holds_keyboard(&self, ctx: &Context) -> bool {
        ctx.wants_keyboard_input() || self.has_popup(ctx)
    }

    fn has_popup(&self, ctx: &Context) -> bool {
        self.is_menu_open
            || self.dialogs.is_open()
            || ctx.is_context_menu_open()
            || ctx.memory(|memory| memory.any_popup_open() || memory.top_modal_layer().is_some())
    }
}
