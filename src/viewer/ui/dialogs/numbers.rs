//! Asks for exact places, distances and times.

use egui::{Context, Ui};

use crate::construct::{LONGEST_PERIOD, SHORTEST_PERIOD, Tiling};
use crate::number::{counted, grouped, parse_cell, parse_offset};
use crate::viewer::message::Command;
use crate::viewer::model::{Direction, Model, Movement, Paste};
use crate::viewer::ui::form::{self, Outcome, count};
use crate::viewer::words::{sentence, way};
use crate::{Cell, LimitError, Rect};

/// The texts of a dialog's fields, from the top.
pub type Draft = Vec<String>;

/// A command, and in words what it will do.
type Reading = Result<(Command, String), String>;

/// A dialog of named fields. While the first is empty it shows the hint.
fn ask(
    ctx: &Context,
    [title, verb, hint]: [&str; 3],
    names: &[&str],
    draft: &mut Draft,
    read: impl Fn(&[String]) -> Reading,
) -> Outcome {
    draft.resize(names.len(), String::new());
    form::dialog(ctx, title, |ui: &mut Ui| {
        for (name, text) in names.iter().zip(draft.iter_mut()) {
            form::text_row(ui, name, text, "");
        }
        let reading = read(draft);
        match &reading {
            _ if draft[0].trim().is_empty() => form::remark(ui, Ok(hint)),
            Ok((_, effect)) => form::remark(ui, Ok(effect)),
            Err(cause) => form::remark(ui, Err(&sentence(cause))),
        }
        form::buttons(ui, verb, reading.ok().map(|(command, _)| command))
    })
}

fn pair(name: &str, text: &str) -> Result<Cell, String> {
    parse_cell(text).map_err(|cause| format!("{name}: {cause}"))
}

/// Two counts, such as `40 × 30` or `40, 30`.
fn size(name: &str, text: &str) -> Result<[u64; 2], String> {
    let Cell { x, y } = pair(name, &text.replace(['x', 'X', '×', '*'], " "))?;
    match [x, y].map(u64::try_from) {
        [Ok(x @ 1..), Ok(y @ 1..)] => Ok([x, y]),
        _ => Err(format!("{name}: each number must be at least 1")),
    }
}

pub fn shift(ctx: &Context, draft: &mut Draft) -> Outcome {
    let words = [
        "Shift by",
        "Shift",
        "Cells to the right and down, such as 12, -7",
    ];
    ask(ctx, words, &["dx, dy"], draft, |texts| {
        let Cell { x, y } = parse_cell(&texts[0])?;
        Ok((
            Movement::Shift(x, y).into(),
            format!("It moves {}", way(x.into(), y.into())),
        ))
    })
}

pub fn advance(ctx: &Context, direction: Direction, draft: &mut Draft) -> Outcome {
    let (words, sign) = match direction {
        Direction::Forwards => (
            [
                "Advance by",
                "Advance",
                "It runs as if it were alone, and the rest stays. Try 7 or 1e12.",
            ],
            1,
        ),
        Direction::Backwards => (
            [
                "Rewind by",
                "Rewind",
                "Each object goes back along its own path, which delays it. Try 7 or 1e12.",
            ],
            -1,
        ),
    };
    ask(ctx, words, &["Generations"], draft, |texts| {
        let generations = sign * offset_in_time("Generations", &texts[0])?;
        let when = if generations < 0 { "later" } else { "sooner" };
        let effect = format!(
            "It will do everything {} {when}",
            counted(generations.unsigned_abs(), "generation")
        );
        Ok((Movement::Advance(generations).into(), effect))
    })
}

fn offset_in_time(name: &str, text: &str) -> Result<i64, String> {
    count(name, text.trim().trim_start_matches(['-', '−', '+']))?;
    parse_offset(text).or(Err(format!("{name}: that is past the limit of 2^62")))
}

pub fn paste_at(ctx: &Context, draft: &mut Draft) -> Outcome {
    let words = [
        "Paste at",
        "Paste",
        "Where its top-left corner goes, such as 120, -45. y grows downward.",
    ];
    ask(ctx, words, &["x, y"], draft, |texts| {
        let corner = parse_cell(&texts[0])?;
        Ok((
            Paste::PlaceAt(corner).into(),
            format!(
                "Its top-left corner goes to x = {} and y = {}",
                grouped(corner.x),
                grouped(corner.y)
            ),
        ))
    })
}

pub fn rectangle_draft(model: &Model) -> Draft {
    let texts = |area: Rect| {
        vec![
            format!("{}, {}", area.left(), area.top()),
            format!("{} × {}", area.width(), area.height()),
        ]
    };
    model.board().selection().map(texts).unwrap_or_default()
}

pub fn rectangle(ctx: &Context, draft: &mut Draft) -> Outcome {
    let words = [
        "Select a rectangle",
        "Select",
        "Its top-left corner, such as -20, 5, and its size, such as 40 x 30",
    ];
    ask(ctx, words, &["Corner", "Size"], draft, |texts| {
        let (Cell { x, y }, [width, height]) =
            (pair("Corner", &texts[0])?, size("Size", &texts[1])?);
        let area = Rect::new(x, y, width, height).ok_or(LimitError::Coordinates.to_string())?;
        Ok((
            Command::Select(area),
            format!(
                "Its last cell is at x = {} and y = {}",
                grouped(area.right()),
                grouped(area.bottom())
            ),
        ))
    })
}

/// The copies start out with room between them.
pub fn tile_draft(model: &Model) -> Draft {
    const GAP: u64 = 4;
    let (width, height) = model
        .subject()
        .map_or((0, 0), |area| (area.width(), area.height()));
    vec![
        "3 × 1".into(),
        format!("{}, 0", width + GAP),
        format!("0, {}", height + GAP),
        "0".into(),
    ]
}

pub fn tile(ctx: &Context, draft: &mut Draft) -> Outcome {
    let words = [
        "Tile",
        "Tile",
        "The copies in a row, and the rows, such as 8 x 2",
    ];
    ask(
        ctx,
        words,
        &["Copies", "Next copy", "Next row", "Delay"],
        draft,
        |texts| {
            let tiling = Tiling {
                counts: size("Copies", &texts[0])?,
                steps: [pair("Next copy", &texts[1])?, pair("Next row", &texts[2])?],
                delay: offset_in_time("Delay", &texts[3])?,
            };
            tiling.check().map_err(|cause| cause.to_string())?;
            let ([step, _], lag) = (
                tiling.steps,
                counted(tiling.delay.unsigned_abs(), "generation"),
            );
            let when = match tiling.delay {
                0 => String::new(),
                1.. => format!(", and {lag} later"),
                _ => format!(", and {lag} sooner"),
            };
            Ok((
                Command::Tile(tiling),
                format!(
                    "Each copy is {} from the last{when}",
                    way(step.x.into(), step.y.into())
                ),
            ))
        },
    )
}

pub fn gun(ctx: &Context, draft: &mut Draft) -> Outcome {
    let words = [
        "New gun",
        "Build",
        "The generations from each glider to the next: any number from 78 to 1e12",
    ];
    ask(ctx, words, &["Period"], draft, |texts| {
        let (period, effect) = match count("Period", &texts[0])? {
            period @ SHORTEST_PERIOD..=LONGEST_PERIOD => (
                period,
                "It is built of stable parts, and floats under the pointer",
            ),
            period @ 1..SHORTEST_PERIOD => (
                period,
                "A gun this quick is looked for among the presets and your libraries",
            ),
            _ => return Err("the period must be from 1 to 1e12".into()),
        };
        Ok((Command::NewGun(period), effect.into()))
    })
}
