//! Moves what scripts place on the board, in space and in time.

use super::motion::{Motion, Window};
use super::number::{Coordinate, zoom_word};
use super::word::{Place, Word, next_numbers, replace, words};
use crate::grid::{Rect, Topology};
use crate::pattern::info::Info;

/// A kind of thing that scripts draw, and its commands.
struct Figure {
    placing: &'static [&'static str],
    /// How many pairs of coordinates may follow one of those, before the zoom.
    most_pairs: usize,
    drift: &'static str,
    window: &'static str,
}

const FIGURES: [Figure; 3] = [
    Figure {
        placing: &["LABEL"],
        most_pairs: 1,
        drift: "LABELTRACK",
        window: "LABELT",
    },
    Figure {
        placing: &["ARROW"],
        most_pairs: 2,
        drift: "ARROWTRACK",
        window: "ARROWT",
    },
    Figure {
        placing: &["POLYLINE", "POLYFILL"],
        most_pairs: usize::MAX,
        drift: "POLYTRACK",
        window: "POLYT",
    },
];

/// The commands that are followed by a name, which may be `X` or `Y`.
const NAMING: [&str; 3] = ["RLE", "RECIPE", "PASTE"];

/// A command that speaks of a place or a time.
enum Command<'a, 'w> {
    Figure {
        pairs: &'w [Word<'a>],
        zoom: &'w Word<'a>,
        motion: Motion,
    },
    Window(Window, &'w [Word<'a>; 3]),
    Camera {
        axis: usize,
        position: &'w Word<'a>,
        motion: Motion,
    },
}

fn for_each_command(comments: &[String], mut visit: impl FnMut(Command)) {
    let camera = Motion::of_camera(comments);
    let (mut words, mut motions) = (words(comments).peekable(), [camera; FIGURES.len()]);
    while let Some(word) = words.next() {
        if word.starts_colour() {
            words.next();
        } else if NAMING.iter().any(|command| word.is(command)) {
            words.next_if(|name| name.is("X") || name.is("Y"));
        } else if let Some(axis) = ["X", "Y"].iter().position(|command| word.is(command))
            && let Some([position]) = &next_numbers(&mut words)
        {
            let motion = camera;
            visit(Command::Camera {
                axis,
                position,
                motion,
            });
        }
        for (figure, motion) in FIGURES.iter().zip(&mut motions) {
            if word.is(figure.drift) {
                motion.read_drift(&mut words);
            } else if word.is(figure.window) {
                let numbers = next_numbers(&mut words);
                motion.set_window(numbers.as_ref());
                if let Some((window, numbers)) = motion.window().zip(numbers.as_ref()) {
                    visit(Command::Window(window, numbers));
                }
            } else if figure.placing.iter().any(|command| word.is(command)) {
                let next_number = || words.next_if(|word| word.number().is_some());
                let numbers: Vec<Word> = std::iter::from_fn(next_number).collect();
                let count = figure.most_pairs.min(numbers.len().saturating_sub(1) / 2);
                let is_fixed = words.next_if(|word| word.is("FIXED")).is_some();
                if let (pairs @ [_, ..], [zoom, ..]) = numbers.split_at(2 * count) {
                    let motion = if is_fixed { motion.fixed() } else { *motion };
                    visit(Command::Figure {
                        pairs,
                        zoom,
                        motion,
                    });
                }
            }
        }
    }
}

/// What is added to the places and times of scripts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shift {
    /// Cells right and down, for labels, arrows and polygons.
    pub(crate) figures: [i128; 2],
    /// The same for the camera's `X` and `Y`.
    pub(crate) camera: [i128; 2],
    /// How much later everything happens.
    pub(crate) generations: i128,
}

impl Shift {
    pub(crate) fn reversed(self) -> Self {
        Self {
            figures: self.figures.map(|cells| -cells),
            camera: self.camera.map(|cells| -cells),
            generations: -self.generations,
        }
    }

    /// The new text of a coordinate, unless it stays as it is.
    fn moved(
        self,
        word: &Word,
        axis: usize,
        cells: [i128; 2],
        motion: Motion,
    ) -> Option<(Place, String)> {
        // What moves must be in the same place at the first moment that both counts have.
        let before = (-self.generations).max(0);
        let old = motion.travel(before);
        let new = (motion.delayed(self.generations)).travel(before + self.generations);
        let written = Coordinate::of(word)?;
        let moved = written.moved(cells[axis]) + old[axis] - new[axis];
        (moved != written).then(|| (word.place.clone(), moved.to_string()))
    }
}

/// The cell in the middle of a bounded grid, and otherwise of these bounds.
pub(crate) fn middle_of(bounds: Option<Rect>, grid: Topology) -> [i128; 2] {
    let middle = |first: i64, size: u64| i128::from(first) + i128::from(size / 2);
    match bounds.filter(|_| !grid.is_bounded()) {
        Some(it) => [middle(it.left(), it.width()), middle(it.top(), it.height())],
        None => [0, 0],
    }
}

impl Info {
    pub(crate) fn shift_scripts(&mut self, shift: Shift) {
        if shift == Shift::default() {
            return;
        }
        let mut changes = Vec::new();
        for_each_command(&self.comments, |command| match command {
            Command::Figure { pairs, motion, .. } => {
                let moved =
                    |(at, word): (usize, _)| shift.moved(word, at % 2, shift.figures, motion);
                changes.extend(pairs.iter().enumerate().filter_map(moved));
            }
            Command::Camera {
                axis,
                position,
                motion,
            } => changes.extend(shift.moved(position, axis, shift.camera, motion)),
            Command::Window(window, words) => {
                let delayed = window.delayed(shift.generations);
                if delayed != window {
                    let places = words.iter().map(|word| word.place.clone());
                    changes.extend(places.zip(delayed.numbers().map(|it| it.to_string())));
                }
            }
        });
        replace(&mut self.comments, &changes);
    }

    /// Moves the labels, arrows and polygons of the scripts right and down, and their camera too.
    pub(crate) fn move_labels(&mut self, dx: i128, dy: i128) {
        self.shift_scripts(Shift {
            figures: [dx, dy],
            camera: [dx, dy],
            generations: 0,
        });
    }

    /// Keeps the labels, arrows and polygons in step with a pattern whose generation is raised by
    /// this much, or lowered, with no change to its cells.
    pub(crate) fn delay_labels(&mut self, generations: i128) {
        self.shift_scripts(Shift {
            generations,
            ..Shift::default()
        });
    }

    /// Gives each label, arrow and polygon the nearest zoom that LifeViewer accepts.
    pub(crate) fn mend_zooms(&mut self) {
        let mut changes = Vec::new();
        for_each_command(&self.comments, |command| {
            if let Command::Figure { zoom: word, .. } = command
                && !word.is_valid_zoom()
                && let Some(zoom) = word.zoom()
            {
                changes.push((word.place.clone(), zoom_word(zoom)));
            }
        });
        replace(&mut self.comments, &changes);
    }

    /// The first cell that each label, arrow and polygon names.
    pub(crate) fn labelled_cells(&self) -> Vec<[i128; 2]> {
        let mut cells = Vec::new();
        for_each_command(&self.comments, |command| {
            if let Command::Figure { pairs, .. } = command
                && let [Some(x), Some(y)] = [0, 1].map(|axis| Coordinate::of(&pairs[axis]))
            {
                cells.push([x.split().0, y.split().0]);
            }
        });
        cells
    }
}
