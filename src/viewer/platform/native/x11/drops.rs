//! Takes files and folders that are dropped on the window, by the XDND protocol.
//!
//! miniquad would take only plain text, and read each file whole on the window's thread. So the
//! window names a hidden one as its proxy, and the dragging program talks to that instead.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, Atom, AtomEnum, ConnectionExt, PropMode, Window};
use x11rb::wrapper::ConnectionExt as _;

use super::link::Link;
use crate::viewer::platform::native::hooks::{Signal, Signals};

const VERSION: u32 = 5;

pub fn receive(link: &Link, signals: &Signals) -> Result<()> {
    let (server, atoms, window) = (&link.server, &link.atoms, link.window);
    let proxy = make_proxy(link)?;
    let (mut source, mut format) = (x11rb::NONE, None);
    loop {
        match server.wait_for_event()? {
            Event::ClientMessage(message) => {
                let data = message.data.as_data32();
                source = data[0];
                if message.type_ == atoms.XdndEnter {
                    format = best_format(link, data);
                } else if message.type_ == atoms.XdndPosition {
                    let action = format.map_or(x11rb::NONE, |_| atoms.XdndActionCopy);
                    let status = [window, format.is_some().into(), 0, 0, action];
                    link.tell(source, atoms.XdndStatus, status)?;
                } else if message.type_ == atoms.XdndDrop {
                    let (list, format) = (atoms.XdndSelection, format.unwrap_or(atoms.URI_LIST));
                    server.convert_selection(proxy, list, format, list, data[2])?;
                    server.flush()?;
                }
            }
            Event::SelectionNotify(answer) => {
                let paths = paths_in(&link.bytes(proxy, answer.property));
                let outcome = [
                    window,
                    u32::from(!paths.is_empty()),
                    atoms.XdndActionCopy,
                    0,
                    0,
                ];
                link.tell(source, atoms.XdndFinished, outcome)?;
                if !paths.is_empty() {
                    signals.push(Signal::Dropped(paths));
                    link.wake()?;
                }
            }
            _ => {}
        }
    }
}

fn make_proxy(link: &Link) -> Result<Window> {
    let (server, atoms) = (&link.server, &link.atoms);
    let (proxy, class) = (server.generate_id()?, xproto::WindowClass::INPUT_ONLY);
    server.create_window(
        0,
        proxy,
        link.root,
        0,
        0,
        1,
        1,
        0,
        class,
        0,
        &Default::default(),
    )?;
    for (window, name, kind, value) in [
        (proxy, atoms.XdndAware, AtomEnum::ATOM, VERSION),
        (proxy, atoms.XdndProxy, AtomEnum::WINDOW, proxy),
        (link.window, atoms.XdndProxy, AtomEnum::WINDOW, proxy),
    ] {
        server.change_property32(PropMode::REPLACE, window, name, kind, &[value])?;
    }
    server.flush()?;
    Ok(proxy)
}

fn best_format(link: &Link, [source, flags, first @ ..]: [u32; 5]) -> Option<Atom> {
    let offered = match flags & 1 {
        0 => first.into(),
        _ => link.numbers(source, link.atoms.XdndTypeList),
    };
    let wanted = [link.atoms.URI_LIST, link.atoms.UTF8_STRING];
    wanted.into_iter().find(|format| offered.contains(format))
}

/// The local files in a list of addresses or of plain paths, one to a line.
fn paths_in(list: &[u8]) -> Vec<PathBuf> {
    let path_in = |line: &[u8]| match line.strip_prefix(b"file:") {
        Some(address) => {
            let with_host = address.strip_prefix(b"//").unwrap_or(address);
            let start = with_host.iter().position(|&byte| byte == b'/')?;
            Some(percent_encoding::percent_decode(&with_host[start..]).collect())
        }
        None => line.starts_with(b"/").then(|| line.to_vec()),
    };
    let paths = list
        .split(|byte| b"\r\n\0".contains(byte))
        .filter_map(path_in);
    paths.map(|path| OsString::from_vec(path).into()).collect()
}

#[test]
fn a_list_is_read_as_file_managers_write_it() {
    let list = "# a comment\r\nfile:///a/two%20guns.rle\r\nfile://laptop/b/%E6%9E%AA\r\n\
                file:/c/50%.mc\n/d/as is%20\nhttps://example.org/e.rle\n\0";
    let expected = ["/a/two guns.rle", "/b/枪", "/c/50%.mc", "/d/as is%20"];
    assert_eq!(paths_in(list.as_bytes()), expected.map(PathBuf::from));
}
