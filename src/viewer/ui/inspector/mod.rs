//! The inspector: the one place for all that is said about the board, so that nothing covers it.
//!
//! It is a column of sections, and is there only while it has any. To add one, give it a `Section`
//! and a file here. `frame.rs` puts the column beside the board, or on a phone in a sheet below it.

mod card;
mod census;
mod find;
mod frame;
mod graph;
mod kit;
mod paste;
mod route;
mod ruler;
mod search;
mod selection;

use egui::{Context, ScrollArea, Ui};

use super::controls::Controls;
use super::dialogs::recovery;
use super::thumbnails::Thumbnails;
use crate::viewer::model::{Model, Purpose, Tool};
use frame::Frame;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Section {
    Paste,
    Selection,
    Find,
    Ruler,
    Route,
    Card,
    Graph,
    UnsavedWork,
    Census,
    Search,
}

impl Section {
    /// From the top. What is in hand comes first, and the long lists last.
    const ALL: [Self; 10] = [
        Self::Paste,
        Self::Selection,
        Self::Find,
        Self::Ruler,
        Self::Route,
        Self::Card,
        Self::Graph,
        Self::UnsavedWork,
        Self::Census,
        Self::Search,
    ];

    fn is_wanted(self, model: &Model, was_shown: bool) -> bool {
        let explorer = &model.tab().explorer;
        match self {
            Self::Paste => model.paster.is_floating(),
            Self::Selection if model.paster.is_floating() => false,
            // The board keeps its size for as long as the button is down.
            Self::Selection if model.toolbox.is_dragging() || model.cx.jobs.has(Purpose::Pick) => {
                was_shown
            }
            Self::Selection => model.board().shown_selection().is_some(),
            Self::Find => model.finder.is_open(),
            Self::Ruler => model.toolbox.tool == Tool::Ruler,
            Self::Route => model.toolbox.tool == Tool::Route,
            Self::Card => explorer.card().is_some(),
            Self::Graph => explorer.graph.is_open,
            Self::UnsavedWork => model.salvage.has_offer(),
            Self::Census => explorer.census.is_open,
            Self::Search => model.searcher.is_open(),
        }
    }
}

#[derive(Default)]
pub struct Inspector {
    shown: Vec<Section>,
    frame: Frame,
    contents: Contents,
}

/// The pictures that the sections keep from frame to frame.
#[derive(Default)]
struct Contents {
    results: Thumbnails,
    search: search::Panel,
    unsaved_work: recovery::List,
}

impl Inspector {
    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) {
        let is_wanted = |it: &Section| it.is_wanted(controls.model, self.shown.contains(it));
        let sections: Vec<Section> = Section::ALL.into_iter().filter(is_wanted).collect();
        let newest = sections.iter().copied().find(|it| !self.shown.contains(it));
        self.shown.clone_from(&sections);
        if sections.is_empty() {
            return self.contents = Contents::default();
        }
        if newest.is_some() {
            self.frame.unfold();
        }
        self.frame.show(ctx, |ui, room| {
            let column = ScrollArea::vertical().id_salt("inspector").animated(false);
            let column = column.min_scrolled_height(0.0).auto_shrink(false);
            let show = |ui: &mut Ui| self.contents.show(ui, controls, (&sections, newest), room);
            column.show(ui, show).content_size.y
        });
    }
}

impl Contents {
    fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        (sections, newest): (&[Section], Option<Section>),
        room: f32,
    ) {
        let bottom = ui.cursor().top() + room;
        for (place, &section) in sections.iter().enumerate() {
            if place > 0 {
                ui.separator();
            }
            // The sections that are left share what is left of the height.
            let share = (bottom - ui.cursor().top()) / (sections.len() - place) as f32;
            let shown = ui.push_id(section, |ui| {
                kit::begin(ui, share);
                match section {
                    Section::Paste => paste::show(ui, controls, &mut self.results),
                    Section::Selection => selection::show(ui, controls),
                    Section::Find => find::show(ui, controls),
                    Section::Ruler => ruler::show(ui, controls),
                    Section::Route => route::show(ui, controls),
                    Section::Card => card::show(ui, controls),
                    Section::Graph => graph::show(ui, controls),
                    Section::UnsavedWork => self.unsaved_work.show_offer(ui, controls),
                    Section::Census => census::show(ui, controls),
                    Section::Search => self.search.show(ui, controls),
                }
            });
            if newest == Some(section) {
                let rect = shown.response.rect;
                ui.scroll_to_rect(rect.with_max_y(rect.bottom().min(rect.top() + room)), None);
            }
        }
    }
}
