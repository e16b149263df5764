//! An entry as it was found, before its cells are read.

use super::keys;
use super::scope::{RuleSaid, Scope, label, texts};
use super::shape::Shape;
use super::text;
use crate::format::{self, FormatError, Given};
use crate::grid::Cell;
use crate::library::entry::Details;
use crate::library::error::Remark;
use crate::library::json::Json;
use crate::library::{Entry, Warning};
use crate::pattern::Info;

/// The two readings of a value such as `[[1, 1], [0, 1]]`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Pairs,
    Matrix,
}

pub(super) struct Draft<'a> {
    /// The key of the cells.
    pub(super) key: Option<&'a str>,
    shape: Shape<'a>,
    /// Other members of the entry that look like cells.
    pub(super) rivals: Vec<(&'a str, Shape<'a>)>,
    path: String,
    details: Details,
    rule: RuleSaid,
    position: Option<Cell>,
    /// The population, width and height that the entry states.
    measures: [Option<usize>; 3],
}

impl<'a> Draft<'a> {
    pub(super) fn new(scope: &Scope<'_, 'a>, key: Option<&'a str>, shape: Shape<'a>) -> Self {
        let description = scope.field(keys::DESCRIPTION, texts).unwrap_or_default();
        let comments = description.into_iter().flat_map(|text| text.trim().lines());
        let aliases = scope.field(keys::ALIASES, texts).unwrap_or_default();
        let aliases = (aliases.into_iter())
            .chain(scope.key().filter(|key| keys::cell_rank(key).is_none()))
            .chain(scope.field(keys::IDENTIFIER, Json::as_text));
        Self {
            key,
            shape,
            rivals: Vec::new(),
            path: scope.path(),
            details: Details {
                info: Info {
                    name: scope.name(),
                    author: scope.field(keys::AUTHOR, label),
                    comments: comments.map(str::to_owned).collect(),
                },
                category: scope.category(),
                aliases: aliases.map(str::to_owned).collect(),
                generation: scope.field(keys::GENERATION, Json::as_integer),
            },
            rule: scope.rule(),
            position: scope.position(),
            measures: [keys::POPULATION, keys::WIDTH, keys::HEIGHT]
                .map(|keys| scope.field(keys, Json::as_integer)),
        }
    }

    /// Which reading this entry shows its file to use, if it can have only one.
    pub(super) fn evidence(&self) -> Option<Reading> {
        match self.shape {
            Shape::Listed(_) => Some(Reading::Pairs),
            Shape::Drawn(_) => Some(Reading::Matrix),
            _ => None,
        }
    }

    /// The entry. An ambiguous one is read by what it says of itself, or else as is `usual` in
    /// its file.
    pub(super) fn finish(self, usual: Option<Reading>) -> Result<Entry, Remark> {
        let (name, path) = (self.details.info.name.clone(), self.path.clone());
        self.build(usual)
            .map_err(|cause| Remark::about(name, path, cause))
    }

    fn build(self, usual: Option<Reading>) -> Result<Entry, String> {
        let (reading, doubt) = match &self.shape {
            Shape::Ambiguous(rows) => self.reading(rows, usual),
            Shape::Unpaired(_) => {
                let text = "the flat list of numbers is ambiguous; it is read as x, y, x, y, …";
                (Reading::Pairs, Some(Warning(text.into())))
            }
            Shape::DoubtfulTriples(_) => {
                let text =
                    "the rows of three numbers are ambiguous; they are read as [x, y, state]";
                (Reading::Pairs, Some(Warning(text.into())))
            }
            _ => (Reading::Matrix, None),
        };
        let rule = match &self.rule {
            RuleSaid::Known(spelling) => Some(*spelling),
            RuleSaid::Refused(cause) => return Err(cause.clone()),
            RuleSaid::Nothing | RuleSaid::Unclear(_) => None,
        };
        let position = self.position;
        let mut entry = read(self.shape, reading, Given { rule, position })?;
        if entry.pattern().cells().is_empty() {
            return Err("there are no cells".into());
        }
        entry.warn(doubt);
        for (key, shape) in self.rivals {
            let at_origin = |entry: &Entry| entry.pattern().cells().moved_to((0, 0));
            let rival = read(shape, reading, Given::default()).ok();
            if rival.is_some_and(|rival| at_origin(&rival) != at_origin(&entry)) {
                let chosen = self.key.unwrap_or_default();
                let text = format!("the cells of {chosen:?} are used, not those of {key:?}");
                entry.warn([Warning(text)]);
            }
        }
        if let RuleSaid::Unclear(text) = self.rule {
            let (text, rule) = (text.chars().take(40), entry.pattern().rule());
            let text = format!(
                "{:?} is no known rule, so {rule} is used",
                String::from_iter(text)
            );
            entry.warn([Warning(text)]);
        }
        Ok(entry.described(self.details))
    }

