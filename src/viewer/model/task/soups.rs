//! Searches soups a piece at a time, and opens the one that left a find.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::tools::Tools;
use crate::Universe;
use crate::analysis::Object;
use crate::search::{Find, Haul, Root, Search, Soup};
use crate::viewer::model::{Opening, Source};
use crate::viewer::timeline::Snapshot;

/// Short enough for the counts to look alive, and long enough to read a row before it moves.
const PIECE: Duration = Duration::from_millis(400);

/// A search as it is shown.
pub struct Finds {
    pub root: Root,
    pub haul: Haul,
    pub rarest_first: Vec<Find>,
    pub soups_per_second: Option<f64>,
}

impl Finds {
    pub fn new(root: Root, haul: Haul, soups_per_second: Option<f64>) -> Self {
        let mut rarest_first: Vec<Find> = haul.finds().into_iter().cloned().collect();
        // Among equally rare ones, what moves or grows comes before the many still lifes.
        rarest_first.sort_by_key(|find| (find.count, find.apgcode.starts_with("xs")));
        Self {
            root,
            haul,
            rarest_first,
            soups_per_second,
        }
    }
}

pub struct SoupSearch {
    before: Arc<Finds>,
    /// It is made in the first piece, with the time of that.
    running: Option<(Search, Duration)>,
}

impl SoupSearch {
    pub fn after(before: Arc<Finds>) -> Self {
        let running = None;
        Self { before, running }
    }

    /// All that is found after one more piece.
    pub fn advance(&mut self, now: impl Fn() -> Duration, tools: &Tools) -> Result<Finds> {
        let Finds { root, haul, .. } = &*self.before;
        let (search, began) = match &mut self.running {
            Some(running) => running,
            none => {
                let search = Search::new(haul.clone(), root.clone(), 0..u64::MAX, &tools.budget)?;
                none.insert((search, now()))
            }
        };
        search.advance(PIECE, tools.budget.progress())?;
        let after = search.haul(tools.budget.progress())?;
        let rate = (after.soups() - haul.soups()) as f64 / (now() - *began).as_secs_f64();
        let mut finds = Finds::new(root.clone(), after.clone(), Some(rate));
        for find in &mut finds.rarest_first {
            find.look_for_a_name(haul.rule(), &tools.names);
        }
        Ok(finds)
    }
}

/// The soup, at the generation in which its object of this code has formed, and that object.
pub fn open(soup: &Soup, code: Option<&str>, tools: &Tools) -> Result<(Opening, Option<Object>)> {
    let mut opening = Opening::new(Snapshot::measure(soup.pattern()), Source::Library);
    let object = code
        .map(|code| soup.birth_of(code, &tools.budget))
        .transpose()?
        .flatten();
    if let Some(object) = object.as_ref().filter(|object| object.generation() > 0) {
        let mut universe = Universe::within(&opening.start.pattern, &tools.budget);
        universe.step(object.generation())?;
        opening.reached = Some(Snapshot::measure(universe.to_pattern()));
    }
    Ok((opening, object))
}
