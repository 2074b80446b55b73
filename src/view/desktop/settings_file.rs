//! The file that the user's preferences are kept in.

use std::path::PathBuf;
use std::{fs, io};

use etcetera::BaseStrategy;

use crate::view::preferences::Store;

pub struct SettingsFile(PathBuf);

impl SettingsFile {
    /// `None` for a user who has no home folder.
    pub fn of_user() -> Option<Self> {
        Some(Self(etcetera::choose_base_strategy().ok()?.config_dir().join("surefoot").join("settings.toml")))
    }
}

impl Store for SettingsFile {
    fn place(&self) -> String {
        self.0.display().to_string()
    }

    fn read(&self) -> io::Result<String> {
        match fs::read_to_string(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            read => read,
        }
    }

    fn write(&self, text: &str) -> io::Result<()> {
        // A link stays a link, and a full disk leaves the old file whole.
        let path = self.0.canonicalize().unwrap_or_else(|_| self.0.clone());
        let draft = path.with_extension(format!("{}.new", std::process::id()));
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&draft, text).and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| _ = fs::remove_file(&draft))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_its_folder_are_made_by_the_first_write_and_nothing_else_is_left() {
        let home = tempfile::tempdir().unwrap();
        let file = SettingsFile(home.path().join("surefoot/settings.toml"));
        assert_eq!(file.read().unwrap(), "");
        for text in ["first", "second"] {
            file.write(text).unwrap();
            assert_eq!(file.read().unwrap(), text);
        }
        assert_eq!(fs::read_dir(home.path().join("surefoot")).unwrap().count(), 1);
    }
}
