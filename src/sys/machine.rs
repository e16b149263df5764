//! What the machine has to offer: memory and cores.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

/// The memory that cells and caches may use unless told otherwise, in bytes: half of what the
/// machine, the container, the control group or the process's own limit provides.
pub fn default_memory_limit() -> usize {
    const WHEN_UNKNOWN: u64 = 2 << 30;
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
        // sysinfo asserts that it knows the machine's memory before it reads the container's.
        let container = machine.and_then(|_| system.cgroup_limits());
        let container = container.map(|limits| limits.total_memory);
        let group = machine.and_then(|_| group_limit(&mut system));
        let available = [machine, container, group, process_limit()]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(WHEN_UNKNOWN);
        usize::try_from(available).unwrap_or(usize::MAX) / 2
    })
}

/// The limit of the process's own control group and those above it, as systemd and Slurm set it.
fn group_limit(system: &mut sysinfo::System) -> Option<u64> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};
    let id = sysinfo::get_current_pid()
        .ok()
        .filter(|_| cfg!(target_os = "linux"))?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, nothing);
    Some(system.process(id)?.cgroup_limits()?.total_memory)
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
    static COUNT: OnceLock<Option<NonZeroUsize>> = OnceLock::new();
    *COUNT.get_or_init(|| std::thread::available_parallelism().ok())
}

/// A number that is different every time.
#[cfg(feature = "commands")]
pub fn entropy() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}
