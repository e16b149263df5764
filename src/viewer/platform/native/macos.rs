//! macOS: trackpads, and the writes that Quit would cut short.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr::NonNull;
use std::rc::Rc;

use anyhow::{Context, Result};
use block2::RcBlock;
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, NSObjectProtocol, ProtocolObject};
use objc2_app_kit::{NSApplicationWillTerminateNotification, NSEvent, NSEventMask, NSEventType};
use objc2_foundation::{NSNotification, NSNotificationCenter};

use super::signal::{Details, Hooks, Signal};

pub fn first_title(title: &str) -> String {
    title.into()
}

pub struct Native {
    scrolls_by_points: Rc<Cell<bool>>,
    _monitor: Retained<AnyObject>,
    _observer: Retained<ProtocolObject<dyn NSObjectProtocol>>,
}

impl Native {
    pub fn attach(hooks: Hooks) -> Result<Self> {
        let scrolls_by_points = Rc::new(Cell::new(false));
        let (is_precise, signals, wake) = (scrolls_by_points.clone(), hooks.signals, hooks.wake);
        let on_event = RcBlock::new(move |pointer: NonNull<NSEvent>| {
            // SAFETY: AppKit keeps the event alive until this returns.
            let event = unsafe { pointer.as_ref() };
            if event.r#type() == NSEventType::Magnify {
                signals.push(Signal::Pinch(1.0 + event.magnification()));
                wake();
            } else {
                is_precise.set(event.hasPreciseScrollingDeltas());
            }
            pointer.as_ptr()
        });
        let mask = NSEventMask::ScrollWheel | NSEventMask::Magnify;
        // SAFETY: the block returns the event that it was given, and runs on this thread only.
        let monitor =
            unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(mask, &on_event) };

        // Quit ends the process from inside miniquad's loop, which therefore never returns.
        let on_quit = RcBlock::new(move |_: NonNull<NSNotification>| (hooks.finish)());
        let centre = NSNotificationCenter::defaultCenter();
        // SAFETY: with no queue the block runs where the notice is posted, which is this thread.
        let observer = unsafe {
            let name = Some(NSApplicationWillTerminateNotification);
            centre.addObserverForName_object_queue_usingBlock(name, None, None, &on_quit)
        };
        Ok(Self {
            scrolls_by_points,
            _monitor: monitor.context("the trackpad cannot be watched")?,
            _observer: observer,
        })
    }
}

impl Details for Native {
    fn scrolls_by_points(&self) -> bool {
        self.scrolls_by_points.get()
    }
}
