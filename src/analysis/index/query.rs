//! Searching by behaviour: `p46 gun`, `c/5 diagonal`, `still life 12 cells`, mixed with words.

use std::str::FromStr;

use super::Index;
use super::role::{Need, Role, read_bounds};
use super::summary::Summary;
use crate::analysis::object::{Kind, Velocity};
use crate::grid::HashSet;
use crate::library::{Entry, Library, composed};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Course {
    Orthogonal,
    Diagonal,
    Oblique,
}

impl Course {
    fn named(word: &str) -> Option<Self> {
        match word {
            "orthogonal" => Some(Self::Orthogonal),
            "diagonal" => Some(Self::Diagonal),
            "oblique" => Some(Self::Oblique),
            _ => None,
        }
    }

    fn of(velocity: Velocity) -> Option<Self> {
        match sides(velocity) {
            (0, _, _) => None,
            (_, 0, _) => Some(Self::Orthogonal),
            (long, short, _) if long == short => Some(Self::Diagonal),
            _ => Some(Self::Oblique),
        }
    }
}

/// The longer and the shorter displacement, and the period, in lowest terms.
fn sides(velocity: Velocity) -> (u64, u64, u64) {
    let Velocity { dx, dy, period } = velocity.reduced();
    let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
    (across.max(down), across.min(down), period)
}

/// A speed as people write it: `c/5`, `2c/5`, `c/5 diagonal`, `c/5d` or `(2,1)c/6`. With no course it
/// is both the orthogonal and the diagonal one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed {
    long: u64,
    /// `None` if it may be 0 or `long`.
    short: Option<u64>,
    period: u64,
}

impl Speed {
    /// Whether something of this velocity has this speed, in whatever direction.
    pub fn fits(self, velocity: Velocity) -> bool {
        let (long, short, period) = sides(velocity);
        (long, period) == (self.long, self.period)
            && self
                .short
                .map_or(short == 0 || short == long, |ours| ours == short)
    }

    /// `text` is in lower case and has no spaces.
    fn read(text: &str) -> Option<Self> {
        let (cells, rest) = text.split_once('c')?;
        let digits = rest.trim_end_matches(char::is_alphabetic);
        let number = |text: &str| text.parse::<u32>().ok();
        let period = match digits {
            "" => 1,
            _ => number(digits.strip_prefix('/')?).filter(|&period| period > 0)?,
        };
        let pair =
            (cells.strip_prefix('(')).and_then(|pair| pair.strip_suffix(')')?.split_once(','));
        let (across, down) = match pair {
            Some((across, down)) => (number(across)?, Some(number(down)?)),
            None if cells.is_empty() => (1, None),
            None => (number(cells)?, None),
        };
        let down = match (&rest[digits.len()..], down) {
            ("", _) | ("oblique", Some(_)) => down,
            ("o" | "orthogonal", None) => Some(0),
            ("d" | "diagonal", None) => Some(across),
            _ => return None,
        };
        let displacement = (across.into(), down.unwrap_or(0).into());
        let (long, short, period) = sides(Velocity::new(displacement, period.into()));
        let short = down.map(|_| short);
        (long > 0).then_some(Self {
            long,
            short,
            period,
        })
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let speed = Self::read(&text.to_lowercase().replace(char::is_whitespace, ""));
        speed.ok_or("expected a speed such as c/5, 2c/5, \"c/5 diagonal\" or (2,1)c/6")
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Kind(Kind),
    Period(u64),
    Speed(Speed),
    Course(Course),
    Cells(u128),
    Apgcode(String),
    /// The least and the most gliders that make it.
    Cost(u64, u64),
}

impl Term {
    /// The term that these words begin with, and how many of them it takes.
    fn read(words: &[&str]) -> Option<(Self, usize)> {
        let number = |text: &str| text.replace(',', "").parse::<u64>().ok();
        if let Some(((least, most), length)) = read_bounds(words, &["cost", "gliders"]) {
            return Some((Self::Cost(least, most), length));
        }
        let of_two = match *words {
            [count, "gliders", ..] => number(count).map(|count| Self::Cost(count, count)),
            ["still", "life" | "lifes" | "lives", ..] => Some(Self::Kind(Kind::StillLife)),
            ["period" | "p", period, ..] => number(period).map(Self::Period),
            [count, "cell" | "cells" | "bit" | "bits" | "bitter", ..] => {
                number(count).map(|count| Self::Cells(count.into()))
            }
            _ => None,
        };
        if let Some(term) = of_two {
            return Some((term, 2));
        }
        let word = *words.first()?;
        let period = word.strip_prefix("period").or(word.strip_prefix('p'));
        let is_code = word.contains('_')
            && ["xs", "xp", "xq"]
                .iter()
                .any(|start| word.starts_with(start));
        let term = (period.and_then(number).map(Self::Period))
            .or_else(|| {
                Speed::read(word)
                    .filter(|_| word.contains('/'))
                    .map(Self::Speed)
            })
            .or_else(|| Course::named(word).map(Self::Course))
            .or_else(|| is_code.then(|| Self::Apgcode(word.into())))
            .or_else(|| word.parse().ok().map(Self::Kind));
        Some((term?, 1))
    }

