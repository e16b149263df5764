use sparselife::construct::{Difference, Tiling, group_around, piece_at};
use sparselife::{Cell, words};

use super::*;

fn picked(scene: &CellSet, cell: Cell) -> CellSet {
    piece_at(&Pattern::new(scene.clone()), cell, 0, &budget())
        .unwrap()
        .unwrap()
        .cells
}

#[test]
fn any_cell_of_an_object_picks_all_of_it_and_nothing_else() {
    let (pulsar, gun) = (evolved(&preset("pulsar"), 1), preset("gosper glider gun"));
    let (glider, shuttle) = (at(&preset("glider"), 30, 0), preset("queen bee shuttle"));
    let stream = evolved(&gun, 300).difference(&gun);
    for (object, others) in [
        (&pulsar, &glider),
        (&glider, &pulsar),
        (&gun, &stream),
        (&shuttle, &at(&pulsar, 0, 20)),
    ] {
        for cell in object.iter().step_by(4) {
            assert_eq!(&picked(&object.union(others), cell), object, "{cell:?}");
        }
    }
}

#[test]
fn a_piece_of_a_snark_widens_to_the_snark_and_then_to_its_neighbours() {
    let snark = preset("snark");
    let bounds = snark.bounds().unwrap();
    // Wherever it leaves the lanes free, a beehive beside the Snark is no part of it.
    let mut alone = 0;
    for (x, y) in [
        (-7, 8),
        (bounds.right() + 4, 8),
        (8, -6),
        (8, bounds.bottom() + 4),
    ] {
        let scene = snark.union(&at(&preset("beehive"), x, y));
        let cell = snark.iter().next().unwrap();
        let widened = |held: &CellSet| {
            group_around(&Pattern::new(scene.clone()), cell, held, &budget())
                .unwrap()
                .map(|it| it.cells)
        };
        let piece = picked(&scene, cell);
        assert!(piece.population() < snark.population());
        let group = widened(&piece).unwrap();
        assert!(group == snark || group == scene);
        if group == snark && widened(&group) == Some(scene.clone()) {
            alone += 1;
        }
        assert!(widened(&scene).is_none());
    }
    assert!(alone >= 2);
}

#[test]
fn each_tile_is_further_and_later_than_the_last() {
    let glider = preset("glider");
    let tiling = Tiling {
        counts: [3, 2],
        steps: [Cell::new(20, 1), Cell::new(-2, 30)],
        delay: 5,
    };
    let tiled = tiling
        .apply(&Pattern::new(glider.clone()), &budget())
        .unwrap();
    let copy = |n: i64| {
        at(
            &evolved(&glider, (25 - 5 * n) as u64),
            n % 3 * 20 - n / 3 * 2,
            n % 3 + n / 3 * 30,
        )
    };
    assert_eq!(
        evolved(tiled.live(), 25),
        together(&Vec::from_iter((0..6).map(copy)))
    );

    let vast = Tiling {
        counts: [1_000_003, 999_999],
        steps: [Cell::new(8, 0), Cell::new(0, 8)],
        delay: 0,
    };
    assert_eq!(
        vast.apply(&Pattern::new(glider.clone()), &budget())
            .unwrap()
            .live()
            .population(),
        5 * 1_000_003 * 999_999
    );
    for wrong in [
        Tiling { delay: 1, ..vast },
        Tiling {
            counts: [0, 1],
            ..vast
        },
        Tiling {
            counts: [1 << 62, 1],
            ..vast
        },
    ] {
        assert!(
            wrong
                .apply(&Pattern::new(glider.clone()), &budget())
                .is_err()
        );
    }
}

#[test]
fn two_ships_differ_in_lane_time_and_colour() {
    let told = |first: &CellSet, second: CellSet| {
        let difference =
            Difference::within(&Pattern::new(first.union(&second)), first, &budget()).unwrap();
        Vec::from_iter(
            words::difference(difference)
                .into_iter()
                .map(|(_, value)| value),
        )
        .join("; ")
    };
    let glider = preset("glider");
    assert_eq!(
        told(&glider, at(&evolved(&glider, 3), -10, -10)),
        "The same; 37 generations later; The same"
    );
    assert_eq!(
        told(&glider, at(&glider, 21, 10)),
        "11 half diagonals to the left; 62 generations sooner; The other"
    );
    let mirrored = at(&glider.oriented(Orientation::FlipX), 60, 0);
    assert!(
        told(&glider, mirrored.clone()).starts_with("The lanes cross; The same at the crossing")
    );
    assert!(
        told(&glider, evolved(&mirrored, 5))
            .starts_with("The lanes cross; 5 generations sooner at the crossing")
    );
    let ship = preset("lwss");
    assert!(told(&ship, at(&ship, 0, 9)).starts_with("9 cells to the "));
}
