use sparselife::analysis::{AnalysisError, Kind, Obstacle, Transient};
use sparselife::{Progress, Rect};

use super::*;

fn transient(pattern: &Pattern) -> Transient {
    match identity(pattern) {
        Identity::Transient(transient) => transient,
        other => panic!("{other:?}"),
    }
}

fn apgcode(pattern: &Pattern) -> Option<String> {
    match identity(pattern) {
        Identity::Periodic(species) => species.apgcode().map(String::from),
        other => panic!("{other:?}"),
    }
}

fn on_grid(text: &str, grid: &str) -> Pattern {
    pattern(text).with_topology(grid.parse().unwrap())
}

#[test]
fn periodic_objects_keep_their_verdict_in_any_place_phase_and_orientation() {
    for (code, kind, period, name) in [
        (BLOCK, Kind::StillLife, 1, "block"),
        ("xs7_178c", Kind::StillLife, 1, "eater"),
        ("xp2_318c", Kind::Oscillator, 2, "beacon"),
        (PULSAR, Kind::Oscillator, 3, "pulsar"),
        (PENTADECATHLON, Kind::Oscillator, 15, "pentadecathlon"),
        (GLIDER, Kind::Spaceship, 4, "glider"),
        ("xq4_27deee6", Kind::Spaceship, 4, "heavyweight spaceship"),
        ("xq10_o5995ozes88sezw33", Kind::Spaceship, 10, "copperhead"),
    ] {
        let first = identity(&pattern(code)).velocity().unwrap();
        for (phase, turn) in (0..).zip(Orientation::ALL) {
            let moved = turned(&after(&pattern(code), phase), turn);
            let moved = Pattern::new(moved.cells().translated(-(1 << 61), 12_345).unwrap());
            let found = identity(&moved);
            let velocity = found.velocity().unwrap();
            assert_eq!((found.kind(), velocity.period()), (kind, period), "{code}");
            assert_eq!(
                turn.apply((first.dx(), first.dy())),
                (velocity.dx(), velocity.dy()).into()
            );
            assert_eq!(apgcode(&moved).as_deref(), Some(code));
            assert!(
                found.name().unwrap().to_lowercase().contains(name),
                "{code}"
            );
        }
    }
}

#[test]
fn the_r_pentomino_settles_at_1103_in_any_orientation() {
    for turn in Orientation::ALL {
        let fate = transient(&turned(&pattern(R_PENTOMINO), turn));
        assert_eq!((fate.lifespan(), fate.census().generation()), (1103, 1103));
        let ash = [(BLOCK, 8), (GLIDER, 6), ("xs6_696", 4), (BLINKER, 4)];
        let singles = [("xs5_253", 1), ("xs7_2596", 1), ("xs6_356", 1)];
        assert_counts(fate.census(), &[&ash[..], &singles].concat());
    }
}

#[test]
fn the_acorn_settles_at_5206_with_13_gliders() {
    let fate = transient(&pattern("bo$3bo$2o2b3o!"));
    assert_eq!(fate.lifespan(), 5206);
    assert!(counts(fate.census()).contains(&(GLIDER.into(), 13)));
}

#[test]
fn diehard_dies_at_130() {
    let diehard = pattern("6bo$2o$bo3b3o!");
    assert_eq!(identity(&diehard).kind(), Kind::Dies);
    assert_eq!(transient(&diehard).lifespan(), 130);
    assert_eq!(transient(&Pattern::default()).lifespan(), 0);
}

#[test]
fn a_lifespan_counts_from_the_patterns_own_generation() {
    let fate = transient(&after(&pattern(R_PENTOMINO), 100));
    assert_eq!((fate.lifespan(), fate.census().generation()), (1003, 1103));
}

#[test]
fn a_predecessor_of_a_still_life_is_not_one() {
    let pre_block = pattern("2o$o!");
    assert_eq!(identity(&pre_block).kind(), Kind::Settles);
    assert_eq!(transient(&pre_block).lifespan(), 1);
}

