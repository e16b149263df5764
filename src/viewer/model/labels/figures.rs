//! Labels, arrows and polygons go with their cells when those are copied, moved, turned or pasted.
//!
//! Each is a *figure*: a command, its points, and some further words. A move rewrites only the
//! points. A copy takes each figure out as a script of its own, which needs nothing around it.

use std::collections::HashMap;

use super::label::Label;
use crate::pattern::script::{self, Coordinate, Place, Word};
use crate::viewer::model::{Carry, Selection};
use crate::{Cell, Orientation, Pattern, Rect};

/// The commands that make a figure.
const COMMANDS: [&str; 4] = ["LABEL", "ARROW", "POLYLINE", "POLYFILL"];

/// The styles that a copied label keeps, and what puts each back to the usual.
const STYLES: [(&str, &str); 2] = [("LABELSIZE", "18"), ("LABELALPHA", "1")];

/// Which figures go with a selection.
#[derive(Clone)]
pub enum Chosen {
    All,
    /// Those whose points all lie in these areas, at this generation.
    Within(Vec<Rect>, u64),
}

impl Chosen {
    /// A rectangle around every cell stands for the whole pattern, whose labels often lie around it.
    pub fn with(selection: &Selection, pattern: &Pattern) -> Self {
        /// An object's label lies beside it, and not on it.
        const BESIDE: u64 = 4;
        let areas = match (&selection.picked, pattern.map().bounds()) {
            (Some(picked), _) => picked.boxes.iter().map(|area| area.grown(BESIDE)).collect(),
            (None, Some(cells)) if selection.area.encloses(cells) => return Self::All,
            (None, _) => vec![selection.area],
        };
        Self::Within(areas, pattern.generation())
    }
}

struct Figure<'a> {
    /// The command, the coordinates of its points, and the rest.
    words: Vec<Word<'a>>,
    points: Vec<[Coordinate; 2]>,
    label: Option<Label>,
    /// For a label, the values in force of `STYLES` and of `LABELTRACK`.
    styles: [Option<String>; 2],
    drift: Option<[&'a str; 2]>,
}

impl<'a> Figure<'a> {
    fn all_in(comments: &'a [String]) -> Vec<Self> {
        let start = |place: &Place| (place.line, place.bytes.start);
        let labels = Label::all_in(comments).into_iter();
        let mut labels: HashMap<_, _> = labels.map(|it| (start(&it.places[0]), it)).collect();
        let (mut words, mut figures) = (script::words(comments).peekable(), Vec::new());
        let (mut styles, mut drift) = ([None, None], None);
        while let Some(command) = words.next() {
            if command.starts_colour() {
                words.next();
                continue;
            }
            let next_number = || words.next_if(|word| word.number().is_some());
            let numbers: Vec<Word> = std::iter::from_fn(next_number).collect();
            if let Some(style) = STYLES.iter().position(|(name, _)| command.is(name)) {
                let fixed = words.next_if(|word| word.is("FIXED"));
                let fixed = fixed.map_or("", |_| " FIXED");
                styles[style] = numbers.first().map(|word| word.text.to_owned() + fixed);
            } else if command.is("LABELTRACK") {
                drift = numbers.first_chunk().map(|[dx, dy]| [dx.text, dy.text]);
            } else if COMMANDS.iter().any(|name| command.is(name)) {
                // The last number is a zoom.
                let point =
                    |pair: &[Word]| Some([Coordinate::of(&pair[0])?, Coordinate::of(&pair[1])?]);
                let pairs = numbers[..numbers.len().saturating_sub(1)].chunks_exact(2);
                let points = pairs
                    .map(point)
                    .collect::<Option<Vec<_>>>()
                    .unwrap_or_default();
                let label = labels.remove(&start(&command.place));
                if points.is_empty() || command.is("LABEL") && label.is_none() {
                    continue;
                }
                let mut own: Vec<Word> = [command].into_iter().chain(numbers).collect();
                let text = label.as_ref().and_then(|label| label.places.last());
                let is_own = |word: &Word| match text {
                    Some(text) => start(&word.place) <= start(text),
                    None => word.is("FIXED"),
                };
                own.extend(std::iter::from_fn(|| words.next_if(is_own)));
                figures.push(Self {
                    words: own,
                    points,
                    styles: (styles.clone()).map(|style| style.filter(|_| label.is_some())),
                    drift: drift.filter(|_| label.is_some()),
                    label,
                });
            }
        }
        figures
    }

    fn chosen_in(comments: &'a [String], chosen: Chosen) -> impl Iterator<Item = Self> {
        Self::all_in(comments)
            .into_iter()
            .filter(move |figure| match &chosen {
                Chosen::All => true,
                Chosen::Within(areas, generation) => (figure.points_at(*generation))
                    .all(|point| areas.iter().any(|&area| is_in(area, point))),
            })
    }

    /// A label that drifts is where it has got to.
    fn points_at(&self, generation: u64) -> impl Iterator<Item = [Coordinate; 2]> {
        let reached = self.label.as_ref().map(|label| label.point_at(generation));
        (self.points.iter()).map(move |&point| reached.unwrap_or(point))
    }

