//! `list`

use anyhow::Result;
use serde::Serialize;

use super::front::Front;
use super::libraries::{Libraries, index, steps};
use crate::analysis::Kind;
use crate::analysis::index::{Query, Speed, Summary};
use crate::construct::Book;
use crate::library::{Entry, Library};
use crate::{Budget, Pattern};

/// Which entries to list. The fields are the options of the same names.
pub struct Filter {
    pub search: String,
    pub identify: bool,
    pub kind: Option<Kind>,
    pub period: Option<u64>,
    pub speed: Option<Speed>,
    pub does: Option<Query>,
    pub gliders: Option<u32>,
}

/// An entry, and if that was asked, what it is and how many gliders make it.
pub type Listed<'a> = (&'a Entry, Option<Summary>, Option<u32>);

impl Filter {
    /// With no library it lists the presets.
    pub fn list<'a>(
        &self,
        library: Option<&'a Library>,
        budget: &Budget,
        front: &dyn Front,
    ) -> Result<Vec<Listed<'a>>> {
        let found = library.unwrap_or(Library::presets()).search(&self.search);
        let index = match self.needs_an_index() {
            true => index(found.iter().copied(), self.does.is_some(), budget, front)?,
            false => Default::default(),
        };
        let mut book = Book::default();
        if self.gliders.is_some() {
            book = Libraries::default().book(budget, front)?;
            if let Some(library) = library {
                book.extend(&steps("", library, budget, front)?);
            }
        }
        let listed = |(place, entry)| {
            let summary = index.get(place);
            (
                entry,
                summary.cloned(),
                summary.and_then(|it| book.cost(it)),
            )
        };
        let mut entries: Vec<Listed> = found.into_iter().enumerate().map(listed).collect();
        entries.retain(|(_, summary, cost)| {
            summary
                .as_ref()
                .is_none_or(|summary| self.lets_through(summary))
                && (self.gliders).is_none_or(|most| cost.is_some_and(|cost| cost <= most))
        });
        Ok(entries)
    }

    fn needs_an_index(&self) -> bool {
        self.identify
            || self.kind.is_some()
            || self.period.is_some()
            || self.speed.is_some()
            || self.does.is_some()
            || self.gliders.is_some()
    }

    fn lets_through(&self, summary: &Summary) -> bool {
        let has_speed = |speed: Speed| {
            summary
                .velocity()
                .is_some_and(|velocity| speed.fits(velocity))
        };
        self.kind.is_none_or(|kind| summary.kind() == kind)
            && self
                .period
                .is_none_or(|period| summary.period() == Some(period))
            && self.speed.is_none_or(has_speed)
            && self
                .does
                .as_ref()
                .is_none_or(|job| job.is_met_by(summary.roles()))
    }
}

#[derive(Serialize)]
pub struct Row<'a> {
    name: &'a str,
    category: Option<&'a str>,
    population: u128,
    width: u64,
    height: u64,
    rule: String,
    author: Option<&'a str>,
    description: Option<&'a str>,
    aliases: &'a [String],
    #[serde(flatten)]
    verdict: Option<Verdict<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gliders: Option<u32>,
}

#[derive(Serialize)]
struct Verdict<'a> {
    kind: Kind,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    apgcode: Option<&'a str>,
}

impl<'a> Verdict<'a> {
    fn of(summary: &'a Summary) -> Self {
        Self {
            kind: summary.kind(),
            period: summary.period(),
            dx: summary.velocity().map(|velocity| velocity.dx()),
            dy: summary.velocity().map(|velocity| velocity.dy()),
            apgcode: summary.apgcode(),
        }
    }
}

impl<'a> Row<'a> {
    pub fn of((entry, summary, gliders): &'a Listed) -> Self {
        let (width, height) = size_of_pattern(entry.pattern());
        Self {
            name: entry.name(),
            category: entry.category(),
            population: entry.pattern().cells().population(),
            width,
            height,
            rule: entry.pattern().rule_string(),
            author: entry.author(),
            description: entry.description(),
            aliases: entry.aliases(),
            verdict: summary.as_ref().map(Verdict::of),
            gliders: *gliders,
        }
    }
}

pub fn size_of_pattern(pattern: &Pattern) -> (u64, u64) {
    let bounds = pattern.cells().bounds();
    bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()))
}
