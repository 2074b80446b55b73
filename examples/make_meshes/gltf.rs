//! A sketch as glTF text, with its vertices inside it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use parry3d::bounding_volume::Aabb;
use serde_json::{Value, json};

use crate::obj::linear;
use crate::sketch::Sketch;

/// glTF's number for `f32`.
const FLOAT: u32 = 5126;

/// The sketch is node 0, and `others` follow it.
pub fn document(sketch: &Sketch, name: &str, others: Vec<Value>) -> String {
    let (mut bytes, mut accessors, mut materials, mut primitives) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, (paint, triangles)) in sketch.triangles().iter().enumerate() {
        let points: Vec<_> = triangles.iter().flatten().map(|point| point.as_vec3()).collect();
        let bounds = Aabb::from_points(points.iter().copied());
        accessors.push(json!({
            "bufferView": 0, "byteOffset": bytes.len(), "componentType": FLOAT, "type": "VEC3", "count": points.len(),
            "min": bounds.mins.to_array(), "max": bounds.maxs.to_array(),
        }));
        bytes.extend(points.iter().flat_map(|point| point.to_array()).flat_map(f32::to_le_bytes));
        let [_, red, green, blue] = paint.srgb.to_be_bytes().map(|channel| (linear(channel) * 1e4).round() / 1e4);
        let surface = json!({ "baseColorFactor": [red, green, blue, 1], "metallicFactor": 0 });
        materials.push(json!({ "name": paint.name.to_lowercase(), "pbrMetallicRoughness": surface }));
        primitives.push(json!({ "attributes": { "POSITION": index }, "material": index }));
    }
    let nodes: Vec<Value> = [json!({ "name": name, "mesh": 0 })].into_iter().chain(others).collect();
    let children: Vec<&Value> = nodes.iter().filter_map(|node| node["children"].as_array()).flatten().collect();
    let roots: Vec<usize> = (0..nodes.len()).filter(|&node| !children.contains(&&json!(node))).collect();
    let uri = format!("data:application/octet-stream;base64,{}", STANDARD.encode(&bytes));
    let document = json!({
        "asset": { "version": "2.0", "generator": "cargo run --example make_meshes" },
        "scene": 0,
        "scenes": [{ "nodes": roots }],
        "nodes": nodes,
        "meshes": [{ "primitives": primitives }],
        "materials": materials,
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len(), "byteStride": 12 }],
        "buffers": [{ "byteLength": bytes.len(), "uri": uri }],
    });
    format!("{document:#}\n")
}
