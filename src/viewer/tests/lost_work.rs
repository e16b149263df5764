//! Each way in which work could be lost.

use super::*;
use crate::viewer::model::{Browse, Compute, Filter, Objection, Pick, Use};

impl Viewer {
    fn objection(&self) -> Option<Objection> {
        match self.dialog()? {
            Dialog::Save(_, _, objection) => Some(objection.clone()),
            _ => None,
        }
    }

    fn losses(&self) -> String {
        match self.objection() {
            Some(Objection::WouldLose(losses)) => losses.join(", "),
            _ => String::new(),
        }
    }

    fn copied(&self) -> Pattern {
        pattern(&self.performer.surroundings.clipboard.text().unwrap())
    }
}

/// A block from a file, with one more cell drawn.
fn edited_block() -> Viewer {
    let mut viewer = showing(Pattern::default());
    viewer.open("work.rle", BLOCK);
    viewer.drag(&[(9, 9)]);
    viewer
}

#[test]
fn what_was_drawn_stays_in_recovery_whatever_it_evolves_into() {
    for (end, is_gone) in [(0, true), (2, false)] {
        let mut viewer = showing(Pattern::default());
        viewer.drag(&[(0, 0), (end, 0)]);
        let drawn = viewer.pattern().clone();
        viewer.perform(Play::GoTo(3));
        assert_eq!(viewer.cells().is_empty(), is_gone);
        for command in [Command::Clear, Command::Undo] {
            viewer.perform(command);
            viewer.rest();
            assert_eq!(viewer.kept_work()[0].edited, drawn);
        }

        let mut viewer = viewer.restart();
        let file = viewer.model().salvage.offer[0].file.clone();
        viewer.perform(Files::Recover(vec![file], true));
        assert_eq!(*viewer.pattern(), drawn);
        assert!(viewer.has_unsaved_work());
    }
}

#[test]
fn a_generation_before_the_saved_one_is_unsaved_work() {
    let mut viewer = edited_block();
    let drawn = viewer.cells();
    viewer.perform(NEXT);
    viewer.perform(Files::Save);
    viewer.perform(NEXT);
    assert!(!viewer.has_unsaved_work());
    viewer.perform(Play::Reset);
    assert!(viewer.has_unsaved_work());
    viewer.perform(Command::Quit);
    assert_eq!(*viewer.kept_work()[0].edited.cells(), drawn);
}

#[test]
fn work_that_is_cut_away_stays_in_recovery_but_not_work_that_is_erased() {
    let mut viewer = edited_block();
    let drawn = viewer.cells();
    viewer.perform(Command::SelectAll);
    viewer.perform(Clipboard::Cut);
    viewer.perform(Tabbing::New);
    viewer.perform(Command::UseTool(Tool::Draw));
    viewer.drag(&[(1, 1)]);
    viewer.drag(&[(1, 1)]);
    viewer.perform(Command::Quit);
    let kept: Vec<_> = viewer
        .kept_work()
        .into_iter()
        .map(|work| work.edited)
        .collect();
    assert!(kept.len() == 1 && *kept[0].cells() == drawn);
}

#[test]
fn a_renamed_preset_loses_its_credit_with_the_first_edit_and_keeps_the_new_name() {
    let mut viewer = showing(Pattern::default()).restart();
    let mut info = gun().info().clone();
    info.name = Some("Mine".into());
    viewer.perform(Command::Describe(info));
    viewer.drag(&[(-9, -9)]);
    let info = viewer.pattern().info();
    assert_eq!(
        (info.name.as_deref(), &info.author, info.comments.len()),
        (Some("Mine"), &None, 0)
    );
}

#[test]
fn saved_or_undone_work_leaves_no_recovery_files() {
    for command in [Files::Save.into(), Command::Undo] {
        let mut viewer = edited_block();
        viewer.rest();
        assert_eq!(viewer.kept_work().len(), 1);
        viewer.perform(command);
        viewer.perform(Command::Quit);
        assert!(viewer.has_quit);
        assert_eq!(fs::read_dir(viewer.path("recovery")).unwrap().count(), 0);
    }
}

