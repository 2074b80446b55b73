//! Picks the version of a file that counts, where a team has handed in several.

use super::class::Bundle;
use super::file_name::{FileName, Role, SUBMISSION_STEM};
use super::platform::{Platform, Upload};
use super::scan::{Content, Entry};

impl<'a> Bundle<'a> {
    pub fn files(&self, has_role: impl Fn(Role) -> bool) -> Vec<&'a Entry> {
        self.entries.iter().copied().filter(|entry| entry.role().is_some_and(&has_role)).collect()
    }

    pub fn path_of(&self, entry: &Entry) -> String {
        match entry.path.get(self.depth..) {
            Some(path @ [_, ..]) => path.join("/"),
            _ => "it".to_owned(),
        }
    }

    /// The text of the one among `files` that counts, or why none can. A kit has that file at `kit_path`.
    pub fn choose(
        &self,
        files: Vec<&Entry>,
        kit_path: &str,
        is_blank: &dyn Fn(&str) -> bool,
        notes: &mut Vec<String>,
    ) -> Option<Result<String, String>> {
        let (blank, edited): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| it.text().is_some_and(is_blank));
        let rank = |file: &Entry| self.rank(file, kit_path);
        let Some(best) = edited.iter().map(|file| rank(file)).min() else {
            return blank.into_iter().min_by_key(|file| rank(file)).map(|file| self.text_of(file));
        };
        let rivals: Vec<&Entry> = edited.iter().copied().filter(|file| rank(file) == best).collect();
        let latest = rivals.iter().copied().reduce(|a, b| if self.is_later(b, a) { b } else { a })?;
        let differs = |other: &Entry| match (latest.text(), other.text()) {
            (Some(text), Some(other)) => !text.trim_end().lines().eq(other.trim_end().lines()),
            _ => !std::ptr::eq(latest, other),
        };
        if let Some(rival) = rivals.iter().find(|rival| differs(rival) && !self.is_later(latest, rival)) {
            let both = format!("{} and {}", self.path_of(latest), self.path_of(rival));
            return Some(Err(format!("it holds both {both}, which differ. Grade each kit by itself")));
        }
        if let Some(other) = edited.iter().find(|other| differs(other)) {
            notes.push(format!("{} was taken, and not {}", self.path_of(latest), self.path_of(other)));
        }
        Some(self.text_of(latest))
    }

    fn text_of(&self, file: &Entry) -> Result<String, String> {
        match &file.content {
            Content::Wanted(_, text) => text.clone().map_err(|cause| format!("{} {cause}", self.path_of(file))),
            _ => Err(format!("{} is not a file", self.path_of(file))),
        }
    }

    /// The file with the lowest rank counts: Canvas's last upload, in the fewest zips, where a kit has it, and no copy.
    fn rank(&self, file: &Entry, kit_path: &str) -> (u64, usize, bool, bool) {
        let upload = file.path.get(self.depth).filter(|_| self.uploader.is_some()).and_then(|it| Upload::parse(it));
        let age = match upload.map(|upload| upload.platform) {
            Some(Platform::Canvas { file_id }) => u64::MAX - file_id,
            _ => u64::MAX,
        };
        let names: Vec<FileName> = file.path.iter().map(|part| FileName::parse(part)).collect();
        let zips = names.iter().filter(|name| name.is_zip()).count();
        // A `lab.toml` has no folder to tell it by, and one with a number is a later upload.
        let is_astray = kit_path.contains('/') && !is_at(file, kit_path);
        (age, zips, is_astray, names.last().is_some_and(|name| name.is_copy))
    }

    /// Whether the numbers in the names of two files, or of their zips, say that `file` came after `other`.
    fn is_later(&self, file: &Entry, other: &Entry) -> bool {
        let Some(at) = file.path.iter().zip(&other.path).position(|(a, b)| a != b) else { return false };
        let (name, earlier) = (FileName::parse(&file.path[at]), FileName::parse(&other.path[at]));
        // `team-1.zip` and `team-2.zip` may be two teams'.
        let is_numbered_zip = self.uploader.is_some() || name.stem == SUBMISSION_STEM || file.path[at].contains('(');
        let is_version = at + 1 == file.path.len() || name.is_zip() && is_numbered_zip;
        is_version && name.stem == earlier.stem && name.numbers > earlier.numbers
    }
}

/// Whether `file` is where a kit has it.
pub fn is_at(file: &Entry, kit_path: &str) -> bool {
    file.path.ends_with(&kit_path.split('/').map(String::from).collect::<Vec<_>>())
}
