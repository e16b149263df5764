//! Does the tasks that only compute. They may look at the clock, to keep their pieces short.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};

use super::system;
use crate::analysis::among_walls;
use crate::render::active_cells;
use crate::sys::clock::uptime;
use crate::viewer::model::{
    Answer, Compute, Film, Opening, Place, Preview, Source, Tools, lift, soups, survey, turned,
};
use crate::viewer::timeline::{Report, Simulator, Snapshot, Stretch};
use crate::{Budget, Options, construct};

/// A replay reports its samples this often.
const REPLAY_PIECE: Duration = Duration::from_millis(30);

#[derive(Default)]
pub(super) struct Computer {
    /// One for all the tabs, so that a hidden one holds no engine.
    simulator: Mutex<Option<Simulator>>,
}

impl Computer {
    /// Does the next piece of a task, and returns what is left of it.
    pub(super) fn advance(
        &self,
        task: Compute,
        tools: &Tools,
    ) -> Result<(Answer, Option<Compute>)> {
        let (budget, modest) = (&tools.budget, &tools.modest());
        let mut rest = None;
        let answer = match task {
            Compute::Simulate(stretch, purpose) => {
                let report = self.simulate(&stretch, budget)?;
                let is_short = report.snapshot.pattern.generation() < stretch.target;
                let goes_on = is_short && report.limit.is_none() && !stretch.wrap_up.is_cancelled();
                rest = goes_on.then_some(Compute::Simulate(stretch, purpose));
                Answer::Simulated(Ok(report))
            }
            Compute::Replay(mut replay) => {
                let (deadline, mut samples) = (uptime() + REPLAY_PIECE, Vec::new());
                while let Some(sample) = replay.next_sample(modest)? {
                    samples.push(sample);
                    if uptime() >= deadline {
                        rest = Some(Compute::Replay(replay));
                        break;
                    }
                }
                Answer::Samples(Ok(samples))
            }
            Compute::Search(mut search) => {
                let finds = search.advance(uptime, tools)?;
                rest = Some(Compute::Search(search));
                Answer::Finds(finds.into())
            }
            #[cfg(test)]
            Compute::Panic => panic!("a test asked for this"),
            Compute::Change(before, change) => Answer::Changed(change.apply(&before, budget)?),
            Compute::Lift(before, carry) => Answer::Lifted(lift(&before, carry, budget)?),
            Compute::Pick(click) => Answer::Picked(click.answer(budget)?),
            Compute::Find(scene, wanted) => Answer::Matches(Ok(wanted.matches_in(&scene, budget)?)),
            Compute::Replace(replacing) => Answer::Replaced(Box::new(replacing.apply(budget)?)),
            Compute::FindUse(scene, part) => {
                let rest = among_walls(&scene, scene.cells().try_difference(&part, budget)?);
                Answer::Use(Ok(construct::use_in_place(&part, &rest, &modest.budget)?))
            }
            Compute::Route(routing) => Answer::Routed(Ok(routing.answer(tools)?)),
            Compute::Gun(period, own) => Answer::Pasted(
                construct::gun(period, &own, budget)?.pattern,
                Vec::new(),
                None,
            ),
            Compute::TilePaste(first, tiling) => {
                let copies = tiling.apply(&first, budget)?;
                Answer::Pasted(first.with_map(copies), Vec::new(), None)
            }
            Compute::Soup(board, soup, document) => {
                let soup =
                    Opening::new(Snapshot::measure(soup.on(&board, budget)?), Source::Library);
                Answer::Opened("random soup", soup, Place::Instead(document))
            }
            Compute::Reshape(paste, orientation, phase) => {
                let cells = paste.map().try_oriented(orientation, budget)?;
                let start = turned(paste, orientation).with_fitting_map(cells);
                let (cells, phase) = construct::rephased(start.clone(), phase, budget)?
                    .context("it has died by then")?;
                Answer::Reshaped(start, cells, phase)
            }
            Compute::Ask(scene, question) => Answer::Finding(question.answer(&scene, modest)?),
            Compute::Measure(pattern, velocity) => {
                Answer::Statistics(modest.analyser().statistics(&pattern, velocity)?)
            }
            Compute::Count(scene, area, depth) => {
                Answer::Count(Ok(survey::count(&scene, area, depth, modest)?))
            }
            Compute::FindFlocks(scene, view) => {
                Answer::Flocks(Ok(survey::flocks(&scene, view, modest)?))
            }
            Compute::Course(paste) => Answer::Course(Ok(construct::course(&paste, &modest.budget))),
            Compute::Preview(scene, shot) => {
                Answer::Preview(Ok(Preview::of(&scene, shot, modest)?))
            }
            Compute::Snap(holding) => Answer::Offers(Ok(holding.offers(budget)?)),
            Compute::FireGliders(part, velocity) => {
                Answer::Reactions(construct::reactions(&part, velocity, &modest.budget)?)
            }
            Compute::Film(pattern) => Answer::Film(Film::of(&pattern, modest)),
            Compute::FindActivity(scene, area) => Answer::Activity(Ok(active_cells(
                &scene,
                area,
                Options::new(),
                &modest.budget,
            )?)),
            Compute::OpenSoup(soup, code) => {
                let (opening, object) = soups::open(&soup, code.as_deref(), modest)?;
                Answer::Soup(opening, object)
            }
        };
        Ok((answer, rest))
    }

    fn simulate(&self, stretch: &Stretch, budget: &Budget) -> Result<Report> {
        let progress = budget.progress();
        let mut slot = system::lock(&self.simulator, progress)?;
        // It is taken out, so that one which panics is not used again.
        let kept = slot.take().filter(|kept| kept.options() == stretch.options);
        // It outlasts this job, and so must not be cancelled with it.
        let mut simulator = kept.unwrap_or_else(|| {
            Simulator::new(stretch.options, &budget.with_progress(&Default::default()))
        });
        let report = simulator.run(stretch, progress, uptime);
        *slot = Some(simulator);
        Ok(report?)
    }
}