#[test]
fn a_file_that_another_program_changed_is_overwritten_only_if_the_user_says_so() {
    // As long as the original, and written within the same second.
    const THEIRS: &str = "3o$3o!";
    for reply in [Reply::Close, Reply::Confirm, Reply::Reload, Reply::SaveAs] {
        let mut viewer = edited_block();
        let ours = viewer.cells();
        fs::write(viewer.path("work.rle"), THEIRS).unwrap();
        viewer.perform(Files::Save);
        assert_eq!(viewer.objection(), Some(Objection::Changed));
        viewer.perform(reply.clone());
        match reply {
            Reply::Confirm => assert_eq!(*viewer.pattern_in("work.rle").cells(), ours),
            Reply::Reload => {
                assert_eq!(*viewer.pattern(), pattern(THEIRS));
                viewer.perform(Command::Undo);
            }
            Reply::SaveAs => {
                viewer.perform(Reply::Path(viewer.path("ours")));
                assert_eq!(*viewer.pattern_in("ours.rle").cells(), ours);
            }
            _ => assert!(viewer.has_unsaved_work()),
        }
        assert_eq!(
            viewer.text_of("work.rle") == THEIRS,
            reply != Reply::Confirm
        );
        assert_eq!(viewer.cells(), ours);
    }
}

#[test]
fn a_change_while_the_question_is_up_or_the_viewer_is_down_is_noticed_too() {
    let mut viewer = edited_block();
    viewer.rest();
    fs::write(viewer.path("work.rle"), "3o!").unwrap();
    let mut viewer = viewer.restart();
    let file = viewer.model().salvage.offer[0].file.clone();
    viewer.perform(Files::Recover(vec![file], false));
    viewer.perform(Files::Save);
    fs::write(viewer.path("work.rle"), "4o!").unwrap();
    viewer.perform(Reply::Confirm);
    assert_eq!(viewer.objection(), Some(Objection::Changed));
    assert_eq!(viewer.text_of("work.rle"), "4o!");
}

#[test]
fn our_own_saves_in_quick_succession_ask_nothing() {
    let mut viewer = edited_block();
    for x in 0..3 {
        viewer.send(Pointer::Press {
            cell: Cell::new(x, 5),
            shift: false,
        });
        viewer.send(Files::Save);
    }
    viewer.finish_jobs();
    assert!(viewer.dialog().is_none() && !viewer.has_unsaved_work());
    assert_eq!(viewer.pattern_in("work.rle").cells().population(), 8);
}

#[test]
fn an_original_is_not_saved_over_until_the_user_knows_what_was_dropped_from_it() {
    for (name, text, loss) in [
        ("cut.mc", "[M2]\n*$\n.*$\n4 1 0 0 0\n4 0 2 0 0\n", "nodes"),
        (
            "large.rle",
            "x = 9, y = 1, rule = B3/S23:T4,4\n9o!",
            "off the grid",
        ),
    ] {
        let mut viewer = showing(Pattern::default());
        viewer.open(name, text);
        viewer.perform(Files::Save);
        assert!(
            viewer.losses().contains(loss),
            "{name}: {}",
            viewer.losses()
        );
        viewer.perform(Reply::SaveAs);
        assert!(matches!(
            viewer.dialog(),
            Some(Dialog::Pick(Pick::Save(_), _))
        ));
        viewer.perform(Reply::Close);
        assert_eq!(viewer.text_of(name), text);

        viewer.perform(Files::Save);
        viewer.perform(Reply::Confirm);
        assert_eq!(viewer.pattern_in(name).cells(), viewer.pattern().cells());
        assert_ne!(viewer.text_of(name), text);
        viewer.perform(Files::Save);
        assert!(viewer.dialog().is_none());
    }
}

#[test]
fn a_format_that_cannot_hold_the_rule_asks_once() {
    let mut viewer = showing(Pattern::default());
    viewer.open("plain.cells", "OO\nOO\n");
    let (rule, topology) = ("B36/S23".parse().unwrap(), crate::Topology::UNBOUNDED);
    viewer.perform(Command::SetRuleAndGrid(RuleAndGrid {
        states: States::Two,
        rule,
        topology,
        centre: false,
    }));
    viewer.perform(Files::Save);
    assert_eq!(
        (viewer.losses(), viewer.text_of("plain.cells")),
        ("the rule".into(), "OO\nOO\n".into())
    );
    viewer.perform(Reply::Confirm);
    viewer.perform(Files::Save);
    assert!(viewer.dialog().is_none() && viewer.has_said("Saved plain.cells"));
}

