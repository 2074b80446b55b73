//! Makes `docs/scene.schema.json`, and keeps it and the manual true.
//!
//! The keys, types and ranges are those that the reader asks for. The descriptions and defaults are the manual's, and
//! each default is tried on the reader.

mod manual;
mod tests;

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::form::Form;
use super::table::Document;
use super::{FORMAT, SceneFile};
use manual::Manual;

/// Every key that a scene can have, by its dotted path, with whether it is required.
struct Keys(BTreeMap<String, (Form, bool)>);

impl Keys {
    /// Listens to the reader on a scene that has every table found so far, until it asks for no new one.
    fn survey() -> Self {
        let mut keys = Self(BTreeMap::new());
        loop {
            let heard = RefCell::new(BTreeMap::new());
            let listener = |path, form, required| drop(heard.borrow_mut().insert(path, (form, required)));
            let text = keys.with_every_table("").join("\n");
            let _ = Document::new(&text).heard_by(&listener).read(SceneFile::read);
            if heard.borrow().len() == keys.0.len() {
                return keys;
            }
            keys.0 = heard.take();
        }
    }

    /// The keys directly in a table: their path, name, form and whether they are required.
    fn of<'a>(&'a self, table: &'a str) -> impl Iterator<Item = (&'a str, &'a str, &'a Form, bool)> {
        self.0.iter().filter_map(move |(path, (form, required))| {
            let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
            (parent == table).then_some((path.as_str(), name, form, *required))
        })
    }

    fn with_every_table(&self, table: &str) -> Vec<String> {
        let nested = |(path, name, form, _)| inline_table(name, form, &self.with_every_table(path));
        self.of(table).filter(|(_, _, form, _)| holds_tables(form)).map(nested).collect()
    }

    fn schema(&self, manual: &Manual) -> Value {
        let mut schema = self.table_schema("", manual);
        schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        schema["title"] = json!(format!("A surefoot scene, format {FORMAT}"));
        schema["properties"]["format"] = json!({"const": FORMAT, "description": "The version of the scene format."});
        schema
    }

    fn table_schema(&self, table: &str, manual: &Manual) -> Value {
        let property = |(path, name, form, _): (_, &str, _, _)| (name.to_owned(), self.key_schema(path, form, manual));
        let properties: Map<_, _> = self.of(table).map(property).collect();
        let mut schema = json!({"type": "object", "properties": properties, "additionalProperties": false});
        let required: Vec<_> = self.of(table).filter(|(.., required)| *required).map(|(_, name, ..)| name).collect();
        if !required.is_empty() {
            schema["required"] = json!(required);
        }
        schema
    }

    fn key_schema(&self, path: &str, form: &Form, manual: &Manual) -> Value {
        let mut schema = form_schema(form, &|| self.table_schema(path, manual));
        let Some(entry) = manual.entry(path) else { return schema };
        let mut description = entry.meaning.clone();
        if matches!(form, Form::Number(_) | Form::Triple(_) | Form::Pair(_)) {
            description += &format!(" Give {form}.");
        }
        match entry.default_value() {
            Some(value) => schema["default"] = value,
            None if ["", "required"].contains(&entry.default.as_str()) => {}
            None => description += &format!(" Default: {}.", entry.default),
        }
        schema["description"] = json!(description);
        schema
    }
}

fn form_schema(form: &Form, table: &dyn Fn() -> Value) -> Value {
    let array = |each: &Form, length: usize| json!({"type": "array", "items": form_schema(each, table), "minItems": length, "maxItems": length});
    match form {
        Form::Number(range) => json!({"type": "number", "minimum": range.min, "maximum": range.max}),
        Form::Whole(range) => json!({"type": "integer", "minimum": range.min, "maximum": range.max}),
        Form::Pair(each) => array(each, 2),
        Form::Triple(range) => array(&Form::Number(*range), 3),
        Form::List(each) => json!({"type": "array", "items": form_schema(each, table)}),
        Form::Flag => json!({"type": "boolean"}),
        Form::Text => json!({"type": "string"}),
        Form::Choice(names) => json!({"type": "string", "enum": names}),
        Form::Colour => json!({"type": "string", "pattern": "^#[0-9a-fA-F]{6}$"}),
        Form::Table => table(),
    }
}

fn holds_tables(form: &Form) -> bool {
    matches!(form, Form::Table) || matches!(form, Form::List(each) if holds_tables(each))
}

/// A table, or a list of one, as a `key = value` on one line.
fn inline_table(name: &str, form: &Form, entries: &[String]) -> String {
    let table = format!("{{{}}}", entries.join(", "));
    if matches!(form, Form::Table) { format!("{name} = {table}") } else { format!("{name} = [{table}]") }
}
