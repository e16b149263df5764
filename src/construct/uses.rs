//! What a pattern is good for as a part.

use super::cells::cells_of;
use crate::analysis::index::{Role, Summary};
use crate::analysis::{Analyser, Kind, Object, among_walls};
use crate::grid::{Budget, Cell, Rect, StepError};
use crate::library::Library;
use crate::pattern::{CellSet, Pattern};
use crate::rule::Rule;
use crate::search::SearchError;
use crate::search::collide::{Collider, Collision, Signal, Wanted, object_in};

/// A pattern of more cells than this is not looked through for a signal.
const MOST_CELLS: u128 = 2000;

/// What repeats in a pattern, and the signal in it. A file often shows a part at work: with gliders on their way,
/// which are run out, or with a Herschel in it, which is taken out.
pub(super) fn held_in(
    pattern: &Pattern,
    budget: &Budget,
) -> Result<Option<(Object, bool, Option<Signal>)>, SearchError> {
    let repeating = |pattern: &Pattern| match object_in(pattern, Analyser::DEFAULT_BUDGET, budget) {
        Err(SearchError::NotPeriodic(_) | SearchError::TooLarge) => Ok(None),
        found => found.map(Some),
    };
    let whole = repeating(pattern)?;
    if matches!(whole, Some((_, false))) || pattern.cells().population() > MOST_CELLS {
        return Ok(whole.map(|(object, had_ships)| (object, had_ships, None)));
    }
    let cells: Vec<Cell> = pattern.cells().iter().collect();
    let signals = Signal::all_in(&cells, 0);
    let taken = CellSet::try_from_cells(signals.iter().flat_map(|signal| signal.cells()), budget)?;
    let rest = among_walls(pattern, pattern.cells().try_difference(&taken, budget)?);
    let mut bare = if signals.is_empty() || rest.cells().is_empty() {
        None
    } else {
        repeating(&rest)?
    };
    if whole.is_none() && bare.is_none() {
        // The glider that shows a converter at work would wreck it in the end.
        let ships = cells_of(&Analyser::new().within(budget).ships_in(&rest)?, budget)?;
        let rest = among_walls(pattern, rest.cells().try_difference(&ships, budget)?);
        bare = if ships.is_empty() || rest.cells().is_empty() {
            None
        } else {
            repeating(&rest)?
        };
    }
    Ok(match bare {
        Some((object, _)) => Some((
            object,
            true,
            signals.first().copied().filter(|_| signals.len() == 1),
        )),
        None => whole.map(|(object, had_ships)| (object, had_ships, None)),
    })
}

/// As `held_in`, for something that stays put.
pub(super) fn part_in(
    pattern: &Pattern,
    budget: &Budget,
) -> Result<Option<(Object, Option<Signal>)>, SearchError> {
    let held = held_in(pattern, budget)?.filter(|(object, ..)| !object.velocity().is_moving());
    Ok(held.map(|(object, _, signal)| (object, signal)))
}

/// The collisions that the part survives. If none sends anything on, those that need several ships
/// or give a signal are looked for too.
pub(super) fn survived_by(
    part: &Object,
    ship: &Object,
    collider: &Collider,
) -> Result<Vec<Collision>, SearchError> {
    /// A quinti-Snark needs five.
    const MOST_SHIPS: u32 = 6;
    const LONGEST_PERIOD: i64 = 16;
    let (mut collisions, _) = collider.all(part, ship, &Wanted::SURVIVED)?;
    if collisions
        .iter()
        .all(|collision| collision.leaving.is_empty())
        && part.period() <= LONGEST_PERIOD
    {
        let (series, _) = collider.all(
            part,
            ship,
            &Wanted {
                ships: MOST_SHIPS,
                ..Wanted::SURVIVED
            },
        )?;
        collisions.extend(series.into_iter().filter(|collision| collision.ships > 1));
        for mut conversion in collider.conversions(part, ship)? {
            conversion.repeat_time = conversion.least_spacing(&collider.budget)?;
            collisions.push(conversion);
        }
    }
    Ok(collisions)
}

/// What an entry of a library does to gliders. Only a small part is tried.
pub fn roles_of(
    pattern: &Pattern,
    summary: &Summary,
    budget: &Budget,
) -> Result<Vec<Role>, StepError> {
    const MOST_CELLS_TRIED: u128 = 250;
    const MOST_SHOTS: u128 = 30_000;
    // A file that shows a part at work settles, and a converter's then wrecks it.
    let may_be_part = matches!(
        summary.kind(),
        Kind::StillLife | Kind::Oscillator | Kind::Settles
    );
    if !may_be_part
        || !pattern.rule().is_like_life()
        || pattern.cells().population() > MOST_CELLS_TRIED
        || pattern.topology().is_bounded()
    {
        return Ok(Vec::new());
    }
    let collisions = || {
        let Cell { x, y } = pattern
            .cells()
            .bounds()
            .map(Rect::top_left)
            .unwrap_or_default();
        let near_origin = pattern.clone().with_map(pattern.map().translated(-x, -y)?);
        match part_in(&near_origin, budget)?.zip(glider_in(pattern.rule(), budget)?) {
            Some(((part, _), glider)) => survived_by(
                &part,
                &glider,
                &Collider::new(pattern.rule(), budget)?.with_most_shots(MOST_SHOTS),
            ),
            None => Ok(Vec::new()),
        }
    };
    let collisions = collisions();
    budget.yield_point()?;
    let mut roles = Vec::from_iter(collisions.iter().flatten().map(role_of));
    roles.sort();
    roles.dedup();
    Ok(roles)
}

fn role_of(collision: &Collision) -> Role {
    let converts = collision.signal.is_some()
        || collision
            .leaving
            .iter()
            .any(|ship| ship.key() != collision.ship.key());
    let (period, turns) = (collision.target.velocity().period(), collision.angles());
    Role {
        turns,
        converts,
        ships: collision.ships,
        period,
        repeat_time: collision.repeat_time,
    }
}

/// Whether a route or a gun could use an entry that has this summary.
pub fn is_of_use(summary: &Summary) -> bool {
    summary
        .roles()
        .iter()
        .any(|role| role.ships == 1 && !role.converts && !role.turns.is_empty())
}

/// Life's glider, if it flies in this rule.
pub(super) fn glider_in(rule: Rule, budget: &Budget) -> Result<Option<Object>, SearchError> {
    let glider = Library::presets()
        .require("glider")?
        .pattern()
        .clone()
        .with_rule(rule);
    match object_in(&glider, Analyser::DEFAULT_BUDGET, budget) {
        Ok((glider, false)) if glider.velocity().is_moving() => Ok(Some(glider)),
        Err(SearchError::Cancelled) => Err(SearchError::Cancelled),
        _ => Ok(None),
    }
}
