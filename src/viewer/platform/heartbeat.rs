//! Keeps input from being stranded on X11.
//!
//! When miniquad's loop is about to sleep, it takes the events that are waiting and then blocks
//! for one more before it draws anything. So input that came during the last frame would have no
//! effect until further input. A thread therefore sends the window an empty message now and then,
//! which lets the loop go round and by itself causes no frame.

use std::error::Error;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, Window};

const INTERVAL: Duration = Duration::from_millis(100);
/// Window managers put a window this many frames deep at most.
const DEEPEST: u32 = 4;

/// Starts the thread, once a window of this class is open. It lasts as long as the program.
pub fn start(class: &'static str) {
    // Without it the viewer still works, so a failure is not worth a message.
    std::thread::spawn(move || _ = beat(class));
}

fn beat(class: &str) -> Result<(), Box<dyn Error>> {
    let (server, screen) = x11rb::connect(None)?;
    let root = server.setup().roots[screen].root;
    // miniquad does not tell which window is ours, and other viewers do not mind the message.
    let mut windows = Vec::new();
    loop {
        std::thread::sleep(INTERVAL);
        if windows.is_empty() {
            find_windows(&server, root, class, DEEPEST, &mut windows);
        }
        for &window in &windows {
            let message = ClientMessageEvent::new(32, window, AtomEnum::NOTICE, [0_u32; 5]);
            (server.send_event(false, window, EventMask::NO_EVENT, message)?).ignore_error();
        }
        // A round trip, which also clears away the errors from windows that have closed.
        server.get_input_focus()?.reply()?;
    }
}

/// A window may vanish while it is being looked at, and is then passed over.
fn find_windows(
    server: &impl Connection,
    window: Window,
    class: &str,
    depth: u32,
    found: &mut Vec<Window>,
) -> Option<()> {
    let names = server.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, 64);
    let names = names.ok()?.reply().ok()?.value;
    let mut names = names.split(|&byte| byte == 0);
    if names.any(|name| name == class.as_bytes()) {
        found.push(window);
    } else if depth > 0 {
        for child in server.query_tree(window).ok()?.reply().ok()?.children {
            find_windows(server, child, class, depth - 1, found);
        }
    }
    Some(())
}
