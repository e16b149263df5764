//! When a label, an arrow or a polygon shows, and how it moves.

use std::iter::Peekable;

use super::number::{Coordinate, Speed};
use super::word::{Word, next_numbers, words};

const STILL: [Speed; 2] = [Speed::STILL; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    /// Its own speed, from the first generation of its window.
    drift: [Speed; 2],
    /// The camera's speed, which carries everything along that is not `FIXED`.
    track: [Speed; 2],
    window: Option<Window>,
}

/// The generations in which something shows, and how many it fades over at either end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Window {
    first: i128,
    last: i128,
    fade: i128,
}

impl Window {
    /// A script has no time before its opening. What is over by then waits at the last generation
    /// that LifeViewer can count, so that it is kept and not shown.
    const OVER: Self = Self {
        first: i32::MAX as i128,
        last: i32::MAX as i128,
        fade: 0,
    };

    fn of(words: &[Word; 3]) -> Option<Self> {
        let whole = |at: usize| Some(Coordinate::of(&words[at])?.split().0);
        let (first, last, fade) = (whole(0)?, whole(1)?, whole(2)?);
        let is_sound = 0 <= first && first <= last && first <= u64::MAX.into() && fade >= 0;
        is_sound.then_some(Self { first, last, fade })
    }

    pub(super) fn numbers(self) -> [i128; 3] {
        [self.first, self.last, self.fade]
    }

    pub(super) fn delayed(self, generations: i128) -> Self {
        let (first, last) = (self.first + generations, self.last + generations);
        if self == Self::OVER || last < 0 {
            return Self::OVER;
        }
        // What already shows must not fade in again.
        let fade = if first < 0 { 0 } else { self.fade };
        let first = first.max(0);
        Self { first, last, fade }
    }
}

fn read_speeds<'a>(words: &mut Peekable<impl Iterator<Item = Word<'a>>>) -> Option<[Speed; 2]> {
    let [right, down] = next_numbers(words)?;
    Some([Speed::of(&right)?, Speed::of(&down)?])
}

impl Motion {
    /// That of the camera, and of whatever has none of its own. It holds wherever it is given.
    pub(crate) fn of_camera(comments: &[String]) -> Self {
        let (mut words, mut track) = (words(comments).peekable(), STILL);
        while let Some(word) = words.next() {
            if word.is("TRACK") || word.is("TRACKLOOP") && next_numbers::<1>(&mut words).is_some() {
                track = read_speeds(&mut words).unwrap_or(track);
            }
        }
        Self {
            drift: STILL,
            track,
            window: None,
        }
    }

    /// Reads what follows `LABELTRACK` or its kin. `FIXED` stands where the numbers would.
    pub(crate) fn read_drift<'a>(&mut self, words: &mut Peekable<impl Iterator<Item = Word<'a>>>) {
        self.drift = read_speeds(words).unwrap_or(STILL);
    }

    /// Takes the numbers that follow `LABELT` or its kin. `ALL` has none.
    pub(crate) fn set_window(&mut self, numbers: Option<&[Word; 3]>) {
        self.window = numbers.and_then(Window::of);
    }

    pub(super) fn window(self) -> Option<Window> {
        self.window
    }

    /// Without the camera's speed.
    pub(crate) fn fixed(self) -> Self {
        let track = STILL;
        Self { track, ..self }
    }

    pub(super) fn delayed(self, generations: i128) -> Self {
        let window = self.window.map(|window| window.delayed(generations));
        Self { window, ..self }
    }

    /// How far right and down it has gone from its written position.
    pub(crate) fn travel(self, generation: i128) -> [Coordinate; 2] {
        let age = match self.window {
            None => generation,
            Some(Window::OVER) => 0,
            Some(window) => generation - window.first,
        };
        [0, 1].map(|axis| self.drift[axis].over(age) + self.track[axis].over(generation))
    }

    /// From 0, if it does not show at this generation, to 1.
    #[cfg(feature = "viewer")]
    pub(crate) fn opacity(self, generation: i128) -> f64 {
        match self.window {
            None => 1.0,
            Some(Window::OVER) => 0.0,
            Some(Window { first, last, fade }) => {
                let from_end = (generation - first).min(last - generation);
                ((from_end + 1) as f64 / (fade + 1) as f64).clamp(0.0, 1.0)
            }
        }
    }
}
