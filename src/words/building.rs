//! What a paste is, what it would do in a place, and why it would not.

use super::collisions::{effect, result};
use super::objects::{commonest, kind_of, why_unknown};
use super::text::{cells, sentence, shown};
use crate::analysis::names::Names;
use crate::analysis::{Identity, Kind, Species, Velocity};
use crate::construct::{Misfit, Offer, Outcome, Route, Subject};
use crate::number::counted;
use crate::pattern::CellSet;

const MOST_ROUTES_TOLD: usize = 4;

/// What a paste is called.
pub fn caption(subject: Subject, names: &Names) -> String {
    match subject {
        Subject::Known(kind, tag) => {
            (names.of(tag)).map_or(kind_of(kind).into(), |name| shown(&name.text))
        }
        Subject::TooLarge => "Too large for lanes".into(),
        Subject::TooChaotic => "Too chaotic for lanes".into(),
    }
}

fn noun(ship: &Species, names: &Names) -> String {
    names
        .of(ship)
        .map_or("ship".into(), |name| shown(&name.text).to_lowercase())
}

/// What a ship makes in a place, or what a part does there.
pub fn offer(offer: &Offer, names: &Names) -> String {
    let collision = &offer.fit.collision;
    let ship = || format!("the {}", noun(&collision.ship.species(), names));
    match offer.result {
        Some(_) => result(collision, names),
        None if offer.fit.is_blocked => format!("Sends {} into something else", ship()),
        None => sentence(&effect(collision, &ship())),
    }
}

/// How long an aimed ship takes to make its result.
pub fn flight(offer: &Offer) -> String {
    match offer.fit.collision.lifespan {
        Some(end) => format!("after {}", counted(end, "generation")),
        None => "it never settles".into(),
    }
}

/// Why a part does not fit a stream of these ships.
pub fn misfit((misfit, ship): &(Misfit, Species), names: &Names) -> String {
    let ship = noun(ship, names);
    let between = |spacing| format!("generations between {ship}s; this stream has {spacing}");
    match *misfit {
        Misfit::Fragile => format!("It does not survive any hit by a {ship}"),
        Misfit::TooSlow {
            repeat_time,
            spacing,
        } => format!("It needs {repeat_time} {}", between(spacing)),
        Misfit::OutOfStep { period, spacing } => {
            format!("It needs a multiple of {period} {}", between(spacing))
        }
        Misfit::TooLarge => "Too large to try every collision".into(),
        Misfit::Backfires => {
            format!("It takes a single {ship}, but what it sends back hits the next")
        }
        Misfit::Blocked => format!("The {ship}s that it sends on would run into something"),
        Misfit::NoRoom => "There is no room for it to work here".into(),
    }
}

/// What a preview shows.
pub fn outcome(outcome: &Outcome, ghost: &CellSet, names: &Names) -> String {
    let (survives, whole, routes) = match outcome {
        Outcome::Unjudged => return cells(ghost.population()),
        Outcome::Apart => return "Nothing collides".into(),
        Outcome::Meeting {
            survives,
            whole,
            routes,
        } => (survives, whole, routes),
    };
    let mut sentences = Vec::from_iter(survives.map(|survives| match survives {
        true => "The part survives".into(),
        false => "The part is destroyed".into(),
    }));
    sentences.push(describe(whole, names));
    let mut phrases = Vec::from_iter(routes.iter().take(MOST_ROUTES_TOLD).map(route));
    phrases.extend((routes.len() > MOST_ROUTES_TOLD).then(|| "and more".into()));
    sentences.extend((!phrases.is_empty()).then(|| sentence(&phrases.join("; "))));
    sentences.join(". ")
}

fn route((route, velocity): &(Route, Velocity)) -> String {
    let heading = velocity.heading().unwrap_or_default();
    match route {
        Route::StreamGoesOn => format!("the {heading} stream goes on"),
        Route::StreamEnds => format!("the {heading} stream ends"),
        Route::NewStream => format!("a new stream leaves to the {heading}"),
        Route::NewShip => format!("a ship leaves to the {heading}"),
    }
}

fn describe(identity: &Identity, names: &Names) -> String {
    let whole = |kind: Kind, velocity: Velocity| match kind {
        Kind::StillLife => "The whole is a still life".into(),
        Kind::Oscillator => format!("The whole is an oscillator of period {}", velocity.period()),
        kind => format!("The whole is a {kind} of period {}", velocity.period()),
    };
    match identity {
        Identity::Transient(fate) => {
            let after = counted(fate.lifespan(), "generation");
            match commonest(fate.census(), 3, names).join(", ") {
                leaves if leaves.is_empty() => format!("Everything dies after {after}"),
                leaves => format!("Settles after {after}: {leaves}"),
            }
        }
        Identity::Unknown(attempt) => why_unknown(attempt),
        Identity::Emitter(emitter) => whole(emitter.kind(), emitter.velocity()),
        Identity::Emitters(emitters) => {
            format!("The whole is {} that part", emitters.description())
        }
        Identity::Periodic(species) => whole(species.kind(), species.velocity()),
    }
}
