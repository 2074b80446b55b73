use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Form, Keys, Manual, holds_tables, inline_table};
use crate::level::Level;

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")
}

/// The entries of `table` in the smallest scene that has the key at `path`, with `value` for it if there is one.
fn least_with(keys: &Keys, table: &str, path: &str, value: Option<&Value>) -> Vec<String> {
    let entry = |(key, name, form, required): (&str, &str, &Form, bool)| match form {
        _ if key == path => value.map(|value| format!("{name} = {value}")),
        _ if path.starts_with(&format!("{key}.")) => {
            Some(inline_table(name, form, &least_with(keys, key, path, value)))
        }
        _ if !required => None,
        Form::Text => Some(format!("{name} = 'figure.obj'")),
        Form::Pair(_) => Some(format!("{name} = [9, 9]")),
        Form::Triple(_) => Some(format!("{name} = [1, 2, 3]")),
        _ => Some(format!("{name} = 1")),
    };
    keys.of(table).filter_map(entry).collect()
}

#[test]
fn the_committed_schema_is_current() {
    let schema = Keys::survey().schema(&Manual::read(&docs()));
    let path = docs().join("scene.schema.json");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(&path, format!("{schema:#}\n")).unwrap();
    }
    let committed: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(committed == schema, "scenes or their docs have changed: run `UPDATE_SCHEMA=1 cargo test --lib schema`");
}

#[test]
fn the_schema_has_what_the_reader_asks_for() {
    let schema = Keys::survey().schema(&Manual::read(&docs()));
    let table = |name: &str| &schema["properties"][name];
    let slope = &table("character")["properties"]["max_slope"];
    assert_eq!([&slope["minimum"], &slope["maximum"], &slope["default"]], [&json!(0.0), &json!(90.0), &json!(45)]);
    assert_eq!(table("box")["items"]["required"], json!(["center", "size"]));
    let entry = &table("vehicle")["items"]["properties"]["seat"]["items"]["properties"]["entry"];
    assert_eq!(entry["properties"]["size"]["maxItems"], 3);
}

#[test]
fn the_manual_has_every_key_and_no_other() {
    let (keys, manual) = (Keys::survey(), Manual::read(&docs()));
    let is_described = |path: &str| manual.entry(path).is_some_and(|entry| !entry.meaning.is_empty());
    let values = keys.0.iter().filter(|(path, (form, _))| *path != "format" && !holds_tables(form));
    let missing: Vec<_> = values.map(|(path, _)| path).filter(|path| !is_described(path)).collect();
    assert!(missing.is_empty(), "no table of keys in docs/ has a row for {missing:?}");
    let stale: Vec<_> = manual.0.keys().filter(|path| !keys.0.contains_key(*path)).collect();
    assert!(stale.is_empty(), "docs/ has {stale:?}, which no scene can");
}

#[test]
fn writing_out_a_default_of_the_manual_changes_nothing() {
    let (keys, manual) = (Keys::survey(), Manual::read(&docs()));
    let defaults = keys.0.keys().filter_map(|path| Some((path, manual.entry(path)?.default_value()?)));
    let changes_something = |(path, default): &(&String, Value)| {
        let [left_out, written] = [None, Some(default)].map(|value| {
            let level = Level::from_toml(path, &least_with(&keys, "", path, value).join("\n")).unwrap();
            format!("{:#?}", (level.scene, level.bounds))
        });
        // A field that keeps whether the key was given is the one that may differ.
        let mut written = written.lines();
        !left_out.lines().filter(|line| !line.ends_with("None,")).all(|line| written.any(|other| other == line))
    };
    let (wrong, right): (Vec<_>, Vec<_>) = defaults.partition(changes_something);
    assert!(wrong.is_empty() && !right.is_empty(), "these are not the reader's defaults: {wrong:?}");
}
