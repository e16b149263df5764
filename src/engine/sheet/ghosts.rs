//! Joined edges. The cells that are seen beyond one are kept there as copies, which are never stepped.
//! A change to such a ghost wakes its neighbours as any change does.

use super::area::Area;
use super::store::Store;
use super::tile::TileId;
use crate::grid::{Cell, Edges, Rect, StepError};

/// Copies what has changed to where else it is seen. It may be done again after a failure.
pub(super) fn refresh(store: &mut Store) -> Result<(), StepError> {
    let (grid, reach) = (store.topology, store.tiling.reach());
    if matches!(grid.edges(), None | Some(Edges::Dead)) {
        return Ok(());
    }
    let (area, margin) = (grid.area(), i128::from(reach));
    let [left, top, right, bottom] =
        [area.left(), area.top(), area.right(), area.bottom()].map(i128::from);
    let inner = Rect::from_sides(left + margin, top + margin, right - margin, bottom - margin);
    let mut row = vec![0; store.side as usize];
    for place in 0..store.changed.len() {
        let id = store.changed[place];
        let tile = &store.tiles[id as usize];
        let changed: Area = tile.changed.within(tile.on_grid);
        match store.rect_of(tile, changed) {
            Some(cells) if inner.is_some_and(|inner| inner.encloses(cells)) => {}
            Some(cells) if grid.edges() == Some(Edges::Wrap) => {
                copy_round_torus(store, id, cells, &mut row)?
            }
            Some(cells) => copy_cell_by_cell(store, id, cells, inner)?,
            None => {}
        }
    }
    Ok(())
}

fn read(store: &Store, id: TileId, start: Cell, states: &mut [u8]) {
    let tile = &store.tiles[id as usize];
    let corner = store.corner_of(tile.key);
    let place = ((start.x - corner.x) as usize, (start.y - corner.y) as usize);
    store.tiling.read(&tile.front, place, states);
}

fn copy_round_torus(
    store: &mut Store,
    id: TileId,
    cells: Rect,
    row: &mut [u8],
) -> Result<(), StepError> {
    let (grid, reach) = (store.topology, store.tiling.reach() as u64);
    // A narrow grid is seen several times over.
    let shifts = |size: Option<u64>| {
        let laps = size.map_or(0, |size| reach.div_ceil(size) as i64);
        (-laps..=laps).map(move |lap| lap * size.unwrap_or(0) as i64)
    };
    let shown = grid.area().grown(reach);
    for down in shifts(grid.height()) {
        for right in shifts(grid.width()).filter(|&right| (right, down) != (0, 0)) {
            let Some(image) = cells
                .translated(right, down)
                .and_then(|it| it.intersection(shown))
            else {
                continue;
            };
            let row = &mut row[..image.width() as usize];
            for y in image.top()..=image.bottom() {
                read(store, id, Cell::new(image.left() - right, y - down), row);
                store.write(Cell::new(image.left(), y), row)?;
            }
        }
    }
    Ok(())
}

/// Only for a reach of one.
fn copy_cell_by_cell(
    store: &mut Store,
    id: TileId,
    cells: Rect,
    inner: Option<Rect>,
) -> Result<(), StepError> {
    for y in cells.top()..=cells.bottom() {
        let row = (cells.left()..=cells.right()).map(|x| Cell::new(x, y));
        for cell in row.filter(|&cell| inner.is_none_or(|inner| !inner.contains(cell))) {
            let mut state = [0];
            read(store, id, cell, &mut state);
            for image in store.topology.images(cell, 1) {
                store.write(image, &state)?;
            }
        }
    }
    Ok(())
}
