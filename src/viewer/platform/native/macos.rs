//! macOS: trackpads, dropped files, and the writes that Quit would cut short.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::path::PathBuf;
use std::ptr::NonNull;

use anyhow::{Context, Result};
use block2::RcBlock;
use objc2::rc::Retained;
use objc2::runtime::{AnyClass, AnyObject, Bool, Imp, NSObjectProtocol, ProtocolObject, Sel};
use objc2::{msg_send, sel};
use objc2_app_kit::{NSApplicationWillTerminateNotification, NSEvent, NSEventMask, NSEventType};
use objc2_app_kit::{NSPasteboard, NSPasteboardItem, NSPasteboardTypeFileURL};
use objc2_foundation::{NSNotification, NSNotificationCenter, NSURL};

use super::hooks::{Details, Hooks, Signal};

thread_local! {
    static SCROLLS_BY_POINTS: Cell<bool> = const { Cell::new(false) };
}

pub fn first_title(title: &str) -> String {
    title.into()
}

pub struct Native {
    _monitor: Retained<AnyObject>,
    _observer: Retained<ProtocolObject<dyn NSObjectProtocol>>,
}

impl Native {
    pub fn attach(hooks: Hooks) -> Result<Self> {
        hooks.install();
        take_over_drops();
        let (on_event, mask) = (
            RcBlock::new(on_event),
            NSEventMask::ScrollWheel | NSEventMask::Magnify,
        );
        // SAFETY: the block returns the event that it was given.
        let monitor =
            unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(mask, &on_event) };

        // Quit ends the process from inside miniquad's loop, which therefore never returns.
        let on_quit = RcBlock::new(|_: NonNull<NSNotification>| Hooks::finish());
        let centre = NSNotificationCenter::defaultCenter();
        // SAFETY: the name is AppKit's own constant, and the block holds nothing.
        let observer = unsafe {
            let name = Some(NSApplicationWillTerminateNotification);
            centre.addObserverForName_object_queue_usingBlock(name, None, None, &on_quit)
        };
        Ok(Self {
            _monitor: monitor.context("the trackpad cannot be watched")?,
            _observer: observer,
        })
    }
}

impl Details for Native {
    fn scrolls_by_points(&self) -> bool {
        SCROLLS_BY_POINTS.get()
    }
}

fn on_event(pointer: NonNull<NSEvent>) -> *mut NSEvent {
    // SAFETY: AppKit keeps the event alive until this returns.
    let event = unsafe { pointer.as_ref() };
    match event.r#type() {
        NSEventType::Magnify => Hooks::send(Signal::Pinch(1.0 + event.magnification())),
        _ => SCROLLS_BY_POINTS.set(event.hasPreciseScrollingDeltas()),
    }
    pointer.as_ptr()
}

/// miniquad's view would refuse a folder, and read each file whole on the window's thread.
fn take_over_drops() {
    type OnDrop = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject) -> Bool;
    let view = AnyClass::get(c"RenderViewClass");
    if let Some(method) = view.and_then(|view| view.instance_method(sel!(performDragOperation:))) {
        // SAFETY: `on_drop` has that method's signature, and AppKit calls it by that signature.
        unsafe { method.set_implementation(std::mem::transmute::<OnDrop, Imp>(on_drop)) };
    }
}

extern "C-unwind" fn on_drop(_view: &AnyObject, _: Sel, drag: &AnyObject) -> Bool {
    // SAFETY: every drag has this method, which returns a pasteboard.
    let pasteboard: Retained<NSPasteboard> = unsafe { msg_send![drag, draggingPasteboard] };
    let path_of = |item: Retained<NSPasteboardItem>| {
        // SAFETY: this is AppKit's own constant.
        let address = item.stringForType(unsafe { NSPasteboardTypeFileURL })?;
        Some(PathBuf::from(
            NSURL::URLWithString(&address)?.path()?.to_string(),
        ))
    };
    let items = pasteboard.pasteboardItems().map(|items| items.to_vec());
    let paths: Vec<_> = items.into_iter().flatten().filter_map(path_of).collect();
    let is_taken = !paths.is_empty();
    if is_taken {
        Hooks::send(Signal::Dropped(paths));
    }
    Bool::new(is_taken)
}
