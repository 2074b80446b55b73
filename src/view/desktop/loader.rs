//! Loads levels off the window's thread: one that is dropped on it, and the open one whenever it is saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use notify::{Event, PollWatcher, RecursiveMode, Watcher};

use crate::level::{Level, LoadError, Overrides, is_level};

/// An exporter writes in bursts, so a file is read once it has not changed for this long.
const DEBOUNCE: Duration = Duration::from_millis(200);

/// How often files are polled where the system reports no changes.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// A level file, and the flags to load it with.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    pub overrides: Overrides,
}

/// A load that has ended.
pub struct Loaded {
    pub source: Source,
    pub is_reload: bool,
    pub level: Result<Level, LoadFailure>,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadFailure {
    #[error(transparent)]
    Level(#[from] LoadError),
    #[error("{}: the loader failed. Please report this as a bug", .0.display())]
    Panicked(PathBuf),
}

struct Load {
    source: Source,
    is_reload: bool,
    thread: JoinHandle<Result<Level, LoadError>>,
}

pub struct Loader {
    open: Option<Source>,
    files: Vec<PathBuf>,
    watchers: Vec<Box<dyn Watcher>>,
    events: (Sender<notify::Result<Event>>, Receiver<notify::Result<Event>>),
    changed_at: Option<Instant>,
    /// Whether the last save failed to load. Any level file then triggers a reload, as the fix may be a new file.
    broken: bool,
    loading: Option<Load>,
}

impl Loader {
    pub fn new() -> Self {
        Self {
            open: None,
            files: Vec::new(),
            watchers: Vec::new(),
            events: channel(),
            changed_at: None,
            broken: false,
            loading: None,
        }
    }

    /// From now on, a change to one of `files` loads `source` again.
    pub fn watch(&mut self, source: Source, files: &[PathBuf]) {
        self.open = Some(source);
        self.broken = false;
        self.files = files.iter().flat_map(|file| real_paths(file)).collect();
        // Editors save by replacing a file, which only a watch on its folder survives.
        let mut folders: Vec<&Path> = self.files.iter().filter_map(|file| file.parent()).collect();
        folders.sort();
        folders.dedup();
        self.watchers = folders.into_iter().filter_map(|folder| watcher(folder, &self.events.0).ok()).collect();
    }

    /// Starts to load another level, in place of any load that is under way.
    pub fn open(&mut self, source: Source) {
        self.start(source, false);
    }

    /// The file that is being loaded.
    pub fn busy_with(&self) -> Option<&Path> {
        self.loading.as_ref().map(|load| load.source.path.as_path())
    }

    pub fn poll(&mut self) -> Option<Loaded> {
        for event in self.events.1.try_iter().flatten().filter(|event| !event.kind.is_access()) {
            if event.paths.iter().any(|path| self.files.contains(path) || self.broken && is_level(path)) {
                self.changed_at = Some(Instant::now());
            }
        }
        if self.loading.is_none()
            && self.changed_at.take_if(|changed_at| changed_at.elapsed() > DEBOUNCE).is_some()
            && let Some(source) = self.open.clone()
        {
            self.start(source, true);
        }

        let Load { source, is_reload, thread } = self.loading.take_if(|load| load.thread.is_finished())?;
        let level = match thread.join() {
            Ok(level) => level.map_err(LoadFailure::Level),
            Err(_) => Err(LoadFailure::Panicked(source.path.clone())),
        };
        if is_reload {
            self.broken = level.is_err();
        }
        Some(Loaded { source, is_reload, level })
    }

    fn start(&mut self, source: Source, is_reload: bool) {
        let Source { path, overrides } = source.clone();
        self.loading =
            Some(Load { source, is_reload, thread: std::thread::spawn(move || Level::load(&path, &overrides)) });
    }
}

/// The names under which a change to `file` may be reported: its own, and that of what it links to.
fn real_paths(file: &Path) -> impl Iterator<Item = PathBuf> {
    let own = std::path::absolute(file)
        .ok()
        .and_then(|file| Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?)));
    own.into_iter().chain(file.canonicalize())
}

fn watcher(folder: &Path, events: &Sender<notify::Result<Event>>) -> notify::Result<Box<dyn Watcher>> {
    let start = |mut watcher: Box<dyn Watcher>| watcher.watch(folder, RecursiveMode::NonRecursive).map(|()| watcher);
    notify::recommended_watcher(events.clone()).and_then(|native| start(Box::new(native))).or_else(|_| {
        start(Box::new(PollWatcher::new(events.clone(), notify::Config::default().with_poll_interval(POLL_INTERVAL))?))
    })
}
