//! Moves a long list elsewhere without holding it twice.

/// The items in order. The list gives its memory back as they are taken.
pub(super) fn drain<T>(mut items: Vec<T>) -> impl Iterator<Item = T> {
    /// Less spare room than this is not worth a call to the allocator.
    const SPARE_BYTES: usize = 1 << 20;
    items.reverse();
    std::iter::from_fn(move || {
        let spare = items.capacity() - items.len();
        // Shrinking may copy the list, so it waits for a share of it to be gone.
        if spare * size_of::<T>() > SPARE_BYTES && spare > items.len() / 16 {
            items.shrink_to_fit();
        }
        items.pop()
    })
}
