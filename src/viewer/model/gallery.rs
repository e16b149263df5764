//! Well-known rules, each with a small soup that runs.

use crate::construct::suitable_soup;
use crate::{Budget, Edges, Engine, Options, Pattern, Rule, Topology, Universe};

/// A caption, and a rule.
pub const EXHIBITS: [(&str, &str); 10] = [
    ("Life", "Life"),
    ("HighLife", "HighLife"),
    ("Day & Night", "Day & Night"),
    ("Maze", "Maze"),
    ("With B0", "B013568/S01"),
    ("Brian's Brain", "Brian's Brain"),
    ("Star Wars", "Star Wars"),
    ("Spirals", "Spirals"),
    ("Bosco's Rule", "Bosco's Rule"),
    ("WireWorld", "WireWorld"),
];

/// A soup starts afresh after this many steps, before it has grown dull.
const STEPS_PER_SOUP: u64 = 120;

pub struct Exhibit {
    pub rule: Rule,
    /// The generation on show. It is on a torus.
    pub pattern: Pattern,
    first: Pattern,
    universe: Universe,
}

impl Exhibit {
    /// It is so small that no step of it keeps a frame waiting.
    pub fn new(rule: &str) -> Option<Self> {
        let rule: Rule = rule.parse().ok()?;
        let side = if rule.reach() > 1 { 72 } else { 36 };
        let torus = Topology::bounded(side, side, Edges::Wrap).ok()?;
        let (board, budget) = (Pattern::default().with_rule(rule), Budget::unlimited());
        let first = suitable_soup(&board.with_topology(torus), 1, &budget).ok()?;
        let options = Options::new().with_engine(Engine::Tiles).with_threads(1);
        Some(Self {
            rule,
            pattern: first.clone(),
            universe: Universe::with_budget(&first, options, &budget),
            first,
        })
    }

    pub fn step(&mut self) {
        // Every other generation would only flicker.
        let stride = 1 + u64::from(self.rule.is_strobing());
        let is_over =
            self.pattern.generation() >= STEPS_PER_SOUP * stride || self.pattern.cells().is_empty();
        if is_over || self.universe.step(stride).is_err() {
            self.universe.load(&self.first);
        }
        self.pattern = self.universe.to_pattern();
    }
}
