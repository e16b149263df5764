//! What a part does to a glider, and the lanes of a collision.

use anyhow::Result;

use super::body::Lane;
use super::tools::Tools;
use crate::analysis::{Velocity, walls_of};
use crate::library::Library;
use crate::number::grouped;
use crate::search::collide::{Collider, Collision, Track, Wanted};
use crate::universe::advanced;
use crate::viewer::words::sentence;
use crate::{Pattern, Rect};

/// A few seconds of work.
const MOST_SHOTS: u128 = 100_000;

/// The lane into a part is drawn from so many generations before the contact.
const LEAD_IN: i64 = 160;

/// No reaction of a part that is small enough to try goes farther from its corner.
const REACH_OF_WALLS: u64 = 1 << 16;

const MOST_REACTIONS: usize = 3;
const MOST_LANES: usize = 4;

/// What a part does to a glider.
#[derive(Default)]
pub struct Reactions {
    pub facts: Vec<(&'static str, String)>,
    pub lanes: Vec<Lane>,
}

pub(super) fn lanes_out(collision: &Collision, contact: i64) -> impl Iterator<Item = Lane> {
    let ships = collision.leaving.iter().take(MOST_LANES);
    ships.filter_map(move |ship| {
        // A ship's lane begins where it comes nearest to the place of the contact.
        let place = collision.ship.bounds(contact);
        let times = (contact - 4 * LEAD_IN..contact + 4 * LEAD_IN).step_by(4);
        let away = |&time: &i64| {
            let (at, place) = (ship.bounds(time).centre(), place.centre());
            at.x.abs_diff(place.x)
                .saturating_pow(2)
                .saturating_add(at.y.abs_diff(place.y).saturating_pow(2))
        };
        Lane::along(ship, times.min_by_key(away)?, None)
    })
}

pub(super) fn collider(pattern: &Pattern, tools: &Tools) -> Collider {
    Collider::new(pattern.rule(), &tools.budget).with_most_shots(MOST_SHOTS)
}

/// What the pattern, which repeats with this velocity and stays put, does to a glider. A reaction
/// that its walls would change is left out.
pub fn reactions(pattern: &Pattern, velocity: Velocity, tools: &Tools) -> Result<Reactions> {
    let glider = Library::presets()
        .require("glider")?
        .pattern()
        .clone()
        .with_rule(pattern.rule());
    let mut reactions = Reactions::default();
    let glider = match Track::in_pattern(&glider, &tools.analyser(), &tools.budget) {
        Ok((glider, false)) if glider.velocity().is_moving() => glider,
        _ => return Ok(reactions),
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
        && advanced(near_origin.clone(), velocity.period(), &tools.budget)?.live()
            != near_origin.cells()
    {
        return Ok(reactions);
    }
    let part = Track::of(&near_origin, velocity, &tools.budget)?;
    let near = Rect::from_corners(corner, corner).grown(REACH_OF_WALLS);
    let (collider, near) = (
        collider(pattern, tools),
        walls.inside(near).translated(-corner.x, -corner.y)?,
    );
    let mut survived = Vec::new();
    for collision in collider.all(&part, &glider, &Wanted::SURVIVED)?.0 {
        if collider.is_untouched_by(&collision, &near, LEAD_IN)? {
            survived.push(collision);
        }
    }
    survived.sort_by_key(|it| (it.leaving.is_empty(), it.repeat_time.unwrap_or(u64::MAX)));

    let mut told = Vec::new();
    for collision in &survived {
        let effect = sentence(&collision.effect());
        if told.len() < MOST_REACTIONS && !told.contains(&effect) {
            reactions.facts.push(("A glider", effect.clone()));
            let repeat = collision
                .repeat_time
                .map(|time| format!("Repeat time {}", grouped(time)));
            reactions.facts.extend(repeat.map(|repeat| ("", repeat)));
            told.push(effect);
        }
    }
    // The lanes of a reflector are not crowded by those on which it merely eats.
    let is_reflector = survived
        .first()
        .is_some_and(|best| !best.leaving.is_empty());
    for collision in survived
        .iter()
        .filter(|it| it.leaving.is_empty() != is_reflector)
        .take(MOST_LANES)
    {
        let lanes = Lane::along(&collision.ship, -LEAD_IN, Some(0))
            .into_iter()
            .chain(lanes_out(collision, 0));
        for lane in lanes.filter_map(|lane| lane.translated(corner.x, corner.y)) {
            // The way in has been run, and so is known to be clear.
            let is_way_out = lane.length.is_none();
            reactions.lanes.push(if is_way_out {
                lane.up_to(&walls, &tools.budget)?
            } else {
                lane
            });
        }
    }
    Ok(reactions)
}
