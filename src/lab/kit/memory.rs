//! How many processes fit this machine at once, by its processors and its memory. Only Linux reports the memory.

use std::path::Path;
use std::{fs, thread};

pub const MIB: u64 = 1 << 20;

/// What is set aside for cargo and for the command that waits for the others, in bytes.
const RESERVED: u64 = 128 * MIB;

pub fn processors() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// How many processes that each take up to `bytes` can run at once. It is at least one.
pub fn at_once(bytes: u64) -> usize {
    fitting(available(Path::new("/")), bytes).min(processors())
}

fn fitting(available: Option<u64>, bytes: u64) -> usize {
    let count = available.map_or(u64::MAX, |available| available.saturating_sub(RESERVED) / bytes);
    usize::try_from(count).unwrap_or(usize::MAX).max(1)
}

/// The least of the free memory and the limits of this process's control groups, in bytes.
fn available(root: &Path) -> Option<u64> {
    let read = |path: &Path| fs::read_to_string(root.join(path)).unwrap_or_default();
    let mut limits = Vec::from_iter(kib(&read("proc/meminfo".as_ref()), "MemAvailable:").map(|free| free * 1024));
    for line in read("proc/self/cgroup".as_ref()).lines() {
        let (mount, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        // A limit above the group holds too, and a container sees its own group at the top.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            limits.extend(read(&Path::new(mount).join(group).join(file)).trim().parse::<u64>());
        }
    }
    limits.into_iter().min()
}

/// The figure after `label` in one of Linux's reports on memory, in KiB.
pub fn kib(report: &str, label: &str) -> Option<u64> {
    report.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn checks_at_once(files: &[(&str, &str)]) -> usize {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in [("proc/meminfo", "MemTotal: 9000000 kB\nMemAvailable: 4325376 kB")].iter().chain(files) {
            fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
            fs::write(root.path().join(path), text).unwrap();
        }
        fitting(available(root.path()), 256 * MIB)
    }

    #[test]
    fn the_tightest_limit_on_memory_says_how_many_checks_run_at_once() {
        let version_2 = ("proc/self/cgroup", "0::/a/b\n");
        let unlimited = ("sys/fs/cgroup/a/b/memory.max", "max\n");
        assert_eq!(checks_at_once(&[version_2, unlimited]), 16);
        assert_eq!(checks_at_once(&[version_2, unlimited, ("sys/fs/cgroup/a/memory.max", "768000000\n")]), 2);
        let version_1 = ("proc/self/cgroup", "5:cpu:/\n4:memory:/docker/1\n");
        assert_eq!(checks_at_once(&[version_1, ("sys/fs/cgroup/memory/memory.limit_in_bytes", "805306368\n")]), 2);
        assert_eq!(checks_at_once(&[("proc/meminfo", "MemAvailable: 1000 kB")]), 1);
        assert_eq!(checks_at_once(&[("proc/meminfo", "")]), usize::MAX);
    }
}
