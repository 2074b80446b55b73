//! Checks a scene against its schema before serde reads it.
//!
//! serde's own errors name neither the table nor the range, and inside `#[serde(flatten)]` they lose the line as well.

use std::rc::Rc;

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::FORMAT;
use super::lines::Lines;
use super::schema::SCHEMA;
use super::values::{Range, parse_colour};
use crate::level::choice::{choose, one_of};
use crate::level::error::{ReadError, did_you_mean, quoted};

/// Parses a scene, keeps the top keys that are `wanted`, and checks each key by itself. Also returns the line of each
/// key, for the checks that follow.
pub fn parse(text: &str, wanted: fn(&str) -> bool) -> Result<(Spanned<DeTable<'_>>, Lines), ReadError> {
    let after_newlines = text.match_indices('\n').map(|(offset, _)| offset + 1);
    let validator = Validator { text, line_starts: [0].into_iter().chain(after_newlines).collect() };
    let mut top = DeTable::parse(text).map_err(|error| validator.syntax_error(&error))?;
    validator.check_format(top.get_ref())?;
    *top.get_mut() = std::mem::take(top.get_mut()).into_iter().filter(|(key, _)| wanted(key.get_ref())).collect();
    let lines = validator.check_table(top.get_mut(), &SCHEMA, "", Lines::new("the scene".into(), 1))?;
    Ok((top, lines))
}

struct Validator<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
}

impl Validator<'_> {
    fn line_of<T>(&self, item: &Spanned<T>) -> usize {
        self.line_at(item.span().start)
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    fn syntax_error(&self, error: &toml::de::Error) -> ReadError {
        let line = error.span().map(|span| self.line_at(span.start));
        let written = line.and_then(|line| self.text.lines().nth(line - 1)).unwrap_or_default().trim();
        let remedy = if written.contains('\\') {
            "Write a path with forward slashes, or in 'single quotes'."
        } else if written.contains(['“', '”', '‘', '’', '−', '–', '\u{a0}']) {
            "Retype it with plain quotes, hyphens and spaces: a word processor has changed them."
        } else {
            "A scene is TOML: [table] or [[table]] headings, then `key = value` lines, with numbers written like 0.5."
        };
        ReadError { line, ..ReadError::new(format!("{} in {}", error.message().trim(), quoted(written)), remedy) }
    }

    /// A newer format is reported before the keys that it has added.
    fn check_format(&self, top: &DeTable) -> Result<(), ReadError> {
        let Some(value) = top.get("format") else { return Ok(()) };
        let is_newer = |format: &f64| format.fract() == 0.0 && *format > FORMAT.into();
        let Some(format) = number(value.get_ref()).filter(is_newer) else { return Ok(()) };
        let cause = format!("`format` in the scene is {format}, and this version of surefoot reads format {FORMAT}");
        Err(ReadError::new(cause, "Open it with a newer surefoot.").on_line(self.line_of(value)))
    }

    /// `prefix` names the table, as in `vehicle.seat.`, and is empty for the top one.
    fn check_table(
        &self,
        table: &mut DeTable,
        schema: &'static Value,
        prefix: &str,
        mut lines: Lines,
    ) -> Result<Lines, ReadError> {
        let keys = schema["properties"].as_object().expect("the schema of a table has properties");
        let mut entries: Vec<_> = table.iter_mut().collect();
        entries.sort_by_key(|(key, _)| key.span().start);

        // An unknown key is reported first, because a key that seems to be missing is usually misspelt.
        let mut known_entries = Vec::new();
        for (key, value) in entries {
            let Some((key, schema)) = keys.get_key_value(key.get_ref().as_ref()) else {
                let known: Vec<&str> = keys.keys().map(String::as_str).collect();
                let cause = format!("unknown key {} in {}", quoted(key.get_ref()), lines.title());
                let remedy = format!("{}The keys here are: {}.", did_you_mean(key.get_ref(), &known), known.join(", "));
                return Err(ReadError::new(cause, remedy).on_line(self.line_of(key)));
            };
            lines.add_key(key, self.line_of(value));
            known_entries.push((key.as_str(), value, schema));
        }
        for (key, value, schema) in known_entries {
            if schema["type"] == "object" || schema["items"]["type"] == "object" {
                self.check_tables(key, value, schema, prefix, &mut lines)?;
            } else if !accept(value.get_mut(), schema) {
                let written = quoted(self.text.get(value.span()).unwrap_or_default());
                return Err(lines.error(key, format!("cannot be {written}"), format!("Give {}.", describe(schema))));
            }
        }
        match names(&schema["required"]).into_iter().find(|key| !lines.has(key)) {
            Some(key) => Err(lines.error(key, "is missing", format!("Add it, with {}.", describe(&keys[key])))),
            None => Ok(lines),
        }
    }

    /// Checks the table `[key]`, or each table `[[key]]`.
    fn check_tables(
        &self,
        key: &'static str,
        value: &mut Spanned<DeValue>,
        schema: &'static Value,
        prefix: &str,
        parent: &mut Lines,
    ) -> Result<(), ReadError> {
        let path = format!("{prefix}{key}");
        let (title, schema, tables): (Rc<str>, _, &mut [_]) = if schema["type"] == "object" {
            (format!("[{path}]").into(), schema, std::slice::from_mut(value))
        } else if let DeValue::Array(tables) = value.get_mut() {
            (format!("[[{path}]]").into(), &schema["items"], tables)
        } else {
            let remedy = format!("Start each one with the line [[{path}]].");
            return Err(parent.error(key, "is not a list of tables", remedy));
        };
        let prefix = format!("{path}.");
        for table in tables {
            let lines = Lines::new(Rc::clone(&title), self.line_of(table));
            let DeValue::Table(table) = table.get_mut() else {
                return Err(parent.error(key, "is not a table", format!("Start it with the line {title}.")));
            };
            parent.add_table(key, self.check_table(table, schema, &prefix, lines)?);
        }
        Ok(())
    }
}

