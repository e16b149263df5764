//! A rule file that has been read.

use std::hash::{Hash, Hasher};

use super::sections::{Behaviour, Sections, Text};
use super::table;
use super::tree::Tree;
use crate::grid::Budget;
use crate::rule::error::Fault;
use crate::rule::intern::Interned;

static FILES: Interned<RuleFile> = Interned::new();

pub(crate) struct RuleFile {
    pub(in crate::rule) name: String,
    pub(crate) tree: Tree,
    /// For each state.
    pub(in crate::rule) colours: Vec<Option<[u8; 3]>>,
    pub(in crate::rule) names: Vec<Option<String>>,
    /// A file that gives this rule again.
    pub(in crate::rule) source: String,
}

/// Each text is read once, so the same rule is in the same place.
impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

impl RuleFile {
    pub(in crate::rule) fn of(sections: Sections, budget: &Budget) -> Result<&'static Self, Fault> {
        let source = sections.joined();
        FILES.get_or_make(&source, || {
            let tree = match sections.behaviour()? {
                Behaviour::Table(text) => table::read(text, budget)?,
                Behaviour::Tree(text) => Tree::read(text, budget)?,
            };
            if let state @ 1.. = tree.next([0; 9]) {
                let cause = format!("it would turn all of empty space into state {state}");
                return Err(Fault::Whole(cause));
            }
            Ok(Self {
                name: sections.name.into(),
                colours: colours(sections.colours, tree.states()),
                names: names(sections.names, tree.states()),
                tree,
                source: source.clone(),
            })
        })
    }
}

/// The colour of a state, when those from 1 to `highest` run evenly from one colour to another.
pub(in crate::rule) fn gradient(first: [u8; 3], last: [u8; 3], state: u8, highest: u8) -> [u8; 3] {
    let part = f32::from(state - 1) / f32::from((highest - 1).max(1));
    let between = |from: f32, to: f32| (from + (to - from) * part).round() as u8;
    std::array::from_fn(|channel| between(first[channel].into(), last[channel].into()))
}

/// As in Golly, a line that says nothing usable is passed over.
fn colours(text: Option<Text>, states: usize) -> Vec<Option<[u8; 3]>> {
    let mut colours = vec![None; states];
    for (_, line) in text.into_iter().flat_map(Text::filled_lines) {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match Vec::from_iter(words.map_while(|word| word.parse::<u8>().ok()))[..] {
            [a, b, c, d, e, f, ..] => {
                let highest = (states - 1) as u8;
                for state in 1..=highest {
                    colours[usize::from(state)] =
                        Some(gradient([a, b, c], [d, e, f], state, highest));
                }
            }
            [state, red, green, blue, ..] if usize::from(state) < states => {
                colours[usize::from(state)] = Some([red, green, blue]);
            }
            _ => {}
        }
    }
    colours
}

fn names(text: Option<Text>, states: usize) -> Vec<Option<String>> {
    const MOST_CHARACTERS: usize = 80;
    let mut names = vec![None; states];
    for (_, line) in text.into_iter().flat_map(Text::filled_lines) {
        if let Some((state, name)) = line.split_once(char::is_whitespace)
            && let Some(place) = state
                .parse()
                .ok()
                .and_then(|state: usize| names.get_mut(state))
        {
            let symbols = name.trim().chars().filter(|symbol| !symbol.is_control());
            *place = Some(symbols.take(MOST_CHARACTERS).collect());
        }
    }
    names
}
