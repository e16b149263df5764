//! The parts at hand, and what each does to a glider.
//!
//! Nothing is known of a preset but that it is worth trying, and for a conduit where its Herschel goes
//! in. All else comes from running it. A converter, some conduits and a last one that makes gliders
//! are joined in every way, and those that work are parts too. They are what reaches all 16 classes.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use super::device::{Device, Plan};
use crate::analysis::{Object, Velocity};
use crate::construct::error::BuildError;
use crate::construct::glider::Glider;
use crate::construct::reactions::collider;
use crate::construct::uses::{glider_in, part_in};
use crate::engine::{Engine, Options};
use crate::grid::{Budget, Cell, StepError};
use crate::library::{Entry, Library};
use crate::pattern::{CellSet, Pattern};
use crate::rule::Rule;
use crate::search::SearchError;
use crate::search::collide::{Collider, Collision, Conduit, Signal, Wanted, object_of};
use crate::universe::{Universe, advanced};

/// A stream that is denser than this is too much for a syringe, and may need an oscillator.
const SPACING_OF_SYRINGE: i64 = 78;
/// Conduits of more cells than this are used only one at a time.
const LARGEST_OF_TWO: u128 = 50;
/// By then a glider has crossed the largest row of conduits.
const GETAWAY: i64 = 480;
/// The smallest so many of the user's parts are tried.
const MOST_OWN_PARTS: usize = 24;

/// The parts that suit one stream.
pub(super) struct Kit {
    rule: Rule,
    spacing: Option<i64>,
    budget: Budget,
    /// With all their outputs.
    plans: Vec<Plan>,
    eater: Option<Device>,
}

/// A plan that becomes a device when that is first needed.
pub(super) struct Candidate {
    pub(super) plan: Plan,
    pub(super) cost: u64,
    device: OnceCell<Option<Device>>,
}

impl Kit {
    /// The gliders are at least `spacing` apart, if there is more than one.
    pub(super) fn new(
        rule: Rule,
        spacing: Option<i64>,
        own: &[Entry],
        budget: &Budget,
    ) -> Result<Self, BuildError> {
        let budget = &budget.with_threads(1);
        let glider = glider_in(rule, budget)?.ok_or(BuildError::Unsuitable(
            "the glider does not fly in this rule",
        ))?;
        let collider = collider(&Pattern::default().with_rule(rule), budget)?;
        let mut plans = stable_plans(&glider, &collider)?.to_vec();
        let is_wanted = |period: u64| {
            period > 1
                && spacing.is_some_and(|it| it < SPACING_OF_SYRINGE && it % period as i64 == 0)
        };
        for (entry, part) in presets(is_wanted, None, &collider)? {
            plans.extend(plans_of(entry.name(), &part, &glider, 1, &collider)?);
        }
        let mut own = Vec::from_iter(own.iter().filter(|entry| entry.pattern().rule() == rule));
        own.sort_by_key(|entry| entry.pattern().cells().population());
        for entry in own.into_iter().take(MOST_OWN_PARTS) {
            if let Some((part, _)) = part_in(entry.pattern(), budget)? {
                plans.extend(plans_of(entry.name(), &part, &glider, 1, &collider)?);
            }
        }
        let eater = match plans
            .iter()
            .filter(|plan| plan.outputs.is_empty())
            .min_by_key(|plan| (plan.cost(), plan.duration))
        {
            Some(plan) => Device::new(plan, None, None, rule, budget)?,
            None => None,
        };
        Ok(Self {
            rule,
            spacing,
            budget: budget.clone(),
            plans,
            eater,
        })
    }

