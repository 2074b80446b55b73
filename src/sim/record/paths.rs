//! The paths that are written into a recording or a scene, and the names of new files.

use std::path::{Component, Path, PathBuf};

use crate::level::paths::drive;

/// A path as every system reads it. Windows' `\\?\C:\x` becomes `C:/x`, and `\\?\UNC\server\x` becomes `//server/x`.
pub fn portable(path: &Path) -> String {
    let text = path.to_string_lossy().replace('\\', "/");
    let on_a_drive = text.strip_prefix("//?/").filter(|rest| drive(rest).is_some()).map(String::from);
    let on_a_share = text.strip_prefix("//?/UNC/").map(|rest| format!("//{rest}"));
    on_a_drive.or(on_a_share).unwrap_or(text)
}

/// `path` from the root, with the links in its folder followed where `..` would follow them.
pub fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    // Windows works out `..` from the text alone. It would also turn a mapped drive into its share, which is never read.
    if cfg!(windows) {
        return path;
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_from_the_root_never_becomes_a_relative_one() {
        for (path, written) in [
            (r"C:\levels\a.obj", "C:/levels/a.obj"),
            (r"\\?\C:\levels\a.obj", "C:/levels/a.obj"),
            (r"\\server\levels\a.obj", "//server/levels/a.obj"),
            (r"\\?\UNC\server\levels\a.obj", "//server/levels/a.obj"),
            (r"\\?\Volume{1}\a.obj", "//?/Volume{1}/a.obj"),
            (r"..\levels\a.obj", "../levels/a.obj"),
        ] {
            assert_eq!(portable(Path::new(path)), written);
        }
    }

    #[test]
    #[cfg(windows)]
    fn a_path_keeps_the_drive_that_it_was_given_with() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(absolute(&folder.path().join(r"art\..\a.obj")), folder.path().join("a.obj"));
    }
}
