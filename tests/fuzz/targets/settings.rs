#![no_main]

use std::fs;

use sparselife::viewer::platform::settings::load;

// The viewer's settings are refused, set aside unchanged, or survive being written.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.json");
    fs::write(&file, bytes).unwrap();
    match load(&file) {
        Ok((settings, None)) => {
            let written = folder.path().join("written.json");
            fs::write(&written, serde_json::to_vec(&settings).unwrap()).unwrap();
            assert_eq!(load(&written).unwrap(), (settings, None));
        }
        Ok((_, Some(_))) => {
            let aside = folder.path().join("settings.damaged-1.json");
            assert_eq!(fs::read(aside).unwrap(), bytes);
        }
        Err(_) => assert_eq!(fs::read(file).unwrap(), bytes),
    }
});