#[test]
fn a_cut_while_running_copies_exactly_what_it_clears() {
    let mut viewer = showing(gun());
    viewer.select((-100, -100), (100, 100));
    viewer.perform(RUN);
    viewer.frames_until(|viewer| viewer.generation() > 10 && viewer.has_job(Purpose::Run));
    let (generation, seen) = (viewer.generation(), viewer.cells());
    viewer.send(Clipboard::Cut);
    viewer.pass(Duration::from_secs(1));
    viewer.finish_jobs();
    assert_eq!(
        viewer.copied().cells().moved_to((0, 0)),
        seen.moved_to((0, 0))
    );
    assert_eq!(
        (viewer.generation(), viewer.cells()),
        (generation, CellSet::new())
    );
    viewer.perform(Command::Undo);
    assert_eq!(viewer.cells(), seen);
}

#[test]
fn a_cut_that_cannot_be_copied_clears_nothing() {
    let solid = CellSet::filled(crate::Rect::new(0, 0, 8, 1 << 24).unwrap());
    let mut viewer = showing(Pattern::new(solid.clone()));
    viewer.perform(Command::SelectAll);
    viewer.perform(Clipboard::Cut);
    assert!(viewer.has_said("Save them to a file") && viewer.cells() == solid);
}

#[test]
fn a_save_that_ends_after_an_undo_stays_with_its_own_document() {
    let mut viewer = showing(Pattern::default());
    viewer.open("a.rle", BLOCK);
    viewer.open("b.rle", GLIDER);
    viewer.send(Files::Save);
    viewer.send(Command::Undo);
    viewer.finish_jobs();
    assert_eq!(viewer.file_name().unwrap(), "a.rle");
    viewer.drag(&[(9, 9)]);
    viewer.perform(Files::Save);
    assert_eq!(viewer.pattern_in("a.rle").cells().population(), 5);
    assert_eq!(viewer.pattern_in("b.rle").cells(), pattern(GLIDER).cells());
}

#[test]
fn a_panic_in_any_job_fails_only_that_job() {
    let commands: [Command; 8] = [
        Browse::Toggle.into(),
        NEXT.into(),
        Explore::Identify.into(),
        Explore::ToggleCensus.into(),
        Clipboard::Copy.into(),
        Edit::Invert.into(),
        Files::Save.into(),
        Files::ListRecovery.into(),
    ];
    for command in commands {
        let mut viewer = edited_block();
        viewer.send(Command::SelectAll);
        viewer.send(command);
        viewer.pass(Duration::from_secs(1));
        assert!(!viewer.waiting.is_empty());
        for request in &mut viewer.waiting {
            request.task = Compute::Panic.into();
        }
        viewer.finish_jobs();
        viewer.send(Files::Save);
        viewer.perform(Command::Quit);
        assert!(viewer.has_quit);
        assert_eq!(viewer.pattern_in("work.rle").cells().population(), 5);
    }
}

#[test]
fn quitting_waits_for_a_save_and_stays_if_that_fails() {
    let mut viewer = edited_block();
    viewer.rest();
    viewer.send(Files::Save);
    viewer.send(Command::Quit);
    assert!(!viewer.has_quit);
    viewer.fail(0);
    viewer.finish_jobs();
    assert!(!viewer.has_quit && viewer.has_said("The disk is full") && viewer.has_unsaved_work());
}

#[test]
fn quitting_asks_first_if_the_work_cannot_be_kept() {
    let mut viewer = showing(Pattern::default());
    fs::write(viewer.path("recovery"), "not a folder").unwrap();
    viewer.drag(&[(0, 0)]);
    viewer.rest();
    assert!(viewer.has_said("cannot be autosaved"));
    viewer.perform(Command::Quit);
    assert!(!viewer.has_quit && matches!(viewer.dialog(), Some(Dialog::QuitAnyway)));
    viewer.perform(Reply::Confirm);
    assert!(viewer.has_quit);
}

