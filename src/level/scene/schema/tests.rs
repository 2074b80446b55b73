use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::SCHEMA;
use crate::level::Level;

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")
}

/// The schema of the table that a key holds, or of each of its tables.
fn table_in(key: &Value) -> Option<&Value> {
    [key, &key["items"]].into_iter().find(|schema| schema["type"] == "object")
}

/// The schema of every key that holds no table, by its dotted path.
fn keys_of(table: &'static Value, prefix: &str) -> BTreeMap<String, &'static Value> {
    let keys = table["properties"].as_object().unwrap().iter().flat_map(|(name, key)| match table_in(key) {
        Some(table) => keys_of(table, &format!("{prefix}{name}.")),
        None => BTreeMap::from([(format!("{prefix}{name}"), key)]),
    });
    keys.collect()
}

/// The "Default" cell of each key in `docs/scenes.md`, by the key's dotted path.
fn manual() -> BTreeMap<String, String> {
    let code_spans = |text: &str| Vec::from_iter(text.split('`').skip(1).step_by(2).map(str::to_owned));
    let (mut rows, mut tables) = (BTreeMap::new(), Vec::new());
    for line in std::fs::read_to_string(docs().join("scenes.md")).unwrap().lines() {
        if line.starts_with("##") {
            tables = code_spans(line);
        } else if let ["", keys, default, ..] = line.split('|').collect::<Vec<_>>()[..] {
            for table in tables.iter().map(|table| table.trim_matches(['[', ']'])) {
                let default = default.trim().trim_matches('`');
                rows.extend(code_spans(keys).iter().map(|key| (format!("{table}.{key}"), default.to_owned())));
            }
        }
    }
    rows
}

/// The row of a key. Every walker takes the keys of `[character]`, and every script those of `[[script]]`.
fn row_of<'a>(manual: &'a BTreeMap<String, String>, path: &str) -> Option<&'a String> {
    let key = ["player.", "npc.", "mount.", "crowd."].iter().find_map(|walker| path.strip_prefix(walker));
    if path.contains(".clips.") {
        return manual.get("character.clips");
    }
    manual.get(path).or_else(|| manual.get(&format!("character.{}", key?))).or_else(|| manual.get(key?))
}

/// The entries of the smallest `table` that can hold the key at `path`, with `value` for that key if there is one.
fn smallest_with(table: &Value, path: &str, value: Option<&Value>) -> Vec<String> {
    let entry = |(name, key): (&String, &Value)| {
        let written = if name == path {
            value?.to_string()
        } else if let Some(rest) = path.strip_prefix(&format!("{name}.")) {
            let entries = smallest_with(table_in(key)?, rest, value).join(", ");
            if key["type"] == "array" { format!("[{{{entries}}}]") } else { format!("{{{entries}}}") }
        } else if table["required"].as_array()?.contains(&json!(name)) {
            match key["maxItems"].as_u64() {
                Some(length) => json!(vec![9; length as usize]).to_string(),
                None if key["enum"].is_array() => key["enum"][0].to_string(),
                None if key["type"] == "string" => "'figure.obj'".to_owned(),
                None => "1".to_owned(),
            }
        } else {
            return None;
        };
        Some(format!("{name} = {written}"))
    };
    table["properties"].as_object().unwrap().iter().filter_map(entry).collect()
}

fn load_with(path: &str, value: Option<&Value>) -> Level {
    Level::from_toml(path, &smallest_with(&SCHEMA, path, value).join("\n")).unwrap()
}

#[test]
fn the_committed_schema_is_current() {
    let path = docs().join("scene.schema.json");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(&path, format!("{:#}\n", *SCHEMA)).unwrap();
    }
    let committed: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(committed == *SCHEMA, "the scene's keys have changed: run `UPDATE_SCHEMA=1 cargo test --lib schema`");
}

#[test]
fn the_schema_has_ranges_defaults_and_required_keys() {
    let keys = keys_of(&SCHEMA, "");
    let slope = keys["character.max_slope"];
    assert_eq!([&slope["minimum"], &slope["maximum"], &slope["default"]], [0.0, 90.0, 45.0]);
    assert_eq!(SCHEMA["properties"]["box"]["items"]["required"], json!(["center", "size"]));
    assert_eq!(keys["vehicle.seat.entry.size"]["maxItems"], 3);
}

#[test]
fn every_key_has_a_description_and_every_number_a_range() {
    for (path, key) in keys_of(&SCHEMA, "") {
        assert!(key["description"].is_string(), "the field of `{path}` has no doc comment");
        let item = std::iter::successors(Some(key), |list| list.get("items")).last().unwrap();
        let has_range = item["minimum"].is_f64() && item["maximum"].is_f64();
        assert!(has_range || item["type"] == "string" || item["type"] == "boolean", "`{path}` has no range");
    }
}

#[test]
fn a_whole_number_may_be_written_with_a_decimal_point() {
    let whole_numbers = keys_of(&SCHEMA, "").into_iter().filter(|(_, key)| key["type"] == "integer");
    for (path, _) in whole_numbers {
        let load = |value| Level::from_toml(&path, &smallest_with(&SCHEMA, &path, Some(&value)).join("\n"));
        let [plain, with_point] = [json!(1), json!(1.0)].map(|value| format!("{:?}", load(value).map(|it| it.scene)));
        assert_eq!(plain, with_point, "`{path}` needs `deserialize_with = \"whole\"`");
    }
}

#[test]
fn the_manual_has_every_key_and_no_other() {
    let (keys, manual) = (keys_of(&SCHEMA, ""), manual());
    let missing: Vec<_> = keys.keys().filter(|path| *path != "format" && row_of(&manual, path).is_none()).collect();
    assert!(missing.is_empty(), "docs/scenes.md has no row for {missing:?}");
    let is_key = |path: &String| keys.keys().any(|key| key == path || key.starts_with(&format!("{path}.")));
    let stale: Vec<_> = manual.keys().filter(|path| !is_key(path)).collect();
    assert!(stale.is_empty(), "docs/scenes.md has {stale:?}, which no scene can");
}

#[test]
fn writing_out_a_default_of_the_manual_or_the_schema_changes_nothing() {
    let manual = manual();
    let mut tried = 0;
    for (path, key) in keys_of(&SCHEMA, "") {
        // The manual also gives some defaults in words.
        let in_manual = row_of(&manual, &path).and_then(|cell| serde_json::from_str::<Value>(cell).ok());
        for default in in_manual.iter().chain(key.get("default")) {
            let [left_out, written] = [None, Some(default)].map(|value| {
                let level = load_with(&path, value);
                format!("{:#?}", (level.scene, level.bounds))
            });
            // Only a field that is `None` when its key is left out may differ.
            let mut written = written.lines();
            let mut kept = left_out.lines().filter(|line| !line.ends_with("None,"));
            assert!(kept.all(|line| written.any(|other| other == line)), "{default} is not the default of `{path}`");
            tried += 1;
        }
    }
    assert!(tried > 200, "only {tried} defaults were found");
}
