//! Rule files: tables, trees and looks, where they are found, and how they travel with a pattern.

use std::fs;

use sparselife::library::{Entry, Library};
use sparselife::{Budget, Rule, State};

use super::families::body_after;
use super::*;

/// A cell moves east, and leaves state 2 behind.
pub const SLUG: &str = "@RULE Slug\nSome prose.\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2}\nvar b={a}\n0,1,a,1\n1,a,b,2 # the trail\n@COLORS\n2 10 20 30 grey\n@NAMES\n1 the head\n";

/// A cell is born below a live one, and all live ones die.
pub const RAIN: &str = "@RULE Rain\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n# The centre is last.\n\
    1 0 0\n1 1 0\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n";

fn with_rule_file(body: &str, file: &str) -> String {
    let name = file.split_whitespace().nth(1).unwrap();
    format!("x = 0, y = 0, rule = {name}\n{body}!\n{file}")
}

fn table(states: u32, neighbourhood: &str, symmetry: &str, lines: &str) -> String {
    format!(
        "@RULE T\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n{lines}\n"
    )
}

#[test]
fn a_table_and_a_tree_run_and_bring_their_looks() {
    let slug = pattern(with_rule_file("A", SLUG));
    assert_eq!(body_after(&slug, 3), "3BA");
    assert_eq!(slug.info().comments, [""; 0]);
    let (rule, [head, trail]) = (slug.rule(), [1, 2].map(State::from));
    assert_eq!(
        [head, trail].map(|state| rule.colour_of(state)),
        [Some([255, 0, 0]), Some([10, 20, 30])]
    );
    assert_eq!(
        [head, trail].map(|state| rule.name_of(state)),
        [Some("the head"), None]
    );

    let mut rain = sparselife::Universe::new(&pattern(with_rule_file("obo", RAIN)));
    rain.step(1 << 40).unwrap();
    assert_eq!(rain.cells(), set(&[(0, 1 << 40), (2, 1 << 40)]));
}

