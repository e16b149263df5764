//! Other keyboards, fonts, dense screens and file managers, on X11.
//!
//! A number among the keys is a key's place, whatever the layout makes of it.

use std::fs;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt, EventMask, PropMode};
use x11rb::wrapper::ConnectionExt as _;

use crate::driver::{Desktop, Viewer, WIDTH, eventually, read_pattern};

fn with_block(layout: &str) -> Desktop {
    let desktop = Desktop::new();
    fs::write(desktop.path("work.rle"), "x = 2, y = 2\n2o$2o!\n").unwrap();
    desktop.run(&format!("setxkbmap {layout}"));
    desktop
}

fn saved_name(desktop: &Desktop) -> Option<String> {
    read_pattern(&desktop.path("work.rle"))?.info().name.clone()
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn with_only_a_russian_layout_shortcuts_work_and_fields_take_russian() {
    let desktop = with_block("ru");
    let viewer = desktop.launch(&["work.rle"]);
    // In the places of H, H, I, "lf", Enter and Ctrl+S: the help opens and closes, and a name is saved.
    viewer.keys("43 sleep 1 key 43 sleep 1 key 31 46 41 Return ctrl+39");
    eventually(Some("да".into()), || saved_name(&desktop));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn altgr_and_dead_keys_type_on_a_german_keyboard() {
    let desktop = with_block("de");
    let viewer = desktop.launch(&["work.rle"]);
    viewer.keys("i backslash at bracketleft ctrl+alt+bracketright dead_acute e Return");
    viewer.keys("shift+n 2 dead_circumflex 4 0 Return ctrl+s");
    eventually(Some("\\@[]é".into()), || saved_name(&desktop));
    assert_eq!(
        read_pattern(&desktop.path("work.rle"))
            .unwrap()
            .generation(),
        1 << 40
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and a Chinese font"]
fn chinese_names_are_not_all_the_same_boxes() {
    let desktop = Desktop::new();
    let title = || desktop.pixels(WIDTH - 120..WIDTH, 8..32);
    let show = |name: &str| {
        fs::write(desktop.path("named.rle"), format!("#N {name}\n3o!")).unwrap();
        let viewer = desktop.launch(&["named.rle"]);
        viewer.keys("ctrl+c");
        eventually(true, || {
            desktop.clipboard().is_some_and(|text| text.contains(name))
        });
        viewer
    };
    let first = (show("滑翔机"), title()).1;
    let _viewer = show("脉冲星");
    eventually(true, || title() != first);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn at_150_percent_the_window_is_large_and_clear_of_the_task_bar() {
    let desktop = Desktop::with_screen(1920, 1080);
    fs::write(desktop.path("resources"), "Xft.dpi: 144\n").unwrap();
    desktop.run("xrdb -nocpp -merge resources");
    desktop.run("xprop -root -f _NET_WORKAREA 32c -set _NET_WORKAREA 0,0,1920,1008");
    let viewer = desktop.launch(&["glider"]);
    eventually(1650, || viewer.place()[2]);
    let [_, top, _, height] = viewer.place();
    assert!(
        height > 800 && top + height < 1008 - 50,
        "{top} and {height}"
    );
}

/// Drags these files onto the window as a file manager does, offering only their addresses.
pub fn drop_files(desktop: &Desktop, viewer: &Viewer, names: &[&str]) {
    let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let atom = |name: &str| {
        server
            .intern_atom(false, name.as_bytes())
            .unwrap()
            .reply()
            .unwrap()
            .atom
    };
    let (source, root) = (
        server.generate_id().unwrap(),
        server.setup().roots[screen].root,
    );
    let class = xproto::WindowClass::INPUT_ONLY;
    server
        .create_window(
            0,
            source,
            root,
            0,
            0,
            1,
            1,
            0,
            class,
            0,
            &Default::default(),
        )
        .unwrap();
    server
        .set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME)
        .unwrap();
    let proxy = || {
        let asked = server.get_property(
            false,
            viewer.window,
            atom("XdndProxy"),
            AtomEnum::WINDOW,
            0,
            1,
        );
        asked.ok()?.reply().ok()?.value32()?.next()
    };
    eventually(true, || proxy().is_some());
    let tell = |subject: &str, [a, b, c, d]: [u32; 4]| {
        let message =
            xproto::ClientMessageEvent::new(32, viewer.window, atom(subject), [source, a, b, c, d]);
        server
            .send_event(false, proxy().unwrap(), EventMask::NO_EVENT, message)
            .unwrap();
    };
    let hear = || {
        let mut event = None;
        eventually(true, || {
            server.flush().unwrap();
            event = server.poll_for_event().unwrap();
            event.is_some()
        });
        event.unwrap()
    };
    let is_yes =
        |event: Event| matches!(event, Event::ClientMessage(it) if it.data.as_data32()[1] & 1 == 1);

    tell("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]);
    tell(
        "XdndPosition",
        [0, 300 << 16 | 300, 0, atom("XdndActionCopy")],
    );
    assert!(is_yes(hear()), "the drop is refused");
    tell("XdndDrop", [0; 4]);
    let Event::SelectionRequest(request) = hear() else {
        panic!("the list is not asked for")
    };
    let address =
        |name: &&str| format!("file://{}\r\n", desktop.path(name).display()).replace(' ', "%20");
    let list: String = names.iter().map(address).collect();
    let (to, property, target) = (request.requestor, request.property, request.target);
    server
        .change_property8(PropMode::REPLACE, to, property, target, list.as_bytes())
        .unwrap();
    let notice = xproto::SelectionNotifyEvent {
        response_type: xproto::SELECTION_NOTIFY_EVENT,
        requestor: to,
        selection: request.selection,
        target,
        property,
        ..Default::default()
    };
    server
        .send_event(false, to, EventMask::NO_EVENT, notice)
        .unwrap();
    assert!(is_yes(hear()), "the drop has failed");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_dropped_file_and_folder_open_with_no_further_input() {
    let desktop = Desktop::new();
    fs::create_dir(desktop.path("my parts")).unwrap();
    fs::write(desktop.path("my parts/block.rle"), "2o$2o!").unwrap();
    fs::write(desktop.path("a line.rle"), "#N Line\n7o!").unwrap();
    let viewer = desktop.launch(&["glider"]);
    // Time for the paused viewer to fall asleep.
    viewer.xdotool("sleep 1.5");
    drop_files(&desktop, &viewer, &["a line.rle", "my parts"]);
    let settings =
        || fs::read_to_string(desktop.path("sparselife/settings.json")).unwrap_or_default();
    eventually(true, || settings().contains("my parts"));
    viewer.keys("ctrl+c");
    eventually(true, || {
        desktop.clipboard().is_some_and(|text| text.contains("7o!"))
    });
}
