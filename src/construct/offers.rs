//! Where a floating part would work, and what a floating ship could make.

use std::sync::Arc;

use super::gunnery::{Battery, Shot, Target};
use super::part::{Fit, Misfit, Part};
use super::reactions::{collider, lanes_out};
use super::strip::Strip;
use super::traffic::Traffic;
use super::uses::held_in;
use crate::analysis::{Analyser, Emitter, Object, Sighting, Species, walls_of};
use crate::grid::{Budget, Cell, Rect};
use crate::pattern::{CellMap, CellSet, Orientation, Pattern, Placement};
use crate::search::SearchError;
use crate::search::collide::Conduit;
use crate::universe::advanced;

/// What never settles is pictured after so many generations.
const GLIMPSE: u64 = 600;

/// How near a ship has to be held to an object, and how far around any other paste streams are shown.
const AIMING_REACH: u64 = 14;
const WATCHING_REACH: u64 = 48;

/// A floating paste that can snap or be aimed.
pub enum Held {
    /// It repeats. Its cells lack any ships or signal that were only there to show it at work.
    Part(Part, Pattern),
    Gun(Battery),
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
    /// The same for the same use, wherever it is held.
    pub key: (usize, Orientation),
    pub effect: Effect,
    pub cells: CellMap,
    /// The paste gives those cells once it is placed so, and then run to this phase.
    pub placement: Placement,
    pub phase: u64,
    pub lanes: Vec<Strip>,
    /// What a ship makes there.
    pub result: Option<CellSet>,
}

/// What happens in a place.
pub enum Effect {
    /// A part takes a stream, or a ship hits an object.
    Collision(Fit),
    /// A part takes the signal of another.
    Joint(Conduit),
    Gunfire(Shot),
}

/// What has stopped the search for places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Scene,
    /// The collisions are too many.
    Shots,
    Trials,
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
    pub limit: Option<Limit>,
}

impl Held {
    /// The paste has the board's rule, and the cell (0, 0) is what the pointer holds.
    pub fn of(paste: &Pattern, budget: &Budget) -> Option<Self> {
        let (object, had_more, input) = held_in(paste, budget).ok()??;
        let cells = if had_more {
            object.pattern_with(0, [], budget).ok()?
        } else {
            paste.clone()
        };
        Some(Self::Part(
            Part {
                input,
                ..Part::new(object)
            },
            cells,
        ))
    }

    pub(super) fn of_gun(paste: &Pattern, gun: &Emitter, budget: &Budget) -> Option<Self> {
        Battery::of(paste, gun, budget).map(Self::Gun)
    }

    /// Whether it goes to a place that works without being asked.
    pub fn snaps(&self) -> bool {
        !matches!(self, Self::Part(part, _) if part.object().velocity().is_moving())
    }

    /// The part, or the ship of the gun.
    pub fn part(&self) -> &Part {
        match self {
            Self::Part(part, _) => part,
            Self::Gun(gun) => &gun.ship,
        }
    }
}

impl Offer {
    /// `ours` is the object of the `held` cells, where it is to go.
    fn of(
        key: (usize, Orientation),
        effect: Effect,
        (held, ours): (&Pattern, &Object),
        lanes: Vec<Strip>,
        budget: &Budget,
    ) -> Result<Self, SearchError> {
        let (phase, placement) = ours.pose(0);
        let (phase, shift) = (phase as u64, placement.shift());
        let oriented = held.map().try_oriented(placement.orientation(), budget)?;
        let cells = advanced(held.clone().with_map(oriented), phase, budget)?
            .translated(shift.x, shift.y)?;
        Ok(Self {
            key,
            effect,
            cells,
            placement,
            phase,
            lanes,
            result: None,
        })
    }

    fn of_fit(
        fit: Fit,
        held: &Pattern,
        is_ship: bool,
        budget: &Budget,
    ) -> Result<Self, SearchError> {
        let (collision, mut result) = (&fit.collision, None);
        let mut lanes = Vec::from_iter(lanes_out(collision, fit.contact_of_known_ship));
        if is_ship {
            let end = advanced(
                fit.before_contact().pattern(budget)?,
                collision.lifespan.unwrap_or(GLIMPSE),
                budget,
            )?;
            result = Some(end.live().clone());
            lanes.extend(Strip::along(&collision.ship, 0, Some(fit.contact)));
        }
        let ours = if is_ship {
            &collision.ship
        } else {
            &collision.target
        }
        .clone();
        Ok(Self {
            result,
            ..Self::of(
                fit.key,
                Effect::Collision(fit),
                (held, &ours),
                lanes,
                budget,
            )?
        })
    }

    fn of_joint(
        number: usize,
        joint: Conduit,
        held: &Pattern,
        budget: &Budget,
    ) -> Result<Self, SearchError> {
        let (ours, passage) = (joint.target.clone(), &joint.passage);
        let lanes = passage
            .leaving
            .iter()
            .filter_map(|ship| Strip::along(ship, joint.input.time(), None))
            .collect();
        Self::of(
            (usize::MAX - 1 - number, Orientation::Identity),
            Effect::Joint(joint),
            (held, &ours),
            lanes,
            budget,
        )
    }

