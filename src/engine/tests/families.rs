//! The engines for the other families of rule, against their plain one.

use super::*;
use crate::format;

fn counts(bits: u16) -> String {
    (0..9)
        .filter(|count| bits >> count & 1 == 1)
        .map(|count| count.to_string())
        .collect()
}

/// A table whose lines are made from a seed. Few states give a flat table, and many a tree.
fn table(states: u64, (neighbourhood, count): (&str, usize), mut seed: u64) -> Rule {
    let mut next = |below: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % below
    };
    let mut text = format!(
        "@RULE T\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:none\n"
    );
    let any = Vec::from_iter((0..states).map(|state| state.to_string())).join(",");
    (0..=count).for_each(|place| text += &format!("var v{place}={{{any}}}\n"));
    for _ in 0..12 {
        let (fixed, state) = (next(count as u64 + 1) as usize, 1 + next(states - 1));
        for place in 0..=count {
            text += &match next(4) {
                _ if place == fixed => format!("{state},"),
                0 => "0,".into(),
                _ => format!("v{place},"),
            };
        }
        text += &format!("{}\n", next(states));
    }
    format::read(text.as_bytes()).unwrap().pattern.rule()
}

fn near_rules() -> impl Strategy<Value = Rule> {
    let read = |text: String| text.parse::<Rule>().unwrap();
    let states = || prop::sample::select(vec![3, 4, 5, 9, 17, 256]);
    let neighbourhoods = vec![
        ("Moore", 8),
        ("vonNeumann", 4),
        ("hexagonal", 6),
        ("oneDimensional", 2),
    ];
    prop_oneof![
        (0..512_u16, 0..512_u16).prop_map(move |(b, s)| read(format!(
            "B{}/S{}",
            counts(b | 1),
            counts(s)
        ))),
        (0..512_u16, 0..512_u16, states()).prop_map(move |(b, s, n)| read(format!(
            "{}/{}/{n}",
            counts(s),
            counts(b & !1)
        ))),
        prop::sample::select(vec![
            "B0124-k/S1c25",
            "12/2-a/5",
            "13/2/5H",
            "LifeInvestigator",
            "B2/S34HInvestigator",
            "WireWorld"
        ])
        .prop_map(|text| text.parse().unwrap()),
        (
            prop::sample::select(vec![2, 3, 6, 40]),
            prop::sample::select(neighbourhoods),
            any::<u64>()
        )
            .prop_map(|(states, neighbourhood, seed)| table(states, neighbourhood, seed)),
    ]
}

fn larger_rules() -> impl Strategy<Value = Rule> {
    let shapes = prop::sample::select(Vec::from_iter("MNC2BD+X*#HA3GL@W".chars()));
    let runs = || prop::collection::vec((0..14_u32, 0..9_u32), 0..3);
    let parts = (
        1..9_usize,
        prop::sample::select(vec![2, 2, 3, 7]),
        shapes,
        runs(),
        runs(),
        any::<u64>(),
    );
    parts.prop_filter_map(
        "its counts must be possible",
        |(range, states, shape, survival, birth, seed)| {
            let listed = |runs: Vec<(u32, u32)>| {
                Vec::from_iter(runs.iter().map(|(a, b)| format!("{a}-{}", a + b))).join(",")
            };
            let digits = |count: usize| {
                String::from_iter(
                    (0..count).map(|at| format!("{:x}", seed.rotate_left(at as u32 * 5) % 11)),
                )
            };
            let cells = (2 * range + 1).pow(2);
            let more = match (shape, seed % 3) {
                ('@', 0) => digits(cells / 4) + "L",
                ('@', _) => digits(cells / 4),
                ('W', 0) => digits(cells) + "," + &digits(states),
                ('W', _) => digits(cells),
                _ => String::new(),
            };
            format!(
                "R{range},C{states},S{},B{},N{shape}{more}",
                listed(survival),
                listed(birth)
            )
            .parse()
            .ok()
        },
    )
}

fn plain_grids() -> impl Strategy<Value = Topology> {
    let side = || prop_oneof![Just(0), 1..7_u32, 20..70_u32];
    (side(), side(), any::<bool>()).prop_map(|(w, h, wraps)| {
        format!("{}{w},{h}", if wraps { 'T' } else { 'P' })
            .parse()
            .unwrap()
    })
}

