//! Commands on the selection.

use crate::{
    CellSet, LimitError, Options, Orientation, Pattern, Progress, Rect, StepError, Universe,
};

use super::document::random_cells;
use super::history::Label;
use super::{Notice, State, Tool};

/// `Move` and `Orient` act on the floating paste instead, if there is one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    SelectAll,
    Deselect,
    /// Shrinks the selection to the live cells in it.
    Shrink,
    Move(i64, i64),
    Orient(Orientation),
    ClearInside,
    ClearOutside,
    Invert,
    /// With no seed, each fill is different.
    RandomFill {
        density: f64,
        seed: Option<u64>,
    },
    /// Advances the selected cells by a generation, as if they were alone.
    AdvanceInside,
    /// Advances all but the selected cells by a generation.
    AdvanceOutside,
}

impl Edit {
    pub const HALF_FILL: Self = Self::RandomFill {
        density: 0.5,
        seed: None,
    };
}

/// What an edit has to work on.
struct Selected<'a> {
    pattern: Pattern,
    area: Rect,
    options: Options,
    progress: &'a Progress,
}

/// All the cells and the selection after an edit, or why it cannot be done.
type Outcome = Result<(CellSet, Rect), String>;

impl State {
    pub(super) fn edit(&mut self, command: Edit) {
        let is_floating = self.floating.is_some();
        match command {
            Edit::SelectAll => self.select_cells_in(Rect::PLANE),
            Edit::Deselect => self.present.selection = None,
            Edit::Shrink => self.select_cells_in(self.selection().unwrap_or(Rect::PLANE)),
            Edit::Move(dx, dy) if is_floating => self.nudge_floating(dx, dy),
            Edit::Orient(orientation) if is_floating => self.orient_floating(orientation),
            Edit::Move(dx, dy) => self.rework("move", move |it| it.moved(dx, dy)),
            Edit::Orient(orientation @ (Orientation::FlipX | Orientation::FlipY)) => {
                self.rework("flip", move |it| it.oriented(orientation));
            }
            Edit::Orient(orientation) => self.rework("rotate", move |it| it.oriented(orientation)),
            Edit::ClearInside => self.rework("clear", |it| Ok((it.outside(), it.area))),
            Edit::ClearOutside => self.rework("clear", |it| Ok((it.inside(), it.area))),
            Edit::Invert => self.rework("invert", |it| {
                let all = CellSet::filled(it.area);
                Ok((it.pattern.cells().symmetric_difference(&all), it.area))
            }),
            Edit::RandomFill { density, seed } => {
                let seed = seed.unwrap_or(self.now.as_nanos() as u64 ^ self.revision);
                self.rework("random fill", move |it| {
                    let soup = random_cells(it.area, density, seed, it.options)?;
                    Ok((it.outside().union(&soup), it.area))
                });
            }
            Edit::AdvanceInside => self.rework("advance", |it| {
                let advanced = it.advanced(it.inside())?;
                let area = advanced.bounds().map_or(it.area, |new| new.union(it.area));
                Ok((it.outside().union(&advanced), area))
            }),
            Edit::AdvanceOutside => self.rework("advance", |it| {
                let advanced = it.advanced(it.outside())?.outside(it.area);
                Ok((advanced.union(&it.inside()), it.area))
            }),
        }
    }

    fn select_cells_in(&mut self, area: Rect) {
        match self.pattern().cells().inside(area).bounds() {
            None => self.notify(Notice::info("There are no live cells to select")),
            bounds => (self.present.selection, self.tool) = (bounds, Tool::Select),
        }
    }

    fn rework(&mut self, label: Label, edit: impl FnOnce(Selected) -> Outcome + Send + 'static) {
        let Some(area) = self.selection() else {
            return self.notify(Notice::info(
                "Select something first: press F4 and drag, or Ctrl+A for everything",
            ));
        };
        let (pattern, options) = (self.pattern().clone(), self.options);
        self.in_background(move |progress| {
            let (cells, area) = edit(Selected {
                pattern,
                area,
                options,
                progress,
            })?;
            Ok(move |state: &mut Self| {
                state.change_cells(label, cells);
                state.present.selection = Some(area);
            })
        });
    }
}

impl Selected<'_> {
    fn inside(&self) -> CellSet {
        self.pattern.cells().inside(self.area)
    }

    fn outside(&self) -> CellSet {
        self.pattern.cells().outside(self.area)
    }

    fn moved(&self, dx: i64, dy: i64) -> Outcome {
        self.put_down(self.inside(), self.area, self.area.translated(dx, dy))
    }

    /// Turns about the middle. Halves round towards zero, so turning back restores the place.
    fn oriented(&self, orientation: Orientation) -> Outcome {
        let area = self.area;
        let turned = Rect::from_corners(
            orientation.apply(area.top_left()),
            orientation.apply((area.right(), area.bottom())),
        );
        let start = |old_start: i64, old: u64, new: u64| {
            (i128::from(old_start) + (i128::from(old) - i128::from(new)) / 2) as i64
        };
        let destination = Rect::new(
            start(area.left(), area.width(), turned.width()),
            start(area.top(), area.height(), turned.height()),
            turned.width(),
            turned.height(),
        );
        self.put_down(self.inside().oriented(orientation), turned, destination)
    }

    /// Replaces the selected cells by `cells`, carried from the frame `from` to the frame `to`.
    fn put_down(&self, cells: CellSet, from: Rect, to: Option<Rect>) -> Outcome {
        let to = to.ok_or(LimitError::Coordinates.to_string())?;
        let corner = cells.bounds().unwrap_or(from).top_left();
        let carried = |at: i64, from: i64, to: i64| to.saturating_add_unsigned(at.abs_diff(from));
        let corner = (
            carried(corner.x, from.left(), to.left()),
            carried(corner.y, from.top(), to.top()),
        );
        let cells = cells.moved_to(corner).map_err(|limit| limit.to_string())?;
        let grid = self.pattern.topology().area();
        let area = (to.intersection(grid))
            .filter(|_| cells.outside(grid).is_empty())
            .ok_or("the selection would leave the grid")?;
        Ok((self.outside().union(&cells), area))
    }

    fn advanced(&self, cells: CellSet) -> Result<CellSet, String> {
        let alone = self.pattern.clone().with_cells(cells);
        advanced(&alone, 1, self.options, self.progress).map_err(|error| error.to_string())
    }
}

/// The cells of a pattern so many generations on.
pub(super) fn advanced(
    pattern: &Pattern,
    generations: u64,
    options: Options,
    progress: &Progress,
) -> Result<CellSet, StepError> {
    let mut universe = Universe::with_options(&pattern.clone().with_generation(0), options);
    universe.step_with(generations, progress)?;
    Ok(universe.cells())
}
