//! The limits that cells and runs can reach.

use std::sync::OnceLock;

/// A limit was reached. Whatever was being changed is left whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// A live cell would lie beyond [`COORDINATE_LIMIT`](crate::COORDINATE_LIMIT).
    #[error("a cell would lie beyond the coordinate limit of ±2^62")]
    Coordinates,
    /// The generation would not fit in 64 bits.
    #[error("the generation would pass its limit of 2^64 − 1")]
    Generation,
    /// The cells need more memory than is allowed.
    #[error("the cells need more than the memory limit of {}", describe_size(*limit))]
    Memory {
        /// The limit, in bytes.
        limit: usize,
    },
}

fn describe_size(bytes: usize) -> String {
    let (shift, unit) = match bytes {
        0..0x400 => return format!("{bytes} bytes"),
        0x400..0x10_0000 => (10, "KiB"),
        0x10_0000..0x4000_0000 => (20, "MiB"),
        _ => (30, "GiB"),
    };
    let amount = bytes as f64 / f64::from(1 << shift);
    format!("{} {unit}", (amount * 10.0).round() / 10.0)
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_memory_error_names_its_limit() {
        let message = |limit| LimitError::Memory { limit }.to_string();
        assert!(message(100 << 20).ends_with("limit of 100 MiB"));
        assert!(message(3 << 29).ends_with("limit of 1.5 GiB"));
        assert!(message(12).ends_with("limit of 12 bytes"));
    }
}
