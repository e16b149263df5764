//! One step of a recipe, and the run that proves it.

use super::meeting::{ALWAYS, first_meeting};
use crate::analysis::{Classifier, Object, Physics, Shape, islands, orientations_of};
use crate::construct::error::BuildError;
use crate::construct::glider::{Glider, HEADINGS};
use crate::grid::{Budget, Cell, Rect, StepError};
use crate::pattern::{CellSet, Pattern, Placement};
use crate::rule::Binary;
use crate::universe::advanced;

/// Nothing of a longer period is made, or made from.
const LONGEST_PERIOD: u64 = 1024;
const LONGEST_PERIOD_OF_TARGET: u64 = 128;
/// Nor is a reaction of any use that takes longer.
const LONGEST_REACTION: u64 = 12_000;
/// A step is written down at most this long before it starts.
const LONGEST_LEAD: i64 = 64;

/// Gliders that come from afar, and what they are aimed at.
#[derive(Clone)]
pub(super) struct Shot {
    pub(super) before: Option<Object>,
    pub(super) gliders: Vec<Glider>,
}

/// A shot that has been run.
#[derive(Clone)]
pub(super) struct Step {
    pub(super) shot: Shot,
    /// All that it leaves, as one thing.
    pub(super) after: Object,
    /// The last time at which nothing has met.
    pub(super) start: i64,
}

/// A step that has been watched to its end.
#[derive(Clone)]
pub(super) struct Reaction {
    pub(super) step: Step,
    /// The first time at which only its product is left.
    pub(super) end: i64,
    /// Around every cell from its start to its end.
    pub(super) reach: Rect,
}

impl Shot {
    pub(super) fn cells(&self, time: i64) -> impl Iterator<Item = Cell> {
        let before = self.before.iter().flat_map(move |it| it.cells_after(time));
        before.chain(
            self.gliders
                .iter()
                .flat_map(move |glider| glider.cells(time)),
        )
    }

    pub(super) fn placed(&self, by: Placement) -> Self {
        Self {
            before: self.before.as_ref().map(|before| before.placed(by)),
            gliders: self
                .gliders
                .iter()
                .map(|glider| glider.placed(by))
                .collect(),
        }
    }
}

impl Step {
    /// Its cells at the last time when its gliders can be told apart.
    pub(super) fn picture(&self) -> Vec<Cell> {
        let picture = |lead: i64| Vec::from_iter(self.shot.cells(self.start - lead));
        let is_clear = |cells: &Vec<Cell>| gliders_in(cells).0.len() == self.shot.gliders.len();
        (0..LONGEST_LEAD)
            .map(picture)
            .find(is_clear)
            .unwrap_or_else(|| picture(0))
    }
}

impl Reaction {
    pub(super) fn placed(&self, by: Placement) -> Self {
        let (Self { step, reach, .. }, delay) = (self, by.delay());
        Self {
            step: Step {
                shot: step.shot.placed(by),
                after: step.after.placed(by),
                start: step.start + delay,
            },
            end: self.end + delay,
            reach: Rect::from_corners(
                by.apply(reach.top_left()),
                by.apply((reach.right(), reach.bottom())),
            ),
        }
    }
}

/// Whether the rule has Life's glider, and looks the same in every direction.
pub(crate) fn has_gliders(rule: Binary) -> bool {
    let (physics, glider) = (Physics::plane(rule), Glider::passing(HEADINGS[0], 0, 0));
    let phase = |time| Shape::from_iter(glider.cells(time));
    orientations_of(rule).len() == 8
        && (0..4).all(|time| physics.step(&phase(time)) == phase(time + 1))
}

/// Whether these cells are few and close enough to be made, or to be read as a sheet.
pub(super) fn fits_a_recipe(cells: &CellSet) -> bool {
    cells.population() <= 20_000
        && cells
            .bounds()
            .is_some_and(|all| all.width().max(all.height()) <= 4000)
}

/// The gliders among some cells, and the other cells.
pub(super) fn gliders_in(cells: &[Cell]) -> (Vec<Glider>, Vec<Cell>) {
    let (mut gliders, mut others) = (Vec::new(), Vec::new());
    for island in islands(cells) {
        match (island.len() == 5)
            .then(|| Glider::of_cells(island.iter().copied(), 0))
            .flatten()
        {
            Some(glider) => gliders.push(glider),
            None => others.extend(island),
        }
    }
    (gliders, others)
}

/// Runs shots under one rule. There is one for each thread.
pub(super) struct Prover {
    pub(super) physics: Physics,
    pub(super) budget: Budget,
    classifier: Classifier,
}

impl Prover {
    pub(super) fn new(rule: Binary, budget: &Budget) -> Self {
        Self {
            physics: Physics::plane(rule),
            budget: budget.clone(),
            classifier: Classifier::new(rule, budget),
        }
    }

