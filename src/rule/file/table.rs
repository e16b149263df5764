//! Reads a `@TABLE`, and spells out each line's variables and symmetries.

use std::collections::BTreeMap;

use super::grow::{Grower, Set};
use super::sections::Text;
use super::tree::Tree;
use crate::grid::Budget;
use crate::rule::error::Fault;

/// A name, the places of a block that a line gives, from the centre on, and the symmetries besides
/// `none` and `permute`.
type Neighbourhood = (&'static str, &'static [usize], &'static [&'static str]);

#[rustfmt::skip]
const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    ("vonNeumann", &[4, 1, 5, 7, 3], &["rotate4", "rotate4reflect", "reflect_horizontal"]),
    ("Moore", &[4, 1, 2, 5, 8, 7, 6, 3, 0], &["rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"]),
    ("hexagonal", &[4, 1, 5, 8, 7, 3, 0], &["rotate2", "rotate3", "rotate6", "rotate6reflect"]),
    ("oneDimensional", &[4, 3, 5], &["reflect"]),
];

struct Table<'a> {
    states: usize,
    places: &'static [usize],
    /// The orders in which a line's neighbours may stand. With `permute` the grower sees to that.
    images: Vec<Vec<usize>>,
    is_unordered: bool,
    variables: BTreeMap<&'a str, Vec<u8>>,
}

pub(super) fn read(text: Text, budget: &Budget) -> Result<Tree, Fault> {
    let mut lines = text.filled_lines().peekable();
    let mut settings = Vec::new();
    while let Some((at, line)) = lines.next_if(|(_, line)| line.contains(':')) {
        let (key, value) = line.split_once(':').unwrap_or_default();
        settings.push((key.trim().to_lowercase(), at, value.trim()));
    }
    let mut table = Table::new(&settings, text.lines_before)?;
    let mut grower = Grower::new(table.states, table.is_unordered, budget);
    for (at, line) in lines {
        budget.yield_point()?;
        let is_separator = |symbol: char| symbol.is_whitespace() || "={},".contains(symbol);
        let words: Vec<&str> = line
            .split(is_separator)
            .filter(|word| !word.is_empty())
            .collect();
        match words[..] {
            ["var", name, ref values @ ..] if !values.is_empty() => {
                let values = table
                    .values_of(values)
                    .map_err(|cause| Fault::At(at, cause))?;
                table.variables.insert(name, values);
            }
            _ if line.contains(['{', '=']) => {
                return Err(Fault::At(
                    at,
                    "a variable is declared as in var a={0,1}".into(),
                ));
            }
            _ => table.add_line(words, at, &mut grower)?,
        }
    }
    Ok(grower.finish(table.places)?)
}

