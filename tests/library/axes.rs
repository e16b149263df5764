//! Which number of a bare pair comes first.

use sparselife::CellSet;
use sparselife::library::{Axes, Library, ReadOptions};

use crate::{VERSION_1, cells, read, warnings};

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
        (r#""bounds":{"x":4,"y":2}"#, tall()),
        (r#""height":2"#, wide()),
        (r#""size":{"w":4,"h":2}"#, wide()),
        (r#""bounds":{"width":4,"height":2}"#, wide()),
        (r#""meta":{"width":4,"height":2}"#, wide()),
        (r#""width":2,"height":4"#, tall()),
        (r#""width":9,"height":8"#, tall()),
        (r#""width":1,"height":1"#, tall()),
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
