//! Cells to pixels, without a window.
