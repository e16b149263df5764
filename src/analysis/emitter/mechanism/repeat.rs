//! The proof that two states, one period apart, are those of an emitter.

use std::collections::BTreeMap;
use std::ptr;

use super::snapshot::Snapshot;
use crate::analysis::effort::Effort;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::{Object, Shape, Velocity, cell_set, common_period};
use crate::analysis::run::Run;
use crate::analysis::separate::{Sweep, Traffic, any_meeting_with_wall, has_wall_ahead};
use crate::grid::{Cell, HashSet, Rect, StepError};
use crate::pattern::{CellSet, Pattern};

/// A bystander is not tested against the mechanism for more generations than this.
const LONGEST_TRIAL: u64 = 1 << 16;

/// Two states that agree but for their frontiers.
pub(super) struct Repeat<'a> {
    pub(super) velocity: Velocity,
    pub(super) earlier: &'a Snapshot,
    pub(super) later: &'a Snapshot,
    /// The frontier of the earlier state.
    pub(super) lost: Vec<&'a Object>,
    /// The frontier of the later state, in the order of its objects.
    pub(super) gained: Vec<&'a Object>,
}

/// What the objects of a stream share: velocity, apgcode and, for a gun, the sides of the lane.
pub(super) type StreamKey = (Velocity, Option<String>, Option<(i128, i128)>);

/// How many objects each lane gains in a period.
pub(super) type Output = BTreeMap<StreamKey, u64>;

impl<'a> Repeat<'a> {
    pub(super) fn between(earlier: &'a Snapshot, later: &'a Snapshot) -> Option<Self> {
        let (dx, dy) = later.parts.loose.offset_from(&earlier.parts.loose)?;
        let period = later.state.generation() - earlier.state.generation();
        let repeat = Self {
            velocity: Velocity::new((dx, dy), period),
            earlier,
            later,
            lost: earlier.unmatched(later, (dx, dy)),
            gained: later.unmatched(earlier, (-dx, -dy)),
        };
        let (vanished, new) = repeat.changes();
        let is_left_behind = |object: &&Object| !repeat.keeps_pace(object);
        (vanished.iter().chain(&new).all(is_left_behind)).then_some(repeat)
    }

    /// The two frontiers without the objects that are in both.
    pub(super) fn changes(&self) -> (Vec<&'a Object>, Vec<&'a Object>) {
        let then = |object: &Object| Some(object.at(self.later.state.generation())?.shape());
        let shapes = |objects: &[&Object]| -> HashSet<Option<Shape>> {
            objects.iter().map(|object| then(object)).collect()
        };
        let not_among = |objects: &[&'a Object], others: HashSet<Option<Shape>>| {
            let objects = objects.iter().copied();
            objects
                .filter(|object| !others.contains(&then(object)))
                .collect()
        };
        (
            not_among(&self.lost, shapes(&self.gained)),
            not_among(&self.gained, shapes(&self.lost)),
        )
    }

    pub(super) fn keeps_pace(&self, object: &Object) -> bool {
        object.velocity().reduced() == self.velocity.reduced()
    }

    /// Whether the object keeps pace with the mechanism and shares its period.
    pub(super) fn carries(&self, object: &Object) -> bool {
        self.keeps_pace(object)
            && self
                .velocity
                .period
                .is_multiple_of(object.velocity().period)
    }

