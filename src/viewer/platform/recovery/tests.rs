use std::fs;

use super::*;
use crate::viewer::model::{Fingerprint, UnsavedWork};
use crate::{COORDINATE_LIMIT, CellSet, Pattern, Rect};

const FIRST: DocumentId = DocumentId(1);

fn row(cells: i64) -> UnsavedWork {
    let edited = Pattern::new(CellSet::from_cells((0..cells).map(|x| (x, -3))).unwrap());
    let (origin, reached, file) = (None, None, None);
    UnsavedWork {
        edited,
        origin,
        reached,
        file,
    }
}

fn kept_row(cells: i64) -> Kept {
    Kept::Pattern(row(cells).into())
}

fn work_in(file: &Path) -> Result<UnsavedWork> {
    read(file, &Budget::default())
}

fn fixture(name: &str) -> UnsavedWork {
    work_in(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures")
            .join(name),
    )
    .unwrap()
}

/// What a window that starts now is offered.
fn offered(folder: &Path) -> Vec<UnsavedWork> {
    let found = Store::new(folder).list(&[]);
    found
        .iter()
        .map(|found| work_in(&found.file).unwrap())
        .collect()
}

#[test]
fn version_1_is_read() {
    let work = fixture("recovery-v1.recovery");
    assert_eq!(work.edited.cells(), row(3).edited.cells());
    assert_eq!(work.edited.info().name.as_deref(), Some("Blinker"));
    assert_eq!(work.edited.rule_string(), "B36/S23:T20,20");
    assert_eq!(work.file.unwrap().path, Path::new("/patterns/blinker.rle"));
    let reached = work.reached.unwrap();
    assert_eq!(
        (reached.generation(), reached.cells().bounds()),
        (7, Rect::new(1, -4, 1, 3))
    );
}

#[test]
fn the_labels_of_version_1_are_spelt_anew_and_stay_at_their_cells() {
    let (old, new) = (
        fixture("recovery-v1-labels.recovery"),
        fixture("recovery-v2.recovery"),
    );
    let comments = ["[[ LABEL 1 -3 64 \"a\"b ##1\" ]]"];
    assert_eq!(old.edited.info().comments, comments);
    assert_eq!(old.edited, new.edited);
    assert_eq!(new.origin.unwrap().cells(), row(2).edited.cells());
}

#[test]
fn version_1_of_a_searchs_finds_is_read() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/recovery-v1.finds");
    let finds = search::read(&file, &Budget::default()).unwrap();
    let saved = file.with_file_name("search/version-2.json");
    assert_eq!(
        finds.haul,
        crate::search::Haul::open(&saved, &Budget::default()).unwrap()
    );
    assert_eq!(
        search::summary(&file).unwrap().title,
        "Soup search in B2/S34H"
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
    let mut origin = edited
        .clone()
        .with_cells(row(3).edited.cells().clone())
        .with_generation(9);
    origin.info_mut().comments.truncate(1);
    let work = UnsavedWork {
        edited,
        origin: Some(origin),
        reached,
        file: Some(crate::viewer::model::File {
            path: "a b.mc".into(),
            fingerprint: Some(Fingerprint { bytes: 1, crc32: 2 }),
            dropped: vec!["the walls".into()],
            accepted: Vec::new(),
        }),
    };
    file::write(&work, &file, &Budget::default()).unwrap();
    assert_eq!(work_in(&file).unwrap(), work);

    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() - 1]).unwrap();
    assert!(
        work_in(&file)
            .unwrap_err()
            .to_string()
            .contains("cut short")
    );
}

#[test]
fn scattered_cells_are_kept_in_little_space_and_come_back_in_little_memory() {
    const COUNT: i64 = 20_000;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work");
    let anywhere = |n: i64| n.pow(3).wrapping_mul(0x5851_F42D_4C95_7F2D) >> 32;
    let cells = (0..COUNT).map(|n| (anywhere(n), anywhere(n + COUNT)));
    let mut work = row(0);
    work.edited = Pattern::new(CellSet::from_cells(cells).unwrap());
    file::write(&work, &file, &Budget::default()).unwrap();
    assert!(fs::metadata(&file).unwrap().len() < 25 * COUNT as u64);
    assert_eq!(read(&file, &Budget::new(8 << 20)).unwrap(), work);
}

#[test]
fn a_few_cells_come_back_in_their_places_on_any_grid() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work");
    let far = COORDINATE_LIMIT;
    let corners = CellSet::from_cells([(-far, -far), (far, -far), (0, 1), (far, far)]).unwrap();
    let on_torus = fixture("recovery-v1.recovery").edited;
    for edited in [
        Pattern::new(corners).with_generation(u64::MAX),
        on_torus.clone().with_cells(CellSet::new()),
        on_torus,
    ] {
        let work = UnsavedWork { edited, ..row(0) };
        file::write(&work, &file, &Budget::default()).unwrap();
        assert_eq!(work_in(&file).unwrap(), work);
    }
}

#[test]
fn version_1_may_say_what_the_file_held() {
    let file = fixture("recovery-v1-fingerprint.recovery").file.unwrap();
    assert_eq!(
        file.fingerprint,
        Some(Fingerprint {
            bytes: 41,
            crc32: 7
        })
    );
    assert_eq!(file.dropped, ["the cells off the grid"]);
}

#[test]
fn an_open_window_keeps_its_work_to_itself_and_two_do_not_collide() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| Store::new(folder.path()));
    first
        .keep(FIRST, Some(&kept_row(3)), &Budget::default())
        .unwrap();
    second
        .keep(FIRST, Some(&kept_row(5)), &Budget::default())
        .unwrap();
    assert_eq!(offered(folder.path()), []);
    drop(first);
    assert_eq!(offered(folder.path()), [row(3)]);
    drop(second);
    assert_eq!(offered(folder.path()).len(), 2);
}

#[test]
fn recovered_work_moves_to_the_new_window() {
    let folder = tempfile::tempdir().unwrap();
    Store::new(folder.path())
        .keep(FIRST, Some(&kept_row(3)), &Budget::default())
        .unwrap();
    let store = Store::new(folder.path());
    let old = store.list(&[]).remove(0).file;
    let adopted = store.adopt(&old, FIRST, &Budget::default()).unwrap();
    assert!(matches!(adopted, Kept::Pattern(work) if *work == row(3)));
    drop(store);
    assert!(!old.exists());
    assert_eq!(offered(folder.path()), [row(3)]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_newer_file_is_listed_with_its_version() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1-2.0.recovery"), "{\"version\": 9}\n").unwrap();
    let found = Store::new(folder.path()).list(&[]).remove(0);
    assert!(found.summary.unwrap_err().contains("version 9"));
}