    fn holds(&self, entry: &Entry, summary: &Summary, cost_of: CostOf) -> bool {
        match self {
            Self::Kind(kind) => summary.kind() == *kind,
            Self::Period(period) => summary.period() == Some(*period),
            Self::Speed(speed) => summary
                .velocity()
                .is_some_and(|velocity| speed.fits(velocity)),
            Self::Course(course) => summary.velocity().and_then(Course::of) == Some(*course),
            Self::Cells(count) => {
                entry.pattern().cells().population() == *count
                    || summary.min_population() == Some(*count)
            }
            Self::Cost(least, most) => {
                cost_of(summary).is_some_and(|cost| (*least..=*most).contains(&cost.into()))
            }
            Self::Apgcode(code) => summary.apgcode() == Some(code),
        }
    }
}

/// Gives the fewest gliders that are known to make something.
type CostOf<'a> = &'a dyn Fn(&Summary) -> Option<u32>;

/// What was typed into a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    /// All of it, in lower case.
    text: String,
    terms: Vec<Term>,
    needs: Vec<Need>,
    /// The words that are not part of a term.
    words: String,
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| letter.is_whitespace() || letter == '-');
    words
        .map(|word| word.trim_end_matches(','))
        .filter(|word| !word.is_empty())
}

impl Query {
    /// Any text is a query.
    pub fn new(text: &str) -> Self {
        let text = composed(text).to_lowercase();
        let all: Vec<&str> = words_of(&text).collect();
        let (mut rest, mut terms, mut words) = (&all[..], Vec::new(), Vec::new());
        let mut needs = Vec::new();
        while let Some(&word) = rest.first() {
            if let Some((need, length)) = Need::read(rest) {
                needs.push(need);
                rest = &rest[length..];
                continue;
            }
            let (term, length) = Term::read(rest).unzip();
            match term {
                Some(term) => terms.push(term),
                None => words.push(word),
            }
            rest = &rest[length.unwrap_or(1)..];
        }
        let words = words.join(" ");
        Self {
            text,
            terms,
            needs,
            words,
        }
    }

    /// Whether it asks what parts do, which an index knows only if it has been told to find out.
    pub fn is_about_parts(&self) -> bool {
        !self.needs.is_empty()
    }

    /// Whether it asks what things cost in gliders.
    pub fn is_about_costs(&self) -> bool {
        self.terms.iter().any(|term| matches!(term, Term::Cost(..)))
    }

    /// Whether it asks what parts do, and nothing else.
    pub fn is_only_about_parts(&self) -> bool {
        self.is_about_parts() && self.terms.is_empty() && self.words.is_empty()
    }

    /// Whether a part with these roles does what is asked. Nearly every part eats a glider somewhere, so
    /// that counts only if it does nothing else.
    pub fn is_met_by(&self, roles: &[Role]) -> bool {
        let must_send_on = roles.iter().any(Role::sends_on);
        let is_right = |role: &Role| {
            (role.sends_on() || !must_send_on) && self.needs.iter().all(|need| need.is_met_by(role))
        };
        self.needs.is_empty() || roles.iter().any(is_right)
    }

    /// The places of the entries that match, each with a rank; the best have the lowest.
    ///
    /// An entry matches if it behaves as the terms say and has the other words, or if every word
    /// is in its name, an alias or its file's name. `gun` and the other kinds are plain words too,
    /// unless a period, a speed or the like stands beside them.
    pub fn search(&self, library: &Library, index: &Index, cost_of: CostOf) -> Vec<(u8, usize)> {
        let place_of = |entry| library.entries().element_offset(entry);
        let places = |words| library.search(words).into_iter().filter_map(place_of);
        let mut found: Vec<usize> = places(&self.words).collect();
        let behaves = |place: usize| {
            let holds = |term: &Term| {
                index
                    .get(place)
                    .is_some_and(|it| term.holds(&library.entries()[place], it, cost_of))
            };
            self.terms.iter().all(holds)
                && self.is_met_by(index.get(place).map_or(&[], Summary::roles))
        };
        found.retain(|&place| behaves(place));
        let name_of = |place: usize| composed(library.entries()[place].name()).to_lowercase();
        if !self.terms.is_empty() || self.is_about_parts() {
            let is_loose = self.needs.is_empty()
                && self.terms.iter().all(|term| matches!(term, Term::Kind(_)));
            let known: HashSet<usize> = found.iter().copied().collect();
            let is_named = |place: usize| library.entries()[place].is_called(&self.text);
            let others = places(&self.text).filter(|place| !known.contains(place));
            found.extend(others.filter(|&place| is_loose || is_named(place)));
        }
        let rank = |place: usize| {
            let name = name_of(place);
            if self.text.trim().is_empty() || words_of(&name).eq(words_of(&self.text)) {
                return 0;
            }
            let has_words = words_of(&self.words).all(|word| name.contains(word));
            if self.is_about_parts() {
                return 1 + u8::from(!name.contains(self.text.trim()));
            }
            1 + 2 * u8::from(!behaves(place)) + u8::from(!has_words)
        };
        found
            .into_iter()
            .map(|place| (rank(place), place))
            .collect()
    }
}
