//! A connection to the X server, about one window.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask};
use x11rb::protocol::xproto::{GetPropertyReply, MOTION_NOTIFY_EVENT, MotionNotifyEvent, Window};
use x11rb::rust_connection::RustConnection;

x11rb::atom_manager! {
    pub Atoms: AtomsCookie {
        _NET_WM_ICON_NAME,
        _NET_WM_NAME,
        _NET_WORKAREA,
        UTF8_STRING,
        URI_LIST: b"text/uri-list",
        WM_PROTOCOLS,
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndEnter,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        XdndTypeList,
    }
}

pub struct Link {
    pub server: RustConnection,
    pub atoms: Atoms,
    pub root: Window,
    pub window: Window,
}

impl Link {
    /// A link about the root window.
    pub fn connect() -> Result<Self> {
        let (server, screen) = x11rb::connect(None)?;
        let atoms = Atoms::new(&server)?.reply()?;
        let root = server.setup().roots[screen].root;
        Ok(Self {
            server,
            atoms,
            root,
            window: root,
        })
    }

    /// A link about the same window, with a queue of events of its own.
    pub fn another(&self) -> Result<Self> {
        let mut other = Self::connect()?;
        other.window = self.window;
        Ok(other)
    }

    /// Empty if the window or its property is not there.
    pub fn bytes(&self, window: Window, name: Atom) -> Vec<u8> {
        (self.property(window, name)).map_or(Vec::new(), |property| property.value)
    }

    /// Empty if the window or its property is not there.
    pub fn numbers(&self, window: Window, name: Atom) -> Vec<u32> {
        let property = self.property(window, name);
        (property
            .iter()
            .filter_map(GetPropertyReply::value32)
            .flatten())
        .collect()
    }

    fn property(&self, window: Window, name: Atom) -> Option<GetPropertyReply> {
        const MOST_WORDS: u32 = 1 << 22;
        let asked = (self.server).get_property(false, window, name, AtomEnum::ANY, 0, MOST_WORDS);
        asked.ok()?.reply().ok()
    }

    /// miniquad cannot be woken from another thread, but it draws a frame when the pointer moves.
    pub fn wake(&self) -> Result<()> {
        let pointer = self.server.query_pointer(self.window)?.reply()?;
        let motion = MotionNotifyEvent {
            response_type: MOTION_NOTIFY_EVENT,
            event: self.window,
            event_x: pointer.win_x,
            event_y: pointer.win_y,
            ..Default::default()
        };
        (self.server).send_event(false, self.window, EventMask::NO_EVENT, motion)?;
        Ok(self.server.flush()?)
    }

    /// Sends a message to the program that made a window, which may have gone.
    pub fn tell(&self, window: Window, subject: Atom, data: [u32; 5]) -> Result<()> {
        let message = ClientMessageEvent::new(32, window, subject, data);
        let sent = (self.server).send_event(false, window, EventMask::NO_EVENT, message)?;
        sent.ignore_error();
        Ok(self.server.flush()?)
    }
}
