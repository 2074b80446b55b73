//! The paths that are written into a recording or a scene, and the names of new files.

use std::path::{Component, Path, PathBuf};

/// A path as every system reads it.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().trim_start_matches(r"\\?\").replace('\\', "/")
}

/// `path` from the root, with the links in its folder followed, as `..` would follow them.
pub fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = path.parent().and_then(|folder| folder.canonicalize().ok()).zip(path.file_name());
    real.map(|(folder, name)| folder.join(name)).unwrap_or(path)
}

/// The way to `path` from the folder that holds `file`.
pub fn relative(path: &Path, file: &Path) -> PathBuf {
    let (path, folder) = (absolute(path), absolute(file).with_file_name(""));
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path;
    }
    folder.components().skip(shared).map(|_| Component::ParentDir).chain(path.components().skip(shared)).collect()
}

/// `wanted` if nothing is there, and otherwise the first of `name-2.ext`, `name-3.ext` and so on that is free.
pub(crate) fn unused_path(wanted: &Path) -> PathBuf {
    let numbered = (2_u64..).map(|number| {
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        name.extend(wanted.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
        wanted.with_file_name(name)
    });
    let mut candidates = std::iter::once(wanted.to_owned()).chain(numbered);
    candidates.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
