//! `census`, and the words that `identify` shares with it.

use serde::Serialize;

use super::front::{Front, Worded};
use crate::analysis::names::{Name, Names};
use crate::analysis::{
    Analyser, AnalysisError, Attempt, Census, Identity, Obstacle, Species, Tally, Trend, quick_ash,
};
use crate::number::{counted, grouped};
use crate::{Budget, Pattern, StepError, words};

pub const NOT_PERIODIC: &str = "not periodic";

/// The census once the pattern has settled, or another with a warning that it has not.
pub fn settle(
    analyser: &Analyser,
    pattern: Pattern,
    front: &dyn Front,
) -> Result<Census, AnalysisError> {
    pattern.rule().try_binary()?;
    let (identity, state) = analyser.settle(&pattern)?;
    drop(pattern);
    let choice = format!("{} chooses the generation to count", front.option("-g"));
    let warning = match identity {
        Identity::Transient(transient) => return Ok(transient.into_census()),
        Identity::Emitter(emitter) => Some(format!("a {} never settles; {choice}", emitter.kind())),
        Identity::Emitters(_) => Some(format!("it grows for ever, and so never settles; {choice}")),
        Identity::Unknown(attempt) => Some(describe_attempt(&attempt, front)),
        _ => None,
    };
    let census = analyser.census(&state)?;
    warning.inspect(|text| front.warn(text));
    Ok(census)
}

/// How many there are of each apgcode. What has none goes by its kind, and loose cells are counted too.
pub fn counts(census: &Census) -> Vec<(String, u128)> {
    let tallies = census.tallies().iter();
    let objects = tallies.map(|tally| (code_of(&tally.species()), tally.objects().len() as u128));
    let loose = Some(census.remainder().population()).filter(|&cells| cells > 0);
    objects
        .chain(loose.map(|cells| (NOT_PERIODIC.into(), cells)))
        .collect()
}

/// As `counts` of `settle`, with a row for each object, if the pattern is small and settles within a few milliseconds.
pub fn counts_at_once(pattern: &Pattern) -> Option<Vec<(String, u128)>> {
    Some(
        quick_ash(pattern)?
            .iter()
            .map(|species| (code_of(species), 1))
            .collect(),
    )
}

fn code_of(species: &Species) -> String {
    (species.apgcode()).map_or_else(|| words::title(species, &Names::default()), String::from)
}

/// Each object as a pattern, where it lies, and then any cells that are part of none.
pub fn objects(
    census: &Census,
    scene: &Pattern,
    budget: &Budget,
) -> Result<Vec<Pattern>, StepError> {
    const BYTES_PER_OBJECT: usize = 1024;
    let _memory = budget.reserve(census.objects().count().saturating_mul(BYTES_PER_OBJECT))?;
    let blank = scene
        .blank()
        .with_topology(scene.topology())
        .with_generation(scene.generation());
    let loose = Some(census.remainder().clone()).filter(|cells| !cells.is_empty());
    let sets = census.objects().map(|object| object.cells()).chain(loose);
    sets.map(|cells| {
        budget
            .yield_point()
            .map(|()| blank.clone().with_cells(cells))
    })
    .collect()
}

/// Adds what the user can do about it.
pub fn explain(error: AnalysisError, front: &dyn Front) -> anyhow::Error {
    match error {
        AnalysisError::Cancelled => StepError::Cancelled.into(),
        AnalysisError::TooLarge { .. } => {
            let (budget, memory) = (front.option("--budget"), front.option("--memory"));
            Worded::new(
                format!("{error}; {budget} and {memory} set that limit"),
                error,
            )
            .into()
        }
        error => error.into(),
    }
}

pub fn are_all_named(census: &Census, names: &Names) -> bool {
    (census.tallies().iter()).all(|tally| names.of(&tally.species()).is_some())
}

pub fn describe_attempt(attempt: &Attempt, front: &dyn Front) -> String {
    let (budget, memory) = (front.option("--budget"), front.option("--memory"));
    let population = counted(attempt.population, "cell");
    if attempt.generations == 0 && attempt.obstacle == Obstacle::Population {
        return format!(
            "{population} are too many to analyse; {budget} and {memory} set the limit"
        );
    }
    let generations = counted(attempt.generations, "generation");
    if attempt.trend == Some(Trend::Quadratic) {
        return format!(
            "it grows quadratically, as a breeder does, to {population} in {generations}. That is \
             measured, not proved; a larger {budget} looks further"
        );
    }
    let trend = match attempt.trend {
        Some(trend) => format!(" Its growth is {trend}, as measured and not proved."),
        None => String::new(),
    };
    let growth = attempt.growth.map_or(String::new(), |(cells, period)| {
        let (cells, period) = (counted(cells, "cell"), counted(period, "generation"));
        format!(", gaining {cells} every {period}")
    });
    let obstacle = match attempt.obstacle {
        Obstacle::Population => "It grew too large to go on",
        Obstacle::Work => "It is too busy to run for longer",
        _ => "That was the whole budget",
    };
    format!(
        "in {generations} it did not settle, repeat with a period up to {}, or prove to be one gun, puffer \
         or rake. By then it had {population}{growth}.{trend} {obstacle}; \
         a larger {budget} looks further",
        grouped(attempt.longest_period),
    )
}

/// The two keys of a name in JSON.
#[derive(Default, Serialize)]
pub(super) struct NameKeys {
    name: Option<String>,
    /// Only for a name that is not a preset's.
    #[serde(skip_serializing_if = "Option::is_none")]
    name_source: Option<String>,
}

impl From<Option<Name>> for NameKeys {
    fn from(name: Option<Name>) -> Self {
        let from_library = name.as_ref().filter(|name| !name.is_built_in());
        Self {
            name_source: from_library.map(|name| name.source.clone()),
            name: name.map(|name| name.text),
        }
    }
}

#[derive(Serialize)]
pub struct Report {
    generation: u64,
    objects: Vec<Count>,
}

#[derive(Serialize)]
struct Count {
    apgcode: Option<String>,
    #[serde(flatten)]
    name: NameKeys,
    count: u128,
}

impl Report {
    pub fn of(census: &Census, names: &Names) -> Self {
        let count = |tally: &Tally| Count {
            apgcode: tally.species().apgcode().map(String::from),
            name: names.of(&tally.species()).into(),
            count: tally.objects().len() as u128,
        };
        let remainder = (!census.remainder().is_empty()).then(|| Count {
            apgcode: None,
            name: NameKeys {
                name: Some(NOT_PERIODIC.into()),
                name_source: None,
            },
            count: census.remainder().population(),
        });
        Self {
            generation: census.generation(),
            objects: census
                .tallies()
                .iter()
                .map(count)
                .chain(remainder)
                .collect(),
        }
    }
}
