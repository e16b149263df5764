//! What is known about one thing, in words.

use std::sync::Arc;

use crate::analysis::names::{Names, Tag};
use crate::analysis::{
    AnalysisError, Emitter, Emitters, Gain, Identity, Kind, Object, Species, Statistics, Stream,
    Tracker, Transient, Trend, Velocity, among_walls, time_to_wall, walls_of,
};
use crate::{CellSet, Pattern, Rect, Topology};

use super::tools::Tools;
use crate::construct::{Book, Reactions, Strip, has_gliders};
use crate::number::{counted, counted_in_parts, decimal, grouped, range};
use crate::viewer::words;
use crate::words::{commonest, effect, kind_of, name_of, shown, times, why_unknown};

const MOST_REACTIONS: usize = 3;
const MOST_LISTED: usize = 4;
const GROWS_BY: &str = "Grows by";

#[derive(Default)]
pub struct Card {
    name: Option<String>,
    /// The library that the name is from, unless that is the presets.
    pub source: Option<String>,
    tag: Tag,
    /// What kind of thing it is.
    pub(super) what: &'static str,
    /// What was asked about, if it does not repeat.
    subject: Option<String>,
    /// A heading, which is empty where a list goes on, and a value.
    facts: Vec<(&'static str, String)>,
    /// A still life, an oscillator or a ship by itself.
    periodic: Option<(Pattern, Velocity)>,
    /// Whether that has an apgcode, under a rule that has gliders.
    is_makeable: bool,
    /// `None` until they have been looked for.
    statistics: Option<Option<Statistics>>,
    /// What it does to a glider; `None` until that has been looked for.
    reactions: Option<Vec<(&'static str, String)>>,
    pub remark: Option<String>,
    pub apgcode: Option<String>,
    pub tracker: Option<Arc<Tracker>>,
    /// As they lie at the generation that was asked about.
    pub lanes: Vec<Strip>,
    /// Where something that does not repeat was, and at which generation.
    pub seen_at: Option<(Rect, u64)>,
    /// The generation that was asked about, and that at which the whole pattern comes to rest.
    pub end: Option<(u64, u64)>,
    /// Where the objects that stay put are by then.
    pub remains: Option<Rect>,
    /// For a gun, the generations between the ships of its first stream.
    pub spacing: Option<u64>,
}

fn a_period(gain: Gain) -> String {
    let mean = if gain.is_even() { "" } else { ", on average" };
    format!(
        "{} a period{mean}",
        counted_in_parts(gain.fraction(), "cell")
    )
}

impl Card {
    fn of_kind(kind: Kind, tag: Tag) -> Self {
        let mut card = Self {
            tag,
            what: kind_of(kind),
            ..Self::default()
        };
        card.look_for_a_name(&Names::default());
        card
    }

    /// `alone` holds its cells and no others, and any walls that may touch them.
    fn of_species(species: &Species, tag: Tag, alone: Pattern) -> Self {
        let mut card = Self::of_kind(species.kind(), tag);
        card.add_motion(species.velocity());
        card.apgcode = species.apgcode().map(String::from);
        card.is_makeable = card.apgcode.is_some() && alone.rule().binary().is_some_and(has_gliders);
        card.periodic = Some((alone, species.velocity()));
        card
    }

    pub fn of_object(object: &Object, scene: &Pattern) -> Self {
        let (species, cells) = (object.species(), object.cells());
        let flight = time_to_wall(object, scene);
        let lane = Strip::of_ship(&cells, object.velocity())
            .map(|lane| flight.map_or(lane, |generations| lane.lasting(generations as f64)));
        let board = scene.clone().with_generation(object.generation());
        // A ship is measured on the plane, where no edge folds it.
        let alone = match object.velocity().is_moving() {
            true => (board.with_topology(Topology::UNBOUNDED)).with_cells(object.unfolded_cells()),
            false => among_walls(&board, cells),
        };
        let remark = match flight {
            Some(_) => Some("A wall is in its way."),
            None => (!object.is_free())
                .then_some("It would not be the same away from the walls or edges beside it."),
        };
        Self {
            remark: remark.map(String::from),
            tracker: Some(Arc::new(Tracker::of_object(object, scene.topology()))),
            lanes: lane.into_iter().collect(),
            ..Self::of_species(&species, Tag::from(&species), alone)
        }
    }

    /// `pattern` holds the emitter, at the generation at which it was identified.
    pub(super) fn of_emitter(
        emitter: &Emitter,
        pattern: &Pattern,
        tools: &Tools,
    ) -> Result<Self, AnalysisError> {
        let mut card = Self::of_kind(emitter.kind(), Tag::from(emitter));
        card.add_motion(emitter.velocity());
        let output = |stream: &Stream| {
            let (species, count) = (stream.species(), stream.count());
            let heading = species.velocity().heading();
            let what = match count {
                1 => name_of(&species, &tools.names),
                _ => times(count, &species, &tools.names),
            };
            what + &heading.map_or(String::new(), |heading| format!(", {heading}"))
        };
        for (heading, streams) in [("Fires", emitter.streams()), ("Leaves", emitter.debris())] {
            let others = streams.len().saturating_sub(MOST_LISTED);
            let others = (others > 0).then(|| format!("{others} more"));
            let listed = streams.iter().take(MOST_LISTED).map(output);
            card.add_list(heading, listed.chain(others));
        }
        card.facts.push((GROWS_BY, a_period(emitter.gain())));
        let tracker =
            Tracker::of_mechanism(pattern, emitter.body(), emitter.velocity(), &tools.budget)?;
        card.tracker = Some(Arc::new(tracker));
        let stream = emitter
            .streams()
            .first()
            .filter(|_| emitter.kind() == Kind::Gun);
        card.spacing = stream.map(|stream| emitter.velocity().period() / stream.count());
        card.lanes = Strip::of_emitter(emitter, pattern.cells());
        Ok(card)
    }

    /// Takes back what holds for an emitter only on the open plane.
    pub(super) fn confine(&mut self, scene: &Pattern, tools: &Tools) -> Result<(), AnalysisError> {
        let walls = walls_of(scene);
        for lane in &mut self.lanes {
            *lane = lane.up_to(&walls, &tools.budget)?;
        }
        self.facts.retain(|&(heading, _)| heading != GROWS_BY);
        let obstacle = if walls.is_empty() {
            "an edge"
        } else {
            "a wall"
        };
        self.remark = Some(format!(
            "That is until it, or what it puts out, comes to {obstacle}."
        ));
        Ok(())
    }

    /// What the pattern is, taken as a whole.
    pub(super) fn of_pattern(
        pattern: &Pattern,
        identity: &Identity,
        tools: &Tools,
    ) -> Result<Self, AnalysisError> {
        let (cells, bounds) = (pattern.cells(), pattern.cells().bounds());
        let tag = Tag::of_pattern(pattern, identity);
        let mut card = Self::of_kind(identity.kind(), tag);
        match (identity, bounds) {
            (Identity::Emitter(emitter), _) => return Self::of_emitter(emitter, pattern, tools),
            (Identity::Periodic(species), Some(area)) => {
                card = Self::of_species(species, tag, pattern.clone());
                let tracker = Tracker::of_mechanism(
                    pattern,
                    area.grown(1),
                    species.velocity(),
                    &tools.budget,
                )?;
                card.tracker = Some(Arc::new(tracker));
                (card.lanes).extend(Strip::of_ship(cells, species.velocity()));
                return Ok(card);
            }
            (Identity::Emitters(emitters), _) => card.add_emitters(emitters, cells),
            (Identity::Transient(transient), _) => card.add_fate(transient, &tools.names),
            (Identity::Unknown(attempt), _) => {
                card.remark = Some(why_unknown(attempt) + ".");
                if attempt.trend == Some(Trend::Quadratic) {
                    card.what = "Quadratic growth";
                }
            }
            _ => {}
        }
        card.subject = Some(format!(
            "{} at generation {}",
            words::cells(cells.population()),
            words::rounded(pattern.generation() as f64)
        ));
        card.seen_at = bounds.map(|area| (area, pattern.generation()));
        Ok(card)
    }

    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(self.what)
    }

    /// What was asked about, or what kind of thing it is if the title does not say.
    pub fn subtitle(&self) -> Option<&str> {
        (self.subject.as_deref()).or(self.name.as_ref().map(|_| self.what))
    }

    /// Takes a library's name if it has none yet.
    pub fn look_for_a_name(&mut self, names: &Names) {
        if self.name.is_none()
            && let Some(name) = names.of(self.tag)
        {
            self.name = Some(shown(&name.text));
            self.source = (!name.is_built_in()).then(|| shown(&name.source));
        }
    }

    /// Headings and values, as they are at a generation.
    pub fn facts(&self, generation: u64) -> Vec<(&'static str, String)> {
        let cells = self.periodic.as_ref().map(|(pattern, velocity)| {
            let time = i128::from(generation) - i128::from(pattern.generation());
            let phase = time.rem_euclid(velocity.period().into());
            let first = pattern.cells().population();
            match self.statistics() {
                Some(statistics) => grouped(statistics.populations()[phase as usize]),
                None if phase == 0 => grouped(first),
                None => format!("{} in one phase", grouped(first)),
            }
        });
        (self
            .facts
            .iter()
            .cloned()
            .chain(cells.map(|cells| ("Cells", cells))))
        .collect()
    }

    /// The cells that a recipe would be for, if there could be one.
    pub fn makeable(&self) -> Option<&Pattern> {
        Some(&self.periodic.as_ref().filter(|_| self.is_makeable)?.0)
    }

    /// The fewest gliders that are known to make it.
    pub fn cost(&self, book: &Book) -> Option<u32> {
        book.cost(self.tag)
    }

    /// What the statistics are still to be found for.
    pub fn unmeasured(&self) -> Option<&(Pattern, Velocity)> {
        (self.periodic.as_ref()).filter(|(_, velocity)| {
            self.statistics.is_none() && (velocity.period() > 1 || velocity.is_moving())
        })
    }

    /// What gliders are still to be fired at.
    pub fn untried(&self) -> Option<&(Pattern, Velocity)> {
        (self.periodic.as_ref()).filter(|(pattern, velocity)| {
            self.reactions.is_none()
                && pattern.rule().is_like_life()
                && !velocity.is_moving()
                && !pattern.topology().is_bounded()
        })
    }

    pub fn hear_reactions(&mut self, Reactions { survived, lanes }: Reactions) {
        let (mut facts, mut told) = (Vec::new(), Vec::new());
        for collision in &survived {
            let effect = words::sentence(&effect(collision, "it", &Names::default()));
            if told.len() < MOST_REACTIONS && !told.contains(&effect) {
                facts.push(("A glider", effect.clone()));
                let repeat = collision.repeat_time.map(grouped);
                facts.extend(repeat.map(|time| ("", format!("Repeat time {time}"))));
                told.push(effect);
            }
        }
        self.reactions = Some(facts);
        self.lanes.extend(lanes);
    }

    /// What it does to a glider, as headings and values.
    pub fn reactions(&self) -> &[(&'static str, String)] {
        self.reactions.as_deref().unwrap_or_default()
    }

    pub fn hear_statistics(&mut self, statistics: Option<Statistics>) {
        self.statistics = Some(statistics);
    }

    pub fn statistics(&self) -> Option<&Statistics> {
        self.statistics.as_ref()?.as_ref()
    }

    /// The statistics as headings and values.
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let Some(statistics) = self.statistics() else {
            return Vec::new();
        };
        let cells = range(statistics.min_population(), statistics.max_population());
        let volatility = statistics.volatility().zip(statistics.strict_volatility());
        let figures = [
            ("Range", Some(cells + " cells")),
            ("Heat", Some(decimal(statistics.heat()))),
            ("Mod", Some(grouped(statistics.modulus()))),
            ("Rotor", statistics.rotor().map(words::cells)),
            ("Stator", statistics.stator().map(words::cells)),
            (
                "Volatility",
                volatility
                    .map(|(all, strict)| format!("{}, strictly {}", decimal(all), decimal(strict))),
            ),
        ];
        Vec::from_iter(
            figures
                .into_iter()
                .filter_map(|(heading, value)| Some((heading, value?))),
        )
    }

    /// The card's subject, if it moves.
    pub fn ship(&self) -> Option<&Arc<Tracker>> {
        self.tracker
            .as_ref()
            .filter(|tracker| tracker.velocity.is_moving())
    }

    fn add_motion(&mut self, velocity: Velocity) {
        self.facts.push(("Period", grouped(velocity.period())));
        if let Some(heading) = velocity.heading() {
            (self.facts).extend([("Speed", velocity.to_string()), ("Heading", heading)]);
        }
    }

    fn add_emitters(&mut self, emitters: &Emitters, cells: &CellSet) {
        let part = |emitter: &Emitter| {
            let (kind, velocity) = (kind_of(emitter.kind()), emitter.velocity());
            let course = velocity
                .heading()
                .map(|heading| format!(", {velocity}, {heading}"));
            format!(
                "{kind} of period {}{}",
                grouped(velocity.period()),
                course.unwrap_or_default()
            )
        };
        self.what = kind_of(Kind::Mixed);
        self.remark = Some(format!("It is {} that part.", emitters.description()));
        self.add_list("Made of", emitters.all().iter().map(part));
        self.facts.push(("Period", grouped(emitters.period())));
        self.facts.push((GROWS_BY, a_period(emitters.gain())));
        (self.lanes).extend(
            emitters
                .all()
                .iter()
                .flat_map(|it| Strip::of_emitter(it, cells)),
        );
    }

    fn add_fate(&mut self, transient: &Transient, names: &Names) {
        (self.facts).push(("Lifespan", counted(transient.lifespan(), "generation")));
        if let Some(period) = transient.cycle() {
            self.facts.push(("Then period", grouped(period)));
        }
        if !transient.census().tallies().is_empty() || transient.cycle().is_none() {
            self.add_list("Leaves", commonest(transient.census(), MOST_LISTED, names));
        }
    }

    fn add_list(&mut self, heading: &'static str, items: impl IntoIterator<Item = String>) {
        let headings = std::iter::once(heading).chain(std::iter::repeat(""));
        self.facts.extend(headings.zip(items));
    }
}
