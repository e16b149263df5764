//! Help, completions, and arguments that make no sense.

use crate::{Scratch, sparselife};

#[test]
fn bad_usage_has_status_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("run", "required"),
        ("rnu glider -g 4", "did you mean \"run\"?"),
        ("--threads 2 run glider", "the command comes first"),
        ("gosper glider gun", "needs quotes"),
        ("run glider --random 4x4", "cannot be used with"),
        ("run glider --seed 4", "cannot be used with"),
        ("run glider -g -1", "whole number"),
        ("run glider -g 2^64", "limit of 2^64 − 1"),
        ("run glider --rule JvN29", "von Neumann"),
        ("run glider --memory lots", "100M"),
        ("run glider --threads 0", "--threads"),
        ("run glider --bounded 0x0", "at least one cell"),
        ("run glider --bounded 3e9x4", "2,000,000,000"),
        ("run glider --edges wrap", "--edges needs a grid"),
        ("run glider --rule B3/S23:T8,8 --bounded 9x9", "not both"),
        ("run glider --json -o -", "standard output"),
        ("run --random 0x4", "each side"),
        ("run --random 4x4 --density 50", "30%"),
        ("convert glider a.rle --add", ".json"),
    ] {
        sparselife(arguments).refused(2, cause);
    }
}

#[test]
fn help_has_examples() {
    for command in ["", "view", "run", "list", "convert", "completions", "man"] {
        let help = sparselife(&format!("{command} --help")).text();
        assert!(help.contains("Examples:\n  sparselife"), "{command}");
    }
    assert!(
        sparselife("--version")
            .text()
            .contains(env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn completions_and_manual_pages_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            sparselife(&format!("completions {shell}"))
                .text()
                .contains("generations")
        );
    }
    assert!(sparselife("man").text().contains(".TH sparselife 1"));
    let scratch = Scratch::new();
    scratch.run("man pages").text();
    assert!(
        scratch
            .read("pages/sparselife-run.1")
            .contains("generations")
    );
}

#[test]
#[cfg(not(feature = "viewer"))]
fn a_build_without_the_viewer_says_so() {
    for arguments in ["", "view", "acorn --library mine.json"] {
        sparselife(arguments).refused(1, "without the `viewer` feature");
    }
}
