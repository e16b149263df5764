//! Gliders that the tiles have left to arithmetic, and all that can still happen to them.

use super::*;
use crate::pattern::Orientation;

const GLIDER: &str = "bo$2bo$3o!";
/// It heads east, at twice a glider's speed along that axis.
const SHIP: &str = "o2bo$4bo$o3bo$b4o!";

fn cells(rle: &str, x: i64, y: i64) -> CellSet {
    let pattern = crate::format::read(rle.as_bytes()).unwrap().pattern;
    pattern.cells().translated(x, y).unwrap()
}

fn on(engine: Engine, start: &Pattern) -> Runner {
    loaded(
        start,
        Options::new().with_engine(engine),
        InstructionSet::best(),
    )
}

/// These runs are too long for `cells`, against which HashLife is tested.
fn agrees_with_hashlife(start: &Pattern, steps: &[u64]) {
    let (mut tiles, mut tree) = (on(Engine::Tiles, start), on(Engine::HashLife, start));
    for &step in steps {
        assert_eq!(run(&mut tiles, step), run(&mut tree, step));
    }
}

#[test]
fn gliders_of_every_heading_and_phase_fly_any_distance() {
    for (delay, orientation) in (0..4).flat_map(|delay| Orientation::ALL.map(|it| (delay, it))) {
        let glider = expected(&Pattern::new(cells(GLIDER, 20, 20)), delay);
        let scene = glider
            .live()
            .union(&cells("3o!", 0, 0))
            .oriented(orientation);
        agrees_with_hashlife(&Pattern::new(scene), &[9000, 1, 1, 1, 1 << 60, 5]);
    }
}

#[test]
fn a_glider_that_is_overtaken_lands_in_time() {
    // The ship crosses the glider's lane at about generation 24,000.
    let mut crashes = 0;
    for offset in -12..12 {
        let scene = Pattern::new(cells(GLIDER, 0, 0).union(&cells(SHIP, -6000, 6000 + offset)));
        agrees_with_hashlife(&scene, &[23_000, 900, 50, 31, 8, 2000]);
        crashes += usize::from(
            run(&mut on(Engine::Tiles, &scene), 26_000)
                .live()
                .population()
                != 14,
        );
    }
    assert!(crashes > 3);
}

#[test]
fn gliders_that_will_meet_are_not_both_lifted() {
    for (offset, orientation) in
        (-14..14).flat_map(|by| [(by, Orientation::FlipX), (by, Orientation::HalfTurn)])
    {
        let other = cells(GLIDER, -3000, -3000 + offset).oriented(orientation);
        agrees_with_hashlife(
            &Pattern::new(cells(GLIDER, -3000, -3000).union(&other)),
            &[11_900, 1500],
        );
    }
}

#[test]
fn a_flight_can_be_edited() {
    let mut tiles = on(Engine::Tiles, &Pattern::new(cells(GLIDER, 0, 0)));
    let obstacle = cells("2o$2o!", 5010, 5010);
    let before = run(&mut tiles, 20_000).live().union(&obstacle);
    tiles.flip(&obstacle);
    assert!(tiles.is_loaded());
    assert_eq!(run(&mut tiles, 200), expected(&Pattern::new(before), 200));
}

#[test]
fn what_only_looks_like_a_glider_is_not_lifted() {
    // Its cells never change in this rule, while a line that grows for ever brings on sweeps.
    let frozen = Binary::from_fn(|block| block & 16 != 0 || block == 0b000_100_000);
    let scene = cells(GLIDER, 0, 0).union(&cells("o!", 0, -500));
    agrees_with_hashlife(&pattern(scene, frozen.into(), Topology::UNBOUNDED), &[5000]);
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn soups_far_apart_fire_at_each_other(seed: u64, x in 200..900_i64, y in -30..30_i64, rule in 0..3_usize) {
        let rule = ["B3/S23", "B38/S23", "B3/S238"][rule].parse().unwrap();
        let soups = [(0, 0), (x, x + y), (x + y, -x)].map(|(x, y)| soup(x, y, 40, seed.wrapping_add(x as u64) / 8 * 8 + 3));
        let all = soups.iter().fold(CellSet::new(), |all, soup| all.union(soup));
        agrees_with_hashlife(&pattern(all, rule, Topology::UNBOUNDED), &[3001, 2999, 4000]);
    }
}
