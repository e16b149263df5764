//! The search across the libraries.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::listed::{Item, Listed};
use crate::analysis::index::{Query, Summary};
use crate::library::composed;
use crate::viewer::model::Origin;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub words: String,
    pub origin: Option<Origin>,
    /// In lower case.
    pub category: Option<String>,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Library by library, except that better matches come before all others.
    #[default]
    BestMatch,
    Name,
    Kind,
    Period,
    /// The fastest first.
    Speed,
    Cells,
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) items: Vec<Item>,
    /// How many entries each category has, before it is filtered by.
    pub(super) categories: BTreeMap<String, usize>,
}

pub(super) fn search<'a>(
    libraries: impl Iterator<Item = &'a Listed>,
    filter: &Filter,
    query: &Query,
    cost_of: &dyn Fn(&Summary) -> Option<u32>,
) -> Found {
    let mut ranked = Vec::new();
    let mut categories = BTreeMap::new();
    for (listed, contents) in libraries.filter_map(|listed| Some((listed, listed.readable()?))) {
        let origin = Arc::new(listed.origin.clone());
        for (rank, index) in query.search(&contents.library, &listed.index, cost_of) {
            let item = Item {
                key: listed.number << 32 | index as u64,
                origin: origin.clone(),
                contents: contents.clone(),
                index,
                summaries: listed.index.clone(),
            };
            // What has no category of its own goes by its kind.
            let kind = || item.summary().map(|summary| summary.kind().to_string());
            let category = item.entry().category().map(str::to_lowercase).or_else(kind);
            if filter.category.is_none() || category == filter.category {
                ranked.push((rank, item));
            }
            if let Some(category) = category {
                *categories.entry(category).or_default() += 1;
            }
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut items = Vec::from_iter(ranked.into_iter().map(|(_, item)| item));
    sort(&mut items, filter.order);
    Found { items, categories }
}

/// What has no value to be sorted by comes last.
fn sort(items: &mut [Item], order: Order) {
    let mut by = |value: fn(&Summary) -> Option<u64>| {
        items.sort_by_cached_key(|item| item.summary().and_then(value).unwrap_or(u64::MAX));
    };
    match order {
        Order::BestMatch => {}
        Order::Kind => by(|summary| Some(summary.kind() as u64)),
        Order::Period => by(Summary::period),
        Order::Speed => by(|summary| {
            let velocity = summary.velocity()?;
            let cells = velocity
                .dx()
                .unsigned_abs()
                .max(velocity.dy().unsigned_abs());
            // The time that it takes to cross a million cells.
            velocity
                .period()
                .saturating_mul(1_000_000)
                .checked_div(cells)
        }),
        Order::Name => {
            items.sort_by_cached_key(|item| composed(item.entry().name()).to_lowercase())
        }
        Order::Cells => items.sort_by_key(|item| item.entry().pattern().cells().population()),
    }
}
