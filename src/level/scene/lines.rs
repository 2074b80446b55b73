//! Where the keys of a scene are written, so that a check that comes after parsing can name the line.

use std::fmt::Display;
use std::rc::Rc;

use crate::level::error::ReadError;

/// The lines of one table, and of the tables in it.
pub struct Lines {
    /// How messages name the table, as in `[[vehicle.seat]]`.
    title: Rc<str>,
    heading: usize,
    keys: Vec<(&'static str, usize)>,
    tables: Vec<(&'static str, Lines)>,
}

impl Lines {
    pub fn new(title: Rc<str>, heading: usize) -> Self {
        Self { title, heading, keys: Vec::new(), tables: Vec::new() }
    }

    pub fn add_key(&mut self, key: &'static str, line: usize) {
        self.keys.push((key, line));
    }

    pub fn add_table(&mut self, key: &'static str, table: Self) {
        self.tables.push((key, table));
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whether the key is written in the table.
    pub fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|&(name, _)| name == key)
    }

    /// The line of a key or, if the key is left out, of the table's heading.
    pub fn of(&self, key: &str) -> usize {
        self.keys.iter().find(|&&(name, _)| name == key).map_or(self.heading, |&(_, line)| line)
    }

    /// The table `[key]`, or each table `[[key]]` in order.
    pub fn tables(&self, key: &str) -> impl Iterator<Item = &Self> {
        self.tables.iter().filter(move |(name, _)| *name == key).map(|(_, table)| table)
    }

    /// An error on the line of `key`. `complaint` completes "`key` in \[table\] …".
    pub fn error(&self, key: &str, complaint: impl Display, remedy: impl Into<String>) -> ReadError {
        ReadError::new(format!("`{key}` in {} {complaint}", self.title), remedy).on_line(self.of(key))
    }
}
