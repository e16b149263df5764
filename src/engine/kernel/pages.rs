//! Large zeroed tables, straight from the operating system.
//!
//! Their pages cost nothing until they are touched, they grow without a copy where the system
//! allows, and they ask for huge pages, without which random access is mostly TLB misses.

#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::{AtomicU32, AtomicU64};

use memmap2::MmapMut;

use crate::grid::huge_pages;

/// A type for which any bytes are a valid value, and that needs no more than a page's alignment.
///
/// # Safety
///
/// An implementor must be just that.
pub(in crate::engine) unsafe trait Plain: Sync {}

// SAFETY: an atomic integer has the layout of its integer.
unsafe impl Plain for AtomicU32 {}
// SAFETY: as above.
unsafe impl Plain for AtomicU64 {}
// SAFETY: an array has no bytes but those of its elements.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

pub(in crate::engine) struct Pages<T> {
    map: MmapMut,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Plain> Pages<T> {
    pub(in crate::engine) fn zeroed(len: usize) -> io::Result<Self> {
        Ok(Self {
            map: huge_pages::map(Self::bytes_for(len)?)?,
            len,
            element: PhantomData,
        })
    }

    /// Keeps the elements and adds zeroed ones. On failure nothing changes.
    pub(in crate::engine) fn grow(&mut self, len: usize) -> io::Result<()> {
        assert!(len >= self.len);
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
            let mut larger = huge_pages::map(bytes)?;
            larger[..self.map.len()].copy_from_slice(&self.map);
            self.map = larger;
        }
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
        // SAFETY: the map is page-aligned, holds at least `len` elements, and lives as long as the
        // borrow. Any bytes are a valid `T`, and no other view of them is handed out.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
    }
}

/// Starts fetching the cache line that holds the start of `items[index]`, if there is one.
#[inline(always)]
pub(in crate::engine) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is part of the x86-64 baseline and cannot fault, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
