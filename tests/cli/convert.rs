//! `sparselife convert`

use crate::{GLIDER, Scratch, VERSION_1};

fn names(scratch: &Scratch, file: &str) -> Vec<String> {
    let listed = scratch.run(&format!("list {file} --json")).json();
    let rows = listed.as_array().unwrap().iter();
    rows.map(|row| row["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn everything_survives_a_chain_of_formats_that_can_hold_it() {
    let original = "#CXRLE Pos=-5,7 Gen=12\n#N Corner\n#O Nobody\n#C Three cells.\n\
                    x = 2, y = 2, rule = B36/S23:T30,20\n2o$bo!\n";
    let scratch = Scratch::new().with("a.rle", original);
    for step in ["a.rle b.json", "b.json c.mc.gz", "c.mc.gz d.json.gz"] {
        assert_eq!(scratch.run(&format!("convert {step}")).text(), "");
    }
    assert_eq!(scratch.run("convert d.json.gz -").text(), original);
    scratch
        .run("convert a.rle e.cells")
        .saying(0, "cannot hold the rule");
}

#[test]
fn a_folder_becomes_one_library() {
    let scratch = Scratch::new()
        .with("in/ships/glider.rle", GLIDER)
        .with("in/blinker.cells", "OOO")
        .with("in/bad.rle", "x = 1, y = 1\n3c!");
    scratch
        .run("convert in all.json")
        .saying(0, "skipped \"bad.rle\"");
    assert_eq!(names(&scratch, "all.json"), ["blinker", "glider"]);
    scratch
        .run("convert in all.rle")
        .refused(1, "holds 2 patterns");
}

#[test]
fn a_library_is_converted_whole_unless_a_name_picks_one() {
    let scratch = Scratch::new().with("all.json", VERSION_1);
    scratch
        .run("convert all.json copy.json")
        .saying(0, "holds 3 patterns");
    assert!(scratch.read("copy.json").contains("\"curator\""));
    scratch.run("convert all.json one.json --name block").text();
    assert_eq!(names(&scratch, "one.json"), ["Block"]);
}

#[test]
fn add_extends_our_own_library_but_not_a_foreign_one() {
    let theirs = r#"{"blinker": [[0, 0], [1, 0], [2, 0]]}"#;
    let scratch = Scratch::new()
        .with("all.json", VERSION_1)
        .with("theirs.json", theirs);
    scratch
        .run("convert acorn all.json")
        .refused(1, "left as it is");
    scratch
        .run("convert acorn all.json --add")
        .saying(0, "holds 4 patterns");
    scratch
        .run("convert glider all.json --add")
        .saying(0, "\"Glider\" is replaced");
    assert_eq!(
        names(&scratch, "all.json"),
        ["Glider", "Blinker", "Block", "Acorn"]
    );
    scratch
        .run("convert acorn theirs.json --add")
        .refused(1, "another program's format");
    assert_eq!(scratch.read("theirs.json"), theirs);
}

#[test]
fn a_soup_stands_in_for_the_pattern() {
    let scratch = Scratch::new();
    scratch
        .run("convert --random 3x2 --density 1 --seed 0 full.cells")
        .text();
    assert!(scratch.read("full.cells").ends_with("\nOOO\nOOO\n"));
}

#[test]
fn a_library_inside_its_folder_is_not_gathered_into_itself() {
    let scratch = Scratch::new()
        .with("in/glider.rle", GLIDER)
        .with("in/blinker.cells", "OOO");
    for output in ["in/all.json", "in/all.json", "./in/../in/all.json --add"] {
        scratch
            .run(&format!("convert in {output}"))
            .saying(0, "holds 2 patterns");
        assert_eq!(names(&scratch, "in/all.json"), ["blinker", "glider"]);
    }
}

#[test]
fn options_may_stand_between_the_paths_but_no_path_may_be_missing_or_extra() {
    let scratch = Scratch::new().with("all.json", VERSION_1);
    assert!(
        scratch
            .run("convert all.json --name block -")
            .text()
            .contains("#N Block")
    );
    scratch.run("convert all.json").refused(2, "FILE");
    scratch.run("convert --random 4x4").refused(2, "FILE");
    scratch
        .run("convert glider --random 4x4 a.rle")
        .refused(2, "not both");
    scratch
        .run("convert glider --seed 4 a.rle")
        .refused(2, "--random");
}

#[test]
#[cfg(unix)]
fn twenty_adds_at_once_keep_twenty_entries_also_through_a_link() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink("all.json", scratch.path("link.json")).unwrap();
    let add = |number: usize| {
        let source = format!("{number}.rle");
        std::fs::write(scratch.path(&source), format!("#N {number}\n{GLIDER}")).unwrap();
        let file = ["all.json", "link.json"][number % 2];
        let mut command = scratch.command(crate::PROGRAM);
        command
            .args(["convert", &source, file, "--add"])
            .spawn()
            .unwrap()
    };
    let children: Vec<_> = (0..20).map(add).collect();
    for child in children {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    assert_eq!(names(&scratch, "all.json").len(), 20);
}

#[test]
#[cfg(unix)]
fn a_link_into_a_missing_folder_is_refused_before_the_run() {
    let scratch = Scratch::new();
    for link in ["out.rle", "out.json"] {
        std::os::unix::fs::symlink("gone/result", scratch.path(link)).unwrap();
        scratch
            .run(&format!("run glider --engine cells -g 1e18 -o {link}"))
            .refused(1, "there is no folder ./gone");
    }
}

#[test]
fn axes_says_which_number_of_a_pair_is_the_row() {
    let scratch = Scratch::new().with("bar.json", "[[0,0],[0,1],[0,2]]");
    let body = |options: &str| {
        let text = scratch.run(&format!("convert bar.json - {options}")).text();
        text.lines().last().unwrap().to_owned()
    };
    assert_eq!([body("--axes xy"), body("--axes yx")], ["o$o$o!", "3o!"]);
    let guessed = scratch.run("convert bar.json -").saying(0, "--axes yx");
    assert!(guessed.ends_with("o$o$o!\n"));
    let listed = scratch.run("list bar.json --axes yx --json").json();
    assert_eq!(listed[0]["width"], 3);
    scratch
        .run("list bar.json --axes rc")
        .refused(2, "expected xy");
}

#[test]
fn of_several_rles_the_first_is_used_unless_a_name_picks_another() {
    let scratch = Scratch::new().with("two.rle", "x = 2, y = 2\n2o$2o!\nx = 3, y = 1\n3o!\n");
    assert_eq!(names(&scratch, "two.rle"), ["two 1", "two 2"]);
    let first = scratch.run("run two.rle -o -").saying(0, "only the first");
    assert!(first.ends_with("2o$2o!\n"));
    let second = scratch.run("run two.rle --name two-2 -o -").text();
    assert!(second.ends_with("\n3o!\n"));
}

#[test]
fn a_file_that_could_not_be_read_back_does_not_replace_the_old_one() {
    // As plaintext this is 900 MB.
    let corners = "#Life 1.06\n0 0\n29999 29999\n";
    let scratch = Scratch::new().with("far.lif", corners);
    let scratch = scratch.with("old.cells", "OOO").with("old.cells.gz", "OOO");
    for command in ["convert far.lif old.cells", "run far.lif -o old.cells.gz"] {
        (scratch.run(command)).saying(1, "limit of 512 MiB; macrocell (.mc) suits this pattern");
    }
    assert_eq!(
        [scratch.read("old.cells"), scratch.read("old.cells.gz")],
        ["OOO"; 2]
    );
    scratch.run("convert far.lif far.mc").text();
}

#[test]
fn a_whole_board_runs_from_where_it_is_drawn() {
    let board = format!(".*......\n..*.....\n***.....\n{}", "........\n".repeat(5));
    let scratch = Scratch::new().with("whole-board.cells", board);
    let rle = scratch
        .run("run whole-board.cells --bounded 8x8 -g 20 -o -")
        .text();
    assert!(
        rle.contains("Pos=1,1 ") && rle.ends_with("\nbo$2bo$3o!\n"),
        "{rle}"
    );
}

#[test]
fn dblife_is_read_under_any_name() {
    let bell = "! \"main\" (cells 9)\n3k2h@!\nOO\nO.O\n.O\n.\n6.4O\n";
    for name in ["bell.l", "bell.rle"] {
        let rle = Scratch::new()
            .with(name, bell)
            .run(&format!("convert {name} -"))
            .text();
        assert!(rle.ends_with("\n2o$obo$bo2$6b4o!\n"), "{rle}");
    }
}

#[test]
fn a_link_is_run_under_the_rule_that_the_command_asks_for() {
    let scratch = Scratch::new();
    let cells = |command: &str| scratch.run(command).text();
    let expected = cells("run acorn -g 200 --rule B36/S23 -o -");
    assert_ne!(
        expected.lines().last(),
        cells("run acorn -g 200 -o -").lines().last()
    );
    for command in [
        "convert #pattern=acorn&g=200 - --rule B36/S23",
        "run #pattern=acorn&g=200 --rule B36/S23 --engine cells --threads 1 -o -",
    ] {
        assert_eq!(cells(command), expected, "{command}");
    }
}

#[test]
fn text_that_is_not_utf8_is_never_written_over() {
    let rle = b"#C Caf\xe9\nbo$2bo$3o!";
    let json = b"{\"name\": \"Caf\xe9\", \"rle\": \"bo$2bo$3o!\"}";
    let scratch = Scratch::new().with("a.rle", rle).with("a.json", json);
    for command in [
        "convert a.rle a.rle",
        "run a.rle -g 4 -o a.rle",
        "convert acorn a.json --add",
    ] {
        scratch.run(command).refused(1, "not UTF-8");
    }
    assert_eq!(std::fs::read(scratch.path("a.rle")).unwrap(), rle);
    assert_eq!(std::fs::read(scratch.path("a.json")).unwrap(), json);
    scratch
        .run("convert a.rle b.rle")
        .saying(0, "line 1 has text that is not UTF-8");
}
