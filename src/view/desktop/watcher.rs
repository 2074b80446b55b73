//! Notices changes to files by polling. The system's own notices do not come from network folders, or across WSL.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use crate::level::is_level;

/// An exporter writes in bursts, so a change counts once the files have stayed the same for a whole interval.
const INTERVAL: Duration = Duration::from_millis(200);

/// A file, and when it was modified and its length if it exists.
type Stamp = (PathBuf, Option<(SystemTime, u64)>);

/// Polls on a thread, since a network folder can be slow to answer. The thread ends when this is dropped.
pub struct Watcher {
    pub paths: Vec<PathBuf>,
    has_changed: Arc<AtomicBool>,
}

impl Watcher {
    /// A folder among the `paths` stands for the level files in it.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let (flag, mut poller) = (Arc::downgrade(&has_changed), Poller::new(paths.clone()));
        std::thread::spawn(move || {
            while let Some(flag) = flag.upgrade() {
                flag.fetch_or(poller.poll(), Ordering::Relaxed);
                std::thread::sleep(INTERVAL);
            }
        });
        Self { paths, has_changed }
    }

    /// Whether there was a change since the last call.
    pub fn take_change(&self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}

struct Poller {
    paths: Vec<PathBuf>,
    /// The stamps at the last poll, and at the last change that was reported.
    seen: Vec<Stamp>,
    reported: Vec<Stamp>,
}

impl Poller {
    fn new(paths: Vec<PathBuf>) -> Self {
        let seen = stamps(&paths);
        Self { paths, reported: seen.clone(), seen }
    }

    /// Whether the files have changed, and are as they were at the poll before.
    fn poll(&mut self) -> bool {
        let before = std::mem::replace(&mut self.seen, stamps(&self.paths));
        before == self.seen && std::mem::replace(&mut self.reported, before) != self.seen
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |file: PathBuf| {
        let found = file.metadata().and_then(|found| Ok((found.modified()?, found.len())));
        (file, found.ok())
    };
    paths.iter().flat_map(|path| files_at(path)).map(stamp).collect()
}

fn files_at(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path.to_owned()] };
    let mut levels: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(|file| is_level(file)).collect();
    levels.sort();
    levels
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_change_is_reported_once_when_the_writing_has_stopped() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("room.obj");
        fs::write(&file, "").unwrap();
        let mut poller = Poller::new(vec![file.clone()]);
        assert!(!poller.poll());
        for text in ["v", "v 0", "v 0 0 0"] {
            fs::write(&file, text).unwrap();
            assert!(!poller.poll());
        }
        assert_eq!([poller.poll(), poller.poll()], [true, false]);

        // An older file of the same length, as when a backup is put back.
        fs::File::options().write(true).open(&file).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert_eq!([poller.poll(), poller.poll()], [false, true]);
    }

    #[test]
    fn in_a_folder_only_level_files_count() {
        let folder = tempfile::tempdir().unwrap();
        let mut poller = Poller::new(vec![folder.path().to_owned()]);
        for (name, counts) in [("notes.txt", false), ("missing.glb", true)] {
            fs::write(folder.path().join(name), "").unwrap();
            assert_eq!([poller.poll(), poller.poll()], [false, counts]);
        }
    }
}