#[test]
fn symmetries_variables_and_the_order_of_lines_are_as_in_golly() {
    for (neighbourhood, symmetry, lines, body, expected) in [
        ("vonNeumann", "none", "010002", "A", "A$B"),
        (
            "vonNeumann",
            "rotate4",
            "0 1 0 0 0 2 extra",
            "A",
            ".B$BAB$.B",
        ),
        (
            "vonNeumann",
            "reflect_horizontal",
            "0,0,1,0,0,2",
            "A",
            "BAB",
        ),
        ("Moore", "rotate4", "0,0,1,0,0,0,0,0,0,2", "A", "B.B$.A$B.B"),
        ("Moore", "rotate8", "0,0,1,0,0,0,0,0,0,2", "A", "3B$BAB$3B"),
        (
            "Moore",
            "permute",
            "0,1,2,0,0,0,0,0,0,3",
            "A.B",
            ".C$ACB$.C",
        ),
        ("hexagonal", "rotate3", "0,1,0,0,0,0,0,2", "A", "B$.AB$.B"),
        ("oneDimensional", "reflect", "0,1,0,2", "A", "BAB"),
        // The first line that matches wins.
        (
            "oneDimensional",
            "none",
            "var a={1,2}\n0,a,0,3\n0,1,0,2",
            "A",
            "AC",
        ),
        // A variable that comes twice has one value.
        (
            "oneDimensional",
            "none",
            "var a={1,2}\n0,a,a,3",
            "A.A.B",
            "ACA.B",
        ),
        // Its values are tried as they are listed.
        (
            "oneDimensional",
            "reflect",
            "var a={2,1}\nvar b={1,2}\n0,a,b,a",
            "A.B",
            "A2B",
        ),
    ] {
        let start = pattern(with_rule_file(
            body,
            &table(4, neighbourhood, symmetry, lines),
        ));
        assert_eq!(body_after(&start, 1), expected, "{symmetry}: {lines}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let row = |lines: &str| table(3, "oneDimensional", "none", lines);
    for (file, cause) in [
        (row("0,1,0"), "line 8: expected 4 entries, not 3"),
        (row("\n0,1,0,3"), "line 9: the rule has no state 3"),
        (
            row("0,q,0,1"),
            "line 8: \"q\" is neither a state nor a variable",
        ),
        (
            row("var a={1,2}\n0,1,0,a"),
            "line 9: the output \"a\" is not among the inputs",
        ),
        (row("0,{1,2},0,1"), "line 8: a variable is declared as in"),
        (row("0001"), "all of empty space into state 1"),
        (
            table(1, "Moore", "none", ""),
            "line 5: n_states must be from 2 to 256",
        ),
        (
            table(2, "moore", "none", ""),
            "line 6: the neighborhood \"moore\" is not one of",
        ),
        (
            table(2, "hexagonal", "rotate4", ""),
            "line 7: the symmetry \"rotate4\" is not one of",
        ),
        (
            "@RULE T\n@TABLE\n0001".into(),
            "line 4: a table starts with n_states",
        ),
        (
            RAIN.replace("2 1 1", "2 1 2"),
            "line 12: node 2 is no earlier node of the level below",
        ),
        (
            RAIN.replace("1 1 0", "1 2 0"),
            "line 10: the rule has no state 2",
        ),
        (RAIN.replace("5 6 7", ""), "has 8 nodes, not 9"),
    ] {
        assert_refused(with_rule_file("A", &file), cause);
    }
    assert_refused(
        format!("x = 1, y = 1, rule = Snail\nA!\n{SLUG}"),
        "the embedded rule is named \"Slug\"",
    );
    assert_refused(
        "x = 1, y = 1, rule = ../Snail\nA!",
        "there is no .._Snail.rule",
    );
}

#[test]
fn a_table_that_expands_too_far_is_refused() {
    let all = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let variables = ["a", "b", "c", "d"]
        .map(|name| format!("var {name}={{{all}}}\n"))
        .concat();
    assert_refused(
        table(
            256,
            "Moore",
            "rotate8",
            &format!("{variables}1,a,b,c,d,a,b,c,d,a"),
        ),
        "beyond 256 MiB, which is the most that a table may",
    );
    let modest = table(
        256,
        "Moore",
        "none",
        &format!("{variables}1,a,b,0,0,a,b,0,0,a"),
    );
    let refusal = format::read_with(modest.as_bytes(), &Budget::new(1 << 20)).unwrap_err();
    assert!(
        refusal.to_string().contains("memory limit of 1 MiB"),
        "{refusal}"
    );
}

#[test]
fn a_rule_file_as_people_save_it_is_the_same_rule() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slug.rle");
    fs::write(&path, "x = 1, y = 1, rule = Slug:T9,9\nA!").unwrap();
    let missing = Library::open(&path).unwrap_err().to_string();
    assert!(
        missing.contains(&format!("no Slug.rule in {}", folder.path().display())),
        "{missing}"
    );
    let utf16 = [0xFEFF]
        .into_iter()
        .chain(SLUG.encode_utf16())
        .flat_map(u16::to_le_bytes);
    for bytes in [
        SLUG.into(),
        format!("\u{feff}{}", SLUG.replace('\n', " \r\n")).into_bytes(),
        SLUG.replace('\n', "\r").into_bytes(),
        utf16.collect::<Vec<u8>>(),
    ] {
        fs::write(folder.path().join("Slug.rule"), bytes).unwrap();
        assert_eq!(
            Library::open(&path).unwrap().entries()[0].pattern().rule(),
            pattern(SLUG).rule()
        );
    }
}

#[test]
fn a_rule_file_wins_over_a_well_known_name() {
    let own = pattern(with_rule_file("A", &SLUG.replace("Slug", "Spirals")));
    assert_eq!(body_after(&own, 2), "2BA");
}

#[test]
fn a_shared_file_and_one_with_only_looks_give_colours() {
    let folder = tempfile::tempdir().unwrap();
    let colour_under = |rule: &str| {
        let path = folder.path().join("a.rle");
        fs::write(&path, format!("x = 1, y = 1, rule = {rule}\nA!")).unwrap();
        Library::open(path).unwrap().entries()[0]
            .pattern()
            .rule()
            .colour_of(State::ALIVE)
    };
    let looks = "@RULE Any\n@COLORS\n1 2 3 7 8 9";
    fs::write(
        folder.path().join("Slug-east.rule"),
        SLUG.split("@COLORS").next().unwrap(),
    )
    .unwrap();
    fs::write(folder.path().join("Slug-shared.rule"), looks).unwrap();
    assert_eq!(colour_under("Slug-east"), Some([1, 2, 3]));
    assert_eq!(colour_under("WireWorld"), Some([0, 128, 255]));
    fs::write(folder.path().join("WireWorld.rule"), looks).unwrap();
    assert_eq!(colour_under("WireWorld"), Some([1, 2, 3]));
}

#[test]
fn whatever_is_saved_carries_its_rule_file() {
    for (file, body) in [(SLUG, "2BA"), (RAIN, "o$2o")] {
        let start = pattern(with_rule_file(body, file));
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(
                pattern(format::to_text(&start, format, 1 << 20).unwrap()),
                start,
                "{format}"
            );
        }
        let mut library = Library::new();
        library.insert(Entry::new(start.clone()).with_name("A"));
        let read = Library::from_bytes(library.to_json().unwrap().as_bytes()).unwrap();
        let read = read.entries()[0].pattern();
        assert_eq!((read.rule(), read.map()), (start.rule(), start.map()));
    }
    assert_eq!("WireWorld".parse::<Rule>().unwrap().source(), None);
}

#[test]
fn a_library_with_a_rule_file_opens() {
    let library = Library::from_bytes(include_bytes!(
        "../fixtures/library/version-2-rule-file.json"
    ))
    .unwrap();
    assert_eq!(body_after(library.entries()[0].pattern(), 2), "4BA");
}

#[test]
fn a_rule_file_that_the_pattern_does_not_use_stays_as_comments() {
    let glider = pattern(format!("x = 3, y = 3, rule = Life\nbo$2bo$3o!\n{SLUG}"));
    assert!(glider.info().comments.iter().any(|line| line == "0,1,a,1"));
}
