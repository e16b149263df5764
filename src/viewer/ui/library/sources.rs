//! The choice of library and kind, where that library is, and what was wrong with it.

use std::path::Path;

use egui::{Align, ComboBox, Layout, RichText, ScrollArea, Ui};

use crate::library::{Axes, composed};
use crate::number::{counted, grouped};
use crate::viewer::message::Files;
use crate::viewer::model::{Browse, Filter, Libraries, Listed, Origin, Setting};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::style;
use crate::viewer::words::capitalised;

/// Laying out more lines of warnings than this would hold up a frame.
const MOST_LINES: usize = 200;

pub fn show(ui: &mut Ui, controls: &mut Controls, is_brief: bool) {
    let libraries = &controls.model.libraries;
    let mut filter = libraries.filter().clone();
    choose(ui, &mut filter, libraries);
    if filter != *libraries.filter() {
        controls.send(Browse::Filter(filter));
    }
    if is_brief {
        return;
    }
    if let Some(origin) = &libraries.filter().origin
        && let Some(path) = origin.path()
    {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if matches!(origin, Origin::Path(_)) {
                    let meaning = "Take it off this list. No file is deleted.";
                    let remove = ui.small_button("Remove").on_hover_text(meaning);
                    controls.attach(remove, Setting::RemoveLibrary(path.into()));
                } else {
                    let label = if cfg!(browser) {
                        "Download"
                    } else {
                        "Save a copy"
                    };
                    let copy = ui
                        .small_button(label)
                        .on_hover_text("All of it, as one JSON file");
                    controls.attach(copy, Files::ExportOwnLibrary);
                }
                controls.attach(ui.small_button("Reload"), Browse::Reload(path.into()));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    style::caption_line(
                        ui,
                        match cfg!(browser) {
                            true => "In this browser".into(),
                            false => path.display().to_string(),
                        },
                    );
                });
            });
        });
        show_axes(ui, controls, path);
    }
    show_unread_files(ui, libraries);
    show_warnings(ui, libraries);
}

fn choose(ui: &mut Ui, filter: &mut Filter, libraries: &Libraries) {
    let list = |ui: &Ui, name: &str, shown: String| {
        let list = ComboBox::from_id_salt(name).selected_text(shown);
        list.width(ui.available_width()).height(360.0).truncate()
    };
    ui.columns_const(|[left, right]| {
        let shown = (filter.origin.as_ref()).map_or("All libraries".into(), Origin::title);
        list(left, "origin", shown).show_ui(left, |ui| {
            ui.selectable_value(&mut filter.origin, None, "All libraries");
            for listed in libraries.all() {
                let state = match &listed.contents {
                    Some(Ok(contents)) => grouped(contents.library.entries().len()),
                    Some(Err(_)) => "unreadable".into(),
                    None => "reading".into(),
                };
                let label = format!("{} ({state})", listed.origin.title());
                ui.selectable_value(&mut filter.origin, Some(listed.origin.clone()), label);
            }
        });
        if filter.origin != libraries.filter().origin {
            filter.category = None;
        }
        let shown = (filter.category.as_deref()).map_or("All kinds".into(), capitalised);
        list(right, "category", shown).show_ui(right, |ui| {
            ui.selectable_value(&mut filter.category, None, "All kinds");
            for (category, count) in libraries.categories() {
                let label = format!("{} ({})", capitalised(category), grouped(count));
                ui.selectable_value(&mut filter.category, Some(category.clone()), label);
            }
        });
    });
}

/// The switch for a library whose cells are pairs of numbers that do not say which comes first.
fn show_axes(ui: &mut Ui, controls: &mut Controls, path: &Path) {
    let (model, chosen) = (controls.model, controls.model.settings.axes(path));
    let mut contents =
        (model.libraries.in_view()).filter_map(|listed| listed.contents.as_ref()?.as_ref().ok());
    if chosen.is_none() && !contents.any(|contents| contents.library.has_bare_pairs()) {
        return;
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 7.0;
        style::caption(ui, "Pairs are ");
        for (axes, label, meaning) in [
            (None, "Auto", "Sizes and known patterns decide"),
            (Some(Axes::Xy), "x, y", "The column comes first"),
            (Some(Axes::Yx), "row, column", "The row comes first"),
        ] {
            let switch = ui.selectable_label(axes == chosen, RichText::new(label).small());
            let setting = Setting::Axes(path.into(), axes);
            controls.attach(switch.on_hover_text(meaning), setting);
        }
    });
    if model.libraries.in_view().any(Listed::has_guessed_axes) {
        let text = "The order is a guess. If patterns lie on their sides, switch it.";
        ui.label(
            RichText::new(text)
                .small()
                .color(ui.visuals().warn_fg_color),
        );
    }
}

fn show_unread_files(ui: &mut Ui, libraries: &Libraries) {
    let count: usize = libraries.in_view().map(Listed::unread_count).sum();
    let lines = libraries.in_view().flat_map(|listed| {
        let files = listed.unread_files();
        files.map(|(file, reason)| line_about(listed, format!("{file}: {reason}"), libraries))
    });
    let title = format!("{} not read", counted(count, "file"));
    show_folded(ui, "unread files", title, count, lines);
}

fn show_warnings(ui: &mut Ui, libraries: &Libraries) {
    let mut lines = Vec::new();
    for listed in libraries.in_view() {
        let warnings = listed.warnings().into_iter();
        lines.extend(warnings.map(|warning| line_about(listed, warning, libraries)));
    }
    let count = lines.len();
    show_folded(
        ui,
        "library warnings",
        counted(count, "warning"),
        count,
        lines.into_iter(),
    );
}

/// The text, after the library's title if there are others in view.
fn line_about(listed: &Listed, text: String, libraries: &Libraries) -> String {
    match libraries.filter().origin {
        Some(_) => text,
        None => format!("{}: {text}", listed.origin.title()),
    }
}

/// A title that unfolds into the first of `count` lines.
fn show_folded(
    ui: &mut Ui,
    id: &str,
    title: String,
    count: usize,
    lines: impl Iterator<Item = String>,
) {
    if count == 0 {
        return;
    }
    let title = RichText::new(title).color(ui.visuals().warn_fg_color);
    let header = egui::CollapsingHeader::new(title).id_salt(id);
    header.show_unindented(ui, |ui| {
        let mut lines = Vec::from_iter(lines.take(MOST_LINES));
        if count > lines.len() {
            lines.push(format!("and {} more", grouped(count - lines.len())));
        }
        let list = ScrollArea::vertical()
            .id_salt(id)
            .auto_shrink([false, true]);
        list.max_height(90.0)
            .show(ui, |ui| ui.small(composed(&lines.join("\n"))));
    });
}
