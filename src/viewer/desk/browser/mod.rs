//! The library browser: a side panel that finds a pattern, to open it or stamp it into the scene.

mod rows;
mod shelves;
mod thumbnails;

use std::time::{Duration, Instant};

use crate::render::Theme;
use egui::{Align, ComboBox, Key, Layout, Modifiers, RichText, ScrollArea, TextEdit, Ui};

use super::Command;
use super::text::{capitalised, focus_soon};
use crate::number::{counted, grouped};
use crate::viewer::Outbox;
use crate::viewer::state::{self, Notice};
use crate::viewer::ui::icons::{self, Icon};
use crate::viewer::ui::style::{caption, palette};
use rows::{ROW_HEIGHT, THUMBNAIL_SIDE, Use};
use shelves::{Filter, Item, Matches};
pub use shelves::{Origin, Shelves};
use thumbnails::Thumbnails;

#[derive(Default)]
pub struct Browser {
    pub shelves: Shelves,
    is_open: bool,
    /// Passes until the search field takes the keyboard.
    focus_in: Option<u8>,
    filter: Filter,
    matches: Matches,
    /// The filter and the revision of the shelves that `matches` is for.
    searched: Option<(Filter, u64)>,
    selected: usize,
    scroll_to_selected: bool,
    /// Enter was pressed while shelves were still being read.
    wanted: Option<(Use, Instant)>,
    thumbnails: Thumbnails,
}

