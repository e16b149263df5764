//! Writes RLE as Golly does, with the position and generation first.

use super::read::start_on_grid;
use crate::format::FormatError;
use crate::format::output::{Marks, Output};
use crate::format::rows::{Run, Workload, for_each_run};
use crate::format::script::RleStart;
use crate::grid::{Cell, Rect};
use crate::pattern::Pattern;
use crate::rule::{State, States};

const LINE_WIDTH: u32 = 70;

/// Long runs take few bytes, but walking them takes time and memory for each block, and this many
/// blocks take seconds.
const MOST_BLOCKS: u128 = 1 << 24;

pub(in crate::format) fn write(pattern: &Pattern, out: &mut Output<'_>) -> Result<(), FormatError> {
    check_workload(pattern, out)?;
    let bounds = pattern.map().bounds();
    out.check_reach(bounds);
    let Cell { x, y } = bounds.map_or(Cell::default(), Rect::top_left);
    out.line(format!("#CXRLE Pos={x},{y} Gen={}", pattern.generation()))?;
    write_in_frame(pattern, bounds, Some(Cell { x, y }), out)
}

/// Writes RLE between a forum's code tags, with no position, and a generation only if the rule
/// needs to know that it is odd.
#[cfg(feature = "viewer")]
pub(in crate::format) fn write_for_forum(
    pattern: &Pattern,
    out: &mut Output<'_>,
) -> Result<(), FormatError> {
    check_workload(pattern, out)?;
    // With no position a pattern is centred, so on a grid the frame has to be that grid's size.
    let (grid, area) = (pattern.topology(), pattern.topology().area());
    let frame = pattern.map().bounds().map(|bounds| {
        let [across, down] =
            [grid.width(), grid.height()].map(|side| if side.is_some() { area } else { bounds });
        Rect::from_corners((across.left(), down.top()), (across.right(), down.bottom()))
    });
    // A closing tag in a comment would turn the rest into the forum's markup.
    let mut pattern = pattern.clone();
    let info = pattern.info_mut();
    for text in info
        .comments
        .iter_mut()
        .chain(&mut info.name)
        .chain(&mut info.author)
    {
        *text = text.replace("[/", "[ /");
    }
    out.line("[code]")?;
    if pattern.turn() == 1 {
        out.line("#CXRLE Gen=1")?;
    }
    write_in_frame(&pattern, frame, None, out)?;
    out.line("[/code]")
}

fn check_workload(pattern: &Pattern, out: &Output<'_>) -> Result<(), FormatError> {
    for plane in pattern.map().planes() {
        let Workload { blocks, runs } = Workload::of(plane, out.budget())?;
        out.check_size(2 * runs)?;
        if blocks > MOST_BLOCKS {
            return Err(out.too_large("2^24 occupied squares of 64×64 cells"));
        }
    }
    Ok(())
}

/// The first cell of the body is the corner of `frame`, which lies around all the cells.
/// `stated` is the position that the text gives it.
fn write_in_frame(
    pattern: &Pattern,
    frame: Option<Rect>,
    stated: Option<Cell>,
    out: &mut Output<'_>,
) -> Result<(), FormatError> {
    let map = pattern.map();
    let Cell { x, y } = frame.map_or(Cell::default(), Rect::top_left);
    let (width, height) = frame.map_or((0, 0), |frame| (frame.width(), frame.height()));
    let start = RleStart {
        cell: Cell { x, y },
        stated,
        is_stated_first: true,
        unplaced: start_on_grid((width, height), pattern.topology()),
        is_on_grid: pattern.topology().is_bounded(),
    };
    out.describe(&start.description(pattern), &Marks::HASH)?;
    out.line(format!(
        "x = {width}, y = {height}, rule = {}",
        pattern.rule_string()
    ))?;

    let first = map.bounds().map_or(Cell::default(), Rect::top_left);
    let budget = out.budget();
    let mut body = Body {
        out,
        column: 0,
        margin: (first.x.abs_diff(x), first.y.abs_diff(y)),
        at: (0, 0),
    };
    match pattern.states() {
        States::Two => for_each_run([map.live()], budget, |run| body.run(run, b'b', [b'o'])),
        _ => for_each_run(map.planes(), budget, |run| body.coloured_run(run)),
    }?;
    body.item(1, [b'!'])?;
    out.end_line()?;
    out.embed_rule(pattern, "")
}

/// Wraps lines between items.
struct Body<'a, 'o> {
    out: &'a mut Output<'o>,
    column: u32,
    /// The empty columns and rows of the frame before any cell.
    margin: (u64, u64),
    /// The cell after the last run.
    at: (u64, u64),
}

impl Body<'_, '_> {
    fn coloured_run(&mut self, run: Run) -> Result<(), FormatError> {
        match run.state.number() - State::ALIVE.number() {
            letter @ ..24 => self.run(run, b'.', [b'A' + letter]),
            letter => self.run(run, b'.', [b'o' + letter / 24, b'A' + letter % 24]),
        }
    }

    /// Writes the gap before a run with the tag `empty`, and then the run.
    #[inline]
    fn run<const N: usize>(
        &mut self,
        mut run: Run,
        empty: u8,
        tag: [u8; N],
    ) -> Result<(), FormatError> {
        (run.x, run.y) = (run.x + self.margin.0, run.y + self.margin.1);
        let (mut x, y) = std::mem::replace(&mut self.at, (run.x + run.length, run.y));
        if run.y > y {
            self.item(run.y - y, [b'$'])?;
            x = 0;
        }
        if run.x > x {
            self.item(run.x - x, [empty])?;
        }
        self.item(run.length, tag)
    }

    #[inline]
    fn item<const N: usize>(&mut self, count: u64, tag: [u8; N]) -> Result<(), FormatError> {
        let digits = if count == 1 { 0 } else { count.ilog10() + 1 };
        let width = digits + N as u32;
        if self.column + width > LINE_WIDTH {
            self.out.end_line()?;
            self.column = 0;
        }
        self.column += width;
        if count > 1 {
            self.out.push_number(count);
        }
        self.out.push(tag);
        Ok(())
    }
}
