//! The library browser: a side panel that finds a pattern, to open it or stamp it into the scene.

mod rows;
mod sources;

use egui::{Align, Context, Key, Layout, Modifiers, ScrollArea, TextEdit, Ui};

use super::controls::{Controls, menu_row};
use super::style::{caption, is_narrow, is_phone};
use super::thumbnails::{ROW_HEIGHT, Thumbnails};
use super::{form, side};
use crate::number::grouped;
use crate::viewer::message::{Command, Files};
use crate::viewer::model::{Browse, Filter, Order, Origin, THIS_STREAM, Use};

const LEAST_ROOMY_HEIGHT: f32 = 560.0;

#[derive(Default)]
pub struct Panel {
    /// The passes for which it has been open.
    passes: u8,
    toggles: u64,
    /// The key of the selected row that was last scrolled to.
    scrolled_to: Option<u64>,
    thumbnails: Thumbnails,
}

impl Panel {
    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) {
        let (model, libraries) = (controls.model, &controls.model.libraries);
        if !libraries.is_open() {
            return *self = Self::default();
        }
        if std::mem::replace(&mut self.toggles, libraries.toggles()) != libraries.toggles() {
            self.passes = 0;
        }
        self.passes = self.passes.saturating_add(1);
        (self.thumbnails).begin(ctx, model.settings.look().theme);
        let screen = ctx.screen_rect().size();
        let panel = egui::SidePanel::left("library")
            .default_width((screen.x / 5.0).clamp(280.0, 360.0))
            .width_range(260.0..=(screen.x / 2.0).max(260.0));
        // A phone on its side, or with its keyboard up, has room only for the list and the buttons.
        let is_low = screen.y < LEAST_ROOMY_HEIGHT;
        let details_height = match is_narrow(ctx) {
            _ if is_low => 42.0,
            true => 112.0,
            false => (screen.y / 4.0).clamp(160.0, 210.0),
        };
        side::show(
            ctx,
            "library",
            panel,
            if is_low { 1.0 } else { 0.68 },
            |ui| {
                ui.add_space(6.0);
                controls.heading(ui, Browse::Toggle, heading);
                self.search_field(ui, controls);
                if !is_low || libraries.filter().origin.is_some() {
                    sources::show(ui, controls, is_low);
                }
                ui.add_space(2.0);
                if let Some(item) = libraries.items().get(libraries.selected()) {
                    egui::TopBottomPanel::bottom("library details")
                        .exact_height(details_height)
                        .frame(egui::Frame::NONE.inner_margin(egui::Margin::symmetric(0, 8)))
                        .show_inside(ui, |ui| rows::details(ui, controls, item, is_low));
                }
                if !is_low {
                    show_progress(ui, controls);
                }
                match libraries.items() {
                    [] => show_why_empty(ui, controls),
                    _ => self.list(ui, controls),
                }
            },
        );
    }

    fn search_field(&self, ui: &mut Ui, controls: &mut Controls) {
        let (libraries, id) = (&controls.model.libraries, egui::Id::new("library search"));
        let (mut down, mut up, mut wanted) = (0, 0, None);
        if ui.memory(|memory| memory.has_focus(id)) {
            let presses =
                |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
            down = presses(Modifiers::NONE, Key::ArrowDown);
            up = presses(Modifiers::NONE, Key::ArrowUp);
            let uses = [
                (Modifiers::COMMAND, Use::OpenInTab),
                (Modifiers::SHIFT, Use::Stamp),
                (Modifiers::NONE, Use::Open),
            ];
            wanted = uses.into_iter().find(|it| presses(it.0, Key::Enter) > 0);
        }
        let (mut filter, mut selected) = (libraries.filter().clone(), libraries.selected());
        let field =
            TextEdit::singleline(&mut filter.words).hint_text("A name, p46 gun, reflector 90…");
        let field = field.id(id).desired_width(f32::INFINITY);
        let field = field.margin(egui::Margin::symmetric(8, 5)).show(ui);
        if filter != *libraries.filter() {
            controls.send(Browse::Filter(filter));
            selected = 0;
        }
        if down != up {
            controls.send(Browse::Select((selected + down).saturating_sub(up)));
        }
        let is_escaped =
            field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
        if is_escaped && libraries.is_reading(&controls.model.cx) {
            controls.send(Command::Cancel);
        }
        if let Some((_, wanted)) = wanted {
            field.response.surrender_focus();
            controls.send(Browse::Take(wanted));
        } else if self.passes == 1 {
            // With no wait, the key that opened the panel would be typed into the field.
            ui.ctx().request_repaint();
        } else if self.passes == 2 && !libraries.is_revealed() && !is_phone(ui.ctx()) {
            // On a phone, that would bring up a keyboard over the list.
            form::focus(ui, field);
        }
    }

    /// Only the rows in view are laid out, so the length of the list costs nothing.
    fn list(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let libraries = &controls.model.libraries;
        let (items, selected, mut pointed) = (libraries.items(), libraries.selected(), None);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.visuals_mut().clip_rect_margin = 0.0;
        let list = ScrollArea::vertical().id_salt("library rows");
        let list = list.auto_shrink(false).animated(false);
        list.show_rows(ui, ROW_HEIGHT, items.len(), |ui, in_view| {
            let key = items.get(selected).map(|item| item.key);
            if std::mem::replace(&mut self.scrolled_to, key) != key {
                let rows_down = selected as f32 - in_view.start as f32;
                let corner = ui.cursor().min + egui::vec2(0.0, rows_down * ROW_HEIGHT);
                let row = egui::Rect::from_min_size(corner, egui::vec2(1.0, ROW_HEIGHT));
                ui.scroll_to_rect(row, None);
                ui.ctx().request_repaint();
            }
            for index in in_view {
                let item = &items[index];
                let pattern = || item.entry().pattern().clone();
                let texture = self
                    .thumbnails
                    .of(ui.ctx(), item.key, pattern, libraries.playing());
                let row = rows::row(ui, item, index == selected, texture);
                if row.contains_pointer() {
                    pointed = Some(item.key);
                }
                if row.clicked() || row.middle_clicked() {
                    controls.send(Browse::Select(index));
                }
                if row.middle_clicked() {
                    controls.send(Browse::Take(Use::OpenInTab));
                } else if row.double_clicked() {
                    controls.send(Browse::Take(Use::Open));
                }
            }
        });
        if pointed != libraries.playing().map(|(key, _)| *key) {
            controls.send(Browse::Point(pointed));
        }
    }
}

