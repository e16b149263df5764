use sparselife::construct::{BuildError, Obstruction, retimed, rewound};
use sparselife::{CellMap, State, Topology};

use super::*;

const PERIODIC: &[&str] = &[
    "glider", "glider", "lwss", "hwss", "block", "blinker", "pulsar", "loafer",
];

fn obstruction(pattern: &Pattern, generations: u64) -> Obstruction {
    match rewound(pattern, generations, &budget()) {
        Err(BuildError::NoPast(obstruction)) => *obstruction,
        other => panic!("{other:?}"),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn rewinding_and_running_forward_restores_the_cells(
        objects in prop::collection::vec(object(PERIODIC, 90), 1..6),
        generations in 0..300_u64,
    ) {
        let cells = together(&objects);
        if let Ok(earlier) = rewound(&Pattern::new(cells.clone()), generations, &budget()) {
            prop_assert_eq!(run_on(Engine::Cells, &earlier, generations), cells);
        }
    }

    #[test]
    fn objects_that_have_run_apart_go_back_to_where_they_were(
        objects in prop::collection::vec(object(PERIODIC, 200), 1..5),
        generations in 1..200_u64,
    ) {
        let (start, apart) = (together(&objects), |time| together(&Vec::from_iter(objects.iter().map(|it| evolved(it, time)))));
        let end = evolved(&start, generations);
        prop_assume!(end == apart(generations) && evolved(&end, 40) == apart(generations + 40));
        let earlier = rewound(&Pattern::new(end).with_generation(500), generations, &budget()).unwrap();
        prop_assert_eq!((earlier.cells(), earlier.generation()), (&start, 500 - generations));
    }

    #[test]
    fn a_ship_goes_back_through_joined_edges(
        ship in object(&["glider", "lwss"], 4),
        grid in select(&["T30,24", "T30+7,24", "K30*,24", "K30,24*", "T0,24"][..]),
        generations in 1..900_u64,
    ) {
        let pattern = Pattern::new(ship).with_topology(grid.parse().unwrap());
        let earlier = rewound(&pattern, generations, &budget()).unwrap();
        prop_assert_eq!(&run_on(Engine::Cells, &earlier, generations), pattern.cells());
    }
}

#[test]
fn a_trillion_generations_are_rewound_on_the_plane_and_on_a_torus() {
    let cells = preset("glider").union(&at(&preset("pulsar"), 20, -15));
    let earlier = rewound(&Pattern::new(cells.clone()), 1_000_000_000_000, &budget()).unwrap();
    assert_eq!(
        (
            earlier.generation(),
            earlier.cells().bounds().unwrap().left()
        ),
        (0, -250_000_000_000)
    );
    assert_eq!(evolved(earlier.cells(), 1_000_000_000_000), cells);

    let torus = Pattern::new(cells).with_topology("T100,100".parse().unwrap());
    let earlier = rewound(&torus, 1_200_000_000_007, &budget()).unwrap();
    assert_eq!(&run_on(Engine::Cells, &earlier, 7), torus.cells());
}

#[test]
fn the_two_that_would_have_met_are_named() {
    let (block, bystander) = (
        at(&preset("block"), -1_000_000, -1_000_000),
        at(&preset("beehive"), 40, 0),
    );
    let scene = Pattern::new(together(&[preset("glider"), block, bystander]));
    let Obstruction::Meeting(objects, ago) = obstruction(&scene, 1 << 40) else {
        panic!()
    };
    let mut names = Vec::from_iter(objects.iter().map(|it| it.species().name().unwrap()));
    names.sort_unstable();
    assert_eq!(names, ["Block", "Glider"]);
    assert!((3_999_970..4_000_000).contains(&ago));
    assert!(rewound(&scene, ago - 1, &budget()).is_ok());
}

#[test]
fn a_dead_edge_and_a_wall_are_met_too() {
    let glider = Pattern::new(preset("glider"));
    let wall =
        CellMap::from(preset("glider")).with_state(&at(&preset("block"), -9, -9), State::WALL);
    for scene in [
        glider
            .clone()
            .with_topology("P40,40".parse::<Topology>().unwrap()),
        glider.with_map(wall),
    ] {
        assert!(
            matches!(obstruction(&scene, 200), Obstruction::Meeting(objects, _) if objects.len() == 1)
        );
        assert!(rewound(&scene, 8, &budget()).is_ok());
    }
}

#[test]
fn what_does_not_repeat_is_refused() {
    let scene = Pattern::new(preset("r-pentomino").union(&at(&preset("block"), 900, 0)));
    assert!(matches!(obstruction(&scene, 1), Obstruction::Loose(5, _)));
}

#[test]
fn ships_on_the_point_of_meeting_are_rewound() {
    for name in ["glider", "hwss"] {
        let ship = at(&preset(name), -30, -30);
        let way = evolved(&ship, 40).bounds().unwrap().centre();
        let block = at(&preset("block"), way.x, way.y);
        let start = ship.union(&block);
        let is_free = |time| evolved(&start, time) == evolved(&ship, time).union(&block);
        let last = (0..).find(|&time| !is_free(time + 1)).unwrap() - 1;
        assert_eq!(
            rewound(&Pattern::new(evolved(&start, last)), last, &budget())
                .unwrap()
                .cells(),
            &start
        );
    }
}

#[test]
fn a_loop_of_gliders_is_rewound_as_a_whole() {
    let cells = preset("p53 Snark loop");
    let earlier = rewound(&Pattern::new(cells.clone()), 1000, &budget()).unwrap();
    assert_eq!(evolved(earlier.cells(), 1000), cells);
}

#[test]
fn a_bare_gun_only_changes_its_phase() {
    let gun = preset("gosper glider gun");
    for (generations, phase) in [(-7, 23), (3007, 7)] {
        assert_eq!(
            retimed(&Pattern::new(gun.clone()), generations, true, &budget()).unwrap(),
            evolved(&gun, phase).into()
        );
    }
}

#[test]
fn marks_stay_where_they_are() {
    let map = CellMap::new().with_state(&preset("glider"), State::MARKED_ALIVE);
    let earlier = rewound(&Pattern::default().with_map(map), 40, &budget()).unwrap();
    assert_eq!(earlier.map().cells_in(State::MARKED_DEAD), preset("glider"));
    assert_eq!(
        earlier.map().cells_in(State::ALIVE),
        at(&preset("glider"), -10, -10)
    );
}
