//! The ships that will pass through a part of a scene, found by running it and looking.
//!
//! Nothing here knows of guns, so a stream counts whatever has made it or turned it.

use crate::analysis::{Analyser, Lane, Object};
use crate::grid::{Budget, Rect};
use crate::pattern::Pattern;
use crate::search::SearchError;
use crate::search::collide::Timetable;
use crate::universe::Universe;

/// The generations between looks. A ship counts if it is still whole at the next.
const LOOK: u64 = 32;

/// The area is watched for so long, and for as long again as a glider needs to reach it.
const WATCH: u64 = 2048;
const LONGEST_WATCH: u64 = 16_384;

/// So many ships on one lane are enough to know it by.
const MOST_SHIPS: usize = 24;
const MOST_STREAMS: usize = 32;

const MOST_CELLS: u128 = 200_000;

/// Ships of one kind on one lane; it may be just one.
#[derive(Clone, Debug)]
pub struct Stream {
    /// One of them. The scene's own generation is time 0.
    pub ship: Object,
    /// The times between which that one is on the stretch of the lane where ships were seen.
    pub stretch: (i64, i64),
    /// The lane of that one.
    pub lane: Lane,
    /// By how much each follows that one, in rising order.
    pub(super) lags: Vec<i64>,
    /// When each was first seen to be whole and by itself, and its lag.
    sightings: Vec<(i64, i64)>,
}

/// All the streams through an area.
pub struct Traffic {
    /// In the order in which they were seen.
    pub streams: Vec<Stream>,
    /// At generation 0.
    pub(super) scene: Pattern,
    /// Every ship that is in the area by then is known.
    pub(super) until: i64,
}

impl Traffic {
    /// Watches the area from the scene's present generation on.
    pub fn through(scene: &Pattern, area: Rect, budget: &Budget) -> Result<Self, SearchError> {
        if scene.cells().population() > MOST_CELLS {
            return Err(SearchError::TooLarge);
        }
        let scene = scene.clone().with_generation(0);
        // Ships may come to the area from across a joined edge, or by way of several reflectors.
        let far_side = |all: Rect| all.gap(area).max(all.width().max(all.height()).min(WATCH));
        let lap = scene
            .topology()
            .width()
            .max(scene.topology().height())
            .unwrap_or(0);
        let distance = scene.cells().bounds().map_or(0, far_side).max(lap);
        let end = WATCH
            .saturating_add(distance.saturating_mul(4))
            .min(LONGEST_WATCH);
        let analyser = Analyser::new().within(budget);
        let mut universe = Universe::within(&scene, budget);
        let (mut streams, mut ships) = (Vec::<Stream>::new(), Vec::<Object>::new());
        let plain = Pattern::default().with_rule(scene.rule());
        loop {
            let now = (plain.clone().with_generation(universe.generation()))
                .with_cells(universe.try_cells(budget.progress())?);
            for ship in ships.iter().filter(|ship| ship.is_intact(&now)) {
                add(ship, &mut streams);
            }
            let is_known = streams.iter().any(|stream| stream.lags.len() >= MOST_SHIPS);
            if is_known || now.generation() >= end || now.cells().population() > 2 * MOST_CELLS {
                let until = now.generation().saturating_sub(LOOK) as i64;
                for stream in &mut streams {
                    stream.drop_returns(&scene, budget)?;
                }
                return Ok(Self {
                    streams,
                    scene,
                    until,
                });
            }
            let inside = now.cells().try_inside(area, budget)?;
            ships = analyser.ships_in(&now.with_cells(inside))?;
            universe.step_with(LOOK, budget.progress())?;
        }
    }
}

impl Stream {
    /// In a loop or on a torus the same ships come again and again, but a part gets each only once.
    fn drop_returns(&mut self, scene: &Pattern, budget: &Budget) -> Result<(), SearchError> {
        let mut run = Timetable::new(scene, budget);
        for (place, &(time, lag)) in self
            .sightings
            .iter()
            .enumerate()
            .take_while(|_| self.sightings.len() > 1)
        {
            run.take_out(time, self.ship.cells_after(time - lag));
            if run.cells_at(time)?.is_none() {
                let real = &self.sightings[..place];
                self.lags
                    .retain(|lag| real.is_empty() || real.iter().any(|(_, own)| own == lag));
                break;
            }
        }
        Ok(())
    }

    /// The lags of the ships that are still to make contact, if the known one does at this time.
    pub(super) fn lags_from(&self, contact: i64) -> &[i64] {
        &self.lags[self.lags.partition_point(|lag| contact + lag < 0)..]
    }

    /// The generations from one ship to the next, each once.
    pub(super) fn gaps(&self) -> Vec<i64> {
        let mut gaps = Vec::from_iter(
            self.lags
                .array_windows()
                .map(|[earlier, later]| later - earlier),
        );
        gaps.sort_unstable();
        gaps.dedup();
        gaps
    }

    /// Whether it seems to have no more ships than those that are known.
    pub(super) fn is_finite(&self, traffic: &Traffic) -> bool {
        let (last, widest) = (
            self.lags[self.lags.len() - 1],
            self.gaps().last().copied().unwrap_or(0),
        );
        self.stretch.0 + last + widest < traffic.until
    }
}

fn add(object: &Object, streams: &mut Vec<Stream>) {
    let Some(lane) = Lane::of(object) else { return };
    let (ship, seen) = (object.counted_from_zero(), object.generation() as i64);
    for stream in streams.iter_mut() {
        if let Some(lag) = lane
            .lag_behind(stream.lane)
            .and_then(|lag| i64::try_from(lag).ok())
        {
            if let Err(place) = stream.lags.binary_search(&lag) {
                stream.lags.insert(place, lag);
                stream.sightings.push((seen + LOOK as i64, lag));
            }
            let (from, to) = stream.stretch;
            stream.stretch = (from.min(seen - lag), to.max(seen - lag + LOOK as i64));
            return;
        }
    }
    if streams.len() < MOST_STREAMS {
        streams.push(Stream {
            ship,
            stretch: (seen, seen + LOOK as i64),
            lane,
            lags: vec![0],
            sightings: vec![(seen + LOOK as i64, 0)],
        });
    }
}
