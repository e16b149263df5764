//! How a rule is written.

use std::fmt;

use super::any::{Law, Rule};
use super::binary::Binary;
use super::near::Near;
use super::neighbours::Neighbours;
use super::notation::Notation;
use super::states::States;
use super::{map, wolfram};

impl Binary {
    /// The rule with a suffix such as `History`, as Golly names it.
    fn spelled_before(&self, suffix: &str) -> String {
        let written = self.as_written();
        let base = match Notation::of(&written) {
            _ if *self == Self::LIFE => "Life".into(),
            Some(notation) => notation.to_string(),
            // Golly gives no states to a `W` rule, and takes the neighbours from a table's length.
            None => map::spell(&written, self.neighbours()),
        };
        base + suffix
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
        (Notation::of(&self.as_written()).map(|notation| notation.neighbours))
            .or_else(fewest)
            .unwrap_or(Neighbours::Moore)
    }

    /// The bits of a block that are neighbours. Walls and colours reach only these.
    pub(crate) fn neighbour_mask(&self) -> u16 {
        self.neighbours().mask()
    }

    /// How far right and down each of those neighbours is.
    pub(crate) fn neighbour_offsets(&self) -> Vec<(i64, i64)> {
        let mask = self.neighbour_mask();
        let places = (0..9).filter(|place| mask & 256 >> place != 0);
        places.map(|place| (place % 3 - 1, place / 3 - 1)).collect()
    }
}

impl fmt::Display for Binary {
    /// Writes the first notation that holds the rule: B/S, then with `V` or `H`, then with
    /// Hensel's letters, then `W`, and last `MAP`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Every object's key has its rule in words, and finding the notation takes longer than the rest.
        if *self == Self::LIFE {
            return out.pad("B3/S23");
        }
        let written = &self.as_written();
        let spelled = Notation::of(written).map(|notation| notation.to_string());
        out.pad(
            &spelled
                .or_else(|| wolfram::spell(written))
                .unwrap_or_else(|| map::spell(written, Neighbours::Moore)),
        )
    }
}

impl Rule {
    /// The rule with these states, as Golly names it.
    pub(crate) fn spelled_with(&self, states: States) -> String {
        match self.binary() {
            Some(rule) if states != States::Two => rule.spelled_before(states.suffix()),
            _ => self.to_string(),
        }
    }

    /// Words that tell it from every other rule, even from another file of the same name.
    pub(crate) fn fingerprint(&self) -> String {
        match self.file() {
            Some(file) => format!("{self} {:x}", file.tree.fingerprint()),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Law::Binary(rule) | Law::Near(Near::Strobing(rule)) => rule.fmt(out),
            Law::Near(Near::Generations(rule, highest)) => {
                let count = usize::from(*highest) + 1;
                out.pad(&match Notation::of(rule) {
                    Some(notation) => notation.with_state_count(count),
                    None => format!("{}/{count}", map::spell(rule, rule.neighbours())),
                })
            }
            Law::Near(Near::Investigator(rule, _)) => out.pad(&rule.spelled_before("Investigator")),
            Law::Near(Near::Super(rule, _)) => out.pad(&rule.spelled_before("Super")),
            Law::Near(Near::File(file)) => out.pad(&file.name),
            Law::Larger(rule) => out.pad(rule.spelled()),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Rule({self})")
    }
}
