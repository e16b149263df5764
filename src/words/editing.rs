//! Why something cannot be built or rewound, what it is built of, and how two ships differ.

use super::objects::name_of;
use super::text::{cells, shown};
use crate::analysis::Object;
use crate::analysis::names::Names;
use crate::construct::{BuildError, Difference, Fraction, NoRoute, Obstruction};
use crate::grid::Cell;
use crate::number::{counted, counted_in_parts};
use crate::pattern::Orientation;

/// Why something cannot be built or edited, as a phrase.
pub fn refusal(error: &BuildError, names: &Names) -> String {
    match error {
        BuildError::NoPast(cause) => obstruction(cause, names),
        BuildError::NoRoute(cause) => no_route(*cause),
        BuildError::NoRecipe(cause) => super::recipes::no_recipe(cause, names),
        _ => error.to_string(),
    }
}

fn no_route(cause: NoRoute) -> String {
    match cause {
        NoRoute::NoRoom => {
            "there is no room for a route: something blocks the start, the goal, or every way between them"
                .into()
        }
        NoRoute::TooSoon { earliest } => {
            format!("that is too soon; the earliest generation that would do is {earliest}")
        }
        NoRoute::TooDense {
            spacing,
            has_lane: true,
        } => {
            format!(
                "the stream is too dense for that timing: its gliders are {spacing} generations apart, and 90 would do. It can get to that lane at another time"
            )
        }
        NoRoute::TooDense {
            spacing,
            has_lane: false,
        } => {
            format!(
                "the stream is too dense: the reflectors that it needs do not take gliders {spacing} generations apart"
            )
        }
        NoRoute::NoReflector => "no reflector at hand works in this rule".into(),
    }
}

/// Such as "3 × Snark, Syringe".
pub fn parts(parts: &[(String, usize)]) -> String {
    let words = |(name, count): &(String, usize)| {
        if *count == 1 {
            shown(name)
        } else {
            format!("{count} × {}", shown(name))
        }
    };
    match parts {
        [] => "none".into(),
        _ => Vec::from_iter(parts.iter().map(words)).join(", "),
    }
}

fn obstruction(cause: &Obstruction, names: &Names) -> String {
    match cause {
        Obstruction::Loose(count, area) => {
            let verb = if *count == 1 { "is" } else { "are" };
            format!(
                "{} near {} {verb} no part of any still life, oscillator or spaceship",
                cells(*count),
                place(area.centre())
            )
        }
        Obstruction::Meeting(objects, ago) => {
            let named = |object: &Object| {
                format!(
                    "{} at {}",
                    name_of(&object.species(), names),
                    place(object.bounds().top_left())
                )
            };
            let other = if objects.len() < 2 {
                " a wall or an edge"
            } else {
                ""
            };
            let objects = Vec::from_iter(objects.iter().map(named)).join(" and ");
            format!(
                "{objects} would have met{other} {} ago",
                counted(ago, "generation")
            )
        }
    }
}

/// Such as "(12, -7)".
pub fn place(Cell { x, y }: Cell) -> String {
    format!("({x}, {y})")
}

/// The name of an orientation in reports.
pub fn orientation(orientation: Orientation) -> &'static str {
    match orientation {
        Orientation::Identity => "identity",
        Orientation::Clockwise => "rot90",
        Orientation::HalfTurn => "rot180",
        Orientation::Anticlockwise => "rot270",
        Orientation::FlipX => "flip_x",
        Orientation::FlipY => "flip_y",
        Orientation::Transpose => "swap_xy",
        Orientation::AntiTranspose => "swap_xy_flip",
    }
}

/// Headings and values, which speak of the second ship.
pub fn difference(difference: Difference) -> Vec<(&'static str, String)> {
    let size = |amount: Fraction, unit| {
        counted_in_parts((amount.numerator.unsigned_abs(), amount.denominator), unit)
    };
    let unit = if difference.is_diagonal {
        "half diagonal"
    } else {
        "cell"
    };
    let lane = match difference.lane {
        None => "The lanes cross".into(),
        Some(lane) if lane.numerator == 0 => "The same".into(),
        Some(lane) => format!(
            "{} to the {}",
            size(lane, unit),
            if lane.numerator > 0 { "right" } else { "left" }
        ),
    };
    let crossing = if difference.lane.is_none() {
        " at the crossing"
    } else {
        ""
    };
    let time = difference.time.map(|time| match time.numerator {
        0 => format!("The same{crossing}"),
        lag => format!(
            "{} {}{crossing}",
            size(time, "generation"),
            if lag > 0 { "later" } else { "sooner" }
        ),
    });
    let colour = difference
        .is_same_colour
        .map(|is_same| if is_same { "The same" } else { "The other" }.into());
    let facts = [("Lane", Some(lane)), ("Time", time), ("Colour", colour)];
    Vec::from_iter(
        facts
            .into_iter()
            .filter_map(|(heading, value)| Some((heading, value?))),
    )
}
