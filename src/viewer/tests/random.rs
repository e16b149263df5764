//! Commands in any order.

use crate::{COORDINATE_LIMIT, Info, Orientation};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;
use crate::viewer::bindings;
use crate::viewer::model::{Job, Labelling};

/// Every command of the board that has a key or a menu item.
fn bound_commands() -> Vec<Command> {
    use Command::{Browse, Files, Form, Quit, Setting, Tabbing, ToggleAges, ToggleTrails};
    let all = bindings::all().map(|binding| binding.command.clone());
    let is_of_the_window = |command: &Command| {
        matches!(
            command,
            Browse(_)
                | Files(_)
                | Form(_)
                | Quit
                | Setting(_)
                | Tabbing(_)
                // A pasted link opens a tab of its own.
                | Command::Clipboard(Clipboard::CopyLink)
                | Command::ToggleActivity
                | ToggleAges
                | ToggleTrails
        )
    };
    all.filter(|command| !is_of_the_window(command)).collect()
}

/// Commands whose work is always small.
fn commands() -> impl Strategy<Value = Command> {
    let cell = || (-12..12_i64, -12..12_i64).prop_map(Cell::from);
    let texts = select(
        &[
            GLIDER,
            "b2o$2o$bo!",
            "x = 3, y = 1, rule = B36/S23:T9,9\n3o!",
            "x = 4, y = 2, rule = LifeHistory\nABCD$EF!",
            "x = 3, y = 1, rule = LifeSuper\n3IpA!",
            "!",
            "?",
        ][..],
    );
    let universes = (
        select(&["B3/S23", "B36/S23", "B2-a/S12"][..]),
        select(&["", "P20,16", "T9,30", "K16*,12", "S14", "T1,1"][..]),
        select(&[States::Two, States::History, States::Super][..]),
        any::<bool>(),
    );
    let soups = (1..20_u64, 1..20_u64, any::<u64>());
    prop_oneof![
        24 => select(bound_commands()),
        4 => (cell(), any::<bool>()).prop_map(|(cell, shift)| Pointer::Press { cell, shift }.into()),
        4 => cell().prop_map(|cell| Pointer::Move(cell).into()),
        3 => Just(Pointer::Release.into()),
        2 => Just(Command::SelectAll),
        1 => select(&Orientation::ALL[..]).prop_map(|orientation| Movement::Turn(orientation).into()),
        1 => (0..60_u64).prop_map(|generation| Play::GoTo(generation).into()),
        1 => (0..60_u64).prop_map(|generation| Play::Scrub(generation).into()),
        2 => texts.prop_map(|text| Clipboard::CopyText(text.into()).into()),
        1 => Just(Paste::PlaceCopy.into()),
        1 => (-40..40_i64).prop_map(|generations| Movement::Advance(generations).into()),
        1 => soups.prop_map(|(width, height, seed)| {
            Command::NewSoup(Soup::Fill { size: (width, height), density: 0.4, seed, symmetry: Default::default() })
        }),
        1 => universes.prop_map(|(rule, grid, states, centre)| Command::SetRuleAndGrid(RuleAndGrid {
            rule: rule.parse().unwrap(),
            topology: grid.parse().unwrap(),
            states,
            centre,
        })),
        1 => cell().prop_map(|cell| Labelling::Add(cell, 4.0, "a".into()).into()),
        1 => "[a-c]".prop_map(|name| {
            let info = Info { name: Some(name), ..Info::default() };
            Command::Describe(info)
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
        (cell(), cell()).prop_map(|(a, b)| {
            Clipboard::CopyText(format!("#Life 1.06\n{} {}\n{} {}", a.x, a.y, b.x, b.y)).into()
        }),
        (any::<i64>(), far()).prop_map(|(dx, dy)| Movement::Shift(dx, dy).into()),
        count().prop_map(|generation| Play::GoTo(generation).into()),
        count().prop_map(|at| Clipboard::CopyText(format!("#CXRLE Gen={at}\n{GLIDER}")).into()),
        (count(), count(), real()).prop_map(|(width, height, density)| {
            Command::NewSoup(Soup::Fill {
                size: (width, height),
                density,
                seed: 0,
                symmetry: Default::default(),
            })
        }),
        any::<u8>().prop_map(|rung| Play::SetSpeed(Speed::NORMAL.on_rung(rung)).into()),
        (real(), real()).prop_map(|(factor, x)| View::Zoom(factor, Some((x, 0.0))).into()),
        (real(), real()).prop_map(|(dx, dy)| View::Drag(dx, dy).into()),
        (0..3_u32, any::<u32>())
            .prop_map(|(width, height)| View::Resize(width, height, 2.0).into()),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_commands_can_be_undone_to_the_start_and_redone_to_the_end(
        script in prop::collection::vec((commands(), any::<bool>()), 1..60),
    ) {
        let mut viewer = showing(gun());
        for (command, waits) in script {
            viewer.send(command);
            viewer.pass(FRAME);
            if waits {
                viewer.work();
            }
        }
        viewer.send(Pointer::Release);
        while viewer.model().is_moving() {
            viewer.send(Command::Cancel);
        }
        viewer.finish_jobs();
        viewer.perform(Command::PutDown);
        let end = viewer.pattern().clone();
        let mut passed = Vec::new();
        while viewer.next_undo().is_some() {
            passed.push(viewer.pattern().clone());
            viewer.perform(Command::Undo);
        }
        prop_assert_eq!(viewer.pattern(), &gun());
        while let Some(expected) = passed.pop() {
            viewer.perform(Command::Redo);
            prop_assert_eq!(viewer.pattern(), &expected);
        }
        prop_assert_eq!(viewer.pattern(), &end);
    }
}

/// Some jumps would take hours, and a user would cancel them.
fn perform_or_give_up(viewer: &mut Inline, place: usize) {
    let progress = viewer.waiting[place].progress.clone();
    let (working, ended) = mpsc::channel::<()>();
    thread::spawn(move || {
        if ended.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
            progress.cancel();
        }
    });
    viewer.perform(place);
    drop(working);
}

#[test]
fn many_random_commands_whose_jobs_end_in_any_way_cause_no_panic_or_growth() {
    let mut viewer = Viewer::new(gun(), options().with_memory_limit(16 << 20));
    let mut runner = TestRunner::new(seeded(1));
    let tabs = select(
        &[
            Tabbing::New,
            Tabbing::Close(None),
            Tabbing::Close(Some(0)),
            Tabbing::Next,
            Tabbing::Reopen,
        ][..],
    );
    let commands =
        prop_oneof![48 => commands(), 4 => extreme_commands(), 1 => tabs.prop_map(Command::from)];
    for count in 0..20_000 {
        let (command, dice) = (&commands, any::<usize>())
            .new_tree(&mut runner)
            .unwrap()
            .current();
        viewer.send(command);
        viewer.pass(FRAME);
        while let Some(place) = dice.checked_rem(viewer.waiting.len()) {
            // The long questions have tests of their own.
            let (id, jobs) = (viewer.waiting[place].id, viewer.model().cx.jobs.all());
            let is_quick = |job: &&Job| {
                job.id == id && job.can_be_cancelled() && job.purpose != Purpose::Question
            };
            match jobs.iter().find(is_quick) {
                Some(_) if dice % 11 > 0 => perform_or_give_up(&mut viewer, place),
                _ => viewer.fail(place),
            }
        }
        while let Some(place) = dice
            .checked_rem(viewer.answered.len())
            .filter(|_| dice % 7 > 1)
        {
            viewer.deliver(place);
        }

        let (pattern, timeline) = (viewer.pattern(), viewer.timeline());
        let span = timeline.first_generation()..=timeline.furthest_generation();
        assert!(span.contains(&pattern.generation()));
        assert!(
            !viewer.has_said("a fault in sparselife"),
            "after {count} commands"
        );
        if count % 500 == 0 {
            assert!(viewer.board().measured_bytes() <= 16 << 20);
        }
    }
    viewer.waiting.clear();
    viewer.send(Tabbing::New);
    viewer.open("glider.rle", GLIDER);
    viewer.perform(Play::GoTo(30));
    assert_eq!(viewer.cells(), evolved(&pattern(GLIDER), 30));
}