    fn reading(&self, rows: &[Vec<bool>], usual: Option<Reading>) -> (Reading, Option<Warning>) {
        let [population, width, height] = self.measures;
        let distinct = [[false, false], [false, true], [true, false], [true, true]];
        let distinct = distinct
            .iter()
            .filter(|pair| rows.iter().any(|row| row == *pair));
        let pairs: Vec<_> = distinct.collect();
        let extent = |axis: usize| 1 + usize::from(pairs.iter().any(|p| p[axis] != pairs[0][axis]));
        let as_pairs = [pairs.len(), extent(0), extent(1)];
        let as_matrix = [
            rows.iter().flatten().filter(|&&alive| alive).count(),
            2,
            rows.len(),
        ];
        let fits = |measures: [usize; 3]| {
            let stated = [population, width, height].into_iter();
            stated
                .zip(measures)
                .all(|(stated, actual)| stated.is_none_or(|s| s == actual))
        };
        let by_measures = match (fits(as_pairs), fits(as_matrix)) {
            (true, false) => Some(Reading::Pairs),
            (false, true) => Some(Reading::Matrix),
            _ => None,
        };
        let by_key = match self.key {
            Some(key) if keys::DRAWING.has(key) => Some(Reading::Matrix),
            Some(key) if keys::COORDINATES.has(key) => Some(Reading::Pairs),
            _ => None,
        };
        if let Some(reading) = by_measures.or(usual).or(by_key) {
            return (reading, None);
        }
        // Nobody lists a cell twice.
        let (reading, words) = match pairs.len() < rows.len() {
            true => (Reading::Matrix, "rows of 0 and 1"),
            false => (Reading::Pairs, "pairs [x, y]"),
        };
        let text = format!(
            "the cells are ambiguous, since they could be pairs or rows; they are read as {words}"
        );
        (reading, Some(Warning(text)))
    }
}

fn read(shape: Shape, reading: Reading, mut given: Given) -> Result<Entry, String> {
    let entry = match shape {
        Shape::Listed(cells) | Shape::Unpaired(cells) | Shape::DoubtfulTriples(cells) => {
            Entry::listed(cells, given).map_err(FormatError::from)
        }
        Shape::Ambiguous(rows) if reading == Reading::Pairs => {
            let cells = rows.iter().map(|row| (row[0].into(), row[1].into()));
            Entry::listed(cells, given).map_err(FormatError::from)
        }
        Shape::Drawn(rows) | Shape::Ambiguous(rows) => {
            Entry::drawn(&rows, given).map_err(FormatError::from)
        }
        Shape::File(text) if text::is_rle(&text) => {
            // The header is nearer to the cells than a rule that may be meant for the whole file.
            given.rule = given.rule.filter(|_| !text::has_rule(&text));
            Entry::from_rle(&text, given)
        }
        Shape::File(text) => format::read_unpacked(text.as_bytes())
            .and_then(|parsed| Ok(Entry::from_parsed(parsed).given(given)?)),
        Shape::Broken(cause) => return Err(cause),
    };
    entry.map_err(|error| error.to_string())
}
