//! Adds parts to a scene, so that its glider or its stream arrives where and when it should.

use super::device::{Device, bodies_of, names_of};
use super::goal::{Goal, gliders_for};
use super::ground::{FOR_EVER, Flight};
use super::kit::{Candidate, Kit};
use super::layout::{Layout, Task, Timing, mirrorings, through};
use super::proof::is_proved;
use super::source::{FARTHEST, Source, Train};
use crate::construct::error::{BuildError, NoRoute};
use crate::construct::glider::{Glider, HEADINGS};
use crate::construct::strip::Strip;
use crate::grid::{Budget, Cell, HashMap, StepError};
use crate::library::Entry;
use crate::pattern::{CellMap, CellSet, Pattern};

/// The reflectors of a row that has no fixer, and of one that has.
const MOST_TURNS: usize = 6;
const MOST_TURNS_WITH_FIXER: usize = 4;
/// Fixers that do the same to a glider differ only in the room that they need, so few of them are tried.
const MOST_ALIKE: usize = 3;
const TRIES_PER_ROW: u32 = 160;
const MOST_PROOFS: usize = 24;
/// A route for a stream with at least this spacing can have any timing.
const SPACING_FOR_ANY_TIMING: i64 = 90;

/// The parts that make a route.
pub struct Wiring {
    /// All of them, at the scene's generation.
    pub cells: CellSet,
    /// Their names, and how many there are of each.
    pub parts: Vec<(String, usize)>,
    /// The generation at which the first glider is at the goal.
    pub arrival: u64,
    /// The generations between the gliders, if there is more than one.
    pub spacing: Option<u64>,
    /// The way that they take.
    pub lanes: Vec<Strip>,
    /// Whether the goal is the way into a part of the scene.
    pub ends_in_part: bool,
}

impl Wiring {
    /// The scene's cells with the parts.
    pub fn added_to(&self, scene: &CellMap, budget: &Budget) -> Result<CellMap, StepError> {
        scene.try_overlaid(&self.cells.clone().into(), budget)
    }
}

/// The route for what leaves the scene. If several things do, `near` is a cell on the lane of the one
/// that is meant. `own` has parts to try besides the presets.
pub fn route(
    scene: &Pattern,
    near: Option<Cell>,
    goal: &Goal,
    own: &[Entry],
    budget: &Budget,
) -> Result<Wiring, BuildError> {
    let source = Source::of(scene, near, budget)?;
    let kit = Kit::new(scene.rule(), source.train.spacing(), own, budget)?;
    let candidates = kit.with_outputs(1);
    let mut router = Router {
        phase: 0,
        scene,
        source: &source,
        steering: kit.steering(&candidates)?,
        kit: &kit,
        candidates: &candidates,
        budget,
    };
    let (Goal::Glider(_, generation) | Goal::Cell { generation, .. }) = *goal;
    let time = generation.map(|it| i128::from(it) - i128::from(scene.generation()));
    if time.is_some_and(|time| time.unsigned_abs() > FARTHEST.into()) {
        return Err(BuildError::Unsuitable(
            "the goal is more than 2^50 generations from the scene",
        ));
    }
    let (goals, ends_in_part) =
        gliders_for(goal, time.unwrap_or(0) as i64, scene, &source, budget)?;
    if matches!(goal, Goal::Glider(..)) {
        router.phase = time.unwrap_or(0) as i64 - goals[0].time;
    }
    let tasks = Vec::from_iter(
        goals
            .iter()
            .flat_map(|&goal| router.tasks(goal, time.is_some())),
    );
    match router.search(&tasks)? {
        Some(layout) => router.wiring(&layout, ends_in_part),
        None => Err(BuildError::NoRoute(router.why_not(&tasks)?)),
    }
}

struct Router<'a> {
    scene: &'a Pattern,
    source: &'a Source,
    kit: &'a Kit,
    candidates: &'a [Candidate],
    steering: Option<&'a Device>,
    /// The generations from a goal's own time to the phase that was asked for.
    phase: i64,
    budget: &'a Budget,
}

/// Reflectors, and perhaps a fixer in one place among them.
struct Row {
    cost: u64,
    task: usize,
    /// Its place among the candidates, and in the row.
    fixer: Option<(usize, usize)>,
    mirrors: Vec<bool>,
}

