//! What a paste is, what it would do in a place, and why it would not.

use super::collisions::{effect, noun, products, result};
use super::editing::place;
use super::objects::{commonest, kind_of, name_of, why_unknown};
use super::text::{cells, sentence, shown};
use crate::analysis::names::Names;
use crate::analysis::{Identity, Kind, Object, Species, Velocity};
use crate::construct::{
    Difference, Effect, Ending, Exit, Fit, Fraction, Limit, Misfit, Offer, Outcome, Route, Subject,
    Target, line_of,
};
use crate::number::{counted, counted_in_parts, grouped};
use crate::pattern::CellSet;
use crate::search::collide::{Collision, Conduit};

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

/// What a ship makes in a place, or what a part or a gun does there.
pub fn offer(offer: &Offer, names: &Names) -> String {
    match &offer.effect {
        Effect::Collision(fit) if offer.result.is_some() => result(&fit.collision, names),
        Effect::Collision(fit) => use_of(fit, names),
        Effect::Joint(Conduit { input, passage, .. }) => {
            match products(passage.signal, &passage.leaving, names) {
                products if products.is_empty() => format!("Eats the {}", input.kind.name()),
                products => format!("Takes the {}, and gives {products}", input.kind.name()),
            }
        }
        Effect::Gunfire(shot) => match &shot.target {
            Target::Part(collision) => format!(
                "The part ahead {}",
                effect(collision, &the_ship(collision, names), names)
            ),
            Target::Obstacle => "Its first ship clears away what lies ahead".into(),
            Target::Stream => "Its ships and those of the stream cancel out".into(),
        },
    }
}

fn the_ship(collision: &Collision, names: &Names) -> String {
    format!("the {}", noun(&collision.ship.species(), names))
}

/// What a part does to a stream.
pub fn use_of(fit: &Fit, names: &Names) -> String {
    let ship = the_ship(&fit.collision, names);
    match (fit.loop_period, fit.is_blocked) {
        (Some(period), _) => format!("Closes a loop of period {}", grouped(period)),
        (None, true) => format!("Sends {ship} into something else"),
        (None, false) => sentence(&effect(&fit.collision, &ship, names)),
    }
}

/// More about a place, as headings and values. A heading is empty where a list goes on.
pub fn facts_of_offer(offer: &Offer, names: &Names) -> Vec<(&'static str, String)> {
    match &offer.effect {
        Effect::Collision(fit) => facts_of_use(fit, names),
        Effect::Joint(Conduit { input, passage, .. }) => {
            let output = passage.signal.map(|signal| {
                let delay = counted(signal.time() - input.time(), "generation");
                [
                    (
                        "Out",
                        format!(
                            "{} at {}",
                            signal.kind.name(),
                            place(signal.bounds().top_left())
                        ),
                    ),
                    ("Delay", delay),
                ]
            });
            let input = (
                "In",
                format!(
                    "{} at {}",
                    input.kind.name(),
                    place(input.bounds().top_left())
                ),
            );
            std::iter::once(input)
                .chain(output.into_iter().flatten())
                .collect()
        }
        Effect::Gunfire(shot) => vec![("Then", outcome(&shot.outcome, &CellSet::new(), names))],
    }
}

/// The lanes of a part, where its ships end up, its delay and the colour.
pub fn facts_of_use(
    Fit {
        collision, exits, ..
    }: &Fit,
    names: &Names,
) -> Vec<(&'static str, String)> {
    let mut facts = vec![("In", lane(&collision.ship, names))];
    facts.extend(collision.signal.map(|it| {
        (
            "Out",
            format!(
                "{} at {}. It needs a conduit.",
                it.kind.name(),
                place(it.bounds().top_left())
            ),
        )
    }));
    if exits.is_empty() {
        facts.extend(
            collision
                .leaving
                .iter()
                .take(MOST_ROUTES_TOLD)
                .map(|ship| ("Out", lane(ship, names))),
        );
    }
    for Exit { ship, ending } in exits.iter().take(MOST_ROUTES_TOLD) {
        let ending = match *ending {
            Ending::Free => "It gets away".into(),
            Ending::Edge => "It comes to the edge of the grid".into(),
            Ending::Taken(cell) => format!("What stands at {} takes it", place(cell)),
            Ending::Crash(Some(cell)) => format!("It crashes at {}", place(cell)),
            Ending::Crash(None) => "It runs into other ships".into(),
        };
        facts.extend([("Out", lane(ship, names)), ("", ending)]);
    }
    if let [only] = &collision.leaving[..] {
        let delay =
            Difference::between(&collision.ship, only).and_then(|difference| difference.time);
        facts.extend(delay.map(|delay| ("Delay", signed(delay, "generation"))));
    }
    facts.extend(
        collision
            .keeps_colour()
            .map(|keeps| ("Colour", if keeps { "Kept" } else { "Changed" }.into())),
    );
    facts.extend(
        collision
            .repeat_time
            .map(|time| ("Repeat", counted(time, "generation"))),
    );
    facts
}

/// Such as "Glider, south-east, on x − y = 4½".
fn lane(ship: &Object, names: &Names) -> String {
    let line = line_of(ship).map(|(name, value)| {
        format!(
            ", on {}\u{a0}=\u{a0}{}",
            name.replace(' ', "\u{a0}"),
            signed(value, "").trim_end_matches('s').trim_end()
        )
    });
    format!(
        "{}, {}{}",
        name_of(&ship.species(), names),
        ship.velocity().heading().unwrap_or_default(),
        line.unwrap_or_default()
    )
}

fn signed(amount: Fraction, unit: &str) -> String {
    let sign = if amount.numerator < 0 { "−" } else { "" };
    format!(
        "{sign}{}",
        counted_in_parts((amount.numerator.unsigned_abs(), amount.denominator), unit)
    )
}

/// How long an aimed ship takes to make its result.
pub fn flight(offer: &Offer) -> String {
    match &offer.effect {
        Effect::Collision(Fit {
            collision:
                Collision {
                    lifespan: Some(end),
                    ..
                },
            ..
        }) => format!("after {}", counted(end, "generation")),
        _ => "it never settles".into(),
    }
}

/// Why not every place was tried.
pub fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::Scene => "Nothing snaps on a board of more than 200,000 cells",
        Limit::Shots => {
            "It does not snap: there are more than 100,000 ways for a ship to come at it"
        }
        Limit::Trials => "Only the nearest 96 places were tried, and it fits none of them",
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
