//! Finding entries.

use sparselife::library::{Entry, Library};

use crate::folders::folder_of;
use crate::read;

fn found(name: &str) -> Option<&'static str> {
    Library::presets().find(name).map(Entry::name)
}

#[test]
fn case_separators_and_apostrophes_make_no_difference_to_a_name() {
    for name in [
        "gosper-glider-gun",
        "GOSPER_GLIDER GUN",
        " gosperglidergun",
        "glider gun",
    ] {
        assert_eq!(found(name), Some("Gosper glider gun"), "{name}");
    }
    assert_eq!(found("lwss"), Some("Lightweight spaceship"));
    assert_eq!(found("koks-galaxy"), Some("Kok's galaxy"));
    assert_eq!(found("eater1"), Some("Eater 1"));
    assert_eq!(
        [found("glider.rle"), found("./glider"), found("")],
        [None; 3]
    );
}

#[test]
fn the_closest_spelling_wins_among_names_that_are_alike() {
    let library = read(r#"{"p11":"o!","P1-1":"2o!","p1-1":"3o!"}"#);
    let pick = |name| library.find(name).unwrap().name();
    assert_eq!(["P11", "p1_1", "p1-1"].map(pick), ["p11", "P1-1", "p1-1"]);
}

#[test]
fn an_unknown_name_suggests_close_ones() {
    let message = |name| Library::presets().require(name).unwrap_err().to_string();
    assert!(message("gilder").contains("did you mean \"Glider\""));
    assert!(message("pentadec").contains("did you mean \"Pentadecathlon\"?"));
    assert_eq!(message("zzzzzz"), "no pattern is named \"zzzzzz\"");
}

#[test]
fn a_search_needs_every_word_and_puts_names_first() {
    let search = |query| -> Vec<_> {
        let entries = Library::presets().search(query);
        entries.into_iter().map(Entry::name).collect()
    };
    assert_eq!(search("").len(), Library::presets().entries().len());
    assert_eq!(search("GLIDER")[0], "Glider");
    assert_eq!(search("gun simkin"), ["Simkin glider gun"]);
    assert!(search("norton oscillator").contains(&"Toad"));
    assert_eq!(search("toad spaceship"), [""; 0]);
}

const COMPOSED: &str = "Caf\u{e9}";
const DECOMPOSED: &str = "Cafe\u{301}";

fn searched<'a>(library: &'a Library, query: &str) -> Vec<&'a str> {
    library.search(query).into_iter().map(Entry::name).collect()
}

#[test]
fn an_accent_is_the_same_in_one_character_and_in_two() {
    for (stored, typed) in [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)] {
        let library = read(&format!(
            r#"[{{"name":"{stored}","rle":"3o!"}},{{"name":"B","author":"{stored}","rle":"o!"}}]"#
        ));
        assert_eq!(
            library.require(&typed.to_uppercase()).unwrap().name(),
            stored
        );
        assert_eq!(searched(&library, typed), [stored, "B"]);

        let folder = folder_of(&[(&format!("{stored}/{stored}.rle"), "#N Bar\n3o!")]);
        for path in [typed.into(), format!("{typed}/{typed}.rle")] {
            let library = Library::open(folder.path().join(path)).unwrap();
            assert_eq!(library.require(typed).unwrap().name(), "Bar");
            assert_eq!(searched(&library, typed), ["Bar"]);
        }
        assert!(Library::open(folder.path().join(format!("{typed}/{typed}.mc"))).is_err());
    }
}

#[test]
fn an_entry_is_found_by_the_name_of_its_file() {
    let folder = folder_of(&[
        ("p5bumper.rle", "#N Reflector\n3o!"),
        ("guns.json", r#"{"First":"o!","Second":"2o!"}"#),
        ("other.cells", "!Name: The p5 bumper\nOO"),
    ]);
    let library = Library::open(folder.path()).unwrap();
    for query in ["p5 bumper", "p5bumper", "P5-Bump"] {
        assert_eq!(
            searched(&library, query),
            ["The p5 bumper", "Reflector"],
            "{query}"
        );
    }
    assert_eq!(searched(&library, "p5bumper.rle"), ["Reflector"]);
    assert_eq!(searched(&library, "guns second"), ["Second"]);
    assert_eq!(searched(&library, "cells"), [""; 0]);
    for name in ["p5 bumper", "p5bumper.rle"] {
        assert_eq!(library.require(name).unwrap().name(), "Reflector");
    }
    assert!(library.find("guns").is_none());
}
