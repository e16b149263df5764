//! One of LifeViewer's labels: how it is read from a script, when it shows, and how it is written.
//!
//! `LABEL x y zoom "text"` takes its style from the `LABELSIZE`, `LABELALPHA`, `LABELTRACK`,
//! `LABELT` and `LABELZOOMRANGE` before it. Whatever is malformed is passed over.

use std::iter::Peekable;

use crate::pattern::script::{
    self, Coordinate, Kind, Motion, Place, Word, ZOOMS, next_numbers, text, zoom_word,
};
use crate::viewer::words;
use crate::{Cell, Pattern, Rect};

/// The labels that are read from one pattern, and the letters of each.
const MOST_LABELS: usize = 10_000;
pub const MOST_LETTERS: usize = 1000;

/// A label shows from this many halvings of its own zoom to as many doublings, and fades over the
/// last of them.
const ZOOM_STEPS: f64 = 2.0;
const FADING_STEPS: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// As it is typed, with the names of its variables.
    pub text: String,
    /// What stands between its quotes.
    written: String,
    /// The letters that follow a single `#` there.
    variables: String,
    pub(super) position: [Coordinate; 2],
    /// The points per cell at which it has its size.
    pub(super) zoom: f64,
    style: Box<Style>,
    /// Its words in the comments: the command, x, y, any others, and last each line of the text.
    pub(super) places: Vec<Place>,
    lines_of_text: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Style {
    size: f64,
    /// Whether it keeps that size at every zoom.
    is_size_fixed: bool,
    opacity: f64,
    motion: Motion,
    zooms: Option<[f64; 2]>,
}

impl Label {
    pub fn all_in(comments: &[String]) -> Vec<Self> {
        let mut style = Style {
            size: 18.0,
            is_size_fixed: false,
            opacity: 1.0,
            motion: Motion::of_camera(comments),
            zooms: None,
        };
        let (mut words, mut labels) = (script::words(comments).peekable(), Vec::new());
        while let Some(word) = words.next().filter(|_| labels.len() < MOST_LABELS) {
            let mut number = || next_numbers(&mut words).and_then(|[word]| word.number());
            // `FIXED`, `ALL` and `OFF` stand where the numbers would, and put the plain style back.
            match word.text.to_ascii_uppercase().as_str() {
                _ if word.kind != Kind::Plain => {}
                "LABEL" => labels.extend(Self::read(word, &mut words, style)),
                "LABELSIZE" => {
                    style.size = number().unwrap_or(style.size);
                    style.is_size_fixed = words.next_if(|word| word.is("FIXED")).is_some();
                }
                "LABELALPHA" => style.opacity = number().unwrap_or(1.0),
                "LABELTRACK" => style.motion.read_drift(&mut words),
                "LABELT" => style.motion.set_window(next_numbers(&mut words).as_ref()),
                "LABELZOOMRANGE" => {
                    let zooms = |[a, b]: [Word; 2]| Some([a.zoom()?, b.zoom()?]);
                    style.zooms = next_numbers(&mut words).and_then(zooms);
                }
                _ => {}
            }
        }
        labels
    }

