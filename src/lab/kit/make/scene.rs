//! The scene that `cargo run` opens in a lab.

use toml::{Table, Value};

use super::sources;
use crate::lab::Lab;

/// The tables of the playground that need no lab's code.
const SCENERY: &[&str] = &["format", "world", "character", "mesh", "sign", "script"];

/// The lab's `scene.toml`. If that says `on_playground = true`, its tables are added to the playground's scenery.
pub fn of(lab: &Lab) -> String {
    let file = format!("labs/{}/scene.toml", lab.name());
    let mut own = sources::table(&file);
    let text = if own.remove("on_playground").is_some() { on_playground(own) } else { sources::text(&file) };
    let text = text.replace("\"../../meshes/", "\"../meshes/").replace("\"../meshes/", "\"../engine/meshes/");
    format!("# What `cargo run` opens in lab {}. Change it if you like: it reloads when you save.\n{text}", lab.number)
}

fn on_playground(mut own: Table) -> String {
    let mut scene = sources::table("scenes/playground.toml");
    scene.retain(|key, _| SCENERY.contains(&key));
    // The other meshes are the park, where nothing works on the ray controller.
    if let Some(Value::Array(meshes)) = scene.get_mut("mesh") {
        meshes.truncate(1);
    }
    // The playground's weapon names targets that are left out.
    if let Some(Value::Table(character)) = scene.get_mut("character") {
        character.remove("weapon");
    }
    if let (Some(open), Some(Value::Array(signs))) = (own.remove("open"), scene.get_mut("sign")) {
        let [[west, north], [east, south]]: [[f32; 2]; 2] = open.try_into().expect("`open` is two corners");
        signs.retain(|sign| {
            let [x, _, z]: [f32; 3] = sign["position"].clone().try_into().expect("a sign has a position");
            (west..east).contains(&x) && (north..south).contains(&z)
        });
    }
    for (key, value) in own {
        match (scene.get_mut(&key), value) {
            (Some(Value::Array(tables)), Value::Array(more)) => tables.extend(more),
            (_, value) => drop(scene.insert(key, value)),
        }
    }
    scene.to_string()
}
