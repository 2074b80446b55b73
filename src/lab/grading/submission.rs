//! Finds the lab files and the team in a folder or a zip. They are read into memory, and never unpacked.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use zip::ZipArchive;

use crate::lab::Lab;
use crate::lab::kit::{CONFIG_FILE, FORMAT, KitConfig};

/// The largest file that is read, in bytes. A lab's file is about a two-hundredth of this.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// How many folders deep files are looked for, how many entries are looked at, and how many files are read.
const MAX_DEPTH: usize = 10;
const MAX_ENTRIES: usize = 200_000;
const MAX_FILES: usize = 50;

const MAX_MEMBERS: usize = 20;

pub struct Submission {
    pub name: String,
    pub team: Vec<String>,
    /// What the instructor should know about the submission.
    pub notes: Vec<String>,
    /// The files that have a wanted name, or why there are none.
    files: Result<Vec<Found>, String>,
}

struct Found {
    /// With `/` between its parts.
    path: String,
    bytes: Vec<u8>,
}

impl Submission {
    /// Reads the submission at `path`, for a harness of `release`. Any problem is reported with the marks.
    pub fn read(path: &Path, labs: &[Lab], release: &str) -> Self {
        let names = labs.iter().map(|lab| format!("{}.rs", lab.module)).chain([CONFIG_FILE.to_owned()]).collect();
        let mut search = Search { names, found: Vec::new(), entries: 0 };
        let files = search.scan(path).map(|()| search.found).map_err(|cause| format!("it cannot be read: {cause}"));
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let mut submission = Self { name, team: Vec::new(), notes: Vec::new(), files };

        match submission.file(CONFIG_FILE).map(KitConfig::parse) {
            Ok(Ok(config)) => submission.take_config(config, release),
            Ok(Err(cause)) => {
                submission.notes.push(format!("the team is not known, as {CONFIG_FILE} is damaged: {cause}"))
            }
            Err(_) => {}
        }
        submission
    }

    fn take_config(&mut self, config: KitConfig, release: &str) {
        if config.release != release || config.format != FORMAT {
            let KitConfig { release: made_by, format, .. } = &config;
            self.notes.push(format!("the kit is from release {made_by} (format {format}), and this is {release}"));
        }
        if config.team.len() > MAX_MEMBERS {
            self.notes.push(format!("only the first {MAX_MEMBERS} of its {} members are listed", config.team.len()));
        }
        self.team = config.team.into_iter().take(MAX_MEMBERS).collect();
    }

    pub fn source(&self, lab: &Lab) -> Result<&[u8], String> {
        self.file(&lab.file())
    }

    /// The file at `path` in a kit at any depth or, if there is none, a loose file of the same name.
    fn file(&self, path: &str) -> Result<&[u8], String> {
        let files = self.files.as_ref().map_err(String::clone)?;
        let ending_in = |end: &str| -> Vec<&Found> {
            files.iter().filter(|file| format!("/{}", file.path).ends_with(&format!("/{end}"))).collect()
        };
        let found = Some(ending_in(path)).filter(|found| !found.is_empty());
        let found = found.unwrap_or_else(|| ending_in(file_name(path)));
        let first = found.first().ok_or_else(|| format!("there is no {path} in it"))?;
        if let Some(other) = found.iter().find(|other| other.bytes != first.bytes) {
            return Err(format!("it holds both {} and {}. Grade each kit by itself", first.path, other.path));
        }
        if first.bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(format!("{} is larger than 1 MiB", first.path));
        }
        Ok(&first.bytes)
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether a file or folder is skipped. `engine` is, because it has a file with the name of each lab's file.
fn is_ignored(name: &str) -> bool {
    ["engine", "target", "__MACOSX"].contains(&name) || name.starts_with('.') && name != "."
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

struct Search {
    names: Vec<String>,
    found: Vec<Found>,
    entries: usize,
}

impl Search {
    fn scan(&mut self, path: &Path) -> io::Result<()> {
        if path.is_dir() {
            self.scan_folder(path, "", 0)?;
            // Some course systems put each upload in a folder of its own.
            if self.found.is_empty() {
                let entries = fs::read_dir(path)?.flatten().filter(|it| it.file_type().is_ok_and(|it| it.is_file()));
                entries.map(|it| it.path()).filter(|it| is_zip(it)).try_for_each(|zip| self.scan_zip(&zip))?;
            }
            Ok(())
        } else if path.is_file() && is_zip(path) {
            self.scan_zip(path)
        } else {
            Err(io::Error::other("it is neither a folder nor a zip"))
        }
    }

    /// Links are not followed, as they could lead to somebody else's work.
    fn scan_folder(&mut self, folder: &Path, prefix: &str, depth: usize) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, kind) = (entry.file_name().to_string_lossy().into_owned(), entry.file_type()?);
            let path = format!("{prefix}{name}");
            if self.wants(&path)? && kind.is_file() {
                self.take(path, File::open(entry.path())?)?;
            } else if kind.is_dir() && !is_ignored(&name) && depth < MAX_DEPTH {
                self.scan_folder(&entry.path(), &format!("{path}/"), depth + 1)?;
            }
        }
        Ok(())
    }

    fn scan_zip(&mut self, path: &Path) -> io::Result<()> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
        for index in 0..archive.len() {
            // Some Windows tools write backslashes into zips.
            let name = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default().replace('\\', "/");
            if self.wants(&name)? {
                let file = archive.by_index(index)?;
                if file.is_file() {
                    self.take(name, file)?;
                }
            }
        }
        Ok(())
    }

    fn wants(&mut self, path: &str) -> io::Result<bool> {
        self.entries += 1;
        if self.entries > MAX_ENTRIES || self.found.len() > MAX_FILES {
            return Err(io::Error::other("it holds too many files to be one team's kit"));
        }
        Ok(self.names.iter().any(|name| name == file_name(path)) && !path.split('/').any(is_ignored))
    }

    fn take(&mut self, path: String, file: impl Read) -> io::Result<()> {
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        self.found.push(Found { path, bytes });
        Ok(())
    }
}
