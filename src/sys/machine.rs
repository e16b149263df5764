//! What the machine has to offer: memory and cores.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

/// The memory that cells and caches may use unless told otherwise, in bytes: half of what the
/// machine, the container or the process's own limit provides.
pub fn default_memory_limit() -> usize {
    const WHEN_UNKNOWN: u64 = 2 << 30;
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
        // sysinfo asserts that it knows the machine's memory before it reads the container's.
        let container = machine.and_then(|_| system.cgroup_limits());
        let available = [machine, container.map(|c| c.total_memory), process_limit()]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(WHEN_UNKNOWN);
        usize::try_from(available).unwrap_or(usize::MAX) / 2
    })
}

#[cfg(target_os = "linux")]
fn process_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min()
}

#[cfg(not(target_os = "linux"))]
fn process_limit() -> Option<u64> {
    None
}

/// The threads that can run at once, if the system says.
pub(crate) fn core_count() -> Option<NonZeroUsize> {
    std::thread::available_parallelism().ok()
}
