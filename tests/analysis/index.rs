use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use sparselife::Progress;
use sparselife::analysis::index::{Index, Indexer, Query, Speed, Summary};
use sparselife::analysis::names::Tag;
use sparselife::library::{Entry, Library};

use super::*;

/// A still life and an oscillator that no preset has, and a gun.
const LONG_SNAKE: &str = "2o$obo$3bo$4bo$5bo$6bo$7bo$8bo$9bobo$10b2o!";
const TWO_GUNS: [(&str, i64, i64); 2] = [(GOSPER_GUN, 0, 0), (GOSPER_GUN, 60, 0)];

fn library() -> Library {
    let mut library = Library::new();
    let mut from_1994 = pattern(PULSAR);
    from_1994.info_mut().comments = vec!["Its period was known by 1994.".into()];
    for (name, pattern) in [
        ("Worm", pattern(LONG_SNAKE)),
        ("Star", from_1994),
        ("Nineteen", preset("Cribbage")),
        ("Bees", preset("New gun")),
        ("Pair", scene(&TWO_GUNS)),
        ("Slow", preset("Spider")),
        ("Quick", preset("30P5H2V0")),
        ("Little", pattern(GLIDER)),
        ("Little again", pattern(GLIDER)),
        ("Knight", preset("Sir Robin")),
        ("Seed", pattern("3o$obo$ob2o!")),
    ] {
        library.insert(Entry::new(pattern).with_name(name));
    }
    library
}

/// The index, and how many patterns had to be identified for it.
fn index(library: &Library, cache: &Path) -> (Index, usize) {
    let (mut indexer, reports) = (
        Indexer::new(library.entries()).with_cache(cache),
        AtomicUsize::new(0),
    );
    while !indexer.is_done() {
        let report = |_| _ = reports.fetch_add(1, Relaxed);
        indexer
            .advance(&Analyser::new(), Duration::ZERO, &report)
            .unwrap();
    }
    (indexer.index().clone(), reports.into_inner())
}

fn indexed() -> (Library, Index) {
    let library = library();
    let (index, _) = index(&library, tempfile::tempdir().unwrap().path());
    (library, index)
}

#[test]
fn the_index_says_what_identify_says() {
    let (library, index) = indexed();
    for (place, entry) in library.entries().iter().enumerate() {
        let expected = Summary::of(entry.pattern(), &identity(entry.pattern()));
        assert_eq!(index.get(place), Some(&expected), "{}", entry.name());
    }
}

#[test]
fn a_search_goes_by_behaviour() {
    let (library, index) = indexed();
    let found = |query: &str| {
        let found = Query::new(query)
            .search(&library, &index, &|_| None)
            .into_iter();
        let mut names = Vec::from_iter(found.map(|(_, place)| library.entries()[place].name()));
        names.sort_unstable();
        names.join(", ")
    };
    for (query, names) in [
        ("period 19", "Nineteen"),
        ("P19", "Nineteen"),
        ("period-19 oscillators", "Nineteen"),
        ("p46 gun", "Bees"),
        ("p46 oscillator", ""),
        ("c/5", "Slow"),
        ("2c/5", "Quick"),
        ("c/5 orthogonal", "Slow"),
        ("c/5 diagonal", ""),
        ("diagonal", "Little, Little again"),
        ("c/4 again", "Little again"),
        ("(2,1)c/6", "Knight"),
        ("c/3", ""),
        ("still life 14 cells", "Worm"),
        ("still life 12 cells", ""),
        ("p3 48 cells", "Star"),
        ("xq4_153", "Little, Little again"),
        ("1994", "Star"),
        ("p19 1994", ""),
    ] {
        assert_eq!(found(query), names, "{query}");
    }
}

#[test]
fn speeds_are_read_as_people_write_them() {
    let glider = identity(&pattern(GLIDER)).velocity().unwrap();
    for (text, fits) in [
        ("c/4", true),
        ("2C/8", true),
        ("c/4d", true),
        ("c / 4 diagonal", true),
        ("(1,1)c/4", true),
        ("c/4o", false),
        ("c", false),
    ] {
        assert_eq!(text.parse::<Speed>().unwrap().fits(glider), fits, "{text}");
    }
    for text in [
        "",
        "fast",
        "c/0",
        "0c/4",
        "c/",
        "1/4",
        "(1,)c/4",
        "c/4 sideways",
        "-c/4",
    ] {
        assert!(text.parse::<Speed>().is_err(), "{text}");
    }
}

