//! The crate's own files, as `build.rs` lists them.

pub const ALL: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// The file at `path`, with LF line ends however it was checked out.
pub fn find(path: &str) -> Option<String> {
    let (_, bytes) = ALL.iter().find(|(name, _)| *name == path)?;
    Some(String::from_utf8_lossy(bytes).replace("\r\n", "\n"))
}

pub fn text(path: &str) -> String {
    find(path).unwrap_or_else(|| panic!("{path} is compiled in"))
}

pub fn table(path: &str) -> toml::Table {
    text(path).parse().expect("the TOML files that are compiled in are valid")
}
