//! Files from real encoders. `tests/fixtures/README.md` says how they were made.

use std::path::Path;

use serde_json::{Value, json};

use super::unpacking::{UnpackBudget, catch_failure};
use crate::level::testing::*;
use crate::level::{Level, Part, limits};

/// In metres, and in colour and texture coordinates: above the encoders' rounding, far below the vertices' spacing.
const QUANTIZATION: f32 = 0.006;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

/// A fixture with its document changed.
fn edited(name: &str, edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let bytes = fixture(name);
    let (json, binary) = super::container::split_glb(&bytes).unwrap();
    let mut document = serde_json::from_slice(json).unwrap();
    edit(&mut document);
    glb(&document.to_string(), binary.unwrap())
}

/// Each triangle's corners, as their position, colour and texture coordinates.
fn triangles(level: &Level) -> Vec<[[f32; 8]; 3]> {
    let corner = |part: &Part, index: u32| {
        let [x, y, z] = part.positions[index as usize].to_array();
        let [red, green, blue] = part.colours.get(index as usize).copied().or(part.material.colour).unwrap();
        let [u, v] = part.uvs.get(index as usize).copied().unwrap_or_default();
        [x, y, z, red, green, blue, u, v]
    };
    let parts = level.scenery.parts.iter();
    parts.flat_map(|part| part.triangles.iter().map(move |triangle| triangle.map(|at| corner(part, at)))).collect()
}

#[test]
fn compressed_files_give_the_plain_files_triangles_colours_and_textures() {
    let plain = triangles(&load("a.glb", fixture("hills.glb")).unwrap());
    assert_eq!(plain.len(), 24 * 24 * 2 + 3 * 4);
    let near = |a: &[f32; 8], b: &[f32; 8]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < QUANTIZATION);
    let draco = ["draco", "draco_sequential", "draco_smallest", "web"];
    for name in draco.into_iter().chain(["meshopt", "meshopt_ext", "meshopt_khr", "quantized"]) {
        let level = load("a.glb", fixture(&format!("{name}.glb"))).unwrap();
        let unpacked = triangles(&level);
        assert_eq!((unpacked.len(), level.warnings), (plain.len(), vec![]), "{name}");
        for wanted in &plain {
            // An encoder may start a triangle at any corner, but must keep its winding.
            let same = |found: &[_; 3]| (0..3).any(|turn| (0..3).all(|i| near(&found[(i + turn) % 3], &wanted[i])));
            assert!(unpacked.iter().any(same), "{name} lacks {wanted:?}");
        }
    }
}

#[test]
fn a_draco_stream_is_believed_over_the_counts_of_its_accessors() {
    let miscounted = edited("draco.glb", |document| {
        document["accessors"].as_array_mut().unwrap().iter_mut().for_each(|accessor| accessor["count"] = json!(3));
    });
    assert_eq!(load("a.glb", miscounted).unwrap().summary, load("a.glb", fixture("draco.glb")).unwrap().summary);
}

#[test]
fn damaged_streams_are_refused_with_the_codecs_name() {
    let each_view = |name, edit: fn(&mut Value)| {
        load(
            "a.glb",
            edited(name, |document| document["bufferViews"].as_array_mut().unwrap().iter_mut().for_each(edit)),
        )
    };
    assert_refused(each_view("draco.glb", |view| view["byteLength"] = json!(40)), &["a.glb", "Draco", "export"]);
    let cut = |view: &mut Value| {
        view.pointer_mut("/extensions/KHR_meshopt_compression/byteLength").into_iter().for_each(|n| *n = json!(20));
    };
    assert_refused(each_view("meshopt_khr.glb", cut), &["a.glb", "meshopt", "export"]);
    let swollen = |view: &mut Value| {
        view.pointer_mut("/extensions/EXT_meshopt_compression/count").into_iter().for_each(|n| *n = json!(u64::MAX));
    };
    assert_refused(each_view("meshopt.glb", swollen), &["meshopt", "cannot hold"]);

    let id = "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/attributes/POSITION";
    let lost = edited("draco.glb", |document| *document.pointer_mut(id).unwrap() = json!(99));
    assert_refused(load("a.glb", lost), &["Draco", "no POSITION"]);
}

#[test]
fn a_draco_stream_that_claims_too_many_triangles_is_refused() {
    let mut bytes = fixture("draco.glb");
    // After the header and the kind of traversal come the counts of vertices, faces, attributes, symbols and splits.
    let start = bytes.windows(5).position(|bytes| bytes == b"DRACO").unwrap() + 12;
    let millions = [0xff, 0xff, 0xff, 0x0f].as_slice();
    let counts = [millions, millions, &[0], millions, &[0]].concat();
    bytes[start..start + counts.len()].copy_from_slice(&counts);
    assert_refused(load("a.glb", bytes), &["10 million"]);
}

#[test]
fn all_streams_of_a_file_share_one_limit() {
    let budget = UnpackBudget::new();
    assert!(budget.take(limits::MESH_BYTES - 1).is_ok() && budget.take(1).is_ok());
    assert!(budget.take(1).unwrap_err().cause.contains("1 GiB"));
}

#[test]
fn a_decoders_panic_is_a_flaw() {
    let error =
        catch_failure("Draco", || -> Result<(), String> { std::panic::resume_unwind(Box::new(())) }).unwrap_err();
    assert!(error.cause.contains("Draco"), "{error:?}");
}
