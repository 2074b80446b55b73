//! A kit: how one is written, and how checks run on the student's code in it.
//!
//! This file is a kit on disk: its `lab.toml`, the student's files, and the state that its commands keep between runs.

pub(super) mod answers;
pub(super) mod archive;
pub(super) mod code;
pub(super) mod compile;
pub(super) mod dispatch;
pub(super) mod ghosts;
pub(super) mod guard;
pub(super) mod hints;
#[cfg(feature = "cli")]
pub(crate) mod make;
mod memory;
pub mod proof;
pub(super) mod report;
pub(super) mod rng;
pub mod runner;
pub(super) mod subprocess;
pub(super) mod transcript;
pub(super) mod trial;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::lab::{Lab, LabError};
use crate::level::text;
use report::Report;
use rng::fnv_hash;

/// The file that marks the root of a kit.
pub const CONFIG_FILE: &str = "lab.toml";

/// The version of a kit's layout, of its `lab.toml`, and of the files in its `.lab` folder.
pub const FORMAT: u32 = 2;

/// How many labs a kit of format 1 has.
pub const LABS_OF_FORMAT_1: usize = 6;

/// Where a kit keeps a lab's file as it is before any work. Grading looks for no work in `engine`.
pub fn stub_file(lab: &Lab) -> String {
    format!("engine/stubs/{}.rs", lab.name())
}

/// What a kit's `lab.toml` says.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct KitConfig {
    pub format: u32,
    /// The version of surefoot that made the kit.
    pub release: String,
    pub team: Vec<String>,
}

impl KitConfig {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = text::decode(bytes);
        let mut config: Self = toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            format!("line {}: {}", before.matches('\n').count() + 1, error.message().trim())
        })?;
        config.team.retain(|member| !member.trim().is_empty());
        Ok(config)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Kit {
    pub root: PathBuf,
    /// The build folder, if it is not cargo's default.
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
        let root =
            package.as_deref().into_iter().chain(here.ancestors()).find(|folder| folder.join(CONFIG_FILE).is_file());
        root.map(Self::at).ok_or_else(|| {
            let remedy = "Go into the kit's folder first. `surefoot lab new FOLDER` makes a kit";
            LabError::file(&here, format!("there is no {CONFIG_FILE} here or above, so this is not a kit"), remedy)
        })
    }

    pub fn config(&self) -> Result<KitConfig, LabError> {
        let path = self.root.join(CONFIG_FILE);
        let config = fs::read(&path).map_err(|cause| cause.to_string()).and_then(|bytes| KitConfig::parse(&bytes));
        config.map_err(|cause| LabError::file(&path, cause, r#"Names go in quotes: team = ["First name", "Second"]"#))
    }

    /// A hash of the lab's file and of this kit's location, which identifies the code that a program was built from.
    pub fn stamp(&self, lab: &Lab) -> Result<String, LabError> {
        let path = self.root.join(lab.file());
        let remedy = "Put it back, or get a new one with `cargo lab reset` and the lab's number";
        let source = fs::read(&path).map_err(|cause| LabError::file(&path, cause, remedy))?;
        Ok(format!("{:016x}", fnv_hash([self.root.as_os_str().as_encoded_bytes(), &source])))
    }

    /// The results of the last run of a lab's checks, if its file has not changed since.
    pub fn last_report(&self, lab: &Lab) -> Option<Report> {
        let stamp = self.stamp(lab).ok()?;
        self.load_state::<Report>(&lab.name()).filter(|report| report.stamp == stamp)
    }

    /// The state that was saved under `name`. State that is missing or damaged is computed again.
    pub fn load_state<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.state_file(name)).ok()?).ok()
    }

    pub fn save_state(&self, name: &str, value: &impl Serialize) -> Result<(), LabError> {
        let path = self.state_file(name);
        let write = || -> io::Result<()> {
            fs::create_dir_all(self.root.join(".lab"))?;
            fs::write(&path, serde_json::to_vec(value)?)
        };
        write().map_err(|cause| LabError::unwritable(&path, cause))
    }

    fn state_file(&self, name: &str) -> PathBuf {
        self.root.join(".lab").join(format!("{name}.v{FORMAT}.json"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_survives_however_an_editor_saves_the_file() {
        let config = "format = 1\r\nteam = [\"Zoë\"]\r\n";
        let utf8 = format!("\u{feff}{config}");
        let utf16 = utf8.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows_1252 = config.chars().map(|letter| letter as u8).collect();
        for bytes in [utf8.into_bytes(), utf16, windows_1252] {
            assert_eq!(KitConfig::parse(&bytes).unwrap().team, ["Zoë"]);
        }
    }
}
