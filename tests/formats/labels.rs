//! Labels lie where LifeViewer puts them, in every format and in every version of ours.

use sparselife::format::{self, Format};
use sparselife::library::{Entry, Library};
use sparselife::{Pattern, Topology};

const VERSION_1: &str = include_str!("../fixtures/library/version-1-labels.json");
const VERSION_2: &str = include_str!("../fixtures/library/version-2.json");
const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

fn read(text: &str) -> Pattern {
    format::read(text.as_bytes()).unwrap().pattern
}

fn written(pattern: &Pattern, format: Format) -> String {
    format::to_text(pattern, format, usize::MAX).unwrap()
}

fn script(pattern: &Pattern) -> String {
    pattern.info().comments.join("\n")
}

fn saved(library: &Library) -> String {
    library.to_json().unwrap()
}

#[test]
fn a_position_moves_the_cells_and_not_the_labels() {
    let words =
        "[[ COLOR LABEL 255 0 9 LABEL 21.5 11 8 \"LABEL 1 2 ]] PASTE\" ARROW 20 10 0 0 8 ]]";
    let pattern = read(&format!("#CXRLE Pos=20,10\n#C {words}\n{GLIDER}"));
    assert_eq!(script(&pattern), words);
    for format in [Format::Rle, Format::Macrocell, Format::Life106] {
        let text = written(&pattern, format);
        assert!(text.contains(words), "{text}");
        assert_eq!(script(&read(&text)), words);
    }
    let picture = read(&written(&pattern, Format::Plaintext));
    let moved =
        "[[ COLOR LABEL 255 0 9 LABEL 1.5 1 8 \"LABEL 1 2 ]] PASTE\" ARROW 0 0 -20 -10 8 ]]";
    assert_eq!(script(&picture), moved);
    assert_eq!(Entry::new(pattern).description(), None);
}

#[test]
fn on_a_bounded_grid_labels_count_from_its_centre() {
    let words = "[[ LABEL 0 0 8 \"middle\" ]]";
    let pattern = read(&format!(
        "#C {words}\nx = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!"
    ));
    assert_eq!(script(&pattern), words);
    let plain =
        Library::from_bytes(format!("#C [[ LABEL 1 1 8 \"middle\" ]]\n{GLIDER}").as_bytes());
    let grid: Topology = "T20,20".parse().unwrap();
    let centred = plain.unwrap().entries()[0].clone().with_topology(grid);
    assert_eq!(script(centred.unwrap().pattern()), words);
}

#[test]
fn labels_above_a_late_position_stay_by_their_cells() {
    for (x, y) in [(1, 1), (501, 301)] {
        let text = format!("#C [[ LABEL {x} {y} 8 \"a\" ]]\n#CXRLE Pos=500,300\n{GLIDER}");
        assert_eq!(script(&read(&text)), "[[ LABEL 501 301 8 \"a\" ]]");
    }
}

#[test]
fn times_count_from_the_generation_that_a_file_opens_at() {
    let words = "[[ LABELTRACK 1/4 1/4 LABEL 1 1 8 \"a\" LABELT 8 40 0 LABEL 3 3 8 \"b\" ]]";
    let later = read(&format!("#C {words}\n{GLIDER}")).with_generation(20);
    let text = written(&later, Format::Rle);
    let expected = "[[ LABELTRACK 1/4 1/4 LABEL 6 6 8 \"a\" LABELT 0 20 0 LABEL 6 6 8 \"b\" ]]";
    assert!(text.contains(expected), "{text}");
    assert_eq!(written(&read(&text), Format::Rle), text);
}

#[test]
fn only_zooms_that_lifeviewer_takes_are_written() {
    let pattern = read(&format!(
        "#C [[ LABEL 1 1 200 \"a\" LABEL 1 1 -900 \"b\" ]]\n{GLIDER}"
    ));
    let text = written(&pattern, Format::Rle);
    assert!(
        text.contains("[[ LABEL 1 1 64 \"a\" LABEL 1 1 -32 \"b\" ]]"),
        "{text}"
    );
}

#[test]
fn a_library_of_version_1_keeps_each_label_at_its_cell() {
    let [old, new] =
        [VERSION_1, VERSION_2].map(|text| Library::from_bytes(text.as_bytes()).unwrap());
    let again = Library::from_bytes(saved(&old).as_bytes()).unwrap();
    assert!(saved(&old).contains("\"version\": 2"));
    for library in [old, new, again] {
        let scripts = library
            .entries()
            .iter()
            .map(|entry| script(entry.pattern()));
        assert_eq!(
            Vec::from_iter(scripts),
            [
                "A note.\n[[ LABEL 21 11 64 \"a\"b \\ ##1\" ]]",
                "[[ LABEL 21 11 8 \"in the RLE\" ]]"
            ]
        );
    }
}
