//! Lists what is in a folder or a zip, zips inside it included, and reads the files that grading wants.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use zip::ZipArchive;

use super::file_name::{FileName, Role};
use super::platform::Upload;
use crate::lab::kit::answers;
use crate::level::text;

const MIB: u64 = 1 << 20;

/// The largest file that is read, in bytes. A lab's file is about a two-hundredth of this.
const MAX_FILE_BYTES: u64 = MIB;

/// How many zips deep, and how many folders and zips deep, files are looked for.
const MAX_ZIP_DEPTH: usize = 5;
const MAX_DEPTH: usize = 32;

/// A zip inside a zip goes to a temporary file if it has more bytes than this.
const MAX_ZIP_IN_MEMORY: usize = 4 << 20;

/// How much has been, or may be, looked at.
#[derive(Clone, Copy, Default)]
pub struct Amount {
    pub entries: u64,
    /// The bytes of the zips that are unpacked from other zips.
    pub zip_bytes: u64,
    /// The bytes of the files and names that are kept in memory.
    pub text_bytes: u64,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// For one zip inside what was named, with all that it holds. One student's excess then costs no other their marks.
    pub zip: Amount,
    /// For all of what was named.
    pub whole: Amount,
}

pub const LIMITS: Limits = Limits {
    zip: Amount { entries: 200_000, zip_bytes: 512 * MIB, text_bytes: 64 * MIB },
    whole: Amount { entries: 2_000_000, zip_bytes: 8192 * MIB, text_bytes: 256 * MIB },
};

pub struct Entry {
    /// The parts of its path, from the name of what was scanned. A zip counts as a folder.
    pub path: Vec<String>,
    pub content: Content,
}

pub enum Content {
    /// A file that grading wants, with its text or why that cannot be had.
    Wanted(Role, Result<String, String>),
    /// A folder or an archive that cannot be read, and why.
    Unreadable(String),
    /// A folder or a zip.
    Folder,
    Other,
}

impl Entry {
    pub fn role(&self) -> Option<Role> {
        if let Content::Wanted(role, _) = self.content { Some(role) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Content::Wanted(_, text) = &self.content { text.as_deref().ok() } else { None }
    }
}

/// The entries of `path`, in the order of their names. The first is `path` itself.
pub fn scan(path: &Path, limits: Limits) -> Vec<Entry> {
    let root = vec![name_of(path)];
    let mut scan = Scan { limits, entries: Vec::new(), whole: Amount::default(), zip: None, zip_depth: 0 };
    let kind = fs::metadata(path).map(|metadata| metadata.file_type());
    match kind.map_err(Stop::from).and_then(|kind| scan.on_disk(path, kind, &root)) {
        Err(stop) => return vec![Entry { path: root, content: Content::Unreadable(stop.to_string()) }],
        Ok(()) if scan.entries.first().is_none_or(|entry| matches!(entry.content, Content::Other)) => {
            let content = Content::Unreadable("it is not a folder, a zip or a lab's file".to_owned());
            return vec![Entry { path: root, content }];
        }
        Ok(()) => scan.entries.sort_by(|a, b| a.path.cmp(&b.path)),
    }
    scan.entries
}

/// The last part of `path`, also where that is written as `.`.
pub fn name_of(path: &Path) -> String {
    let full = Path::new(".").join(path).canonicalize().unwrap_or_default();
    path.file_name().or(full.file_name()).unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether a file or folder is skipped. `engine` is, because it has a file with the name of each lab's file.
fn is_ignored(name: &str) -> bool {
    ["engine", "target", "__MACOSX"].contains(&name) || name.starts_with('.')
}

#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Zip(#[from] zip::result::ZipError),
    #[error("its zips are nested more than {MAX_ZIP_DEPTH} deep")]
    TooDeep,
    #[error("it {0}")]
    ZipTooLarge(String),
    #[error("it {0}")]
    WholeTooLarge(String),
}

impl Amount {
    /// Adds `more`, and says which part of `limit` is passed then, if any.
    fn add(&mut self, more: Self, limit: Self) -> Result<(), String> {
        self.entries += more.entries;
        self.zip_bytes += more.zip_bytes;
        self.text_bytes += more.text_bytes;
        if self.entries > limit.entries {
            Err(format!("holds more than {} files", limit.entries))
        } else if self.zip_bytes > limit.zip_bytes {
            Err(format!("unpacks to more than {} MiB", limit.zip_bytes / MIB))
        } else if self.text_bytes > limit.text_bytes {
            Err(format!("unpacks to more than {} MiB of text", limit.text_bytes / MIB))
        } else {
            Ok(())
        }
    }
}

/// The zip that [`Limits::zip`] applies to at the moment.
#[derive(Clone, Copy)]
struct LimitedZip {
    used: Amount,
    is_upload: bool,
}

struct Scan {
    limits: Limits,
    entries: Vec<Entry>,
    whole: Amount,
    zip: Option<LimitedZip>,
    zip_depth: usize,
}

impl Scan {
    /// Links are not followed, as they could lead to somebody else's work.
    fn on_disk(&mut self, disk: &Path, kind: fs::FileType, path: &[String]) -> Result<(), Stop> {
        if kind.is_dir() {
            self.contained(path, |scan| scan.folder(disk, path))
        } else if !kind.is_file() {
            Ok(())
        } else if name(path).is_zip() {
            self.limited(path, |scan| scan.archive(BufReader::new(File::open(disk)?), path))
        } else {
            self.file(path, || File::open(disk))
        }
    }

