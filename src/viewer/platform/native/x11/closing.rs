//! Wakes the window when its close button is pressed.
//!
//! The window manager tells only miniquad's connection. macroquad can turn that into a question
//! for the next frame, but it draws no frame for it. So this has the server report every message
//! that the window gets, by the Record extension.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::record::{self, ConnectionExt, Range, Range8};
use x11rb::protocol::xproto::{CLIENT_MESSAGE_EVENT, ClientMessageEvent};
use x11rb::x11_utils::TryParse;

use super::link::Link;

/// The kind of record that holds events, each of this many bytes.
const FROM_SERVER: u8 = 0;
const EVENT_BYTES: usize = 32;

/// Fails if the server lacks the extension.
pub fn prepare(link: &Link) -> Result<record::Context> {
    let (first, last) = (CLIENT_MESSAGE_EVENT, CLIENT_MESSAGE_EVENT);
    let messages = Range {
        delivered_events: Range8 { first, last },
        ..Range::default()
    };
    let context = link.server.generate_id()?;
    (link
        .server
        .record_create_context(context, 0, &[link.window], &[messages])?)
    .check()?;
    Ok(context)
}

/// A connection that gets records can do nothing else, so it takes two.
pub fn watch(link: &Link, context: record::Context) -> Result<()> {
    let reader = link.another()?;
    for record in reader.server.record_enable_context(context)? {
        let record = record?;
        let events = record.data.chunks_exact(EVENT_BYTES);
        let mut messages = events.filter_map(|bytes| ClientMessageEvent::try_parse(bytes).ok());
        if record.category == FROM_SERVER
            && messages.any(|(message, _)| message.type_ == link.atoms.WM_PROTOCOLS)
        {
            link.wake()?;
        }
    }
    Ok(())
}
