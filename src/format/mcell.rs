//! MCell (`.mcl`): a keyword on every line, and run-length encoded cells on the `#L` lines.

use super::draft::Draft;
use super::picture::finish_picture;
use super::preface::{Signature, keep_remarks};
use super::raster::Raster;
use super::text::{after_keyword, filled_lines, quoted, quoted_symbol, split_integer, trim_start};
use super::{FormatError, Parsed};
use crate::grid::{Budget, Cell, Edges, Topology};

pub(super) fn read(text: &[u8], budget: &Budget) -> Result<Parsed, FormatError> {
    let mut draft = Draft::new(text, budget);
    let mut raster = Raster::new(Cell::default(), budget);
    let (mut board, mut edges, mut count) = (None, Edges::Dead, None);
    let (above, rest) = Signature::MCell.split(text).unwrap_or((&[], text));
    let mut remarks = filled_lines(above).filter(|line| !is_setting(line));
    remarks.try_for_each(|line| keep_remarks(line, &mut draft))?;
    let settings = filled_lines(above).filter(|line| is_setting(line));
    for line in settings.chain(filled_lines(rest)) {
        budget.yield_point()?;
        let value_of = |keyword| after_keyword(line, keyword);
        if let Some(cells) = value_of("#L") {
            read_cells(cells, &mut count, &mut raster, &draft)?;
            if cells
                .iter()
                .any(|state| matches!(state, b'B'..=b'X' | b'a'..=b'j'))
            {
                draft.leave_out("the colours of the cells");
            }
        } else if let Some(game) = value_of("#GAME") {
            // Generations is refused with its rule, unless that has two states.
            if !(game.eq_ignore_ascii_case(b"Life") || game.eq_ignore_ascii_case(b"Generations")) {
                let cause = format!(
                    "the MCell game {} is not supported, only \"Life\"",
                    quoted(game)
                );
                return Err(draft.error(game, cause));
            }
        } else if let Some(rule) = value_of("#RULE") {
            draft.set_rule(rule)?;
        } else if let Some(size) = value_of("#BOARD") {
            board = Some(size);
        } else if let Some(wrap) = value_of("#WRAP") {
            edges = if wrap == b"0" {
                Edges::Dead
            } else {
                Edges::Wrap
            };
        } else if value_of("#D").is_some() {
            draft.labelled_comment(&line[2..]);
        } else if line[0] != b'#' {
            return Err(draft.error(line, "every line of an MCell file starts with #"));
        } else if value_of("#MCell").is_none() {
            draft.leave_out("MCell's settings");
        }
    }

    let drawn = raster.size();
    let mut cells = raster.finish()?;
    let Some(size) = board else {
        return finish_picture(draft, &cells, drawn);
    };
    let topology = read_board(size, edges, &draft)?;
    draft.spelling.topology = Some(topology);
    draft.has_position = true;
    if (topology.width(), topology.height()) == (Some(drawn.0), Some(drawn.1)) {
        let corner = topology.area().top_left();
        cells = cells.translated(corner.x, corner.y)?;
    } else if let Some(bounds) = cells.bounds() {
        let start = |side: Option<u64>, extent: u64| {
            let (side, extent) = (i128::from(side.unwrap_or(0)), i128::from(extent));
            ((side + 1 - extent).div_euclid(2) - side / 2) as i64
        };
        cells = cells.translated(
            start(topology.width(), bounds.width()),
            start(topology.height(), bounds.height()),
        )?;
    }
    draft.finish(cells)
}

/// Whether the line says how the cells run, wherever it stands.
fn is_setting(line: &[u8]) -> bool {
    let keywords = ["#GAME", "#RULE", "#BOARD", "#WRAP"];
    (keywords.iter()).any(|keyword| after_keyword(line, keyword).is_some())
}

fn read_board(size: &[u8], edges: Edges, draft: &Draft<'_>) -> Result<Topology, FormatError> {
    let sides = split_integer(size).and_then(|(width, rest)| {
        let (height, []) = split_integer(after_keyword(trim_start(rest), "x")?)? else {
            return None;
        };
        Some((u64::try_from(width).ok()?, u64::try_from(height).ok()?))
    });
    let (width, height) = sides.ok_or_else(|| {
        draft.error(
            size,
            format!("{} is not a size such as 80x60", quoted(size)),
        )
    })?;
    Topology::bounded(width, height, edges).map_err(|error| draft.error(size, error))
}

/// Reads one line of the stream of cells. A count at its end carries over to the next.
fn read_cells(
    line: &[u8],
    count: &mut Option<u64>,
    raster: &mut Raster,
    draft: &Draft<'_>,
) -> Result<(), FormatError> {
    for (at, &symbol) in line.iter().enumerate() {
        match symbol {
            b'0'..=b'9' => {
                let tens = count.unwrap_or(0).saturating_mul(10);
                *count = Some(tens.saturating_add((symbol - b'0').into()));
            }
            b' ' | b'\t' => {}
            _ if *count == Some(0) => return Err(draft.error(&line[at..], "a count cannot be 0")),
            // The prefix of a state above 24.
            b'a'..=b'j' if line.get(at + 1).is_some_and(u8::is_ascii_uppercase) => {}
            b'$' => raster.end_rows(count.take().unwrap_or(1))?,
            // Under a rule of two states, MCell uses the higher ones to colour live cells by age.
            b'.' | b'A'..=b'X' | b'a' => {
                raster.push_run(symbol != b'.', count.take().unwrap_or(1))?
            }
            _ => {
                let cause = format!(
                    "unexpected {} in MCell's cells, which have counts, . (dead), A (alive) and $",
                    quoted_symbol(&line[at..])
                );
                return Err(draft.error(&line[at..], cause));
            }
        }
    }
    Ok(())
}
