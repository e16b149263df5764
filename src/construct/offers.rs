//! Where a floating part would work, and what a floating ship could make.

use std::sync::Arc;

use super::part::{Fit, Misfit, Part};
use super::reactions::{collider, lanes_out};
use super::strip::Strip;
use super::traffic::Traffic;
use crate::analysis::{Analyser, Object, Sighting, Species, walls_of};
use crate::grid::{Budget, Cell, Rect};
use crate::pattern::{CellMap, CellSet, Pattern, Placement};
use crate::search::SearchError;
use crate::search::collide::object_in;
use crate::universe::advanced;

/// What never settles is pictured after so many generations.
const GLIMPSE: u64 = 600;

/// How near a ship has to be held to an object, and how far around any other paste streams are shown.
const AIMING_REACH: u64 = 14;
const WATCHING_REACH: u64 = 48;

/// A floating paste that repeats. Its cells lack any ships that were only there to show it at work.
pub struct Held {
    pub part: Part,
    cells: Pattern,
}

/// A paste at a place over a scene.
pub struct Holding {
    pub scene: Pattern,
    pub pointer: Cell,
    pub held: Option<Arc<Held>>,
    /// A cell of the object that a ship was last held near, and whether to stay with that.
    pub target: Option<(Cell, bool)>,
}

/// A place for the paste.
pub struct Offer {
    /// What happens there.
    pub fit: Fit,
    pub cells: CellMap,
    /// The paste gives those cells once it is placed so, and then run to this phase.
    pub placement: Placement,
    pub phase: u64,
    pub lanes: Vec<Strip>,
    /// What a ship makes there.
    pub result: Option<CellSet>,
}

#[derive(Default)]
pub struct Offers {
    /// Those of the ships that pass nearby.
    pub streams: Vec<Strip>,
    pub all: Vec<Offer>,
    /// Why the first is not taken unasked, and the ship that this is about.
    pub misfit: Option<(Misfit, Species)>,
    /// For a ship: the object that it is near.
    pub target: Option<Object>,
}

impl Held {
    /// The paste has the board's rule, and the cell (0, 0) is what the pointer holds.
    pub fn of(paste: &Pattern, budget: &Budget) -> Option<Self> {
        let (object, had_ships) = object_in(paste, Analyser::DEFAULT_BUDGET, budget).ok()?;
        let cells = match had_ships {
            true => object.pattern_with(0, [], budget).ok()?,
            false => paste.clone(),
        };
        let part = Part::new(object);
        Some(Self { part, cells })
    }

    fn is_ship(&self) -> bool {
        self.part.object().velocity().is_moving()
    }

    fn offer(&self, fit: Fit, walls: &CellSet, budget: &Budget) -> Result<Offer, SearchError> {
        let collision = &fit.collision;
        let ours = if self.is_ship() {
            &collision.ship
        } else {
            &collision.target
        };
        let (phase, placement) = ours.pose(0);
        let (phase, shift) = (phase as u64, placement.shift());
        let oriented = self
            .cells
            .map()
            .try_oriented(placement.orientation(), budget)?;
        let cells = advanced(self.cells.clone().with_map(oriented), phase, budget)?;
        let lanes = lanes_out(collision, fit.contact).map(|lane| lane.up_to(walls, budget));
        let (mut lanes, mut result) = (lanes.collect::<Result<Vec<_>, _>>()?, None);
        if self.is_ship() {
            let start = fit.before_contact().pattern(budget)?;
            let end = advanced(start, collision.lifespan.unwrap_or(GLIMPSE), budget)?;
            result = Some(end.live().clone());
            lanes.extend(Strip::along(&collision.ship, 0, Some(fit.contact)));
        }
        let cells = cells.translated(shift.x, shift.y)?;
        Ok(Offer {
            fit,
            cells,
            placement,
            phase,
            lanes,
            result,
        })
    }
}

impl Holding {
    pub fn offers(&self, budget: &Budget) -> Result<Offers, SearchError> {
        let (scene, pointer) = (&self.scene.clone().with_generation(0), self.pointer);
        let held = self.held.as_deref();
        let area = match held.filter(|held| !held.is_ship()) {
            Some(held) => held.part.surroundings(pointer),
            None => Rect::from_corners(pointer, pointer).grown(WATCHING_REACH),
        };
        // Runs that are this small are not worth a second thread.
        let traffic = Traffic::through(scene, area, &budget.with_threads(1))?;
        let lanes = (traffic.streams.iter()).filter_map(|stream| {
            Strip::along(&stream.ship, stream.stretch.0, Some(stream.stretch.1))
        });
        let mut offers = Offers {
            streams: lanes.collect(),
            ..Offers::default()
        };
        let Some(held) = held else {
            return Ok(offers);
        };
        let collider = collider(scene, budget);
        let fits = if !held.is_ship() {
            held.part.fit_to(&traffic, pointer, &collider)
        } else if let Some(object) = self.object(scene, budget)? {
            let fits = held.part.aim_at(&object, scene, pointer, &collider);
            offers.target = Some(object);
            fits
        } else {
            return Ok(offers);
        };
        let fits = match fits {
            Err(SearchError::TooLarge) => {
                offers.misfit = Some((Misfit::TooLarge, held.part.object().species()));
                return Ok(offers);
            }
            fits => fits?,
        };
        let walls = walls_of(scene);
        offers.misfit = fits.misfit;
        for fit in fits.all {
            offers.all.push(held.offer(fit, &walls, budget)?);
        }
        Ok(offers)
    }

    /// The last target stays until there is another, so that the pointer can go to its list.
    fn object(&self, scene: &Pattern, budget: &Budget) -> Result<Option<Object>, SearchError> {
        let is_kept = self.target.is_some_and(|(_, is_kept)| is_kept);
        let near = (!is_kept).then_some((self.pointer, AIMING_REACH));
        for (place, reach) in near
            .into_iter()
            .chain(self.target.map(|(cell, _)| (cell, 2)))
        {
            if let Some(Sighting::Object(object)) = Analyser::new()
                .within(&budget.with_threads(1))
                .object_at(scene, place, reach)?
                && object.is_free()
            {
                return Ok(Some(object));
            }
        }
        Ok(None)
    }
}