/// Whether `value` fits `schema`. A choice may be written in any case, and is respelled here as serde expects it.
fn accept(value: &mut DeValue, schema: &'static Value) -> bool {
    match (schema["type"].as_str().unwrap_or_default(), value) {
        ("boolean", DeValue::Boolean(_)) => true,
        ("number", value) => number(value).is_some_and(|number| Range::of(schema).contains(number)),
        ("integer", value) => number(value).is_some_and(|n| n.fract() == 0.0 && Range::of(schema).contains(n)),
        ("string", DeValue::String(text)) if schema["enum"].is_array() => {
            choose(text, &names(&schema["enum"])).map(|choice| *text = choice.into()).is_ok()
        }
        ("string", DeValue::String(text)) => schema["format"] != "color" || parse_colour(text).is_some(),
        ("array", DeValue::Array(items)) => {
            schema["maxItems"].as_u64().is_none_or(|length| length == items.len() as u64)
                && items.iter_mut().all(|item| accept(item.get_mut(), &schema["items"]))
        }
        _ => false,
    }
}

/// What a key must hold, in the words that complete "Give …".
fn describe(schema: &'static Value) -> String {
    let each = &schema["items"];
    match (schema["type"].as_str().unwrap_or_default(), schema["maxItems"].as_u64()) {
        ("boolean", _) => "true or false, without quotes".into(),
        ("number", _) => format!("a number {}", Range::of(schema)),
        ("integer", _) => format!("a whole number {}", Range::of(schema)),
        ("array", Some(2)) => format!("two numbers in brackets, each {}", Range::of(each)),
        ("array", Some(3)) => format!("three numbers as [x, y, z], each {}", Range::of(each)),
        ("array", _) => format!("a list in brackets, of which each item is {}", describe(each)),
        _ if schema["enum"].is_array() => one_of(&names(&schema["enum"])),
        _ if schema["format"] == "color" => "a colour as \"#rrggbb\"".into(),
        _ => "text in quotes".into(),
    }
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(integer) => Some(i64::from_str_radix(integer.as_str(), integer.radix()).ok()? as f64),
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}

/// The strings of a list in the schema.
fn names(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}
