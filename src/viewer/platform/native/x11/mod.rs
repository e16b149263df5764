//! X11: the places of keys, dropped files, the close button, the work area, and a loop that does
//! not get stuck.
//!
//! miniquad shares neither its connection nor its window. So this connects to the server by
//! itself, and finds the window by a title that no other has.

mod closing;
mod copy_keys;
mod drops;
mod link;

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Context, Result};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask};
use x11rb::protocol::xproto::{KeyButMask, KeyPressEvent, PropMode, Window};
use x11rb::wrapper::ConnectionExt as _;

use super::hooks::{Details, Hooks, Place, X11Key};
use link::Link;

const HEARTBEAT: Duration = Duration::from_millis(100);
/// Window managers put a window this many frames deep at most.
const DEEPEST: u32 = 4;

/// The title to open the window with. `Native::attach` replaces it.
pub fn first_title(title: &str) -> String {
    format!("{title} {}", std::process::id())
}

pub struct Native {
    link: Link,
    presses: VecDeque<KeyPressEvent>,
    wakes_to_close: bool,
}

impl Native {
    pub fn attach(hooks: Hooks) -> Result<Self> {
        let mut link = Link::connect()?;
        link.window = find_window(&link, link.root, &first_title(hooks.title), DEEPEST)
            .context("the window is not on the display")?;
        let (server, atoms, window) = (&link.server, &link.atoms, link.window);
        let names = [AtomEnum::WM_NAME.into(), AtomEnum::WM_ICON_NAME.into()];
        for name in names
            .into_iter()
            .chain([atoms._NET_WM_NAME, atoms._NET_WM_ICON_NAME])
        {
            let title = hooks.title.as_bytes();
            server.change_property8(PropMode::REPLACE, window, name, atoms.UTF8_STRING, title)?;
        }
        let keys = ChangeWindowAttributesAux::new().event_mask(EventMask::KEY_PRESS);
        server.change_window_attributes(window, &keys)?.check()?;

        // Each thread ends with the display, and the window can do without any.
        let (for_beats, for_drops) = (link.another()?, link.another()?);
        let (for_copies, for_closing) = (link.another()?, link.another()?);
        std::thread::spawn(move || copy_keys::guard(&for_copies));
        let records = closing::prepare(&for_closing).ok();
        if let Some(records) = records {
            std::thread::spawn(move || closing::watch(&for_closing, records));
        }
        std::thread::spawn(move || beat(&for_beats));
        std::thread::spawn(move || drops::receive(&for_drops, &hooks.signals));
        Ok(Self {
            link,
            presses: VecDeque::new(),
            wakes_to_close: records.is_some(),
        })
    }
}

impl Details for Native {
    fn place(&self) -> Option<Place> {
        let (server, window, root) = (&self.link.server, self.link.window, self.link.root);
        let size = server.get_geometry(window).ok()?.reply().ok()?;
        let screen = server.get_geometry(root).ok()?.reply().ok()?;
        let corner = server.translate_coordinates(window, root, 0, 0).ok()?;
        let corner = corner.reply().ok()?;
        let (x, y) = (corner.dst_x.into(), corner.dst_y.into());
        // Only a window manager sets this.
        let work_area = self.link.numbers(root, self.link.atoms._NET_WORKAREA);
        let work_area = work_area
            .first_chunk()
            .map(|area| area.map(u32::cast_signed));
        Some(Place {
            window: [x, y, size.width.into(), size.height.into()],
            room: work_area.unwrap_or([0, 0, screen.width.into(), screen.height.into()]),
            has_frame: work_area.is_some(),
        })
    }

    fn wakes_to_close(&self) -> bool {
        self.wakes_to_close
    }

    fn next_key(&mut self, has_typed: bool) -> Option<X11Key> {
        let server = &self.link.server;
        // After a round trip, every press that miniquad has heard of is here too.
        server.sync().ok()?;
        while let Some(event) = server.poll_for_event().ok()? {
            if let Event::KeyPress(press) = event {
                self.presses.push_back(press);
            }
        }
        let press = self.presses.pop_front()?;
        Some(X11Key {
            code: press.detail,
            symbol: (!has_typed).then(|| symbol(&self.link, &press)).flatten(),
        })
    }
}

/// What a key press means in the layout of the moment.
fn symbol(link: &Link, press: &KeyPressEvent) -> Option<u32> {
    const GROUP_BITS: u16 = 0x6000;
    let symbols = link.server.get_keyboard_mapping(press.detail, 1).ok()?;
    // A key has a plain and a shifted symbol for the first layout, the second, and AltGr.
    let pair = match u16::from(press.state) & GROUP_BITS {
        _ if press.state.contains(KeyButMask::MOD5) => 2,
        0 => 0,
        _ => 1,
    };
    let place = 2 * pair + usize::from(press.state.contains(KeyButMask::SHIFT));
    symbols.reply().ok()?.keysyms.get(place).copied()
}

/// When miniquad's loop is about to sleep, it takes the events that are waiting and then blocks
/// for one more before it draws. An empty message now and then lets it go round, and by itself
/// causes no frame.
fn beat(link: &Link) -> Result<()> {
    loop {
        std::thread::sleep(HEARTBEAT);
        link.tell(link.window, AtomEnum::NOTICE.into(), [0; 5])?;
    }
}

/// A window may vanish while it is being looked at, and is then passed over.
fn find_window(link: &Link, window: Window, title: &str, depth: u32) -> Option<Window> {
    if link.bytes(window, AtomEnum::WM_NAME.into()) == title.as_bytes() {
        return Some(window);
    }
    let deeper = depth.checked_sub(1)?;
    let children = link.server.query_tree(window).ok()?.reply().ok()?.children;
    // The newest window is on top, which is last.
    (children.into_iter().rev()).find_map(|child| find_window(link, child, title, deeper))
}
