//! Parses the document of a glTF file.

use serde_json::Value;

use super::schema::Document;
use crate::level::error::{ReadError, quoted};
use crate::level::limits;

/// The objects and lists of one document: enough for a million nodes. Two bytes of text can take hundreds in memory.
const MOST_OBJECTS: usize = 5_000_000;

/// `has_lines` says whether a line of `json` is a line of the file.
pub fn parse(json: &str, has_lines: bool) -> Result<Document, ReadError> {
    let json = json.trim_end_matches('\0');
    if json.bytes().filter(|byte| b"{[".contains(byte)).count() > MOST_OBJECTS {
        let cause = format!("its JSON is past the limit of {} million objects and lists", MOST_OBJECTS / 1_000_000);
        return Err(ReadError::new(cause, "Join the level's objects into fewer meshes."));
    }
    let parsed = serde_json::from_str(json).or_else(|error| with_whole_numbers(json).ok_or(error));
    parsed.map_err(|error| ReadError {
        line: has_lines.then(|| error.line()),
        ..ReadError::new(format!("it is not glTF 2.0: {}", quoted(&error.to_string())), "Export it again as glTF 2.0.")
    })
}

/// glTF lets a count or an index be written as `3.0`. Few exporters do, so the slow way comes second.
fn with_whole_numbers(json: &str) -> Option<Document> {
    fn round(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(round),
            Value::Object(entries) => entries.values_mut().for_each(round),
            _ => {
                if let Some(whole) = value.as_f64().filter(|&number| number == f64::from(number as u32)) {
                    *value = (whole as u32).into();
                }
            }
        }
    }
    // A tree of values takes many times the memory of its text, as a scene's does.
    if json.len() as u64 > limits::SCENE_BYTES {
        return None;
    }
    let mut tree = serde_json::from_str(json).ok()?;
    round(&mut tree);
    serde_json::from_value(tree).ok()
}