    fn read<'a>(
        command: Word,
        words: &mut Peekable<impl Iterator<Item = Word<'a>>>,
        mut style: Style,
    ) -> Option<Self> {
        let [x, y, zoom] = next_numbers(words)?;
        let fixed = words.next_if(|word| word.is("FIXED"));
        if fixed.is_some() {
            style.motion = style.motion.fixed();
        }
        let mut lines = vec![words.next_if(|word| word.kind == Kind::Text)?];
        lines.extend(std::iter::from_fn(|| {
            words.next_if(|word| word.kind == Kind::MoreText)
        }));
        let quoted = Vec::from_iter(lines.iter().map(|line| line.text)).join(" ");
        let written = quoted.strip_suffix('"')?.strip_prefix('"')?;
        // No letter is written as more than two.
        let written = words::shortened(written, 2 * MOST_LETTERS);
        let mut variables = String::new();
        let typed = text::shown(&written, |name| {
            variables.push(name);
            None
        });
        Some(Self {
            text: words::shortened(&typed, MOST_LETTERS),
            written,
            variables,
            position: [Coordinate::of(&x)?, Coordinate::of(&y)?],
            zoom: zoom.zoom()?.clamp(*ZOOMS.start(), *ZOOMS.end()),
            style: style.into(),
            lines_of_text: lines.len(),
            places: ([command, x, y, zoom].into_iter().chain(fixed).chain(lines))
                .map(|word| word.place)
                .collect(),
        })
    }

    /// The letter that a label has where this one is typed.
    pub fn letter_for(typed: char) -> char {
        text::held(typed)
    }

    /// Its text over a pattern that was opened at generation `opening`, with the variables filled in.
    pub fn shown_text(&self, pattern: &Pattern, opening: u64) -> String {
        let (info, generation) = (pattern.info(), pattern.generation());
        let short = |text: Option<&str>| words::shortened(text.unwrap_or(""), MOST_LETTERS);
        let text = text::shown(&self.written, |name| match name {
            'N' => Some(short(info.name.as_deref())),
            'O' => Some(short(info.author.as_deref())),
            'R' | 'A' => Some(pattern.rule_string()),
            'G' | 'H' => Some(generation.saturating_sub(opening).to_string()),
            'I' | 'J' => Some(generation.to_string()),
            'P' => Some(pattern.cells().population().to_string()),
            _ => None,
        });
        words::shortened(&text, MOST_LETTERS)
    }

    /// The cell that it is centred on, and how many cells further right and down it lies from the
    /// middle of that. `None` beyond the coordinate limit.
    pub fn place(&self, generation: u64) -> Option<(Cell, [f64; 2])> {
        let [(x, right), (y, down)] = self.point_at(generation).map(Coordinate::split);
        Some((Rect::from_sides(x, y, x, y)?.top_left(), [right, down]))
    }

    pub(super) fn point_at(&self, generation: u64) -> [Coordinate; 2] {
        let travel = self.style.motion.travel(generation.into());
        [0, 1].map(|axis| self.position[axis] + travel[axis])
    }

    /// The view's zoom over its own. A script cannot name a zoom beyond LifeViewer's, so a label at
    /// either end of those stands for all that lie further out.
    fn magnification(&self, zoom: f64) -> f64 {
        let nearest = zoom.clamp(*ZOOMS.start(), *ZOOMS.end());
        match nearest == self.zoom {
            true => 1.0,
            false => zoom / self.zoom,
        }
    }

    /// The height of its letters in points, at this many points per cell.
    pub fn size(&self, zoom: f64) -> f64 {
        match self.style.is_size_fixed {
            true => self.style.size,
            false => self.style.size * self.magnification(zoom),
        }
    }

    /// From 0, if it does not show at this generation and zoom, to 1.
    pub fn opacity(&self, generation: u64, zoom: f64) -> f64 {
        let style = &self.style;
        let in_zoom = match style.zooms {
            Some([a, b]) => f64::from((a.min(b)..=a.max(b)).contains(&zoom)),
            None if style.is_size_fixed => 1.0,
            None => {
                let steps = self.magnification(zoom).log2().abs();
                (ZOOM_STEPS + FADING_STEPS - steps) / FADING_STEPS
            }
        };
        [
            style.motion.opacity(generation.into()),
            in_zoom,
            style.opacity,
        ]
        .map(|part| part.clamp(0.0, 1.0))
        .iter()
        .product()
    }

    /// Gives it another text in the comments that it was read from. The variables that it had stay
    /// variables.
    pub(super) fn rewrite(&self, comments: &mut Vec<String>, text: &str) {
        let lines = &self.places[self.places.len() - self.lines_of_text..];
        let (first, last) = (&lines[0], &lines[lines.len() - 1]);
        let whole = [
            &comments[first.line][..first.bytes.start],
            &text::quoted(text, &self.variables),
            &comments[last.line][last.bytes.end..],
        ]
        .concat();
        comments.splice(first.line..=last.line, [whole]);
    }
}

/// A comment that holds one plain label.
pub(super) fn script_for(Cell { x, y }: Cell, zoom: f64, text: &str) -> String {
    let (zoom, text) = (zoom_word(zoom), text::quoted(text, ""));
    format!("[[ LABEL {x} {y} {zoom} {text} ]]")
}
