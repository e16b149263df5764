#![no_main]

use sparselife::Budget;
use sparselife::search::Haul;

// A search's file is refused, or survives being written and can be put to every use.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let budget = Budget::new(64 << 20);
    let Ok(haul) = Haul::from_bytes(bytes, &budget) else {
        return;
    };
    let written = serde_json::to_vec(&haul).unwrap();
    let again = Haul::from_bytes(&written, &budget).unwrap();
    assert_eq!(serde_json::to_vec(&again).unwrap(), written);
    assert!(
        haul.finds()
            .iter()
            .all(|find| find.name.is_some() || !sparselife::words::find(find).is_empty())
    );
    assert_eq!(
        haul.write_text(&mut Vec::new()).is_ok(),
        haul.root().is_some()
    );
    assert!(haul.soups() == 0 || haul.clone().merge(again).is_err());
});
