//! Which number of a bare pair comes first.

use sparselife::CellSet;
use sparselife::library::{Axes, Library, ReadOptions};

use crate::{VERSION_1, cells, glider, read, warnings};

/// Four cells wide and two high if rows come first.
const HOOK: &str = "[[0,0],[0,1],[0,2],[0,3],[1,3]]";

fn wide() -> CellSet {
    cells(&[(0, 0), (1, 0), (2, 0), (3, 0), (3, 1)])
}

fn tall() -> CellSet {
    cells(&[(0, 0), (0, 1), (0, 2), (0, 3), (1, 3)])
}

fn read_as(axes: Axes, json: &str) -> Library {
    Library::from_bytes_with(json.as_bytes(), &ReadOptions::new().with_axes(axes)).unwrap()
}

/// A preset as an entry whose pairs have this order, under any name.
fn entry_of(preset: &str, name: &str, axes: Axes) -> String {
    let cells = Library::presets()
        .require(preset)
        .unwrap()
        .pattern()
        .cells();
    let pairs = Vec::from_iter(cells.iter().map(|cell| match axes {
        Axes::Xy => [cell.x, cell.y],
        _ => [cell.y, cell.x],
    }));
    serde_json::json!({"name": name, "cells": pairs}).to_string()
}

fn preset(name: &str) -> CellSet {
    Library::presets()
        .require(name)
        .unwrap()
        .pattern()
        .cells()
        .clone()
}

fn library_of(entries: &[String]) -> Library {
    read(&format!(
        r#"[{},{{"name":"Hook","cells":{HOOK}}}]"#,
        entries.join(",")
    ))
}

fn last(library: &Library) -> CellSet {
    library.entries().last().unwrap().pattern().cells().clone()
}

#[track_caller]
fn assert_one_guess(library: &Library, remedy: &str) {
    let [warning] = library.warnings() else {
        panic!("{:?}", warnings(library));
    };
    assert!(
        warning.is_about_axes() && warning.to_string().contains(remedy),
        "{warning}"
    );
}

fn first(library: &Library) -> CellSet {
    library.entries()[0].pattern().cells().clone()
}

