//! One team's work. Where it has several versions of a file, this picks the one that counts.

use std::collections::BTreeMap;

use super::class::{Bundle, Reader};
use super::file_name::{FileName, Role, SUBMISSION_STEM};
use super::person;
use super::platform::{Platform, Upload, Uploader};
use super::scan::{Content, Entry};
use crate::lab::kit::report::printable;
use crate::lab::kit::{CONFIG_FILE, FORMAT, KitConfig, LABS_OF_FORMAT_1, answers};
use crate::lab::{LABS, Lab};

const MAX_MEMBERS: usize = 20;

/// How many of the things that cannot be read are named.
const MAX_UNREADABLE: usize = 3;

/// How many characters of an answer to a closing question are kept.
const MAX_ANSWER: usize = 20_000;

#[derive(Default)]
pub struct Submission {
    pub name: String,
    pub team: Vec<String>,
    /// Who uploaded it, if it came from a platform. There are several if each member uploaded the same work.
    pub(super) uploaders: Vec<Uploader>,
    /// What the instructor should know about the submission.
    pub notes: Vec<String>,
    /// How many labs its kit has.
    pub labs_in_kit: usize,
    /// By the lab's number: the text of its file, or why there is none to grade.
    sources: BTreeMap<usize, Result<String, String>>,
    answers: BTreeMap<usize, String>,
}

impl Submission {
    pub(super) fn pick(bundle: &Bundle, reader: &Reader) -> Self {
        let uploaders = Vec::from_iter(bundle.uploader.clone());
        let mut submission = Self { name: bundle.name.clone(), uploaders, ..Self::default() };
        if bundle.uploader.as_ref().is_some_and(|uploader| uploader.is_late) {
            submission.notes.push("Canvas marks it as late".to_owned());
        }
        let format = submission.take_config(bundle, &reader.release);
        let has_later_file = |is_wanted: fn(&Entry, &Lab) -> bool| {
            let is_later = |it: &&Entry| matches!(it.role(), Some(Role::Code(lab)) if lab.number > LABS_OF_FORMAT_1 && is_wanted(it, lab));
            bundle.entries.iter().any(is_later)
        };
        let is_newer_kit = match format {
            Some(2..) => true,
            // A student may have copied the old `lab.toml`, with its names, into a new kit.
            Some(1) => has_later_file(|entry, lab| is_at(entry, &lab.file())),
            _ => has_later_file(|_, _| true),
        };
        submission.labs_in_kit = if is_newer_kit { LABS.len() } else { LABS_OF_FORMAT_1 };

        let unreadable = bundle.entries.iter().filter_map(|entry| match &entry.content {
            Content::Unreadable(cause) => Some(format!("{} cannot be read: {cause}", bundle.path_of(entry))),
            _ => None,
        });
        let unreadable: Vec<String> = unreadable.take(MAX_UNREADABLE).collect();
        let has_code = bundle.entries.iter().any(|entry| matches!(entry.role(), Some(Role::Code(_))));
        for lab in LABS {
            let missing = || match unreadable.first() {
                Some(reason) if !has_code => Err(reason.clone()),
                _ => Err(format!("there is no {} in it", lab.file())),
            };
            let is_blank = |text: &str| text.trim().is_empty() || reader.stubs.is_untouched(lab, text);
            let files = bundle.files(|role| matches!(role, Role::Code(its) if its.number == lab.number));
            let source = bundle.choose(files, &lab.file(), &is_blank, &mut submission.notes).unwrap_or_else(missing);
            submission.sources.insert(lab.number, source);
            submission.take_answer(bundle, lab);
        }
        if has_code {
            submission.notes.extend(unreadable);
        }
        submission
    }

