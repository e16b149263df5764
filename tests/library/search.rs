//! Finding entries.

use sparselife::library::{Entry, Library};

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
