//! The allocator, for when the browser refuses memory that the budget would allow.
//!
//! Background work then fails by itself. A frame that failed would end the page, so it gets some
//! spare memory instead, which is enough to say so and to save.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::slices;

const SPARE_BYTES: usize = 64 << 20;

thread_local! {
    static SPARE: Cell<Option<Vec<u8>>> = const { Cell::new(None) };
    static HAS_RUN_OUT: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn set_spare_aside() {
    SPARE.set(Some(Vec::with_capacity(SPARE_BYTES)));
}

/// True once, after the spare memory was needed.
pub(crate) fn has_just_run_out() -> bool {
    HAS_RUN_OUT.take()
}

#[inline]
fn with_spare(allocate: impl Fn() -> *mut u8) -> *mut u8 {
    let memory = allocate();
    if !memory.is_null() || slices::is_working() || SPARE.take().is_none() {
        return memory;
    }
    HAS_RUN_OUT.set(true);
    allocate()
}

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

// SAFETY: every call is passed on to the system's allocator, and is repeated only after it has
// failed, which changes nothing.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller has made the same promises.
        with_spare(|| unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        with_spare(|| unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
