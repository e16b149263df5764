//! MCell (`.mcl`): a keyword on every line, and run-length encoded cells on the `#L` lines.

use super::draft::Draft;
use super::picture::finish_picture;
use super::planes::Planes;
use super::preface::{Signature, keep_remarks};
use super::text::{after_keyword, filled_lines, quoted, quoted_symbol, split_integer, trim_start};
use super::{FormatError, Parsed};
use crate::grid::{Cell, Edges, Topology};
use crate::rule::{State, States};

/// How the two of MCell's own tables that are understood start.
const LIFE_TABLE: &[u8] = b"1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &[u8] = b"1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

pub(super) fn read<'a>(text: &'a [u8], mut draft: Draft<'a>) -> Result<Parsed, FormatError> {
    let budget = draft.budget;
    let (above, rest) = Signature::MCell.split(text).unwrap_or((&[], text));
    let mut remarks = filled_lines(above).filter(|line| !is_setting(line));
    remarks.try_for_each(|line| keep_remarks(line, &mut draft))?;
    let settings =
        |keyword| filled_lines(text).filter_map(move |line| after_keyword(line, keyword));
    let [game, golly, rule] = ["#GAME", "#GOLLY", "#RULE"].map(|keyword| settings(keyword).next());
    let mut stream = Stream {
        planes: Planes::new(Cell::default(), budget),
        count: None,
        is_renumbered: set_rule(game, golly, rule, &mut draft)?,
    };
    for line in filled_lines(rest).filter(|line| !is_setting(line)) {
        budget.yield_point()?;
        if let Some(cells) = after_keyword(line, "#L") {
            stream.read(cells, &mut draft)?;
        } else if after_keyword(line, "#D").is_some() {
            draft.labelled_comment(&line[2..]);
        } else if line[0] != b'#' {
            return Err(draft.error(line, "every line of an MCell file starts with #"));
        } else if after_keyword(line, "#MCell").is_none() {
            draft.leave_out("MCell's settings");
        }
    }
    let edges = match settings("#WRAP").last() {
        None | Some(b"0") => Edges::Dead,
        Some(_) => Edges::Wrap,
    };

    let drawn = stream.planes.live.size();
    let mut cells = stream.planes.finish()?;
    let Some(size) = settings("#BOARD").last() else {
        return finish_picture(draft, cells, drawn);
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
    let keywords = ["#GAME", "#GOLLY", "#RULE", "#BOARD", "#WRAP"];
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

/// Sets the rule from the first of each of these settings. Returns whether it is the table of
/// LifeHistory that numbers its states otherwise.
fn set_rule(
    game: Option<&[u8]>,
    golly: Option<&[u8]>,
    rule: Option<&[u8]>,
    draft: &mut Draft<'_>,
) -> Result<bool, FormatError> {
    const GAMES: [&[u8]; 3] = [b"Life", b"Generations", b"Larger than Life"];
    let is_known = |game: &[u8]| GAMES.iter().any(|known| known.eq_ignore_ascii_case(game));
    match (golly, rule, game) {
        (Some(name), ..) => draft.set_rule(name)?,
        (_, Some(table), _) if table.starts_with(LIFE_TABLE) => {}
        (_, Some(table), _) if let Some(rest) = table.strip_prefix(HISTORY_TABLE) => {
            draft.spelling.states = States::History;
            return Ok(rest.starts_with(b","));
        }
        (.., Some(game)) if !is_known(game) => {
            let cause = format!(
                "the MCell game {} is not supported, only Life, Generations and Larger than Life; \
                 a line such as #GOLLY WireWorld can name a rule file for it",
                quoted(game)
            );
            return Err(draft.error(game, cause));
        }
        (_, None, Some(game)) if !game.eq_ignore_ascii_case(b"Life") => {
            return Err(draft.error(game, format!("the game {} needs a #RULE", quoted(game))));
        }
        (_, Some(rule), _) => draft.set_rule(rule)?,
        _ => {}
    }
    Ok(false)
}

/// The cells of all the `#L` lines.
struct Stream<'a> {
    planes: Planes<'a>,
    /// A count at the end of a line carries over to the next.
    count: Option<u64>,
    is_renumbered: bool,
}

impl Stream<'_> {
    fn read(&mut self, mut line: &[u8], draft: &mut Draft<'_>) -> Result<(), FormatError> {
        while let [symbol, rest @ ..] = line {
            let (number, rest) = match (*symbol, rest) {
                (b'0'..=b'9', _) => {
                    let tens = self.count.unwrap_or(0).saturating_mul(10);
                    self.count = Some(tens.saturating_add((symbol - b'0').into()));
                    (None, rest)
                }
                (b' ' | b'\t', _) => (None, rest),
                _ if self.count == Some(0) => return Err(draft.error(line, "a count cannot be 0")),
                (b'$', _) => {
                    self.planes.live.end_rows(self.count.take().unwrap_or(1))?;
                    (None, rest)
                }
                (b'.', _) => (Some(0), rest),
                (b'A'..=b'X', _) => (Some(u16::from(symbol - b'A') + 1), rest),
                (b'a'..=b'j', [letter @ b'A'..=b'X', rest @ ..]) => (
                    Some(u16::from(symbol - b'a' + 1) * 24 + u16::from(letter - b'A') + 1),
                    rest,
                ),
                (b'a', _) => (Some(1), rest),
                _ => {
                    let cause = format!(
                        "unexpected {} in MCell's cells, which have counts, . (dead), A (alive), \
                         letters for higher states, and $",
                        quoted_symbol(line)
                    );
                    return Err(draft.error(line, cause));
                }
            };
            if let Some(number) = number {
                let state = self.state(number, draft);
                self.planes
                    .push_run(state, self.count.take().unwrap_or(1))?;
            }
            line = rest;
        }
        Ok(())
    }

    fn state(&self, number: u16, draft: &mut Draft<'_>) -> State {
        let number = match (number, self.is_renumbered) {
            (3, true) => 5,
            (5, true) => 3,
            (8, true) => 4,
            _ => number,
        };
        let state = u8::try_from(number).ok().map(State::from);
        // MCell uses the states that a rule lacks to colour live cells by age.
        (state.filter(|&state| state <= draft.spelling.states.highest())).unwrap_or_else(|| {
            draft.leave_out("the colours of the cells");
            State::ALIVE
        })
    }
}
