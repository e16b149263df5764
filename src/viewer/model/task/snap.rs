//! Where a floating part would work, and what a floating ship could make.

use std::sync::Arc;

use anyhow::Result;

use super::body::Lane;
use super::card::{name_of, shown};
use super::reactions::{collider, lanes_out};
use super::tools::Tools;
use crate::analysis::{Object, Sighting, walls_of};
use crate::number::counted;
use crate::search::SearchError;
use crate::search::collide::{Fit, Misfit, Part, Track, Traffic};
use crate::universe::advanced;
use crate::viewer::words::sentence;
use crate::{Cell, CellMap, CellSet, Orientation, Pattern, Rect};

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
    pub key: (usize, Orientation),
    pub cells: CellMap,
    /// How the paste is turned about the origin, and then shifted, to give them.
    pub pose: (Orientation, Cell),
    /// The generations by which they are ahead of the paste.
    pub phase: u64,
    pub words: String,
    pub lanes: Vec<Lane>,
    /// What a ship makes there, and after how long.
    pub result: Option<(CellSet, String)>,
}

#[derive(Default)]
pub struct Offers {
    /// Those of the ships that pass nearby.
    pub streams: Vec<Lane>,
    pub all: Vec<Offer>,
    /// Why the first is not taken unasked.
    pub misfit: Option<String>,
    /// For a ship: a cell of the object that it is near, and the name of that.
    pub target: Option<(Cell, String)>,
}

impl Held {
    /// The paste has the board's rule, and the cell (0, 0) is what the pointer holds.
    pub fn of(paste: &Pattern, tools: &Tools) -> Option<Self> {
        let (track, had_ships) = Track::in_pattern(paste, &tools.analyser(), &tools.budget).ok()?;
        let cells = match had_ships {
            true => track
                .pattern_with(0, [], paste.rule(), &tools.budget)
                .ok()?,
            false => paste.clone(),
        };
        let part = Part::new(track);
        Some(Self { part, cells })
    }

    fn is_ship(&self) -> bool {
        self.part.track().velocity().is_moving()
    }

    fn offer(&self, fit: &Fit, walls: &CellSet, tools: &Tools) -> Result<Offer> {
        let (collision, other) = (&fit.collision, noun(fit.other.as_deref()));
        let ours = if self.is_ship() {
            &collision.ship
        } else {
            &collision.target
        };
        let (turn, phase, shift) = ours.pose(0);
        let turned = self.cells.map().try_oriented(turn, &tools.budget)?;
        let cells = advanced(self.cells.clone().with_map(turned), phase, &tools.budget)?;
        let mut offer = Offer {
            key: fit.key,
            phase,
            pose: (turn, shift),
            cells: cells.translated(shift.x, shift.y)?,
            words: match fit.is_blocked {
                true => format!("Sends the {other} into something else"),
                false => {
                    sentence(&(collision.effect()).replacen(" it", &format!(" the {other}"), 1))
                }
            },
            lanes: (lanes_out(collision, fit.contact).map(|lane| lane.up_to(walls, &tools.budget)))
                .collect::<Result<_, _>>()?,
            result: None,
        };
        if self.is_ship() {
            let (start, end) = (
                fit.before_contact().pattern(&tools.budget)?,
                collision.lifespan,
            );
            let time = match end {
                Some(end) => format!("after {}", counted(end, "generation")),
                None => "it never settles".into(),
            };
            let end = advanced(start, end.unwrap_or(GLIMPSE), &tools.budget)?;
            (offer.words, offer.result) = (collision.result(), Some((end.live().clone(), time)));
            offer
                .lanes
                .extend(Lane::along(&collision.ship, 0, Some(fit.contact)));
        }
        Ok(offer)
    }
}

fn noun(name: Option<&str>) -> String {
    name.map_or("ship".into(), |name| shown(name).to_lowercase())
}

impl Holding {
    pub fn offers(&self, tools: &Tools) -> Result<Offers> {
        let (scene, pointer) = (&self.scene.clone().with_generation(0), self.pointer);
        let held = self.held.as_deref();
        let area = match held.filter(|held| !held.is_ship()) {
            Some(held) => held.part.surroundings(pointer),
            None => Rect::from_corners(pointer, pointer).grown(WATCHING_REACH),
        };
        // Runs that are this small are not worth a second thread.
        let traffic = Traffic::through(scene, area, &tools.modest().budget)?;
        let lanes = (traffic.streams.iter()).filter_map(|stream| {
            Lane::along(&stream.ship, stream.stretch.0, Some(stream.stretch.1))
        });
        let mut offers = Offers {
            streams: lanes.collect(),
            ..Offers::default()
        };
        let Some(held) = held else {
            return Ok(offers);
        };
        let collider = collider(scene, tools);
        let fits = if !held.is_ship() {
            held.part.fit_to(&traffic, pointer, &collider)
        } else if let Some(object) = self.object(scene, tools)? {
            let cell = object.cells().iter().next().unwrap_or(pointer);
            offers.target = Some((cell, name_of(&object.species(), &tools.names)));
            held.part.aim_at(&object, scene, pointer, &collider)
        } else {
            return Ok(offers);
        };
        match fits {
            Err(SearchError::TooLarge) => {
                offers.misfit = Some("Too large to try every collision".into())
            }
            fits => {
                let (fits, walls) = (fits?, walls_of(scene));
                offers.misfit = fits
                    .misfit
                    .map(|(misfit, ship)| why(misfit, &noun(ship.as_deref())));
                offers.all = fits
                    .all
                    .iter()
                    .map(|fit| held.offer(fit, &walls, tools))
                    .collect::<Result<_>>()?;
            }
        }
        Ok(offers)
    }

    /// The last target stays until there is another, so that the pointer can go to its list.
    fn object(&self, scene: &Pattern, tools: &Tools) -> Result<Option<Object>> {
        let is_kept = self.target.is_some_and(|(_, is_kept)| is_kept);
        let near = (!is_kept).then_some((self.pointer, AIMING_REACH));
        for (place, reach) in near
            .into_iter()
            .chain(self.target.map(|(cell, _)| (cell, 2)))
        {
            if let Some(Sighting::Object(object)) =
                tools.modest().analyser().object_at(scene, place, reach)?
                && object.is_free()
            {
                return Ok(Some(object));
            }
        }
        Ok(None)
    }
}

fn why(misfit: Misfit, ship: &str) -> String {
    match misfit {
        Misfit::Fragile => format!("It does not survive any hit by a {ship}"),
        Misfit::TooSlow(needed, gap) => {
            format!("It needs {needed} generations between {ship}s; this stream has {gap}")
        }
        Misfit::OutOfStep(period, gap) => {
            format!(
                "It needs a multiple of {period} generations between {ship}s; this stream has {gap}"
            )
        }
        Misfit::Backfires => {
            format!("It takes a single {ship}, but what it sends back hits the next")
        }
        Misfit::Blocked => format!("The {ship}s that it sends on would run into something"),
        Misfit::NoRoom => "There is no room for it to work here".into(),
    }
}