    /// The objects that keep pace with the mechanism, but do not share its period.
    pub(super) fn bystanders(&self) -> Vec<&'a Object> {
        let lost = self.lost.iter().copied();
        lost.filter(|object| self.keeps_pace(object)).collect()
    }

    /// Whether all goes the same without the bystanders. If not, the true period includes theirs.
    /// The run is at the later state before and after.
    pub(super) fn needs_no_bystander(&self, run: &mut Run) -> Result<bool, AnalysisError> {
        let bystanders = self.bystanders();
        if bystanders.is_empty() {
            return Ok(true);
        }
        let with_ours = |object: &&Object| {
            common_period([object.velocity().period, self.velocity.period]).unwrap_or(u64::MAX)
        };
        let trial = bystanders.iter().map(with_ours).max().unwrap_or_default();
        let state = &self.later.state;
        let alone = without(state, &bystanders, run)?.filter(|_| trial <= LONGEST_TRIAL);
        let Some(alone) = alone else {
            return Ok(false);
        };
        let mut has_finished = run.advance(trial)?;
        let expected = without(&run.present()?, &bystanders, run)?;
        run.load(&state.clone().with_cells(alone));
        has_finished &= run.advance(trial)?;
        let is_same = has_finished && expected == Some(run.cells()?);
        run.load(state);
        Ok(is_same)
    }

    pub(super) fn lane(&self, object: &Object) -> StreamKey {
        let Velocity { dx, dy, .. } = object.velocity();
        let sides = || {
            let envelope = object.envelope();
            let across = |cell: &Cell| {
                i128::from(cell.x) * i128::from(dy) - i128::from(cell.y) * i128::from(dx)
            };
            (envelope.iter().map(across).min()).zip(envelope.iter().map(across).max())
        };
        (
            object.velocity(),
            object.species().apgcode().map(String::from),
            (!self.velocity.is_moving()).then(sides).flatten(),
        )
    }

    /// `None` if a lane loses objects or none gains.
    pub(super) fn output(&self) -> Option<Output> {
        let mut counts = Output::new();
        for object in &self.gained {
            *counts.entry(self.lane(object)).or_default() += 1;
        }
        for object in &self.lost {
            let count = counts.get_mut(&self.lane(object))?;
            *count = count.checked_sub(1)?;
        }
        counts.retain(|_, count| *count > 0);
        (!counts.is_empty()).then_some(counts)
    }

    /// Whether the object is made anew in each period and used up again, as a signal in a gun is.
    fn is_passing(&self, object: &Object, output: &Output) -> bool {
        !self.keeps_pace(object)
            && !output.contains_key(&self.lane(object))
            && self
                .gained
                .binary_search_by_key(&ptr::from_ref(object), |&it| ptr::from_ref(it))
                .is_err()
    }

    /// Whether the frontier is on course to miss every lasting object that exists so far.
    pub(super) fn frontier_is_clear(
        &self,
        output: &Output,
        effort: &Effort,
    ) -> Result<bool, StepError> {
        let lasting =
            (self.later.parts.objects.iter()).filter(|object| !self.is_passing(object, output));
        Ok(Traffic::new(lasting, effort)?
            .collision(&self.gained)?
            .is_none())
    }

    /// Whether no wall is in the way of anything that it has made, or is yet to make.
    pub(super) fn misses_walls(&self, output: &Output, run: &Run) -> Result<bool, StepError> {
        let (physics, budget) = (&run.physics, run.budget());
        if !self.velocity.is_moving() {
            // Each ship of a gun follows one that has got through.
            let frontier = self.gained.iter().copied();
            return Ok(any_meeting_with_wall(frontier, physics, budget)?.is_none());
        }
        let Some(engine) = self.engine(output) else {
            return Ok(false);
        };
        let engine = engine.grown(self.velocity.period + 1);
        for &(velocity, ..) in output.keys() {
            if has_wall_ahead(engine, &[self.velocity, velocity], physics, budget)? {
                return Ok(false);
            }
        }
        let lasting =
            (self.later.parts.objects.iter()).filter(|object| !self.is_passing(object, output));
        Ok(any_meeting_with_wall(lasting, physics, budget)?.is_none())
    }

    /// The rectangle around all that is not lasting in the later state.
    pub(super) fn engine(&self, output: &Output) -> Option<Rect> {
        let parts = &self.later.parts;
        let signals = (parts.objects.iter()).filter(|object| self.is_passing(object, output));
        (signals.map(Object::hull).chain(parts.loose.bounds())).reduce(Rect::union)
    }

    /// The generations until the whole frontier is past the engine.
    fn time_to_pass_the_engine(&self, output: &Output) -> u64 {
        let engine = (self.engine(output)).map(|bounds| Sweep::around(bounds, self.velocity));
        let passing = self.gained.iter().filter(|object| !self.keeps_pace(object));
        let ends = passing.filter_map(|object| Some(*engine?.overlap(Sweep::of(object))?.end()));
        u64::try_from(ends.max().unwrap_or(0)).unwrap_or(u64::MAX)
    }

    /// Whether the states still agree after the frontier has passed the engine, and streams that
    /// cross have had time to collide.
    pub(super) fn lasts(&self, output: &Output, run: &mut Run) -> Result<bool, AnalysisError> {
        let size = (run.start().cells().bounds()).map_or(0, |all| all.width().max(all.height()));
        let Velocity { dx, dy, period } = self.velocity;
        let wait = run.elapsed().max(size.min(2048) * 8);
        let passing = self.time_to_pass_the_engine(output);
        if passing / 2 > wait || !run.advance(wait.max(passing).next_multiple_of(period))? {
            return Ok(false);
        }
        let earlier = without(&run.present()?, &self.lost, run)?;
        run.step(period)?;
        let later = without(&run.present()?, &self.gained, run)?;
        let (Some(earlier), Some(later)) = (earlier, later) else {
            return Ok(false);
        };
        let moved = earlier.translated(dx, dy)?;
        run.compare(|budget| moved.try_eq(&later, budget))
    }
}

/// The state's cells other than those of the objects; `None` if it lacks any of those.
fn without(
    state: &Pattern,
    objects: &[&Object],
    run: &mut Run,
) -> Result<Option<CellSet>, AnalysisError> {
    let shapes = objects
        .iter()
        .map(|object| Some(object.at(state.generation())?.shape().to_vec()));
    let Some(shapes) = shapes.collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    run.compare(|budget| {
        let cells = cell_set(&shapes.concat(), budget)?;
        if !cells.try_difference(state.cells(), budget)?.is_empty() {
            return Ok(None);
        }
        state.cells().try_difference(&cells, budget).map(Some)
    })
}