/// A soup with a few cells in each of some states, at an even or an odd generation.
fn mixed(like: Pattern, (x, y): (i64, i64), side: u64, seed: u64) -> Pattern {
    let (mut map, highest) = (
        CellMap::from(soup(x, y, side, seed)),
        like.states().highest().number(),
    );
    let area = Rect::new(x, y, side, side).unwrap();
    for number in (2..=highest).rev().step_by(usize::from(highest / 32 + 1)) {
        let cells = CellSet::soup(
            area,
            0.3 / f64::from(highest.min(32)),
            seed ^ u64::from(number),
        )
        .unwrap();
        map = map.with_state(&cells, number.into());
    }
    like.with_map(map).with_generation(seed % 2)
}

fn short_steps() -> impl Strategy<Value = Vec<(u64, bool)>> {
    prop::collection::vec((1..12_u64, any::<bool>()), 1..4)
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn engines_agree_in_near_rules(rule in near_rules(), x in -70..70_i64, side in 1..40_u64, seed: u64, steps in short_steps()) {
        compare(&mixed(Pattern::default().with_rule(rule), (x, -x), side, seed), &steps);
    }

    #[test]
    fn engines_agree_in_near_rules_on_grids(rule in near_rules(), grid in bounded_grids(), seed: u64, steps in short_steps()) {
        compare(&mixed(pattern(CellSet::new(), rule, grid), (-36, -36), 60, seed), &steps);
    }

    #[test]
    fn engines_agree_in_larger_than_life(rule in larger_rules(), grid in prop_oneof![Just(Topology::UNBOUNDED), plain_grids()], seed: u64, more in 1..4_u64) {
        compare(&mixed(pattern(CellSet::new(), rule, grid), (-14, -9), 20, seed), &[(1, true), (more, false)]);
    }

    #[test]
    fn engines_agree_on_the_colours_of_super(rule in rules(), grid in prop_oneof![Just(Topology::UNBOUNDED), bounded_grids()], seed: u64, steps in short_steps()) {
        let like = pattern(CellSet::new(), rule, grid).with_states(States::Super);
        compare(&mixed(like, (-14, -9), 24, seed), &steps);
    }
}

#[test]
fn totals_beyond_sixteen_bits_are_exact() {
    let rule = "R20,C2,S60000-95000,B50000-90000,NG".parse().unwrap();
    let start = pattern(soup(-20, -20, 40, 4), rule, Topology::UNBOUNDED);
    assert!(!expected(&start, 2).is_empty());
    compare(&start, &[(2, false)]);
}

#[test]
fn a_long_run_that_falls_asleep_and_wakes_stays_exact() {
    for (rule, grid) in [
        ("Bosco", ""),
        ("Bosco", "T64,64"),
        ("Star Wars", "T60,30"),
        ("Star Wars", "T0,60"),
    ] {
        let start = pattern(
            soup(-15, -15, 30, 12),
            rule.parse().unwrap(),
            grid.parse().unwrap(),
        );
        compare(&start, &[(60, true), (40, false)]);
    }
}

#[test]
fn threads_and_cancels_change_nothing() {
    for rule in ["Star Wars", "Bosco", "WireWorld"] {
        let like = Pattern::default().with_rule(rule.parse().unwrap());
        let start = mixed(like, (-400, -400), 900, 4);
        let tiles = |threads| {
            Options::new()
                .with_engine(Engine::Tiles)
                .with_threads(threads)
        };
        let alone = run(&mut loaded(&start, tiles(1), InstructionSet::best()), 6);
        let (mut runner, mut left) = (loaded(&start, tiles(3), InstructionSet::best()), 6);
        for patience in (0..).map(|tries| Duration::from_micros(100 << tries)) {
            let progress = Progress::new();
            std::thread::scope(|scope| {
                scope.spawn(|| (std::thread::sleep(patience), progress.cancel()));
                _ = runner.advance(&mut left, 0, &progress);
            });
            if left == 0 {
                break;
            }
        }
        assert_eq!(run(&mut runner, 0), alone, "{rule}");
    }
}
