//! A picture below the size of its board.

use super::style::{Style, is_comment, is_row, is_unusually_drawn};
use crate::format::heading::Heading;
use crate::format::text::{filled_lines, lines, offset_in, pair, trim};
use crate::grid::Budget;

pub(in crate::format) struct Board<'a> {
    pub(super) heading: Heading<'a>,
    /// The text from the first row on.
    pub(super) picture: &'a [u8],
    /// The width and height that the heading means, unless the picture has another size.
    pub(super) size: Option<(u64, u64)>,
}

/// How large a picture is.
struct Extent {
    width: u64,
    /// From the first row that is not blank to the last.
    rows: u64,
    blanks_above: u64,
    blanks_below: u64,
}

impl<'a> Board<'a> {
    /// `None` unless the text starts with a size, and not with cells that look like one.
    pub(in crate::format) fn of(text: &'a [u8], budget: &Budget) -> Option<Self> {
        let mut headings = Heading::readings(text);
        headings.retain(|heading| is_above_picture(heading, budget));
        let fitting = |heading: &Heading<'a>| Self::fitting(heading, text, budget);
        headings.iter().find_map(fitting).or_else(|| {
            let is_sure = |heading: &Heading<'_>| {
                !heading.has_title && !may_end_in_row(heading, text, budget)
            };
            let heading = headings.into_iter().find(is_sure)?;
            Some(Self {
                picture: from_first_row(heading.rest),
                heading,
                size: None,
            })
        })
    }

    /// Whether the picture has the size that its heading says.
    pub(in crate::format) fn has_its_size(&self) -> bool {
        self.size.is_some()
    }

    /// Whether it is a picture even below `x = 5, y = 5`: its rows end with their lines, not at `$`.
    pub(in crate::format) fn is_no_rle(&self) -> bool {
        self.size.is_some_and(|(_, height)| height > 1)
            && memchr::memchr2(b'$', b'!', self.picture).is_none()
    }

    fn fitting(heading: &Heading<'a>, text: &[u8], budget: &Budget) -> Option<Self> {
        let extent = Extent::of(heading.rest, budget);
        let first_row = first_row(heading.rest)?;
        // `10 10` above zeros and ones is their size only if it is just that.
        let must_be_exact =
            first_row.iter().any(u8::is_ascii_digit) && may_end_in_row(heading, text, budget);
        let fits = |&(width, height): &(u64, u64)| {
            let least = extent.blanks_above + extent.rows;
            if must_be_exact {
                (width, height) == (extent.width, extent.rows) && (width, height) != (1, 1)
            } else {
                extent.width <= width
                    && (height == extent.rows
                        || (least..=least + extent.blanks_below).contains(&height))
            }
        };
        let mut sizes = heading.sizes();
        if !must_be_exact {
            sizes.extend(heading.lone_number().map(|rows| (extent.width, rows)));
        }
        let (width, height) = sizes.into_iter().find(fits)?;
        // Blank lines below the heading are rows only if the height needs them.
        let picture = match height == extent.rows {
            true => from_first_row(heading.rest),
            false => padded_rows(heading.rest, height).unwrap_or(heading.rest),
        };
        Some(Self {
            heading: heading.clone(),
            picture,
            size: Some((width, height)),
        })
    }
}

impl Extent {
    fn of(picture: &[u8], budget: &Budget) -> Self {
        let style = Style::of(picture, budget);
        let mut extent = Self {
            width: 0,
            rows: 0,
            blanks_above: 0,
            blanks_below: 0,
        };
        for line in lines(picture).take_while(|_| budget.yield_point().is_ok()) {
            match trim(line) {
                [] if extent.rows == 0 => extent.blanks_above += 1,
                [] => extent.blanks_below += 1,
                comment if is_comment(comment, style.has_hashes) => {}
                _ => {
                    extent.rows += std::mem::take(&mut extent.blanks_below) + 1;
                    extent.width = extent.width.max(style.width_of(line));
                }
            }
        }
        extent
    }
}

fn first_row(text: &[u8]) -> Option<&[u8]> {
    filled_lines(text).find(|line| is_row(line) || !is_comment(line, false))
}

fn from_first_row(text: &[u8]) -> &[u8] {
    let first = lines(text).find(|line| !trim(line).is_empty());
    first.map_or(text, |line| &text[offset_in(text, line)..])
}

/// The text from its first line that is not empty, if just so many lines have cells or padding.
fn padded_rows(text: &[u8], height: u64) -> Option<&[u8]> {
    let rows = || lines(text).filter(|line| !line.is_empty());
    (rows().count() as u64 == height).then_some(&text[offset_in(text, rows().next()?)..])
}

/// Two numbers on each line, from the first on, are coordinates even if they are zeros and ones.
fn is_above_picture(heading: &Heading<'_>, budget: &Budget) -> bool {
    first_row(heading.rest).is_some_and(|row| {
        let is_list = pair(row).is_some() && heading.as_cell().is_some() && !is_table(heading.rest);
        !is_list && (is_row(row) || is_unusually_drawn(heading.rest, budget))
    })
}

/// Whether the first line has more fields between tabs than a pair of coordinates has.
fn is_table(text: &[u8]) -> bool {
    let first_line = lines(text).find(|line| !line.is_empty() && !is_comment(line, false));
    first_line.is_some_and(|line| line.split(|&it| it == b'\t').count() > 2)
}

fn may_end_in_row(heading: &Heading<'_>, text: &[u8], budget: &Budget) -> bool {
    filled_lines(heading.lines).last().is_some_and(|line| {
        // In a table, a row of several cells has tabs between them.
        if is_table(heading.rest) && line.len() > 1 && !line.contains(&b'\t') {
            return false;
        }
        is_row(line) || is_unusually_drawn(&text[offset_in(text, line)..], budget)
    })
}
