//! Every reader keeps to its budget's memory and hears a cancel.

use sparselife::format::{self, FormatError};
use sparselife::{Budget, CellSet, LimitError, Pattern, Rect};

use crate::{FORMATS, GLIDER_FILES, gzipped, written};

#[test]
fn cells_that_do_not_fit_are_refused_and_leave_the_budget_whole() {
    let area = Rect::new(0, 0, 1024, 1024).unwrap();
    let soup = Pattern::new(CellSet::soup(area, 0.3, 1).unwrap());
    let mut texts = FORMATS.map(|format| written(&soup, format)).to_vec();
    let row = "A.".repeat(512);
    texts.push(format!("#MCell\n{}", format!("#L {row}$\n").repeat(1024)));
    texts.push(format!(
        "xp2_{}",
        format!("{}z", "5a".repeat(512)).repeat(200)
    ));
    let long_runs = (0..2000).map(|row| format!("{}o100$", 100_000 + 37 * row));
    texts.push(long_runs.collect());

    const LIMIT: usize = 32 << 10;
    let (small, ample) = (Budget::new(LIMIT), Budget::new(64 << 20));
    for text in texts {
        let start = &text[..30];
        match format::read_with(text.as_bytes(), &small) {
            Err(FormatError::Limit(LimitError::Memory { limit: LIMIT })) => {}
            other => panic!("{start}: {:?}", other.err()),
        }
        assert!(format::read_with(b"bo$2bo$3o!", &small).is_ok(), "{start}");
        assert!(
            format::read_with(text.as_bytes(), &ample).is_ok(),
            "{start}"
        );
    }
}

#[test]
fn a_cancelled_budget_stops_every_reader() {
    let budget = Budget::default();
    budget.progress().cancel();
    for text in GLIDER_FILES.into_iter().chain(["xq4_153"]) {
        for bytes in [text.into(), gzipped(text.as_bytes())] {
            let outcome = format::read_with(&bytes, &budget);
            assert!(matches!(outcome, Err(FormatError::Cancelled)), "{text}");
        }
    }
}
