//! A rule string as a whole: which notation it is in, and what is appended to it.

use std::fmt;
use std::str::FromStr;

use super::error::Refusal;
use super::neighbours::Neighbours;
use super::notation::Notation;
use super::{Rule, RuleError, RuleFamily, States, map, names, wolfram};
use crate::grid::Topology;

/// Several times the longest rule without repeats, and short enough to quote in a message.
const MOST_CHARACTERS: usize = 400;

/// Everything that a rule string says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spelling {
    pub(crate) rule: Rule,
    pub(crate) states: States,
    pub(crate) topology: Option<Topology>,
}

impl FromStr for Spelling {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        if text.chars().nth(MOST_CHARACTERS).is_some() {
            let start: String = text.chars().take(20).chain(['…']).collect();
            return Err(Refusal::from("it is far too long").of(&start));
        }
        let (rule, grid) = text
            .split_once(':')
            .map_or((text, None), |(rule, grid)| (rule, Some(grid)));
        let compact: String = rule.split_whitespace().collect();
        let (rule, states) = parse_coloured(&compact).map_err(|refusal| refusal.of(text))?;
        Ok(Self {
            rule,
            states,
            topology: grid.map(str::parse).transpose()?,
        })
    }
}

/// Reads a rule that may end in `History` or `Super`.
fn parse_coloured(text: &str) -> Result<(Rule, States), Refusal> {
    // The whole text goes first, because a MAP rule may end in any letters.
    parse_plain(text)
        .map(|rule| (rule, States::Two))
        .or_else(|refusal| {
            let lower = text.to_ascii_lowercase();
            for states in [States::History, States::Super] {
                let ending = states.suffix().to_ascii_lowercase();
                if let Some(base) = lower.strip_suffix(&ending).filter(|base| !base.is_empty()) {
                    return Ok((parse_plain(&text[..base.len()])?, states));
                }
            }
            if lower.ends_with("investigator") {
                return Err(Refusal::Unsupported(RuleFamily::RuleTable));
            }
            Err(refusal)
        })
}

fn parse_plain(text: &str) -> Result<Rule, Refusal> {
    let lower = text.to_ascii_lowercase();
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let family = match lower.as_bytes() {
        [] => return Err("it is empty; Life is B3/S23".into()),
        [b'm', b'a', b'p', ..] => return map::parse(&text[3..]),
        [b'r', b'0'..=b'9', ..] => RuleFamily::LargerThanLife,
        _ if lower.split(',').filter(|part| is_number(part)).count() == 5 => {
            RuleFamily::LargerThanLife
        }
        [b'w', b'0'..=b'9', ..] => return wolfram::parse(&lower[1..]),
        _ if starts_as_notation(&lower) => {
            return Notation::parse(&lower)
                .or_else(|refusal| parse_name(text).unwrap_or(Err(refusal)));
        }
        _ => match (parse_name(text), names::closest(text)) {
            (Some(outcome), _) => return outcome,
            (None, Some(name)) => {
                return Err(format!("rule tables cannot be run; did you mean {name}?").into());
            }
            (None, None) => RuleFamily::RuleTable,
        },
    };
    Err(Refusal::Unsupported(family))
}

/// Whether lower-case text starts with counts of neighbours. Either side or both may have none, as
/// in `bs23` and `bsh`.
fn starts_as_notation(text: &str) -> bool {
    let letters = ["bs", "sb", "b", "s"];
    match (
        letters.iter().find_map(|it| text.strip_prefix(it)),
        text.strip_prefix('g'),
    ) {
        (Some("" | "h" | "v"), _) => true,
        (Some(rest), _) | (_, Some(rest)) => {
            matches!(rest.as_bytes(), [b'0'..=b'9' | b'/' | b'_', ..])
        }
        (None, None) => matches!(text.as_bytes(), [b'0'..=b'9' | b'/', ..]),
    }
}

fn parse_name(name: &str) -> Option<Result<Rule, Refusal>> {
    names::notation_of(name).map(parse_plain)
}

impl Rule {
    /// Reads a rule that may end in a grid, as files hold it. The topology is `None` if the text
    /// has no colon.
    ///
    /// ```
    /// use sparselife::{Edges, Rule, Topology};
    ///
    /// let torus = Topology::bounded(30, 20, Edges::Wrap)?;
    /// assert_eq!(Rule::parse_with_topology("B3/S23:T30,20")?, (Rule::LIFE, Some(torus)));
    /// assert_eq!(Rule::parse_with_topology("Life")?, (Rule::LIFE, None));
    /// # Ok::<(), sparselife::RuleError>(())
    /// ```
    pub fn parse_with_topology(text: &str) -> Result<(Self, Option<Topology>), RuleError> {
        text.parse()
            .map(|Spelling { rule, topology, .. }| (rule, topology))
    }

    /// As [`parse_with_topology`](Self::parse_with_topology), with the states that the name asks for.
    ///
    /// ```
    /// use sparselife::{Rule, States};
    ///
    /// assert_eq!(Rule::parse_with_states("LifeHistory")?, (Rule::LIFE, States::History, None));
    /// # Ok::<(), sparselife::RuleError>(())
    /// ```
    pub fn parse_with_states(text: &str) -> Result<(Self, States, Option<Topology>), RuleError> {
        let spelling: Spelling = text.parse()?;
        Ok((spelling.rule, spelling.states, spelling.topology))
    }

    /// The rule with these states, as Golly names it.
    pub(crate) fn spelled_with(&self, states: States) -> String {
        let base = match Notation::of(self) {
            _ if states == States::Two => return self.to_string(),
            _ if *self == Self::LIFE => "Life".into(),
            Some(notation) => notation.to_string(),
            // Golly gives no states to a `W` rule, and takes the neighbours from a table's length.
            None => map::spell(self, self.neighbours()),
        };
        base + states.suffix()
    }

    /// Those of its notation, or else the fewest that decide a cell.
    fn neighbours(&self) -> Neighbours {
        let decide = |neighbours: &Neighbours| {
            (0..512).all(|block| self.next(block) == self.next(block & neighbours.with_centre()))
        };
        let fewest = || {
            [Neighbours::VonNeumann, Neighbours::Hexagonal]
                .into_iter()
                .find(decide)
        };
        (Notation::of(self).map(|notation| notation.neighbours))
            .or_else(fewest)
            .unwrap_or(Neighbours::Moore)
    }

    /// How far right and down each of a cell's neighbours is. Walls and colours reach only these.
    pub(crate) fn neighbour_offsets(&self) -> Vec<(i64, i64)> {
        let mask = self.neighbours().mask();
        let places = (0..9).filter(|place| mask & 256 >> place != 0);
        places.map(|place| (place % 3 - 1, place / 3 - 1)).collect()
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads a rule without a grid; [`Rule::parse_with_topology`] reads both.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        match Self::parse_with_topology(text)? {
            (_, Some(grid)) if grid.is_bounded() => {
                Err(Refusal::from("a grid cannot be given here").of(text))
            }
            (rule, _) => Ok(rule),
        }
    }
}

impl fmt::Display for Rule {
    /// Writes the first notation that holds the rule: B/S, then with `V` or `H`, then with
    /// Hensel's letters, then `W`, and last `MAP`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = Notation::of(self).map(|notation| notation.to_string());
        out.pad(
            &spelled
                .or_else(|| wolfram::spell(self))
                .unwrap_or_else(|| map::spell(self, Neighbours::Moore)),
        )
    }
}
