use sparselife::Rect;

use super::*;

fn census(pattern: &Pattern) -> Census {
    let census = analyser().census(pattern).unwrap();
    let objects = forecast(&census, pattern.generation());
    let counted: u128 = census
        .tallies()
        .iter()
        .map(|tally| tally.population())
        .sum();
    assert_eq!(&objects.union(census.remainder()), pattern.cells());
    assert_eq!(
        counted + census.remainder().population(),
        pattern.cells().population()
    );
    census
}

#[test]
fn an_object_in_several_pieces_counts_once_in_every_phase() {
    let (carrier, block_on_table) = ("xs6_39c", "xs10_32qr");
    let (beacon, hwss) = ("xp2_318c", "xq4_27deee6");
    for code in [
        PULSAR,
        LWSS,
        hwss,
        beacon,
        PENTADECATHLON,
        SHUTTLE,
        carrier,
        block_on_table,
    ] {
        for phase in 0..30 {
            assert_counts(&census(&after(&pattern(code), phase)), &[(code, 1)]);
        }
    }
}

#[test]
fn close_objects_that_do_not_need_each_other_count_apart() {
    let traffic_light = after(&pattern("3o$bo!"), 12);
    assert_counts(&census(&traffic_light), &[(BLINKER, 4)]);
    assert_counts(&census(&after(&traffic_light, 1)), &[(BLINKER, 4)]);
    assert_counts(&census(&pattern("2ob2o$2ob2o!")), &[(BLOCK, 2)]);
}

#[test]
fn a_glider_that_shuttles_between_oscillators_is_part_of_one_object() {
    let relay = "27bo4bo$16b2o7b2ob4ob2o$17b2o8bo4bo$16bo$2bo4bo$2ob4ob2o$2bo4bo!";
    let found = census(&pattern(relay));
    assert_eq!(found.objects().count(), 1);
    assert_eq!(found.tallies()[0].species().velocity().period(), 60);
}

#[test]
fn what_is_not_periodic_is_the_remainder() {
    let found = census(&scene(&[
        (R_PENTOMINO, 0, 0),
        (BLOCK, 12, 0),
        ("o!", -9, -9),
    ]));
    assert_counts(&found, &[(BLOCK, 1)]);
    assert_eq!(found.remainder().population(), 6);
}

#[test]
fn a_ship_counts_until_it_hits() {
    let found = census(&scene(&[(SOUTH_EAST_GLIDER, 0, 0), (BLOCK, 8, 8)]));
    assert_counts(&found, &[(GLIDER, 1), (BLOCK, 1)]);
}

#[test]
fn each_instance_has_its_position() {
    let far = (1 << 62) - 1;
    let found = census(&scene(&[
        (BLOCK, far, far),
        (BLOCK, -far, 7),
        (BLOCK, 0, 0),
    ]));
    let corners: Vec<_> = found
        .objects()
        .map(|block| block.bounds().top_left())
        .collect();
    assert_eq!(corners, [(0, 0), (-far, 7), (far, far)].map(Into::into));
}

#[test]
fn the_cells_of_soups_add_up_on_every_grid() {
    for (seed, grid) in (0..).zip(["", "P40,40", "T40,40", "K40*,40", "C40,40", "S40", "T0,30"]) {
        let soup = CellSet::soup(Rect::new(-20, -20, 40, 40).unwrap(), 0.4, seed).unwrap();
        let soup = Pattern::new(soup).with_topology(grid.parse().unwrap());
        assert!(census(&after(&soup, 200)).objects().count() > 0, "{grid}");
    }
}

#[test]
fn objects_across_a_joined_edge_are_whole() {
    for grid in ["T20,20", "K20*,20", "T20+3,20"] {
        let glider = pattern(SOUTH_EAST_GLIDER).with_topology(grid.parse().unwrap());
        let glider = glider
            .clone()
            .with_cells(glider.cells().translated(-6, 4).unwrap());
        for generation in 10..26 {
            assert_counts(&census(&after(&glider, generation)), &[(GLIDER, 1)]);
        }
    }
    let corners = scene(&[("o!", -4, -4), ("o!", 3, -4), ("o!", -4, 3), ("o!", 3, 3)]);
    assert_counts(
        &census(&corners.with_topology("T8,8".parse().unwrap())),
        &[(BLOCK, 1)],
    );
}

#[test]
fn a_large_soup_settles_into_objects_that_foretell_its_future() {
    let soup = CellSet::soup(Rect::new(0, 0, 160, 160).unwrap(), 0.5, 1).unwrap();
    let (Identity::Transient(fate), settled) = analyser().settle(&Pattern::new(soup)).unwrap()
    else {
        panic!("it settles");
    };
    assert_eq!(settled.generation(), fate.lifespan());
    assert_eq!(counts(&census(&settled)), counts(fate.census()));
    let later = after(&settled, 10_001);
    assert_eq!(&forecast(fate.census(), later.generation()), later.cells());
}

#[test]
fn a_quick_census_agrees_on_common_objects_beside_chaos() {
    let calm = scene(&[(PULSAR, 0, 0), (PENTADECATHLON, 40, 0), (LWSS, 0, 60)]);
    let soup = CellSet::soup(Rect::new(5000, 5000, 40, 40).unwrap(), 0.5, 3).unwrap();
    let busy = Pattern::new(calm.cells().union(&soup));
    let quick = analyser().quick_census(&busy).unwrap();
    for tally in counts(&census(&calm)) {
        assert!(counts(&quick).contains(&tally), "{tally:?}");
    }
    assert!(soup.difference(quick.remainder()).population() < 50);
    assert!(quick.remainder().difference(&soup).is_empty());
}
