//! The soup search: a section that starts and stops it, and lists the finds, the rarest first.

use std::sync::Arc;

use egui::{Align, Id, Layout, Ui};

use super::kit;
use crate::number::{counted, grouped};
use crate::search::{Find, Root};
use crate::viewer::message::Files;
use crate::viewer::model::{Finds, Searching};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::form;
use crate::viewer::ui::style::{caption, caption_line, primary_button};
use crate::viewer::ui::thumbnails::{self, ROW_HEIGHT, Thumbnails};
use crate::viewer::words::{sentence, shortened};

#[derive(Default)]
pub struct Panel {
    thumbnails: Thumbnails,
    /// The finds whose order the list keeps while it is pointed at, so that a click hits its row.
    held: Option<Arc<Finds>>,
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (model, searcher) = (controls.model, &controls.model.searcher);
        self.thumbnails.begin(ui.ctx(), model.settings.look().theme);
        let is_running = searcher.is_running(&model.cx);
        kit::heading(ui, controls, "Soup search", is_running, Searching::Toggle);
        match searcher.finds() {
            None => show_start(ui, controls),
            Some(finds) => {
                show_state(ui, controls, finds);
                let is_pointed_at = ui.rect_contains_pointer(ui.available_rect_before_wrap());
                let is_kept = |held: &Arc<Finds>| {
                    is_pointed_at && held.root == finds.root && !held.rarest_first.is_empty()
                };
                let shown = self
                    .held
                    .take()
                    .filter(is_kept)
                    .unwrap_or_else(|| finds.clone());
                self.list(ui, controls, &shown);
                self.held = Some(shown);
            }
        }
    }

    fn list(&mut self, ui: &mut Ui, controls: &mut Controls, finds: &Finds) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (rows, visited) = (&finds.rarest_first, controls.model.searcher.visited());
        let list = kit::list(ui, "finds");
        list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, in_view| {
            for find in &rows[in_view] {
                let id = Id::new(("find", &find.apgcode));
                let pattern = || finds.haul.pattern_of(find).unwrap_or_default();
                let picture = self.thumbnails.of(ui.ctx(), id.value(), pattern, None);
                let is_visited = visited == Some(&find.apgcode);
                let row = thumbnails::row(ui, id, picture, words_for(find), is_visited);
                let tip = match find.seeds.len() {
                    ..=1 => "Open its soup in a tab",
                    _ => "Open one of its soups in a tab, each time the next",
                };
                controls.attach(
                    row.on_hover_text(tip),
                    Searching::Visit(find.apgcode.clone()),
                );
            }
        });
    }
}

fn words_for(find: &Find) -> (String, Vec<String>) {
    let title = match &find.name {
        Some(name) => crate::words::shown(name),
        None => sentence(crate::words::find(find).trim_matches(['(', ')'])),
    };
    (
        title,
        vec![
            format!("{}×", grouped(find.count)),
            shortened(&find.apgcode, 60),
        ],
    )
}

fn start() -> Searching {
    Searching::Start(Root::from_entropy(crate::sys::entropy()))
}

fn show_start(ui: &mut Ui, controls: &mut Controls) {
    let (model, old) = (controls.model, controls.model.searcher.symmetry());
    let mut symmetry = old;
    ui.horizontal(|ui| {
        controls.attach(primary_button(ui, "Start"), start());
        form::symmetry(ui, &mut symmetry, |_| true);
    });
    if symmetry != old {
        controls.send(Searching::SetSymmetry(symmetry));
    }
    let rule = shortened(&model.board().pattern().rule().to_string(), 40);
    ui.add_space(4.0);
    caption(
        ui,
        format!(
            "Runs thousands of small random soups in {rule}, and counts what they leave. The rarest \
             finds come first, and a click shows how one came about. Nothing is sent anywhere."
        ),
    );
}

fn show_state(ui: &mut Ui, controls: &mut Controls, finds: &Finds) {
    let (model, haul) = (controls.model, &finds.haul);
    let is_running = model.searcher.is_running(&model.cx);
    ui.horizontal(|ui| {
        match is_running {
            true => controls.attach(primary_button(ui, "Stop"), Searching::Stop),
            false => controls.attach(primary_button(ui, "Go on"), start()),
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let forget = ui.add_enabled(!is_running, egui::Button::new("New"));
            let tip = "Put these finds aside, to search in another symmetry or rule";
            controls.attach(forget.on_hover_text(tip), Searching::Forget);
            controls.attach(ui.button("Save…"), Files::ExportHaul);
        });
    });
    ui.spacing_mut().item_spacing.y = 3.0;
    let mut counts = vec![
        counted(haul.soups(), "soup"),
        counted(finds.rarest_first.len(), "kind"),
    ];
    let rate = finds.soups_per_second.filter(|_| is_running);
    counts.extend(rate.map(|rate| format!("{} a second", grouped(rate.round()))));
    caption_line(ui, counts.join("  ·  "));
    caption_line(
        ui,
        format!("{}  ·  {}  ·  {}", finds.root, haul.symmetry(), haul.rule()),
    );
    if let Some(life) = haul.long_lives().first() {
        let text = format!("Longest life: {}", counted(life.lifespan, "generation"));
        let link = ui.link(egui::RichText::new(text).small());
        controls.attach(
            link.on_hover_text("Open that soup"),
            Searching::Open(life.seed.clone()),
        );
    }
    ui.add_space(4.0);
}
