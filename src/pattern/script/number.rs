//! The positions, speeds and zooms of a script.

use std::ops::{Add, Neg, RangeInclusive, Sub};

use super::word::Word;

/// The pixels per cell that LifeViewer has. It drops a label with any other zoom.
pub(crate) const ZOOMS: RangeInclusive<f64> = 1.0 / 32.0..=64.0;

impl Word<'_> {
    /// The number as a zoom, where −n is 1/n.
    pub(crate) fn zoom(&self) -> Option<f64> {
        let number = self.number()?;
        let zoom = if number < 0.0 {
            -number.recip()
        } else {
            number
        };
        zoom.is_normal().then_some(zoom)
    }

    /// Whether LifeViewer takes it for a zoom.
    pub(super) fn is_valid_zoom(&self) -> bool {
        let is_proper = |number: f64| number > 0.0 || number <= -1.0;
        self.number().is_some_and(is_proper) && self.zoom().is_some_and(|it| ZOOMS.contains(&it))
    }
}

/// The nearest zoom that LifeViewer has, as a script writes it.
pub(crate) fn zoom_word(zoom: f64) -> String {
    let zoom = zoom.clamp(*ZOOMS.start(), *ZOOMS.end());
    let number = if zoom < 1.0 { -zoom.recip() } else { zoom };
    ((number * 10.0).round() / 10.0).to_string()
}

/// A position along one axis, in millionths of a cell. A float would not be exact far out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Coordinate(i128);

impl Coordinate {
    const CELL: i128 = 1_000_000;

    /// `None` for anything but a number within a few times the coordinate limit.
    pub(crate) fn of(word: &Word) -> Option<Self> {
        let number = word.number().filter(|number| number.abs() < 1e20)?;
        let (whole, digits) = word.text.split_once('.').unwrap_or((word.text, "0"));
        let is_decimal = digits.bytes().all(|digit| digit.is_ascii_digit());
        Some(Self(match (whole.parse::<i128>(), is_decimal) {
            (Ok(whole), true) => {
                let part = format!("0.{digits}").parse::<f64>().ok()?;
                whole * Self::CELL + millionths(part.copysign(number))
            }
            _ => millionths(number),
        }))
    }

    pub(crate) fn moved(self, cells: i128) -> Self {
        Self(self.0 + cells * Self::CELL)
    }

    /// The whole cells, and the part of the next.
    pub(crate) fn split(self) -> (i128, f64) {
        let part = self.0.rem_euclid(Self::CELL) as f64 / Self::CELL as f64;
        (self.0.div_euclid(Self::CELL), part)
    }
}

fn millionths(number: f64) -> i128 {
    (number * Coordinate::CELL as f64).round() as i128
}

impl Add for Coordinate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Coordinate {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Coordinate {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl std::fmt::Display for Coordinate {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.abs());
        let text = format!("{sign}{}.{:06}", size / Self::CELL, size % Self::CELL);
        out.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// Cells a generation, as a fraction, so that a label keeps up with its ship for ever.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Speed {
    cells: i128,
    generations: i128,
}

impl Speed {
    pub(super) const STILL: Self = Self {
        cells: 0,
        generations: 1,
    };

    /// `None` for a speed that could leave the range of a `Coordinate`. No pattern has half of it.
    pub(super) fn of(word: &Word) -> Option<Self> {
        const FASTEST: i128 = 2;
        const LARGEST_TERM: f64 = 1e6;
        let term = |text: &str| {
            let number = text.parse::<f64>().ok()?;
            (number.abs() <= LARGEST_TERM).then(|| millionths(number))
        };
        let (above, below) = word.text.split_once('/').unwrap_or((word.text, "1"));
        let (cells, generations) = (term(above)?, term(below)?);
        let is_sound = generations != 0 && cells.abs() <= FASTEST * generations.abs();
        is_sound.then_some(Self { cells, generations })
    }

    /// The way that it goes in this time.
    pub(super) fn over(self, generations: i128) -> Coordinate {
        Coordinate(self.cells * Coordinate::CELL * generations / self.generations)
    }
}