impl Browser {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// For how long Enter has been waiting for the shelves.
    pub fn busy_for(&self) -> Option<Duration> {
        self.wanted.map(|(_, since)| since.elapsed())
    }

    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
        self.focus_in = self.is_open.then_some(1);
        (self.thumbnails, self.wanted) = Default::default();
    }

    /// Opens the panel on all of one shelf, or on all shelves.
    pub fn reveal(&mut self, origin: Origin, alone: bool) {
        self.is_open = true;
        let origin = Some(self.shelves.add(origin).origin.clone()).filter(|_| alone);
        self.filter = Filter {
            origin,
            ..Filter::default()
        };
    }

    pub fn remove(&mut self, origin: &Origin) {
        self.shelves.remove(origin);
        self.filter = Filter::default();
    }

    pub fn show(&mut self, ctx: &egui::Context, theme: Theme, out: &mut Outbox) {
        if !self.is_open {
            return;
        }
        let is_reading = self.shelves.keep_reading();
        if is_reading {
            ctx.request_repaint();
        }
        self.thumbnails.begin(ctx, THUMBNAIL_SIDE, theme);
        let screen = ctx.screen_rect().size();
        egui::SidePanel::left("library")
            .default_width((screen.x / 5.0).clamp(280.0, 360.0))
            .width_range(260.0..=(screen.x / 2.0).max(260.0))
            .show(ctx, |ui| {
                ui.add_space(6.0);
                self.heading(ui, is_reading, out);
                self.search_field(ui);
                self.filters(ui);
                self.search();
                self.shelf_status(ui, out);
                ui.add_space(2.0);
                let mut chosen = self
                    .wanted
                    .take_if(|_| !is_reading)
                    .map(|(wanted, _)| wanted);
                if let Some(item) = self.matches.items.get(self.selected) {
                    egui::TopBottomPanel::bottom("library details")
                        .exact_height((screen.y / 4.0).clamp(160.0, 210.0))
                        .frame(egui::Frame::NONE.inner_margin(egui::Margin::symmetric(0, 8)))
                        .show_inside(ui, |ui| chosen = rows::details(ui, item).or(chosen));
                }
                chosen = self.list(ui, is_reading).or(chosen);
                if let (Some(chosen), Some(item)) = (chosen, self.matches.items.get(self.selected))
                {
                    take(item, chosen, out);
                }
            });
    }

    fn heading(&mut self, ui: &mut Ui, is_reading: bool, out: &mut Outbox) {
        ui.horizontal(|ui| {
            ui.heading("Library");
            if is_reading {
                ui.spinner();
            } else {
                caption(ui, counted(self.matches.items.len(), "pattern"));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if icons::button(ui, Icon::Close, false)
                    .on_hover_text("Close the library (P)")
                    .clicked()
                {
                    out.send(Command::ToggleLibrary);
                }
                ui.menu_button("Add", |ui| {
                    for (label, command) in [
                        ("A library or pattern file…", Command::AddFile),
                        ("A folder of patterns…", Command::AddFolder),
                        ("The selection or the board…", Command::Keep),
                    ] {
                        if ui.button(label).clicked() {
                            out.send(command);
                            ui.close_menu();
                        }
                    }
                });
            });
        });
    }

    fn search_field(&mut self, ui: &mut Ui) {
        let id = egui::Id::new("library search");
        if ui.memory(|memory| memory.has_focus(id)) {
            let presses =
                |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
            let moved =
                (self.selected + presses(Key::ArrowDown)).saturating_sub(presses(Key::ArrowUp));
            self.scroll_to_selected |= moved != self.selected;
            self.selected = moved.min(self.matches.items.len().saturating_sub(1));
            let enter = |modifiers| ui.input_mut(|input| input.consume_key(modifiers, Key::Enter));
            let wanted = (enter(Modifiers::SHIFT).then_some(Use::Stamp))
                .or_else(|| enter(Modifiers::NONE).then_some(Use::Open));
            self.wanted = wanted
                .map(|wanted| (wanted, Instant::now()))
                .or(self.wanted);
        }
        let field = TextEdit::singleline(&mut self.filter.words)
            .id(id)
            .hint_text("Search")
            .desired_width(f32::INFINITY)
            .margin(egui::Margin::symmetric(8, 5))
            .show(ui);
        if self.wanted.is_some() {
            field.response.surrender_focus();
        }
        focus_soon(ui, field, &mut self.focus_in);
    }

    fn filters(&mut self, ui: &mut Ui) {
        let filter = &mut self.filter;
        let combo = |ui: &Ui, name: &str, shown: String| {
            (ComboBox::from_id_salt(name).selected_text(shown))
                .width(ui.available_width())
                .height(360.0)
                .truncate()
        };
        ui.columns_const(|[left, right]| {
            let shown = filter
                .origin
                .as_ref()
                .map_or("All libraries".into(), Origin::title);
            let before = filter.origin.clone();
            combo(left, "shelf", shown).show_ui(left, |ui| {
                ui.selectable_value(&mut filter.origin, None, "All libraries");
                for shelf in self.shelves.iter() {
                    let state = match &shelf.contents {
                        Some(Ok(library)) => grouped(library.entries().len()),
                        Some(Err(_)) => "unreadable".into(),
                        None => "reading".into(),
                    };
                    let label = format!("{} ({state})", shelf.origin.title());
                    ui.selectable_value(&mut filter.origin, Some(shelf.origin.clone()), label);
                }
            });
            filter.category.take_if(|_| filter.origin != before);

            let shown = filter
                .category
                .as_deref()
                .map_or("All kinds".into(), capitalised);
            combo(right, "category", shown).show_ui(right, |ui| {
                ui.selectable_value(&mut filter.category, None, "All kinds");
                for (category, count) in &self.matches.categories {
                    let label = format!("{} ({})", capitalised(category), grouped(count));
                    ui.selectable_value(&mut filter.category, Some(category.clone()), label);
                }
            });
        });
    }

    fn search(&mut self) {
        let now = (self.filter.clone(), self.shelves.revision());
        let before = self.searched.replace(now.clone());
        if before.as_ref() == Some(&now) {
            return;
        }
        self.matches = self.shelves.search(&self.filter);
        if before.is_none_or(|(filter, _)| filter != self.filter)
            || self.selected >= self.matches.items.len()
        {
            (self.selected, self.scroll_to_selected) = (0, true);
        }
    }

    /// Where the chosen shelf is, and what was wrong with it or any other in view.
    fn shelf_status(&mut self, ui: &mut Ui, out: &mut Outbox) {
        if let Some(origin) = &self.filter.origin
            && let Some(path) = origin.path()
        {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if matches!(origin, Origin::Path(_))
                        && ui
                            .small_button("Remove")
                            .on_hover_text("Take it off this list. No file is deleted.")
                            .clicked()
                    {
                        out.send(Command::RemoveLibrary(path.into()));
                    }
                    if ui.small_button("Reload").clicked() {
                        self.shelves.refresh(|shelf| shelf == path);
                        ui.ctx().request_repaint();
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let text = RichText::new(path.display().to_string())
                            .small()
                            .color(palette(ui.ctx()).faint);
                        ui.add(egui::Label::new(text).truncate());
                    });
                });
            });
        }
        let in_view = |origin: &Origin| {
            self.filter
                .origin
                .as_ref()
                .is_none_or(|chosen| chosen == origin)
        };
        let mut problems = Vec::new();
        for shelf in self.shelves.iter().filter(|shelf| in_view(&shelf.origin)) {
            let title = shelf.origin.title();
            match &shelf.contents {
                Some(Ok(library)) => problems.extend(
                    library
                        .warnings()
                        .iter()
                        .map(|warning| format!("{title}: {warning}")),
                ),
                Some(Err(error)) => problems.push(format!("{title}: {error}")),
                None => {}
            }
        }
        if !problems.is_empty() {
            let summary =
                RichText::new(counted(problems.len(), "warning")).color(ui.visuals().warn_fg_color);
            egui::CollapsingHeader::new(summary)
                .id_salt("library warnings")
                .show_unindented(ui, |ui| {
                    ScrollArea::vertical()
                        .max_height(90.0)
                        .auto_shrink([false, true])
                        .show(ui, |ui| {
                            problems.iter().for_each(|problem| drop(ui.small(problem)));
                        });
                });
        }
    }

    /// Only the rows in view are laid out, so the length of the list costs nothing.
    fn list(&mut self, ui: &mut Ui, is_reading: bool) -> Option<Use> {
        if self.matches.items.is_empty() {
            let is_own =
                matches!(self.filter.origin, Some(Origin::Own(_))) && self.filter.words.is_empty();
            ui.add_space(24.0);
            ui.vertical_centered(|ui| match (is_reading, is_own) {
                (true, _) => caption(ui, "Reading…"),
                (_, true) => caption(ui, "Nothing here yet. Select something on the board and press Ctrl+B, or put pattern files in this folder."),
                _ => caption(ui, "No pattern matches."),
            });
            return None;
        }
        let mut chosen = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.visuals_mut().clip_rect_margin = 0.0;
        let list = ScrollArea::vertical()
            .id_salt("library rows")
            .auto_shrink(false)
            .animated(false);
        list.show_rows(ui, ROW_HEIGHT, self.matches.items.len(), |ui, in_view| {
            if std::mem::take(&mut self.scroll_to_selected) {
                let rows_down = self.selected as f32 - in_view.start as f32;
                let corner = ui.cursor().min + egui::vec2(0.0, rows_down * ROW_HEIGHT);
                ui.scroll_to_rect(
                    egui::Rect::from_min_size(corner, egui::vec2(1.0, ROW_HEIGHT)),
                    None,
                );
                ui.ctx().request_repaint();
            }
            for index in in_view {
                let item = &self.matches.items[index];
                let (is_clicked, wanted) =
                    rows::row(ui, item, index == self.selected, &mut self.thumbnails);
                if is_clicked || wanted.is_some() {
                    (self.selected, chosen) = (index, wanted);
                    ui.ctx().request_repaint();
                }
            }
        });
        chosen
    }
}

fn take(item: &Item, chosen: Use, out: &mut Outbox) {
    let entry = item.entry();
    match chosen {
        Use::Open => out.send(state::Command::Load {
            pattern: entry.pattern().clone(),
            path: item.own_file(),
        }),
        Use::Stamp => out.send(state::Command::Stamp(entry.pattern().cells().clone())),
    }
    for warning in entry.warnings() {
        out.send(state::Command::Notify(Notice::warning(warning)));
    }
}
