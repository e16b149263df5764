//! Tells what rows of numbers are: pairs, triples, a matrix, or one flat list.

use super::shape::{Doubt, Extent, Form, Pair, Shape};

/// What one pass over the rows shows.
#[derive(Default)]
pub(super) struct Table {
    width: u64,
    height: u64,
    pairs: u64,
    first_non_pair: Option<u64>,
    /// The rows of three whose last number is 0 or 1.
    triples: u64,
    /// The least and greatest of all the numbers and 0.
    least: i64,
    greatest: i64,
    /// The first two numbers of every row, and of those whose third is 1.
    places: Extent,
    live_places: Extent,
    /// As in [`Form::Ambiguous`], if every row is a pair of 0 and 1.
    counts: [[u64; 2]; 2],
}

impl Table {
    pub(super) fn add_row(&mut self, numbers: impl Iterator<Item = i64>) {
        let (mut start, mut length) = ([0; 3], 0);
        for number in numbers {
            if let Some(place) = start.get_mut(length) {
                *place = number;
            }
            length += 1;
            self.least = self.least.min(number);
            self.greatest = self.greatest.max(number);
        }
        let [first, second, third] = start;
        if length == 2 {
            self.pairs += 1;
            self.counts[usize::from(first != 0)][usize::from(second != 0)] += 1;
        } else {
            self.first_non_pair.get_or_insert(self.height);
        }
        self.triples += u64::from(length == 3 && matches!(third, 0 | 1));
        self.places.add((first, second));
        if third == 1 {
            self.live_places.add((first, second));
        }
        self.width = self.width.max(length as u64);
        self.height += 1;
    }

    /// The shape of the rows that were added, which `rows` gives again. They can be coordinates
    /// only if `may_be_pairs`.
    pub(super) fn into_shape<'a, Row: Iterator<Item = i64> + 'a>(
        self,
        rows: impl Iterator<Item = Row> + Clone + 'a,
        may_be_pairs: bool,
    ) -> Shape<'a> {
        let are_states = self.least >= 0 && self.greatest <= 1;
        if may_be_pairs && self.pairs == self.height {
            let form = if are_states {
                Form::Ambiguous {
                    counts: self.counts,
                }
            } else {
                Form::Bare(self.places)
            };
            return Shape::new(form, rows.flat_map(in_pairs));
        }
        if are_states {
            let rows = rows.map(|row| row.map(|state| state == 1));
            return Shape::drawn((self.width, self.height), rows);
        }
        // With dead cells and only 0, 1 and 2, it could as well be a narrow picture in three states.
        let are_all_alive = self.live_places.count == self.height;
        if self.triples == self.height && (are_all_alive || self.least < 0 || self.greatest > 2) {
            let shape = Shape::new(Form::Bare(self.live_places), rows.filter_map(live_triple));
            if are_all_alive || self.cannot_be_ages() {
                return shape;
            }
            return shape.with_doubt(Doubt::Triples);
        }
        if may_be_pairs && self.height == 1 && self.width.is_multiple_of(2) {
            let extent = rows.clone().flat_map(in_pairs).collect();
            return Shape::new(Form::Bare(extent), rows.flat_map(in_pairs)).with_doubt(Doubt::Flat);
        }
        Shape::Broken(match self.first_non_pair {
            Some(place) if self.pairs > 0 => format!("item [{place}] is not a pair [x, y]"),
            _ => "its rows are neither pairs [x, y] nor made of 0 and 1".into(),
        })
    }

    /// Whether a number is negative, or there is a row for each place of a whole board.
    fn cannot_be_ages(&self) -> bool {
        let area = self.places.span(0).checked_mul(self.places.span(1));
        self.least < 0 || area == Some(self.height)
    }
}

/// The shape of some rows of numbers, which may be coordinates.
pub(super) fn of_numbers<'a, Row: Iterator<Item = i64> + 'a>(
    rows: impl Iterator<Item = Row> + Clone + 'a,
) -> Shape<'a> {
    let mut table = Table::default();
    rows.clone().for_each(|row| table.add_row(row));
    table.into_shape(rows, true)
}

fn in_pairs(mut numbers: impl Iterator<Item = i64>) -> impl Iterator<Item = Pair> {
    std::iter::from_fn(move || Some((numbers.next()?, numbers.next()?)))
}

fn live_triple(mut numbers: impl Iterator<Item = i64>) -> Option<Pair> {
    let place = (numbers.next()?, numbers.next()?);
    (numbers.next()? == 1).then_some(place)
}
