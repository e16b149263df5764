//! What is known about one thing, in words.

use std::sync::Arc;

use crate::analysis::{
    AnalysisError, Attempt, Census, Emitter, Identity, Kind, Object, Obstacle, Species, Stream,
    Transient, Velocity,
};
use crate::{Pattern, Rect, Topology};

use super::body::{Body, Lane};
use super::tools::Tools;
use crate::number::{counted, grouped};
use crate::viewer::words;

const LONGEST_CODE_SHOWN: usize = 22;
const MOST_LISTED: usize = 4;

#[derive(Default)]
pub struct Card {
    pub title: String,
    /// What kind of thing it is, if the title does not say, or what was asked about.
    pub subtitle: String,
    /// A heading, which is empty where a list goes on, and a value.
    pub facts: Vec<(&'static str, String)>,
    pub remark: Option<String>,
    pub apgcode: Option<String>,
    pub body: Option<Arc<Body>>,
    /// As they lie at the generation that was asked about.
    pub lanes: Vec<Lane>,
    /// Where something that does not repeat was, and at which generation.
    pub seen_at: Option<(Rect, u64)>,
    /// The generation at which the whole pattern comes to rest.
    pub end: Option<u64>,
}

/// The name, or else a short apgcode, or else the kind.
pub fn name_of(species: &Species) -> String {
    let code = (species.apgcode()).filter(|code| code.len() <= LONGEST_CODE_SHOWN);
    (species.name().or(code)).map_or_else(|| kind_of(species.kind()).into(), String::from)
}

pub fn kind_of(kind: Kind) -> &'static str {
    match kind {
        Kind::StillLife => "Still life",
        Kind::Oscillator => "Oscillator",
        Kind::Spaceship => "Spaceship",
        Kind::Gun => "Gun",
        Kind::Puffer => "Puffer",
        Kind::Rake => "Rake",
        Kind::Settles => "Settles",
        Kind::Dies => "Dies out",
        _ => "No verdict",
    }
}

/// The most numerous kinds of a census, and how many objects that leaves.
pub fn commonest(census: &Census, most: usize) -> Vec<String> {
    let (first, others) = (census.tallies()).split_at(census.tallies().len().min(most));
    let others: usize = others.iter().map(|tally| tally.objects().len()).sum();
    (first.iter())
        .map(|tally| times(tally.objects().len(), &tally.species()))
        .chain((others > 0).then(|| format!("{} more", grouped(others))))
        .collect()
}

fn times(count: impl std::fmt::Display, species: &Species) -> String {
    format!("{} × {}", grouped(count), name_of(species))
}

/// Why there is no verdict.
pub fn why_unknown(attempt: &Attempt) -> String {
    let generations = counted(attempt.generations, "generation");
    match attempt.obstacle {
        Obstacle::Population if attempt.generations == 0 => {
            format!("Too large to analyse: {}", words::cells(attempt.population))
        }
        Obstacle::Population => format!("Too large to follow for more than {generations}"),
        Obstacle::Work => format!("Too chaotic to follow for more than {generations}"),
        _ => format!("Not settled after {generations}"),
    }
}

impl Card {
    fn of_kind(name: Option<&str>, kind: Kind) -> Self {
        Self {
            title: name.unwrap_or(kind_of(kind)).into(),
            subtitle: name.map_or("", |_| kind_of(kind)).into(),
            ..Self::default()
        }
    }

    fn of_species(species: &Species, population: u128) -> Self {
        let mut card = Self::of_kind(species.name(), species.kind());
        card.add_motion(species.velocity());
        card.facts.push(("Cells", grouped(population)));
        card.apgcode = species.apgcode().map(String::from);
        card
    }

    pub fn of_object(object: &Object, topology: Topology) -> Self {
        let lane = Lane::of_ship(&object.cells(), object.velocity());
        Self {
            body: Some(Arc::new(Body::of_object(object, topology))),
            lanes: lane.into_iter().collect(),
            ..Self::of_species(&object.species(), object.population())
        }
    }

    /// `pattern` holds the emitter, at the generation at which it was identified.
    pub(super) fn of_emitter(
        emitter: &Emitter,
        pattern: &Pattern,
        tools: &Tools,
    ) -> Result<Self, AnalysisError> {
        let mut card = Self::of_kind(emitter.name(), emitter.kind());
        card.add_motion(emitter.velocity());
        let output = |stream: &Stream| {
            let (species, count) = (stream.species(), stream.count());
            let heading = species.velocity().heading();
            let what = match count {
                1 => name_of(&species),
                _ => times(count, &species),
            };
            what + &heading.map_or(String::new(), |heading| format!(", {heading}"))
        };
        for (heading, streams) in [("Fires", emitter.streams()), ("Leaves", emitter.debris())] {
            let others = streams.len().saturating_sub(MOST_LISTED);
            let others = (others > 0).then(|| format!("{others} more"));
            let listed = streams.iter().take(MOST_LISTED).map(output);
            card.add_list(heading, listed.chain(others));
        }
        let growth = format!("{} a period", words::cells(emitter.growth()));
        card.facts.push(("Grows by", growth));
        let body = Body::of_mechanism(pattern, emitter.body(), emitter.velocity(), tools)?;
        card.body = Some(Arc::new(body));
        card.lanes = Lane::of_emitter(emitter, pattern.cells());
        Ok(card)
    }

    /// What the pattern is, taken as a whole.
    pub(super) fn of_pattern(
        pattern: &Pattern,
        identity: &Identity,
        tools: &Tools,
    ) -> Result<Self, AnalysisError> {
        let (cells, bounds) = (pattern.cells(), pattern.cells().bounds());
        let mut card = Self::of_kind(identity.name(), identity.kind());
        match (identity, bounds) {
            (Identity::Emitter(emitter), _) => return Self::of_emitter(emitter, pattern, tools),
            (Identity::Periodic(species), Some(area)) => {
                card = Self::of_species(species, cells.population());
                let body = Body::of_mechanism(pattern, area.grown(1), species.velocity(), tools)?;
                card.body = Some(Arc::new(body));
                (card.lanes).extend(Lane::of_ship(cells, species.velocity()));
                return Ok(card);
            }
            (Identity::Transient(transient), _) => card.add_fate(transient),
            (Identity::Unknown(attempt), _) => card.remark = Some(why_unknown(attempt) + "."),
            _ => {}
        }
        card.subtitle = format!(
            "{} at generation {}",
            words::cells(cells.population()),
            words::rounded(pattern.generation() as f64)
        );
        card.seen_at = bounds.map(|area| (area, pattern.generation()));
        Ok(card)
    }

    /// The card's subject, if it moves.
    pub fn ship(&self) -> Option<&Arc<Body>> {
        self.body.as_ref().filter(|body| body.velocity.is_moving())
    }

    fn add_motion(&mut self, velocity: Velocity) {
        self.facts.push(("Period", grouped(velocity.period())));
        if let Some(heading) = velocity.heading() {
            (self.facts).extend([("Speed", velocity.to_string()), ("Heading", heading)]);
        }
    }

    fn add_fate(&mut self, transient: &Transient) {
        (self.facts).push(("Lifespan", counted(transient.lifespan(), "generation")));
        if let Some(period) = transient.cycle() {
            self.facts.push(("Then period", grouped(period)));
        }
        self.add_list("Leaves", commonest(transient.census(), MOST_LISTED));
    }

    fn add_list(&mut self, heading: &'static str, items: impl IntoIterator<Item = String>) {
        let headings = std::iter::once(heading).chain(std::iter::repeat(""));
        self.facts.extend(headings.zip(items));
    }
}
