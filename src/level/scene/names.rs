//! The names of a scene's bodies, and the places where one body names another.

use std::collections::HashMap;

use super::table::{Table, did_you_mean};
use super::values::Text;
use crate::level::error::{Flaw, quoted};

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
    claimed: HashMap<String, usize>,
    mentions: Vec<Mention>,
    /// For each body that starts on another, the index of that mention.
    carriers: HashMap<String, usize>,
    /// The keys of `carriers`, in the order in which they were read.
    carried: Vec<String>,
}

impl Names {
    /// Reads the table's `name`, which no other table may have.
    pub(super) fn claim(&mut self, table: &mut Table) -> String {
        let name = table.required("name", Text);
        if name.is_empty() {
            table.refuse("name", "is empty", "Give it a name.");
        } else if name == PLAYER {
            table.refuse("name", "is `player`, which is the name of [character]", "Choose another name.");
        } else if let Some(line) = self.claimed.insert(name.clone(), table.line_of("name")) {
            table.refuse("name", &format!("is {}, as on line {line}", quoted(&name)), "Give each body its own name.");
        }
        name
    }

    /// Takes `name` for one of the bodies that a table stands for.
    pub(super) fn claim_for_a_member(&mut self, table: &mut Table, name: &str) {
        if let Some(line) = self.claimed.insert(name.to_owned(), table.line_of("name")) {
            let complaint = format!("makes the name {}, which is also on line {line}", quoted(name));
            table.refuse("name", &complaint, "Give each body its own name.");
        }
    }

    /// Notes that `key` names a body, which must exist.
    pub(super) fn mention(&mut self, table: &Table, key: &'static str, name: &str) {
        self.mentions.push(Mention { key, name: name.to_owned(), line: table.line_of(key) });
    }

    /// Reads `key`: the body that `carried` starts on.
    pub(super) fn carrier(&mut self, table: &mut Table, key: &'static str, carried: &str) -> Option<String> {
        let name = table.get(key, Text)?;
        self.carriers.insert(carried.to_owned(), self.mentions.len());
        self.carried.push(carried.to_owned());
        self.mention(table, key, &name);
        Some(name)
    }

    /// A flaw on the line that says what `carried` starts on. `complaint` completes "`key` is `name`, …".
    pub fn refuse_carrier(&self, carried: &str, complaint: &str, remedy: &str) -> Flaw {
        self.mentions[self.carriers[carried]].refuse(complaint, remedy)
    }

    pub(super) fn count(&self) -> usize {
        self.claimed.len()
    }

    /// Refuses a name that no body has, and bodies that carry each other.
    pub(super) fn check(&self) -> Result<(), Flaw> {
        let is_unknown = |mention: &&Mention| mention.name != PLAYER && !self.claimed.contains_key(&mention.name);
        if let Some(mention) = self.mentions.iter().find(is_unknown) {
            let mut known: Vec<&str> = self.claimed.keys().map(String::as_str).chain([PLAYER]).collect();
            known.sort_unstable();
            let remedy = format!("{}Give the `name` of a body in this scene.", did_you_mean(&mention.name, &known));
            return Err(mention.refuse("but no body has that name", &remedy));
        }
        self.on_a_cycle().map_or(Ok(()), |name| Err(self.refuse_cycle(name)))
    }

    fn carrier_of(&self, name: &str) -> Option<&str> {
        self.carriers.get(name).map(|&mention| self.mentions[mention].name.as_str())
    }

    /// Follows each chain until it ends or joins one that was followed before, so no link is followed twice.
    fn on_a_cycle(&self) -> Option<&str> {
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

    fn refuse_cycle(&self, start: &str) -> Flaw {
        let next = |name: &&str| self.carrier_of(name).filter(|&carrier| carrier != start);
        let mut names: Vec<_> = std::iter::successors(Some(start), next).map(quoted).collect();
        if names.len() > LONGEST_CYCLE_SHOWN {
            names.splice(LONGEST_CYCLE_SHOWN.., ["…".to_owned()]);
        }
        let complaint = format!("which makes a cycle: {} on {}", names.join(" on "), quoted(start));
        self.refuse_carrier(start, &complaint, "Let one of them start on the ground.")
    }
}

impl Mention {
    fn refuse(&self, complaint: &str, remedy: &str) -> Flaw {
        Flaw::new(format!("`{}` is {}, {complaint}", self.key, quoted(&self.name)), remedy).on_line(self.line)
    }
}
