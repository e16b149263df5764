//! What one small pattern leaves, with nothing to set up. Each thread keeps a settler, which remembers the shapes that
//! it has met.

use super::{Patience, Settler};
use crate::analysis::object::{Object, Species};
use crate::grid::{Budget, Rect};
use crate::pattern::Pattern;
use crate::rule::Binary;

const MOST_CELLS: u128 = 1024;
const WIDEST: u64 = 512;

/// This much takes a few milliseconds.
const PATIENCE: Patience = Patience {
    generations: 50_000,
    work: 100_000,
    busy_windows: 256,
    fleets: 64,
};

thread_local! {
    static SPARE: std::cell::Cell<Option<(Binary, Settler)>> = const { std::cell::Cell::new(None) };
}

/// The kind of each object that the pattern ends as. `None` if that needs a longer look.
pub(crate) fn quick_ash(pattern: &Pattern) -> Option<Vec<Species>> {
    let is_small = |all: &Rect| {
        all.width().max(all.height()) <= WIDEST && pattern.cells().population() <= MOST_CELLS
    };
    let is_open = pattern.map().is_plain() && !pattern.topology().is_bounded();
    let rule = pattern.rule().binary().filter(|_| is_open)?;
    let centre = pattern.cells().bounds().filter(is_small)?.centre();
    let spare = SPARE.take().filter(|(own, _)| *own == rule);
    let mut settler = spare.map_or_else(
        || Settler::new(rule, &Budget::unlimited()),
        |(_, settler)| settler,
    );
    let cells = pattern
        .cells()
        .iter()
        .map(|cell| cell.offset(-centre.x, -centre.y));
    let ash = settler.settle(cells, PATIENCE).ok().and_then(Result::ok);
    let kinds = ash.map(|ash| ash.likenesses().map(Object::species).collect());
    SPARE.set(Some((rule, settler)));
    kinds
}
