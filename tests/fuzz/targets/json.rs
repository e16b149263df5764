#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sparselife_fuzz::json(bytes));
