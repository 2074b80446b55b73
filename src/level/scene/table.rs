//! Reads the keys of a TOML table, and says where and why one is wrong.
//!
//! A key is known because some code asks for it, so there is no second list of keys to keep up to date. Asking never
//! fails: a table remembers its first flaw, and reports it when it is closed.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::form::Form;
use super::values::Kind;
use crate::level::error::{Flaw, quoted};

/// How messages refer to the top table.
const TOP: &str = "the scene";

/// How alike, from 0 to 1, a known key must be to an unknown one to be suggested.
const SUGGESTED_LIKENESS: f64 = 0.7;

/// Is told of each key that is asked for: its dotted path, its form, and whether it is required.
type Listener<'a> = &'a dyn Fn(String, Form, bool);

/// A scene's text, with the start of each line.
pub struct Document<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    listener: Option<Listener<'a>>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str) -> Self {
        let after_newlines = text.match_indices('\n').map(|(offset, _)| offset + 1);
        Self { text, line_starts: [0].into_iter().chain(after_newlines).collect(), listener: None }
    }

    #[cfg(test)]
    pub fn heard_by(self, listener: Listener<'a>) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// Parses the text, and reads its top table with `read`.
    pub fn read<T>(&self, read: impl FnOnce(&mut Table) -> T) -> Result<T, Flaw> {
        let top = DeTable::parse(self.text).map_err(|error| self.syntax_flaw(&error))?;
        let mut table = Table::new(self, top.get_ref(), TOP.to_owned(), 0);
        let value = read(&mut table);
        table.close().map(|()| value)
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    fn syntax_flaw(&self, error: &toml::de::Error) -> Flaw {
        let line = error.span().map(|span| self.line_at(span.start));
        let written = line.and_then(|line| self.text.lines().nth(line - 1)).unwrap_or_default().trim();
        let remedy = if written.contains('\\') {
            "Write a path with forward slashes, or in 'single quotes'."
        } else if written.contains(['“', '”', '‘', '’', '−', '–', '\u{a0}']) {
            "Retype it with plain quotes, hyphens and spaces: a word processor has changed them."
        } else {
            "A scene is TOML: [table] or [[table]] headings, then `key = value` lines, with numbers written like 0.5."
        };
        Flaw { line, ..Flaw::new(format!("{} in {}", error.message().trim(), quoted(written)), remedy) }
    }
}

/// One table of a scene, while it is being read.
pub struct Table<'a> {
    document: &'a Document<'a>,
    entries: &'a DeTable<'a>,
    /// How messages refer to the table.
    title: String,
    offset: usize,
    /// The keys that were asked for, or `None` once unknown keys no longer matter.
    known: Option<Vec<&'static str>>,
    flaw: Option<Flaw>,
}

impl<'a> Table<'a> {
    fn new(document: &'a Document<'a>, entries: &'a DeTable<'a>, title: String, offset: usize) -> Self {
        Self { document, entries, title, offset, known: Some(Vec::new()), flaw: None }
    }

    /// The value of an optional key.
    pub fn get<K: Kind>(&mut self, key: &'static str, kind: K) -> Option<K::Value> {
        self.value(key, kind, false)
    }

    fn value<K: Kind>(&mut self, key: &'static str, kind: K, required: bool) -> Option<K::Value> {
        let value = self.entry(key, || kind.form(), required)?;
        let read = kind.read(value.get_ref());
        if read.is_none() {
            let written = quoted(self.document.text.get(value.span()).unwrap_or_default());
            self.refuse(key, &format!("cannot be {written}"), &format!("Give {}.", kind.form()));
        }
        read
    }

    /// The value of a key that must be there.
    pub fn required<K: Kind<Value: Default>>(&mut self, key: &'static str, kind: K) -> K::Value {
        if !self.entries.contains_key(key) {
            self.refuse(key, "is missing", &format!("Add it, with {}.", kind.form()));
        }
        self.value(key, kind, true).unwrap_or_default()
    }

