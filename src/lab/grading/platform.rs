//! The names that Canvas and Moodle give to what students upload.

use super::person::{self, is_number};

/// Whoever uploaded a file: a student, or a group of the platform's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Uploader {
    pub name: String,
    /// The platform's number for them. Moodle gives none to its default group.
    pub id: String,
    pub is_late: bool,
}

impl Uploader {
    /// The name of their submission, which stays the same when they upload again.
    pub fn label(&self) -> String {
        [self.name.as_str(), &self.id].join("_").trim_matches('_').to_owned()
    }

    /// Whether `member` is a name or the number of this uploader.
    pub fn is(&self, member: &str) -> bool {
        let keys = person::keys(member);
        let mut names = without_group(&self.name).chain([self.id.as_str()]);
        names.any(|name| keys.contains(&person::key(name)))
    }
}

/// `name`, and what follows each hyphen in it: older Moodles write `Group-Student`.
pub fn without_group(name: &str) -> impl Iterator<Item = &str> {
    [name].into_iter().chain(name.match_indices('-').map(|(at, _)| &name[at + 1..]))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    /// Canvas numbers all files in the order of their upload.
    Canvas {
        file_id: u64,
    },
    Moodle,
}

/// What the name of a file or folder from a platform says.
#[derive(Debug, PartialEq)]
pub struct Upload<'a> {
    pub platform: Platform,
    pub uploader: Uploader,
    /// The name that the student gave to the file. It is empty for a folder.
    pub own_name: &'a str,
}

impl<'a> Upload<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        Self::from_moodle(name).or_else(|| Self::from_canvas(name))
    }

    /// `Full Name_123_assignsubmission_file`, then nothing, `_`, or `_` and the file's name.
    fn from_moodle(name: &'a str) -> Option<Self> {
        let (who, rest) = name.split_once("_assignsubmission_")?;
        let (name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, ""));
        let uploader = Uploader { name: name.to_owned(), id: id.to_owned(), is_late: false };
        Some(Self { platform: Platform::Moodle, uploader, own_name: rest.split_once('_').unwrap_or_default().1 })
    }

    /// `name_123_456_FILE` or `name_LATE_123_456_FILE`. With anonymous grading, `anon_a1B2c` stands for the student.
    fn from_canvas(name: &'a str) -> Option<Self> {
        let words: Vec<&str> = name.split('_').collect();
        (1..words.len()).find_map(|at| {
            let (before, id) = (&words[..at], words[at]);
            let (file_id, own_name) = match words[at + 1..] {
                ["text.html" | "link.html"] => (0, ""),
                // A leading zero is more likely a date's.
                [file_id, _, ..] if !file_id.starts_with('0') => {
                    (file_id.parse().ok()?, name.splitn(at + 3, '_').last()?)
                }
                _ => return None,
            };
            let is_mark = |word: &&str| word.eq_ignore_ascii_case("late");
            let is_late = before.len() > 1 && before.iter().any(is_mark);
            let who = before.iter().copied().filter(|word| !(is_late && is_mark(word))).collect::<Vec<_>>().join("_");
            let is_student = is_number(id) || who == "anon";
            let uploader = Uploader { name: who, id: id.to_owned(), is_late };
            is_student.then_some(Self { platform: Platform::Canvas { file_id }, uploader, own_name })
        })
    }
}
