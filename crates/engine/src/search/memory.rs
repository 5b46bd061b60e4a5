//! How much memory the system lets this process have.

use std::sync::OnceLock;

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Assumed where the system does not say how much memory is free.
const FALLBACK_BYTES: u64 = 2 << 30;

/// The bytes that a search's tables may take: `wanted`, or else half of what is free, but never so
/// many that the system would refuse an allocation or kill the process.
pub(super) fn table_limit(wanted: Option<usize>) -> usize {
    let wanted = wanted.map_or_else(|| available() / 2, |bytes| bytes as u64);
    let in_group = control_group_allowance().map(|bytes| bytes - bytes / 8);
    // `ulimit` also counts a table's spare capacity, which can be as large as the table. The last
    // third is for the threads.
    let in_ulimits = ulimit_allowances().into_iter().map(|allowance| allowance.bytes / 3);
    usize::try_from(in_ulimits.chain(in_group).fold(wanted, u64::min)).unwrap_or(usize::MAX)
}

/// The most worker threads that fit into a quarter of what `ulimit` allows.
pub(crate) fn max_threads() -> usize {
    // Measured once, because later threads reuse the arenas of earlier ones.
    static MAX_THREADS: OnceLock<usize> = OnceLock::new();
    *MAX_THREADS.get_or_init(|| {
        let counts = ulimit_allowances().into_iter().map(|it| it.bytes / 4 / it.bytes_per_thread);
        usize::try_from(counts.fold(u64::MAX, u64::min).max(1)).unwrap_or(usize::MAX)
    })
}

/// What the machine has free, or what the process's control group allows if that is less.
fn available() -> u64 {
    let Ok(mut system) = System::new() else { return FALLBACK_BYTES };
    system.refresh_memory();
    match system.available_memory().min(control_group_allowance().unwrap_or(u64::MAX)) {
        0 => FALLBACK_BYTES,
        bytes => bytes,
    }
}

fn control_group_allowance() -> Option<u64> {
    // Measured once, because finding the group takes as long as solving a small level.
    static ALLOWANCE: OnceLock<Option<u64>> = OnceLock::new();
    *ALLOWANCE.get_or_init(|| {
        let mut system = System::new().ok()?;
        system.refresh_memory();
        let own_group = own_process(&mut system).and_then(Process::cgroup_limits);
        let group = own_group.or_else(|| system.cgroup_limits())?;
        // A group's own figure for free memory counts the file cache as used.
        group.total_memory.checked_sub(group.rss).filter(|&bytes| bytes > 0)
    })
}

fn own_process(system: &mut System) -> Option<&Process> {
    let id = sysinfo::get_current_pid().ok()?;
    let details = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, details);
    system.process(id)
}

/// What is left under one limit of `ulimit`.
struct Allowance {
    bytes: u64,
    bytes_per_thread: u64,
}

/// The allowances under `ulimit -v` and `ulimit -d`, where those are set.
#[cfg(target_os = "linux")]
fn ulimit_allowances() -> Vec<Allowance> {
    use rustix::process::{Resource, getrlimit};

    const STACK_BYTES: u64 = 2 << 20;
    /// glibc's allocator reserves this much address space for each thread.
    const ARENA_BYTES: u64 = 64 << 20;
    let allowance = |resource, used: fn(&Process) -> u64, bytes_per_thread| {
        let limit = getrlimit(resource).current?;
        let used = System::new().ok().and_then(|mut system| own_process(&mut system).map(used));
        Some(Allowance { bytes: limit.saturating_sub(used.unwrap_or(0)), bytes_per_thread })
    };
    let address_space = allowance(Resource::As, Process::virtual_memory, STACK_BYTES + ARENA_BYTES);
    let data = allowance(Resource::Data, Process::memory, 2 * STACK_BYTES);
    address_space.into_iter().chain(data).collect()
}

/// Windows has no such limits, and macOS does not enforce them.
#[cfg(not(target_os = "linux"))]
fn ulimit_allowances() -> Vec<Allowance> {
    Vec::new()
}
