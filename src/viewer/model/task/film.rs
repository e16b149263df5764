//! The frames of a thumbnail that moves.

use super::tools::Tools;
use crate::{CellMap, Pattern, Rect, Universe};

const MOST_FRAMES: usize = 120;
/// A film ends early rather than keep the pointer waiting.
const MOST_BYTES: usize = 16 << 20;

/// The first generations of a pattern, or exactly one period if it has a short one.
pub struct Film {
    pub frames: Vec<CellMap>,
    /// How far the pattern moves over all the frames.
    pub displacement: (i64, i64),
    pub area: Option<Rect>,
}

impl Film {
    pub fn of(pattern: &Pattern, tools: &Tools) -> Self {
        let (mut universe, first) = (Universe::within(pattern, &tools.budget), pattern.map());
        let mut film = Self {
            frames: vec![first.clone()],
            displacement: (0, 0),
            area: first.bounds(),
        };
        let (Some(all), Some(start)) = (film.area, first.live().bounds()) else {
            return film;
        };
        let mut bytes = first.memory_use();
        while film.frames.len() < MOST_FRAMES && bytes < MOST_BYTES && universe.step(1).is_ok() {
            let cells = universe.map();
            let is_in_turn = universe.to_pattern().turn() == pattern.turn();
            if let Some(now) = cells.live().bounds().filter(|_| is_in_turn)
                && cells.live().moved_to(start.top_left()).as_ref() == Ok(first.live())
                && let (dx, dy) = (now.left() - start.left(), now.top() - start.top())
                && (!pattern.states().are_many() || first.translated(dx, dy).as_ref() == Ok(&cells))
            {
                film.displacement = (dx, dy);
                if film.displacement == (0, 0) {
                    let all = film.frames.iter().filter_map(CellMap::bounds);
                    film.area = all.reduce(Rect::union);
                }
                return film;
            }
            bytes += cells.memory_use();
            film.frames.push(cells);
        }
        // What grows needs room to be seen doing it.
        film.area = Some(all.grown(6));
        film
    }
}
