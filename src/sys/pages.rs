//! Large zeroed tables, straight from the operating system.
//!
//! Their pages cost nothing until they are touched, they grow without a copy where the system
//! allows, and the largest ask for huge pages, without which random access is mostly TLB misses.

#![allow(unsafe_code)]

use std::io;
use std::ops::Deref;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::huge_pages::{self, Map};

/// A type for which any bytes are a valid value, and that needs no more than a `u64`'s alignment.
///
/// # Safety
///
/// An implementor must be just that.
pub(crate) unsafe trait Plain: Sync {}

// SAFETY: an atomic integer has the layout of its integer.
unsafe impl Plain for AtomicU32 {}
// SAFETY: as above.
unsafe impl Plain for AtomicU64 {}
// SAFETY: an array has no bytes but those of its elements.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

pub(crate) struct Pages<T> {
    map: Map,
    /// The start of `map`, taken from a mutable borrow. The elements are atomics that get written,
    /// which a pointer taken from `&[u8]` would not allow. `map` is not read again while this is
    /// in use.
    start: *mut T,
    len: usize,
}

// SAFETY: `start` points into the map that this owns, so this is like a `Box<[T]>`.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Pages<T> {}

/// Whether `Pages::grow` holds the old elements twice for a moment.
pub(crate) const GROWING_COPIES: bool = !cfg!(target_os = "linux");

impl<T: Plain> Pages<T> {
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        let mut map = huge_pages::map(Self::bytes_for(len)?)?;
        let start = map.as_mut_ptr().cast();
        Ok(Self { map, start, len })
    }

    /// Keeps the elements and adds zeroed ones, until there are at least so many. On failure nothing changes.
    pub(crate) fn grow(&mut self, len: usize) -> io::Result<()> {
        if len <= self.len {
            return Ok(());
        }
        let bytes = Self::bytes_for(len)?;
        #[cfg(target_os = "linux")]
        {
            let anywhere = memmap2::RemapOptions::new().may_move(true);
            // SAFETY: the map has no file to run past, and `&mut self` rules out references into it.
            unsafe { self.map.remap(huge_pages::map_length(bytes), anywhere)? };
            huge_pages::ask_for(&self.map);
        }
        #[cfg(not(target_os = "linux"))]
        {
            self.map = huge_pages::enlarged(&self.map, bytes)?;
        }
        self.start = self.map.as_mut_ptr().cast();
        self.len = len;
        Ok(())
    }

    fn bytes_for(len: usize) -> io::Result<usize> {
        len.checked_mul(size_of::<T>())
            .ok_or(io::ErrorKind::OutOfMemory.into())
    }
}

impl<T: Plain> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is aligned for a `u64`; the map holds at least `len` elements, and lives as
        // long as the borrow. Any bytes are a valid `T`, and no other view of them is handed out.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

/// Starts fetching the cache line that holds the start of `items[index]`, if there is one.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is part of the x86-64 baseline and cannot fault, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