impl<'a> Table<'a> {
    /// Each setting comes with its line. `heading` is the line of `@TABLE`.
    fn new(settings: &[(String, usize, &str)], heading: usize) -> Result<Self, Fault> {
        const KEYS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];
        let expected = || "a table starts with n_states:, neighborhood: and symmetries:".to_owned();
        if let Some(&(_, at, _)) = (settings.iter()).find(|(key, ..)| !KEYS.contains(&key.as_str()))
        {
            return Err(Fault::At(at, expected()));
        }
        let [states, neighbourhood, symmetry] = KEYS.map(|wanted| {
            let setting = settings.iter().rfind(|(key, ..)| key == wanted);
            let setting = setting.map(|&(_, at, value)| (at, value));
            setting.ok_or_else(|| Fault::At(heading, expected()))
        });
        let (at, states) = states?;
        let states = (states
            .parse()
            .ok()
            .filter(|states| (2..=256).contains(states)))
        .ok_or_else(|| {
            Fault::At(
                at,
                format!("n_states must be from 2 to 256, not {states:?}"),
            )
        })?;
        let (at, name) = neighbourhood?;
        let (_, places, symmetries) = (NEIGHBOURHOODS.into_iter().find(|known| known.0 == name))
            .ok_or_else(|| {
                let known = NEIGHBOURHOODS.map(|known| known.0).join(", ");
                Fault::At(
                    at,
                    format!("the neighborhood {name:?} is not one of {known}"),
                )
            })?;
        let (at, symmetry) = symmetry?;
        if !(symmetries.contains(&symmetry) || ["none", "permute"].contains(&symmetry)) {
            let known = symmetries.join(", ");
            return Err(Fault::At(
                at,
                format!("the symmetry {symmetry:?} is not one of none, permute, {known}"),
            ));
        }
        Ok(Self {
            states,
            places,
            images: images(symmetry, places.len() - 1),
            is_unordered: symmetry == "permute",
            variables: BTreeMap::new(),
        })
    }

    /// The states that some words stand for, each once and in their order.
    fn values_of(&self, words: &[&str]) -> Result<Vec<u8>, String> {
        let (mut all, mut seen) = (Vec::new(), Set::default());
        for word in words {
            let own = match (self.variables.get(word), word.parse::<usize>()) {
                (Some(values), _) => &values[..],
                (None, Ok(state)) if state < self.states => &[state as u8],
                (None, Ok(state)) => return Err(format!("the rule has no state {state}")),
                (None, Err(_)) => {
                    return Err(format!("{word:?} is neither a state nor a variable"));
                }
            };
            all.extend(own.iter().filter(|&&state| seen.insert(state)));
        }
        Ok(all)
    }

    fn add_line(
        &self,
        mut words: Vec<&'a str>,
        at: usize,
        grower: &mut Grower,
    ) -> Result<(), Fault> {
        let width = self.places.len() + 1;
        let may_be_digits = self.states <= 10 && self.variables.is_empty();
        if let Some(&digits) = words
            .first()
            .filter(|first| first.is_ascii() && may_be_digits)
            && digits.len() >= width
        {
            words = (0..width).map(|place| &digits[place..=place]).collect();
        }
        let Some(words) = words.get(..width) else {
            return Err(Fault::At(
                at,
                format!("expected {width} entries, not {}", words.len()),
            ));
        };
        let values: Result<Vec<_>, _> = words.iter().map(|&word| self.values_of(&[word])).collect();
        let values = values.map_err(|cause| Fault::At(at, cause))?;
        let is_bound = |word: &str| words.iter().filter(|&&other| other == word).count() > 1;
        let (output, inputs) = (width - 1, 0..width - 1);
        if values[output].len() > 1 && !is_bound(words[output]) {
            let cause = format!("the output {:?} is not among the inputs", words[output]);
            return Err(Fault::At(at, cause));
        }
        let bound: BTreeMap<&str, &Vec<u8>> = (words.iter().copied().zip(&values))
            .filter(|(word, _)| is_bound(word))
            .collect();
        let count =
            (bound.values()).fold(1_usize, |count, values| count.saturating_mul(values.len()));
        grower.make_room(count.saturating_mul(self.images.len()))?;
        let mut sets: Vec<Set> = values.iter().map(|values| Set::of(values)).collect();
        for mut binding in 0..count {
            let mut next = values[output][0];
            for (name, values) in &bound {
                let state = values[binding % values.len()];
                binding /= values.len();
                for place in inputs.clone().filter(|&place| words[place] == *name) {
                    sets[place] = Set::of(&[state]);
                }
                if words[output] == *name {
                    next = state;
                }
            }
            for image in &self.images {
                grower.add(sets[0], image.iter().map(|&place| sets[1 + place]), next)?;
            }
        }
        Ok(())
    }
}

/// The orders of so many neighbours under a symmetry.
fn images(symmetry: &str, count: usize) -> Vec<Vec<usize>> {
    let digit = symmetry.chars().find_map(|symbol| symbol.to_digit(10));
    let turned = |by: usize| Vec::from_iter((0..count).map(|place| (place + by) % count));
    let step = count / digit.unwrap_or(1) as usize;
    let mut images: Vec<_> = (0..count).step_by(step).map(turned).collect();
    if symmetry.contains("reflect") {
        // North stays first, but a row has no north.
        let kept = usize::from(count > 2);
        for mut image in images.clone() {
            image[kept..].reverse();
            images.push(image);
        }
    }
    images
}
