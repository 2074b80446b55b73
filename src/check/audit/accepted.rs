//! The file of findings that a level's author has accepted, so that only new ones fail a build.
//!
//! A finding is known by its kind and its place, and not by its number or its words. Those change with the seed.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Vec3;
use serde::Deserialize;
use toml::Spanned;

use super::finding::{Finding, Kind};
use super::wording::place;
use crate::level::{LoadError, text};

/// The version of the file.
const FORMAT: u32 = 1;

/// A finding is the one that was accepted if their boxes are within this many of the character's radii: 1 m for the
/// built-in figure.
const NEAR: f32 = 10.0 / 3.0;

/// It is new all the same if its box has grown to more than twice the length and this many radii.
const GROWTH: f32 = 10.0;

const HEADER: &str =
    "# Findings of `surefoot audit` that are accepted. To withdraw one, delete its table.\nformat = 1\n";

const EXAMPLE: &str =
    "Each entry is a [[finding]] with a `kind` such as \"hole\", and a `position` such as [1.5, 0, -2].";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tables {
    format: Option<u32>,
    #[serde(default)]
    finding: Vec<Spanned<Table>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    kind: Kind,
    position: [f32; 3],
    min: Option<[f32; 3]>,
    max: Option<[f32; 3]>,
    #[serde(default)]
    note: String,
}

/// One accepted finding.
#[derive(Clone, Debug)]
pub struct Entry {
    pub kind: Kind,
    pub position: Vec3,
    /// Why it is accepted, in the author's words.
    pub note: String,
    /// Counted from 1.
    pub line: usize,
    /// An entry that was typed by hand may have none, and then accepts a finding of any size.
    bounds: Option<Aabb>,
}

impl Entry {
    fn accepts(&self, finding: &Finding, radius: f32) -> bool {
        let bounds = self.bounds.unwrap_or(Aabb::new(self.position, self.position));
        let has_grown =
            |then: Aabb| finding.bounds.extents().length() > 2.0 * then.extents().length() + GROWTH * radius;
        self.kind == finding.kind
            && bounds.loosened(NEAR * radius).intersects(&finding.bounds)
            && !self.bounds.is_some_and(has_grown)
    }
}

/// How the findings of an audit compare with those that are accepted.
#[derive(Default)]
pub struct Comparison {
    /// For each finding, the entry that accepts it.
    pub accepted: Vec<Option<Entry>>,
    /// The entries that match no finding.
    pub gone: Vec<Entry>,
}

impl Comparison {
    /// `radius` is the character's.
    pub fn new(entries: &[Entry], findings: &[Finding], radius: f32) -> Self {
        let mut accepted = vec![None; findings.len()];
        let mut gone = Vec::new();
        for entry in entries {
            let matches: Vec<usize> =
                (0..findings.len()).filter(|&index| entry.accepts(&findings[index], radius)).collect();
            // With another seed, a long fence may come out as two findings. But a hole or a trap is always one, so a
            // second one beside it is new.
            let middle = entry.bounds.map_or(entry.position, |bounds| bounds.center());
            let distance = |index: &usize| findings[*index].bounds.center().distance(middle);
            let nearest = matches.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let is_whole = matches!(entry.kind, Kind::Hole | Kind::Trap);
            for index in matches.into_iter().filter(|&index| !is_whole || Some(index) == nearest) {
                accepted[index].get_or_insert_with(|| entry.clone());
            }
            gone.extend(nearest.is_none().then(|| entry.clone()));
        }
        Self { accepted, gone }
    }

    pub fn count_new(&self) -> usize {
        self.accepted.iter().filter(|entry| entry.is_none()).count()
    }
}

pub struct AcceptedFile {
    pub path: PathBuf,
    pub entries: Vec<Entry>,
    bytes: Vec<u8>,
}

impl AcceptedFile {
    /// Reads the file. If it `is_to_grow`, it need not exist yet, and must be one that entries can be added to.
    pub fn read(path: &Path, is_to_grow: bool) -> Result<Self, LoadError> {
        let bytes = match fs::read(path) {
            Ok(bytes) => bytes,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && is_to_grow => Vec::new(),
            Err(cause) => {
                let remedy = "Check the name. To start a new file with today's findings, add --accept-new.";
                return Err(error(path, None, format!("cannot read it: {cause}"), remedy));
            }
        };
        let file = Self { path: path.into(), entries: parse(path, &bytes)?, bytes };
        if is_to_grow
            && parse(path, &[&file.bytes, &b"\n[[finding]]\nkind = 'hole'\nposition = [0, 0, 0]\n"[..]].concat())
                .is_err()
        {
            let remedy = "Save it as UTF-8, with each entry under a [[finding]] line of its own.";
            return Err(error(path, None, "entries cannot be added at its end".into(), remedy));
        }
        Ok(file)
    }

    /// Adds `findings` at the end of the file, and leaves every byte that is there as it is.
    pub fn append<'a>(&mut self, findings: impl Iterator<Item = &'a Finding>) -> Result<(), LoadError> {
        let mut addition = String::from(if self.bytes.is_empty() { HEADER } else { "" });
        for Finding { kind, at, bounds, advice, .. } in findings {
            let [at, min, max] = [*at, bounds.mins, bounds.maxs].map(|point| place(point, ", "));
            addition += &format!(
                "\n# {}\n[[finding]]\nkind = \"{kind}\"\nposition = [{at}]\nmin = [{min}]\nmax = [{max}]\nnote = \"\"\n",
                advice.detail
            );
        }
        if self.bytes.windows(2).any(|pair| pair == b"\r\n") {
            addition = addition.replace('\n', "\r\n");
        }
        let written = OpenOptions::new().append(true).create(true).open(&self.path).and_then(|mut file| {
            let length = file.metadata()?.len();
            // Half an entry, on a full disk, would make the whole file unreadable.
            file.write_all(addition.as_bytes()).inspect_err(|_| drop(file.set_len(length)))
        });
        let remedy = "Choose a file in a folder that exists, has room, and that you may write to.";
        written.map_err(|cause| error(&self.path, None, format!("cannot write it: {cause}"), remedy))?;
        *self = Self::read(&self.path, false)?;
        Ok(())
    }
}

fn error(path: &Path, line: Option<usize>, cause: String, remedy: &str) -> LoadError {
    LoadError { file: path.into(), line, cause, remedy: remedy.into() }
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Vec<Entry>, LoadError> {
    let text = text::with_plain_spaces(text::decode(bytes));
    let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let tables: Tables = toml::from_str(&text).map_err(|cause| {
        let words = cause.message().trim().replace(char::is_control, " ");
        error(path, cause.span().map(|span| line_at(span.start)), words, EXAMPLE)
    })?;
    if let Some(format) = tables.format.filter(|&format| format != FORMAT) {
        let cause = format!("it is of format {format}, and this version of surefoot reads format {FORMAT}");
        return Err(error(path, None, cause, "Update surefoot."));
    }
    let entry = |table: Spanned<Table>| {
        let line = line_at(table.span().start);
        let Table { kind, position, min, max, note } = table.into_inner();
        let points = [Some(position), min, max].into_iter().flatten().map(Vec3::from);
        if !points.clone().all(|point| point.is_finite()) {
            return Err(error(path, Some(line), "a coordinate of this entry is not a finite number".into(), EXAMPLE));
        }
        let bounds = min.or(max).map(|_| Aabb::from_points(points));
        Ok(Entry { kind, position: position.into(), note, line, bounds })
    };
    tables.finding.into_iter().map(entry).collect()
}
