//! JSON that other programs wrote.

use sparselife::library::Library;

use crate::{cells, glider, names, read, refusal};

const PAIRS: &str = "[[1,0],[2,1],[0,2],[1,2],[2,2]]";
const MATRIX: &str = "[[0,1,0],[0,0,1],[1,1,1]]";

/// A glider, in every way that its cells may be written.
pub const GLIDERS: &[&str] = &[
    PAIRS,
    MATRIX,
    "[[1.0,0.0],[2.0,1.0],[0,2],[1,2],[2,2]]",
    r#"[["1","0"],["2","1"],["0","2"],["1","2"],["2","2"]]"#,
    "[[1,0,1],[2,1,1],[0,2,1],[1,2,1],[2,2,1]]",
    "[[1,0,1],[2,1,1],[0,2,1],[1,2,1],[2,2,1],[-7,7,0]]",
    "[[0,0,0],[1,0,1],[2,0,0],[3,0,0],[0,1,0],[1,1,0],[2,1,1],[3,1,0],[0,2,1],[1,2,1],[2,2,1],[3,2,0]]",
    r#"[{"x":1,"y":0},{"x":2,"y":1},{"x":0,"y":2},{"x":1,"y":2},{"y":2,"x":2}]"#,
    r#"[{"Row":0,"Col":1},{"Row":1,"Col":2},{"Row":2,"Col":0},{"Row":2,"Col":1},{"Row":2,"Col":2}]"#,
    r#"[{"i":0,"j":1},{"i":1,"j":2},{"i":2,"j":0},{"i":2,"j":1},{"i":2,"j":2}]"#,
    r#"[{"r":0,"c":1},{"r":1,"c":2},{"r":2,"c":0},{"r":2,"c":1},{"r":2,"c":2}]"#,
    r#"[{"x":0,"y":0,"isAlive":false},{"x":1,"y":0,"isAlive":true},{"x":2,"y":1,"isAlive":true},
        {"x":0,"y":2,"state":"alive"},{"x":1,"y":2,"dead":false},{"x":2,"y":2,"value":1}]"#,
    r#"[{"pos":{"x":1,"y":0}},{"pos":{"x":2,"y":1}},{"pos":{"x":0,"y":2}},{"pos":{"x":1,"y":2}},
        {"pos":{"x":2,"y":2}}]"#,
    r#"["1,0","2,1","0,2","1,2","2,2"]"#,
    r#"["(1, 0)","(2, 1)","(0, 2)","(1, 2)","(2, 2)"]"#,
    r#""1,0;2,1;0,2;1,2;2,2""#,
    r#""1,0 2,1 0,2 1,2 2,2""#,
    r#""(1,0), (2,1), (0,2), (1,2), (2,2)""#,
    r#"{"0,0":false,"1,0":true,"2,1":true,"0,2":true,"1,2":1,"2,2":true}"#,
    r#"{"1_0":1,"2_1":1,"0_2":1,"1_2":1,"2_2":{"x":2,"y":2}}"#,
    r#"[["0,0",false],["1,0",true],["2,1",true],[[0,2],true],[[1,2],1],[[2,2],1]]"#,
    r#"[{"Item1":1,"Item2":0},{"coord":{"x":2,"y":1}},{"position":[0,2]},
        {"x":1,"y":2,"neighbors":[1,2]},{"x":2,"y":2,"type":"alive"},{"x":0,"y":0,"type":"dead"},
        {"x":0,"y":1,"isLive":false},{"x":1,"y":1,"filled":false},{"x":2,"y":0,"cellState":"Dead"}]"#,
    r#"["⬜⬛⬜","⬜⬜⬛","⬛⬛⬛"]"#,
    r#"{"x":[1,2,0,1,2],"y":[0,1,2,2,2]}"#,
    r#"[{"0":[1]},{"1":[2]},{"2":[0,1,2]}]"#,
    r#"{"0":[1],"1":[2],"2":[0,1,2]}"#,
    "[[0,1],[0,0,1],[1,1,1,0],[]]",
    "[[false,true,false],[false,false,true],[true,true,true]]",
    "[[null,1,null],[null,null,1],[1,1,1]]",
    r#"[[".","O","."],[".",".","O"],["O","O","O"]]"#,
    r#"[["dead","alive"],["dead","dead","alive"],["alive","alive","alive"]]"#,
    r#"[[{"alive":false},{"alive":true}],[{"alive":false},{"alive":false},{"alive":true}],
        [{"alive":true},{"alive":true},{"alive":true}]]"#,
    r#"[".O.","..O","OOO"]"#,
    r#"[".*","..*","***"]"#,
    r#"["010","001","111"]"#,
    r#"["0 1 0","0 0 1","1 1 1"]"#,
    r#"["0,1,0","0,0,1","1,1,1"]"#,
    r####"[" # ","  #","###"]"####,
    r#"["-x-","--x","xxx"]"#,
    r#"["bob","bbo","ooo"]"#,
    r#"["□■□","□□■","■■■"]"#,
    r#"[". O .",". . O","O O O"]"#,
    r#"[" . | # | . "," . | . | # "," # | # | # "]"#,
    r#"["|.|O|.|","|.|.|O|","|O|O|O|"]"#,
    r#"".,O,.\n.,.,O\nO,O,O""#,
    r#"["!Name: Glider",".O.","..O","OOO"]"#,
    r#"".O.\n..O\nOOO""#,
    r#""\n    .O.\r\n    ..O\r\n    OOO\r\n  ""#,
    r#"" *\n  *\n***\n""#,
    r####"".#.\n..#\n###""####,
    r#""010|001|111""#,
    r#""010,001,111""#,
    r#"".O. ..O OOO""#,
    r#"".O ..O OOO""#,
    r#"[[".O."],["..O"],["OOO"]]"#,
    r#"[{"row":[0,1,0]},{"row":[0,0,1]},{"row":[1,1,1]}]"#,
    r#"[{"cells":[false,true]},{"cells":[false,false,true]},{"cells":[true,true,true]}]"#,
    r#"[["010"],["001"],["111"]]"#,
    r#"[{"line":".O."},{"line":"..O"},{"line":"OOO"}]"#,
    r#""[[0,1,0],[0,0,1],[1,1,1]]""#,
    r#""bo$2bo$3o!""#,
    r#""bo$2bo$3o""#,
    r#""x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!""#,
    r##""#C A comment\nx = 3, y = 3\nbo$2b\no$3o!""##,
    r#"["x = 3, y = 3","bo$2bo$","3o!"]"#,
    r##""#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2""##,
];

