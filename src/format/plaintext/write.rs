//! Writes a picture of `.` and `O`.

use crate::format::output::{Marks, Output};
use crate::format::rows::for_each_run;
use crate::format::script::description_of_picture;
use crate::format::{Format, FormatError, Warning};
use crate::pattern::{Info, Pattern};

const MARKS: Marks = Marks {
    name: "!Name: ",
    author: "!Author: ",
    comment: "! ",
};

/// Golly breaks a line of this length in two.
const GOLLY_LINE_BYTES: u64 = 20_000;

pub(in crate::format) fn write(pattern: &Pattern, out: &mut Output<'_>) -> Result<(), FormatError> {
    let bounds = pattern.cells().bounds();
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    out.check_size((u128::from(width) + 1) * u128::from(height))?;
    if !pattern.has_default_rule() {
        out.warn(Warning::RuleNotSaved {
            format: Format::Plaintext,
            rule: pattern.rule_string(),
        });
    }
    if width >= GOLLY_LINE_BYTES {
        out.warn(Warning::WideRows);
    }
    if *pattern.info() == Info::default() {
        out.line("!")?;
    }
    out.describe(&description_of_picture(pattern), &MARKS)?;

    let end_row = |out: &mut Output<'_>, x: u64| {
        out.repeat(b'.', width - x)?;
        out.end_line()
    };
    let (mut x, mut y) = (0, 0);
    for_each_run([pattern.cells()], out.budget(), |run| {
        while y < run.y {
            end_row(out, x)?;
            (x, y) = (0, y + 1);
        }
        out.repeat(b'.', run.x - x)?;
        x = run.x + run.length;
        out.repeat(b'O', run.length)
    })?;
    if bounds.is_some() {
        end_row(out, x)?;
    }
    Ok(())
}