#[test]
fn a_library_names_things_in_any_phase_and_orientation() {
    let (library, index) = indexed();
    let names = index.names("Mine", &library);
    let name = |start: Pattern, generations| {
        let now = turned(&after(&start, generations), Orientation::ALL[5]);
        let name = names.of(Tag::of_pattern(&now, &identity(&now)))?;
        Some(format!("{}, {}", name.text, name.source))
    };
    assert_eq!(name(pattern(LONG_SNAKE), 0).unwrap(), "Worm, Mine");
    assert_eq!(name(scene(&TWO_GUNS), 777).unwrap(), "Pair, Mine");
    assert_eq!(name(pattern("3o$obo$ob2o!"), 0).unwrap(), "Seed, Mine");
    assert_eq!(name(pattern(GLIDER), 1).unwrap(), "Glider, Presets");
    assert_eq!(name(scene(&[(BLOCK, 0, 0), (BLOCK, 9, 0)]), 0), None);
}

#[test]
fn the_cache_is_used_by_content_and_rebuilt_when_damaged_or_outdated() {
    let (folder, mut library) = (tempfile::tempdir().unwrap(), library());
    let (first, reports) = index(&library, folder.path());
    assert!(reports >= 10);
    let moved = Pattern::new(cells(LONG_SNAKE).translated(7, -9).unwrap());
    library.insert(Entry::new(moved).with_name("Moved"));
    assert_eq!(index(&library, folder.path()).1, 0);
    library.insert(Entry::new(pattern(BLINKER)).with_name("Worm"));
    let (changed, reports) = index(&library, folder.path());
    assert_eq!((changed.get(0).unwrap().period(), reports), (Some(2), 1));

    let file = folder.path().join("index.json.gz");
    let whole = fs::read(&file).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 4;
    let mut outdated = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(&whole[..])).unwrap();
    std::io::Write::write_all(
        &mut outdated,
        text.replacen("\"version\":\"", "\"version\":\"0", 1)
            .as_bytes(),
    )
    .unwrap();
    for bytes in [
        flipped,
        whole[..whole.len() / 2].into(),
        Vec::new(),
        outdated.finish().unwrap(),
    ] {
        fs::write(&file, bytes).unwrap();
        let (again, reports) = index(&library, folder.path());
        assert!(reports >= 10);
        assert_eq!(again.get(3), first.get(3));
        assert_eq!(index(&library, folder.path()).1, 0);
    }
}

#[test]
fn a_cancelled_index_keeps_what_it_found_and_can_go_on() {
    let (folder, library, progress) = (tempfile::tempdir().unwrap(), library(), Progress::new());
    let mut indexer = Indexer::new(library.entries()).with_cache(folder.path());
    let stop = |known| {
        if known == 2 {
            progress.cancel();
        }
    };
    assert!(
        indexer
            .advance(&analyser().with_progress(&progress), Duration::MAX, &stop)
            .is_err()
    );
    assert_eq!(indexer.index().known(), 2);
    let mut next = Indexer::new(library.entries()).with_cache(folder.path());
    next.advance(&analyser(), Duration::ZERO, &|_| {}).unwrap();
    assert_eq!(next.index().known(), 3);
    indexer
        .advance(&analyser(), Duration::MAX, &|_| {})
        .unwrap();
    assert!(indexer.is_done());
}

#[test]
fn an_attempt_that_failed_is_not_repeated_with_no_more_to_give() {
    use sparselife::{Budget, CellSet, Rect};
    let folder = tempfile::tempdir().unwrap();
    let soup = CellSet::soup(Rect::new(0, 0, 40, 40).unwrap(), 0.5, 1).unwrap();
    let restless = Pattern::new(soup).with_rule("B34/S34".parse().unwrap());
    let restless = Entry::new(restless.with_topology("T200,200".parse().unwrap()));
    // Each call is a new process, which is stopped after one attempt. It says how many that made known.
    let attempt = |entries: &[&Entry], memory: usize| {
        let (budget, known) = (
            Budget::new(memory).with_threads(1),
            AtomicUsize::new(usize::MAX),
        );
        let report = |count| {
            known.store(count, Relaxed);
            budget.progress().cancel();
        };
        let mut indexer = Indexer::new(entries.iter().copied()).with_cache(folder.path());
        let _ = indexer.advance(&Analyser::new().within(&budget), Duration::MAX, &report);
        Some(known.into_inner()).filter(|&count| count != usize::MAX)
    };
    let block = Entry::new(preset("Block"));
    assert_eq!(attempt(&[&restless, &block], 1 << 30), Some(0));
    assert_eq!(attempt(&[&restless, &block], 1 << 30), Some(1));

    // It outgrows a small limit at once.
    let seeds = Entry::new(pattern("2o$o!").with_rule("B12/S".parse().unwrap()));
    assert_eq!(attempt(&[&seeds], 1 << 18), Some(1));
    assert_eq!(attempt(&[&seeds], 1 << 18), None);
    assert!(attempt(&[&seeds], 1 << 26).is_some());
}
