//! The names of a scene's bodies, and the places where one body names another.

use std::collections::HashMap;

use super::Lines;
use crate::level::error::{ReadError, did_you_mean, quoted};

/// The character's name in traces and scene files.
pub const PLAYER: &str = "player";

/// A message about a cycle lists at most this many of its names.
const LONGEST_CYCLE_SHOWN: usize = 8;

/// A key that names a body.
#[derive(Debug)]
struct Mention {
    key: &'static str,
    name: String,
    line: usize,
}

/// Collects names while the tables are read. A body may name one that comes later, so [`Names::check`] comes last.
#[derive(Debug, Default)]
pub struct Names {
    /// The line on which each name is given.
    defined: HashMap<String, usize>,
    mentions: Vec<Mention>,
    /// For each body that starts on another, the index of that mention.
    carriers: HashMap<String, usize>,
    /// The keys of `carriers`, in the order in which they were read.
    carried: Vec<String>,
}

impl Names {
    /// Defines the `name` of a table, which no other table may have.
    pub(super) fn define(&mut self, lines: &Lines, name: &str) -> Result<(), ReadError> {
        if name.is_empty() {
            Err(lines.error("name", "is empty", "Give it a name."))
        } else if name == PLAYER {
            Err(lines.error("name", "is `player`, which is the name of [character]", "Choose another name."))
        } else if let Some(line) = self.defined.insert(name.to_owned(), lines.of("name")) {
            Err(lines.error("name", format!("is {}, as on line {line}", quoted(name)), "Give each body its own name."))
        } else {
            Ok(())
        }
    }

    /// Defines the name of one member of a crowd.
    pub(super) fn define_member(&mut self, lines: &Lines, name: &str) -> Result<(), ReadError> {
        let Some(line) = self.defined.insert(name.to_owned(), lines.of("name")) else { return Ok(()) };
        let complaint = format!("makes the name {}, which is also on line {line}", quoted(name));
        Err(lines.error("name", complaint, "Give each body its own name."))
    }

    /// Records that `key` names some bodies, which must exist.
    pub(super) fn refer_to<'a>(
        &mut self,
        lines: &Lines,
        key: &'static str,
        names: impl IntoIterator<Item = &'a String>,
    ) {
        self.mentions.extend(names.into_iter().map(|name| Mention { key, name: name.clone(), line: lines.of(key) }));
    }

    /// Records that the body `carried` starts on `carrier`, as `key` says.
    pub(super) fn set_carrier(&mut self, lines: &Lines, key: &'static str, carried: &str, carrier: &str) {
        self.carriers.insert(carried.to_owned(), self.mentions.len());
        self.carried.push(carried.to_owned());
        self.mentions.push(Mention { key, name: carrier.to_owned(), line: lines.of(key) });
    }

    /// An error on the line that says what `carried` starts on. `complaint` completes "`key` is `name`, …".
    pub fn carrier_error(&self, carried: &str, complaint: &str, remedy: &str) -> ReadError {
        self.mentions[self.carriers[carried]].error(complaint, remedy)
    }

    pub(super) fn count(&self) -> usize {
        self.defined.len()
    }

    /// Refuses a name that no body has, and bodies that carry each other.
    pub(super) fn check(&self) -> Result<(), ReadError> {
        let is_unknown = |mention: &&Mention| mention.name != PLAYER && !self.defined.contains_key(&mention.name);
        if let Some(mention) = self.mentions.iter().find(is_unknown) {
            let mut known: Vec<&str> = self.defined.keys().map(String::as_str).chain([PLAYER]).collect();
            known.sort_unstable();
            let remedy = format!("{}Give the `name` of a body in this scene.", did_you_mean(&mention.name, &known));
            return Err(mention.error("but no body has that name", &remedy));
        }
        self.find_cycle().map_or(Ok(()), |name| Err(self.cycle_error(name)))
    }

    fn carrier_of(&self, name: &str) -> Option<&str> {
        self.carriers.get(name).map(|&mention| self.mentions[mention].name.as_str())
    }

    /// A body that is on a cycle. Follows each chain until it ends or joins one that was followed before,
    /// so no link is followed twice.
    fn find_cycle(&self) -> Option<&str> {
        let mut first_seen: HashMap<&str, usize> = HashMap::new();
        for (walk, start) in self.carried.iter().enumerate() {
            for name in std::iter::successors(Some(start.as_str()), |name| self.carrier_of(name)) {
                match first_seen.get(name) {
                    Some(&seen) if seen == walk => return Some(name),
                    Some(_) => break,
                    None => first_seen.insert(name, walk),
                };
            }
        }
        None
    }

    fn cycle_error(&self, start: &str) -> ReadError {
        let next = |name: &&str| self.carrier_of(name).filter(|&carrier| carrier != start);
        let mut names: Vec<_> = std::iter::successors(Some(start), next).map(quoted).collect();
        if names.len() > LONGEST_CYCLE_SHOWN {
            names.splice(LONGEST_CYCLE_SHOWN.., ["…".to_owned()]);
        }
        let complaint = format!("which makes a cycle: {} on {}", names.join(" on "), quoted(start));
        self.carrier_error(start, &complaint, "Let one of them start on the ground.")
    }
}

impl Mention {
    fn error(&self, complaint: &str, remedy: &str) -> ReadError {
        ReadError::new(format!("`{}` is {}, {complaint}", self.key, quoted(&self.name)), remedy).on_line(self.line)
    }
}
