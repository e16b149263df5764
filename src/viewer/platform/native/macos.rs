//! macOS: trackpads, dropped files, and a Quit that waits for the writes and may be refused.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::path::PathBuf;
use std::ptr::NonNull;

use anyhow::{Context, Result};
use block2::RcBlock;
use objc2::rc::Retained;
use objc2::runtime::{AnyClass, AnyObject, Bool, Imp, NSObjectProtocol, ProtocolObject, Sel};
use objc2::{Encode, MainThreadMarker, msg_send, sel};
use objc2_app_kit::{NSApplication, NSApplicationTerminateReply, NSEventModifierFlags};
use objc2_app_kit::{NSApplicationWillTerminateNotification, NSEvent, NSEventMask, NSEventType};
use objc2_app_kit::{NSPasteboard, NSPasteboardItem, NSPasteboardTypeFileURL};
use objc2_foundation::{NSNotification, NSNotificationCenter, NSPoint, NSURL};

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
        if let Some(view) = AnyClass::get(c"RenderViewClass") {
            // miniquad would refuse a folder, and read each file whole on the window's thread.
            set_method(view, sel!(performDragOperation:), on_drop);
            // AppKit would keep Control+Tab for moving between controls.
            set_method(view, sel!(_wantsKeyDownForEvent:), wants_key);
        }
        if let Some(delegate) = AnyClass::get(c"RenderWindowDelegate") {
            set_method(delegate, sel!(windowShouldClose:), should_close);
        }
        if let Some(delegate) = AnyClass::get(c"NSAppDelegate") {
            set_method(
                delegate,
                sel!(applicationShouldTerminate:),
                should_terminate,
            );
        }
        let on_event = RcBlock::new(on_event);
        let mask = NSEventMask::ScrollWheel | NSEventMask::Magnify;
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

type Method<T> = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject) -> T;

/// Adds or replaces a method that takes an object.
fn set_method<T: Encode>(class: &AnyClass, name: Sel, method: Method<T>) {
    let signature = format!("{}@:@\0", T::ENCODING);
    // SAFETY: the signature, which the runtime copies, is the method's own, and ends in a zero.
    unsafe {
        let method = std::mem::transmute::<Method<T>, Imp>(method);
        let class = std::ptr::from_ref(class).cast_mut();
        objc2::ffi::class_replaceMethod(class, name, method, signature.as_ptr().cast());
    }
}

extern "C-unwind" fn wants_key(_view: &AnyObject, _: Sel, _event: &AnyObject) -> Bool {
    Bool::YES
}

/// If not, a frame follows in which the user is asked.
fn may_end() -> bool {
    let may_end = Hooks::may_end();
    Hooks::wake();
    post_empty_event();
    may_end
}

extern "C-unwind" fn should_close(_delegate: &AnyObject, _: Sel, _window: &AnyObject) -> Bool {
    Bool::new(may_end())
}

extern "C-unwind" fn should_terminate(
    _delegate: &AnyObject,
    _: Sel,
    _app: &AnyObject,
) -> NSApplicationTerminateReply {
    match may_end() {
        true => NSApplicationTerminateReply::TerminateNow,
        false => NSApplicationTerminateReply::TerminateCancel,
    }
}

/// These calls come while miniquad's loop waits for an event, so it needs one to go on.
fn post_empty_event() {
    let event = NSEvent::otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2(
        NSEventType::ApplicationDefined, NSPoint::ZERO, NSEventModifierFlags::empty(), 0.0, 0, None, 0, 0, 0,
    );
    if let (Some(event), Some(thread)) = (event, MainThreadMarker::new()) {
        NSApplication::sharedApplication(thread).postEvent_atStart(&event, false);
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
        post_empty_event();
    }
    Bool::new(is_taken)
}
