//! The line of figures at the bottom of the window.
//!
//! Any of them can be twenty digits long, so when they do not all fit they are first rounded and
//! then left out, the least important first.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Context, FontId, Galley, Rect, Sense, TextFormat, TopBottomPanel, Ui, pos2, vec2};

use super::controls::Controls;
use super::{Dialog, style};
use crate::number::grouped;
use crate::viewer::state::State;
use crate::viewer::words;

const HEIGHT: f32 = 24.0;
const GAP: f32 = 18.0;

struct Figure {
    name: &'static str,
    /// The ways to write it, longest first.
    forms: Vec<String>,
    /// Room is kept for this many points, so that neighbours stay still as the value changes.
    least_width: f32,
    opens: Option<Dialog>,
    is_on_right: bool,
}

impl Figure {
    fn new(name: &'static str, forms: impl Into<Vec<String>>, least_width: f32) -> Self {
        Self {
            name,
            forms: forms.into(),
            least_width,
            opens: None,
            is_on_right: false,
        }
    }

    fn count(name: &'static str, count: u128) -> Self {
        Self::new(name, [grouped(count), words::rounded(count as f64)], 104.0)
    }

    fn opening(self, dialog: Dialog) -> Self {
        let opens = Some(dialog);
        Self { opens, ..self }
    }

    fn on_right(self) -> Self {
        Self {
            is_on_right: true,
            ..self
        }
    }

    fn lay_out(&self, ui: &Ui) -> Arc<Galley> {
        let palette = style::palette(ui.ctx());
        let format = |ink| TextFormat::simple(FontId::proportional(13.0), ink);
        let mut job = LayoutJob::default();
        job.append(self.name, 0.0, format(palette.faint));
        job.append(&self.forms[0], 5.0, format(palette.text));
        ui.fonts(|fonts| fonts.layout_job(job))
    }

    fn width(&self, ui: &Ui) -> f32 {
        self.lay_out(ui).size().x.max(self.least_width)
    }
}

/// The most important first. Those on the right are placed from the edge inwards.
fn figures(state: &State) -> Vec<Figure> {
    let pattern = state.pattern();
    let (mut rule, grid) = (pattern.rule().to_string(), words::grid(pattern.topology()));
    if let Some((cut, _)) = rule.char_indices().nth(24) {
        rule.replace_range(cut.., "…");
    }
    let pointer = state.hover().map_or(vec!["–".into()], |cell| {
        let [x, y] = [cell.x, cell.y].map(|at| words::rounded(at as f64));
        vec![format!("{}, {}", cell.x, cell.y), format!("{x}; {y}")]
    });
    let measured = state
        .measured_speed()
        .map(|rate| format!("{} gen/s", words::rounded(rate)));
    let idle = if state.is_running() || state.activity().is_some() {
        "…"
    } else {
        "paused"
    };
    let figures = [
        Figure::count("Generation", pattern.generation().into()).opening(Dialog::GoTo),
        Figure::count("Population", pattern.cells().population()),
        Figure::new("Rule", [format!("{rule}, {grid}"), rule], 0.0).opening(Dialog::Universe),
        Figure::new("At", pointer, 76.0).on_right(),
        Figure::new("Speed", [measured.unwrap_or(idle.into())], 94.0),
        Figure::new("Zoom", [words::zoom(state.zoom())], 0.0).on_right(),
    ];
    let engine =
        (state.engine()).map(|engine| Figure::new("Engine", [engine.to_string()], 0.0).on_right());
    figures.into_iter().chain(engine).collect()
}

pub fn show(ctx: &Context, controls: &mut Controls) {
    let frame = egui::Frame::side_top_panel(&ctx.style()).inner_margin(vec2(12.0, 0.0));
    let panel = TopBottomPanel::bottom("status bar")
        .exact_height(HEIGHT)
        .frame(frame);
    panel.show_separator_line(false).show(ctx, |ui| {
        let mut room = ui.max_rect();
        for figure in fitted(figures(controls.state), ui) {
            let (text, width) = (figure.lay_out(ui), figure.width(ui));
            let left = if figure.is_on_right {
                room.max.x -= width + GAP;
                room.max.x + GAP
            } else {
                room.min.x += width + GAP;
                room.min.x - width - GAP
            };
            let rect = Rect::from_min_size(pos2(left, room.top() + 1.0), text.size());
            if let Some(dialog) = figure.opens {
                let button = rect.expand2(vec2(5.0, 1.0));
                let response = ui.interact(button, ui.id().with(figure.name), Sense::CLICK);
                if response.hovered() {
                    (ui.painter()).rect_filled(button, 4, style::palette(ctx).hovered);
                }
                controls.attach(response, dialog);
            }
            ui.painter()
                .galley(rect.min, text, ui.visuals().text_color());
        }
    });
}

fn fitted(mut figures: Vec<Figure>, ui: &Ui) -> Vec<Figure> {
    let width = |figures: &[Figure]| figures.iter().map(|it| it.width(ui) + GAP).sum::<f32>() - GAP;
    while width(&figures) > ui.available_width() && !figures.is_empty() {
        // The pointer and the generation are wanted exactly, so the zoom and engine go first.
        let is_spare = figures
            .last()
            .is_some_and(|last| matches!(last.name, "Zoom" | "Engine"));
        let longest = (figures.iter_mut().filter(|figure| figure.forms.len() > 1))
            .max_by_key(|figure| (!figure.is_on_right, figure.opens != Some(Dialog::GoTo)));
        match longest {
            Some(figure)
                if !is_spare || !figure.is_on_right && figure.opens != Some(Dialog::GoTo) =>
            {
                figure.forms.remove(0);
            }
            _ => _ = figures.pop(),
        }
    }
    figures
}
