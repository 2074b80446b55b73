//! The names by which one file refers to another, as any system writes them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::text;

/// A name with forward slashes in place of backslashes, and without the quotes of Explorer's "Copy as path".
///
/// In TOML and JSON, `"levels\tower.obj"` holds a tab. No file name has one, so the backslash is restored.
pub fn with_slashes(name: &str) -> String {
    const MEANT: [(char, &str); 7] =
        [('\\', "/"), ('\x08', "/b"), ('\x1b', "/e"), ('\x0c', "/f"), ('\n', "/n"), ('\r', "/r"), ('\t', "/t")];
    MEANT.iter().fold(name.trim_matches('"').to_owned(), |name, (written, meant)| name.replace(*written, meant))
}

/// Whether a name with forward slashes is a URL or can lead to a share. Windows signs in to a share as soon as it is
/// asked whether a file there exists, so this is decided from the text alone, and alike on every system.
pub fn is_remote(name: &str) -> bool {
    // `\??\UNC\host` is the kernel's spelling of `\\host`.
    name.contains("://") || name.starts_with("//") || name.split('/').any(|part| part == "??")
}

/// The `C:` of a name with forward slashes that starts at the root of a Windows drive.
pub fn drive(name: &str) -> Option<&str> {
    matches!(name.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic()).then(|| &name[..2])
}

/// `name`, which has forward slashes, as seen from `folder`. Drives count on every system, so that the files of a
/// Windows host are found under the same paths by each of its clients.
pub fn join(folder: &Path, name: &str) -> PathBuf {
    if drive(name).is_some() {
        return name.into();
    }
    match drive(&format!("{}/", normalised(folder))) {
        Some(drive) if name.starts_with('/') => format!("{drive}{name}").into(),
        _ => folder.join(name),
    }
}

/// A form of a name in which letter case, the kind of space and the way that accents are stored make no difference.
pub fn folded(name: &str) -> String {
    text::with_plain_spaces(name.into()).to_lowercase().nfd().collect()
}

/// A path with forward slashes, and with `.`, `..` and doubled slashes worked out from the text alone.
pub fn normalised(path: &Path) -> String {
    let text = path.to_string_lossy();
    let mut parts = Vec::new();
    for part in text.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let root = if text.starts_with(['/', '\\']) { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}

/// The names in each folder by their folded form. A folder is listed once, however many files are missing from it.
#[derive(Default)]
pub struct Listings(RefCell<HashMap<PathBuf, HashMap<String, OsString>>>);

impl Listings {
    /// Follows `name` from `folder` as macOS would. The exact spelling wins where there are several.
    pub fn follow(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        Path::new(name).components().try_fold(folder.to_owned(), |path, component| {
            let exact = path.join(component);
            if !matches!(component, Component::Normal(_)) || exact.exists() {
                return Some(exact);
            }
            let mut listings = self.0.borrow_mut();
            let names = listings.entry(path.clone()).or_insert_with(|| list(&path));
            names.get(&folded(&component.as_os_str().to_string_lossy())).map(|name| path.join(name))
        })
    }
}

fn list(folder: &Path) -> HashMap<String, OsString> {
    let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    // So that the choice between names that fold alike does not depend on the file system.
    names.sort();
    names.into_iter().map(|name| (folded(&name.to_string_lossy()), name)).collect()
}
