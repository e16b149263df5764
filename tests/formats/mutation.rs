//! Good inputs, damaged at random, against the checks that the fuzz targets also use.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::round_trips::config;
use crate::{GLIDER_FILES, checks};

/// Pieces that mean something to one parser or another, with a space between each two.
const PIECES: &str = "0 1 9 64 65536 4611686018427387904 18446744073709551616 - + . , : / _ = * $ ! # \
    \n \r \t \x1b é \u{a0} b o A F pA y z x= rule= [[ ]] #P #R #G #L #BOARD #CXRLE Pos= Gen= \
    :T8,8 :K4*+1,3 :S5 History V H MAP @! k x rows [M2] #Life #MCell [ ] { } \" null true 1e9 \"x\": \"rle\": \"cells\":";

/// One of the seeds after a few edits, each of which replaces a few bytes with something else.
fn mutated(seeds: &'static [&str]) -> impl Strategy<Value = Vec<u8>> {
    let pieces: Vec<&[u8]> = PIECES.split(' ').map(str::as_bytes).collect();
    let part_of_seed =
        (select(seeds), any::<Index>(), 0..20_usize).prop_map(|(seed, start, length)| {
            seed.bytes()
                .skip(start.index(seed.len()))
                .take(length)
                .collect()
        });
    let insertion = prop_oneof![
        4 => select(pieces).prop_map(Vec::from),
        2 => part_of_seed,
        1 => prop::collection::vec(any::<u8>(), 0..2),
    ];
    let edits = prop::collection::vec((any::<Index>(), 0..3_usize, insertion), 1..4);
    (select(seeds), edits).prop_map(|(seed, edits)| {
        let mut bytes = Vec::from(seed);
        for (place, removed, insertion) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), insertion);
        }
        bytes
    })
}

const FAMILY_FILES: [&str; 6] = [
    crate::rule_files::SLUG,
    crate::rule_files::RAIN,
    "x = 2, y = 1, rule = T\nAB!\n@RULE T\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\nvar a={1,2}\n0,a,a,1,0,0,0,0,0,a",
    "[M2]\n#R T\n#@ @RULE T\n#@ @TABLE\n#@ n_states:2\n#@ neighborhood:hexagonal\n#@ symmetries:rotate6\n#@ 01000001\n1 0 1 1 0",
    "#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#BOARD 9x9\n#L 2AaB$.C",
    "x = 3, y = 1, rule = R2,C30,S2-3,5,B4,NN:T9,9\nApB2C!",
];

const RULES: [&str; 13] = [
    "g4b2s345",
    "B03/S23:P4,4",
    "R5,C0,M1,S34..58,B34..45,NM:T8,8",
    "r2,c3,s1-3,7,b4,n@c0fa01l",
    "R1,C2,S2,B0,NW191101111,12",
    "g3r2b3t4s3t5",
    "bshhistory",
    "B3/S23:T30+2,20",
    "23/36:K8*+1,6",
    "b2-ak3s12e",
    "B2/S34HHistory",
    "Day & Night:S9",
    "MAPAAD//w",
];
const APGCODES: [&str; 3] = ["xs4_33", "xq4_153/b3s23", "xp30_w33z8kqrqk8zzzy033"];

const PICTURES: [&str; 11] = [
    "! \"main\" (cells 9)\n3k2h@!\nOO\nO.O\n.\n6.4O\n",
    "!Name: Boat\n4 3\n**..\n*.*.\n.*..\n",
    "Title\nrows 2\ncols 3\n\n0 1 1\n1 0 1\n",
    "12 12\n4 3\n4 4\n",
    "9x9\n2\n4 3\n4 4\n",
    "   \n * \n** \n",
    "#N A\nProse\n[M2]\n*$\n4 0 0 0 1\n",
    ". O .\n. . O\nO O O",
    " 1\n  1\n111",
    "0,1\n,,1\n1,1,1",
    "·■\n■■",
];

