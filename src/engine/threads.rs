//! The threads that an engine may use. None is started until some work is big enough for them.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Clone)]
pub(super) struct Threads {
    wanted: Option<NonZeroUsize>,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Threads {
    /// With `None`, one per core.
    pub(super) fn new(wanted: Option<NonZeroUsize>) -> Self {
        Self {
            wanted,
            pool: Arc::default(),
        }
    }

    /// The pool, which this starts; `None` if there is to be one thread, or no other can start.
    pub(super) fn pool(&self) -> Option<&ThreadPool> {
        const MOST: usize = 256;
        let start = || {
            let count = self.wanted.or_else(crate::sys::core_count)?.get().min(MOST);
            let builder = ThreadPoolBuilder::new()
                .num_threads(count)
                .thread_name(|n| format!("sparselife-{n}"));
            (count > 1).then(|| builder.build().ok())?
        };
        self.pool.get_or_init(start).as_ref()
    }
}
