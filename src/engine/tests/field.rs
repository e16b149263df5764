//! The field against the plain cell set.

use proptest::prelude::*;

use super::{config, expected, pattern, rules, soup};
use crate::engine::kernel::{InstructionSet, Kernel};
use crate::engine::tiles::Field;
use crate::grid::{Cell, Rect, Topology};
use crate::pattern::CellSet;
use crate::rule::{Binary, Rule};

fn fields(rule: Rule) -> impl Iterator<Item = Field> {
    let kernel = move |instructions| Kernel::new(rule.binary().unwrap(), instructions);
    InstructionSet::all().map(kernel).map(Field::with_kernel)
}

fn after(cells: &CellSet, rule: Rule, generations: u64) -> CellSet {
    let start = pattern(cells.clone(), rule, Topology::UNBOUNDED);
    expected(&start, generations).live().clone()
}

fn cells_of(field: &Field, area: Rect) -> CellSet {
    let mut listed = Vec::new();
    assert!(field.list(area, usize::MAX, &mut listed));
    CellSet::from_cells(listed).unwrap()
}

fn read(rle: &str) -> CellSet {
    let file = crate::format::read(rle.as_bytes()).unwrap();
    file.pattern.cells().clone()
}

#[test]
fn a_ship_is_right_until_the_field_overflows_and_leaves_nothing_behind() {
    let mut field = Field::new(Binary::LIFE);
    for (rle, dx, dy) in [
        ("bo$2bo$3o!", 1, 1),
        ("3o$o$bo!", -1, -1),
        ("bo2bo$o$o3bo$4o!", -2, 0),
        ("3o$o2bo$o$o$bobo!", 0, -2),
    ] {
        let (ship, mut periods) = (read(rle), 0);
        field.clear();
        field.add(ship.iter());
        while !field.has_overflowed() {
            assert_eq!(
                cells_of(&field, Rect::PLANE),
                ship.translated(periods * dx, periods * dy).unwrap()
            );
            field.run(2);
            periods += 3;
        }
        assert!(periods * dx.abs().max(dy.abs()) > 1800, "{rle}");
    }
    field.clear();
    field.add([Cell::new(5000, 0)]);
    assert!(field.has_overflowed());
}

#[test]
fn islands_hold_every_cell_of_a_cycle_once_wherever_they_lie() {
    // Periods 2, 1 and 15, and a still life that is longer than a board.
    let things = [
        "3o!",
        "2o$2o!",
        "2bo4bo$2ob4ob2o$2bo4bo!",
        "bo$obo$bobo$2bobo$3bobo$4bobo$5bobo$6bobo$7bobo$8bo!",
    ]
    .map(read);
    for (count, beats) in [(2, 1), (4, 5)] {
        for shift in 0..30 {
            let placed = |(n, thing): (i64, &CellSet)| {
                thing.translated(21 * n + shift, 50 + shift + n).unwrap()
            };
            let things = Vec::from_iter((0..).zip(&things[..count]).map(placed));
            let envelope = |thing: &CellSet| {
                (0..30).fold(CellSet::new(), |all, time| {
                    all.union(&after(thing, Rule::LIFE, time))
                })
            };
            let wanted = Vec::from_iter(things.iter().map(|it| (envelope(it), it.clone())));
            for mut field in fields(Rule::LIFE) {
                field.add(things.iter().flat_map(CellSet::iter));
                field.run(5);
                assert!(field.repeats_after(beats));
                let mut found = Vec::new();
                field.islands::<1>(beats, |origin, patches| {
                    let set = |cells: Vec<Cell>| {
                        CellSet::from_cells(cells)
                            .unwrap()
                            .translated(origin.x, origin.y)
                            .unwrap()
                    };
                    let all = Vec::from_iter(patches.iter().flat_map(|it| it.cells()));
                    assert_eq!(set(all.clone()).population(), all.len() as u128);
                    found.push((
                        set(all),
                        set(patches.iter().flat_map(|it| it.live_cells()).collect()),
                    ));
                });
                found.sort_by_key(|(all, _)| all.bounds().unwrap().left());
                assert_eq!(found, wanted, "{shift}");
                assert_eq!(field.repeats_after(1), beats == 1);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_field_runs_and_is_edited_as_the_cell_set_is(rule in rules(), seed: u64, x in -300..300_i64, y in -6..6_i64, dy in -20..20_i64) {
        // Every other one is at the end of a block.
        let y = 8 + 64 * y + dy;
        let hole = Rect::new(x + 3, y - 9, 9, 30).unwrap();
        for mut field in fields(rule) {
            field.add(soup(x, y, 30, !seed).iter());
            field.run(1);
            field.clear();
            let (mut cells, mut changes) = (CellSet::new(), Vec::new());
            for round in 0..3 {
                let more = soup(x + 7 * round, y - 5 * round, 12, seed);
                field.remove(cells.inside(hole).iter());
                field.add(more.iter());
                field.run(2);
                let edited = cells.difference(&CellSet::filled(hole)).union(&more);
                let before = after(&edited, rule, Field::BEAT);
                cells = after(&before, rule, Field::BEAT);
                prop_assert_eq!(&cells_of(&field, Rect::PLANE), &cells);
                prop_assert_eq!(cells_of(&field, hole), cells.inside(hole));
                prop_assert_eq!(field.is_clear(hole), cells.inside(hole).is_empty());
                let reach = field.reach();
                prop_assert!(cells.bounds().is_none_or(|all| reach.unwrap().encloses(all)));

                field.glimpse(&mut changes);
                let is_listed = |cell| changes.iter().any(|change| change.area().contains(cell));
                prop_assert!(cells.difference(&before).union(&before.difference(&cells)).iter().all(is_listed));
                prop_assert_eq!(field.is_asleep(), cells == before);
            }
        }
    }

    #[test]
    #[cfg(feature = "commands")]
    fn a_dash_of_any_length_gives_the_cell_sets_cells(rule in rules(), seed: u64, x in -60..60_i64, y in 31..400_i64, generations in 0..20_u64) {
        let cells = soup(x << 50, 0, 20, seed).union(&soup((x << 50) + 8 * x, y, 9, !seed));
        let right = after(&cells, rule, generations);
        for mut field in fields(rule) {
            field.dash(&soup(0, 0, 30, !seed), 5);
            prop_assert_eq!(field.dash(&cells, generations), Some(right.clone()));
        }
    }
}
