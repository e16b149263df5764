//! Asks for the size and density of a random fill.

use std::hash::{BuildHasher, RandomState};

use egui::{Grid, Slider, Ui};

use super::{Verdict, buttons, count, field, remark};
use crate::viewer::Action;
use crate::viewer::state::{Command, Edit, Soup, State};

pub struct Form {
    width: String,
    height: String,
    percent: u32,
    seed: String,
    fills_selection: bool,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            width: "256".into(),
            height: "256".into(),
            percent: 35,
            seed: String::new(),
            fills_selection: false,
        }
    }
}

impl Form {
    pub fn prepare(&mut self, state: &State) {
        self.seed = (RandomState::new().hash_one(()) % 1_000_000).to_string();
        self.fills_selection = state.selection().is_some();
        let grid = state.pattern().topology();
        for (text, side) in [
            (&mut self.width, grid.width()),
            (&mut self.height, grid.height()),
        ] {
            if let Some(side) = side.filter(|&side| side <= 4096) {
                *text = side.to_string();
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, state: &State) -> Option<Verdict> {
        Grid::new("soup").spacing([14.0, 8.0]).show(ui, |ui| {
            ui.label("Size");
            ui.add_enabled_ui(!self.fills_selection, |ui| {
                ui.horizontal(|ui| {
                    field(ui, &mut self.width, 110.0);
                    ui.label("×");
                    field(ui, &mut self.height, 110.0);
                });
            });
            ui.end_row();
            ui.label("Density");
            ui.spacing_mut().slider_width = 200.0;
            ui.add(Slider::new(&mut self.percent, 1..=100).suffix("%"));
            ui.end_row();
            ui.label("Seed");
            field(ui, &mut self.seed, 110.0);
            ui.end_row();
        });
        if state.selection().is_some() {
            ui.checkbox(&mut self.fills_selection, "Fill only the selection");
        }
        let action = self.action();
        let effect = match self.fills_selection {
            true => "Replaces the selected cells. Undo brings them back.",
            false => "Replaces the pattern. Undo brings it back.",
        };
        remark(ui, action.as_ref().map(|_| effect).map_err(String::as_str));
        buttons(ui, "Fill", action.ok())
    }

    fn action(&self) -> Result<Action, String> {
        let (density, seed) = (f64::from(self.percent) / 100.0, count("Seed", &self.seed)?);
        if self.fills_selection {
            let seed = Some(seed);
            return Ok(Edit::RandomFill { density, seed }.into());
        }
        let (width, height) = (count("Width", &self.width)?, count("Height", &self.height)?);
        if width == 0 || height == 0 {
            return Err("Each side needs at least one cell".into());
        }
        let soup = Soup {
            width,
            height,
            density,
            seed,
        };
        Ok(Command::NewSoup(soup).into())
    }
}
