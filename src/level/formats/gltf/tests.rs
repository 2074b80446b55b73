use base64::Engine;
use parry3d::math::Vec3;
use serde_json::{Value, json};

use crate::level::testing::*;
use crate::level::{Level, LoadError};

/// Four corners of a floor of 2 m by 2 m in the order of a strip, then the indices 1, 3, 2 and 0.
fn buffer() -> Vec<u8> {
    let corners = [0.0_f32, 0.0, 0.0, 0.0, 0.0, 2.0, 2.0, 0.0, 0.0, 2.0, 0.0, 2.0];
    [corners.map(f32::to_le_bytes).as_flattened(), &[1, 3, 2, 0]].concat()
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

/// A document with one triangle of 2 m², with the top-level keys of `changes` replaced.
fn document(changes: Value) -> Value {
    let mut document = json!({
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 4}],
        "buffers": [{"uri": data_uri(&buffer())}],
    });
    document.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    document
}

fn load_changed(changes: Value) -> Result<Level, LoadError> {
    load("a.gltf", document(changes).to_string())
}

#[test]
fn transforms_add_up_from_parent_to_child() {
    let quarter_turn = [0.0, 0.5_f32.sqrt(), 0.0, 0.5_f32.sqrt()];
    let lift = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 7, 0, 1];
    let nodes = json!([
        {"matrix": lift, "children": [1]},
        {"rotation": quarter_turn, "scale": [2, 2, 2], "children": [2]},
        {"mesh": 0, "translation": [1, 0, 0]},
        {"mesh": 0, "name": "not in the scene"},
    ]);
    assert_bounds(&load_changed(json!({"nodes": nodes})).unwrap(), [0.0, 7.0, -6.0], [4.0, 7.0, -2.0]);
}

#[test]
fn a_mirrored_instance_is_not_inside_out() {
    let level =
        load_changed(json!({"nodes": [{"mesh": 0, "children": [1]}, {"mesh": 0, "scale": [-1, 1, 1]}]})).unwrap();
    assert_eq!(normals(&level), [Vec3::Y; 2]);
    assert_eq!(level.scenery.parts.len(), 1);
}

#[test]
fn strips_and_fans_are_read_and_lines_are_not() {
    let primitives = json!([
        {"attributes": {"POSITION": 0}, "mode": 5},
        {"attributes": {"POSITION": 0}, "indices": 1, "mode": 6},
        {"attributes": {"POSITION": 0}, "mode": 1},
    ]);
    let level = load_changed(json!({"meshes": [{"primitives": primitives}]})).unwrap();
    assert_eq!((normals(&level), level.summary.area), (vec![Vec3::Y; 4], 8.0));
}

#[test]
fn sparse_interleaved_and_quantized_accessors_are_read() {
    let area_with = |positions: Value, stride: usize, bytes: &[u8]| {
        let views = json!([{"buffer": 0, "byteLength": bytes.len(), "byteStride": stride}]);
        let changes = json!({"accessors": [positions], "bufferViews": views, "buffers": [{"uri": data_uri(bytes)}]});
        load_changed(changes).unwrap().summary.area
    };
    let indices = json!({"bufferView": 0, "componentType": 5121});
    let sparse = json!({"count": 2, "indices": indices, "values": {"bufferView": 0, "byteOffset": 2}});
    let zeros = json!({"componentType": 5121, "count": 3, "type": "VEC3", "sparse": sparse});
    assert_eq!(area_with(zeros, 0, &[1, 2, 0, 0, 3, 4, 0, 0]), 6.0);
    let quantized = json!({"bufferView": 0, "componentType": 5120, "normalized": true, "count": 3, "type": "VEC3"});
    assert_eq!(area_with(quantized, 4, &[0, 0, 0, 99, 0, 0, 127, 99, 128, 0, 0]), 0.5);
}

#[test]
fn a_whole_number_may_have_a_point() {
    let with_count =
        |count| json!({"accessors": [{"bufferView": 0.0, "componentType": 5126.0, "count": count, "type": "VEC3"}]});
    assert_area(load_changed(with_count(3.0)), 2.0);
    assert_refused(load_changed(with_count(3.5)), &["line 1", "not glTF"]);
}

