use std::fs;

use assert_cmd::Command;
use sparselife::render::Theme;

use crate::files::play;

struct Rendered {
    code: Option<i32>,
    notes: String,
    /// Empty if no file was written.
    bytes: Vec<u8>,
}

fn render(output: &str, args: &str) -> Rendered {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sparselife"));
    command.current_dir(&folder).args(["render", "-o", output]);
    let result = command.args(args.split(' ')).output().unwrap();
    assert!(result.stdout.is_empty());
    Rendered {
        code: result.status.code(),
        notes: String::from_utf8(result.stderr).unwrap(),
        bytes: fs::read(folder.path().join(output)).unwrap_or_default(),
    }
}

/// The size and the RGB bytes.
fn png(args: &str) -> ((u32, u32), Vec<u8>) {
    let bytes = render("out.PNG", args).bytes;
    let mut reader = png::Decoder::new(&bytes[..]).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut rgb).unwrap();
    ((frame.width, frame.height), rgb)
}

#[test]
fn a_region_at_one_pixel_a_cell_is_exactly_its_cells() {
    let (size, rgb) =
        png("xq4_153 -g 4e12 --region 999999999999,-1000000000000,5x3 --cell-size 1 --theme light");
    let live = Theme::Light.colours().live;
    let picture: String = (rgb
        .chunks(3)
        .map(|pixel| if pixel == live { 'O' } else { '.' }))
    .collect();
    assert_eq!(size, (5, 3));
    assert_eq!(picture, [".OOO.", "...O.", "..O.."].concat());
}

#[test]
fn by_default_a_film_is_one_period_and_its_next_frame_would_be_its_first() {
    for (pattern, period) in [
        ("block", 1),
        ("pulsar --ages", 3),
        ("glider", 4),
        ("lwss --trails", 4),
        ("gosper-glider-gun --cell-size 2", 30),
        ("space-rake --cell-size 2 -g 7", 20),
        ("glider --bounded 8 --edges wrap", 32),
    ] {
        let film = render("out.gif", pattern);
        assert!(film.notes.contains("seamless"), "{pattern}: {}", film.notes);
        let frames = play(&film.bytes);
        assert_eq!(frames.len(), period, "{pattern}");
        let twice = play(&render("out.gif", &format!("{pattern} --frames {}", 2 * period)).bytes);
        assert!(twice[..period] == twice[period..], "{pattern}");
        assert!(period == 1 || frames[0] != frames[1], "{pattern}");
    }
}

#[test]
fn a_step_that_does_not_divide_the_period_still_closes_the_loop() {
    let film = render("out.gif", "pentadecathlon --step 6");
    assert_eq!(play(&film.bytes).len(), 5);
    let film = render("out.gif", "glider --camera still --frames 8");
    assert!(!film.notes.contains("seamless") && play(&film.bytes).len() == 8);
}

#[test]
fn too_large_a_picture_is_scaled_down() {
    let args = "glider --region 0,0,1000000x500 --cell-size 20";
    assert!(render("out.png", args).notes.contains("scaled down"));
    assert_eq!(png(args).0, (16_384, 9));
    assert_eq!(
        png("gosper-glider-gun -g 1e18 --size 300x200").0,
        (300, 200)
    );
}

#[test]
fn an_empty_pattern_gives_an_empty_picture() {
    let background = Theme::Dark.colours().background;
    assert!(
        png("diehard -g 130 --no-grid")
            .1
            .chunks(3)
            .all(|pixel| pixel == background)
    );
    assert_eq!(render("out.gif", "diehard -g 130").code, Some(0));
}

#[test]
fn bad_arguments_are_named_and_nothing_is_written() {
    for (output, args, code, words) in [
        ("out.jpg", "glider", 2, ".png or .gif"),
        ("out.png", "glider --frames 3", 2, "ends in .gif"),
        ("out.gif", "glider --step 0", 2, "at least 1"),
        ("out.png", "glider --region 1,2", 2, "X,Y,WxH"),
        ("out.png", "glider --cell-size 1/0", 2, "above 0"),
        ("out.png", "glider --theme sepia", 2, "colour-blind"),
        ("nowhere/out.png", "glider", 1, "no folder"),
        ("out.gif", "block --step 2^63 --frames 4", 1, "limit"),
    ] {
        let result = render(output, args);
        assert_eq!(result.code, Some(code), "{args}");
        assert!(
            result.notes.contains(words) && result.bytes.is_empty(),
            "{}",
            result.notes
        );
    }
}
