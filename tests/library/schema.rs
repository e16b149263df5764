//! The JSON Schema agrees with the reader and the writer.

use serde_json::Value;
use sparselife::library::Library;

use crate::native::{FAULTY, library_with};
use crate::{VERSION_1, preset_files};

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn validator() -> impl Fn(&Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema = json(include_str!("../../docs/library.schema.json"));
    compiler.add_resource("urn:library", schema).unwrap();
    let index = compiler.compile("urn:library", &mut schemas).unwrap();
    move |value| (schemas.validate(value, index)).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_presets_the_fixture_and_what_we_write_are_valid() {
    let validate = validator();
    let written = Library::presets().to_json().unwrap();
    let others = [VERSION_1, &written, r#"{"rle":"o!"}"#].map(json);
    let steps = serde_json::from_str(include_str!("../../patterns/steps.json")).unwrap();
    for file in preset_files().iter().chain(&others).chain([&steps]) {
        validate(file).unwrap();
    }
}

#[test]
fn what_the_reader_refuses_is_invalid() {
    let validate = validator();
    for (pattern, _) in FAULTY {
        assert!(
            validate(&json(&library_with(pattern))).is_err(),
            "{pattern}"
        );
    }
    assert!(
        validate(&json(
            r#"{"format":"sparselife","version":3,"patterns":[]}"#
        ))
        .is_err()
    );
}