    /// Takes the team from `lab.toml`, and returns the kit's format.
    fn take_config(&mut self, bundle: &Bundle, release: &str) -> Option<u32> {
        let mut files = bundle.files(|role| matches!(role, Role::Config));
        let team_in = |text: &str| KitConfig::parse(text.as_bytes()).map(|config| config.team).ok();
        // Files that name the same team do not contradict each other.
        files.sort_by_key(|file| file.path.len());
        files.dedup_by_key(|file| file.text().and_then(team_in));
        let is_blank = |text: &str| team_in(text).is_some_and(|team| team.is_empty());
        let text = bundle.choose(files, CONFIG_FILE, &is_blank, &mut self.notes)?;
        let parse = |text: String| {
            KitConfig::parse(text.as_bytes()).map_err(|cause| format!("{CONFIG_FILE} is damaged: {cause}"))
        };
        let config = match text.and_then(parse) {
            Ok(config) => config,
            Err(cause) => {
                self.notes.push(format!("the team is not known, as {cause}"));
                return None;
            }
        };
        let KitConfig { release: made_by, format, mut team } = config;
        if !["", release].contains(&made_by.as_str()) || format > FORMAT {
            self.notes.push(format!("the kit is from release {made_by} (format {format}), and this is {release}"));
        }
        if team.len() > MAX_MEMBERS {
            self.notes.push(format!("only the first {MAX_MEMBERS} of its {} members are listed", team.len()));
            team.truncate(MAX_MEMBERS);
        }
        for member in team {
            if !self.team.contains(&member) {
                self.team.push(member);
            }
        }
        Some(format)
    }

    fn take_answer(&mut self, bundle: &Bundle, lab: &Lab) {
        let files = bundle.files(|role| matches!(role, Role::Answer(its) if its.number == lab.number));
        let is_blank = |text: &str| answers::written(text).is_empty();
        match bundle.choose(files, &answers::file(lab), &is_blank, &mut self.notes) {
            Some(Ok(text)) if !is_blank(&text) => {
                let mut answer = printable(&answers::written(&text).replace('\t', " "));
                if let Some((end, _)) = answer.char_indices().nth(MAX_ANSWER) {
                    answer.replace_range(end.., " [The rest is in the submission.]");
                }
                self.answers.insert(lab.number, answer);
            }
            Some(Err(reason)) => self.notes.push(format!("no answer was taken, as {reason}")),
            _ => {}
        }
    }

    /// The text of the lab's file, or why there is none to grade.
    pub fn source(&self, lab: &Lab) -> Result<&str, String> {
        let source = self.sources.get(&lab.number).ok_or_else(|| format!("there is no {} in it", lab.file()))?;
        source.as_deref().map_err(String::clone)
    }

    /// The answer to the lab's closing question.
    pub fn answer(&self, lab: &Lab) -> Option<&str> {
        self.answers.get(&lab.number).map(String::as_str)
    }

    /// Whom the marks go to. Without a team, that is the uploader, or else the submission's own name.
    pub(super) fn members(&self) -> Vec<&str> {
        match (&self.team[..], self.uploaders.first()) {
            ([], Some(uploader)) if !uploader.name.is_empty() && uploader.name != "anon" => vec![&uploader.name],
            ([], _) => vec![&self.name],
            (team, _) => team.iter().map(String::as_str).collect(),
        }
    }

    /// The platform's number for `member`, which is known only for one who uploaded the work.
    pub(super) fn student_id(&self, member: &str) -> Option<&str> {
        let is_alone = self.team.len() <= 1;
        self.uploaders.iter().find(|uploader| is_alone || uploader.is(member)).map(|uploader| uploader.id.as_str())
    }

    /// Whether `other` is the same work, from another member of the same team.
    pub(super) fn is_also_uploaded_as(&self, other: &Self) -> bool {
        let place = |uploader: &Uploader| self.team.iter().position(|member| uploader.is(member));
        let keys = |team: &[String]| team.iter().map(|member| person::key(member)).collect::<Vec<_>>();
        let (Some(first), Some(second)) = (self.uploaders.first(), other.uploaders.first()) else { return false };
        self.sources == other.sources
            && self.answers == other.answers
            && keys(&self.team) == keys(&other.team)
            && first.is_late == second.is_late
            && self.uploaders.iter().all(|uploader| place(uploader).is_some() && place(uploader) != place(second))
            && place(second).is_some()
    }

    pub(super) fn add_uploader_of(&mut self, other: Self) {
        self.uploaders.extend(other.uploaders);
    }
}

impl<'a> Bundle<'a> {
    fn files(&self, has_role: impl Fn(Role) -> bool) -> Vec<&'a Entry> {
        self.entries.iter().copied().filter(|entry| entry.role().is_some_and(&has_role)).collect()
    }

    fn path_of(&self, entry: &Entry) -> String {
        match entry.path.get(self.depth..) {
            Some(path @ [_, ..]) => path.join("/"),
            _ => "it".to_owned(),
        }
    }

    /// The text of the one among `files` that counts, or why none can. A kit has that file at `kit_path`.
    fn choose(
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

fn is_at(file: &Entry, kit_path: &str) -> bool {
    file.path.ends_with(&kit_path.split('/').map(String::from).collect::<Vec<_>>())
}