#[test]
fn a_stated_size_decides_where_only_one_order_fits() {
    for (size, expected) in [
        (r#""width":4,"height":2"#, wide()),
        (r#""width":9,"height":3"#, wide()),
        (r#""width":"4","height":"2""#, wide()),
        (r#""cols":4,"rows":2"#, wide()),
        (r#""n_cols":4,"n_rows":2"#, wide()),
        (r#""columnCount":4,"rowCount":2"#, wide()),
        (r#""size":{"x":4,"y":2}"#, wide()),
        (r#""height":2"#, wide()),
        (r#""size":{"w":4,"h":2}"#, wide()),
        (r#""bounds":{"width":4,"height":2}"#, wide()),
        (r#""meta":{"width":4,"height":2}"#, wide()),
        (r#""width":2,"height":4"#, tall()),
        (r#""requiredDimensions":{"width":4,"height":2}"#, wide()),
        (r#""footprint":{"cols":4,"rows":2}"#, wide()),
        (r#""min_size":{"x":4,"y":2}"#, wide()),
        (r#""patternWidth":4,"patternHeight":2"#, wide()),
        (r#""numberOfRows":2,"numberOfColumns":4"#, wide()),
        (r#""ancho":4,"alto":2"#, wide()),
        (r#""bounds":{"minX":0,"maxX":3,"minY":0,"maxY":1}"#, wide()),
        (r#""size":[4,2]"#, wide()),
        (r#""dimensions":"4 x 2""#, wide()),
        (r#""rows":"10","cols":"3""#, tall()),
        (r#""order":"row-col""#, wide()),
        (r#""format":"[y, x]""#, wide()),
        (r#""comment":"Each cell is (row, column).""#, wide()),
        (r#""comment":"Each cell is [x, y].""#, tall()),
    ] {
        for pairs in [HOOK, r#"["0,0","0,1","0,2","0,3","1,3"]"#] {
            let json = format!(r#"{{"name":"Hook",{size},"cells":{pairs}}}"#);
            let library = read(&json);
            assert_eq!(first(&library), expected, "{json}");
            assert_eq!(warnings(&library), [""; 0], "{json}");
        }
    }
}

#[test]
fn cells_must_lie_on_a_stated_board_which_may_count_from_one() {
    let on_board = |pairs| first(&read(&format!(r#"{{"w":6,"h":5,"cells":{pairs}}}"#)));
    assert_eq!(on_board("[[0,5],[2,4]]"), cells(&[(5, 0), (4, 2)]));
    assert_eq!(on_board("[[1,5],[2,4]]"), cells(&[(1, 5), (2, 4)]));
    assert_eq!(on_board("[[1,6],[2,4]]"), cells(&[(6, 1), (4, 2)]));
}

#[test]
fn a_board_for_the_whole_file_decides_too_if_it_has_both_sides() {
    let within = |board| {
        first(&read(&format!(
            r#"{{{board},"patterns":{{"Hook":{HOOK}}}}}"#
        )))
    };
    assert_eq!(within(r#""board":{"cols":9,"rows":3}"#), wide());
    assert_eq!(within(r#""rows":3"#), tall());
}

#[test]
fn an_entry_that_does_not_show_its_order_follows_the_others() {
    let library = read(&format!(
        r#"[{{"name":"A","cells":{HOOK}}},{{"name":"B","width":4,"height":2,"cells":{HOOK}}}]"#
    ));
    assert_eq!(first(&library), wide());
}

#[test]
fn the_option_orders_every_kind_of_bare_pair_whatever_the_size() {
    for pairs in [
        HOOK,
        "[[0,0,1],[0,1,1],[0,2,1],[0,3,1],[1,3,1]]",
        "[0,0,0,1,0,2,0,3,1,3]",
        r#""0,0;0,1;0,2;0,3;1,3""#,
        r#"{"0,0":1,"0,1":1,"0,2":1,"0,3":1,"1,3":1}"#,
        r#"[{"pos":[0,0]},{"pos":[0,1]},{"pos":[0,2]},{"pos":[0,3]},{"pos":[1,3]}]"#,
    ] {
        let json = format!(r#"{{"cells":{pairs}}}"#);
        assert!(read(&json).has_bare_pairs(), "{json}");
        assert_eq!(first(&read_as(Axes::Yx, &json)), wide(), "{json}");
        assert_eq!(first(&read_as(Axes::Xy, &json)), tall(), "{json}");
    }
    let sized = format!(r#"{{"width":4,"height":2,"cells":{HOOK}}}"#);
    assert_eq!(first(&read_as(Axes::Xy, &sized)), tall());
}

#[test]
fn named_axes_pictures_and_our_own_format_are_never_turned() {
    for json in [
        r#"[{"x":0,"y":3},{"x":1,"y":3}]"#,
        "[[0,1,0],[0,0,1]]",
        r#"{"rle":"3o!"}"#,
        VERSION_1,
    ] {
        let turned = read_as(Axes::Yx, json);
        assert!(!turned.has_bare_pairs(), "{json}");
        assert_eq!(turned.to_json().unwrap(), read(json).to_json().unwrap());
    }
}

#[test]
fn a_size_under_a_key_of_the_files_own_decides() {
    let library = read(
        r#"[{"name":"Long","requiredDimensions":{"width":6,"height":2},
             "value":[[0,0],[0,1],[0,2],[0,3],[0,4],[1,4]]}]"#,
    );
    assert_eq!(first(&library), first(&read("5o$4bo!")));
    assert_eq!(warnings(&library), [""; 0]);
}

#[test]
fn what_is_no_size_of_the_cells_or_fits_both_ways_leaves_a_guess() {
    for size in [
        r#""bounds":{"x":4,"y":2}"#,
        r#""width":9,"height":8"#,
        r#""width":1,"height":1"#,
        r#""size":[2,4]"#,
        r#""cellSize":{"width":4,"height":2}"#,
        r#""cellWidth":4,"cellHeight":2"#,
        r#""comment":"[row, col], not [x, y]""#,
        r#""author":"Ann""#,
    ] {
        let library = read(&format!(r#"{{"name":"Hook",{size},"cells":{HOOK}}}"#));
        assert_eq!(first(&library), tall(), "{size}");
        assert_one_guess(&library, "--axes yx");
    }
}

#[test]
fn patterns_that_are_named_after_presets_show_the_order_of_the_whole_file() {
    for names in [
        &[
            ("Gosper glider gun", "Gosper glider gun"),
            ("Acorn", "Acorn"),
            ("Diehard", "Diehard"),
        ][..],
        &[("Gosper glider gun", "Gosper's Glider Gun (p30)")],
        &[("Gosper glider gun", "gun")],
        &[
            ("Glider", "glider"),
            ("LWSS", "spaceship"),
            ("Pulsar", "pulsar"),
        ],
        &[
            ("R-pentomino", "rPentomino"),
            ("Toad", "TOAD"),
            ("Blinker", "Blinker"),
        ],
    ] {
        for (axes, hook) in [(Axes::Yx, wide()), (Axes::Xy, tall())] {
            let entries = names
                .iter()
                .map(|(preset, name)| entry_of(preset, name, axes));
            let library = library_of(&Vec::from_iter(entries));
            for (entry, (name, _)) in library.entries().iter().zip(names) {
                assert_eq!(*entry.pattern().cells(), preset(name), "{name}");
            }
            assert_eq!(
                (last(&library), warnings(&library)),
                (hook, vec![]),
                "{names:?}"
            );
        }
    }
}

#[test]
fn a_lone_pattern_shows_its_order_by_its_name_or_that_of_its_file() {
    let gun = entry_of("Gosper gun", "Gosper glider gun", Axes::Yx);
    assert_eq!(first(&read(&gun)), preset("Gosper gun"));
    assert_eq!(warnings(&read(&gun)), [""; 0]);
    assert_ne!(first(&read_as(Axes::Xy, &gun)), preset("Gosper gun"));
    let declared = gun.replacen('{', r#"{"format":"sparselife","version":1,"#, 1);
    assert_ne!(first(&read(&declared)), preset("Gosper gun"));

    let pairs = &gun[gun.find('[').unwrap()..gun.len() - 1];
    let folder = tempfile::tempdir().unwrap();
    for json in [pairs.into(), format!(r#"{{"cells":{pairs}}}"#)] {
        std::fs::write(folder.path().join("gosper_glider_gun.json"), json).unwrap();
        assert_eq!(
            first(&Library::open(folder.path()).unwrap()),
            preset("Gosper gun")
        );
    }
}

#[test]
fn weak_or_divided_evidence_is_a_guess_and_a_stated_size_outweighs_any() {
    let turned = |name| entry_of(name, name, Axes::Yx);
    for entries in [
        vec![turned("Pentadecathlon")],
        vec![turned("Blinker"), turned("Beehive")],
        vec![entry_of("Gosper gun", "Gosper gun (vertical)", Axes::Yx)],
        vec![entry_of("Gosper gun", "Mine", Axes::Yx)],
        vec![turned("Toad"), entry_of("Acorn", "Acorn", Axes::Xy)],
    ] {
        let library = library_of(&entries);
        assert_eq!(last(&library), tall(), "{entries:?}");
        assert_one_guess(&library, "--axes yx");
    }
    let upright = entry_of("Beehive", "Beehive", Axes::Xy);
    let divided = library_of(&[turned("Toad"), turned("Acorn"), upright]);
    assert_eq!(last(&divided), wide());
    assert_one_guess(&divided, "--axes xy");

    let sized = format!(r#"{{"name":"Sized","width":2,"height":4,"cells":{HOOK}}}"#);
    assert_eq!(last(&library_of(&[turned("Gosper gun"), sized])), tall());
}

#[test]
fn a_guess_is_told_once_and_only_where_the_order_changes_a_shape() {
    for count in [2, 50] {
        let entries = vec![HOOK; count].join(",");
        let library = read(&format!("[{entries}]"));
        assert_one_guess(&library, &format!("{count} entries"));
        assert!(library.entries()[1].warnings()[0].is_about_axes());
        assert_eq!(
            warnings(&read_as(Axes::Xy, &format!("[{entries}]"))),
            [""; 0]
        );
    }
    let tub = r#"{"tub":[[6,0],[5,1],[7,1],[6,2]],"dot":[[3,9]]}"#;
    assert_eq!(warnings(&read(tub)), [""; 0]);
    assert_eq!(first(&read("[[1,0],[2,1],[0,2],[1,2],[2,2]]")), glider());
}

#[test]
fn an_offset_moves_the_cells() {
    let boat = cells(&[(0, 0), (1, 0), (0, 1), (2, 1), (1, 2)]);
    for offset in [
        r#""offset":[40,25]"#,
        r#""offset":{"x":40,"y":25}"#,
        r#""Offset":{"row":25,"col":40}"#,
        r#""offset":"40,25""#,
        r#""origin":[40,25]"#,
        r#""top_left":[40,25]"#,
        r#""offsetX":40,"offsetY":25"#,
        r#""startRow":"25","startCol":"40""#,
        r#""offset":[25,40],"order":"yx""#,
    ] {
        for cells in ["[[0,0],[1,0],[0,1],[2,1],[1,2]]", r#"["OO.","O.O",".O."]"#] {
            let json = format!(r#"{{"aliveCells":{cells},{offset}}}"#);
            let library = read(&json);
            assert_eq!(first(&library), boat.translated(40, 25).unwrap(), "{json}");
            assert_eq!(warnings(&library), [""; 0], "{json}");
        }
    }
}
