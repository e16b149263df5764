//! Garbage collection: mark what a root needs, and have the store slide it to the front.

use super::node::{BEGUN, Id, LEAF_BIT, future, quarters};
use super::slide::{Marks, Slide};
use super::store::Store;
use crate::engine::stepper::{Stop, Watch};

/// Futures are dropped too if keeping them would leave a table fuller than this.
const FULLEST_WITH_FUTURES: f64 = 0.4;

/// Reading the cells waits for a slide, so futures are also dropped if they would make it long.
const MOST_WITH_FUTURES: usize = 3 << 20;

/// Nodes marked between looks at the cancel flag.
const NODES_PER_LOOK: usize = 1 << 14;

/// Frees what `root` does not need and returns its new number. With `spare_futures`, the known
/// futures of its nodes are kept if there is room. If it is stopped, nothing has changed.
pub(super) fn collect(
    store: &mut Store,
    root: Id,
    spare_futures: bool,
    watch: &Watch,
) -> Result<Id, Stop> {
    let Some(slide) = mark(store, root, spare_futures, watch)? else {
        return collect(store, root, false, watch);
    };
    let root = slide.new_id(root);
    store.begin_slide(slide);
    Ok(root)
}

/// `None` if the futures were wanted and take too much room.
fn mark(store: &Store, root: Id, with_futures: bool, watch: &Watch) -> Result<Option<Slide>, Stop> {
    let entries = store.reader().nodes;
    let mut nodes = Marks::new(store.nodes.len());
    let mut leaves = Marks::new(store.leaves.len());
    let room =
        |capacity: usize| MOST_WITH_FUTURES.min((FULLEST_WITH_FUTURES * capacity as f64) as usize);
    let (node_room, leaf_room) = (room(store.nodes.capacity()), room(store.leaves.capacity()));
    let mut pending = vec![root];
    while let Some(id) = pending.pop() {
        if id & LEAF_BIT != 0 {
            leaves.insert(id & !LEAF_BIT);
        } else if nodes.insert(id) {
            let node = &entries[id as usize];
            // The entry of a square with layers has marks between them.
            pending.extend(quarters(node).into_iter().filter(|&part| part < BEGUN));
            if with_futures && future(node) < BEGUN {
                pending.push(future(node));
            }
            if nodes.len().is_multiple_of(NODES_PER_LOOK) {
                watch.check()?;
            }
        }
        if with_futures && (nodes.len() > node_room || leaves.len() > leaf_room) {
            return Ok(None);
        }
    }
    Ok(Some(Slide::new(nodes, leaves)))
}
