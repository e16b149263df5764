//! Birth and survival notation, with Hensel's letters and the `V` and `H` neighbourhoods.

use std::fmt;

use super::binary::Binary;
use super::error::Refusal;
use super::hensel;
use super::neighbours::{CENTRE, Neighbours};

/// For each number of live neighbours, the arrangements that give a live cell.
type Conditions = [u16; 9];

/// A rule as this notation sees it.
pub(super) struct Notation {
    birth: Conditions,
    survival: Conditions,
    pub(super) neighbours: Neighbours,
}

impl Notation {
    /// Reads lower-case text without spaces. It gives the table as written, and the highest state.
    pub(super) fn parse(text: &str) -> Result<(Binary, u8), Refusal> {
        let (text, neighbours) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
            (Some(text), _) => (text, Neighbours::VonNeumann),
            (_, Some(text)) => (text, Neighbours::Hexagonal),
            _ => (text, Neighbours::Moore),
        };
        let (text, highest) = without_state_count(text)?;
        let (birth, survival) = split_sides(text)?;
        let notation = Self {
            birth: parse_conditions(birth, neighbours)?,
            survival: parse_conditions(survival, neighbours)?,
            neighbours,
        };
        Ok((notation.rule(), highest))
    }

    /// The simplest spelling of the rule, if it has any in this notation.
    pub(super) fn of(rule: &Binary) -> Option<Self> {
        let by_count = Neighbours::ALL.map(|neighbours| (neighbours, false));
        (by_count.into_iter().chain([(Neighbours::Moore, true)]))
            .map(|(neighbours, lettered)| Self::covering(rule, neighbours, lettered))
            .find(|notation| notation.rule() == *rule)
    }

    /// The fewest conditions under which every cell lives that lives under the rule.
    fn covering(rule: &Binary, neighbours: Neighbours, lettered: bool) -> Self {
        let mut sides = [Conditions::default(); 2];
        for block in (0..512).filter(|&block| rule.next(block)) {
            let count = neighbours.count(block);
            sides[usize::from(block & CENTRE != 0)][count] |= if lettered {
                hensel::arrangement(block)
            } else {
                hensel::all_arrangements(count)
            };
        }
        let [birth, survival] = sides;
        Self {
            birth,
            survival,
            neighbours,
        }
    }

    fn rule(&self) -> Binary {
        Binary::from_fn(|block| {
            let side = if block & CENTRE == 0 {
                &self.birth
            } else {
                &self.survival
            };
            let seen = block & self.neighbours.mask();
            side[self.neighbours.count(seen)] & hensel::arrangement(seen) != 0
        })
        .written_for(self.neighbours)
    }
}

/// Takes off the number of states that Generations notation adds, and gives the highest.
fn without_state_count(text: &str) -> Result<(&str, u8), Refusal> {
    let (states, rest) = if let Some(rest) = text.strip_prefix('g') {
        rest.split_at(rest.find(['b', 's']).unwrap_or(rest.len()))
    } else if let Some((rest, states)) = text.rsplit_once('/')
        && (rest.contains('/') || rest.contains('b') && rest.contains('s'))
    {
        (states.trim_start_matches(['c', 'g']), rest)
    } else if let Some((rest, states)) = text.rsplit_once('_')
        && rest.contains('_')
    {
        (states, rest)
    } else {
        return Ok((text, 1));
    };
    Ok((rest, highest_of(states)?))
}

/// The highest of this number of states.
pub(super) fn highest_of(count: &str) -> Result<u8, Refusal> {
    match count.parse::<u64>() {
        Ok(count @ 2..=256) => Ok((count - 1) as u8),
        Ok(count) => Err(format!("a rule has from 2 to 256 states, not {count}").into()),
        Err(_) => Err("it has more parts than birth, survival and a number of states".into()),
    }
}

/// The conditions of birth and of survival, without their `b` and `s`.
fn split_sides(text: &str) -> Result<(&str, &str), Refusal> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some(sides) => sides,
        None if text.starts_with(['b', 's']) => {
            text.split_at(text[1..].find(['b', 's']).map_or(text.len(), |at| at + 1))
        }
        None => return Err("it needs a B, an S or a slash, as in B3/S23".into()),
    };
    // With no letters, survival comes first.
    let (birth, survival) = if first.starts_with('b') || second.starts_with('s') {
        (first, second)
    } else {
        (second, first)
    };
    Ok((
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    ))
}

fn parse_conditions(text: &str, neighbours: Neighbours) -> Result<Conditions, Refusal> {
    let mut conditions = Conditions::default();
    let mut symbols = text.chars().peekable();
    while let Some(symbol) = symbols.next() {
        let count = match symbol.to_digit(10) {
            Some(count) => count as usize,
            None if "bs".contains(symbol) => return Err("B and S may each appear once".into()),
            None => return Err(format!("{symbol:?} is not a number of neighbours").into()),
        };
        if count > neighbours.size() {
            return Err(format!("a cell has {} neighbours, not {count}", neighbours.size()).into());
        }
        let excluding = symbols.next_if_eq(&'-').is_some();
        let mut named = 0;
        while let Some(letter) = symbols.next_if(|&c| c.is_ascii_lowercase() && !"bs".contains(c)) {
            named |= lettered_arrangement(count, letter, neighbours)?;
        }
        conditions[count] |= match (excluding, named) {
            (true, 0) => return Err(format!("{count}- needs letters after it").into()),
            (false, 1..) => named,
            _ => hensel::all_arrangements(count) & !named,
        };
    }
    Ok(conditions)
}

fn lettered_arrangement(
    count: usize,
    letter: char,
    neighbours: Neighbours,
) -> Result<u16, Refusal> {
    let letters = hensel::letters(count);
    match letters.find(letter) {
        _ if neighbours != Neighbours::Moore => Err("a V or H rule takes no other letters".into()),
        Some(place) => Ok(1 << place),
        None if letters.is_empty() => Err(format!("{count} takes no letters").into()),
        None => Err(format!("{count} takes the letters {letters}, not {letter}").into()),
    }
}

impl Notation {
    /// As Golly writes a Generations rule: survival, birth and the number of states.
    pub(super) fn with_state_count(&self, count: usize) -> String {
        let (birth, survival) = (Side(&self.birth), Side(&self.survival));
        format!("{survival}/{birth}/{count}{}", self.neighbours.letter())
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (birth, survival) = (Side(&self.birth), Side(&self.survival));
        write!(out, "B{birth}/S{survival}{}", self.neighbours.letter())
    }
}

struct Side<'a>(&'a Conditions);

impl fmt::Display for Side<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (count, &set) in self.0.iter().enumerate().filter(|(_, set)| **set != 0) {
            let letters_in = |set: u16| -> String {
                let letters = hensel::letters(count).char_indices();
                letters
                    .filter_map(|(place, letter)| (set >> place & 1 == 1).then_some(letter))
                    .collect()
            };
            match (letters_in(set), letters_in(!set)) {
                (_, absent) if absent.is_empty() => write!(out, "{count}")?,
                (present, absent) if present.len() <= absent.len() + 1 => {
                    write!(out, "{count}{present}")?
                }
                (_, absent) => write!(out, "{count}-{absent}")?,
            }
        }
        Ok(())
    }
}
