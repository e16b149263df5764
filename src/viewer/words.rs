//! Numbers, names and settings as the user reads them.

use std::path::Path;

use crate::number::grouped;
pub use crate::words::{cells, sentence, shortened};
use crate::{Edges, Rule, State, Topology};

/// A number in at most seven characters or so: `950`, `12,400`, `3.1 M`, `1.2e15`.
pub fn rounded(value: f64) -> String {
    match value.abs() {
        ..1e6 if value < 0.0 => format!("-{}", rounded(-value)),
        ..1e6 => grouped(value.round() as u64),
        ..1e9 => format!("{:.1} M", value / 1e6),
        _ => format!("{value:.1e}"),
    }
}

/// Such as "3 right and 7 up".
pub fn way(dx: i128, dy: i128) -> String {
    let along = |by: i128, back, forth| {
        format!(
            "{} {}",
            grouped(by.abs()),
            if by < 0 { back } else { forth }
        )
    };
    format!(
        "{} and {}",
        along(dx, "left", "right"),
        along(dy, "up", "down")
    )
}

/// Pixels to cells, as on a map.
pub fn zoom(points_per_cell: f64) -> String {
    let ratio = |value: f64| match value {
        ..10.0 => format!("{}", (value * 10.0).round() / 10.0),
        _ => rounded(value),
    };
    if points_per_cell >= 1.0 {
        format!("{}:1", ratio(points_per_cell))
    } else {
        format!("1:{}", ratio(points_per_cell.recip()))
    }
}

pub fn grid(topology: Topology) -> String {
    let side = |size: Option<u64>| size.map_or("∞".into(), grouped);
    let is_finite = topology.width().and(topology.height()).is_some();
    let kind = match topology.edges() {
        None => return "unbounded".into(),
        Some(Edges::Dead) => "dead edges",
        Some(Edges::Wrap) if is_finite => "torus",
        Some(Edges::Wrap) => "tube",
        Some(Edges::Shifted { .. }) => "shifted torus",
        Some(Edges::Klein { .. }) => "Klein bottle",
        Some(Edges::CrossSurface) => "cross-surface",
        Some(Edges::Sphere) => "sphere",
    };
    let (width, height) = (side(topology.width()), side(topology.height()));
    format!("{width}×{height} {kind}")
}

/// What a state means.
pub fn state(rule: Rule, state: State) -> String {
    match rule.name_of(state) {
        _ if rule.is_like_life() || state == State::EMPTY => state_of_super(state).into(),
        Some(name) => name.into(),
        None => format!("State {state}"),
    }
}

fn state_of_super(state: State) -> &'static str {
    match state.number() {
        0 => "Empty: rubs out",
        1 => "Alive",
        2 => "Envelope: something has lived here",
        3 => "Marked and alive",
        4 => "Marked and dead",
        5 => "Alive since the start",
        6 => "Wall: kills the cells beside it",
        7 => "Alive, on a mark that a wall rubs out",
        8 => "Dead, on a mark that a wall rubs out",
        9 | 11 => "Alive, passing on a colour that leaves an envelope",
        10 | 12 => "The envelope of the colour before",
        _ if state.is_alive() => "Alive, passing on a colour that leaves no trace",
        _ => "Dead: for writing and signals",
    }
}

/// `still-life` as `Still life`.
pub fn capitalised(text: &str) -> String {
    sentence(&text.replace('-', " "))
}

/// Joins the lines that were broken only to fit a file's width. Short lines, lists, links, tables and
/// pictures keep their breaks.
pub fn reflowed(text: &str) -> String {
    const NARROWEST: usize = 40;
    const WIDEST: usize = 130;
    let length = |text: &str| text.trim_end().chars().count();
    let is_prose = |line: &str| {
        let letters = line
            .chars()
            .filter(|letter| letter.is_alphabetic() || *letter == ' ');
        let is_link = line.contains("://") || line.contains("www.");
        letters.count() * 2 > length(line)
            && !line.trim().contains("   ")
            && (!is_link || line.contains(' '))
    };
    let starts_anew = |line: &str| {
        let first = line.split(' ').next().unwrap_or_default();
        let is_number =
            first.starts_with(char::is_numeric) && first.ends_with(['.', ')']) && first.len() <= 3;
        is_number
            || matches!(first, "-" | "*" | "•")
            || first.ends_with(':')
            || first.contains("://")
    };
    let widths = text.lines().filter(|line| is_prose(line)).map(length);
    let width = widths
        .filter(|&width| width <= WIDEST)
        .max()
        .unwrap_or(0)
        .max(NARROWEST);
    let (mut whole, mut before) = (String::new(), None::<&str>);
    for line in text.lines().map(str::trim_end) {
        let first_word = line.split_whitespace().next().unwrap_or_default();
        let was_full = |before: &str| {
            (width * 4 / 5..=WIDEST).contains(&(length(before) + 1 + length(first_word)))
        };
        let goes_on = before
            .is_some_and(|before| is_prose(before) && was_full(before) && !before.ends_with(':'))
            && is_prose(line)
            && !line.starts_with("    ")
            && !starts_anew(line.trim_start());
        match (goes_on, before) {
            (true, _) => whole.extend([" ", line.trim_start()]),
            (false, Some(_)) => whole.extend(["\n", line]),
            (false, None) => whole.push_str(line),
        }
        before = Some(line);
    }
    whole
}

/// For work that is handed to a browser, which never says whether a download was saved.
pub fn downloading_work(path: &Path) -> String {
    let name = file_name(path);
    format!(
        "Downloading {name}. The browser does not say whether that works, so it still counts as unsaved."
    )
}

/// The last part of a path.
pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

/// A pattern's name as the start of a file's name that is valid everywhere.
pub fn file_stem(name: &str) -> String {
    let name = shortened(name, 60).to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    match &words.filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        [] => "pattern".into(),
        words => words.join("-"),
    }
}

#[test]
fn a_name_cannot_lead_out_of_the_folder() {
    assert_eq!(file_stem("../C/2 ship: \"Ünë\"\n"), "c-2-ship-ünë");
    assert_eq!(file_stem(".."), "pattern");
}

#[test]
fn only_lines_that_were_wrapped_are_joined() {
    let prose = "A shuttle in which two bees go back and forth between\nblocks, which tidy up what they leave at each turn. It\nis small.";
    assert_eq!(reflowed(prose), prose.replace('\n', " "));
    for kept in [
        "Found in 1970.\nPeriod 30.",
        "A shuttle in which two bees go back and forth between blocks\nhttps://example.org/shuttle",
        "A shuttle in which two bees go back and forth between blocks\n\nIt is small.",
        "The parts, from the left to the right, and who found them all\n- a bee\n- a block",
        "....OO....OO....OO....OO....OO....OO....OO....\n....OO....OO....OO....OO....OO....OO....OO....",
        "glider      period four      moves diagonally\nblinker     period two       stays where it is",
    ] {
        assert_eq!(reflowed(kept), kept);
    }
}
