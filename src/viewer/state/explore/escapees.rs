//! Ships that have left the view.

use crate::analysis::Object;
use crate::{Pattern, Rect};

use super::Tools;
use super::card::name_of;
use super::inquiry::{Inquiry, Revised};
use crate::viewer::state::{Notice, State};

const MOST_SHIPS: usize = 1000;
/// With more cells than this out of view, the search may not have seen them all.
const MOST_CELLS_SEARCHED: u128 = 60_000;
/// Ships share a marker if their bearings differ by fewer degrees than this, which is more for
/// those that fly the same way.
const SPREAD: f64 = 14.0;
const SPREAD_OF_A_STREAM: f64 = 40.0;
/// A flock keeps this many ships, in case the nearest are hit or come into view.
const SHIPS_KEPT: usize = 8;

/// Ships that lie the same way from the view.
struct Flock {
    bearing: f64,
    nearest: Vec<(Object, String)>,
    count: usize,
    is_partial: bool,
}

pub struct Marker {
    /// The nearest of the ships, as it is now.
    pub ship: Object,
    pub name: String,
    /// In cells from the edge of the view.
    pub distance: u64,
    pub count: usize,
    /// Whether there may be more ships than were counted.
    pub is_partial: bool,
}

type Question = (Revised<Pattern>, Rect);

#[derive(Default)]
pub(super) struct Lookout {
    pub(super) is_off: bool,
    flocks: Inquiry<Question, Vec<Flock>>,
}

impl Lookout {
    pub(super) fn is_waiting(&self) -> bool {
        self.flocks.is_waiting()
    }
}

impl State {
    pub fn shows_markers(&self) -> bool {
        !self.explorer.lookout.is_off
    }

    /// The nearest first.
    pub fn markers(&self) -> Vec<Marker> {
        let (scene, view) = (self.pattern(), self.camera().visible());
        let marker = |flock: &Flock| {
            flock.nearest.iter().find_map(|(ship, name)| {
                let ship = ship.at(scene.generation())?;
                let distance = gap(ship.bounds(), view);
                (distance > 0 && ship.is_intact(scene)).then(|| Marker {
                    ship,
                    name: name.clone(),
                    distance,
                    count: flock.count,
                    is_partial: flock.is_partial,
                })
            })
        };
        let latest = self.explorer.lookout.flocks.latest();
        let flocks = latest.into_iter().flat_map(|(_, flocks)| flocks);
        let mut markers: Vec<_> = flocks.filter_map(marker).collect();
        markers.sort_by_key(|marker| marker.distance);
        markers
    }

    pub(super) fn keep_lookout(&mut self) {
        let (scene, view) = (self.pattern(), self.camera().visible());
        let is_all_in_view = scene.cells().bounds().is_none_or(|all| view.encloses(all));
        if is_all_in_view || !self.shows_markers() {
            return self.explorer.lookout.flocks.forget();
        }
        let question = (Revised(self.revision, scene.clone()), view);
        (self.explorer.lookout.flocks).ask(question, (self.now, self.options), |_, _| true, search);
    }

    pub(super) fn visit_marker(&mut self, place: usize) {
        if let Some(marker) = self.markers().get(place) {
            return self.visit(&marker.ship);
        }
        let (scene, view) = (self.pattern().clone(), self.camera().visible());
        self.send_errand("Looking for a ship", move |tools| {
            let ship = tools.analyser().ships_near(&scene, view, 1)?.pop();
            let is_partial = scene.cells().outside(view).population() > MOST_CELLS_SEARCHED;
            Ok(move |state: &mut Self| match ship {
                Some(ship) => state.visit(&ship),
                None if is_partial => state.notify(Notice::info(
                    "No ship is near the view, and the pattern is too large to search it all",
                )),
                None => state.notify(Notice::info("No ship has left the view")),
            })
        });
    }

    pub(super) fn fit_core(&mut self) {
        let scene = self.pattern().clone();
        self.send_errand("Finding the core", move |tools| {
            let core = tools.analyser().core_bounds(&scene)?;
            Ok(move |state: &mut Self| state.frame(core))
        });
    }
}

fn search((Revised(_, scene), view): &Question, tools: &Tools) -> Vec<Flock> {
    let ships = (tools.analyser().ships_near(scene, *view, MOST_SHIPS)).unwrap_or_default();
    let is_partial = ships.len() == MOST_SHIPS
        || scene.cells().outside(*view).population() > MOST_CELLS_SEARCHED;
    let mut flocks: Vec<Flock> = Vec::new();
    for ship in ships {
        let (from, to) = (view.centre(), ship.bounds().centre());
        let along = |from: i64, to: i64| (i128::from(to) - i128::from(from)) as f64;
        let bearing = along(from.y, to.y).atan2(along(from.x, to.x)).to_degrees();
        let is_near = |flock: &Flock| {
            let is_stream = flock.nearest[0].0.velocity() == ship.velocity();
            let apart = ((flock.bearing - bearing + 180.0).rem_euclid(360.0) - 180.0).abs();
            apart < SPREAD || is_stream && apart < SPREAD_OF_A_STREAM
        };
        let place = flocks.iter().position(is_near).unwrap_or_else(|| {
            flocks.push(Flock {
                bearing,
                nearest: Vec::new(),
                count: 0,
                is_partial,
            });
            flocks.len() - 1
        });
        let flock = &mut flocks[place];
        flock.count += 1;
        if flock.nearest.len() < SHIPS_KEPT {
            let name = name_of(&ship.species());
            flock.nearest.push((ship, name));
        }
    }
    flocks
}

/// The columns or the rows by which `ship` is out of `view`, whichever are more.
fn gap(ship: Rect, view: Rect) -> u64 {
    let gaps = [
        ship.left().saturating_sub(view.right()),
        view.left().saturating_sub(ship.right()),
        ship.top().saturating_sub(view.bottom()),
        view.top().saturating_sub(ship.bottom()),
    ];
    gaps.into_iter().fold(0, i64::max).unsigned_abs()
}
