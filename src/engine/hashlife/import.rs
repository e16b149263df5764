//! From the trees of `CellSet`s to HashLife's, one distinct node at a time. There is one set,
//! under a History rule four, and under a rule of many states all the planes.

use super::node::{EMPTY, Id, Leaf};
use super::store::{Builder, Interrupt};
use crate::engine::stepper::Watch;
use crate::grid::HashMap;
use crate::pattern::{Block, Quad, QuadId, Quads};

/// `known` maps the set's nodes to ours. It outlasts an interrupt, but not a collection.
pub(super) fn import<const N: usize>(
    builder: &mut Builder,
    square: Quads<N>,
    known: &mut HashMap<[QuadId; N], Id>,
    import_block: &impl Fn(&mut Builder, Quads<N>) -> Result<Id, Interrupt>,
    watch: &Watch,
) -> Result<Id, Interrupt> {
    // Branches are remembered so that the work can go on after an interrupt.
    let is_remembered =
        square.is_shared() || square.present().any(Quad::is_node) && !square.is_block();
    if is_remembered && let Some(&id) = known.get(&square.id()) {
        return Ok(id);
    }
    watch.check().map_err(Interrupt::Stopped)?;
    let id = if square.is_block() {
        import_block(builder, square)?
    } else {
        let mut ids = [EMPTY; 4];
        for (id, quarter) in ids.iter_mut().zip(square.quarters()) {
            if let Some(quarter) = quarter {
                *id = import(builder, quarter, known, import_block, watch)?;
            }
        }
        builder.node(ids)?
    };
    if is_remembered {
        known.insert(square.id(), id);
    }
    Ok(id)
}

/// The square of a block of bits.
pub(super) fn import_bits<const N: usize>(
    builder: &mut Builder,
    block: Quads<N>,
) -> Result<Id, Interrupt> {
    let blocks = &block.rows();
    let mut quarters = [EMPTY; 4];
    for (place, id) in quarters.iter_mut().enumerate() {
        let mut leaves = [EMPTY; 4];
        for (part, leaf) in leaves.iter_mut().enumerate() {
            let (x, y) = (place % 2 * 2 + part % 2, place / 2 * 2 + part / 2);
            let mut planes = [EMPTY; 4];
            for (plane, block) in planes.iter_mut().zip(blocks) {
                *plane = builder.leaf(leaf_of(block, x, y))?;
            }
            *leaf = if N == 1 {
                planes[0]
            } else {
                builder.node(planes)?
            };
        }
        *id = builder.node(leaves)?;
    }
    builder.node(quarters)
}

/// One of the 4×4 leaves of a block.
fn leaf_of(block: &Block, x: usize, y: usize) -> Leaf {
    let row = |row: usize| block[16 * y + row] >> (16 * x) & 0xFFFF;
    std::array::from_fn(|word| {
        (0..4).fold(0, |rows, place| {
            rows | row(4 * place + word) << (16 * place)
        })
    })
}
