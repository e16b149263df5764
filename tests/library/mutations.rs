//! Damaged JSON gives an error or a library, and never a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use sparselife::library::Library;

use crate::import::GLIDERS;
use crate::{VERSION_1, read};

const PIECES: &str = r#"[ ] { } , : " \ // /* \n é $ ! - . 0 1 7 O null true NaN \u00 1e99 "x" "cells" [] {}
    9223372036854775807 -9223372036854775808 "width":0, "position":[9223372036854775807,1],"#;

fn document() -> impl Strategy<Value = String> {
    let foreign = (select(GLIDERS), select(GLIDERS)).prop_map(|(first, second)| {
        format!(
            r#"{{"rule":"B3/S23:T9,9","a":[{{"name":"b","size":3,"cells":{first}}}],"c":{second}}}"#
        )
    });
    prop_oneof![1 => Just(VERSION_1.to_owned()), 3 => foreign]
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn whatever_loads_can_be_saved_and_loaded_again(
        document in document(),
        edits in prop::collection::vec(
            (any::<Index>(), 0..3_usize, select(PIECES.split_whitespace().collect::<Vec<_>>())),
            1..4,
        ),
    ) {
        let mut bytes = document.into_bytes();
        for (place, length, piece) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), piece.bytes());
        }
        if let Ok(library) = Library::from_bytes(&bytes)
            && let Ok(json) = library.to_json()
        {
            let cells = |library: &Library| -> Vec<_> {
                library.entries().iter().map(|entry| entry.pattern().cells().clone()).collect()
            };
            prop_assert_eq!(cells(&read(&json)), cells(&library));
        }
    }
}
