//! What a part does to a glider, and the lanes of a collision.

use super::part::Fit;
use super::strip::Strip;
use super::trial::is_untouched_by;
use super::uses::{glider_in, survived_by};
use crate::analysis::{Velocity, walls_of};
use crate::grid::{Budget, Rect};
use crate::pattern::Pattern;
use crate::search::SearchError;
use crate::search::collide::{Collider, Collision, object_of};
use crate::universe::advanced;

/// A few seconds of work.
const MOST_SHOTS: u128 = 100_000;

/// The lane into a part is drawn from so many generations before the contact.
const LEAD_IN: i64 = 160;

/// No reaction of a part that is small enough to try goes farther from its corner.
const REACH_OF_WALLS: u64 = 1 << 16;

const MOST_LANES: usize = 4;

/// What a part does to a glider.
#[derive(Default)]
pub struct Reactions {
    /// The hits that it survives. Those that send ships on come first, and the quickest among them.
    pub survived: Vec<Collision>,
    pub lanes: Vec<Strip>,
}

pub(super) fn lanes_out(collision: &Collision, contact: i64) -> impl Iterator<Item = Strip> {
    let ships = collision.leaving.iter().take(MOST_LANES);
    ships.filter_map(move |ship| {
        // A ship's lane begins where it comes nearest to the place of the contact.
        let place = collision.ship.bounds_after(contact);
        let times = (contact - 4 * LEAD_IN..contact + 4 * LEAD_IN).step_by(4);
        let away = |&time: &i64| {
            let (at, place) = (ship.bounds_after(time).centre(), place.centre());
            at.x.abs_diff(place.x)
                .saturating_pow(2)
                .saturating_add(at.y.abs_diff(place.y).saturating_pow(2))
        };
        Strip::along(ship, times.min_by_key(away)?, None)
    })
}

/// The way in, and the ways out.
fn lanes_of(collision: &Collision, contact: i64) -> impl Iterator<Item = Strip> {
    Strip::along(&collision.ship, contact - LEAD_IN, Some(contact))
        .into_iter()
        .chain(lanes_out(collision, contact))
}

impl Fit {
    /// The way in, and the ways out.
    pub fn lanes(&self) -> Vec<Strip> {
        lanes_of(&self.collision, self.contact_of_known_ship).collect()
    }
}

pub(super) fn collider(pattern: &Pattern, budget: &Budget) -> Result<Collider, SearchError> {
    Ok(Collider::new(pattern.rule(), budget)?.with_most_shots(MOST_SHOTS))
}

/// What the pattern, which repeats with this velocity and stays put, does to a glider. A reaction
/// that its walls would change is left out.
pub fn reactions(
    pattern: &Pattern,
    velocity: Velocity,
    budget: &Budget,
) -> Result<Reactions, SearchError> {
    let mut reactions = Reactions::default();
    let Some(glider) = glider_in(pattern.rule(), budget)? else {
        return Ok(reactions);
    };
    let corner = pattern
        .cells()
        .bounds()
        .map(Rect::top_left)
        .unwrap_or_default();
    let near_origin = pattern
        .clone()
        .with_cells(pattern.cells().moved_to((0, 0))?);
    let walls = walls_of(pattern);
    if !walls.is_empty()
        && advanced(near_origin.clone(), velocity.period(), budget)?.live() != near_origin.cells()
    {
        return Ok(reactions);
    }
    let part = object_of(&near_origin, velocity, budget)?;
    let near = Rect::from_corners(corner, corner).grown(REACH_OF_WALLS);
    let collider = collider(pattern, budget)?;
    let near = walls.inside(near).translated(-corner.x, -corner.y)?;
    let mut survived = Vec::new();
    for collision in survived_by(&part, &glider, &collider)? {
        if is_untouched_by(&collision, &near, LEAD_IN, &collider)? {
            survived.push(collision);
        }
    }
    survived.sort_by_key(|it| (!it.sends_on(), it.ships, it.repeat_time.unwrap_or(u64::MAX)));

    // The lanes of a reflector are not crowded by those on which it merely eats.
    let is_reflector = survived.first().is_some_and(Collision::sends_on);
    for collision in survived
        .iter()
        .filter(|it| it.sends_on() == is_reflector)
        .take(MOST_LANES)
    {
        for lane in lanes_of(collision, 0).filter_map(|lane| lane.translated(corner.x, corner.y)) {
            // The way in has been run, and so is known to be clear.
            let is_way_out = lane.length.is_none();
            reactions.lanes.push(if is_way_out {
                lane.up_to(&walls, budget)?
            } else {
                lane
            });
        }
    }
    Ok(Reactions {
        survived,
        ..reactions
    })
}