impl<'a> Router<'a> {
    /// The route may begin ahead of the first glider, so that it takes them all. It may also begin at the
    /// gun, and leave those alone that are on their way.
    fn tasks(&self, goal: Glider, is_timed: bool) -> Vec<Task<'a>> {
        let Source {
            train,
            others,
            ground,
            ..
        } = self.source;
        let last_out = train
            .lags
            .iter()
            .copied()
            .rfind(|&lag| train.lead.time + lag <= 0)
            .filter(|&lag| lag > 0 && train.period.is_some());
        let task = |lag: i64| {
            let out = train.lead.delayed(lag);
            let start = if out.time < 0 { out.near(3) } else { out };
            let mut lanes = Vec::from_iter(others.iter().map(|other| {
                (
                    Flight::on_from(other.lead),
                    other.period.map_or(0, |_| other.every()),
                )
            }));
            let ahead = train.lags.iter().copied().rfind(|&other| other < lag);
            lanes
                .extend(ahead.map(|ahead| (Flight::on_from(train.lead.delayed(ahead).near(0)), 0)));
            let followers = train
                .period
                .map_or(train.lags[train.lags.len() - 1] / 4, |_| {
                    (start.time - out.time) / 4
                });
            let timing = if is_timed {
                timing_for(train)
            } else {
                Timing::Any
            };
            let area = self.scene.topology().area();
            Task {
                start,
                goal,
                timing,
                every: train.every(),
                before: followers,
                after: FOR_EVER,
                ground,
                standing: None,
                lanes,
                area,
            }
        };
        std::iter::once(0).chain(last_out).map(task).collect()
    }

    /// The rows that could do one of the tasks, the cheapest first.
    fn rows(&self, tasks: &[Task]) -> Result<Vec<Row>, BuildError> {
        let mut rows = Vec::new();
        let turns = |most: usize| 0..=if self.steering.is_some() { most } else { 0 };
        let mut shapes = Vec::from_iter(turns(MOST_TURNS).map(|count| (count, None)));
        for (number, _) in self.candidates.iter().enumerate() {
            shapes.extend(turns(MOST_TURNS_WITH_FIXER).flat_map(|count| {
                (0..=count).map(move |place| (count + 1, Some((number, place))))
            }));
        }
        let cost_of_turn = self.steering.map_or(0, |device| device.plan.cost());
        for (count, fixer) in shapes {
            self.budget.yield_point()?;
            let plan = |place: usize| match fixer {
                Some((number, own)) if own == place => Some(&self.candidates[number].plan),
                _ => self.steering.map(|device| &device.plan),
            };
            let cost = fixer.map_or(cost_of_turn, |(number, _)| self.candidates[number].cost)
                + cost_of_turn * count as u64;
            for (task, mirrors) in (0..tasks.len())
                .flat_map(|task| mirrorings(count).map(move |mirrors| (task, mirrors)))
            {
                let end = (0..count).try_fold(tasks[task].start, |glider, place| {
                    Some(through(glider, plan(place)?, mirrors[place]))
                });
                if end.is_some_and(|end| tasks[task].is_within_reach(end)) {
                    rows.push(Row {
                        cost,
                        task,
                        fixer,
                        mirrors,
                    });
                }
            }
        }
        rows.sort_by_key(|row| row.cost);
        Ok(rows)
    }

    /// Shows `judge` the best layout of each row, all those of one cost at a time, until it takes one.
    fn each_tier(
        &self,
        tasks: &[Task<'a>],
        mut judge: impl FnMut(Vec<(usize, Layout<'a>)>) -> Result<bool, BuildError>,
    ) -> Result<(), BuildError> {
        let mut alike = HashMap::<(Cell, i64, i64), Vec<usize>>::default();
        for tier in self.rows(tasks)?.chunk_by(|a, b| a.cost == b.cost) {
            let mut layouts = Vec::new();
            for Row {
                task,
                fixer,
                mirrors,
                ..
            } in tier
            {
                self.budget.yield_point()?;
                let device = match *fixer {
                    Some((number, _)) => {
                        let known = alike.entry(class_of(&self.candidates[number])).or_default();
                        if known.len() == MOST_ALIKE && !known.contains(&number) {
                            continue;
                        }
                        let Some(device) = self.kit.device(&self.candidates[number])? else {
                            continue;
                        };
                        known.extend((!known.contains(&number)).then_some(number));
                        Some(device)
                    }
                    None => None,
                };
                let own = |place| {
                    if fixer.is_some_and(|(_, own)| own == place) {
                        device
                    } else {
                        self.steering
                    }
                };
                let row = Vec::from_iter(
                    mirrors
                        .iter()
                        .enumerate()
                        .filter_map(|(place, &mirror)| Some((own(place)?, mirror))),
                );
                layouts.extend(
                    tasks[*task]
                        .lay_out(&row, TRIES_PER_ROW)
                        .map(|layout| (*task, layout)),
                );
            }
            layouts.sort_by_key(|(task, layout)| tasks[*task].score(layout));
            if judge(layouts)? {
                break;
            }
        }
        Ok(())
    }

    fn search(&self, tasks: &[Task<'a>]) -> Result<Option<Layout<'a>>, BuildError> {
        // One that leaves gliders behind is taken only if there is no other.
        let takes_all = |task: &Task| task.start.lag_behind(self.source.train.lead) == Some(0);
        let (first, second): (Vec<Task>, Vec<Task>) = tasks.iter().cloned().partition(takes_all);
        let (mut found, mut proofs) = (None, 0);
        for tasks in [first, second] {
            self.each_tier(&tasks, |layouts| {
                for (_, layout) in layouts.into_iter().take(MOST_PROOFS - proofs) {
                    proofs += 1;
                    if is_proved(&layout, self.scene, self.source, self.budget)? {
                        found = Some(layout);
                        break;
                    }
                }
                Ok(found.is_some() || proofs == MOST_PROOFS)
            })?;
            if found.is_some() {
                break;
            }
            proofs = 0;
        }
        Ok(found)
    }

    fn why_not(&self, tasks: &[Task<'a>]) -> Result<NoRoute, BuildError> {
        let spacing = self
            .source
            .train
            .spacing()
            .filter(|&spacing| spacing < SPACING_FOR_ANY_TIMING)
            .map(|it| it as u64);
        if self.steering.is_none() {
            return Ok(
                spacing.map_or(NoRoute::NoReflector, |spacing| NoRoute::TooDense {
                    spacing,
                    has_lane: false,
                }),
            );
        }
        if tasks.iter().all(|task| task.timing == Timing::Any) {
            let has_colour = self
                .rows(tasks)?
                .iter()
                .map(|row| match row.fixer {
                    Some((number, _)) => self
                        .kit
                        .device(&self.candidates[number])
                        .map(|device| device.is_some()),
                    None => Ok(true),
                })
                .find(|works| *works != Ok(false))
                .transpose()?;
            return Ok(spacing.filter(|_| has_colour.is_none()).map_or(
                NoRoute::NoRoom,
                |spacing| NoRoute::TooDense {
                    spacing,
                    has_lane: false,
                },
            ));
        }
        let late = Vec::from_iter(tasks.iter().map(|task| Task {
            timing: Timing::Late,
            ..task.clone()
        }));
        let mut layouts = Vec::new();
        self.each_tier(&late, |tier| {
            layouts.extend(
                tier.into_iter()
                    .map(|(task, layout)| (late[task].goal.time + layout.lateness, layout)),
            );
            Ok(false)
        })?;
        layouts.sort_by_key(|(time, _)| *time);
        for (time, layout) in layouts.iter().take(MOST_PROOFS) {
            if is_proved(layout, self.scene, self.source, self.budget)? {
                let earliest = self
                    .scene
                    .generation()
                    .saturating_add_signed(time + self.phase);
                // Being a few generations late means that only the class is out of reach.
                let spacing = spacing.filter(|_| layout.lateness <= 8);
                return Ok(spacing.map_or(NoRoute::TooSoon { earliest }, |spacing| {
                    NoRoute::TooDense {
                        spacing,
                        has_lane: true,
                    }
                }));
            }
        }
        Ok(
            spacing.map_or(NoRoute::NoRoom, |spacing| NoRoute::TooDense {
                spacing,
                has_lane: false,
            }),
        )
    }

    fn wiring(&self, layout: &Layout, ends_in_part: bool) -> Result<Wiring, BuildError> {
        /// A lane is shown this far into the parts at its ends.
        const OVERLAP: i64 = 6;
        let last = layout.flights[layout.flights.len() - 1];
        Ok(Wiring {
            cells: bodies_of(&layout.seats, 0, self.budget)?,
            parts: names_of(&layout.seats),
            arrival: self
                .scene
                .generation()
                .saturating_add_signed(last.glider.flown(last.length).time + self.phase),
            spacing: self.source.train.spacing().map(|spacing| spacing as u64),
            lanes: layout
                .flights
                .iter()
                .map(|flight| {
                    flight
                        .glider
                        .flown(-OVERLAP)
                        .strip(Some(flight.length + 2 * OVERLAP))
                })
                .collect(),
            ends_in_part,
        })
    }
}

/// Any glider of an even train may be the one that is on time. Of an uneven one it is the first, of any period.
fn timing_for(train: &Train) -> Timing {
    let even = train.spacing().filter(|&spacing| {
        train
            .lags
            .iter()
            .zip(0..)
            .all(|(&lag, place)| lag == place * spacing)
    });
    match (train.period, even) {
        (Some(period), _) => Timing::Every(
            even.filter(|spacing| period % spacing == 0)
                .unwrap_or(period),
            -FOR_EVER,
            0,
        ),
        (None, Some(spacing)) => Timing::Every(spacing, -train.lags[train.lags.len() - 1], 0),
        (None, None) => Timing::Every(8, 0, 0),
    }
}

/// The turn that it makes, its change of colour, and its change of the time modulo 8.
fn class_of(candidate: &Candidate) -> (Cell, i64, i64) {
    let end = through(
        Glider {
            heading: HEADINGS[0],
            at: Cell::default(),
            time: 0,
        },
        &candidate.plan,
        false,
    );
    (
        end.heading,
        (end.at.x + end.at.y) & 1,
        (end.time - 4 * end.at.x) & 7,
    )
}
