//! The plot of the population.

use egui::{Stroke, Ui};
use egui_plot::{GridInput, GridMark, Line, Plot, PlotBounds, Points, VLine};

use super::kit;
use crate::number::grouped;
use crate::viewer::message::Files;
use crate::viewer::model::{Explore, Play, Purpose, Tab};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::style;
use crate::viewer::words;

const HEIGHT: f32 = 112.0;

/// Where values lie along an axis. A logarithmic one has 0 a step to the left of 1.
#[derive(Clone, Copy)]
struct Axis {
    is_log: bool,
}

impl Axis {
    const LOG_OF_ZERO: f64 = -0.3;

    fn place(self, value: f64) -> f64 {
        match self.is_log {
            true => value.log10().max(Self::LOG_OF_ZERO),
            false => value,
        }
    }

    fn value(self, place: f64) -> f64 {
        match self.is_log {
            true => 10_f64.powf(place),
            false => place,
        }
    }

    /// About `wanted` round values, all of one weight.
    fn marks(self, input: &GridInput, wanted: f64) -> Vec<GridMark> {
        let (low, high) = input.bounds;
        let least = ((high - low) / wanted).max(1.0);
        let decade = 10_f64.powf(least.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * decade);
        let step = steps.find(|&step| step >= least).unwrap_or(decade * 10.0);
        let first = (low.max(0.0) / step).ceil();
        let places = (0..=wanted as u32 + 1).map(|count| (first + f64::from(count)) * step);
        let step_size = high - low;
        (places.filter(|&value| value <= high))
            .map(|value| GridMark { value, step_size })
            .collect()
    }
}

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let (model, graph) = (controls.model, &controls.model.tab().explorer.graph);
    let is_whole = !model.cx.jobs.has(Purpose::Graph);
    kit::heading(ui, controls, "Population", !is_whole, Explore::ToggleGraph);
    if let Some(generation) = ui.scope(|ui| plot(ui, model.tab())).inner {
        controls.send(Play::Scrub(generation));
    }
    ui.horizontal(|ui| {
        let mut scale = graph.scale;
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.toggle_value(&mut scale.log_population, small("Log cells"));
        ui.toggle_value(&mut scale.log_time, small("Log time"));
        if scale != graph.scale {
            controls.send(Explore::SetScale(scale));
        }
        let save = egui::Button::new(small("Save as CSV…"));
        controls.attach(ui.add_enabled(is_whole, save), Files::ExportGraph);
    });
    if let Some(cause) = graph.failure() {
        style::caption(ui, format!("The gaps cannot be filled: {cause}"));
    }
}

fn small(text: &str) -> egui::RichText {
    egui::RichText::new(text).small()
}

/// Returns the generation that was clicked or dragged to.
fn plot(ui: &mut Ui, tab: &Tab) -> Option<u64> {
    let (graph, palette) = (&tab.explorer.graph, style::palette(ui.ctx()));
    let scale = graph.scale;
    let [time, cells] = [scale.log_time, scale.log_population].map(|is_log| Axis { is_log });
    let point =
        |(at, population): (u64, u128)| [time.place(at as f64), cells.place(population as f64)];
    let points: Vec<_> = graph.populations().map(point).collect();
    let timeline = tab.board.timeline();
    let left = time.place(timeline.first_generation() as f64);
    let right = time.place(timeline.furthest_generation() as f64);
    let right = right.max(left + 1.0).max(left * (1.0 + 1e-9));
    let top = points.iter().map(|[_, y]| *y).fold(1.0, f64::max) * 1.1;
    let (pattern, margin) = (tab.board.pattern(), (right - left) * 0.008);
    let present = point((pattern.generation(), pattern.cells().population()));
    let columns = f64::from(ui.available_width() / 75.0).max(2.0);

    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    let body = egui::FontId::proportional(11.0);
    (ui.style_mut().text_styles).insert(egui::TextStyle::Body, body);
    ui.visuals_mut().override_text_color = Some(palette.faint);
    let plot = Plot::new("population")
        .height(HEIGHT)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
        .show_x(false)
        .show_y(false)
        .show_background(false)
        .show_grid(false)
        .y_axis_min_width(40.0)
        .x_grid_spacer(move |input| time.marks(&input, columns))
        .y_grid_spacer(move |input| cells.marks(&input, 4.0))
        .x_axis_formatter(move |mark, _| words::rounded(time.value(mark.value)))
        .y_axis_formatter(move |mark, _| words::rounded(cells.value(mark.value)));
    let shown = plot.show(ui, |plot| {
        let bounds = PlotBounds::from_min_max([left - margin, 0.0], [right + margin, top]);
        plot.set_plot_bounds(bounds);
        let rules = GridInput {
            bounds: (0.0, top),
            base_step_size: 1.0,
        };
        for mark in cells.marks(&rules, 4.0) {
            plot.hline(egui_plot::HLine::new("", mark.value).color(palette.line));
        }
        for edit in timeline.edits() {
            let ink = palette.warning.gamma_multiply(0.5);
            plot.vline(VLine::new("", time.place(edit as f64)).color(ink));
        }
        let line = Line::new("", points).stroke(Stroke::new(1.5, palette.accent));
        plot.line(line.fill(0.0).fill_alpha(0.04));
        plot.vline(VLine::new("", present[0]).color(palette.faint));
        plot.points(Points::new("", present).radius(3.0).color(palette.text));
    });

    let pointer = (shown.response.interact_pointer_pos()).or(shown.response.hover_pos())?;
    let wanted = time.value(shown.transform.value_from_position(pointer).x);
    let (first, last) = (timeline.first_generation(), timeline.furthest_generation());
    let generation = (wanted.round() as u64).clamp(first, last);
    let nearest = (graph.populations()).min_by_key(|(at, _)| at.abs_diff(generation));
    let is_chosen = shown.response.clicked() || shown.response.dragged();
    if let Some((at, population)) = nearest {
        let text = format!(
            "Generation {}: {}. Click to go there.",
            grouped(at),
            words::cells(population)
        );
        shown.response.on_hover_text_at_pointer(text);
    }
    is_chosen.then_some(generation)
}
