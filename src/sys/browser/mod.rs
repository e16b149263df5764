//! The platform code for a page in a browser. Its other half is the scripts in `src/web/`.

pub(crate) mod clock;
pub(crate) mod disk;
pub(crate) mod heap;
pub(crate) mod huge_pages;
pub(super) mod machine;
pub(crate) mod page;
pub(crate) mod slices;
