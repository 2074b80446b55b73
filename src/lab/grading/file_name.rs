//! What a file is for, going by a name that platforms, browsers and file managers may have changed.

use super::person::is_number;
use super::platform::Upload;
use crate::lab::{LABS, Lab};
use crate::level::paths::folded;

/// The name of the zips that `cargo lab submit` writes, before their number.
pub const SUBMISSION_STEM: &str = "submission";

/// What the grader wants a file for.
#[derive(Clone, Copy)]
pub enum Role {
    Code(&'static Lab),
    Answer(&'static Lab),
    Config,
}

/// A name such as `name_1_2_Walk (3).rs`, taken apart and in lower case.
pub struct FileName {
    pub stem: String,
    pub extension: String,
    /// The numbers that were added to tell it from an earlier file, as in `walk-1.rs` and `walk (2).rs`.
    pub numbers: Vec<u32>,
    /// Whether a file manager called it a copy.
    pub is_copy: bool,
}

impl FileName {
    pub fn parse(name: &str) -> Self {
        let name = folded(Upload::parse(name).map_or(name, |upload| upload.own_name));
        // Notepad adds this, and some platforms take no other kind of text.
        let name = name.strip_suffix(".txt").unwrap_or(&name);
        let (mut stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let (mut numbers, mut is_copy) = (Vec::new(), false);
        loop {
            stem = stem.trim_end_matches([' ', '-', '_']);
            let marked = match stem.strip_suffix(')') {
                Some(rest) => rest.rsplit_once('('),
                None => stem.rsplit_once([' ', '-', '_']),
            };
            match marked {
                Some((rest, "copy")) => {
                    is_copy = true;
                    stem = rest;
                }
                Some((rest, number)) if is_number(number) => {
                    numbers.insert(0, number.parse().unwrap_or(u32::MAX));
                    stem = rest;
                }
                _ => return Self { stem: stem.to_owned(), extension: extension.to_owned(), numbers, is_copy },
            }
        }
    }

    pub fn role(&self) -> Option<Role> {
        match self.extension.as_str() {
            "rs" => LABS.iter().find(|lab| lab.module == self.stem).map(Role::Code),
            "md" => LABS.iter().find(|lab| lab.name() == self.stem).map(Role::Answer),
            "toml" if self.stem == "lab" => Some(Role::Config),
            _ => None,
        }
    }

    pub fn is_zip(&self) -> bool {
        self.extension == "zip"
    }

    pub fn is_other_archive(&self) -> bool {
        ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz"].contains(&self.extension.as_str())
    }
}
