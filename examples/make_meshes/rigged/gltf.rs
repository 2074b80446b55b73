//! A rigged model as glTF text.

use std::collections::BTreeMap;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::{DMat4, DVec3, Vec3};
use serde_json::{Value, json};

use super::pose::TRUNK;
use super::{Clip, Corner, Rigged};
use crate::gltf::{FLOAT, buffer, compact};
use crate::obj::linear;

/// glTF's numbers for `u8` and `u16`.
const BYTE: u32 = 5121;
const SHORT: u32 = 5123;

pub fn document(model: &Rigged, name: &str) -> String {
    let mut arrays = Arrays::default();
    let primitive = primitive(model, &mut arrays);
    let inverse_binds = model.joints.iter().flat_map(|joint| DMat4::from_translation(-joint.place).to_cols_array());
    let joints: Vec<usize> = (0..model.joints.len()).collect();
    let skin = json!({ "joints": joints, "inverseBindMatrices": arrays.floats("MAT4", 16, inverse_binds) });
    let animations: Vec<Value> = model.clips.iter().map(|clip| animation(clip, &mut arrays)).collect();

    let node = |&index: &usize| {
        let joint = &model.joints[index];
        let offset = joint.place - joint.parent.map_or(DVec3::ZERO, |parent| model.joints[parent].place);
        let mut node = json!({ "name": joint.name, "translation": offset.to_array().map(rounded) });
        let children: Vec<_> = joints.iter().filter(|&&other| model.joints[other].parent == Some(index)).collect();
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        node
    };
    let nodes: Vec<Value> = joints.iter().map(node).chain([json!({ "name": name, "mesh": 0, "skin": 0 })]).collect();
    compact(&json!({
        "asset": { "version": "2.0", "generator": "cargo run --example make_meshes" },
        "scene": 0,
        "scenes": [{ "nodes": [0, joints.len()] }],
        "nodes": nodes,
        "meshes": [{ "primitives": [primitive] }],
        "materials": [{ "pbrMetallicRoughness": { "metallicFactor": 0 } }],
        "skins": [skin],
        "animations": animations,
        "accessors": arrays.accessors,
        "bufferViews": arrays.views,
        "buffers": [buffer(&arrays.bytes)],
    }))
}

/// The colours are on the vertices, so that the whole model is drawn at once.
fn primitive(model: &Rigged, arrays: &mut Arrays) -> Value {
    let (mut vertices, mut known) = (Vec::new(), BTreeMap::new());
    let mut indices = Vec::new();
    for corner @ Corner { place, srgb, joints } in &model.corners {
        let index =
            known.entry((place.to_array().map(|axis| rounded(axis).to_bits()), srgb, joints)).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u16 - 1
            });
        indices.extend(index.to_le_bytes());
    }

    let positions = arrays.floats("VEC3", 3, vertices.iter().flat_map(|vertex| vertex.place.to_array()));
    let bounds =
        Aabb::from_points(vertices.iter().map(|it| Vec3::from(it.place.to_array().map(|x| rounded(x) as f32))));
    arrays.accessors[positions]["min"] = json!(bounds.mins.to_array());
    arrays.accessors[positions]["max"] = json!(bounds.maxs.to_array());
    let colours = vertices.iter().flat_map(|vertex| vertex.srgb.to_be_bytes().into_iter().skip(1).map(linear));
    let is_split = |[first, second]: [usize; 2]| first != second;
    let joints = vertices.iter().flat_map(|it| [it.joints[0], it.joints[1] * usize::from(is_split(it.joints)), 0, 0]);
    let weights = vertices.iter().flat_map(|it| if is_split(it.joints) { [128, 127, 0, 0] } else { [255, 0, 0, 0] });
    let weights = arrays.add("VEC4", BYTE, vertices.len(), weights.collect());
    arrays.accessors[weights]["normalized"] = json!(true);
    json!({
        "attributes": {
            "POSITION": positions,
            "COLOR_0": arrays.floats("VEC3", 3, colours),
            "JOINTS_0": arrays.add("VEC4", BYTE, vertices.len(), joints.map(|joint| joint as u8).collect()),
            "WEIGHTS_0": weights,
        },
        "indices": arrays.add("SCALAR", SHORT, model.corners.len(), indices),
        "material": 0,
    })
}

fn animation(clip: &Clip, arrays: &mut Arrays) -> Value {
    let steps = clip.keys.len() - 1;
    let input = arrays.floats("SCALAR", 1, (0..=steps).map(|step| clip.seconds * step as f64 / steps as f64));
    arrays.accessors[input]["min"] = json!([0]);
    arrays.accessors[input]["max"] = json!([clip.seconds]);

    let offsets = clip.keys.iter().flat_map(|pose| pose.offset(TRUNK).to_array());
    let mut tracks = vec![(TRUNK, "translation", arrays.floats("VEC3", 3, offsets))];
    for joint in 0..clip.keys[0].turns.len() {
        let turns = || clip.keys.iter().map(|pose| pose.turns[joint]);
        if turns().any(|turn| rounded(turn.xyz().length()) != 0.0) {
            tracks.push((joint, "rotation", arrays.floats("VEC4", 4, turns().flat_map(|turn| turn.to_array()))));
        }
    }
    let channel = |(index, &(node, path, _))| json!({ "sampler": index, "target": { "node": node, "path": path } });
    json!({
        "name": clip.name,
        "channels": tracks.iter().enumerate().map(channel).collect::<Vec<_>>(),
        "samplers": tracks.iter().map(|(.., output)| json!({ "input": input, "output": output })).collect::<Vec<_>>(),
    })
}

#[derive(Default)]
struct Arrays {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Arrays {
    /// Returns the index of the accessor.
    fn add(&mut self, kind: &str, component: u32, count: usize, bytes: Vec<u8>) -> usize {
        let index = self.views.len();
        self.views.push(json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }));
        self.accessors.push(json!({ "bufferView": index, "componentType": component, "type": kind, "count": count }));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        index
    }

    fn floats(&mut self, kind: &str, width: usize, numbers: impl Iterator<Item = f64>) -> usize {
        let bytes: Vec<u8> = numbers.flat_map(|number| (rounded(number) as f32).to_le_bytes()).collect();
        self.add(kind, FLOAT, bytes.len() / 4 / width, bytes)
    }
}

/// To four decimals, so that the last digit of a sine cannot change the file from one machine to another. The nudge
/// keeps exact halves from rounding either way, and adding zero turns -0 into 0.
fn rounded(number: f64) -> f64 {
    (number * 1e4 + 1e-5).round() / 1e4 + 0.0
}
