use std::collections::BTreeSet;

use sparselife::construct::find;
use sparselife::{COORDINATE_LIMIT, Cell, Rect};

use super::*;

const LITTER: &[&str] = &[
    "glider", "block", "boat", "blinker", "lwss", "eater 1", "pulsar",
];

fn sorted(cells: &CellSet) -> BTreeSet<Cell> {
    cells.iter().collect()
}

/// The cells of each copy, by trying every image of the part on every live cell.
fn plain_search(part: &CellSet, period: u64, scene: &CellSet) -> BTreeSet<BTreeSet<Cell>> {
    let (live, mut found) = (sorted(scene), BTreeSet::new());
    for image in (0..period)
        .flat_map(|phase| Orientation::ALL.map(|it| sorted(&evolved(part, phase).oriented(it))))
    {
        let first = *image.first().unwrap();
        for to in &live {
            let copy = BTreeSet::from_iter(
                image
                    .iter()
                    .map(|it| Cell::new(it.x - first.x + to.x, it.y - first.y + to.y)),
            );
            let mut near = copy
                .iter()
                .flat_map(|it| (0..9).map(|n| Cell::new(it.x + n % 3 - 1, it.y + n / 3 - 1)));
            if near.all(|cell| live.contains(&cell) == copy.contains(&cell)) {
                found.insert(copy);
            }
        }
    }
    found
}

fn count(part: &CellSet, scene: &Pattern) -> u128 {
    find(part, scene, &budget()).unwrap().count()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn find_agrees_with_a_plain_search(
        objects in prop::collection::vec(object(LITTER, 70), 0..40),
        (name, period) in select(&[("glider", 4), ("block", 1), ("blinker", 2), ("lwss", 4), ("eater 1", 1), ("pulsar", 3)][..]),
        (x, y) in (-200..200_i64, -200..200_i64),
    ) {
        let (part, scene) = (at(&preset(name), y, x), at(&together(&objects), x, y));
        let copies = find(&part, &Pattern::new(scene.clone()), &budget()).unwrap();
        let places = copies.places(Rect::PLANE, usize::MAX, &budget()).unwrap().unwrap();
        let expected = plain_search(&part, period, &scene);
        prop_assert_eq!(places.len(), expected.len());
        // Each report alone says where the cells are.
        let reported = places.iter().map(|it| evolved(&part, it.phase).oriented(it.orientation).moved_to(it.bounds.top_left()).unwrap());
        prop_assert_eq!(&BTreeSet::from_iter(reported.map(|cells| sorted(&cells))), &expected);
        prop_assert_eq!(sorted(&copies.cells(&budget()).unwrap()), expected.into_iter().flatten().collect());
    }

    #[test]
    fn a_replacement_is_placed_as_the_part_is(
        ways in prop::collection::vec((select(&Orientation::ALL[..]), 0..2_u64), 1..200),
        (x, y) in (-99..99_i64, -99..99_i64),
    ) {
        let (part, other) = (at(&preset("glider"), x, y), at(&preset("lwss"), x + 3, y - 4));
        let laid = |cells: &CellSet| {
            let copy = |(n, &(way, phase)): (i64, &(Orientation, u64))| at(&evolved(cells, phase).oriented(way), n % 9 * 333, n / 9 * 333);
            together(&Vec::from_iter((0..).zip(&ways).map(copy)))
        };
        let scene = Pattern::new(laid(&part));
        let copies = find(&part, &scene, &budget()).unwrap();
        prop_assert_eq!(copies.replaced(&scene, &other.clone().into(), &budget()).unwrap(), laid(&other).into());
    }

    #[test]
    fn a_glider_is_found_once_wherever_it_lies_on_a_grid(
        glider in object(&["glider"], 3),
        grid in select(&["T20,14", "T20+5,14", "T20,14-3", "K20*,14", "K20,14*", "T0,14"][..]),
        generations in 0..200_u64,
    ) {
        let start = Pattern::new(glider).with_topology(grid.parse().unwrap());
        let scene = start.clone().with_cells(run_on(Engine::Cells, &start, generations));
        let copies = find(&preset("glider"), &scene, &budget()).unwrap();
        prop_assert_eq!((copies.count(), &copies.cells(&budget()).unwrap()), (1, scene.cells()));
    }
}

#[test]
fn cells_touch_across_a_joined_edge() {
    let cells = CellSet::from_cells([(-5, 0), (-4, 0), (-5, 1), (-4, 1), (4, 2)]).unwrap();
    for (grid, blocks) in [("P10,10", 1), ("T10,10", 0)] {
        assert_eq!(
            count(
                &preset("block"),
                &Pattern::new(cells.clone()).with_topology(grid.parse().unwrap())
            ),
            blocks
        );
    }
}

#[test]
fn a_stream_of_thirty_billion_gliders_is_searched_and_replaced() {
    let (gun, periods) = (preset("gosper glider gun"), 30_000_000_000);
    let scene = Pattern::new(evolved(&gun, 30 * periods));
    let gliders = find(&preset("glider"), &scene, &budget()).unwrap();
    assert_eq!(gliders.count(), u128::from(periods));
    assert_eq!(gliders.places(Rect::PLANE, 1000, &budget()).unwrap(), None);
    let replaced = gliders
        .replaced(&scene, &preset("block").into(), &budget())
        .unwrap();
    assert_eq!(replaced.live().population(), 36 + 4 * u128::from(periods));
}

#[test]
fn a_gun_is_found_in_every_phase_with_or_without_its_stream() {
    let gun = preset("gosper glider gun");
    for start in 0..30 {
        let part = evolved(&gun, 7);
        let scene = evolved(&gun, start).union(&at(
            &evolved(&gun, 300 + start).oriented(Orientation::HalfTurn),
            -99,
            0,
        ));
        assert_eq!(count(&part, &Pattern::new(scene)), 2, "{start}");
    }
}

#[test]
fn a_wide_part_and_the_corners_of_the_plane_are_no_different() {
    let part = preset("block").union(&at(&preset("boat"), 700, 90));
    let far = COORDINATE_LIMIT;
    let scene = together(&[
        at(&part, -far, -far),
        at(&part, far - 702, far - 92),
        part.oriented(Orientation::Transpose),
    ]);
    assert_eq!(count(&part, &Pattern::new(scene)), 3);
    let too_wide = preset("block").union(&at(&preset("block"), 5000, 0));
    assert!(find(&too_wide, &Pattern::default(), &budget()).is_err());
}
