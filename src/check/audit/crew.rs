//! Shares work among threads, with the same result as one thread would give.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// The result of `work` on each of `jobs`, in their order.
pub fn map<Job: Sync, Done: Send + Sync>(
    jobs: &[Job],
    threads: NonZero<usize>,
    work: impl Fn(&Job) -> Done + Sync,
) -> Vec<Done> {
    let (next, results) = (AtomicUsize::new(0), Vec::from_iter(jobs.iter().map(|_| OnceLock::new())));
    let take_jobs = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in indices.take_while(|&index| index < jobs.len()) {
            results[index].get_or_init(|| work(&jobs[index]));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.get().min(jobs.len()) {
            // If the system has no more threads to give, the others do this one's share.
            thread::Builder::new().spawn_scoped(scope, take_jobs).ok();
        }
        take_jobs();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
