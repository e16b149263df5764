//! Marked patterns and labels.

use std::fs;

use sparselife::render::Theme;
use sparselife::{State, format};

use crate::driver::{Desktop, eventually, pixel_of, read_pattern};

const HEADER: &str = "#CXRLE Pos=0,0\nx = 0, y = 0, rule = LifeHistory\n";

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_marked_pattern_is_drawn_on_run_undone_and_saved() {
    let desktop = Desktop::new();
    fs::write(desktop.path("marked.rle"), format!("{HEADER}8.F$C2A!")).unwrap();
    let viewer = desktop.launch(&["marked.rle"]);
    viewer.look_at_origin();
    viewer.keys("q q q");
    viewer.click(pixel_of(1, 0));
    viewer.xdotool("mousemove 900 100");
    let (x, y) = pixel_of(1, 0);
    let [red, green, blue] = Theme::Dark.colour_of(State::MARKED_DEAD);
    eventually(vec![blue, green, red], || {
        desktop.pixels(x..x + 1, y..y + 1)[..3].to_vec()
    });

    let assert_saved = |body: &str| {
        let expected = format::read(format!("{HEADER}{body}!").as_bytes())
            .unwrap()
            .pattern;
        let saved = || read_pattern(&desktop.path("marked.rle")).map(|it| it.map().clone());
        eventually(Some(expected.map().clone()), saved);
    };
    viewer.keys("space space ctrl+z ctrl+s");
    assert_saved(".C6.F$DAB$.A");
    viewer.keys("ctrl+z ctrl+s");
    assert_saved(".D6.F$C2A");
    viewer.keys("ctrl+shift+c");
    let forum = "[code]\nx = 9, y = 2, rule = LifeHistory\n.D6.F$C2A!\n[/code]\n";
    eventually(Some(forum.into()), || desktop.clipboard());
    viewer.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_label_is_added_dragged_and_rewritten() {
    let desktop = Desktop::new();
    fs::write(desktop.path("block.rle"), "2o$2o!").unwrap();
    let viewer = desktop.launch(&["block.rle"]);
    let assert_saved = |label: &str| {
        viewer.keys("ctrl+s");
        let comments =
            || read_pattern(&desktop.path("block.rle")).map(|it| it.info().comments.clone());
        eventually(Some(vec![format!("[[ LABEL {label} ]]")]), comments);
    };
    viewer.look_at_origin();
    viewer.keys("F7");
    viewer.click(pixel_of(5, -20));
    viewer.type_text("a \"block\"");
    viewer.keys("Return");
    assert_saved(r#"5 -20 4 "a "block"""#);
    viewer.drag(1, pixel_of(5, -20), pixel_of(-25, 10));
    assert_saved(r#"-25 10 4 "a "block"""#);
    viewer.click(pixel_of(-25, 10));
    viewer.type_text("still");
    viewer.keys("Return");
    assert_saved(r#"-25 10 4 "still""#);
    viewer.quit();
}
