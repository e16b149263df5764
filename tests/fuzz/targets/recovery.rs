#![no_main]

use sparselife::Budget;
use sparselife::viewer::platform::read_recovery;

// A recovery file is read or refused, within the budget, and is left as it was.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("1-2.3.recovery");
    std::fs::write(&file, bytes).unwrap();
    if let Ok(work) = read_recovery(&file, &Budget::new(64 << 20)) {
        let generation = work.edited.generation();
        assert_eq!(work.opening(false).start.pattern.generation(), generation);
    }
    assert_eq!(std::fs::read(file).unwrap(), bytes);
});
