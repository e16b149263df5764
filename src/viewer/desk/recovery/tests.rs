use std::time::{Duration, Instant};

use crate::{COORDINATE_LIMIT, CellSet, Pattern, Rect};

use super::*;

fn row(cells: i64) -> Pattern {
    Pattern::new(CellSet::from_cells((0..cells).map(|x| (x, -3))).unwrap())
}

fn unsaved(document: u64, edition: u64, pattern: &Pattern) -> Watched<'_> {
    Watched {
        document,
        edition,
        is_unsaved: true,
        is_running: false,
        pattern,
        path: None,
    }
}

/// What a window that starts now is offered.
fn offered(folder: &Path) -> Vec<Work> {
    let found = Autosave::new(folder).finder(0)();
    found
        .iter()
        .map(|found| Work::read(&found.file).unwrap())
        .collect()
}

fn wait_for_files(folder: &Path, count: usize) {
    let started = Instant::now();
    while recovery_files(folder).count() != count {
        assert!(started.elapsed() < Duration::from_secs(60), "no autosave");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn version_1_is_read() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/recovery-v1.recovery");
    let work = Work::read(&file).unwrap();
    assert_eq!(work.edited.cells(), row(3).cells());
    assert_eq!(work.edited.info().name.as_deref(), Some("Blinker"));
    assert_eq!(work.edited.rule_string(), "B36/S23:T20,20");
    assert_eq!(work.path, Some("/patterns/blinker.rle".into()));
    let reached = work.reached.unwrap();
    assert_eq!(
        (reached.generation(), reached.cells().bounds()),
        (7, Rect::new(1, -4, 1, 3))
    );
}

#[test]
fn everything_about_a_huge_far_pattern_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work");
    let solid = CellSet::filled(Rect::new(-COORDINATE_LIMIT, 5, 1 << 40, 1 << 30).unwrap());
    let cells = solid
        .with_cell((COORDINATE_LIMIT, COORDINATE_LIMIT), true)
        .unwrap();
    let mut edited = Pattern::new(cells).with_generation(u64::MAX);
    edited.info_mut().comments = vec!["  #R B1/S\u{1b}".into(), String::new(), "é\n[M2]".into()];
    let reached = Some(edited.clone().with_cells(CellSet::new()));
    let work = Work {
        edited,
        reached,
        path: Some("a b.mc".into()),
    };
    work.write(&file).unwrap();
    assert_eq!(Work::read(&file).unwrap(), work);

    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() - 1]).unwrap();
    assert!(
        Work::read(&file)
            .unwrap_err()
            .to_string()
            .contains("cut short")
    );
}

#[test]
fn an_open_window_keeps_its_work_to_itself_and_two_do_not_collide() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Autosave::new(folder.path()));
    first.watch(unsaved(0, 1, &row(3)));
    second.watch(unsaved(0, 1, &row(5)));
    wait_for_files(folder.path(), 2);
    assert_eq!(offered(folder.path()), []);
    first.finish();
    assert_eq!(offered(folder.path())[0].edited, row(3));
    second.finish();
    assert_eq!(offered(folder.path()).len(), 2);
}

#[test]
fn saved_work_leaves_no_files() {
    let folder = tempfile::tempdir().unwrap();
    let (mut autosave, pattern) = (Autosave::new(folder.path()), row(3));
    autosave.watch(unsaved(0, 1, &pattern));
    wait_for_files(folder.path(), 1);
    autosave.watch(Watched {
        is_unsaved: false,
        is_running: true,
        ..unsaved(0, 1, &pattern)
    });
    autosave.finish();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn work_that_was_replaced_is_kept_with_the_generation_it_reached() {
    let folder = tempfile::tempdir().unwrap();
    let mut autosave = Autosave::new(folder.path());
    let later = row(0).with_generation(9);
    assert!(!autosave.watch(unsaved(0, 1, &row(2))));
    assert!(!autosave.watch(unsaved(0, 1, &later)));
    assert!(autosave.watch(Watched {
        is_unsaved: false,
        ..unsaved(1, 2, &row(7))
    }));
    autosave.finish();
    assert_eq!(
        offered(folder.path()),
        [Work {
            edited: row(2),
            reached: Some(later),
            path: None
        }]
    );
}

#[test]
fn recovered_work_moves_to_the_new_window() {
    let folder = tempfile::tempdir().unwrap();
    Autosave::new(folder.path()).watch(unsaved(0, 1, &row(3)));
    let mut autosave = Autosave::new(folder.path());
    let old = autosave.finder(0)().remove(0).file;
    autosave.expect_recovery(old.clone(), 0);
    autosave.watch(unsaved(1, 1, &row(3)));
    autosave.finish();
    assert!(!old.exists());
    assert_eq!(offered(folder.path()).len(), 1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut autosave = Autosave::new(not_a_folder.path());
    autosave.watch(unsaved(0, 1, &row(3)));
    autosave.finish();
    assert!(autosave.failure().unwrap().contains("cannot be autosaved"));
}

#[test]
fn a_newer_file_is_listed_with_its_version() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1-2.0.recovery"), "{\"version\": 9}\n").unwrap();
    let found = Autosave::new(folder.path()).finder(0)().remove(0);
    assert!(found.header.unwrap_err().contains("version 9"));
}
