//! Life 1.05, which has blocks of pictures, and Life 1.06, which lists the live cells. They share
//! their `#` lines and files are often labelled with the wrong one, so one reader takes both.

use super::draft::{Draft, cell_at};
use super::list::{HeadedList, pair_that_may_be_size};
use super::output::{Marks, Output};
use super::picture::finish_picture;
use super::plaintext::read_dotted_row;
use super::preface::{Signature, keep_remarks};
use super::raster::Raster;
use super::rows::for_each_run;
use super::script::description_in_place;
use super::text::{after_keyword, filled_lines, pair, quoted, split_integer};
use super::{FormatError, Parsed, Warning};
use crate::grid::{Cell, Rect};
use crate::pattern::Pattern;
use crate::rule::Spelling;

const MARKS: Marks = Marks {
    name: "#D Name: ",
    author: "#D Author: ",
    comment: "#D ",
};

/// The bytes of `0 0` and its line end.
const SHORTEST_LINE: u128 = 4;

pub(super) fn read<'a>(text: &'a [u8], mut draft: Draft<'a>) -> Result<Parsed, FormatError> {
    let budget = draft.budget;
    let (remarks, body, size) = if let Some((above, rest)) = Signature::Life.split(text) {
        (above, rest, None)
    } else if let Some(HeadedList { heading, size }) = HeadedList::of(text, budget) {
        (heading.remarks, heading.rest, size)
    } else {
        if let Some(pair) = pair_that_may_be_size(text, budget) {
            draft.warn(Warning::PairMayBeSize { pair });
        }
        (&text[..0], text, None)
    };
    let raster = read_lines(remarks, body, &mut draft)?;
    let size = size.or((!draft.has_position).then(|| raster.size()));
    let cells = raster.finish()?;
    match size {
        Some(size) => finish_picture(draft, cells, size),
        None => draft.finish(cells),
    }
}

/// The `#` lines among the remarks count as they do in the body.
fn read_lines(remarks: &[u8], body: &[u8], draft: &mut Draft<'_>) -> Result<Raster, FormatError> {
    let mut raster = Raster::new(Cell::default(), draft.budget);
    // The latest pair of coordinates, unless a `#P` has come since.
    let mut listed = None;
    let remarks = filled_lines(remarks).map(|line| (line, true));
    for (line, is_remark) in remarks.chain(filled_lines(body).map(|line| (line, false))) {
        draft.budget.yield_point()?;
        if let Some(corner) = after_keyword(line, "#P") {
            let corner = if corner.is_empty() {
                Cell::default()
            } else {
                read_cell(corner, draft)?
            };
            raster.restart_at(corner)?;
            listed = None;
        } else if line[0] == b'#' {
            read_hash_line(line, draft)?;
        } else if is_remark {
            keep_remarks(line, draft)?;
        } else if split_integer(line).is_some() {
            raster.add_cell(read_cell(line, draft)?)?;
            listed = Some(line);
        } else {
            read_dotted_row(line, &mut raster, draft)?;
            if let Some(pair) = listed {
                let cause = format!(
                    "{} stands above a picture, and could be a cell, a size or a position; \
                     delete it, or write #P before it if it is the position",
                    quoted(pair)
                );
                return Err(draft.error(pair, cause));
            }
        }
    }
    Ok(raster)
}

fn read_cell(text: &[u8], draft: &mut Draft<'_>) -> Result<Cell, FormatError> {
    let Some(coordinates) = pair(text) else {
        let cause = format!("{} is not two whole numbers, x and y", quoted(text));
        return Err(draft.error(text, cause));
    };
    draft.has_position = true;
    Ok(cell_at(coordinates)?)
}

fn read_hash_line(line: &[u8], draft: &mut Draft<'_>) -> Result<(), FormatError> {
    match after_keyword(line, "#R") {
        Some([]) => {}
        Some(rule) => draft.set_rule(rule)?,
        // "Normal rules", not a name.
        None if line.eq_ignore_ascii_case(b"#N") => draft.spelling = Spelling::default(),
        None if after_keyword(line, "#D").is_some() => draft.labelled_comment(&line[2..]),
        None if after_keyword(line, "#I").is_some() => {
            return Err(draft.error(
                line,
                "Xlife's #I, which includes another pattern, is not supported",
            ));
        }
        None if after_keyword(line, "#Life").is_some() => {}
        None => draft.hash_comment(line),
    }
    Ok(())
}

/// Writes Life 1.06.
pub(super) fn write(pattern: &Pattern, out: &mut Output<'_>) -> Result<(), FormatError> {
    out.check_size(pattern.cells().population().saturating_mul(SHORTEST_LINE))?;
    out.check_reach(pattern.cells().bounds());
    out.line("#Life 1.06")?;
    out.describe(&description_in_place(pattern), &MARKS)?;
    if !pattern.has_default_rule() {
        out.line(format!("#R {}", pattern.rule_string()))?;
    }
    out.embed_rule(pattern, super::embedded::MARK)?;
    let corner = pattern
        .cells()
        .bounds()
        .map_or(Cell::default(), Rect::top_left);
    for_each_run([pattern.cells()], out.budget(), |run| {
        (run.x..run.x + run.length).try_for_each(|x| {
            push_coordinate(corner.x.wrapping_add_unsigned(x), out);
            out.push(" ");
            push_coordinate(corner.y.wrapping_add_unsigned(run.y), out);
            out.end_line()
        })
    })
}

fn push_coordinate(coordinate: i64, out: &mut Output<'_>) {
    if coordinate < 0 {
        out.push("-");
    }
    out.push_number(coordinate.unsigned_abs());
}
