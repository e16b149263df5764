//! What a click with the select tool picks up.

use crate::construct::{BuildError, Piece, group_around, piece_at};
use crate::viewer::model::Selection;
use crate::{Budget, Cell, Pattern};

pub struct Click {
    pub scene: Pattern,
    pub cell: Cell,
    /// How many cells away a live cell may be.
    pub reach: u64,
    /// What has been picked already.
    pub held: Vec<Piece>,
    /// Whether it adds to that, or takes a piece out of it.
    pub adds: bool,
}

/// The new selection, and a remark if that is not what the user may expect.
pub type Picking = (Option<Selection>, Option<&'static str>);

impl Click {
    pub fn answer(self, budget: &Budget) -> Result<Picking, BuildError> {
        let Self {
            scene,
            cell,
            reach,
            mut held,
            adds,
        } = self;
        let shares = |a: &Piece, b: &Piece| {
            !a.cells
                .intersection(&b.cells)
                .intersection(scene.cells())
                .is_empty()
        };
        let piece = piece_at(&scene, cell, reach, budget)?;
        let place = piece
            .as_ref()
            .and_then(|piece| held.iter().position(|old| shares(old, piece)));
        let mut remark = None;
        match (piece, place) {
            (_, Some(place)) if adds => _ = held.remove(place),
            (_, Some(place)) => match group_around(&scene, cell, &held[place].cells, budget)? {
                Some(mut group) => {
                    for old in held
                        .extract_if(.., |old| shares(old, &group))
                        .collect::<Vec<_>>()
                    {
                        group.cells = group.cells.try_union(&old.cells, budget)?;
                    }
                    held.push(group);
                }
                None => remark = Some("Nothing else near it works with it"),
            },
            (piece, None) if adds => held.extend(piece),
            (piece, None) => held = Vec::from_iter(piece),
        }
        Ok((Selection::of_pieces(held, &scene, budget)?, remark))
    }
}
