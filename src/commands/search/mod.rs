//! `search`

mod output;

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::front::{Front, Stage, Worded};
use crate::number::{counted, grouped};
use crate::search::{Haul, Root, Search, SearchError, Symmetry};
use crate::sys::clock::Instant;
use crate::{Budget, Progress, Rule};
pub use output::Outputs;

/// The time between looks at the progress bar and the clock.
const SLICE: Duration = Duration::from_millis(250);

/// A new search is saved soon, and then at doubling intervals up to this.
const MOST_TIME_BETWEEN_SAVES: Duration = Duration::from_secs(30);

/// Which soups to run. What is not given is as in the saved search, if there is one.
pub struct Soups {
    pub root: Option<Root>,
    pub first: Option<u64>,
    /// With none, the search has no end.
    pub soups: Option<u64>,
    pub symmetry: Option<Symmetry>,
    pub rule: Option<Rule>,
}

impl Soups {
    /// The search of these, going on from the saved one if there is any.
    pub fn plan(
        &self,
        outputs: &mut Outputs,
        budget: &Budget,
        front: &dyn Front,
    ) -> Result<Search> {
        let saved = outputs.take_saved();
        let old = saved.as_ref().map(|(_, haul)| haul);
        let asked = Haul::new(
            self.rule.or(old.map(Haul::rule)).unwrap_or_default(),
            self.symmetry
                .or(old.map(Haul::symmetry))
                .unwrap_or_default(),
        );
        let root = (self
            .root
            .as_ref()
            .or(old.and_then(|haul| haul.roots().next()))
            .cloned())
        .unwrap_or_else(|| Root::from_entropy(crate::entropy()));
        let first = self
            .first
            .or(old.and_then(|haul| haul.first_soup(&root)))
            .unwrap_or(0);
        let Some(end) = self
            .soups
            .map_or(Some(u64::MAX), |soups| first.checked_add(soups))
        else {
            bail!(
                "{} and {} together go beyond 2^64",
                front.option("--first"),
                front.option("--soups")
            );
        };
        let haul = match saved {
            None => asked,
            Some((path, haul)) => {
                let cannot = || format!("cannot go on from {}", path.display());
                haul.check_extensible().with_context(cannot)?;
                asked.check_like(&haul).with_context(cannot)?;
                match (haul.root(), &self.root) {
                    (Some(own), _) if *own == root => {}
                    (Some(own), _) => bail!("{}: its root is {own}, not {root}", cannot()),
                    (None, _) => bail!("{}: it is merged from several roots", cannot()),
                }
                let soups = counted(haul.soups(), "soup");
                front.note(&format!("going on from {soups} in {}", path.display()));
                haul
            }
        };
        Ok(Search::new(haul, root, first..end, budget)?)
    }

    /// Runs the search to its end and saves it. What has been found is kept, whatever ended it, and comes with
    /// any error.
    pub fn run(
        &self,
        mut search: Search,
        outputs: &Outputs,
        progress: &Progress,
        front: &dyn Front,
    ) -> (Haul, Result<()>) {
        let outcome = self
            .advance(&mut search, outputs, progress, front)
            .map_err(|error| match error.downcast_ref() {
                Some(SearchError::Full(..)) => Worded::new(
                    format!(
                        "{error:#}; a larger {} allows more",
                        front.option("--memory")
                    ),
                    error,
                )
                .into(),
                _ => error,
            });
        let (haul, measured) = search.finish();
        let saved = outputs
            .finish(&haul)
            .map_err(|error| outputs.rescue(&haul, error));
        (haul, saved.and(outcome).and(measured.map_err(Into::into)))
    }

    /// Shows its progress, and saves it now and then.
    fn advance(
        &self,
        search: &mut Search,
        outputs: &Outputs,
        progress: &Progress,
        front: &dyn Front,
    ) -> Result<()> {
        let (meter, left) = (front.meter(Stage::Soups(self.soups)), search.soups_left());
        let before = self.soups.map_or(0, |total| total - left);
        let (started, mut next_save) = (Instant::now(), Duration::ZERO);
        while search.soups_left() > 0 {
            if started.elapsed() >= next_save && outputs.saves_as_it_goes() {
                outputs.save_so_far(search.haul(progress)?)?;
                let wait = started.elapsed().clamp(2 * SLICE, MOST_TIME_BETWEEN_SAVES);
                next_save = started.elapsed() + wait;
            }
            search.advance(SLICE, progress)?;
            let done = left - search.soups_left();
            let rate = grouped((done as f64 / started.elapsed().as_secs_f64()).round());
            meter(
                before + done,
                &format!("{rate} a second, {}", counted(search.kinds(), "kind")),
            );
        }
        Ok(())
    }
}