#[test]
fn gpu_instances_are_each_placed() {
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let level = load_changed(json!({"nodes": [{"mesh": 0, "extensions": instancing}]})).unwrap();
    assert_eq!(level.summary.triangles, 4);
    assert_bounds(&level, [0.0; 3], [4.0, 0.0, 4.0]);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let nodes = json!([{"children": [1, 2]}, {"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [0, 1, 0]}]);
    let level = load_changed(json!({"nodes": nodes, "skins": [{"joints": [2]}]})).unwrap();
    assert_bounds(&level, [0.0, 1.0, 0.0], [2.0, 1.0, 2.0]);
}

#[test]
fn an_empty_node_marks_the_spawn_and_entry_boxes_are_not_solid() {
    let nodes = json!([
        {"mesh": 0, "translation": [0, 3, 0], "children": [1, 2]},
        {"name": "Spawn", "translation": [1, 0, 0]},
        {"name": "entryboxes", "children": [3]},
        {"name": "entrybox0", "mesh": 0},
    ]);
    let level = load_changed(json!({"nodes": nodes})).unwrap();
    assert_eq!((level.spawn, level.summary.triangles), (Some(Vec3::new(1.0, 3.0, 0.0)), 1));
}

#[test]
fn buffers_are_found_beside_the_file() {
    let folder = Folder::new();
    folder.write("café floor.bin", buffer());
    folder.write("100%25.bin", buffer());
    let load = |uri: &str| folder.load("a.gltf", format!("\u{feff}{}", document(json!({"buffers": [{"uri": uri}]}))));
    for uri in ["caf%C3%A9%20floor.bin", "cafe%CC%81%20floor.bin", "café floor.bin", ".\\Café Floor.BIN", "100%25.bin"]
    {
        assert_area(load(uri), 2.0);
    }
    assert_refused(load("gone.bin"), &["a.gltf", "gone.bin"]);
}

#[test]
fn textures_and_colours_are_kept_and_a_missing_image_is_a_warning() {
    let with_image = |uri: &str| {
        let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [1, 0], "scale": [3, 3]}}});
        let attributes = json!({"POSITION": 0, "TEXCOORD_0": 0, "COLOR_0": 0});
        let level = load_changed(json!({
            "meshes": [{"primitives": [{"attributes": attributes, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1], "baseColorTexture": texture}}],
            "textures": [{"source": 0}],
            "images": [{"uri": uri}],
        }));
        level.unwrap()
    };
    let level = with_image(&data_uri(PNG));
    let part = &level.scenery.parts[0];
    assert_eq!((part.material.texture.as_deref(), part.material.colour), (Some(PNG), Some([1.0, 0.5, 0.0])));
    assert_eq!((part.uvs[2], part.colours[1]), ([7.0, 0.0], [0.0, 0.0, 2.0]));
    assert_warned(&with_image("gone.png"), &["gone.png"]);
}

#[test]
fn a_long_chain_of_nodes_loads_and_a_cycle_does_not() {
    let mut nodes: Vec<Value> = (1..50_000).map(|child| json!({"children": [child]})).collect();
    nodes.push(json!({"mesh": 0}));
    assert_area(load_changed(json!({"nodes": nodes})), 2.0);
    assert_refused(load_changed(json!({"nodes": [{"mesh": 0, "children": [1]}, {"children": [0]}]})), &["ancestor"]);
    assert_refused(load_changed(json!({"nodes": [{"children": [1, 1]}, {"mesh": 0}]})), &["two parents"]);
}

#[test]
fn small_files_that_describe_huge_levels_are_refused() {
    let zeros = |count: u64| json!([{"componentType": 5126, "count": count, "type": "VEC3"}]);
    let copies = json!({"scenes": [], "nodes": vec![json!({"mesh": 0}); 1000], "accessors": zeros(3_000_000)});
    assert_refused(load_changed(copies), &["10 million"]);
    assert_refused(load_changed(json!({"accessors": zeros(u64::MAX)})), &["10 million"]);
    let empty_nodes = format!(r#"{{"nodes": [{}{{}}]}}"#, "{},[],".repeat(2_500_000));
    assert_refused(load("a.gltf", empty_nodes), &["5 million objects"]);
    let overrun = json!([{"bufferView": 0, "componentType": 5126, "count": 3_000_000_000_u64, "type": "VEC3"}]);
    assert_refused(load_changed(json!({"accessors": overrun})), &["accessor 0", "3000000000"]);
}

#[test]
fn an_extension_that_does_not_touch_geometry_may_be_required() {
    assert_area(load_changed(json!({"extensionsRequired": ["KHR_lights_punctual"]})), 2.0);
}

#[test]
fn a_glb_that_is_cut_off_anywhere_is_refused() {
    let (folder, whole) = (Folder::new(), glb(&document(json!({"buffers": [{}]})).to_string(), &buffer()));
    assert_area(folder.load("a.glb", &whole), 2.0);
    for length in (0..24).chain((24..whole.len()).step_by(13)) {
        assert_refused(folder.load("a.glb", &whole[..length]), &["a.glb"]);
    }
}

#[test]
fn no_wrong_number_in_a_document_panics() {
    let primitive = json!({"attributes": {"POSITION": 0, "COLOR_0": 0}, "indices": 1, "material": 0, "mode": 5});
    let text = document(json!({"meshes": [{"primitives": [primitive]}], "buffers": [{"uri": "a.bin"}]})).to_string();
    let folder = Folder::new();
    folder.write("a.bin", buffer());
    let mut refused = 0;
    for (at, _) in text.match_indices(|c: char| c.is_ascii_digit()) {
        for wrong in ["0", "1", "3", "-1", "18446744073709551615"] {
            refused += usize::from(folder.load("a.gltf", [&text[..at], wrong, &text[at + 1..]].concat()).is_err());
        }
    }
    assert!(refused > 50, "only {refused} were refused");
}
