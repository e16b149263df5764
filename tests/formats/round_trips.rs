//! What is written reads back, as far as each format can hold it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sparselife::format::Format;
use sparselife::{COORDINATE_LIMIT, CellSet, Pattern, Rect, Rule, Topology};

use crate::{FORMATS, pattern, written};

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    let lettered = "(1[ce]?)?(2-?[aceikn]{1,3})?(3-?[aceijknqry]{1,5})?(4[aceijknqrtwyz]{0,9})?(5[aqy])?(6-k)?(7e)?8?";
    prop_oneof![
        Just("Life".to_owned()),
        "B[1-8]{0,4}/S[0-8]{0,5}",
        "B[1-4]{0,3}/S[0-4]{0,3}V",
        "B[1-6]{0,3}/S[0-6]{0,3}H",
        (lettered, lettered).prop_map(|(birth, survival)| format!("B{birth}/S{survival}")),
        "MAP[A-Z][A-Za-z0-9+/]{85}",
        "MAP[A-Z][A-Za-z0-9+/]{5}",
    ]
    .prop_map(|text| text.parse().unwrap())
}

/// Scattered cells and a solid rectangle, which together cross the borders of blocks.
fn near_cells() -> impl Strategy<Value = CellSet> {
    let place = || (-140..140_i64, -140..140_i64);
    let solid = prop::option::of((place(), place()));
    (prop::collection::vec(place(), 0..300), solid, place()).prop_map(|(cells, solid, (dx, dy))| {
        let solid = solid.map(|(a, b)| CellSet::filled(Rect::from_corners(a, b)));
        let cells = CellSet::from_cells(cells).unwrap();
        cells
            .symmetric_difference(&solid.unwrap_or_default())
            .translated(dx, dy)
            .unwrap()
    })
}

fn far_cells() -> impl Strategy<Value = CellSet> {
    let anywhere = || -COORDINATE_LIMIT..=COORDINATE_LIMIT;
    prop::collection::vec((anywhere(), anywhere()), 0..6)
        .prop_map(|cells| CellSet::from_cells(cells).unwrap())
}

fn any_pattern(cells: impl Strategy<Value = CellSet>) -> impl Strategy<Value = Pattern> {
    let grid = prop::sample::select(vec![
        "",
        "",
        "",
        "P200,90",
        "T0,64",
        "T99+3,80",
        "K70*+1,70",
        "C9,300",
        "S128",
    ]);
    let words = || prop::option::of("[a-zé#!$=]([a-z0-9 #!$=]{0,9}[a-z!])?");
    let comments = prop::collection::vec("( ?[a-z0-9#!$=]{1,5}){0,3}", 0..4);
    (
        cells,
        any_rule(),
        grid,
        any::<u64>(),
        words(),
        words(),
        comments,
    )
        .prop_map(|(cells, rule, grid, generation, name, author, comments)| {
            let mut pattern = Pattern::new(cells)
                .with_rule(rule)
                .with_topology(grid.parse().unwrap())
                .with_generation(generation);
            let info = pattern.info_mut();
            (info.name, info.author, info.comments) = (name, author, comments);
            pattern
        })
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn rle_and_macrocell_keep_everything(original in any_pattern(prop_oneof![near_cells(), far_cells()])) {
        for format in [Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&pattern(written(&original, format)), &original);
        }
    }

    #[test]
    fn life_106_keeps_all_but_the_generation(original in any_pattern(prop_oneof![near_cells(), far_cells()])) {
        prop_assert_eq!(pattern(written(&original, Format::Life106)), original.with_generation(0));
    }

    #[test]
    fn plaintext_keeps_the_shape_and_the_words(original in any_pattern(near_cells())) {
        let read = pattern(written(&original, Format::Plaintext));
        prop_assert_eq!(read.cells(), &original.cells().moved_to((0, 0)).unwrap());
        prop_assert_eq!((read.rule(), read.topology()), (Rule::LIFE, Topology::UNBOUNDED));
        // A lone empty comment looks the same as the mark of a file without comments.
        if original.info().comments != [""] {
            prop_assert_eq!(read.info(), original.info());
        }
    }

    #[test]
    fn no_text_turns_into_cells_or_settings(
        words in prop::collection::vec("(\n|\r|\u{85}|\x1a|\0|3o|\\$|!|O\\*|#R 2/2|XRLE Pos=1,1|x = 9|4 4| )*", 3),
    ) {
        let plain = Pattern::new(crate::set(&crate::GLIDER));
        let mut described = plain.clone();
        let info = described.info_mut();
        (info.name, info.author, info.comments) = (words.first().cloned(), words.last().cloned(), words);
        for format in FORMATS {
            let text = written(&described, format);
            prop_assert!(!text.contains(|symbol: char| symbol.is_control() && symbol != '\n'));
            let mut read = pattern(text);
            *read.info_mut() = Default::default();
            prop_assert_eq!(&read, &plain);
        }
    }
}
