//! The JSON Schema of a scene, which schemars derives from the structs of its tables.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

use super::{FORMAT, Tables};

/// What editors are given, and what every scene is validated against.
pub static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let mut settings = SchemaSettings::draft07().with_transform(RecursiveTransform(adapt_to_toml));
    settings.inline_subschemas = true;
    let mut schema = settings.into_generator().into_root_schema_for::<Tables>();
    schema.insert("title".into(), format!("A surefoot scene, format {FORMAT}").into());
    schema.into()
});

fn adapt_to_toml(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    // TOML has no null: an optional key is left out.
    if let Some(Value::Array(types)) = schema.get("type") {
        schema["type"] = types[0].clone();
    }
    // Rust's names for number types, and defaults that stand for "not given", tell a scene's author nothing.
    schema.retain(|key, value| match key.as_str() {
        "format" => value == "color",
        "default" => !value.is_null() && value != "",
        _ => true,
    });
    if let Some(default) = schema.get_mut("default") {
        shorten_numbers(default);
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    if schema.contains_key("properties") {
        schema.insert("additionalProperties".into(), false.into());
    }
}

/// Turns 9.8100004196167, which is the `f32` 9.81 as an `f64`, back into 9.81.
fn shorten_numbers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(shorten_numbers),
        _ if value.is_f64() => {
            *value = value.as_f64().and_then(|long| (long as f32).to_string().parse::<f64>().ok()).into()
        }
        _ => {}
    }
}
