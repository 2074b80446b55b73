//! The folder that `web/build` wrote. It is read once, into memory, so no request can lead to the disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A folder without these is no site, and may hold things that are not for the whole network.
const NEEDED: [&str; 2] = ["index.html", "surefoot.wasm.gzip"];

/// The most that a site holds, in bytes.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    #[error(
        "{0}: it is not a site, as it has no {1}. Give --web the folder that `web/build DIR` wrote, or a release's"
    )]
    NotASite(PathBuf, &'static str),
    #[error("{0}: it holds more than {most} MiB. Keep nothing but the site in this folder", most = MAX_BYTES >> 20)]
    TooLarge(PathBuf),
    #[error("{0}: cannot read it: {1}. Check its permissions")]
    Unreadable(PathBuf, io::Error),
}

/// The bytes of each file, by its path in an address.
pub struct Site(HashMap<String, Vec<u8>>);

impl Site {
    /// Leaves out links, and files and folders whose names start with a dot.
    pub fn read(root: &Path) -> Result<Self, SiteError> {
        if let Some(missing) = NEEDED.into_iter().find(|name| !root.join(name).is_file()) {
            return Err(SiteError::NotASite(root.into(), missing));
        }
        let (mut files, mut size) = (HashMap::new(), 0);
        let mut waiting = vec![(root.to_owned(), String::new())];
        while let Some((folder, prefix)) = waiting.pop() {
            let entries = fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
            for entry in entries.map_err(|cause| SiteError::Unreadable(folder, cause))? {
                let unreadable = |cause| SiteError::Unreadable(entry.path(), cause);
                let (name, metadata) = (entry.file_name(), entry.metadata().map_err(unreadable)?);
                let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else { continue };
                if metadata.is_dir() {
                    waiting.push((entry.path(), format!("{prefix}/{name}")));
                } else if metadata.is_file() {
                    size += metadata.len();
                    if size > MAX_BYTES {
                        return Err(SiteError::TooLarge(root.into()));
                    }
                    files.insert(format!("{prefix}/{name}"), fs::read(entry.path()).map_err(unreadable)?);
                }
            }
        }
        Ok(Self(files))
    }

    /// The media type and the bytes of the file at the `path` of an address.
    pub fn get(&self, path: &str) -> Option<(&'static str, &[u8])> {
        let mut path = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
        if path.ends_with('/') {
            path += "index.html";
        }
        let media_type = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            Some("json") => "application/json",
            Some("svg") => "image/svg+xml",
            Some("png") => "image/png",
            Some("txt") => "text/plain; charset=utf-8",
            _ => "application/octet-stream",
        };
        Some((media_type, self.0.get(&*path)?))
    }
}
