//! What a picture shows, and the colour of each kind of cell in it.

use super::bitmap::{ACTIVE, ALIVE, HAS_STATE, MOST_FRAMES};
use super::history::History;
use super::theme::{Colour, Colours, Theme, mix};
use crate::grid::Topology;
use crate::pattern::{CellMap, CellSet};
use crate::rule::{Rule, State, States};

/// How strongly the ground is tinted where the pattern is active.
pub(super) const ACTIVE_WASH: f32 = 0.14;

/// What to draw, and how it should look.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub(super) cells: &'a CellSet,
    /// The same cells with their states.
    pub(super) map: Option<&'a CellMap>,
    pub(super) states: States,
    rule: Rule,
    pub(super) topology: Topology,
    pub(super) theme: Theme,
    pub(super) grid_lines: bool,
    /// Whether every tenth grid line is stronger.
    pub(super) major_lines: bool,
    history: Option<&'a History>,
    ages: bool,
    trails: bool,
    pub(super) activity: Option<&'a CellSet>,
    pub(super) overlays: Vec<(&'a CellSet, Colour, f32)>,
}

impl<'a> Scene<'a> {
    /// These cells on the unbounded plane, in the dark theme, with grid lines.
    pub fn new(cells: &'a CellSet) -> Self {
        Self {
            cells,
            map: None,
            states: States::Two,
            rule: Rule::LIFE,

            topology: Topology::UNBOUNDED,
            theme: Theme::default(),
            grid_lines: true,
            major_lines: true,
            history: None,
            ages: false,
            trails: false,
            activity: None,
            overlays: Vec::new(),
        }
    }

    /// As [`new`](Self::new), for cells that may have these states. With more than two, each has
    /// its [own colour](Theme::colour_of).
    pub fn of_map(map: &'a CellMap, states: States) -> Self {
        Self {
            map: (states != States::Two).then_some(map),
            states,
            ..Self::new(map.live())
        }
    }

    /// Gives [many states](States::Many) the colours of this rule. They have no ages, trails or activity.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Outlines this grid and shades what lies off it.
    #[must_use]
    pub fn with_topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// Uses these colours.
    #[must_use]
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Whether lines are drawn between cells of more than 6 pixels.
    #[must_use]
    pub fn with_grid_lines(self, grid_lines: bool) -> Self {
        Self { grid_lines, ..self }
    }

    /// Takes ages and trails from this history, whose latest frame is the scene's cells. Both
    /// show only where a cell is at least a pixel wide.
    #[must_use]
    pub fn with_history(self, history: &'a History) -> Self {
        let history = Some(history);
        Self { history, ..self }
    }

    /// Whether live cells are coloured by how long they have lived.
    #[must_use]
    pub fn with_ages(self, ages: bool) -> Self {
        Self { ages, ..self }
    }

    /// Whether cells that have died leave a fading trail.
    #[must_use]
    pub fn with_trails(self, trails: bool) -> Self {
        Self { trails, ..self }
    }

    /// Colours the cells within this set as active, and the others as calm. That takes the place
    /// of ages. [`active_cells`](super::active_cells) makes such a set.
    #[must_use]
    pub fn with_activity(self, active: &'a CellSet) -> Self {
        let activity = Some(active);
        Self { activity, ..self }
    }

    /// Lays more cells over those so far, with an opacity from 0 to 1.
    #[must_use]
    pub fn with_overlay(mut self, cells: &'a CellSet, colour: Colour, opacity: f32) -> Self {
        self.overlays.push((cells, colour, opacity.clamp(0.0, 1.0)));
        self
    }

    /// The theme's colours, as this scene uses them.
    pub(super) fn colours(&self) -> Colours {
        let mut colours = self.theme.colours();
        if !self.major_lines {
            colours.major_grid = colours.grid;
        }
        if self.states != States::Two {
            colours.live = self.colour_of(State::ALIVE);
            colours.sparse = mix(colours.background, colours.live, 0.8);
        }
        colours
    }

    pub(super) fn colour_of(&self, state: State) -> Colour {
        self.theme.colour_under(self.rule, state)
    }

    /// The frames that ages and trails are taken from, going back in time.
    pub(super) fn earlier(&self) -> Vec<&'a CellSet> {
        match self.history {
            Some(history) if self.ages || self.trails => history.earlier(),
            _ => Vec::new(),
        }
    }

    /// The colour of a bin that is one cell.
    pub(super) fn cell_colour(&self, byte: u8, colours: &Colours) -> Colour {
        if self.states.are_many() {
            return self.colour_of(byte.into());
        }
        let (is_active, byte) = (byte & ACTIVE != 0, byte & !ACTIVE);
        let frames = f32::from(byte % ALIVE) / MOST_FRAMES as f32;
        let state =
            (byte.checked_sub(HAS_STATE).and_then(State::new)).unwrap_or(if byte >= ALIVE {
                State::ALIVE
            } else {
                State::EMPTY
            });
        let colour = match state {
            State::ALIVE if is_active => colours.active,
            State::ALIVE if self.activity.is_some() => colours.calm,
            State::ALIVE if self.ages => mix(colours.young, colours.old, frames.sqrt()),
            State::ALIVE => colours.live,
            State::EMPTY if self.trails => mix(colours.background, colours.trail, frames * frames),
            _ => self.theme.colour_of(state),
        };
        match is_active && !state.is_alive() {
            true => mix(colour, colours.active, ACTIVE_WASH),
            false => colour,
        }
    }
}
