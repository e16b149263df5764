//! Asks for the rule and the grid.

use egui::{ComboBox, Context, Ui};

use super::gallery::Gallery;
use crate::render::Theme;
use crate::viewer::message::Command;
use crate::viewer::model::{Basis, Board, RuleAndGrid, Soup, centred};
use crate::viewer::ui::form::{self, Outcome, count, field, remark};
use crate::viewer::words;
use crate::{Axis, Budget, CellMap, Edges, Pattern, Rule, RuleError, States, Topology};

const EXAMPLES: &str =
    "Such as B36/S23, LifeHistory, 345/2/4, B3/S23:T100,100 or a rule file's name";

type Reading = Result<(Rule, States, Option<Topology>), RuleError>;

#[derive(Clone, Copy, Default, PartialEq)]
enum Shape {
    #[default]
    Unbounded,
    Dead,
    Torus,
    Klein,
    CrossSurface,
    Sphere,
}

#[rustfmt::skip]
const SHAPES: [(Shape, &str, &str); 6] = [
    (Shape::Unbounded, "Unbounded", "The plane goes on for ever."),
    (Shape::Dead, "Dead edges", "Everything off the grid is dead. A size of 0 is infinite."),
    (Shape::Torus, "Wrap", "Opposite edges are joined: a torus. A size of 0 makes a tube."),
    (Shape::Klein, "Klein bottle", "Opposite edges are joined, one pair with a twist."),
    (Shape::CrossSurface, "Cross-surface", "Opposite edges are joined, both pairs with a twist."),
    (Shape::Sphere, "Sphere", "The top edge is joined to the left, and the bottom to the right."),
];

#[derive(Default)]
pub struct Draft {
    rule: String,
    /// The text that was last read. Reading may look for a file, so it is not done in every frame.
    read: Option<(String, Reading)>,
    gallery: Gallery,
    shape: Shape,
    width: String,
    height: String,
    shift: i64,
    /// Whether the shift or twist is on the left and right edges.
    on_sides: bool,
    centre: bool,
    losses: Option<Losses>,
}

/// The cells that a grid would drop, kept because counting walks along its edge.
#[derive(Clone, Copy)]
struct Losses {
    of: (Topology, Basis),
    in_place: u128,
    if_centred: u128,
}

impl Draft {
    pub fn of(pattern: &Pattern) -> Self {
        let mut form = Self {
            rule: pattern.rule().spelled_with(pattern.states()),
            width: "100".into(),
            height: "100".into(),
            ..Self::default()
        };
        form.set_grid(pattern.topology());
        form
    }

    fn set_grid(&mut self, grid: Topology) {
        let axis;
        (self.shape, self.shift, axis) = match grid.edges() {
            None => return self.shape = Shape::Unbounded,
            Some(Edges::Wrap) => (Shape::Torus, 0, None),
            Some(Edges::Shifted { edges, shift }) => (Shape::Torus, shift, Some(edges)),
            Some(Edges::Klein { edges, shifted }) => (Shape::Klein, shifted.into(), Some(edges)),
            Some(Edges::CrossSurface) => (Shape::CrossSurface, 0, None),
            Some(Edges::Sphere) => (Shape::Sphere, 0, None),
            Some(_) => (Shape::Dead, 0, None),
        };
        self.on_sides = axis == Some(Axis::Vertical);
        self.width = grid.width().unwrap_or(0).to_string();
        self.height = grid.height().unwrap_or(0).to_string();
    }

    fn grid(&self) -> Result<Topology, String> {
        let (shift, edges) = match self.on_sides {
            true => (self.shift, Axis::Vertical),
            false => (self.shift, Axis::Horizontal),
        };
        let shifted = shift != 0;
        let edges = match self.shape {
            Shape::Unbounded => return Ok(Topology::UNBOUNDED),
            Shape::Dead => Edges::Dead,
            Shape::Torus => Edges::Shifted { edges, shift },
            Shape::Klein => Edges::Klein { edges, shifted },
            Shape::CrossSurface => Edges::CrossSurface,
            Shape::Sphere => Edges::Sphere,
        };
        let width = count("Width", &self.width)?;
        let height = match self.shape {
            Shape::Sphere => width,
            _ => count("Height", &self.height)?,
        };
        Topology::bounded(width, height, edges).map_err(|error| error.to_string())
    }

    pub fn show(&mut self, ctx: &Context, board: &Board, theme: Theme) -> Outcome {
        form::dialog(ctx, "Rule and grid", |ui| {
            self.show_fields(ui, board, theme)
        })
    }

    fn show_fields(&mut self, ui: &mut Ui, board: &Board, theme: Theme) -> Outcome {
        let rule = self.show_rule(ui, board.pattern().rule());
        ui.add_space(4.0);
        let exhibit = self.gallery.show(ui, theme, rule.map(|(rule, _)| rule));
        remark(
            ui,
            Ok("Click one for a soup of it. Undo brings your pattern back."),
        );
        ui.add_space(8.0);
        self.show_grid(ui);
        let grid = self.grid();
        let dropped = match &grid {
            Ok(grid) => self.show_losses(ui, *grid, board),
            Err(cause) => {
                remark(ui, Err(cause));
                0
            }
        };
        let centre = self.centre;
        let new = |(rule, states): (Rule, States)| {
            let topology = *grid.as_ref().ok()?;
            let new = RuleAndGrid {
                rule,
                states,
                topology,
                centre,
            };
            rule.check_grid(topology).ok().map(|()| new)
        };
        let soup = |rule| {
            Some(Command::NewSoup(Soup::Suitable(
                new(rule)?,
                crate::sys::entropy(),
            )))
        };
        if let (Some((rule, _)), Ok(grid)) = (rule, &grid)
            && let Err(cause) = rule.check_grid(*grid)
        {
            remark(ui, Err(&cause.to_string()));
        }
        let verb = match dropped {
            0 => "Apply",
            _ => "Drop them and apply",
        };
        let command = rule.and_then(new).map(Command::SetRuleAndGrid);
        let others = Vec::from_iter(rule.and_then(soup).map(|soup| ("New soup", soup)));
        let outcome = form::choices(ui, verb, command, &others);
        outcome.or_else(|| soup((exhibit?, States::Two)))
    }

