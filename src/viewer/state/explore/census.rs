//! The objects of the scene, counted as it changes.

use crate::analysis::{Census, Tally};
use crate::{CellSet, Pattern, Rect};

use super::Tools;
use super::card::name_of;
use super::inquiry::{Inquiry, Revised};
use crate::viewer::state::{Notice, State};
use crate::viewer::words;

/// More cells than this take too long for a count that is meant to keep up.
const MOST_CELLS: u128 = 500_000;

pub struct Count {
    pub census: Census,
    /// One for each tally.
    pub rows: Vec<Row>,
    pub is_of_selection: bool,
}

pub struct Row {
    pub name: String,
    pub count: usize,
    /// The cells of one of the objects.
    pub sample: CellSet,
}

type Question = (Revised<Pattern>, Option<Rect>);

#[derive(Default)]
pub(super) struct Counter {
    pub(super) is_open: bool,
    count: Inquiry<Question, Result<Count, String>>,
    /// The row that was last visited, and which of its objects.
    visited: Option<(String, usize)>,
}

impl Counter {
    pub(super) fn is_waiting(&self) -> bool {
        self.count.is_waiting()
    }

    pub(super) fn forget(&mut self) {
        self.count.forget();
        self.visited = None;
    }
}

impl State {
    pub fn shows_census(&self) -> bool {
        self.explorer.census.is_open
    }

    /// The latest count, or why there is none.
    pub fn census(&self) -> Option<&Result<Count, String>> {
        self.explorer.census.count.latest().map(|(_, count)| count)
    }

    pub fn is_counting(&self) -> bool {
        self.explorer.census.is_waiting()
    }

    /// Which object of the row was last visited.
    pub fn visited_in(&self, row: &Row) -> Option<usize> {
        let (name, place) = self.explorer.census.visited.as_ref()?;
        (*name == row.name && *place < row.count).then_some(*place)
    }

    pub(super) fn keep_counting(&mut self) {
        if !self.shows_census() {
            return self.explorer.census.forget();
        }
        let scene = Revised(self.revision, self.pattern().clone());
        let (question, is_running) = ((scene, self.selection()), self.is_running());
        let will_do = |old: &Question, new: &Question| is_running && old.1 == new.1;
        (self.explorer.census.count).ask(question, (self.now, self.options), will_do, count);
    }

    pub(super) fn visit_row(&mut self, place: usize) {
        let count = self.census().and_then(|count| count.as_ref().ok());
        let Some((count, row)) = count.and_then(|count| Some((count, count.rows.get(place)?)))
        else {
            return;
        };
        let objects = count.census.tallies()[place].objects().iter().enumerate();
        let first = self.visited_in(row).map_or(0, |last| last + 1);
        let mut in_turn = objects.cycle().skip(first).take(row.count);
        let Some((place, object)) = in_turn.find(|(_, object)| object.is_intact(self.pattern()))
        else {
            return self.notify(Notice::info("They are gone or disturbed by now"));
        };
        let object = object.clone();
        self.explorer.census.visited = Some((row.name.clone(), place));
        self.visit(&object);
    }
}

fn count((Revised(_, scene), selection): &Question, tools: &Tools) -> Result<Count, String> {
    let cells = selection.map_or(scene.cells().clone(), |area| scene.cells().inside(area));
    if cells.population() > MOST_CELLS {
        let cells = words::cells(cells.population());
        return Err(format!("{cells} are too many to count. Select a part."));
    }
    let census = (tools
        .analyser()
        .quick_census(&scene.clone().with_cells(cells)))
    .map_err(|cause| format!("No count: {cause}."))?;
    let row = |tally: &Tally| Row {
        name: name_of(&tally.species()),
        count: tally.objects().len(),
        sample: tally.objects()[0].cells(),
    };
    Ok(Count {
        rows: census.tallies().iter().map(row).collect(),
        census,
        is_of_selection: selection.is_some(),
    })
}
