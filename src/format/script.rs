//! Where the scripts of a file count from. A `Pattern` counts from cell (0, 0) and generation 0.
//!
//! In every file, time counts from the generation that it opens at. Labels lie at the cells of the
//! file's own coordinates, so they move only where a pattern is put elsewhere than its file says.

use crate::grid::{Cell, Rect, Topology};
use crate::pattern::script::{Shift, middle_of};
use crate::pattern::{Info, Pattern};

/// The places of the first cell of an RLE body.
#[derive(Clone, Copy, Debug)]
pub(super) struct RleStart {
    /// Where it lies in the pattern.
    pub(super) cell: Cell,
    /// Where the text says that it lies.
    pub(super) stated: Option<Cell>,
    /// Whether that is said in the first lines, the only place where Golly looks.
    pub(super) is_stated_first: bool,
    /// Where it lies if no position counts.
    pub(super) unplaced: Cell,
    /// Whether the text's own rule has a grid.
    pub(super) is_on_grid: bool,
}

impl RleStart {
    /// What takes the scripts of the text to those of its pattern.
    fn shift(self, pattern: &Pattern) -> Shift {
        let bounds = pattern.map().bounds();
        let unplaced = way(self.unplaced, self.cell);
        let figures = match self.stated.map(|stated| way(stated, self.cell)) {
            Some(stated) if self.is_stated_first => stated,
            // Those who placed the labels may have seen the pattern with its position or without.
            Some(stated) if most_are_nearer(pattern.info(), bounds, stated, unplaced) => stated,
            _ => unplaced,
        };
        // The camera counts from where the middle would be with no position.
        let middle = match bounds.filter(|_| !self.is_on_grid) {
            Some(it) => way(self.cell, Cell::new(it.right(), it.bottom())).map(|way| (way + 1) / 2),
            None => [0, 0],
        };
        Shift {
            figures,
            camera: [figures[0] + middle[0], figures[1] + middle[1]],
            generations: pattern.generation().into(),
        }
    }

    /// The pattern's description, for RLE that starts so.
    pub(super) fn description(self, pattern: &Pattern) -> Info {
        written(pattern, self.shift(pattern))
    }
}

fn way(from: Cell, to: Cell) -> [i128; 2] {
    [(from.x, to.x), (from.y, to.y)].map(|(from, to)| i128::from(to) - i128::from(from))
}

/// Whether most labels come nearer to the cells if they are moved one way than the other.
fn most_are_nearer(info: &Info, bounds: Option<Rect>, one: [i128; 2], other: [i128; 2]) -> bool {
    let Some(bounds) = bounds else {
        return false;
    };
    let gap = |at: i128, first: i64, last: i64| (at - at.clamp(first.into(), last.into())).abs();
    let distance = |[x, y]: [i128; 2], [dx, dy]: [i128; 2]| {
        gap(x + dx, bounds.left(), bounds.right()) + gap(y + dy, bounds.top(), bounds.bottom())
    };
    let labels = info.labelled_cells();
    let is_nearer = |&&cell: &&[i128; 2]| distance(cell, one) < distance(cell, other);
    2 * labels.iter().filter(is_nearer).count() > labels.len()
}

/// The shift of the formats other than RLE, whose camera counts from the middle.
fn shift_in_place(pattern: &Pattern) -> Shift {
    Shift {
        figures: [0, 0],
        camera: middle_of(pattern.map().bounds(), pattern.topology()),
        generations: pattern.generation().into(),
    }
}

/// The pattern's description, for a format that holds the coordinates of cells.
pub(super) fn description_in_place(pattern: &Pattern) -> Info {
    written(pattern, shift_in_place(pattern))
}

/// The pattern's description, for a picture of its cells that has no position and no grid.
pub(super) fn description_of_picture(pattern: &Pattern) -> Info {
    let bounds = pattern.map().bounds();
    let corner = bounds.map_or(Cell::default(), Rect::top_left);
    let shift = Shift {
        figures: way(Cell::default(), corner),
        camera: middle_of(bounds, Topology::UNBOUNDED),
        generations: pattern.generation().into(),
    };
    written(pattern, shift)
}

fn written(pattern: &Pattern, shift: Shift) -> Info {
    let mut info = pattern.info().clone();
    info.shift_scripts(shift.reversed());
    info.mend_zooms();
    info
}

/// The comments of a file that has scripts, as they stand there.
#[derive(Clone, Debug)]
pub(crate) struct Scripts {
    comments: Vec<String>,
    start: Option<RleStart>,
}

impl Scripts {
    /// Makes the scripts of a pattern that has just been read count as a `Pattern`'s do, and gives
    /// them as they were.
    pub(super) fn settle(pattern: &mut Pattern, start: Option<RleStart>) -> Option<Self> {
        if !pattern.info().has_script() {
            return None;
        }
        let comments = pattern.info().comments.clone();
        let shift = start.map_or_else(|| shift_in_place(pattern), |start| start.shift(pattern));
        pattern.info_mut().shift_scripts(shift);
        Some(Self { comments, start })
    }

    /// The comments of the pattern, if its file lay in version 1 of a link or a library. There
    /// labels counted from the first cell of an RLE body, and time from generation 0.
    pub(crate) fn of_version_1(self, pattern: &Pattern) -> Vec<String> {
        let mut info = Info {
            comments: self.comments,
            ..Info::default()
        };
        info.migrate_scripts(pattern.map().bounds(), pattern.topology());
        let corner = self.start.map_or(Cell::default(), |start| start.cell);
        info.shift_scripts(Shift {
            figures: way(Cell::default(), corner),
            ..Shift::default()
        });
        info.comments
    }
}
