//! Keeps each large rule once and for good, so that a `Rule` can be `Copy`.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use xxhash_rust::xxh3::xxh3_128;

/// Things of one type, by the hash of the text that each was made from.
pub(super) struct Interned<T: 'static>(Mutex<BTreeMap<u128, &'static T>>);

impl<T> Interned<T> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// The thing of this text. No lock is held while it is made, for that may take long.
    pub(super) fn get_or_make<E>(
        &self,
        text: &str,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<&'static T, E> {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = xxh3_128(text.as_bytes());
        if let Some(&known) = all().get(&key) {
            return Ok(known);
        }
        let made = make()?;
        Ok(all()
            .entry(key)
            .or_insert_with(|| Box::leak(Box::new(made))))
    }
}