    /// All these cells as one thing, if they repeat.
    pub(super) fn object(
        &self,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Option<Object>, StepError> {
        Object::of_cells(cells, &self.physics, LONGEST_PERIOD, &self.budget)
    }

    /// Some objects of one speed as one thing.
    pub(super) fn together<'a>(
        &self,
        objects: impl IntoIterator<Item = &'a Object>,
    ) -> Result<Option<Object>, StepError> {
        self.object(objects.into_iter().flat_map(|it| it.cells_after(0)))
    }

    /// The objects that some cells end as, with their times counted from now. `None` if they do not settle soon.
    pub(super) fn ash(&mut self, cells: &[Cell]) -> Result<Option<Vec<Object>>, BuildError> {
        let Some(middle) = Rect::around(cells.iter().copied()).map(Rect::centre) else {
            return Ok(Some(Vec::new()));
        };
        let cells = Vec::from_iter(cells.iter().map(|cell| cell.offset(-middle.x, -middle.y)));
        let objects = match self.classifier.ash_within(&cells, LONGEST_REACTION)? {
            None => self.large_ship(&cells)?.map(|ship| vec![ship]),
            objects => objects,
        };

        let back = |object: &Object| {
            object
                .counted_from_zero()
                .placed(Placement::shifted(middle))
        };
        Ok(objects.map(|objects| objects.iter().map(back).collect()))
    }

    /// The classifier knows only small ships.
    fn large_ship(&self, cells: &[Cell]) -> Result<Option<Object>, StepError> {
        const TIME_TO_FORM: u64 = 3000;
        const MOST_CELLS: u128 = 1000;
        let mut pattern = Pattern::new(CellSet::try_from_cells(
            cells.iter().copied(),
            &self.budget,
        )?)
        .with_rule(self.physics.rule.into());
        // In many rules most of what is not settled by now explodes.
        for _ in 0..TIME_TO_FORM / 100 {
            let later = advanced(pattern.clone(), 100, &self.budget.with_threads(1))?;
            if later.live().population() > MOST_CELLS {
                return Ok(None);
            }
            pattern = pattern.with_map(later);
        }
        let ship = self.object(pattern.cells().iter())?;
        Ok(ship.map(|ship| ship.placed(Placement::delayed(TIME_TO_FORM as i64))))
    }

    /// The objects of a thing.
    pub(super) fn parts(&mut self, thing: &Object) -> Result<Vec<Object>, BuildError> {
        Ok(self
            .ash(&thing.list())?
            .unwrap_or_else(|| vec![thing.clone()]))
    }

    /// The step that a picture shows, if it shows just one.
    pub(super) fn step_in(&mut self, cells: &[Cell]) -> Result<Option<Step>, BuildError> {
        let (gliders, others) = gliders_in(cells);
        match Object::of_cells(
            others.iter().copied(),
            &self.physics,
            LONGEST_PERIOD_OF_TARGET,
            &self.budget,
        )? {
            None if !others.is_empty() => Ok(None),
            before => self.step(Shot { before, gliders }),
        }
    }

    /// `None` unless the shot leaves something, and all of that keeps together.
    pub(super) fn step(&mut self, shot: Shot) -> Result<Option<Step>, BuildError> {
        let start = first_meeting(shot.before.as_ref(), &shot.gliders, &self.physics);
        let Some(start) = start.filter(|&time| time != ALWAYS) else {
            return Ok(None);
        };
        let objects = self
            .ash(&Vec::from_iter(shot.cells(start)))?
            .unwrap_or_default();
        let speed = |object: &Object| object.velocity().reduced();
        let is_of_use =
            |object: &Object| speed(object) == speed(&objects[0]) && Glider::of(object).is_none();
        if !objects.iter().all(is_of_use) {
            return Ok(None);
        }
        let after = self.together(&objects)?;
        let after = after.map(|after| after.placed(Placement::delayed(start)));
        Ok(after.map(|after| Step { shot, after, start }))
    }

    /// Runs the step again, a generation at a time.
    pub(super) fn reaction(&self, step: Step) -> Result<Option<Reaction>, StepError> {
        let mut cells = Shape::from_iter(step.shot.cells(step.start));
        let mut reach = step.after.bounds_after(step.start);
        for time in (step.start..).take(LONGEST_REACTION as usize) {
            self.budget.yield_point()?;
            let Some(bounds) = cells.bounds() else { break };
            reach = if time == step.start {
                bounds
            } else {
                reach.union(bounds)
            };
            if cells == step.after.cells_after(time).collect() {
                return Ok(Some(Reaction {
                    step,
                    end: time,
                    reach,
                }));
            }
            cells = self.physics.step(&cells);
        }
        Ok(None)
    }
}
