use std::io::{Cursor, Write};

use crate::level::testing::*;
use crate::level::{Level, Overrides, Pack};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const FLOOR: &[u8] = SQUARE.as_bytes();

#[test]
fn a_zipped_model_has_its_materials_and_textures_and_can_be_hosted() {
    let model = format!("mtllib Floor.mtl\nusemtl stone\nvt 0 0\n{}", SQUARE.replace("f 1 2 3", "f 1/1 2/1 3/1"));
    let folder = Folder::new();
    let packed = zip(&[
        ("source/floor.obj", model.as_bytes()),
        ("source/floor.mtl", b"newmtl stone\nmap_Kd C:/art/stone.png"),
        ("textures/stone.png", PNG),
        ("__MACOSX/source/._floor.obj", b"\0\x05"),
        ("for printing/floor.stl", b"the same model"),
        ("licence.txt", b"CC0"),
    ]);
    let level = folder.load("Floor.ZIP", packed).unwrap();
    assert_eq!(level.files, [folder.path("Floor.ZIP")]);
    for level in [Pack::of(&level).unwrap().load().unwrap(), level] {
        assert!(level.scenery.parts.iter().any(|part| part.material.texture.as_deref() == Some(PNG)));
        assert_eq!((level.summary.triangles, level.warnings), (2, vec![]));
    }
    assert_area(folder.load("a.toml", "mesh = [{ path = 'Floor.ZIP', scale = 2 }]"), 20.0);
}

#[test]
fn a_zipped_model_reads_its_buffer_from_the_zip_and_never_from_the_disk() {
    let gltf = br#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"bufferViews":[{"buffer":0,"byteLength":36}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
        "buffers":[{"byteLength":36,"uri":"../a.bin"}]}"#;
    let points = [0_f32, 0.0, 0.0, 0.0, 0.0, 2.0, 2.0, 0.0, 0.0].map(f32::to_le_bytes).concat();
    let folder = Folder::new();
    assert_area(folder.load("a.zip", zip(&[("model/a.gltf", gltf), ("a.bin", &points)])), 2.0);
    folder.write("a.bin", &points);
    assert_refused(folder.load("a.zip", zip(&[("a.gltf", gltf)])), &["a.zip", "a.gltf", "a.bin"]);
}

#[test]
fn a_zip_without_exactly_one_model_says_what_it_holds() {
    assert_refused(load("a.zip", zip(&[("a.obj", FLOOR), ("b.glb", b"")])), &["2 models", "`a.obj`", "`b.glb`"]);
    assert_refused(load("a.zip", zip(&[("a/x.obj", FLOOR), ("b/x.obj", FLOOR)])), &["2 models"]);
    assert_refused(load("a.zip", zip(&[("a.png", PNG), ("b.fbx", b"")])), &["`b.fbx`", "Blender"]);
    assert_refused(load("a.zip", zip(&[("source/b.zip", b"")])), &["`source/b.zip`", "Unpack"]);
    assert_refused(load("a.zip", zip(&[("notes.txt", b"")])), &["only `notes.txt`"]);
    assert_refused(load("a.zip", zip(&[])), &["no files"]);
    assert_refused(load("a.zip", "<html>"), &["web page"]);
    assert_refused(load("a.zip", zip(&[("b.obj", b"v 1 2")])), &["a.zip", "b.obj, line 1"]);
    assert_warned(&load("a.zip", zip(&[("b.obj", FLOOR), ("b.toml", b"")])).unwrap(), &["`b.toml`", "unpack"]);
}

#[test]
fn a_zip_that_is_damaged_or_unpacks_to_too_much_is_refused() {
    let mut packed = zip(&[("a.obj", FLOOR)]);
    for length in 1..packed.len() {
        assert_refused(load("a.zip", &packed[..length]), &["a.zip", "cannot be unpacked"]);
    }
    // The size is 24 bytes into the file's entry in the directory.
    let size = packed.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    packed[size..size + 4].copy_from_slice(&(600_u32 << 20).to_le_bytes());
    assert_refused(load("a.zip", &packed), &["more than 512 MiB"]);

    packed[size..size + 4].copy_from_slice(&1_u32.to_le_bytes());
    assert!(crate::level::Unpacker::with_room(9).add_zip("".as_ref(), &packed).is_err());
}

#[test]
fn a_file_of_another_kind_gets_the_remedy_for_that_kind() {
    let (folder, packed) = (Folder::new(), zip(&[("model", b"")]));
    let message =
        |name, bytes: &[u8]| Level::load(folder.write(name, bytes), &Overrides::default()).unwrap_err().to_string();
    let map = message("e1m1.map", b"{ }");
    assert!(map.contains("OBJ") && !map.contains("Blender"), "{map}");
    for (name, remedy) in [("a.usdz", "Blender"), ("a.3mf", ".stl"), ("a.blend", "Export")] {
        let message = message(name, &packed);
        assert!(message.contains(remedy) && !message.contains("Unpack"), "{message}");
    }
    for (name, model) in [("b.mtl", "obj"), ("b.bin", "gltf")] {
        assert!(message(name, b"x").contains(&format!("the .{model} file")));
        folder.write(&format!("b.{model}"), "");
        assert!(message(name, b"x").contains(&format!("`b.{model}`")));
    }
}
