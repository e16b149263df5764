#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use sparselife::analysis::Analyser;
use sparselife::analysis::index::{Index, Indexer, Query, Speed};
use sparselife::library::Library;

const PATTERNS: &[u8] = br#"{"glider": "bo$2bo$3o!", "p2 bar": "3o!", "block": "2o$2o!"}"#;

static INDEXED: LazyLock<(Library, Index)> = LazyLock::new(|| {
    let library = Library::from_bytes(PATTERNS).unwrap();
    let mut indexer = Indexer::new(library.entries());
    (indexer.advance(&Analyser::new(), Duration::MAX, &|_| {})).unwrap();
    (library, indexer.index().clone())
});

// Any text is a search that finds no entry twice, and is a speed or is refused.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (library, index) = &*INDEXED;
    let found = Query::new(text).search(library, index, &|_| Some(2));
    for place in 0..library.entries().len() {
        assert!(found.iter().filter(|found| found.1 == place).count() <= 1);
    }
    if let Ok(speed) = text.parse::<Speed>() {
        assert!(!speed.fits(index.get(2).unwrap().velocity().unwrap()));
    }
});