    /// It stays where it is at this generation, and shows at every other.
    fn script_at(&self, generation: u64) -> String {
        let styles = STYLES.iter().zip(&self.styles);
        let styles = styles.filter_map(|(&(name, usual), own)| Some((name, own.as_ref()?, usual)));
        let mut words = vec!["[[".to_owned()];
        words.extend(styles.clone().map(|(name, own, _)| format!("{name} {own}")));
        words.push(self.words[0].text.into());
        words.extend(
            self.points_at(generation)
                .flatten()
                .map(|at| at.to_string()),
        );
        let rest = &self.words[1 + 2 * self.points.len()..];
        words.extend(rest.iter().map(|word| word.text.into()));
        words.extend(styles.map(|(name, _, usual)| format!("{name} {usual}")));
        words.join(" ") + " ]]"
    }

    /// The words that change if it is turned about the origin and then shifted, in order.
    fn changes(&self, orientation: Orientation, (dx, dy): (i128, i128)) -> Vec<(Place, String)> {
        let points = self.points.iter().flat_map(|&point| {
            let [x, y] = oriented(point, orientation, |at| -at);
            [x.moved(dx).to_string(), y.moved(dy).to_string()]
        });
        let places = self.words[1..].iter().map(|word| word.place.clone());
        let mut changes: Vec<_> = places.zip(points).collect();
        if let Some(old) = self.drift.filter(|_| orientation != Orientation::Identity) {
            let new = oriented(old.map(String::from), orientation, negated);
            let (first, last) = (&self.words[0], &self.words[self.words.len() - 1]);
            let before = format!("LABELTRACK {} {}", new.join(" "), first.text);
            changes.insert(0, (first.place.clone(), before));
            let after = format!("{} LABELTRACK {}", last.text, old.join(" "));
            changes.push((last.place.clone(), after));
        }
        changes
    }
}

fn is_in(area: Rect, [x, y]: [Coordinate; 2]) -> bool {
    let (x, y) = (x.split().0, y.split().0);
    Rect::from_sides(x, y, x, y).is_some_and(|cell| area.encloses(cell))
}

fn oriented<T: Clone>(pair: [T; 2], orientation: Orientation, negate: fn(T) -> T) -> [T; 2] {
    // The image of this cell tells which of the two each axis gets, and with which sign.
    let Cell { x, y } = orientation.apply((1, 2));
    [x, y].map(|source| {
        let value = pair[source.unsigned_abs() as usize - 1].clone();
        if source < 0 { negate(value) } else { value }
    })
}

/// It stays text, since a fraction such as `1/12` would not be exact as a decimal.
fn negated(number: String) -> String {
    match number.strip_prefix('-') {
        Some(positive) => positive.into(),
        None if number == "0" => number,
        None => format!("-{}", number.trim_start_matches('+')),
    }
}

/// Turns figures about the origin, and then shifts them.
pub fn place(
    comments: &mut [String],
    chosen: Chosen,
    orientation: Orientation,
    shift: (i128, i128),
) {
    if (orientation, shift) != (Orientation::Identity, (0, 0)) {
        let figures = Figure::chosen_in(comments, chosen);
        let changes: Vec<_> = figures
            .flat_map(|it| it.changes(orientation, shift))
            .collect();
        script::replace(comments, &changes);
    }
}

/// Takes the figures of a selection on the board to where that has been carried.
pub fn carry(pattern: &mut Pattern, carry: &Carry, board: &Pattern) {
    place(
        &mut pattern.info_mut().comments,
        Chosen::with(&carry.from, board),
        carry.orientation,
        carry.shift_of_labels(),
    );
}

/// The pattern with all its figures, but not its cells, turned about the origin.
pub fn turned(mut pattern: Pattern, orientation: Orientation) -> Pattern {
    place(
        &mut pattern.info_mut().comments,
        Chosen::All,
        orientation,
        (0, 0),
    );
    pattern
}

/// A script for each of these figures, as it is at the pattern's generation.
pub fn scripts_of(pattern: &Pattern, chosen: Chosen) -> Vec<String> {
    let figures = Figure::chosen_in(&pattern.info().comments, chosen);
    figures
        .map(|it| it.script_at(pattern.generation()))
        .collect()
}

/// Adds scripts before any other, so that they take no style from one.
pub fn add(comments: &mut Vec<String>, scripts: &[String]) {
    let first = script::words(comments).next();
    let place = first.map_or(comments.len(), |word| word.place.line);
    let new: Vec<_> = (scripts
        .iter()
        .filter(|script| !comments.contains(script))
        .cloned())
    .collect();
    comments.splice(place..place, new);
}

pub fn remove(comments: &mut Vec<String>, chosen: Chosen) {
    let words = Figure::chosen_in(comments, chosen).flat_map(|figure| figure.words);
    let places: Vec<_> = words.map(|word| word.place).collect();
    remove_words(comments, &places);
}

/// Also removes the lines that are left with nothing to say.
pub(super) fn remove_words(comments: &mut Vec<String>, places: &[Place]) {
    script::remove(comments, places.iter().cloned());
    for on_one_line in places.chunk_by(|a, b| a.line == b.line).rev() {
        let line = on_one_line[0].line;
        let left: Vec<&str> = comments[line].split_whitespace().collect();
        if matches!(left[..], [] | ["[[", "]]"]) {
            comments.remove(line);
        }
    }
}
