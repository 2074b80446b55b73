//! Tells the teams apart in what an instructor has downloaded.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::file_name::Role;
use super::person;
use super::platform::{Platform, Upload, Uploader};
use super::scan::{Content, Entry, LIMITS, Limits, name_of, scan};
use super::stubs::Stubs;
use super::submission::Submission;
use crate::lab::kit::{Kit, KitConfig};
use crate::lab::{LABS, LabError};

/// So many folders or zips with work on the same lab are a class, even if they name no teams.
const PLAINLY_A_CLASS: usize = 3;

/// Finds submissions. Any problem with one is reported with its marks.
pub struct Reader {
    /// The release that grades.
    pub(super) release: String,
    pub(super) stubs: Stubs,
    pub(super) limits: Limits,
}

/// Entries that belong together: those of one folder, zip or file, or those of one uploader.
#[derive(Clone)]
pub(super) struct Bundle<'a> {
    pub name: String,
    pub uploader: Option<Uploader>,
    pub entries: Vec<&'a Entry>,
    /// How many parts of each entry's path lead to the bundle.
    pub depth: usize,
}

impl Reader {
    pub fn of(kit: &Kit) -> Result<Self, LabError> {
        Ok(Self { release: kit.config()?.release, stubs: Stubs::of(kit), limits: LIMITS })
    }

    /// All of `path` as one team's work.
    pub fn one(&self, path: &Path) -> Submission {
        let entries = scan(path, self.limits);
        let bundle = Bundle { name: name_of(path), uploader: None, entries: entries.iter().collect(), depth: 1 };
        Submission::pick(&bundle, self)
    }

    /// One submission for each of `paths`.
    pub(super) fn each(&self, paths: &[PathBuf]) -> Vec<Submission> {
        with_distinct_names(paths.iter().map(|path| (self.one(path), folder_of(path))).collect())
    }

    /// Every team's work in `paths`.
    pub(super) fn class(&self, paths: &[PathBuf]) -> Vec<Submission> {
        let mut by_folder: Vec<(Option<&Path>, Vec<Entry>)> = Vec::new();
        for path in paths {
            let entries = scan(path, self.limits);
            match by_folder.iter_mut().find(|(folder, _)| *folder == path.parent()) {
                Some((_, earlier)) => earlier.extend(entries),
                None => by_folder.push((path.parent(), entries)),
            }
        }
        let mut found: Vec<(Submission, String)> = Vec::new();
        for (folder, entries) in &by_folder {
            let name = name_of(folder.unwrap_or(Path::new("")));
            let all = Bundle { name, uploader: None, entries: entries.iter().collect(), depth: 0 };
            for bundle in self.separate(&all).0 {
                let above = bundle.depth.checked_sub(2).map_or(&all.name, |at| &bundle.entries[0].path[at]);
                let submission = Submission::pick(&bundle, self);
                match found.iter_mut().find(|(earlier, _)| earlier.is_also_uploaded_as(&submission)) {
                    Some((earlier, _)) => earlier.add_uploader_of(submission),
                    None => found.push((submission, above.clone())),
                }
            }
        }
        with_distinct_names(found)
    }

    /// The teams in a folder or zip, which is one team's unless it is plainly more.
    fn split<'a>(&self, whole: Bundle<'a>) -> Vec<Bundle<'a>> {
        let children = whole.children();
        let has_uploads = children.iter().any(|child| child.upload().is_some() && child.is_handed_in());
        let has_kit_folder = children.iter().any(|child| child.name == "src" && child.has_work());
        if has_kit_folder || !has_uploads && children.iter().any(Bundle::is_loose_file) {
            return vec![whole];
        }
        let (teams, is_class_inside) = self.separate(&whole);
        if has_uploads || is_class_inside || self.are_many_teams(&teams) { teams } else { vec![whole] }
    }

    /// The teams in a folder or zip that is taken for a class, and whether one of its folders or zips is a class too.
    fn separate<'a>(&self, class: &Bundle<'a>) -> (Vec<Bundle<'a>>, bool) {
        let children = class.children();
        let is_named = class.depth == 0;
        let is_download = is_named || children.iter().any(|child| child.upload().is_some() && child.is_handed_in());
        let mut uploads: BTreeMap<String, Vec<Bundle>> = BTreeMap::new();
        for child in children.iter().filter(|_| is_download) {
            if let Some(upload) = child.upload() {
                uploads.entry(upload.uploader.label()).or_default().push(child.clone());
            }
        }
        uploads.retain(|_, files| is_one_uploader(files));

        let (mut teams, mut loose, mut is_class_inside) = (Vec::new(), Vec::new(), false);
        for child in children {
            let uploader = child.upload().map(|upload| upload.uploader);
            if let Some(files) = uploader.as_ref().and_then(|uploader| uploads.get_mut(&uploader.label())) {
                let entries: Vec<_> = files.drain(..).flat_map(|file| file.entries).collect();
                if !entries.is_empty() {
                    let name = uploader.as_ref().map(Uploader::label).unwrap_or_default();
                    teams.push(Bundle { name, uploader, entries, depth: class.depth });
                }
            } else if child.is_loose_file() {
                loose.extend(child.entries);
            } else if !child.is_other_file() {
                let inside = self.split(child);
                is_class_inside |= inside.len() > 1 || inside.iter().any(|team| team.uploader.is_some());
                teams.extend(inside);
            }
        }
        match &mut teams[..] {
            _ if loose.is_empty() => {}
            // Such as a `lab.toml` beside one zip.
            [only] if only.depth <= class.depth + 1 => {
                only.entries.extend(loose);
                only.depth = class.depth;
            }
            _ => teams.push(Bundle { entries: loose, ..class.clone() }),
        }
        (teams, is_class_inside)
    }

    fn are_many_teams(&self, bundles: &[Bundle]) -> bool {
        let teams: Vec<_> = bundles.iter().map(Bundle::members).filter(|team| !team.is_empty()).collect();
        if teams.len() > 1 {
            return has_disjoint(&teams);
        }
        LABS.iter().any(|lab| {
            let is_work = |entry: &&Entry| {
                matches!(entry.role(), Some(Role::Code(its)) if its.number == lab.number)
                    && !entry.text().is_some_and(|text| self.stubs.is_untouched(lab, text))
            };
            bundles.iter().filter(|bundle| bundle.entries.iter().any(is_work)).count() >= PLAINLY_A_CLASS
        })
    }
}

