//! Commands in any order.

use crate::{COORDINATE_LIMIT, Info, Orientation};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::super::{Edit, Paste, Soup, Speed, View, budget};
use super::*;
use crate::viewer::Action;
use crate::viewer::bindings::{Bindings, Menu};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Every command of the state that has a key or a menu item.
fn bound_commands() -> Vec<Command> {
    let bindings = Bindings::all();
    let groups = Menu::ALL
        .iter()
        .flat_map(|&(menu, _)| bindings.groups(menu));
    let commands = groups
        .flat_map(|group| &group.bindings)
        .map(|binding| match &binding.action {
            Action::State(command) => Some((**command).clone()),
            _ => None,
        });
    commands.flatten().collect()
}

/// Commands whose work is always small.
fn commands() -> impl Strategy<Value = Command> {
    let cell = || (-12..12_i64, -12..12_i64).prop_map(Cell::from);
    let patterns = || {
        select(vec![
            pattern(GLIDER),
            pattern("b2o$2o$bo!"),
            gun(),
            Pattern::default(),
        ])
    };
    let universes = (
        select(&["B3/S23", "B36/S23", "B2-a/S12"][..]),
        select(&["", "P20,16", "T9,30", "K16*,12", "S14", "T1,1"][..]),
        any::<bool>(),
    );
    let soups = (1..20_u64, 1..20_u64, any::<u64>());
    prop_oneof![
        24 => select(bound_commands()),
        4 => (cell(), any::<bool>()).prop_map(|(cell, shift)| Pointer::Press { cell, shift }.into()),
        4 => cell().prop_map(|cell| Pointer::Move(cell).into()),
        3 => Just(Pointer::Release.into()),
        2 => Just(Edit::SelectAll.into()),
        1 => select(&Orientation::ALL[..]).prop_map(|orientation| Edit::Orient(orientation).into()),
        1 => (0..60_u64).prop_map(|generation| Play::GoTo(generation).into()),
        1 => (0..60_u64).prop_map(|generation| Play::Scrub(generation).into()),
        1 => patterns().prop_map(|pattern| Command::Load { pattern, path: None }),
        2 => patterns().prop_map(|pattern| Command::Stamp(pattern.cells().clone())),
        1 => Just(Paste::PlaceCopy.into()),
        1 => soups.prop_map(|(width, height, seed)| {
            Command::NewSoup(Soup { width, height, density: 0.4, seed })
        }),
        1 => universes.prop_map(|(rule, grid, centre)| Command::SetUniverse {
            rule: rule.parse().unwrap(),
            topology: grid.parse().unwrap(),
            centre,
        }),
        1 => "[a-c]".prop_map(|name| {
            let mut info = Info::default();
            info.name = Some(name);
            Command::SetInfo(info)
        }),
    ]
}

/// Commands at and beyond every limit.
fn extreme_commands() -> impl Strategy<Value = Command> {
    let far = || select(&[-COORDINATE_LIMIT, -3, 0, 1 << 40, COORDINATE_LIMIT][..]);
    let cell = move || (far(), far()).prop_map(Cell::from);
    let count = || select(&[0, 1, 1 << 31, 1 << 63, u64::MAX][..]);
    let real = || select(&[0.0, -1.0, 1e-300, 1e300, f64::NAN, f64::INFINITY][..]);
    prop_oneof![
        cell().prop_map(|cell| Pointer::Press { cell, shift: false }.into()),
        cell().prop_map(|cell| Pointer::Move(cell).into()),
        cell().prop_map(|cell| View::CentreOn(cell).into()),
        (cell(), cell()).prop_map(|(a, b)| Command::Stamp(CellSet::from_cells([a, b]).unwrap())),
        (any::<i64>(), far()).prop_map(|(dx, dy)| Edit::Move(dx, dy).into()),
        count().prop_map(|generation| Play::GoTo(generation).into()),
        count().prop_map(|at| Command::Recover {
            pattern: gun().with_generation(at),
            path: None
        }),
        (count(), count(), real()).prop_map(|(width, height, density)| {
            Command::NewSoup(Soup {
                width,
                height,
                density,
                seed: 0,
            })
        }),
        any::<u8>().prop_map(|rung| Play::SetSpeed(Speed::from_rung(rung)).into()),
        (real(), real()).prop_map(|(factor, x)| View::Zoom(factor, Some((x, 0.0))).into()),
        (real(), real()).prop_map(|(dx, dy)| View::Drag(dx, dy).into()),
        (0..3_u32, any::<u32>()).prop_map(|(width, height)| {
            View::Resize {
                width,
                height,
                pixels_per_point: 2.0,
            }
            .into()
        }),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_commands_can_be_undone_to_the_start_and_redone_to_the_end(
        script in prop::collection::vec((commands(), any::<bool>()), 1..60),
    ) {
        let mut state = showing(gun());
        for (command, waits) in script {
            state.apply(command);
            state.tick(state.now + FRAME);
            state.frames_until(|state| !waits || state.activity().is_none());
        }
        state.halt();
        let end = state.pattern().clone();
        let mut passed = Vec::new();
        while state.next_undo().is_some() {
            passed.push(state.pattern().clone());
            state.perform(Command::Undo);
        }
        prop_assert_eq!(state.pattern(), &gun());
        while let Some(expected) = passed.pop() {
            state.perform(Command::Redo);
            prop_assert_eq!(state.pattern(), &expected);
        }
        prop_assert_eq!(state.pattern(), &end);
    }
}

#[test]
fn a_hundred_thousand_random_commands_cause_no_panic_hang_or_growth() {
    let options = options().with_memory_limit(16 << 20);
    let mut state = State::new(gun(), None, options);
    let mut runner = TestRunner::new(seeded(1));
    let commands = prop_oneof![12 => commands(), 1 => extreme_commands()];
    for count in 0..100_000 {
        state.apply(commands.new_tree(&mut runner).unwrap().current());
        if count % 16 == 0 {
            std::thread::sleep(Duration::from_micros(200));
        }
        state.tick(state.now + FRAME);

        let (pattern, timeline) = (state.pattern(), state.timeline());
        let span = timeline.first_generation()..=timeline.furthest_generation();
        assert!(span.contains(&pattern.generation()));
        let grid = pattern.topology().area();
        assert!(state.selection().is_none_or(|area| grid.encloses(area)));
        if count % 1000 == 0 {
            assert!(state.history.memory_use() <= 4 * budget(options));
        }
    }
    let (pattern, path) = (gun(), None);
    state.perform(Command::Load { pattern, path });
    state.perform(Play::GoTo(30));
    assert_eq!(state.cells(), evolved(&gun(), 30));
}
