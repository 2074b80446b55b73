//! A kit on disk: its `lab.toml`, the student's files, and what its commands remember between runs.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::dice::digest;
use super::{Lab, LabError};
use crate::level::text;

/// The file that marks the root of a kit.
pub const CARD: &str = "lab.toml";

/// The version of a kit's layout, of its `lab.toml`, and of the files in its `.lab` folder.
pub const FORMAT: u32 = 1;

/// What a kit's `lab.toml` says.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Card {
    pub format: u32,
    /// The version of surefoot that made the kit.
    pub release: String,
    pub team: Vec<String>,
}

impl Card {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = text::decode(bytes);
        let mut card: Self = toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            format!("line {}: {}", before.matches('\n').count() + 1, error.message().trim())
        })?;
        card.team.retain(|member| !member.trim().is_empty());
        Ok(card)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Kit {
    pub root: PathBuf,
    /// Where cargo builds it, if not where cargo would by itself.
    pub target: Option<PathBuf>,
}

impl Kit {
    pub fn at(root: &Path) -> Self {
        // Cargo is started in the kit's root, where a relative path would mean something else.
        let target = env::var_os("CARGO_TARGET_DIR").and_then(|folder| std::path::absolute(folder).ok());
        Self { root: root.to_owned(), target }
    }

    /// The kit that cargo is running, or else the one that the working directory is in.
    pub fn find() -> Result<Self, LabError> {
        let here = env::current_dir()?;
        let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let root = package.as_deref().into_iter().chain(here.ancestors()).find(|folder| folder.join(CARD).is_file());
        root.map(Self::at).ok_or_else(|| {
            let remedy = "Go into the kit's folder first. `surefoot lab new FOLDER` makes a kit";
            LabError::file(&here, format!("there is no {CARD} here or above, so this is not a kit"), remedy)
        })
    }

    pub fn card(&self) -> Result<Card, LabError> {
        let path = self.root.join(CARD);
        let card = fs::read(&path).map_err(|cause| cause.to_string()).and_then(|bytes| Card::parse(&bytes));
        card.map_err(|cause| LabError::file(&path, cause, r#"Names go in quotes: team = ["First name", "Second"]"#))
    }

    /// Tells this kit's present version of a lab's file from any other.
    pub fn stamp(&self, lab: &Lab) -> Result<String, LabError> {
        let path = self.root.join(lab.file());
        let remedy = "Put it back, or take a new one from a fresh kit";
        let source = fs::read(&path).map_err(|cause| LabError::file(&path, cause, remedy))?;
        Ok(format!("{:016x}", digest([self.root.as_os_str().as_encoded_bytes(), &source])))
    }

    /// What was remembered under `name`. What is lost or damaged is simply worked out again.
    pub fn recall<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.memory(name)).ok()?).ok()
    }

    pub fn remember(&self, name: &str, value: &impl Serialize) -> Result<(), LabError> {
        let path = self.memory(name);
        let write = || -> io::Result<()> {
            fs::create_dir_all(self.root.join(".lab"))?;
            fs::write(&path, serde_json::to_vec(value)?)
        };
        write().map_err(|cause| LabError::unwritable(&path, cause))
    }

    fn memory(&self, name: &str) -> PathBuf {
        self.root.join(".lab").join(format!("{name}.v{FORMAT}.json"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_survives_however_an_editor_saves_the_card() {
        let card = "format = 1\r\nteam = [\"Zoë\"]\r\n";
        let utf8 = format!("\u{feff}{card}");
        let utf16 = utf8.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows_1252 = card.chars().map(|letter| letter as u8).collect();
        for bytes in [utf8.into_bytes(), utf16, windows_1252] {
            assert_eq!(Card::parse(&bytes).unwrap().team, ["Zoë"]);
        }
    }
}
