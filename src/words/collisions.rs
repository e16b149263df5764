//! What a collision does, and what it leaves.

use super::objects::{LONGEST_CODE_SHOWN, kind_of_code};
use super::text::shown;
use crate::analysis::names::Names;
use crate::analysis::{Object, Species};
use crate::number::counted;
use crate::search::collide::{Collision, Count, Signal};

/// What a target that survives does to `ship`, which is a phrase such as "it" or "the glider".
pub fn effect(collision: &Collision, ship: &str, names: &Names) -> String {
    let colour = match collision.keeps_colour() {
        Some(true) => ", keeping its colour",
        Some(false) => ", changing its colour",
        None => "",
    };
    let (ships, own) = (collision.ships, noun(&collision.ship.species(), names));
    let share = |count: usize| {
        format!(
            "{count} {} of every {ships}",
            if count == 1 {
                own.clone()
            } else {
                format!("{own}s")
            }
        )
    };
    let is_converted = collision
        .leaving
        .iter()
        .any(|it| it.key() != collision.ship.key());
    let (angles, ship) = (
        collision.angles(),
        if ships > 1 {
            &share(collision.leaving.len())
        } else {
            ship
        },
    );
    let list = Vec::from_iter(angles.iter().map(|angle| format!("{angle}°"))).join(", ");
    match angles[..] {
        _ if is_converted || collision.signal.is_some() => {
            let ship = if ships > 1 {
                &format!("{ships} {own}s")
            } else {
                ship
            };
            let at = if angles.is_empty() {
                String::new()
            } else {
                format!(", at {list}")
            };
            format!(
                "turns {ship} into {}{at}",
                products(collision.signal, &collision.leaving, names)
            )
        }
        [] if ships > 1 => format!("eats {ships} {own}s"),
        [] => format!("eats {ship}"),
        [0, ..] if angles.iter().all(|&angle| angle == 0) && (ships > 1 || angles.len() == 1) => {
            format!("lets {ship} go on{colour}")
        }
        [angle] => format!("turns {ship} {angle}°{colour}"),
        _ if ships > 1 => format!("sends on {ship}, at {list}"),
        _ => format!("makes {} of {ship}, at {list}", angles.len()),
    }
}

/// What a ship is called within a sentence.
pub(super) fn noun(ship: &Species, names: &Names) -> String {
    names
        .of(ship)
        .map_or("ship".into(), |name| shown(&name.text).to_lowercase())
}

/// Such as "a Herschel and 2 gliders".
pub(super) fn products(signal: Option<Signal>, ships: &[Object], names: &Names) -> String {
    let mut nouns = Vec::from_iter(ships.iter().map(|ship| noun(&ship.species(), names)));
    nouns.sort();
    let one = |noun: &str| {
        format!(
            "{} {noun}",
            if noun.starts_with(['a', 'e', 'i', 'o', 'u', 'R']) {
                "an"
            } else {
                "a"
            }
        )
    };
    let ships = nouns.chunk_by(|a, b| a == b).map(|alike| {
        if alike.len() == 1 {
            one(&alike[0])
        } else {
            counted(alike.len(), &alike[0])
        }
    });
    Vec::from_iter(
        signal
            .map(|signal| one(signal.kind.name()))
            .into_iter()
            .chain(ships),
    )
    .join(" and ")
}

/// What it leaves, such as "4 × Beehive, Glider".
pub fn result(collision: &Collision, names: &Names) -> String {
    let words = |objects: Count| {
        let (code, count) = (objects.apgcode, objects.count);
        let name = match objects.name {
            Some(name) => shown(&name),
            None if code.starts_with('x') && code.len() <= LONGEST_CODE_SHOWN => code,
            None => kind_of_code(&code),
        };
        if count == 1 {
            name
        } else {
            format!("{count} × {name}")
        }
    };
    match Vec::from_iter(collision.named_objects(names).into_iter().map(words)) {
        list if list.is_empty() => "Nothing".into(),
        list => list.join(", "),
    }
}