/// Whether files that seem to have one uploader do. Students' own names, such as `cs_101_2_ann.zip`, can look like Canvas's.
fn is_one_uploader(files: &[Bundle]) -> bool {
    let mut seen = BTreeMap::new();
    for upload in files.iter().filter_map(Bundle::upload) {
        let Platform::Canvas { file_id } = upload.platform else { return true };
        // A zip and the folder that it was unpacked to share their number.
        let name = upload.own_name.trim_end_matches(".zip");
        if seen.insert(file_id, name).is_some_and(|other| other != name && files.iter().all(|it| !it.is_loose_file())) {
            return false;
        }
    }
    !has_disjoint(&files.iter().filter(|file| !file.is_loose_file()).map(Bundle::members).collect::<Vec<_>>())
}

fn has_disjoint(teams: &[BTreeSet<String>]) -> bool {
    let named = || teams.iter().filter(|team| !team.is_empty());
    named().any(|team| named().any(|other| team.is_disjoint(other)))
}

fn folder_of(path: &Path) -> String {
    name_of(path.parent().unwrap_or(path))
}

/// Where two submissions have the same name, puts the name of its folder before each.
fn with_distinct_names(found: Vec<(Submission, String)>) -> Vec<Submission> {
    let names: Vec<String> = found.iter().map(|(submission, _)| submission.name.clone()).collect();
    let (mut submissions, mut taken) = (Vec::new(), BTreeSet::new());
    for (mut submission, folder) in found {
        if names.iter().filter(|name| **name == submission.name).count() > 1 {
            submission.name = format!("{folder}/{}", submission.name);
        }
        if !taken.insert(submission.name.clone()) {
            submission.name += &format!(" ({})", submissions.len() + 1);
        }
        submissions.push(submission);
    }
    submissions
}

impl<'a> Bundle<'a> {
    /// The folders, zips and files that lie directly in this one.
    fn children(&self) -> Vec<Bundle<'a>> {
        let inside: Vec<&Entry> = self.entries.iter().copied().filter(|it| it.path.len() > self.depth).collect();
        let child = |entries: &[&'a Entry]| Bundle {
            name: entries[0].path[self.depth].clone(),
            uploader: None,
            entries: entries.to_vec(),
            depth: self.depth + 1,
        };
        inside.chunk_by(|a, b| a.path[self.depth] == b.path[self.depth]).map(child).collect()
    }

    fn upload(&self) -> Option<Upload<'_>> {
        Upload::parse(&self.name)
    }

    fn has_work(&self) -> bool {
        self.entries.iter().any(|entry| entry.role().is_some())
    }

    /// Whether something with a platform's name is surely a submission, and not a picture with a date in its name.
    fn is_handed_in(&self) -> bool {
        self.has_work() || self.upload().is_some_and(|upload| upload.platform == Platform::Moodle)
    }

    fn is_loose_file(&self) -> bool {
        self.has_work() && self.entries.iter().all(|entry| entry.path.len() == self.depth)
    }

    fn is_other_file(&self) -> bool {
        self.entries.iter().all(|entry| entry.path.len() == self.depth && matches!(entry.content, Content::Other))
    }

    /// Everyone whom a `lab.toml` in it names.
    fn members(&self) -> BTreeSet<String> {
        let configs = self.entries.iter().filter(|entry| matches!(entry.role(), Some(Role::Config)));
        let configs = configs.filter_map(|entry| KitConfig::parse(entry.text()?.as_bytes()).ok());
        configs.flat_map(|config| config.team).map(|member| person::key_in_any_order(&member)).collect()
    }
}