#[test]
fn nothing_has_settled_while_a_ship_is_on_a_collision_course() {
    let hit = scene(&[(SOUTH_EAST_GLIDER, 0, 0), (BLOCK, 5000, 5000)]);
    assert!(transient(&hit).lifespan() > 19_900);
    let miss = scene(&[(SOUTH_EAST_GLIDER, 0, 0), (BLOCK, 5000, 5020)]);
    assert_eq!(transient(&miss).lifespan(), 0);
    let far = scene(&[(SOUTH_EAST_GLIDER, 0, 0), (BLOCK, 1 << 40, 1 << 40)]);
    let found = analyser().with_budget(2000).identify(&far).unwrap();
    assert_eq!(found.kind(), Kind::Unknown);
}

#[test]
fn oscillators_far_apart_share_one_period_but_no_code() {
    let pair = scene(&[(PENTADECATHLON, 0, 0), (BLINKER, 1 << 50, 0)]);
    assert_eq!(identity(&pair).velocity().unwrap().period(), 30);
    assert_eq!(apgcode(&pair), None);
}

#[test]
fn lifespans_of_soups_agree_with_running_them() {
    for seed in 0..24 {
        let soup = CellSet::soup(Rect::new(0, 0, 14, 14).unwrap(), 0.4, seed).unwrap();
        let soup = Pattern::new(soup);
        let fate = transient(&soup);
        let (end, census) = (fate.lifespan(), fate.census());
        let mut state = after(&soup, end - 1);
        assert_ne!(&forecast(census, end - 1), state.cells(), "seed {seed}");
        for wait in [1, 1, 1, 7, 50, 20_000] {
            state = after(&state, wait);
            assert_eq!(
                &forecast(census, state.generation()),
                state.cells(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_bounded_grid_has_a_cycle() {
    let orbit = identity(&on_grid(SOUTH_EAST_GLIDER, "T8,12"));
    assert_eq!(
        (orbit.kind(), orbit.velocity().unwrap().period()),
        (Kind::Oscillator, 96)
    );
    assert_eq!(apgcode(&on_grid(BLINKER, "P9,9")).as_deref(), Some(BLINKER));
    assert_eq!(
        identity(&on_grid(SOUTH_EAST_GLIDER, "T0,8")).kind(),
        Kind::Spaceship
    );

    for (seed, grid) in (0..).zip(["P12,12", "T10,10", "K10*,9", "C9,9", "S10", "T9+2,9"]) {
        let soup = CellSet::soup(Rect::new(-4, -4, 8, 8).unwrap(), 0.45, seed).unwrap();
        let soup = Pattern::new(soup).with_topology(grid.parse().unwrap());
        let mut history = vec![soup.clone()];
        let (start, period) = loop {
            let next = after(history.last().unwrap(), 1);
            match history.iter().position(|old| old.cells() == next.cells()) {
                Some(start) => break (start as u64, (history.len() - start) as u64),
                None => history.push(next),
            }
        };
        let fate = transient(&soup);
        assert_eq!(
            (fate.lifespan(), fate.cycle().unwrap_or(1)),
            (start, period),
            "{grid}"
        );
    }
}

#[test]
fn other_rules_have_their_own_objects() {
    let under = |text, rule: &str| pattern(text).with_rule(rule.parse().unwrap());
    assert_eq!(
        identity(&under(GLIDER, "B36/S23")).name(),
        identity(&pattern(GLIDER)).name()
    );
    let photon = identity(&under("b2o$o2bo!", "B2/S"));
    assert_eq!(photon.velocity().unwrap().to_string(), "c orthogonal");
    // A blinker's cells stand still here, so they are no blinker.
    let line = under(BLINKER, "B4/S12");
    assert_eq!(
        (apgcode(&line).as_deref(), identity(&line).name()),
        (Some("xs3_7"), None)
    );
}

#[test]
fn a_code_uses_only_the_symmetries_of_its_rule() {
    // On the hexagonal grid only one of the two diagonals joins neighbours.
    let rule = "B3/S1H".parse().unwrap();
    let code = apgcode(&pattern("o$bo!").with_rule(rule)).unwrap();
    assert_eq!(
        identity(&pattern(&code).with_rule(rule)).kind(),
        Kind::StillLife
    );
    assert_eq!(
        identity(&pattern("bo$o!").with_rule(rule)).kind(),
        Kind::Dies
    );
    let triple = pattern("2o$o!").with_rule("B/S012H".parse().unwrap());
    let mirrored = turned(&triple, Orientation::FlipX);
    assert_ne!(apgcode(&triple), apgcode(&mirrored));
}

#[test]
fn the_budget_limits_the_search() {
    let found = analyser().with_budget(1000).identify(&pattern(R_PENTOMINO));
    let Ok(Identity::Unknown(attempt)) = found else {
        panic!("{found:?}");
    };
    assert_eq!(
        (attempt.generations, attempt.obstacle),
        (1000, Obstacle::Generations)
    );
    let found = analyser().with_budget(1300).identify(&pattern(R_PENTOMINO));
    assert_eq!(found.unwrap().kind(), Kind::Settles);
}

#[test]
fn a_vast_pattern_is_not_listed() {
    let vast = Pattern::new(CellSet::filled(Rect::new(0, 0, 1 << 20, 1 << 20).unwrap()));
    let Identity::Unknown(attempt) = identity(&vast) else {
        panic!("it is too large");
    };
    assert_eq!(
        (attempt.generations, attempt.obstacle),
        (0, Obstacle::Population)
    );
    let refusal = analyser().census(&vast).unwrap_err();
    assert!(
        refusal.to_string().contains("1099511627776 cells"),
        "{refusal}"
    );
}

#[test]
fn every_question_can_be_cancelled() {
    let progress = Progress::new();
    progress.cancel();
    let (analyser, gun) = (analyser().with_progress(&progress), pattern(GOSPER_GUN));
    let view = Rect::new(0, 0, 1, 1).unwrap();
    for error in [
        analyser.identify(&gun).err(),
        analyser.census(&gun).err(),
        analyser.object_at(&gun, (0, 4), 1).err(),
        analyser.ships_near(&gun, view, 1).err(),
        analyser.core_bounds(&gun).err(),
    ] {
        assert_eq!(error, Some(AnalysisError::Cancelled));
    }
}

#[test]
fn a_hexagonal_object_has_one_code_in_every_orientation() {
    for cells in ["2o!", "o$o!", "o$bo!"] {
        let found = identity(&pattern(cells).with_rule("B2/S34H".parse().unwrap()));
        let Identity::Periodic(species) = found else {
            panic!("{cells} is an oscillator");
        };
        assert_eq!(species.apgcode(), Some("xp2_3"), "{cells}");
    }
}

#[test]
fn growth_without_a_verdict_gets_a_trend() {
    use sparselife::analysis::Trend;
    let trend = |pattern: Pattern| match analyser().with_budget(20_000).identify(&pattern).unwrap()
    {
        Identity::Unknown(attempt) => attempt.trend,
        other => panic!("{other:?}"),
    };
    let spreading = pattern("2o$2o!").with_rule("B1/S012345678".parse().unwrap());
    assert_eq!(trend(spreading), Some(Trend::Quadratic));
    // Its gliders are on course for a block that they do not reach within the budget.
    let block = cells("2o$2o!").translated(50_033, 50_020).unwrap();
    let aimed = Pattern::new(cells(GOSPER_GUN).union(&block));
    assert_eq!(trend(aimed), Some(Trend::Linear));
}

#[test]
fn a_gun_and_a_far_eater_settle_into_one_oscillator() {
    let gun = preset("Gosper glider gun");
    for distance in [20, 100, 700] {
        let eater = |aside: i64| {
            preset("eater 1")
                .cells()
                .moved_to((distance + 14 + aside, distance))
                .unwrap()
        };
        let scenes = (-3..=3).map(|aside| Pattern::new(gun.cells().union(&eater(aside))));
        let scene = scenes
            .into_iter()
            .find(|scene| {
                after(scene, 3000).cells() == after(scene, 3030).cells()
                    && after(scene, 3000).cells() != after(scene, 3002).cells()
            })
            .unwrap();
        let fate = transient(&scene);
        assert!(fate.census().remainder().is_empty(), "{distance}");
        assert_eq!(
            Vec::from_iter(fate.census().objects().map(|it| it.velocity().period())),
            [30]
        );
    }
}