    fn of_shot(shot: Shot) -> Self {
        let (ship, fired, contact) = &shot.flight;
        let mut lanes = Vec::from_iter(Strip::along(ship, *fired, Some(*contact)));
        if let Target::Part(collision) = &shot.target {
            lanes.extend(lanes_out(collision, *contact));
        }
        let Shot {
            key,
            placement,
            phase,
            ..
        } = shot;
        Self {
            key,
            cells: shot.cells.clone(),
            placement,
            phase,
            lanes,
            result: None,
            effect: Effect::Gunfire(shot),
        }
    }

    /// Whether it is taken only if the user asks for it.
    pub fn needs_asking(&self) -> bool {
        matches!(
            &self.effect,
            Effect::Gunfire(Shot {
                target: Target::Obstacle,
                ..
            })
        )
    }
}

/// The use of a part that lies in a scene, if it has one with a stream. The scene does not have its cells.
pub fn use_in_place(
    part: &CellSet,
    scene: &Pattern,
    budget: &Budget,
) -> Result<Option<Fit>, SearchError> {
    const MOST_CELLS: u128 = 2000;
    let Some(place) = part
        .bounds()
        .map(Rect::centre)
        .filter(|_| part.population() <= MOST_CELLS)
    else {
        return Ok(None);
    };
    let alone = Pattern::new(part.translated(-place.x, -place.y)?).with_rule(scene.rule());
    let Some((object, false, _)) =
        held_in(&alone, budget)?.filter(|(object, ..)| !object.velocity().is_moving())
    else {
        return Ok(None);
    };
    let part = Part::new(object);
    let traffic = Traffic::through(scene, part.surroundings(place), &budget.with_threads(1))?;
    part.fit_in_place(&traffic, place, &collider(scene, budget)?)
}

impl Offers {
    /// Returns whether there are any.
    fn add_joints(
        &mut self,
        joints: Vec<Conduit>,
        held: &Pattern,
        budget: &Budget,
    ) -> Result<bool, SearchError> {
        let is_joined = !joints.is_empty();
        for (number, joint) in joints.into_iter().enumerate() {
            self.all.push(Offer::of_joint(number, joint, held, budget)?);
        }
        Ok(is_joined)
    }
}

impl Holding {
    pub fn offers(&self, budget: &Budget) -> Result<Offers, SearchError> {
        let (scene, pointer) = (&self.scene.clone().with_generation(0), self.pointer);
        let area = match self.held.as_deref() {
            Some(held @ Held::Part(part, _)) if held.snaps() => part.surroundings(pointer),
            _ => Rect::from_corners(pointer, pointer).grown(WATCHING_REACH),
        };
        // Runs that are this small are not worth a second thread.
        let traffic = match Traffic::through(scene, area, &budget.with_threads(1)) {
            Err(SearchError::TooLarge) => {
                return Ok(Offers {
                    limit: self.held.as_ref().map(|_| Limit::Scene),
                    ..Offers::default()
                });
            }
            traffic => traffic?,
        };
        let lanes = traffic.streams.iter().filter_map(|stream| {
            Strip::along(&stream.ship, stream.stretch.0, Some(stream.stretch.1))
        });
        let mut offers = Offers {
            streams: lanes.collect(),
            ..Offers::default()
        };
        match self.add_places(scene, &traffic, &mut offers, budget) {
            Err(SearchError::TooLarge) => offers.limit = Some(Limit::Shots),
            outcome => outcome?,
        }
        let walls = walls_of(scene);
        for lane in offers
            .all
            .iter_mut()
            .flat_map(|offer| &mut offer.lanes)
            .filter(|lane| lane.length.is_none())
        {
            *lane = lane.up_to(&walls, budget)?;
        }
        Ok(offers)
    }

    fn add_places(
        &self,
        scene: &Pattern,
        traffic: &Traffic,
        offers: &mut Offers,
        budget: &Budget,
    ) -> Result<(), SearchError> {
        let (collider, pointer) = (collider(scene, budget)?, self.pointer);
        let (held, part, cells) = match self.held.as_deref() {
            None => return Ok(()),
            Some(Held::Gun(gun)) => {
                offers.all.extend(
                    gun.aim(scene, pointer, &collider)?
                        .into_iter()
                        .map(Offer::of_shot),
                );
                return Ok(());
            }
            Some(held @ Held::Part(part, cells)) => (held, part, cells),
        };
        // A signal that nothing takes yet wrecks its part, and there is no use in the streams of a wreck.
        if held.snaps()
            && offers.add_joints(part.attach_to(scene, pointer, &collider)?, cells, budget)?
        {
            offers.streams.clear();
            return Ok(());
        }
        offers.target = if held.snaps() {
            None
        } else {
            self.object(scene, budget)?
        };
        let fits = match &offers.target {
            Some(object) => part.aim_at(object, scene, pointer, &collider)?,
            None if held.snaps() => part.fit_to(traffic, pointer, &collider)?,
            None => return Ok(()),
        };
        // A conduit eats gliders too, but that is not what it is for.
        let is_joined = held.snaps()
            && offers.add_joints(
                part.attach_to_idle(scene, pointer, &collider)?,
                cells,
                budget,
            )?;
        if !is_joined {
            (offers.misfit, offers.limit) =
                (fits.misfit, fits.is_cut_short.then_some(Limit::Trials));
        }
        for fit in fits.all {
            offers
                .all
                .push(Offer::of_fit(fit, cells, !held.snaps(), budget)?);
        }
        Ok(())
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