    /// Reads `[key]`, if it is there.
    pub fn table<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Table) -> T) -> Option<T> {
        let value = self.entry(key, || Form::Table, false)?;
        self.child(key, value, format!("[{}]", self.path_of(key)), read)
    }

    /// Reads each `[[key]]`.
    pub fn tables<T>(&mut self, key: &'static str, mut read: impl FnMut(&mut Table) -> T) -> Vec<T> {
        let Some(value) = self.entry(key, || Form::List(Form::Table.into()), false) else { return Vec::new() };
        let title = format!("[[{}]]", self.path_of(key));
        let Some(items) = value.get_ref().as_array() else {
            self.refuse(key, "is not a list of tables", &format!("Start each one with the line {title}."));
            return Vec::new();
        };
        items.iter().map_while(|item| self.child(key, item, title.clone(), &mut read)).collect()
    }

    /// Records a flaw in a key. `complaint` completes "`key` in [table] …".
    pub fn refuse(&mut self, key: &str, complaint: &str, remedy: &str) {
        let flaw = Flaw::new(format!("`{key}` in {} {complaint}", self.title), remedy).on_line(self.line_of(key));
        self.flaw.get_or_insert(flaw);
    }

    /// Gives up on the keys that have not been read, so that the flaw already recorded is the one reported.
    pub fn abandon(&mut self) {
        self.known = None;
    }

    /// The line of a key or, if it is absent, of the table's heading.
    pub fn line_of(&self, key: &str) -> usize {
        self.document.line_at(self.entries.get(key).map_or(self.offset, |value| value.span().start))
    }

    /// A key with the names of the tables around it, as in `vehicle.seat`.
    fn path_of(&self, key: &str) -> String {
        if self.title == TOP { key.to_owned() } else { format!("{}.{key}", self.title.trim_matches(['[', ']'])) }
    }

    fn entry(
        &mut self,
        key: &'static str,
        form: impl Fn() -> Form,
        required: bool,
    ) -> Option<&'a Spanned<DeValue<'a>>> {
        if let Some(listener) = self.document.listener {
            listener(self.path_of(key), form(), required);
        }
        self.known.iter_mut().for_each(|known| known.push(key));
        self.entries.get(key)
    }

    fn child<T>(
        &mut self,
        key: &str,
        value: &'a Spanned<DeValue<'a>>,
        title: String,
        read: impl FnOnce(&mut Table) -> T,
    ) -> Option<T> {
        let Some(entries) = value.get_ref().as_table() else {
            self.refuse(key, "is not a table", &format!("Start it with the line {title}."));
            return None;
        };
        let mut table = Table::new(self.document, entries, title, value.span().start);
        let read = read(&mut table);
        if let Err(flaw) = table.close() {
            self.flaw.get_or_insert(flaw);
            return None;
        }
        Some(read)
    }

    /// An unknown key is reported first, because a key that seems to be missing is usually misspelt.
    fn close(self) -> Result<(), Flaw> {
        self.unknown_key().or(self.flaw).map_or(Ok(()), Err)
    }

    fn unknown_key(&self) -> Option<Flaw> {
        let known = self.known.as_ref()?;
        let unknown = self.entries.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        let key = unknown.min_by_key(|key| key.span().start)?;
        let flaw = Flaw::new(
            format!("unknown key {} in {}", quoted(key.get_ref()), self.title),
            format!("{}The keys here are: {}.", did_you_mean(key.get_ref(), known), known.join(", ")),
        );
        Some(flaw.on_line(self.document.line_at(key.span().start)))
    }
}

/// A sentence that offers the known name which `name` is most likely a misspelling of, and a space; or nothing.
pub fn did_you_mean(name: &str, known: &[&str]) -> String {
    // No key is this long, and comparing takes the product of the lengths.
    let name: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
    let scored = known.iter().map(|known| (strsim::jaro_winkler(&name, known), known));
    let nearest = scored.filter(|(score, _)| *score > SUGGESTED_LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, name)| format!("Did you mean {}? ", quoted(name))).unwrap_or_default()
}