const VALUES: [&str; 3] = [
    r#""a\"\\\n\u00e9\ud83d\ude00 // NaN, ]""#,
    r#"{"a": [1, -2.5e3, "]}", {"/*": null}], "\\": true}"#,
    r#"[[], {}, "", [[0]]]"#,
];

const LIBRARIES: [&str; 10] = [
    "#N A\nx = 2, y = 1\n2o!\nA remark.\n\n#N B\nx = 1, y = 1\no!\nbo$3o!",
    r#"{"w":4,"h":2,"n":NaN,/* c */"cells":[[0,3],[1,0],],"txt":[[".O"],["OO"]]}"#,
    r#"{"a":"OO O ...O","b":"[[0,1],[2,3]]","c":{"1,2":true},"d":"0 1 0|1 1 0"}"#,
    r#"{"format":"sparselife","version":1,"patterns":[{"name":"A","rows":[".O","OO"]},{"name":"B","cells":[[0,0],[-1,2]]}]}"#,
    r#"{"name":"Block","rle":"2o$2o!","rule":"B3/S23:T8,8","position":[-1,-1],"generation":12}"#,
    r#"{"ships":{"glider":[[0,1,0],[0,0,1],[1,1,1]]},"still":{"block":"**\n**"}}"#,
    r#"[{"title":"a","points":[{"x":1,"y":2},{"x":3,"y":4}]},{"title":"b","live":[{"row":1,"col":0}]}]"#,
    r#"{"a":[[true,false],[false,true]],"b":"x = 2, y = 1\n2o!"}"#,
    r#"[[1,0],[2,1],[0,2],[1,2],[2,2]]"#,
    r#"{"blinker":["010","010","010"]}"#,
];

const LISTS: [&str; 5] = [
    "# Mine\nShips:\nxq4_153 12 glider\nblock (xs4_33)\nyl144_1_16_af\n",
    "\"apgcode\",\"name\",\"rule\"\n\"xs4_33\",\"a, b\",\"b36s23\"\nxp2_7,,B3/S23:T8,8\n",
    "@RULE b3s23\n@CENSUS TABLE\nxs4_33 9\nhttps://a.b/object/xp2_7/b3s23\n@SAMPLE_SOUPIDS\nxs4_33 1",
    "TITLE\n\n:a: (p1) A {b}.\n\t**\n\t**\n   More.\n\t.*\n\n:b c: See.\n-----\nEnd",
    r#"[{"name":"Acorn","minSize":{"w":7,"h":3},"offset":[4,2],"cells":[[0,1],[1,3],[2,0],[2,6]]}]"#,
];

proptest! {
    #![proptest_config(config(5000))]

    #[test]
    fn damaged_pattern_files_are_read_or_refused(bytes in mutated(&GLIDER_FILES)) {
        checks::pattern_file(&bytes);
    }

    #[test]
    fn damaged_rule_files_are_read_or_refused(bytes in mutated(&FAMILY_FILES)) {
        checks::pattern_file(&bytes);
    }

    #[test]
    fn damaged_pictures_are_read_or_refused(bytes in mutated(&PICTURES)) {
        checks::pattern_file(&bytes);
    }

    #[test]
    fn json_is_read_as_serde_json_reads_it(bytes in mutated(&VALUES)) {
        checks::json(&bytes);
    }

    #[test]
    fn damaged_libraries_are_read_or_refused(bytes in mutated(&LIBRARIES)) {
        checks::library(&bytes);
    }

    #[test]
    fn damaged_lists_are_read_or_refused(bytes in mutated(&LISTS)) {
        checks::library(&bytes);
    }

    #[test]
    fn damaged_rules_are_read_or_refused(bytes in mutated(&RULES)) {
        checks::rule(&bytes);
    }

    #[test]
    fn damaged_apgcodes_are_read_or_refused(bytes in mutated(&APGCODES)) {
        checks::apgcode(&bytes);
    }
}
