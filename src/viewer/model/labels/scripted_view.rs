//! The view that a pattern's scripts ask for.

use crate::pattern::script::{self, Coordinate, Motion};
use crate::{Pattern, Rect};

/// The first `ZOOM`, `X` and `Y` of a pattern's scripts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScriptedView {
    /// In points per cell.
    pub zoom: Option<f64>,
    /// In cells, from the middle of the area that would be shown without a script.
    pub offset: (f64, f64),
}

impl ScriptedView {
    pub fn of(pattern: &Pattern, shown: Option<Rect>) -> Self {
        let comments = &pattern.info().comments;
        let first = |names: &[&str]| {
            let words = script::words(comments);
            (words.clone().zip(words.skip(1)))
                .filter(|(word, _)| names.iter().any(|name| word.is(name)))
                .find_map(|(_, value)| value.number().and(Some(value)))
        };
        let [right, down] = Motion::of_camera(comments).travel(pattern.generation().into());
        let offset = |name: &str, travel: Coordinate, (start, size): (i64, u64)| {
            let position = first(&[name]).as_ref().and_then(Coordinate::of)?;
            let (cell, part) = (position + travel).split();
            let twice_to_cell = 2 * (cell - i128::from(start)) + 1 - i128::from(size);
            Some(twice_to_cell as f64 / 2.0 + part)
        };
        let (across, along) = shown.map_or(((0, 1), (0, 1)), |area| {
            ((area.left(), area.width()), (area.top(), area.height()))
        });
        Self {
            zoom: first(&["ZOOM", "Z"]).and_then(|word| word.zoom()),
            offset: (
                offset("X", right, across).unwrap_or(0.0),
                offset("Y", down, along).unwrap_or(0.0),
            ),
        }
    }
}
