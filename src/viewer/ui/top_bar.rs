//! The menus, the tools and the pattern's name.

use egui::{Align, Context, Key, Label, Layout, RichText, TopBottomPanel, Ui, vec2};

use super::controls::{Controls, divider};
use super::{Dialog, style};
use crate::viewer::bindings::{Group, Menu};
use crate::viewer::desk::{self, Desk};
use crate::viewer::state::{Command, Explore, State, Tool};

const HEIGHT: f32 = 40.0;

/// Returns whether a menu is open.
pub fn show(ctx: &Context, controls: &mut Controls, desk: &mut Desk) -> bool {
    let frame = egui::Frame::side_top_panel(&ctx.style()).inner_margin(vec2(6.0, 6.0));
    let panel = TopBottomPanel::top("top bar")
        .exact_height(HEIGHT)
        .frame(frame);
    let mut is_menu_open = false;
    panel.show(ctx, |ui| {
        ui.spacing_mut().interact_size.y = super::icons::BUTTON_SIDE;
        egui::menu::bar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 8.0;
            for (menu, title) in Menu::ALL {
                ui.menu_button(title, |ui| {
                    is_menu_open = true;
                    show_menu(ui, menu, controls, desk);
                });
            }
            tools(ui, controls, desk);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                name(ui, controls.state);
            });
        });
    });
    is_menu_open
}

fn show_menu(ui: &mut Ui, menu: Menu, controls: &mut Controls, desk: &mut Desk) {
    let tighten = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.x = 4.0;
    };
    tighten(ui);
    let groups: Vec<&Group> = controls.bindings.groups(menu).collect();
    // Quit stays last, below whatever the desk adds.
    let (groups, last) = groups.split_at(groups.len() - usize::from(menu == Menu::File));
    let show_group = |ui: &mut Ui, controls: &mut Controls, group: &Group| {
        let mut items = |ui: &mut Ui| {
            tighten(ui);
            for binding in &group.bindings {
                controls.menu_item(ui, binding);
            }
        };
        if group.folded.is_some() {
            ui.menu_button(style::menu_label(ui, group.title), items);
        } else {
            if ui.min_rect().height() > 0.0 {
                ui.separator();
            }
            items(ui);
        }
    };
    groups
        .iter()
        .for_each(|group| show_group(ui, controls, group));
    desk.extend_menu(menu, ui, controls.out);
    last.iter()
        .for_each(|group| show_group(ui, controls, group));
    if ui.input(|input| input.key_pressed(Key::Escape)) {
        ui.close_menu();
    }
}

fn tools(ui: &mut Ui, controls: &mut Controls, desk: &Desk) {
    ui.spacing_mut().item_spacing.x = 2.0;
    divider(ui);
    controls.toggle(ui, desk::Command::ToggleLibrary, desk.is_library_open());
    controls.button(ui, Dialog::Soup);
    controls.button(ui, Command::Clear);
    divider(ui);
    for tool in [Tool::Draw, Tool::Pick, Tool::Select, Tool::Pan] {
        controls.button(ui, Command::UseTool(tool));
    }
    divider(ui);
    controls.button(ui, Explore::ToggleCensus);
    controls.button(ui, Explore::ToggleGraph);
    divider(ui);
    controls.button(ui, Command::Undo);
    controls.button(ui, Command::Redo);
    ui.add_space(12.0);
}

fn name(ui: &mut Ui, state: &State) {
    let (palette, path) = (style::palette(ui.ctx()), state.path());
    let file =
        (path.as_deref().and_then(|path| path.file_name())).map(|name| name.to_string_lossy());
    let name = (state.pattern().info().name.as_deref()).or(file.as_deref());
    let name: String = (name.unwrap_or("Untitled").chars().take(200))
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect();
    let (spot, response) = ui.allocate_exact_size(vec2(14.0, 14.0), egui::Sense::hover());
    if state.has_unsaved_work() {
        ui.painter()
            .circle_filled(spot.center(), 3.0, palette.warning);
        response.on_hover_text("Edited since it was last saved");
    }
    let response = ui.add(Label::new(RichText::new(name).color(palette.faint)).truncate());
    if let Some(path) = &path {
        response.on_hover_text(path.display().to_string());
    }
}
