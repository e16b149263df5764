#![no_main]

use sparselife::Budget;
use sparselife::link::Link;

// Any text is refused in a clean line, or is a link that survives being written.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = Budget::new(64 << 20);
    let text = match Link::is_meant_by(text) {
        true => text.to_owned(),
        false => format!("#pattern={text}"),
    };
    match Link::parse(&text, &budget) {
        Ok(link) => {
            if let Ok(fragment) = link.fragment(&budget) {
                let again = Link::parse(&fragment, &Budget::default()).unwrap();
                assert_eq!(again.entry.pattern().map(), link.entry.pattern().map());
                assert_eq!(again.generation, link.generation);
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
