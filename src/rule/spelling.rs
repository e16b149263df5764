//! A rule string as a whole: which notation it is in, and what is appended to it.

use std::str::FromStr;

use super::any::{Law, Rule};
use super::binary::Binary;
use super::error::{Refusal, RuleError};
use super::file::Text;
use super::near::Near;
use super::notation::Notation;
use super::shelf::Surroundings;
use super::states::States;
use super::{larger, map, names, wolfram};
use crate::grid::{Budget, Topology};

/// Several times the longest rule without repeats, and short enough to quote in a message.
const MOST_CHARACTERS: usize = 400;
/// Larger than Life may spell out a weight for every neighbour.
const MOST_CHARACTERS_OF_LARGER: usize = 4000;

/// Everything that a rule string says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spelling {
    pub(crate) rule: Rule,
    pub(crate) states: States,
    pub(crate) topology: Option<Topology>,
}

impl Spelling {
    /// Reads a rule string. A name may stand for a file among these surroundings.
    pub(crate) fn parse_in(text: &str, surroundings: Surroundings) -> Result<Self, RuleError> {
        let most = match larger::is_meant_by(text) {
            true => MOST_CHARACTERS_OF_LARGER,
            false => MOST_CHARACTERS,
        };
        if text.chars().nth(most).is_some() {
            let start: String = text.chars().take(20).chain(['…']).collect();
            return Err(RuleError::malformed(&start, "it is far too long"));
        }
        let (rule, grid) = text
            .split_once(':')
            .map_or((text, None), |(rule, grid)| (rule, Some(grid)));
        let compact: String = rule.split_whitespace().collect();
        // Golly's own folder has a slow Life.rule, and people name that folder too.
        let may_be_file = names::notation_of(&compact).is_some_and(|rule| rule != "B3/S23");
        let known = match may_be_file && surroundings.has_own(&compact)? {
            true => Err(Refusal::Unknown),
            false => parse_coloured(&compact),
        };
        let (rule, states) = match known {
            Ok(known) => known,
            // A file's name may look like any notation.
            Err(refusal) => match (surroundings.find(&compact)?, refusal) {
                (Some(rule), _) => (rule, States::Two),
                (None, Refusal::Malformed(cause)) => return Err(RuleError::malformed(text, cause)),
                (None, Refusal::Unknown) => {
                    return Err(surroundings.lack_of(rule.trim(), names::closest(&compact)));
                }
            },
        };
        let topology = match (grid.map(str::parse).transpose()?, rule.law()) {
            (Some(grid), Law::Larger(larger)) => {
                (rule.check_grid(grid))
                    .map_err(|cause| RuleError::malformed(text, cause.to_string()))?;
                Some(larger.fitted(grid))
            }
            (grid, _) => grid,
        };
        Ok(Self {
            rule,
            states: rule.own_states().unwrap_or(states),
            topology,
        })
    }
}

impl FromStr for Spelling {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_in(text, Surroundings::bare(&Budget::default()))
    }
}

/// Reads a rule that may end in `History`, `Super` or `Investigator`.
fn parse_coloured(text: &str) -> Result<(Rule, States), Refusal> {
    // The whole text goes first, because a MAP rule may end in any letters.
    let refusal = match parse_plain(text) {
        Ok(rule) => return Ok((rule, States::Two)),
        Err(refusal) => refusal,
    };
    let lower = text.to_ascii_lowercase();
    let base_before = |suffix: &str| {
        let base = lower.strip_suffix(&suffix.to_ascii_lowercase());
        let length = base.map(str::len).filter(|&length| length > 0)?;
        Some(parse_plain(&text[..length]).and_then(|rule| {
            let cause = format!("{suffix} needs a two-state 3×3 rule, which has S8 if it has B0");
            rule.binary().ok_or(cause.into())
        }))
    };
    for states in [States::History, States::Super] {
        if let Some(base) = base_before(states.suffix()) {
            return Ok((base?.into(), states));
        }
    }
    let base = base_before("Investigator").ok_or(refusal)??;
    Ok((
        Near::Investigator(base, base.neighbour_mask()).into(),
        States::Two,
    ))
}

fn parse_plain(text: &str) -> Result<Rule, Refusal> {
    let lower = text.to_ascii_lowercase();
    match lower.as_bytes() {
        [] => Err("it is empty; Life is B3/S23".into()),
        [b'm', b'a', b'p', ..] => rule_of(map::parse(&text[3..])?),
        _ if larger::is_meant_by(&lower) => Ok(Rule(Law::Larger(larger::parse(&lower)?))),
        [b'w', b'0'..=b'9', ..] => Ok(wolfram::parse(&lower[1..])?.into()),
        _ if starts_as_notation(&lower) => (Notation::parse(&lower).and_then(rule_of))
            .or_else(|refusal| parse_name(text).unwrap_or(Err(refusal))),
        _ => parse_name(text).unwrap_or(Err(Refusal::Unknown)),
    }
}

/// The rule of a table as it was written, and a highest state.
fn rule_of((written, highest): (Binary, u8)) -> Result<Rule, Refusal> {
    let (has_b0, has_s8) = (written.next(0), written.next(511));
    Ok(match (highest, has_b0) {
        (1, false) => written.into(),
        (1, true) if has_s8 => written.inverted().into(),
        (1, true) => Near::Strobing(written).into(),
        (_, false) => Near::Generations(written, highest).into(),
        (_, true) => return Err("a rule with B0 can have only two states".into()),
    })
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

    /// As [`parse_with_states`](Self::parse_with_states), for a rule that is to take this one's
    /// place. This one's name stands for it, wherever its file was.
    pub fn parse_beside(&self, text: &str) -> Result<(Self, States, Option<Topology>), RuleError> {
        let budget = Budget::default();
        let file = self
            .file()
            .filter(|file| text.split(':').next().map(str::trim) == Some(&file.name));
        let surroundings = Surroundings {
            embedded: file.map(|file| Text::whole(&file.source)),
            ..Surroundings::bare(&budget)
        };
        let spelling = Spelling::parse_in(text, surroundings)?;
        Ok((spelling.rule, spelling.states, spelling.topology))
    }

    /// Well-known rules with their names, Life first. Each name is also read as a rule.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        (names::NAMED.iter()).filter_map(|&(name, notation)| Some((name, notation.parse().ok()?)))
    }

    /// The rule's name, if it is among [`Rule::named`].
    pub fn name(&self) -> Option<&'static str> {
        let spelled = self.to_string();
        (names::NAMED.iter()).find_map(|&(name, notation)| (notation == spelled).then_some(name))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads a rule without a grid; [`Rule::parse_with_topology`] reads both.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        match Self::parse_with_topology(text)? {
            (_, Some(grid)) if grid.is_bounded() => {
                Err(RuleError::malformed(text, "a grid cannot be given here"))
            }
            (rule, _) => Ok(rule),
        }
    }
}
