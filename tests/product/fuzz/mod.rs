//! Damaged files give a sound level or an error: never a panic, and never a hang.
//!
//! Each test tries a hundred files or so. `FUZZ_SECONDS` makes it go on, and `FUZZ_SEED` gives it other files.

mod mutate;
mod targets;

use std::fs;
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use tempfile::TempDir;

use mutate::Mutation;

/// A small file that takes longer than this has hung, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(60);

/// One reader, and what is fed to it.
struct Target {
    /// The name of the file that is damaged.
    file: &'static str,
    /// Sound versions of that file.
    seeds: Vec<Vec<u8>>,
    /// Files that are put beside it.
    beside: Vec<(&'static str, Vec<u8>)>,
    mutation: Mutation,
    /// Reads the file at this path, and says whether it was accepted.
    read: fn(&Path) -> bool,
    /// The files that an ordinary test run tries.
    rounds: u32,
}

impl Target {
    fn fuzz(self) {
        // Left behind by a failure of any kind, an abort included, with the file at fault in it.
        let prefix = format!("fuzz-{}-", self.file);
        let folder = TempDir::with_prefix_in(prefix, env!("CARGO_TARGET_TMPDIR")).unwrap().keep();
        self.beside.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
        let path = folder.join(self.file);
        let accepts = self.reader(&path);
        self.seeds.iter().for_each(|seed| assert!(accepts(seed), "the sound {} is refused", path.display()));

        let mut rng = Rng::with_seed(setting("FUZZ_SEED"));
        let end = Instant::now() + Duration::from_secs(setting("FUZZ_SECONDS"));
        let (mut tried, mut accepted) = (0, 0);
        while tried < self.rounds || Instant::now() < end {
            // Damage piles up for as long as the reader takes it.
            let mut file = rng.choice(&self.seeds).unwrap().clone();
            for _ in 0..rng.u8(1..20) {
                let damaged = (0..rng.u8(1..3)).fold(file.clone(), |file, _| (self.mutation)(&file, &mut rng));
                tried += 1;
                if accepts(&damaged) {
                    (file, accepted) = (damaged, accepted + 1);
                }
            }
        }
        assert!(0 < accepted && accepted < tried, "{accepted} of {tried} files were accepted");
        println!("{}: {tried} damaged files, of which {accepted} were accepted", self.file);
        fs::remove_dir_all(folder).unwrap();
    }

    /// Reads on another thread, so that a hang can be told.
    fn reader(&self, path: &Path) -> impl Fn(&[u8]) -> bool {
        let ((ask, asked), (answer, answered)) = (mpsc::channel(), mpsc::channel());
        let (read, owned) = (self.read, path.to_owned());
        std::thread::spawn(move || asked.iter().try_for_each(|()| answer.send(read(&owned))));
        move |bytes| {
            fs::write(path, bytes).unwrap();
            ask.send(()).unwrap();
            answered.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("{} made its reader fail", path.display()))
        }
    }
}

fn setting(name: &str) -> u64 {
    std::env::var(name).map_or(0, |value| value.parse().expect("a whole number"))
}
