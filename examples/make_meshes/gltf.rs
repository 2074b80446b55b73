//! Sketches as glTF text, with their vertices inside it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use parry3d::bounding_volume::Aabb;
use parry3d::glamx::DVec3;
use serde_json::{Value, json};

use crate::obj::linear;
use crate::sketch::Sketch;

/// glTF's number for `f32`.
pub const FLOAT: u32 = 5126;

/// A node for each of `parts`, with its name and its place, and then the `others`.
pub fn document(parts: &[(String, DVec3, Sketch)], others: Vec<Value>) -> Value {
    let (mut bytes, mut accessors, mut materials) = (Vec::new(), Vec::new(), Vec::new());
    let (mut meshes, mut nodes) = (Vec::new(), Vec::new());
    for (name, place, sketch) in parts {
        let mut primitives = Vec::new();
        for (paint, triangles) in sketch.triangles() {
            primitives.push(json!({ "attributes": { "POSITION": accessors.len() }, "material": materials.len() }));
            let points: Vec<_> = triangles.iter().flatten().map(|point| point.as_vec3()).collect();
            let bounds = Aabb::from_points(points.iter().copied());
            accessors.push(json!({
                "bufferView": 0, "byteOffset": bytes.len(), "componentType": FLOAT, "type": "VEC3",
                "count": points.len(), "min": bounds.mins.to_array(), "max": bounds.maxs.to_array(),
            }));
            bytes.extend(points.iter().flat_map(|point| point.to_array()).flat_map(f32::to_le_bytes));
            let [_, red, green, blue] = paint.srgb.to_be_bytes().map(|channel| (linear(channel) * 1e4).round() / 1e4);
            let surface = json!({ "baseColorFactor": [red, green, blue, 1], "metallicFactor": 0 });
            materials.push(json!({ "name": paint.name.to_lowercase(), "pbrMetallicRoughness": surface }));
        }
        let mut node = json!({ "name": name, "mesh": meshes.len() });
        if *place != DVec3::ZERO {
            node["translation"] = json!(place.to_array());
        }
        nodes.push(node);
        meshes.push(json!({ "primitives": primitives }));
    }
    nodes.extend(others);
    let children: Vec<&Value> = nodes.iter().filter_map(|node| node["children"].as_array()).flatten().collect();
    let roots: Vec<usize> = (0..nodes.len()).filter(|&node| !children.contains(&&json!(node))).collect();
    json!({
        "asset": { "version": "2.0", "generator": "cargo run --example make_meshes" },
        "scene": 0,
        "scenes": [{ "nodes": roots }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len(), "byteStride": 12 }],
        "buffers": [buffer(&bytes)],
    })
}

pub fn buffer(bytes: &[u8]) -> Value {
    let uri = format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes));
    json!({ "byteLength": bytes.len(), "uri": uri })
}

/// A line for each of the document's keys.
pub fn compact(document: &Value) -> String {
    let entries = document.as_object().into_iter().flatten().map(|(key, value)| format!("{key:?}: {value}"));
    format!("{{\n{}\n}}\n", entries.collect::<Vec<_>>().join(",\n"))
}
