//! Ships that have left the view.

use std::time::Duration;

use crate::analysis::Object;
use crate::render::Camera;
use crate::viewer::model::live_query::LiveQuery;
use crate::viewer::model::{Basis, Board, Compute, Context, Flock, Purpose};
use crate::{Pattern, Rect};

pub struct Marker<'a> {
    /// The nearest ship of the flock, as it is now.
    pub ship: Object,
    pub name: &'a str,
    /// In cells from the edge of the view.
    pub distance: u64,
    pub flock: &'a Flock,
}

pub struct Markers {
    pub is_off: bool,
    flocks: LiveQuery<(Basis, Rect, u64), Vec<Flock>>,
}

impl Default for Markers {
    fn default() -> Self {
        let (is_off, flocks) = (false, LiveQuery::new(Purpose::Markers));
        Self { is_off, flocks }
    }
}

impl Markers {
    /// The nearest first.
    pub fn all(&self, scene: &Pattern, camera: &Camera) -> Vec<Marker<'_>> {
        let Some((_, Ok(flocks))) = self.flocks.latest() else {
            return Vec::new();
        };
        let mut markers = Vec::new();
        for flock in flocks {
            markers.extend(flock.nearest.iter().find_map(|(ship, name)| {
                let ship = ship.at(scene.generation())?;
                let distance = ship.bounds().gap(camera.visible());
                (distance > 0 && ship.is_intact(scene)).then_some(Marker {
                    ship,
                    name,
                    distance,
                    flock,
                })
            }));
        }
        markers.sort_by_key(|marker| marker.distance);
        markers
    }

    pub fn hear(&mut self, flocks: Result<Vec<Flock>, String>, now: Duration) {
        self.flocks.hear(flocks, now);
    }

    /// Whether the presets have no name for one of the nearest ships.
    pub(super) fn has_nameless_ships(&self) -> bool {
        let flocks = self
            .flocks
            .latest()
            .and_then(|(_, flocks)| flocks.as_ref().ok());
        let mut ships = flocks
            .into_iter()
            .flatten()
            .flat_map(|flock| &flock.nearest);
        ships.any(|(ship, _)| ship.species().name().is_none())
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.flocks.is_waiting()
    }

    pub(super) fn keep_up(&mut self, board: &Board, view: Rect, cx: &mut Context) {
        let scene = board.pattern();
        let has_ships = scene.rule().is_like_life();
        if self.is_off || !has_ships || scene.cells().bounds().is_none_or(|all| view.encloses(all))
        {
            return self.flocks.forget(cx);
        }
        let task = || Compute::FindFlocks(scene.clone(), view);
        let question = (board.revision(), view, cx.names_revision);
        (self.flocks).ask(question, |_| true, board, cx, task);
    }
}
