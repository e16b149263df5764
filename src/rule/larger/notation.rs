//! The notations of Larger than Life: MCell's, HROT, Evans' and Catagolue's.

use super::rule::{Larger, Runs, Terms, merged};
use super::shape::{Shape, digits};
use crate::rule::error::Refusal;
use crate::rule::intern::Interned;

static RULES: Interned<Larger> = Interned::new();

/// A rule as it was written.
#[derive(Default)]
struct Written<'a> {
    range: u32,
    count: u32,
    /// Present in MCell's notation.
    counts_centre: Option<bool>,
    survival: Runs,
    birth: Runs,
    neighbourhood: &'a str,
}

/// Whether the text starts as one of these notations does.
pub(in crate::rule) fn is_meant_by(text: &str) -> bool {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let after_states = (text.strip_prefix('g')).map(|rest| rest.trim_start_matches(is_digit));
    let range = after_states.unwrap_or(text).strip_prefix(['r', 'R']);
    range.is_some_and(|range| range.starts_with(is_digit))
        || text.split(',').filter(|part| number(part).is_ok()).count() == 5
            && text.starts_with(is_digit)
}

/// Reads lower-case text without spaces.
pub(in crate::rule) fn parse(text: &str) -> Result<&'static Larger, Refusal> {
    let written = match text.contains(',') {
        true if text.starts_with('r') => with_letters(text)?,
        _ => with_five_numbers(text)?,
    };
    let spelled = written.spelled();
    let slack = (written.counts_centre == Some(true) && spelled.contains("..")).into();
    RULES.get_or_make(&spelled, || {
        Larger::new(written.terms()?, spelled.clone(), slack)
    })
}

fn number(text: &str) -> Result<u32, Refusal> {
    (text.parse()).map_err(|_| format!("{text:?} is not a whole number").into())
}

fn run(first: &str, last: &str) -> Result<(i64, i64), Refusal> {
    match (number(first)?, number(last)?) {
        (first, last) if first <= last => Ok((first.into(), last.into())),
        _ => Err(format!("the counts from {first} to {last} run backwards").into()),
    }
}

/// Reads `5,34,45,34,58` and `g3r5b34t45s34t58`.
fn with_five_numbers(text: &str) -> Result<Written<'_>, Refusal> {
    let marks = text.replace(|symbol: char| symbol.is_ascii_digit(), "");
    let mut parts: Vec<&str> = text
        .split(|symbol: char| !symbol.is_ascii_digit())
        .collect();
    let count = match marks.as_str() {
        ",,,," | "rbtst" => 0,
        "grbtst" => number(parts[1])?,
        _ => return Err("Larger than Life is written as in R5,C0,M1,S34..58,B34..45,NM".into()),
    };
    let parts = parts.split_off(parts.len() - 5);
    Ok(Written {
        range: number(parts[0])?,
        count,
        counts_centre: Some(true),
        birth: vec![run(parts[1], parts[2])?],
        survival: vec![run(parts[3], parts[4])?],
        neighbourhood: "m",
    })
}

/// Reads `r5,c0,m1,s34..58,b34..45,nm` and `r5,c2,s33-57,b34-45`.
fn with_letters(text: &str) -> Result<Written<'_>, Refusal> {
    let (text, neighbourhood) = text.split_once(",n").unwrap_or((text, "m"));
    let mut written = Written {
        neighbourhood,
        ..Written::default()
    };
    let mut letters = String::new();
    for part in text.split(',') {
        let value = part.strip_prefix(['r', 'c', 'm', 's', 'b']).unwrap_or(part);
        let letter = &part[..part.len() - value.len()];
        if !letter.is_empty() && letters.contains(letter) {
            return Err(format!("{} may appear only once", letter.to_uppercase()).into());
        }
        letters.push_str(letter);
        let (first, last) =
            (value.split_once("..").or(value.split_once('-'))).unwrap_or((value, value));
        match (letter, letters.chars().last()) {
            ("r", _) => written.range = number(value)?,
            ("c", _) => written.count = number(value)?,
            ("m", _) if matches!(value, "0" | "1") => written.counts_centre = Some(value == "1"),
            (_, Some('s' | 'b')) if value.is_empty() => {}
            (_, Some('s')) => written.survival.push(run(first, last)?),
            (_, Some('b')) => written.birth.push(run(first, last)?),
            _ => return Err(format!("{:?} is not a part of a rule", part.to_uppercase()).into()),
        }
    }
    if !(letters.contains('s') && letters.contains('b')) {
        return Err("it needs both an S and a B, as in R5,C2,S33-57,B34-45".into());
    }
    (written.birth, written.survival) = (merged(written.birth), merged(written.survival));
    Ok(written)
}

impl Written<'_> {
    /// The runs of survival without the centre.
    fn outer_survival(&self) -> Runs {
        let own = self.counts_centre == Some(true) && !Shape::weighs_centre(self.neighbourhood);
        let less = |count: i64| count - i64::from(own);
        let lessened = |&(first, last): &(i64, i64)| (less(first).max(0), less(last));
        merged(self.survival.iter().map(lessened).collect())
    }

    /// In MCell's notation if it came in that or in one like it, and otherwise as HROT.
    fn spelled(&self) -> String {
        let count = if self.count > 2 { self.count } else { 0 };
        let (start, shape) = (
            format!("R{},C{count}", self.range),
            self.neighbourhood.to_uppercase(),
        );
        if let (Some(centre), [(a, b)], [(c, d)]) =
            (self.counts_centre, &self.survival[..], &self.birth[..])
        {
            return format!("{start},M{},S{a}..{b},B{c}..{d},N{shape}", u8::from(centre));
        }
        let [survival, birth] = [&self.outer_survival(), &self.birth].map(|runs| {
            let item = |(first, last): &(i64, i64)| match first == last {
                true => first.to_string(),
                false => format!("{first}-{last}"),
            };
            Vec::from_iter(runs.iter().map(item)).join(",")
        });
        match shape.as_str() {
            "M" => format!("{start},S{survival},B{birth}"),
            _ => format!("{start},S{survival},B{birth},N{shape}"),
        }
    }

    fn terms(&self) -> Result<Terms, Refusal> {
        let highest = u8::try_from(self.count.max(2) - 1)
            .map_err(|_| format!("a rule has at most 256 states, not {}", self.count))?;
        let count = usize::from(highest) + 1;
        let (shape, values) = match self.neighbourhood.split_once(',') {
            Some((shape, values)) if shape.starts_with('w') => (shape, digits(values)?),
            _ => (
                self.neighbourhood,
                (0..count).map(|state| (state == 1).into()).collect(),
            ),
        };
        if values.len() != count {
            return Err(format!("it has {count} states, but weights for {}", values.len()).into());
        }
        Ok(Terms {
            shape: Shape::parse(shape, self.range)?,
            highest,
            values,
            birth: self.birth.clone(),
            survival: self.outer_survival(),
        })
    }
}
