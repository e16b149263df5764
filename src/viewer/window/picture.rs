//! Paints the cells, and what is laid over them.

use crate::Rect;
use crate::render::{Camera, Image, Painter};
use crate::viewer::model::{Basis, Look, Looked, Model, Selection, coloured};

const FLOATING_OPACITY: f32 = 0.9;
/// The ghost of a preview fades while a newer one is awaited.
const GHOST_OPACITY: f32 = 0.8;
const STALE_GHOST_OPACITY: f32 = 0.3;
/// For the envelope, marks and walls of cells that are about to be placed.
const FLOATING_STATES_OPACITY: f32 = 0.25;
const FADING_UNDER_GHOST: f32 = 0.5;
/// The live cells show through a map of periods.
const PERIOD_OPACITY: f32 = 0.45;

/// Everything that the picture depends on, apart from cells laid over it.
#[derive(Clone, PartialEq)]
struct Subject {
    /// The objects that are picked, and where the found copies lie and how many cells they have.
    picked: Option<Selection>,
    found: Option<(Option<Rect>, u128)>,
    revision: Basis,
    pending_cells: u128,
    camera: Camera,
    look: Look,
    activity: Option<Looked>,
    grid_lines: bool,
    /// Where the longest period on the map of periods lies, and how many cells have it.
    periods: Option<(u64, Option<Rect>, u128)>,
}

#[derive(Default)]
pub struct Picture {
    painter: Painter,
    /// What was last painted, if nothing is laid over it.
    shown: Option<Subject>,
}

impl Picture {
    /// Paints it again, unless it is as it was.
    pub fn update(&mut self, model: &Model) -> Option<&Image> {
        let (board, view, look) = (model.board(), &model.tab().viewport, model.settings.look());
        let route = model
            .wirer
            .route()
            .and_then(|route| Some(route.as_ref().ok()?.wiring.cells.clone().into()));
        let held = (model.paster.placed())
            .or(model.toolbox.carried_cells(board))
            .or(route);
        let periods = model.tab().explorer.periods(board.pattern());
        let picked = board.chosen().filter(|chosen| chosen.picked.is_some());
        let found = model
            .finder
            .matches(board)
            .and_then(|matches| Some(&matches.as_ref().ok()?.cells));
        let subject = held.is_none().then_some(Subject {
            picked: picked.clone(),
            found: found.map(|cells| (cells.bounds(), cells.population())),
            revision: board.revision(),
            pending_cells: model.toolbox.pending_cells(),
            camera: *view.camera(),
            look,
            activity: model.activity.looked(),
            grid_lines: view.shows_grid_lines(),
            periods: (periods.last())
                .map(|(period, cells)| (*period, cells.bounds(), cells.population())),
        });
        if subject.is_some() && subject == self.shown {
            return None;
        }
        self.shown = subject;

        let resting = &model.toolbox.resting_cells(board);
        let mut scene = model.scene(resting);
        for (_, cells, colour) in coloured(periods) {
            scene = scene.with_overlay(cells, colour, PERIOD_OPACITY);
        }
        let ghost = model
            .preview()
            .and_then(|(preview, is_current)| Some((preview.as_ref().ok()?, is_current)));
        let colours = look.theme.colours();
        if let Some(found) = found.filter(|_| model.toolbox.carry(board).is_none()) {
            scene = scene.with_overlay(found, colours.ghost, FLOATING_OPACITY);
        }
        if let Some(picked) = picked
            .as_ref()
            .and_then(|it| it.picked.as_ref())
            .filter(|_| held.is_none())
        {
            scene = scene.with_overlay(&picked.live, colours.floating, FLOATING_OPACITY);
        }
        if ghost.is_some() {
            scene = scene.with_overlay(resting.live(), colours.background, FADING_UNDER_GHOST);
        }
        if let Some(held) = &held {
            let ([live, upper @ ..], ink) = (held.planes(), look.theme.colours().floating);
            for plane in upper.into_iter().filter(|plane| !plane.is_empty()) {
                scene = scene.with_overlay(plane, ink, FLOATING_STATES_OPACITY);
            }
            scene = scene.with_overlay(live, ink, FLOATING_OPACITY);
        }
        // The ghost lies on top, where it shows which cells of the paste are left.
        if let Some((preview, is_current)) = ghost {
            let opacity = if is_current {
                GHOST_OPACITY
            } else {
                STALE_GHOST_OPACITY
            };
            scene = scene.with_overlay(&preview.ghost, colours.ghost, opacity);
        }
        Some(self.painter.draw(&scene, view.camera()))
    }
}
