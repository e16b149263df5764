//! Lets a thread that must not stall leave the freeing of large sets to another.

use std::cell::RefCell;

use super::tree::Node;

/// Smaller trees are freed where they are dropped.
const LEAST_POPULATION: u128 = 1000;

/// Trees that may have had their last owner. Dropping this frees those that have.
pub(crate) type Garbage = Vec<Node>;

thread_local! {
    /// `Some` while this thread defers its frees.
    static DEFERRED: RefCell<Option<Garbage>> = const { RefCell::new(None) };
}

/// Does `work`, and returns the large trees that it let go of instead of freeing them.
pub(crate) fn deferring_frees<T>(work: impl FnOnce() -> T) -> (T, Garbage) {
    let outer = DEFERRED.replace(Some(Garbage::new()));
    let result = work();
    (result, DEFERRED.replace(outer).unwrap_or_default())
}

/// Drops the root of a set, now or later.
pub(super) fn let_go(root: Node) {
    if root.population() >= LEAST_POPULATION {
        // If the thread is ending, the root is dropped with the closure.
        let _ = DEFERRED.try_with(|deferred| {
            if let Some(garbage) = &mut *deferred.borrow_mut() {
                garbage.push(root);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Rect;
    use crate::pattern::CellSet;

    #[test]
    fn only_a_large_set_is_handed_over_and_only_when_asked() {
        let square = |side| CellSet::filled(Rect::new(0, 0, side, side).unwrap());
        let (large, small) = (square(100), square(3));
        let ((), garbage) = deferring_frees(|| drop((large, small)));
        let populations: Vec<_> = garbage.iter().map(Node::population).collect();
        assert_eq!(populations, [10_000]);
        drop(square(100));
        assert!(deferring_frees(|| ()).1.is_empty());
    }
}