/// Those that are not about the order of pairs, which has tests of its own.
fn warnings(library: &Library) -> Vec<String> {
    let others = library.warnings().iter().filter(|it| !it.is_about_axes());
    others.map(ToString::to_string).collect()
}

fn population(json: &str, name: &str) -> u128 {
    let library = read(json);
    library
        .require(name)
        .unwrap()
        .pattern()
        .cells()
        .population()
}

#[test]
fn every_way_of_writing_cells_works_in_every_layout() {
    let layouts = [
        r#"{"name":"Glider","cells":@}"#,
        r#"{"Title":"Glider","period":4,"Pattern":@,"velocity":{"x":1,"y":1}}"#,
        r#"[{"name":"Glider","data":@,"bbox":[[0,0],[2,2]],"tags":["x","o"]}]"#,
        r#"{"Glider":@}"#,
        r#"{"version":3,"patterns":{"Glider":{"shape":@}}}"#,
        r#"{"ships":{"small":{"Glider":@}}}"#,
        r#"{"categories":[{"name":"Ships","items":[{"label":"Glider","layout":@}]}]}"#,
        r#"{"meta":{"name":"Glider"},"data":{"width":3,"cells":@}}"#,
    ];
    for layout in layouts {
        for cells in GLIDERS {
            let json = layout.replace('@', cells);
            let library = read(&json);
            assert_eq!(names(&library), ["Glider"], "{json}");
            assert_eq!(*library.entries()[0].pattern().cells(), glider(), "{json}");
            assert_eq!(warnings(&library), [""; 0], "{json}");
        }
    }
}