    /// `own` is the board's rule.
    fn reading(&mut self, own: Rule) -> Reading {
        self.read.take_if(|(text, _)| *text != self.rule);
        let read = || (self.rule.clone(), own.parse_beside(&self.rule));
        self.read.get_or_insert_with(read).1.clone()
    }

    fn show_rule(&mut self, ui: &mut Ui, own: Rule) -> Option<(Rule, States)> {
        let mut is_edited = false;
        ui.horizontal(|ui| {
            is_edited = field(ui, &mut self.rule, "", form::width(ui) - 158.0).changed();
            let typed = self.reading(own).ok();
            let known = typed.and_then(|(rule, ..)| rule.name());
            let states = typed
                .map(|(_, states, _)| states)
                .filter(|it| !it.are_many())
                .unwrap_or_default();
            let names = ComboBox::from_id_salt("rules").width(150.0).height(320.0);
            let names = names.selected_text(known.unwrap_or("Other"));
            names.show_ui(ui, |ui| {
                for (name, rule) in Rule::named() {
                    ui.selectable_value(&mut self.rule, rule.spelled_with(states), name);
                }
            });
        });
        match self.reading(own) {
            Ok((rule, states, suffix)) => {
                if let Some(grid) = suffix.filter(|_| is_edited) {
                    self.set_grid(grid);
                }
                remark(ui, Ok(EXAMPLES));
                Some((rule, states))
            }
            Err(error) => {
                remark(ui, Err(&error.to_string()));
                None
            }
        }
    }

    fn show_grid(&mut self, ui: &mut Ui) {
        for row in SHAPES.chunks(3) {
            ui.columns(3, |columns| {
                for (ui, &(shape, name, _)) in columns.iter_mut().zip(row) {
                    let button = egui::Button::new(name).selected(self.shape == shape);
                    let size = [ui.available_width(), 28.0];
                    if ui.add_sized(size, button.corner_radius(5)).clicked() {
                        self.shape = shape;
                    }
                }
            });
        }
        remark(ui, Ok(SHAPES[self.shape as usize].2));
        ui.horizontal(|ui| {
            ui.add_enabled(self.shape != Shape::Unbounded, egui::Label::new("Size"));
            ui.add_enabled_ui(self.shape != Shape::Unbounded, |ui| {
                field(ui, &mut self.width, "", 110.0);
                if self.shape != Shape::Sphere {
                    ui.label("×");
                    field(ui, &mut self.height, "", 110.0);
                }
            });
        });
        if matches!(self.shape, Shape::Torus | Shape::Klein) {
            ui.horizontal(|ui| self.show_join(ui));
        }
    }

    fn show_join(&mut self, ui: &mut Ui) {
        let is_klein = self.shape == Shape::Klein;
        ui.label(if is_klein { "Twist" } else { "Shift" });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            ui.selectable_value(&mut self.on_sides, false, "top and bottom");
            ui.selectable_value(&mut self.on_sides, true, "left and right");
            if is_klein {
                let mut is_shifted = self.shift != 0;
                ui.checkbox(&mut is_shifted, "Shift by 1");
                self.shift = is_shifted.into();
            } else {
                let shift = egui::DragValue::new(&mut self.shift);
                ui.add(shift.speed(0.1).prefix("by "));
            }
        });
    }

    /// Says how many cells the grid would drop, and returns that.
    fn show_losses(&mut self, ui: &mut Ui, grid: Topology, board: &Board) -> u128 {
        let (cells, of) = (board.pattern().map(), (grid, board.revision()));
        let off_grid = |cells: &CellMap| {
            Budget::without_limit(|budget| cells.count_outside(grid.area(), budget))
        };
        let losses = (self.losses.filter(|losses| losses.of == of)).unwrap_or_else(|| Losses {
            of,
            in_place: off_grid(cells),
            if_centred: off_grid(centred(board.pattern()).map()),
        });
        self.losses = Some(losses);
        if losses.if_centred < losses.in_place {
            let label = "Move the pattern to the middle of the grid";
            ui.checkbox(&mut self.centre, label);
        } else {
            self.centre = false;
        }
        let dropped = match self.centre {
            true => losses.if_centred,
            false => losses.in_place,
        };
        if dropped > 0 {
            let text = format!("This grid would drop {}.", words::cells(dropped));
            form::warning(ui, &text);
        }
        dropped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_can_express_every_kind_of_grid() {
        for suffix in [
            "",
            "P30,20",
            "P0,9",
            "T30,20",
            "T0,20",
            "T30+5,20",
            "T30,20-2",
            "K30*,20",
            "K30,20*+1",
            "C30,20",
            "S30",
        ] {
            let grid: Topology = suffix.parse().unwrap();
            let form = Draft::of(&Pattern::default().with_topology(grid));
            assert_eq!(form.grid(), Ok(grid), "{suffix}");
        }
    }
}
