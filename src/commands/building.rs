//! `find`, `gun`, `route`, `synthesize` and `run --back`.

use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;

use super::edits::check_on_grid;
use super::front::{Front, Stage, Worded};
use super::libraries::Libraries;
use crate::analysis::names::Names;
use crate::construct::{
    self, BuildError, Copies, Goal, Gun, Place, Recipe, SHORTEST_PERIOD, Wiring,
};
use crate::format::{self, Format};
use crate::library::Entry;
use crate::number::grouped;
use crate::{Budget, Pattern, Rect, words};

/// The error, in its usual words.
pub fn refusal(error: BuildError) -> anyhow::Error {
    Worded::new(words::refusal(&error, &Names::default()), error).into()
}

pub fn rewound(pattern: &Pattern, generations: u64, budget: &Budget) -> Result<Pattern> {
    construct::rewound(pattern, generations, budget)
        .map_err(refusal)
        .context("cannot rewind")
}

pub fn find(part: &Entry, scene: &Pattern, budget: &Budget) -> Result<Copies> {
    let copies = construct::find(part.pattern().cells(), scene, budget).map_err(refusal);
    copies.with_context(|| format!("cannot look for {}", part.name()))
}

/// The scene with `other` in the place of each copy.
pub fn replaced(
    copies: &Copies,
    scene: &Pattern,
    other: &Entry,
    budget: &Budget,
) -> Result<Pattern> {
    let cells = copies
        .replaced(scene, other.pattern().map(), budget)
        .map_err(refusal);
    let cells = cells.with_context(|| format!("cannot put in {}", other.name()))?;
    check_on_grid(&cells, scene.topology(), other.name(), budget)?;
    Ok(scene.clone().with_map(cells))
}

#[derive(Serialize)]
pub struct PlaceReport {
    pub x: i64,
    pub y: i64,
    pub orientation: &'static str,
    pub phase: u64,
}

impl PlaceReport {
    pub fn of(place: Place) -> Self {
        Self {
            x: place.bounds.left(),
            y: place.bounds.top(),
            orientation: words::orientation(place.orientation),
            phase: place.phase,
        }
    }
}

/// The parts, or for a short period the guns, that the libraries have for a gun of this period.
pub fn stock_for_gun(
    period: u64,
    libraries: &Libraries,
    budget: &Budget,
    front: &dyn Front,
) -> Result<Vec<Entry>> {
    match period < SHORTEST_PERIOD {
        true => libraries.guns(period, budget, front),
        false => libraries.parts(budget, front),
    }
}

/// A gun whose comments say what it is made of.
pub fn gun(period: u64, stock: &[Entry], budget: &Budget) -> Result<Gun> {
    let mut gun = construct::gun(period, stock, budget).map_err(refusal)?;
    if !gun.parts.is_empty() {
        let remark = format!("Made of: {}.", words::parts(&gun.parts));
        gun.pattern.info_mut().comments.push(remark);
    }
    Ok(gun)
}

#[derive(Serialize)]
pub struct GunReport<'a> {
    period: u64,
    pub name: &'a str,
    pub population: u128,
    pub width: u64,
    pub height: u64,
    parts: Vec<PartCount<'a>>,
    rle: String,
}

impl<'a> GunReport<'a> {
    pub fn of(period: u64, Gun { pattern, parts }: &'a Gun) -> Result<Self> {
        let [width, height] =
            [Rect::width, Rect::height].map(|side| pattern.cells().bounds().map_or(0, side));
        Ok(Self {
            period,
            name: pattern.info().name.as_deref().unwrap_or("Untitled"),
            population: pattern.cells().population(),
            width,
            height,
            parts: PartCount::all(parts),
            rle: rle(pattern)?,
        })
    }
}

/// The scene with the parts that take its glider to where `target` has one, and what they are.
pub fn route(
    scene: &Pattern,
    target: &Pattern,
    any_time: bool,
    stock: &[Entry],
    budget: &Budget,
) -> Result<(Pattern, Wiring)> {
    let goal = Goal::Glider(
        target.cells().clone(),
        (!any_time).then_some(target.generation()),
    );
    let wiring = construct::route(scene, None, &goal, stock, budget).map_err(refusal)?;
    Ok((
        scene
            .clone()
            .with_map(wiring.added_to(scene.map(), budget)?),
        wiring,
    ))
}

#[derive(Serialize)]
pub struct RouteReport<'a> {
    arrival: u64,
    spacing: Option<u64>,
    cells: u128,
    parts: Vec<PartCount<'a>>,
    rle: String,
}

impl<'a> RouteReport<'a> {
    pub fn of(wired: &Pattern, wiring: &'a Wiring) -> Result<Self> {
        Ok(Self {
            arrival: wiring.arrival,
            spacing: wiring.spacing,
            cells: wiring.cells.population(),
            parts: PartCount::all(&wiring.parts),
            rle: rle(wired)?,
        })
    }
}

/// The gliders with their description, and the steps that they take. `time` is for a search, if one is needed.
pub fn synthesize(
    pattern: &Pattern,
    libraries: &Libraries,
    time: Duration,
    budget: &Budget,
    front: &dyn Front,
) -> Result<(Pattern, Recipe)> {
    let book = libraries.book(budget, front)?;
    let meter = front.meter(Stage::Collisions(time));
    let report =
        |collisions: u64, time: Duration| meter(time.as_millis() as u64, &grouped(collisions));
    let recipe = construct::synthesize(pattern, &book, time, &report, budget);
    budget.check()?;
    let recipe = recipe.map_err(refusal)?;
    Ok((
        words::recipes::described(&recipe, &Names::default()),
        recipe,
    ))
}

#[derive(Serialize)]
pub struct RecipeReport<'a> {
    apgcode: Option<&'a str>,
    gliders: usize,
    generations: u64,
    source: String,
    steps: Vec<Step<'a>>,
    rle: String,
}

#[derive(Serialize)]
struct Step<'a> {
    generation: u64,
    gliders: usize,
    apgcode: Option<&'a str>,
    source: String,
}

impl<'a> RecipeReport<'a> {
    pub fn of(gliders: &Pattern, recipe: &'a Recipe) -> Result<Self> {
        let steps = recipe.steps.iter().map(|step| Step {
            generation: step.generation,
            gliders: step.gliders,
            apgcode: step.makes.apgcode(),
            source: words::recipes::source(&step.source),
        });
        Ok(Self {
            apgcode: recipe.makes.apgcode(),
            gliders: recipe.gliders(),
            generations: recipe.generations,
            source: words::recipes::sources(recipe),
            steps: steps.collect(),
            rle: rle(gliders)?,
        })
    }
}

fn rle(pattern: &Pattern) -> Result<String> {
    Ok(format::to_text(pattern, Format::Rle, usize::MAX)?)
}

/// So many parts of one kind.
#[derive(Serialize)]
struct PartCount<'a> {
    name: &'a str,
    count: usize,
}

impl<'a> PartCount<'a> {
    fn all(parts: &'a [(String, usize)]) -> Vec<Self> {
        Vec::from_iter(parts.iter().map(|(name, count)| Self {
            name,
            count: *count,
        }))
    }
}