#[test]
fn an_edited_preset_or_entry_loses_its_name_and_credit_but_a_file_keeps_them() {
    let mut viewer = showing(Pattern::default()).restart();
    viewer.perform(Play::GoTo(30));
    viewer.perform(Clipboard::Copy);
    assert_eq!(viewer.copied().info(), gun().info());
    viewer.drag(&[(-9, -9)]);
    viewer.perform(Clipboard::Copy);
    assert_eq!(*viewer.copied().info(), Default::default());
    viewer.perform(Command::Undo);
    assert_eq!(viewer.pattern().info(), gun().info());

    viewer.perform(Browse::Toggle);
    viewer.perform(Browse::Filter(Filter {
        words: "acorn".into(),
        ..Filter::default()
    }));
    viewer.perform(Browse::Take(Use::Open));
    assert_eq!(viewer.model().title(viewer.board()), "Acorn");
    viewer.perform(Command::SelectAll);
    viewer.perform(Edit::Invert);
    assert_eq!(*viewer.pattern().info(), Default::default());

    viewer.open("mine.rle", "#N Mine\n#O Me\n3o!");
    viewer.perform(Command::UseTool(Tool::Draw));
    viewer.drag(&[(5, 5)]);
    assert_eq!(viewer.pattern().info().author.as_deref(), Some("Me"));
}

#[test]
fn work_is_said_to_be_kept_only_once_it_is() {
    let mut viewer = edited_block();
    // This edit waits for the pause after the last write.
    viewer.drag(&[(12, 12)]);
    viewer.send(Command::Clear);
    assert!(!viewer.has_said("is kept"));
    viewer.finish_jobs();
    assert!(viewer.has_said("is kept") && viewer.kept_work()[0].edited.cells().population() == 6);

    for command in [Command::Clear, Tabbing::Close(None).into()] {
        let mut viewer = showing(Pattern::default());
        fs::write(viewer.path("recovery"), "not a folder").unwrap();
        viewer.drag(&[(0, 0), (4, 0)]);
        let drawn = viewer.cells();
        viewer.perform(command);
        assert!(viewer.has_said("could not be kept") && !viewer.has_said("is kept"));

        // The work that the question is about is no longer on show.
        viewer.perform(Command::Quit);
        viewer.perform(Reply::SaveAs);
        viewer.perform(Reply::Path(viewer.path("rescued.rle")));
        assert_eq!(*viewer.pattern_in("rescued.rle").cells(), drawn);
        viewer.perform(Command::Quit);
        assert!(viewer.has_quit);
    }
}

#[test]
fn each_of_several_files_opens_in_a_tab_up_to_a_limit_that_is_told() {
    for (count, tabs) in [(3, 3), (12, 10)] {
        let mut viewer = showing(Pattern::default());
        let paths: Vec<_> = (1..=count)
            .map(|n| viewer.path(&format!("{n}.rle")))
            .collect();
        for (path, length) in paths.iter().zip(1..) {
            fs::write(path, format!("{length}o!")).unwrap();
        }
        viewer.perform(Files::OpenPaths(paths));
        let all = viewer.model().tabs.all().iter();
        let lengths = all.map(|tab| tab.board.pattern().cells().population());
        assert!(lengths.eq(1..=tabs) && viewer.file_name().unwrap() == "1.rle");
        assert_eq!(viewer.has_said("first 10 of 12 patterns"), count > tabs);
    }
}

#[test]
fn after_a_folder_is_added_save_starts_in_it_also_in_the_next_window() {
    let mut viewer = showing(pattern(BLOCK));
    let folder = viewer.path("parts");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("glider.rle"), GLIDER).unwrap();
    viewer.perform(Files::AddFolder);
    viewer.perform(Reply::Path(folder.clone()));
    for _ in 0..2 {
        viewer.perform(Files::SaveAs);
        assert!(
            matches!(viewer.dialog(), Some(Dialog::Pick(_, path)) if path.parent() == Some(&folder))
        );
        viewer = viewer.restart();
    }
}
