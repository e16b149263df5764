//! Why a pattern cannot be rewound, and how two ships differ.

use super::objects::name_of;
use super::text::cells;
use crate::analysis::Object;
use crate::analysis::names::Names;
use crate::construct::{BuildError, Difference, Fraction, Obstruction};
use crate::grid::Cell;
use crate::number::{counted, counted_in_parts};
use crate::pattern::Orientation;

/// Why something cannot be built or edited, as a phrase.
pub fn refusal(error: &BuildError, names: &Names) -> String {
    match error {
        BuildError::NoPast(cause) => obstruction(cause, names),
        _ => error.to_string(),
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
