//! How much memory the process holds, and how much it may.

use sysinfo::System;

/// Nine tenths of the machine's memory, or of its container's. `None` if the system does not say.
pub(crate) fn default_limit() -> Option<usize> {
    let mut system = System::new();
    system.refresh_memory();
    let physical = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    let allowed = system.cgroup_limits().map_or(physical, |cgroup| cgroup.total_memory);
    usize::try_from(allowed - allowed / 10).ok()
}

/// The resident bytes, or zero if the system does not say.
pub(crate) fn in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |used| used.physical_mem)
}