    /// Every way to get so many gliders out of a part, the cheapest first. It is one or two.
    pub(super) fn with_outputs(&self, count: usize) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for plan in &self.plans {
            let places = 0..plan.outputs.len();
            let pairs = places
                .clone()
                .flat_map(|first| places.clone().map(move |second| [first, second]));
            for kept in pairs.filter(|[first, second]| (first == second) == (count == 1)) {
                let plan = plan.keeping(&kept[..count]);
                candidates.push(Candidate {
                    cost: plan.cost(),
                    plan,
                    device: OnceCell::new(),
                });
            }
        }
        candidates.sort_by_key(|candidate| (candidate.cost, candidate.plan.duration));
        candidates
    }

    /// `None` if it does not work with this stream.
    pub(super) fn device<'a>(
        &self,
        candidate: &'a Candidate,
    ) -> Result<Option<&'a Device>, StepError> {
        if candidate.device.get().is_none() {
            let device = Device::new(
                &candidate.plan,
                self.eater.as_ref(),
                self.spacing,
                self.rule,
                &self.budget,
            )?;
            candidate.device.get_or_init(|| device);
        }
        Ok(candidate.device.get().and_then(Option::as_ref))
    }

    /// The cheapest that turns the stream by 90°.
    pub(super) fn steering<'a>(
        &self,
        candidates: &'a [Candidate],
    ) -> Result<Option<&'a Device>, StepError> {
        let turning = candidates
            .iter()
            .filter(|it| it.plan.input.along(it.plan.outputs[0].heading) == 0);
        turning
            .map(|candidate| self.device(candidate))
            .find_map(Result::transpose)
            .transpose()
    }

    /// The smallest part that turns one glider of every so many.
    pub(super) fn multiplier(&self, ships: u32) -> Result<Option<Device>, BuildError> {
        let collider = collider(&Pattern::default().with_rule(self.rule), &self.budget)?;
        let mut parts = presets(|period| period == 1, Some(ships), &collider)?;
        parts.sort_by_key(|(_, part)| part.population());
        let (Some((entry, part)), Some(glider)) =
            (parts.first(), glider_in(self.rule, &self.budget)?)
        else {
            return Ok(None);
        };
        let plans = plans_of(entry.name(), part, &glider, ships, &collider)?;
        match plans
            .iter()
            .find(|plan| plan.ships.0 == i64::from(ships) && plan.outputs.len() == 1)
        {
            Some(plan) => Ok(Device::new(
                plan,
                None,
                self.spacing,
                self.rule,
                &self.budget,
            )?),
            None => Ok(None),
        }
    }
}

/// The presets that take so many gliders, and whose period is wanted. Those that fail in this rule are left out.
fn presets(
    is_wanted: impl Fn(u64) -> bool,
    ships: Option<u32>,
    collider: &Collider,
) -> Result<Vec<(&'static Entry, Object)>, SearchError> {
    let mut parts = Vec::new();
    for (entry, claims) in Library::presets_with_claims() {
        if let Some(period) = claims.period.filter(|&period| is_wanted(period))
            && claims.takes.as_deref() == Some("glider")
            && claims.ships == ships
        {
            parts.extend(preset_object(entry, period, collider)?.map(|part| (entry, part)));
        }
    }
    Ok(parts)
}

fn preset_object(
    entry: &Entry,
    period: u64,
    collider: &Collider,
) -> Result<Option<Object>, SearchError> {
    let pattern = entry.pattern().clone().with_rule(collider.rule.into());
    let repeats = advanced(pattern.clone(), period, &collider.budget)?.live() == pattern.cells();
    repeats
        .then(|| object_of(&pattern, Velocity::new((0, 0), period), &collider.budget))
        .transpose()
}

fn plans_of(
    name: &str,
    part: &Object,
    glider: &Object,
    ships: u32,
    collider: &Collider,
) -> Result<Vec<Plan>, SearchError> {
    let collisions = match collider.all(
        part,
        glider,
        &Wanted {
            ships,
            ..Wanted::SURVIVED
        },
    ) {
        Err(SearchError::TooLarge) => Vec::new(),
        collisions => collisions?.0,
    };
    Ok(collisions
        .iter()
        .filter_map(|collision| Plan::of(name, collision))
        .collect())
}

/// Those of the presets that are still lifes. In Life they are worked out only once.
fn stable_plans(glider: &Object, collider: &Collider) -> Result<Arc<[Plan]>, SearchError> {
    static IN_LIFE: OnceLock<Arc<[Plan]>> = OnceLock::new();
    if let Some(known) = IN_LIFE.get().filter(|_| Rule::LIFE == collider.rule.into()) {
        return Ok(known.clone());
    }
    let (mut plans, conduits) = (Vec::new(), conduits(collider)?);
    for (entry, part) in presets(|period| period == 1, None, collider)? {
        let own = plans_of(entry.name(), &part, glider, 1, collider)?;
        if own.iter().all(|plan| plan.outputs.is_empty()) {
            for conversion in collider.conversions(&part, glider)? {
                Joiner::new(&conduits, collider).join_all(entry.name(), &conversion, &mut plans)?;
            }
        }
        plans.extend(own);
    }
    Ok(match Rule::LIFE == collider.rule.into() {
        true => IN_LIFE.get_or_init(|| plans.into()).clone(),
        false => plans.into(),
    })
}

