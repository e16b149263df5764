//! The frames of a thumbnail that moves.

use super::tools::Tools;
use crate::{CellSet, Pattern, Rect};

const MOST_FRAMES: usize = 120;
/// A film ends early rather than keep the pointer waiting.
const MOST_BYTES: usize = 16 << 20;

/// The first generations of a pattern, or exactly one period if it has a short one.
pub struct Film {
    pub frames: Vec<CellSet>,
    /// How far the pattern moves over all the frames.
    pub displacement: (i64, i64),
    pub area: Option<Rect>,
}

impl Film {
    pub fn of(pattern: &Pattern, tools: &Tools) -> Self {
        let (mut universe, first) = (tools.universe(pattern), pattern.cells());
        let mut film = Self {
            frames: vec![first.clone()],
            displacement: (0, 0),
            area: first.bounds(),
        };
        let Some(start) = film.area else { return film };
        let mut bytes = CellSet::memory_use([first]);
        while film.frames.len() < MOST_FRAMES
            && bytes < MOST_BYTES
            && tools.step(&mut universe, 1).is_ok()
        {
            let cells = universe.cells();
            if let Some(now) = cells.bounds()
                && cells.moved_to(start.top_left()).as_ref() == Ok(first)
            {
                film.displacement = (now.left() - start.left(), now.top() - start.top());
                if film.displacement == (0, 0) {
                    let all = film.frames.iter().filter_map(CellSet::bounds);
                    film.area = all.reduce(Rect::union);
                }
                return film;
            }
            bytes += CellSet::memory_use([&cells]);
            film.frames.push(cells);
        }
        // What grows needs room to be seen doing it.
        film.area = Some(start.grown(6));
        film
    }
}
