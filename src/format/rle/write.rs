//! Writes RLE as Golly does, with the position and generation first.

use crate::format::FormatError;
use crate::format::output::{Marks, Output};
use crate::format::rows::{Workload, for_each_run};
use crate::grid::{Cell, Rect};
use crate::pattern::Pattern;

const LINE_WIDTH: u32 = 70;

/// Long runs take few bytes, but walking them takes time and memory for each block, and this many
/// blocks take seconds.
const MOST_BLOCKS: u128 = 1 << 24;

pub(in crate::format) fn write(pattern: &Pattern, out: &mut Output<'_>) -> Result<(), FormatError> {
    let Workload { blocks, runs } = Workload::of(pattern.cells(), out.budget())?;
    out.check_size(2 * runs)?;
    if blocks > MOST_BLOCKS {
        return Err(out.too_large("2^24 occupied squares of 64×64 cells"));
    }

    out.check_reach(pattern.cells());

    let bounds = pattern.cells().bounds();
    let Cell { x, y } = bounds.map_or(Cell::default(), Rect::top_left);
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    out.line(format!("#CXRLE Pos={x},{y} Gen={}", pattern.generation()))?;
    out.describe(pattern.info(), &Marks::HASH)?;
    out.line(format!(
        "x = {width}, y = {height}, rule = {}",
        pattern.rule_string()
    ))?;

    let mut body = Body { out, column: 0 };
    let (mut x, mut y) = (0, 0);
    for_each_run(pattern.cells(), body.out.budget(), |run| {
        if run.y > y {
            body.item(run.y - y, b'$')?;
            (x, y) = (0, run.y);
        }
        if run.x > x {
            body.item(run.x - x, b'b')?;
        }
        x = run.x + run.length;
        body.item(run.length, b'o')
    })?;
    body.item(1, b'!')?;
    out.end_line()
}

/// Wraps lines between items.
struct Body<'a, 'o> {
    out: &'a mut Output<'o>,
    column: u32,
}

impl Body<'_, '_> {
    #[inline]
    fn item(&mut self, count: u64, tag: u8) -> Result<(), FormatError> {
        let width = if count == 1 { 1 } else { count.ilog10() + 2 };
        if self.column + width > LINE_WIDTH {
            self.out.end_line()?;
            self.column = 0;
        }
        self.column += width;
        if count > 1 {
            self.out.push_number(count);
        }
        self.out.push([tag]);
        Ok(())
    }
}
