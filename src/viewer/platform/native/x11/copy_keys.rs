//! Keeps macroquad from emptying the clipboard.
//!
//! Its built-in interface, which cannot be switched off, copies an empty text in every frame in
//! which it holds Ctrl and C or X to be down. If our own copy is then refused, the user has lost
//! what the clipboard held. But macroquad forgets which keys are down when the focus goes, and the
//! server says that it has gone whenever a grab begins. So this grabs those keys on the window, and
//! at once has the server deliver each press after all, in its order and with Ctrl in its state.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{Allow, ConnectionExt, GrabMode, ModMask};

use super::link::Link;

pub fn guard(link: &Link) -> Result<()> {
    grab(link)?;
    loop {
        match link.server.wait_for_event()? {
            Event::KeyPress(press) => {
                _ = link
                    .server
                    .allow_events(Allow::REPLAY_KEYBOARD, press.time)?
            }
            Event::MappingNotify(_) => grab(link)?,
            _ => {}
        }
        link.server.flush()?;
    }
}

/// Grabs the keys that mean C and X in the layout of the moment.
fn grab(link: &Link) -> Result<()> {
    let (server, setup) = (&link.server, link.server.setup());
    let count = setup.max_keycode - setup.min_keycode + 1;
    let layout = server
        .get_keyboard_mapping(setup.min_keycode, count)?
        .reply()?;
    let symbols = layout
        .keysyms
        .iter()
        .step_by(layout.keysyms_per_keycode.max(1).into());
    for (code, &symbol) in (setup.min_keycode..=setup.max_keycode).zip(symbols) {
        if !matches!(char::from_u32(symbol), Some('c' | 'x' | 'C' | 'X')) {
            continue;
        }
        // A grab names its modifiers exactly, so there is one for each set that has Ctrl in it.
        let sets = (0..=u8::MAX).map(ModMask::from);
        for modifiers in sets.filter(|set| set.contains(ModMask::CONTROL)) {
            let (pointer, keyboard) = (GrabMode::ASYNC, GrabMode::SYNC);
            (server.grab_key(false, link.window, modifiers, code, pointer, keyboard)?)
                .ignore_error();
        }
    }
    Ok(server.flush()?)
}