fn conduits(collider: &Collider) -> Result<Vec<(&'static str, Conduit)>, SearchError> {
    let mut conduits = Vec::new();
    for (entry, claims) in Library::presets_with_claims() {
        let input = Vec::from_iter(claims.input.iter().map(|&cell| Cell::from(cell)));
        if let [signal] = Signal::all_in(&input, 0)[..]
            && let Some(part) = preset_object(entry, 1, collider)?
        {
            conduits.extend(
                collider
                    .conduit(&part, signal)?
                    .map(|conduit| (entry.name(), conduit)),
            );
        }
    }
    Ok(conduits)
}

/// Joins conduits to a converter.
struct Joiner<'a> {
    conduits: &'a [(&'static str, Conduit)],
    collider: &'a Collider,
    universe: Universe,
}

impl<'a> Joiner<'a> {
    fn new(conduits: &'a [(&'static str, Conduit)], collider: &'a Collider) -> Self {
        let options = Options::new().with_engine(Engine::Tiles).with_threads(1);
        Self {
            conduits,
            collider,
            universe: Universe::with_budget(&Pattern::default(), options, &collider.budget),
        }
    }

    fn join_all(
        &mut self,
        name: &str,
        conversion: &Collision,
        plans: &mut Vec<Plan>,
    ) -> Result<(), StepError> {
        match Plan::of(name, conversion).zip(conversion.signal) {
            Some((plan, signal)) => self.extend(&plan, signal, plans),
            None => Ok(()),
        }
    }

    /// The outputs of `start` are all that its bodies would let out, each by itself.
    fn extend(
        &mut self,
        start: &Plan,
        signal: Signal,
        plans: &mut Vec<Plan>,
    ) -> Result<(), StepError> {
        let is_small = |body: &Object| body.population() <= LARGEST_OF_TWO;
        for (name, conduit) in self.conduits {
            let has_room = match &start.bodies[1..] {
                [] => true,
                [(_, first)] => is_small(first) && is_small(&conduit.target),
                _ => false,
            };
            let Some(&by) = conduit
                .input
                .placements_onto(signal)
                .first()
                .filter(|_| has_room || conduit.passage.signal.is_none())
            else {
                continue;
            };
            let (
                Conduit {
                    target, passage, ..
                },
                mut plan,
            ) = (conduit.placed(by), start.clone());
            plan.bodies.push(((*name).into(), target));
            plan.outputs
                .extend(passage.leaving.iter().filter_map(Glider::of));
            plan.duration = plan.duration.max(passage.end - plan.input.time);
            match passage.signal {
                Some(next) => self.extend(&plan, next, plans)?,
                None => plans.extend(self.tried(plan)?),
            }
        }
        Ok(())
    }

    /// The plan with the gliders that do get out, if it is whole again and there is nothing else.
    fn tried(&mut self, mut plan: Plan) -> Result<Option<Plan>, StepError> {
        const LEAD_IN: i64 = 200;
        let (budget, start) = (&self.collider.budget, plan.input.time - LEAD_IN);
        plan.duration += GETAWAY;
        let end = plan.input.time + plan.duration;
        let cells = CellSet::try_from_cells(plan.cells(0).chain(plan.input.cells(start)), budget)?;
        self.universe
            .load(&Pattern::new(cells).with_rule(self.collider.rule.into()));
        self.universe.step((end - start) as u64)?;
        let reached = self.universe.try_cells(budget.progress())?;
        plan.outputs
            .retain(|glider| glider.cells(end).iter().all(|&cell| reached.contains(cell)));
        let expected = plan
            .cells(0)
            .chain(plan.outputs.iter().flat_map(|glider| glider.cells(end)));
        let expected = CellSet::try_from_cells(expected, budget)?;
        let works = !plan.outputs.is_empty() && reached.try_eq(&expected, budget)?;
        Ok(works.then_some(plan))
    }
}