fn heading(ui: &mut Ui, controls: &mut Controls) {
    let libraries = &controls.model.libraries;
    ui.heading("Library");
    match libraries.is_reading(&controls.model.cx) {
        true => ui.spinner(),
        false => caption(ui, grouped(libraries.items().len())),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.menu_button("Add", |ui| {
            for (label, command) in [
                ("A library or pattern file…", Files::AddFile),
                ("A folder of patterns…", Files::AddFolder),
                ("The selection or the board…", Files::SaveToLibrary),
            ] {
                controls.attach_to_menu(ui.button(label), ui, command);
            }
        });
        ui.menu_button("Sort", |ui| choose_order(ui, controls));
    });
}

fn choose_order(ui: &mut Ui, controls: &mut Controls) {
    let filter = controls.model.libraries.filter();
    for (order, label) in [
        (Order::BestMatch, "Best match"),
        (Order::Name, "Name"),
        (Order::Kind, "Kind"),
        (Order::Period, "Period"),
        (Order::Speed, "Speed"),
        (Order::Cells, "Cells"),
    ] {
        let row = menu_row(ui, label, "", order == filter.order);
        controls.attach_to_menu(
            row,
            ui,
            Browse::Filter(Filter {
                order,
                ..filter.clone()
            }),
        );
    }
}

fn show_progress(ui: &mut Ui, controls: &mut Controls) {
    let libraries = &controls.model.libraries;
    let Some((known, total)) = libraries.progress_of_index() else {
        return;
    };
    let panel = egui::TopBottomPanel::bottom("library progress");
    let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(0, 5));
    panel.frame(frame).show_inside(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            caption(
                ui,
                format!("Identified {} of {}", grouped(known), grouped(total)),
            );
            let label = if libraries.has_stopped_indexing() {
                "Go on"
            } else {
                "Stop"
            };
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                controls.attach(ui.small_button(label), Browse::ToggleIndexing);
            });
        });
        ui.add(egui::ProgressBar::new(known as f32 / total as f32).desired_height(3.0));
    });
}

fn show_why_empty(ui: &mut Ui, controls: &Controls) {
    let libraries = &controls.model.libraries;
    let filter = libraries.filter();
    let reason = match filter.origin {
        _ if libraries.is_reading(&controls.model.cx) => "Reading…",
        Some(Origin::Own(_)) if filter.words.is_empty() && cfg!(browser) => {
            "Nothing here yet. Select something on the board, and choose File > Save to a library."
        }
        Some(Origin::Own(_)) if filter.words.is_empty() => {
            "Nothing here yet. Select something on the board and press Ctrl+B, or put pattern files in this folder."
        }
        _ if filter.words.contains(THIS_STREAM)
            && controls.model.needs_of_libraries().stream.is_none() =>
        {
            "Press F3 and click a gun, to say which stream."
        }
        _ if libraries.progress_of_index().is_some() => "No pattern matches so far.",
        _ => "No pattern matches.",
    };
    ui.add_space(24.0);
    ui.vertical_centered(|ui| caption(ui, reason));
}
