//! The menus, the tools and the pattern's name.

use egui::{Align, Context, Key, Label, Layout, RichText, TextWrapMode, TopBottomPanel, Ui, vec2};

use super::controls::{Controls, divider, menu_row};
use super::{icons, style};
use crate::viewer::bindings::{self, Menu};
use crate::viewer::message::{Command, Files};
use crate::viewer::model::{Browse, Explore, Form, Model, Searching, Setting, Tool};
use crate::viewer::words::file_name;

const HEIGHT: f32 = 40.0;
/// The width that the menus and all the tools need side by side.
const ONE_ROW: f32 = 860.0;
const ONE_ROW_ON_A_PHONE: f32 = 690.0;
/// The width of the words alone.
const MENU_TITLES: f32 = 232.0;

/// Returns whether a menu is open.
pub fn show(ctx: &Context, controls: &mut Controls) -> bool {
    use Menu::*;
    let frame = egui::Frame::side_top_panel(&ctx.style());
    let (width, is_phone) = (ctx.screen_rect().width(), style::is_phone(ctx));
    let is_narrow = width
        < if is_phone {
            ONE_ROW_ON_A_PHONE
        } else {
            ONE_ROW
        };
    let height = HEIGHT + if is_narrow { icons::NAMED_HEIGHT } else { 0.0 };
    let frame = frame.inner_margin(vec2(6.0, if is_phone && !is_narrow { 1.0 } else { 6.0 }));
    let panel = TopBottomPanel::top("top bar").exact_height(height);
    let mut is_menu_open = false;
    panel.frame(frame).show(ctx, |ui| {
        ui.spacing_mut().interact_size.y = match is_phone && !is_narrow {
            true => icons::NAMED_HEIGHT,
            false => icons::BUTTON_SIDE,
        };
        ui.spacing_mut().item_spacing.y = 2.0;
        egui::menu::bar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = match is_narrow {
                true => ((ui.available_width() - MENU_TITLES) / 14.0).clamp(1.0, 14.0),
                false if is_phone => 4.0,
                false => 8.0,
            };
            for menu in [File, Edit, Select, Run, View, Explore, Help] {
                ui.menu_button(format!("{menu:?}"), |ui| {
                    is_menu_open = true;
                    // A phone on its side is lower than the longest menu.
                    let room = ctx.screen_rect().height() - HEIGHT - 16.0;
                    let list = egui::ScrollArea::vertical().min_scrolled_height(room);
                    list.max_height(room)
                        .show(ui, |ui| show_menu(ui, menu, controls));
                });
            }
            if is_phone && !is_narrow {
                main_tools(ui, controls);
            } else if !is_narrow {
                tools(ui, controls);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    name(ui, controls.model)
                });
            }
        });
        if is_narrow {
            ui.horizontal(|ui| main_tools(ui, controls));
        }
    });
    is_menu_open
}

fn tighten(ui: &mut Ui) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.x = 4.0;
    if style::is_phone(ui.ctx()) {
        ui.spacing_mut().interact_size.y = 32.0;
    }
}

fn show_menu(ui: &mut Ui, menu: Menu, controls: &mut Controls) {
    for group in bindings::groups(menu) {
        let mut items = |ui: &mut Ui| {
            tighten(ui);
            for binding in &group.bindings {
                controls.menu_item(ui, binding);
                if binding.command == Files::Open.into() {
                    recent_files(ui, controls);
                }
            }
        };
        if group.folded.is_some() {
            submenu(ui, group.title, items);
        } else {
            if ui.min_rect().height() > 0.0 {
                ui.separator();
            }
            items(ui);
        }
    }
    if ui.input(|input| input.key_pressed(Key::Escape)) {
        ui.close_menu();
    }
}

/// A phone has no room beside a menu, so there it unfolds in place.
fn submenu(ui: &mut Ui, title: &str, items: impl FnOnce(&mut Ui)) {
    if !style::is_phone(ui.ctx()) {
        ui.menu_button(style::menu_label(ui, title), items);
        return;
    }
    tighten(ui);
    let id = ui.id().with(title);
    let was_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let row = menu_row(ui, title, if was_open { "−" } else { "+" }, false);
    let is_open = was_open != row.clicked();
    ui.data_mut(|data| data.insert_temp(id, is_open));
    if is_open {
        let items = ui.indent(id, items).response;
        if !was_open {
            items.scroll_to_me(None);
        }
    }
}

fn recent_files(ui: &mut Ui, controls: &mut Controls) {
    let recent = &controls.model.settings.recent_files;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        submenu(ui, "Recent files", |ui| {
            tighten(ui);
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            if !style::is_phone(ui.ctx()) {
                ui.set_min_width(260.0);
            }
            for path in recent {
                let row = menu_row(ui, &file_name(path), "", false);
                let row = row.on_hover_text(path.display().to_string());
                controls.attach_to_menu(row, ui, Files::OpenPaths(vec![path.clone()]));
            }
            ui.separator();
            let row = menu_row(ui, "Clear this list", "", false);
            controls.attach_to_menu(row, ui, Setting::ClearRecentFiles);
        });
    });
}

fn tools(ui: &mut Ui, controls: &mut Controls) {
    ui.spacing_mut().item_spacing.x = 2.0;
    divider(ui);
    controls.button(ui, Browse::Toggle);
    controls.button(ui, Form::Soup);
    controls.button(ui, Command::Clear);
    divider(ui);
    for tool in [
        Tool::Draw,
        Tool::Pick,
        Tool::Select,
        Tool::Pan,
        Tool::Label,
        Tool::Route,
    ] {
        controls.button(ui, Command::UseTool(tool));
    }
    divider(ui);
    controls.button(ui, Command::ToggleHistory);
    controls.button(ui, Explore::ToggleCensus);
    controls.button(ui, Explore::ToggleGraph);
    controls.button(ui, Searching::Toggle);
    divider(ui);
    controls.button(ui, Command::Undo);
    controls.button(ui, Command::Redo);
    ui.add_space(12.0);
}

/// As many as fit on a phone. The others are in the menus.
fn main_tools(ui: &mut Ui, controls: &mut Controls) {
    let commands: [Command; 10] = [
        Browse::Toggle.into(),
        Form::Soup.into(),
        Command::UseTool(Tool::Draw),
        Command::UseTool(Tool::Pick),
        Command::UseTool(Tool::Select),
        Explore::ToggleCensus.into(),
        Explore::ToggleGraph.into(),
        Searching::Toggle.into(),
        Command::Undo,
        Command::Redo,
    ];
    let room = ui.available_width() / commands.len() as f32;
    ui.spacing_mut().interact_size.x = room.floor();
    ui.spacing_mut().item_spacing.x = 0.0;
    for command in commands {
        controls.named_button(ui, command);
    }
}

fn name(ui: &mut Ui, model: &Model) {
    let (palette, board) = (style::palette(ui.ctx()), model.board());
    let (spot, response) = ui.allocate_exact_size(vec2(14.0, 14.0), egui::Sense::hover());
    if model.has_unsaved_work(board) {
        (ui.painter()).circle_filled(spot.center(), 3.0, palette.warning);
        response.on_hover_text("Edited since it was last saved");
    }
    let name = RichText::new(model.title(board)).color(palette.faint);
    let response = ui.add(Label::new(name).truncate());
    if let Some(file) = model.documents.file(board.document()) {
        response.on_hover_text(file.path.display().to_string());
    }
}
