//! The line of figures at the bottom of the window.
//!
//! Any of them can be twenty digits long, so when they do not all fit they are first rounded and
//! then left out, the least important first.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Context, FontId, Galley, Rect, Sense, TextFormat, TopBottomPanel, Ui, pos2, vec2};

use super::controls::Controls;
use super::style;
use crate::number::grouped;
use crate::viewer::model::{Form, Model, Tool};
use crate::viewer::words;

const HEIGHT: f32 = 24.0;
const GAP: f32 = 16.0;

struct Figure {
    name: &'static str,
    text: String,
    /// A longer text, for when there is room.
    full: Option<String>,
    /// Room is kept for this many points, so that neighbours stay still as the value changes.
    least_width: f32,
    opens: Option<Form>,
    is_on_right: bool,
}

impl Figure {
    fn new(name: &'static str, text: impl ToString, least_width: f32) -> Self {
        Self {
            name,
            text: text.to_string(),
            full: None,
            least_width,
            opens: None,
            is_on_right: false,
        }
    }

    fn count(name: &'static str, count: u128) -> Self {
        Self::new(name, words::rounded(count as f64), 100.0).in_full(grouped(count))
    }

    fn in_full(self, text: String) -> Self {
        let full = Some(text);
        Self { full, ..self }
    }

    fn opening(self, form: Form) -> Self {
        let opens = Some(form);
        Self { opens, ..self }
    }

    fn on_right(mut self) -> Self {
        self.is_on_right = true;
        self
    }

    fn lay_out(&self, ui: &Ui) -> Arc<Galley> {
        let palette = style::palette(ui.ctx());
        let format = |ink| TextFormat::simple(FontId::proportional(13.0), ink);
        let mut job = LayoutJob::default();
        job.append(self.name, 0.0, format(palette.faint));
        job.append(&self.text, 5.0, format(palette.text));
        ui.fonts(|fonts| fonts.layout_job(job))
    }

    fn width(&self, ui: &Ui) -> f32 {
        self.lay_out(ui).size().x.max(self.least_width)
    }
}

/// The most important first. Those on the right are placed from the edge inwards.
fn figures(model: &Model) -> Vec<Figure> {
    let (pattern, playback) = (model.board().pattern(), &model.tab().playback);
    let rule = words::shortened(&pattern.rule().spelled_with(pattern.states()), 24);
    let grid = words::grid(pattern.topology());
    let mut pointer = Figure::new("At", "–", 70.0);
    if let Some(cell) = model.toolbox.hover() {
        let [x, y] = [cell.x, cell.y].map(|at| match at.unsigned_abs() {
            ..1_000_000 => at.to_string(),
            _ => words::rounded(at as f64),
        });
        pointer.text = format!("{x}, {y}");
        pointer.full = Some(format!("{}, {}", cell.x, cell.y));
    }
    let speed = match playback.measured_speed() {
        Some(rate) => format!("{} gen/s", words::rounded(rate)),
        None if model.is_moving() => "…".into(),
        None => "paused".into(),
    };
    let figures = [
        Figure::count("Generation", pattern.generation().into()).opening(Form::GoTo),
        Figure::count("Population", pattern.cells().population()),
        (Figure::new("Rule", &rule, 0.0).in_full(format!("{rule}, {grid}")))
            .opening(Form::RuleAndGrid),
        pointer.on_right(),
        Figure::new("Speed", speed, 94.0),
    ];
    let engine = playback.engine().map(|it| Figure::new("Engine", it, 0.0));
    let zoom = Figure::new("Zoom", words::zoom(model.tab().viewport.zoom()), 0.0).on_right();
    gesture(model)
        .into_iter()
        .chain(figures)
        .chain(engine)
        .chain([zoom])
        .collect()
}

/// How far the selection has been dragged, or how large it is being made.
fn gesture(model: &Model) -> Option<Figure> {
    let (toolbox, board) = (&model.toolbox, model.board());
    let figure = match toolbox.carry(board).map(|carry| carry.offset()) {
        Some((dx, dy)) => Figure::new("Moved", format!("{dx}, {dy}"), 70.0),
        None => {
            let area = board.selection().filter(|_| toolbox.tool == Tool::Select)?;
            Figure::new(
                "Size",
                format!("{} × {}", grouped(area.width()), grouped(area.height())),
                70.0,
            )
        }
    };
    toolbox.is_dragging().then(|| figure.on_right())
}

pub fn show(ctx: &Context, controls: &mut Controls) {
    let frame = egui::Frame::side_top_panel(&ctx.style()).inner_margin(vec2(12.0, 0.0));
    let panel = TopBottomPanel::bottom("status bar").exact_height(HEIGHT);
    let panel = panel.frame(frame).show_separator_line(false);
    panel.show(ctx, |ui| {
        let mut room = ui.max_rect();
        for figure in fitted(figures(controls.model), ui) {
            let (text, width) = (figure.lay_out(ui), figure.width(ui));
            let left = if figure.is_on_right {
                room.max.x -= width + GAP;
                room.max.x + GAP
            } else {
                room.min.x += width + GAP;
                room.min.x - width - GAP
            };
            let rect = Rect::from_min_size(pos2(left, room.top() + 1.0), text.size());
            if let Some(form) = figure.opens {
                let button = rect.expand2(vec2(5.0, 1.0));
                let response = ui.interact(button, ui.id().with(figure.name), Sense::CLICK);
                if response.hovered() {
                    (ui.painter()).rect_filled(button, 4, style::palette(ctx).hovered);
                }
                controls.attach(response, form);
            }
            ui.painter()
                .galley(rect.min, text, ui.visuals().text_color());
        }
    });
}

/// Keeps as many figures as fit in brief, and then writes out those that there is room for.
fn fitted(mut figures: Vec<Figure>, ui: &Ui) -> Vec<Figure> {
    let fits = |figures: &[Figure]| {
        let width: f32 = figures.iter().map(|figure| figure.width(ui) + GAP).sum();
        width - GAP <= ui.available_width()
    };
    while !fits(&figures) && figures.pop().is_some() {}
    for index in 0..figures.len() {
        if let Some(full) = figures[index].full.take() {
            let brief = std::mem::replace(&mut figures[index].text, full);
            if !fits(&figures) {
                figures[index].text = brief;
            }
        }
    }
    figures
}