#[test]
fn cells_are_found_under_keys_that_nobody_listed() {
    for json in [
        r#"[{"name":"Glider","zellen":@}]"#,
        r#"{"muster":{"Glider":{"periode":4,"zellen":@}}}"#,
        r#"{"muster":{"Glider":{"zellen":@},"Other":{"zellen":[[0,0],[5,5]]}}}"#,
        r#"[{"name":"Glider","aufbau":{"cells":@}}]"#,
        r#"[["Glider",@]]"#,
        r#"{"version":2,"Glider":@}"#,
    ] {
        for cells in [PAIRS, MATRIX, r#""bo$2bo$3o!""#, r#"[".O.","..O","OOO"]"#] {
            let json = json.replace('@', cells);
            let library = read(&json);
            assert_eq!(names(&library)[0], "Glider", "{json}");
            assert_eq!(*library.entries()[0].pattern().cells(), glider(), "{json}");
        }
    }
}

#[test]
fn cells_need_no_object_around_them() {
    for cells in GLIDERS.iter().filter(|cells| !cells.starts_with('"')) {
        assert_eq!(
            *read(cells).entries()[0].pattern().cells(),
            glider(),
            "{cells}"
        );
    }
    let several = read(&format!(r#"[{PAIRS},{MATRIX},"bo$2bo$3o!"]"#));
    assert_eq!(names(&several), ["Pattern 1", "Pattern 2", "Pattern 3"]);
    assert_eq!(read(r#"["bo$2bo$3o!","2o$2o!"]"#).entries().len(), 2);
}

#[test]
fn a_flat_list_is_cut_by_the_width_beside_it() {
    for json in [
        r#"{"width":3,"height":3,"cells":[0,1,0,0,0,1,1,1,1]}"#,
        r#"{"rows":3,"cols":3,"data":"010001111"}"#,
        r#"{"size":3,"board":[false,true,false,false,false,true,true,true,true]}"#,
    ] {
        assert_eq!(
            *read(json).entries()[0].pattern().cells(),
            glider(),
            "{json}"
        );
    }
    assert!(refusal(r#"{"cells":[0,1,0,0,0,1,1,1,1]}"#).contains("width"));
    assert!(refusal(r#"{"width":3,"cells":[1,5,6,7]}"#).contains("flat list"));
    let unpaired = read(r#"{"cells":[1,0,2,1,0,2,1,2,2,2]}"#);
    assert_eq!(*unpaired.entries()[0].pattern().cells(), glider());
    assert!(warnings(&unpaired)[0].contains("ambiguous"));
}

#[test]
fn wrapped_lists_that_are_longer_than_the_width_are_not_rows() {
    let json =
        |width| format!(r#"{{"width":{width},"grid":[{{"row":[1,0,0,1]}},{{"row":[0,1,1,0]}}]}}"#);
    let library = read(&json(4));
    let expected = cells(&[(0, 0), (3, 0), (1, 1), (2, 1)]);
    assert_eq!(*library.entries()[0].pattern().cells(), expected);
    assert!(Library::from_bytes(json(2).as_bytes()).is_err());
}

#[test]
fn triples_that_could_be_a_drawing_of_ages_are_said_to_be_ambiguous() {
    let library = read(r#"{"cells":[[1,0,1],[2,1,1],[0,2,1],[1,2,1],[2,2,1],[7,7,0]]}"#);
    assert_eq!(*library.entries()[0].pattern().cells(), glider());
    assert!(warnings(&library)[0].contains("ambiguous"));
    let ages = read(r#"{"cells":[[0,3,0],[0,0,1],[5,2,1]]}"#);
    assert!(warnings(&ages)[0].contains("read as [x, y, state]"));
    let named_like_a_remark =
        format!(r#"{{"anchor":[[1,0,1],[2,1,1],[0,2,1],[7,7,0]],"g":{PAIRS}}}"#);
    assert_eq!(names(&read(&named_like_a_remark)), ["anchor", "g"]);
}

#[test]
fn what_reads_both_ways_follows_the_rest_of_the_file() {
    let beside = |other| format!(r#"{{"both":[[1,1],[1,0]],"other":{other}}}"#);
    for (json, expected) in [
        (beside(MATRIX), 3),
        (beside(PAIRS), 2),
        (
            r#"{"name":"both","cellCount":3,"pattern":[[1,1],[1,0]]}"#.into(),
            3,
        ),
        (
            r#"{"name":"both","width":1,"pattern":[[1,1],[1,0]]}"#.into(),
            2,
        ),
        (r#"{"name":"both","grid":[[1,1],[1,0]]}"#.into(), 3),
        (r#"{"name":"both","points":[[1,1],[1,0]]}"#.into(), 2),
        (r#"{"both":[[true,true],[true,false]]}"#.into(), 3),
    ] {
        assert_eq!(population(&json, "both"), expected, "{json}");
        assert_eq!(warnings(&read(&json)), [""; 0], "{json}");
    }
}

#[test]
fn what_nothing_decides_is_said_to_be_ambiguous() {
    let mixed = format!(r#"{{"block":[[1,1],[1,1]],"a":{PAIRS},"b":{MATRIX}}}"#);
    for json in [
        r#"{"block":[[1,1],[1,1]]}"#,
        r#"{"name":"block","cells":[[1,1],[1,1]]}"#,
        r#"{"block":[[0,0],[0,1],[1,0],[1,1]]}"#,
        &mixed,
    ] {
        assert_eq!(population(json, "block"), 4, "{json}");
        assert!(warnings(&read(json))[0].contains("ambiguous"), "{json}");
    }
    assert!(refusal(r#"{"cells":["OXO","OOX","XXX"]}"#).contains("ambiguous"));
}

#[test]
fn a_bad_entry_is_named_and_the_rest_load() {
    for (bad, cause) in [
        ("[]", "no cells"),
        ("null", "no cells"),
        ("[[0,0,0],[0,0,0]]", "no cells"),
        (r#""random""#, "\"random\" is not"),
        ("[[1,2],[3]]", "item [1] is not a pair"),
        ("[[1,2],[3,4.5]]", "item [1]"),
        (r#"[[1,2],[3,"four"]]"#, "item [1]"),
        ("[[1,2],[3,1e30]]", "item [1]"),
        ("[[1,2],[3,4611686018427387905]]", "coordinate limit"),
        (r#"[{"x":1,"y":2},{"x":3}]"#, "item [1] lacks"),
        ("[[0,2,0,0],[0,1,2,0]]", "neither pairs"),
        (r#"[".O.","..Q","OOO"]"#, "row 2 has 'Q'"),
        (r#""bo$2bc$3o!""#, "'c'"),
    ] {
        for json in [
            format!(r#"[{{"name":"Bad","cells":{bad}}},["Good",{PAIRS}],["Fine",{PAIRS}]]"#),
            format!(r#"{{"Bad":{bad},"Good":{PAIRS},"Fine":{PAIRS}}}"#),
        ] {
            let library = read(&json);
            assert_eq!(names(&library), ["Good", "Fine"], "{json}");
            let [warning] = &warnings(&library)[..] else {
                panic!("{json}: {:?}", warnings(&library));
            };
            assert!(
                warning.contains("\"Bad\" ($") && warning.contains(cause),
                "{warning}"
            );
            assert!(
                library
                    .require("bad")
                    .unwrap_err()
                    .to_string()
                    .contains(cause)
            );
        }
    }
}

#[test]
fn an_entry_without_any_cells_is_reported_too() {
    let library = read(&format!(
        r#"[{{"name":"Term"}},7,{{"name":"Good","cells":{PAIRS}}}]"#
    ));
    let expected = [
        "skipped \"Term\" ($[0]): there are no cells",
        "skipped \"$[1]\": there are no cells",
    ];
    assert_eq!(warnings(&library), expected);
}

#[test]
fn many_skipped_entries_share_a_warning() {
    let empty: String = (0..500)
        .map(|n| format!(r#""e{n}":{{"grid":[]}},"#))
        .collect();
    let library = read(&format!(r#"{{{empty}"good":{{"grid":{MATRIX}}}}}"#));
    let expected = r#"skipped 500 entries ("e0", "e1", "e2", …): there are no cells"#;
    assert_eq!(warnings(&library), [expected]);
}

#[test]
fn json_without_patterns_is_refused() {
    for json in [
        "{}",
        "[]",
        r#"{"name":"x","version":"1.0","scripts":{"a":"b","o":"0"},"files":["a.js","b.js"]}"#,
        r#"{"generation":4,"population":5,"bounds":{"x":1,"y":1,"width":3,"height":3}}"#,
    ] {
        assert!(refusal(json).starts_with("no pattern found"), "{json}");
    }
}

#[test]
fn details_come_from_the_entry_and_what_encloses_it() {
    let library = read(&format!(
        r#"{{"title":"Zoo","rule":"B36/S23","Ships":{{
            "g1":{{"name":"Glider","discoverer":["A","B"],"desc":"One\nTwo\n","cells":{PAIRS}}},
            "g2":{{"type":"other","rules":{{"birth":[2],"survival":[]}},"gen":9,"rows":{MATRIX},
                   "position":{{"x":-5,"y":7}}}},
            "g3":"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"}}}}"#
    ));
    assert_eq!(library.name(), Some("Zoo"));
    assert_eq!(names(&library), ["Glider", "g2", "g3"]);
    let [first, second, third] = ["g1", "g2", "g3"].map(|key| library.find(key).unwrap());
    assert_eq!(
        (first.category(), second.category()),
        (Some("Ships"), Some("other"))
    );
    assert_eq!(
        (first.author(), first.description()),
        (Some("A, B"), Some("One\nTwo"))
    );
    let rules = [first, second, third].map(|entry| entry.pattern().rule_string());
    assert_eq!(rules, ["B36/S23", "B2/S", "B3/S23"]);
    assert_eq!(second.pattern().generation(), 9);
    assert_eq!(
        *second.pattern().cells(),
        glider().translated(-5, 7).unwrap()
    );
}

#[test]
fn a_rule_that_cannot_be_run_is_never_passed_over_in_silence() {
    let with = |rule| format!(r#"{{"title":"G","rule":"{rule}","cells":{PAIRS}}}"#);
    assert!(refusal(&with("JvN29")).contains("von Neumann"));
    assert!(warnings(&read(&with("Sandpile")))[0].contains("\"Sandpile\" is no known rule"));
    assert_eq!(warnings(&read(&with("standard"))), [""; 0]);
}

#[test]
fn patterns_may_have_the_names_of_keys_and_of_each_other() {
    let library = read(&format!(
        r#"{{"anchor":{PAIRS},"g":{PAIRS},"grid":{PAIRS},"g":{PAIRS}}}"#
    ));
    assert_eq!(names(&library), ["anchor", "g", "grid", "g (2)"]);
    let library = read(r#"{"dot":"O","tub":".O.\nO.O\n.O.","blinker":"OOO","line":"10o"}"#);
    assert_eq!(names(&library), ["dot", "tub", "blinker", "line"]);
    let library =
        read(r#"[{"name":"101","x":4,"y":4,"rle":"3o!"},{"name":"X","x":0,"y":0,"rle":"o!"}]"#);
    assert_eq!(names(&library), ["101", "X"]);
    assert_eq!(
        *library.entries()[0].pattern().cells(),
        cells(&[(0, 0), (1, 0), (2, 0)])
    );
}

#[test]
fn of_two_sets_of_cells_the_choice_is_reported_if_they_differ() {
    let same = format!(r#"{{"name":"G","grid":{MATRIX},"cells":{PAIRS}}}"#);
    assert_eq!(warnings(&read(&same)), [""; 0]);
    let different = read(&format!(
        r#"{{"name":"G","after":["OO","OO"],"cells":{PAIRS}}}"#
    ));
    assert_eq!(*different.entries()[0].pattern().cells(), glider());
    assert!(warnings(&different)[0].contains("\"after\""));
}

#[test]
fn comments_trailing_commas_json_lines_fences_and_encodings_make_no_difference() {
    let loose = format!("// Mine\n{{\"a/*\": {PAIRS}, /* é, \"] */ \"b//é\": {MATRIX},\n}}");
    let lines = format!(
        "{{\"name\":\"a/*\",\"cells\":{PAIRS}}}\r\n{{\"name\":\"b//é\",\"grid\":{MATRIX}}}"
    );
    let fenced = format!("```json\n{lines}\n```\n");
    for text in [loose, lines, fenced] {
        let marked = format!("\u{feff}{text}");
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin1 = Vec::from_iter(text.chars().map(|letter| letter as u8));
        let library = Library::from_bytes(&latin1).unwrap();
        assert_eq!(names(&library), ["a/*", "b//\u{fffd}"]);
        assert!(library.warnings().iter().any(|it| it.is_about_encoding()));
        for bytes in [text.into_bytes(), marked.into_bytes(), utf16] {
            let library = Library::from_bytes(&bytes).unwrap();
            assert_eq!(names(&library), ["a/*", "b//é"]);
        }
    }
}

#[test]
fn broken_json_is_refused_with_its_place() {
    assert!(refusal("{\n  \"é\": [[1, 2] [3, 4]]\n}").starts_with("line 2, column 16: not valid"));
    assert!(refusal("{\n  \"a\": [[1, 2],").contains("cut short"));
    assert!(refusal("{\"a\": 1,\n \"b\": [\n\"\\ud800x\"]}").starts_with("line 3, "));
}

#[test]
fn nesting_is_limited_to_128_levels() {
    let nested = |open: &str, close: &str, levels: usize| {
        format!(
            "{}{PAIRS}{}",
            open.repeat(levels - 2),
            close.repeat(levels - 2)
        )
    };
    for (open, close) in [("[", "]"), ("{\"a\":", "}"), ("[\"a\",", "]")] {
        assert_eq!(read(&nested(open, close, 128)).entries().len(), 1);
        assert!(refusal(&nested(open, close, 129)).contains("limit of 128 levels"));
    }
}

#[test]
fn a_whole_board_whose_states_are_under_an_unknown_key_is_not_read_as_solid() {
    let row = |y| {
        let cells = (0..3).map(|x| format!(r#"{{"x":{x},"y":{y},"vivo":{}}}"#, x == y));
        Vec::from_iter(cells).join(",")
    };
    let rows = [0, 1, 2].map(row);
    for board in [rows.join(","), format!("[{}]", rows.join("],["))] {
        let refusal = refusal(&format!(r#"{{"cells":[{board}]}}"#));
        assert!(refusal.contains(r#"whether "vivo""#), "{refusal}");
    }
}

#[test]
fn cells_are_read_as_serialisers_write_them() {
    for json in [
        r#"{"cells":["1-0","2|1","0;2","1_2","2-2"]}"#.into(),
        r#"{"size":{"width":3,"height":3},"cells":[0,1,0,0,0,1,1,1,1]}"#.into(),
        r#"{"gridWidth":3,"cells":{"0":0,"1":1,"2":0,"3":0,"4":0,"5":1,"6":1,"7":1,"8":1}}"#.into(),
        format!(r#"{{"cells":{{"$type":"List","$values":{PAIRS}}}}}"#),
        format!(r#"{{"alive":{PAIRS},"dead":[[0,0],[5,5]]}}"#),
    ] {
        let library = read(&json);
        assert_eq!(
            (names(&library), warnings(&library)),
            (vec!["Untitled"], vec![]),
            "{json}"
        );
        assert_eq!(*library.entries()[0].pattern().cells(), glider(), "{json}");
    }
}

#[test]
fn a_rule_in_any_form_is_used_or_warned_about() {
    let with = |rule| read(&format!(r#"{{{rule},"cells":{PAIRS}}}"#));
    for rule in [
        r#""settings":{"speed":5,"rule":"B36/S23"}"#,
        r#""config":{"birth":[3,6],"survival":[2,3]}"#,
        r#""birthRule":[3,6],"survivalRule":[2,3]"#,
        r#""rule":{"name":"HighLife"}"#,
        r#""rule":{"name":"Mine","string":"B36/S23"}"#,
        r#""rule":["B36","S23"]"#,
        r#""rule":{"birth":[0,0,0,1,0,0,1,0,0],"survival":[0,0,1,1,0,0,0,0,0]}"#,
    ] {
        assert_eq!(
            with(rule).entries()[0].pattern().rule_string(),
            "B36/S23",
            "{rule}"
        );
    }
    assert!(warnings(&with(r#""rule":{"lonely":1,"crowded":5}"#))[0].contains("no known rule"));
}

#[test]
fn of_two_unknown_keys_the_one_that_sounds_like_a_pattern_is_its_name() {
    for json in [
        r#"{"glider":{"dots":CELLS}}"#,
        r#"{"ships":{"glider":{"dots":CELLS}}}"#,
        r#"{"name":"glider","figure":{"outline":CELLS}}"#,
        r#"{"name":"Mine","ships":{"glider":CELLS}}"#,
        r#"{"name":"Mine","spaceship":{"glider":CELLS}}"#,
    ] {
        assert_eq!(
            names(&read(&json.replace("CELLS", PAIRS))),
            ["glider"],
            "{json}"
        );
    }
}

#[test]
fn spaces_in_one_string_end_rows_or_are_said_to_be_ambiguous() {
    let with = |picture| read(&format!(r#"{{"name":"B","pattern":"{picture}"}}"#));
    let beacon = with("OO O ...O ..OO");
    assert_eq!(
        *beacon.entries()[0].pattern().cells(),
        cells(&[(0, 0), (1, 0), (0, 1), (3, 2), (2, 3), (3, 3)])
    );
    assert_eq!(warnings(&beacon), [""; 0]);
    assert!(warnings(&with("OO OO"))[0].contains("the spaces are ambiguous"));
}

#[test]
fn words_beside_one_set_of_cells_describe_it_under_any_keys() {
    for words in [r#""titulo":"Nave""#, r#""titulo":"Nave","borda":"fechada""#] {
        let library = read(&format!(r#"{{{words},"pontos":{PAIRS}}}"#));
        assert_eq!(names(&library), ["Untitled"]);
        assert_eq!(warnings(&library), [""; 0]);
        assert_eq!(
            *library.require("pontos").unwrap().pattern().cells(),
            glider()
        );
    }
}

#[test]
fn words_of_python_and_javascript_are_accepted_but_are_no_coordinates() {
    for word in ["NaN", "Infinity", "-Infinity", "None", "True", "undefined"] {
        let library = read(&format!(
            r#"[{{"name":"NaN","score":{word},"cells":{PAIRS}}}]"#
        ));
        assert_eq!(names(&library), ["NaN"]);
        assert_eq!(*library.entries()[0].pattern().cells(), glider());
    }
    assert!(refusal(r#"{"cells":[[1,2],[NaN,3]]}"#).contains("item [1]"));
    assert!(refusal(r#"{"score":nil,"rle":"o!"}"#).contains(r#"at "nil""#));
    let ours = r#"{"format":"sparselife","version":1,"score":NaN,"rle":"o!"}"#;
    assert!(refusal(ours).contains("NaN"));
}

#[test]
fn a_number_in_quotes_is_no_picture() {
    let rows = r#"[" . | # | . ", " . | . | # ", " # | # | # "]"#;
    for json in [
        r#"{"board":{"rows":"10","cols":"10","cells":@}}"#,
        r#"{"rows":"11","layout":@}"#,
        r#"{"name":"G","grid":"10x10","seed":"101","zellen":@}"#,
        r#"{"rows":"10","cols":"10","G":{"cells":@}}"#,
        r#"{"gridSize":"10x10","G":{"cells":@}}"#,
    ] {
        let library = read(&json.replace('@', rows));
        let cells = library
            .entries()
            .iter()
            .map(|entry| entry.pattern().cells());
        assert_eq!(Vec::from_iter(cells), [&glider()], "{json}");
        assert_eq!(warnings(&library), [""; 0], "{json}");
    }
    let damaged = r#"{"rows":"10","cols":"10","cells":[".O.","..Q","OOO"]}"#;
    assert!(refusal(damaged).contains("row 2 has 'Q'"));
    assert!(refusal(r#"{"rows":"10","cols":"10"}"#).starts_with("no pattern found"));
    assert_eq!(population(r#"{"name":"B","data":"111"}"#, "B"), 3);
}

#[test]
fn lesser_cells_do_not_stand_in_for_damaged_ones_in_silence() {
    let library = read(r#"{"name":"G","cells":[".O.","..Q","OOO"],"board":["OO","OO"]}"#);
    assert!(warnings(&library)[0].contains(r#""cells" cannot be read: row 2 has 'Q'"#));
}