    fn folder(&mut self, disk: &Path, path: &[String]) -> Result<(), Stop> {
        self.keep(path, Content::Folder)?;
        for entry in fs::read_dir(disk)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            self.charge(Amount { entries: 1, ..Amount::default() })?;
            if !is_ignored(&name) && path.len() < MAX_DEPTH {
                self.on_disk(&entry.path(), entry.file_type()?, &[path, &[name]].concat())?;
            }
        }
        Ok(())
    }

    fn archive(&mut self, reader: impl Read + Seek, path: &[String]) -> Result<(), Stop> {
        let mut archive = ZipArchive::new(reader)?;
        self.charge(Amount { entries: archive.len() as u64, ..Amount::default() })?;
        self.keep(path, Content::Folder)?;
        for index in 0..archive.len() {
            // Some Windows tools write backslashes into zips.
            let full = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default().replace('\\', "/");
            let parts: Vec<_> = full.split('/').filter(|part| !["", "."].contains(part)).map(String::from).collect();
            let is_too_deep = path.len() + parts.len() > MAX_DEPTH;
            if parts.is_empty() || is_too_deep || parts.iter().any(|part| is_ignored(part)) {
                continue;
            }
            let path = [path, &parts].concat();
            if full.ends_with('/') {
                self.keep(&path, Content::Folder)?;
            } else if archive.by_index_raw(index).is_ok_and(|file| file.is_symlink()) {
                continue;
            } else if name(&path).is_zip() {
                self.limited(&path, |scan| scan.inner_archive(&mut archive.by_index(index)?, &path))?;
            } else {
                let archive = &mut archive;
                self.file(&path, move || Ok(archive.by_index(index)?))?;
            }
        }
        Ok(())
    }

    fn inner_archive(&mut self, packed: &mut dyn Read, path: &[String]) -> Result<(), Stop> {
        let mut copy = tempfile::spooled_tempfile(MAX_ZIP_IN_MEMORY);
        // The size that a zip states may be false, so the bytes are counted as they come.
        loop {
            match io::copy(&mut packed.take(MIB), &mut copy)? {
                0 => return self.archive(BufReader::new(copy), path),
                zip_bytes => self.charge(Amount { zip_bytes, ..Amount::default() })?,
            }
        }
    }

    fn file<R: Read>(&mut self, path: &[String], open: impl FnOnce() -> io::Result<R>) -> Result<(), Stop> {
        let name = name(path);
        let content = match name.role() {
            Some(role) => {
                let mut bytes = Vec::new();
                let read = open().and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
                self.charge(Amount { text_bytes: bytes.len() as u64, ..Amount::default() })?;
                let text = match read {
                    Ok(length) if length as u64 > MAX_FILE_BYTES => Err("is larger than 1 MiB".to_owned()),
                    Ok(_) => Ok(text::decode(&bytes).into_owned()),
                    Err(cause) => Err(format!("cannot be read: {cause}")),
                };
                // A handout has the same name as the file for its answer.
                let is_answer = path.iter().rev().nth(1).is_some_and(|folder| folder == "answers")
                    || text.as_ref().is_ok_and(|text| text.contains(answers::HEADING));
                if matches!(role, Role::Answer(_)) && !is_answer { Content::Other } else { Content::Wanted(role, text) }
            }
            None if name.is_other_archive() => Content::Unreadable("it is not a zip. Unpack it first".to_owned()),
            None => Content::Other,
        };
        self.keep(path, content)
    }

    /// Reads the zip at `path`. It has limits of its own if it is a student's upload, or if it is in no zip that has.
    fn limited(&mut self, path: &[String], read: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        let is_upload = path.iter().any(|part| Upload::parse(part).is_some());
        let outer = self.zip;
        let has_own_limits = outer.map_or(is_upload || path.len() > 1, |outer| is_upload && !outer.is_upload);
        if has_own_limits {
            self.zip = Some(LimitedZip { used: Amount::default(), is_upload });
        }
        self.zip_depth += 1;
        let start = self.entries.len();
        let result =
            self.contained(path, |scan| if scan.zip_depth > MAX_ZIP_DEPTH { Err(Stop::TooDeep) } else { read(scan) });
        self.zip_depth -= 1;
        if !has_own_limits {
            return result;
        }
        self.zip = outer;
        match result {
            Err(stop @ Stop::ZipTooLarge(_)) => self.give_up(start, path, &stop),
            result => result,
        }
    }

    /// Reads the folder or zip at `path`, such that damage to it stops nothing else.
    fn contained(&mut self, path: &[String], read: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        let start = self.entries.len();
        match read(self) {
            Err(stop @ (Stop::Io(_) | Stop::Zip(_) | Stop::TooDeep)) => self.give_up(start, path, &stop),
            result => result,
        }
    }

    /// Replaces the entries from `start` on with the reason why `path` cannot be read.
    fn give_up(&mut self, start: usize, path: &[String], stop: &Stop) -> Result<(), Stop> {
        self.entries.truncate(start);
        self.keep(path, Content::Unreadable(stop.to_string()))
    }

    fn keep(&mut self, path: &[String], content: Content) -> Result<(), Stop> {
        let text_bytes = path.iter().map(|part| (part.len() + size_of::<String>()) as u64).sum();
        self.charge(Amount { text_bytes, ..Amount::default() })?;
        self.entries.push(Entry { path: path.to_vec(), content });
        Ok(())
    }

    fn charge(&mut self, amount: Amount) -> Result<(), Stop> {
        self.whole.add(amount, self.limits.whole).map_err(Stop::WholeTooLarge)?;
        match &mut self.zip {
            Some(zip) => zip.used.add(amount, self.limits.zip).map_err(Stop::ZipTooLarge),
            None => Ok(()),
        }
    }
}

fn name(path: &[String]) -> FileName {
    FileName::parse(path.last().map_or("", String::as_str))
}
