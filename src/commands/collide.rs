//! `collide`

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::front::Front;
use crate::analysis::Analyser;
use crate::analysis::names::Names;
use crate::format::{self, Format};
use crate::library::Entry;
use crate::search::SearchError;
use crate::search::collide::{Collider, Collision, Count, Wanted, object_in};
use crate::{Budget, Pattern, Rect};

/// The most ships that may come down one lane.
pub const MOST_SHIPS: u32 = 64;

/// The collisions that are wanted and leave the product, if there is one, and the number of all.
pub fn collide(
    [target, ship]: [&Entry; 2],
    product: Option<Pattern>,
    wanted: Wanted,
    budget: &Budget,
    front: &dyn Front,
) -> Result<(Vec<Collision>, usize)> {
    let with = front.option("--with");
    ensure!(
        !target.pattern().topology().is_bounded(),
        "collisions are on the unbounded plane; add {}",
        front.option("--bounded none")
    );
    ensure!(
        !ship.pattern().map().has_walls(),
        "{} has walls, which cannot fly with it; {with} names a spaceship alone",
        ship.name()
    );
    let rule = target.pattern().rule();
    let object_of = |entry: &Entry| {
        let corner = entry
            .pattern()
            .cells()
            .bounds()
            .map(Rect::top_left)
            .unwrap_or_default();
        let map = entry.pattern().map().translated(-corner.x, -corner.y)?;
        object_in(
            &Pattern::default().with_map(map).with_rule(rule),
            Analyser::DEFAULT_BUDGET,
            budget,
        )
    };
    let (aim, had_ships) =
        object_of(target).with_context(|| format!("cannot fire at {}", target.name()))?;
    if had_ships {
        front.note("the target is what stays once the ships in the pattern have gone");
    }
    let shot = match object_of(ship) {
        Ok((shot, false)) if shot.velocity().is_moving() => shot,
        Ok(_) | Err(SearchError::NotPeriodic(_)) => {
            bail!(
                "{} is no spaceship in {rule}; {with} names one that is",
                ship.name()
            )
        }
        Err(error) => return Err(error).with_context(|| format!("cannot fire {}", ship.name())),
    };
    let collider = Collider::new(rule, budget)?;
    let makes = product
        .map(|pattern| collider.objects_of(&pattern))
        .transpose()?;
    Ok(collider.all(&aim, &shot, &Wanted { makes, ..wanted })?)
}

pub fn are_all_named(collisions: &[Collision], names: &Names) -> bool {
    let mut objects = collisions.iter().flat_map(|it| it.named_objects(names));
    objects.all(|count| count.name.is_some())
}

#[derive(Serialize)]
pub struct Report {
    rle: String,
    lifespan: Option<u64>,
    objects: Vec<Count>,
    survives: bool,
    ships: u32,
    turns: Vec<u32>,
    repeat_time: Option<u64>,
}

impl Report {
    pub fn of(collision: &Collision, names: &Names, budget: &Budget) -> Result<Self> {
        let pattern = collision.pattern(budget)?;
        let text = format::to_text(&pattern, Format::Rle, usize::MAX)?;
        // The position and the generation say nothing.
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        Ok(Self {
            rle: lines.collect::<Vec<_>>().join("\n"),
            lifespan: collision.lifespan,
            objects: collision.named_objects(names),
            survives: collision.survives,
            ships: collision.ships,
            turns: collision.angles(),
            repeat_time: collision.repeat_time,
        })
    }
}
