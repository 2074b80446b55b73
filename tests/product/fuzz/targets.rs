//! A test for each kind of file that is read.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use surefoot::level::{Level, Overrides};
use surefoot::parry3d::math::Vec3;
use surefoot::sim::{Simulation, TickRate, scene_commands};

use super::{Target, mutate};
use crate::support::{Folder, Outcome};

const OBJ: &str = "mtllib a.mtl\nv 0 0 0 1 0 0\nv 0 0 6\nv 2 0 6\nv 2 0 2\nv 4 0 2\nv 4 0 6\nv 6 0 6\nv 6 0 0\nv 3 2 1\n\
    vt 0 0\nvt 1 0.5\nusemtl red\nf 1 2 3 4 5 6 7 8\nusemtl brick\nf 1/1 4/2/1 -1//1\nf 4/2 5/1 \\\n 9/1 8/2\nl 1 2\n";
const MTL: &str = "newmtl red\nKd 1 0 0\nnewmtl brick\nKd 0.5\nmap_Kd -s 2 2 1 -clamp on a.png\n";
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";
const FACET: &str = "facet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 5\nvertex 5 0 0\nendloop\nendfacet\n";

/// The files under one of the repository's folders whose names start and end so.
fn files(folder: impl AsRef<Path>, start: &str, end: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path: &PathBuf| match path.file_name().unwrap().to_str().unwrap() {
        _ if path.is_dir() => files(path, start, end),
        name if name.starts_with(start) && name.ends_with(end) => vec![fs::read(path).unwrap()],
        _ => Vec::new(),
    };
    paths.iter().flat_map(read).collect()
}

/// Loads a level, and checks what the window and the simulation rely on.
fn load(path: &Path) -> Option<Level> {
    let mut overrides = Overrides::default();
    // The search for a spawn takes longer than a decoder does, and the other formats try it.
    overrides.spawn = path.extension().filter(|&extension| extension == "glb").map(|_| Vec3::ZERO);
    let level = Level::load(path, &overrides).inspect_err(|error| {
        assert!(!error.cause.is_empty() && !error.remedy.is_empty(), "{error:?}");
        assert!(!error.cause.contains("the decoder failed"), "a decoder panicked: {error}");
    });
    let level = level.ok()?;
    for part in level.scenery.parts.iter().chain(&level.figure.parts) {
        let vertices = part.positions.len();
        assert!(part.positions.iter().all(|point| point.is_finite()));
        assert!(part.triangles.as_flattened().iter().all(|&index| (index as usize) < vertices));
        assert!([part.uvs.len(), part.colours.len()].iter().all(|count| [0, vertices].contains(count)));
    }
    assert!(level.summary.area.is_finite() && level.spawn.is_none_or(|spawn| spawn.is_finite()));
    Some(level)
}

fn target(file: &'static str, seeds: Vec<Vec<u8>>, mutation: mutate::Mutation) -> Target {
    let beside = vec![("a.obj", OBJ.into()), ("a.mtl", MTL.into()), ("a.png", PNG.into())];
    Target { file, seeds, beside, mutation, read: |path| load(path).is_some(), rounds: 100 }
}

#[test]
fn obj() {
    target("a.obj", vec![OBJ.into()], mutate::text).fuzz();
}

#[test]
fn mtl() {
    let read = |path: &Path| load(&path.with_extension("obj")).expect("materials stop no load").warnings.is_empty();
    Target { read, ..target("a.mtl", vec![MTL.into()], mutate::text) }.fuzz();
}

#[test]
fn stl() {
    let numbers = [0.0_f32, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 5.0, 5.0, 0.0, 0.0];
    let facet = [numbers.map(f32::to_le_bytes).as_flattened(), &[0, 0]].concat();
    let binary = [format!("{:80}\x04\0\0\0", "solid").as_bytes(), &facet.repeat(4)].concat();
    let either =
        |file: &[u8], rng: &mut _| if file.is_ascii() { mutate::text(file, rng) } else { mutate::bytes(file, rng) };
    target("a.stl", vec![binary, format!("solid\n{}endsolid\n", FACET.repeat(3)).into()], either).fuzz();
}

#[test]
fn gltf() {
    let numbers: Vec<f32> = (0..48).map(|index| (index * index % 7) as f32).collect();
    let buffer = numbers.iter().flat_map(|number| number.to_le_bytes()).chain([0, 1, 2, 3]).collect();
    let floats =
        |kind, count| json!({"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": count, "type": kind});
    let indices = json!({"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR"});
    let mut positions = floats("VEC3", 6);
    positions["sparse"] = json!({"count": 2, "indices": indices, "values": {"bufferView": 0, "byteOffset": 12}});
    let attributes = json!({"POSITION": 0, "COLOR_0": 2, "TEXCOORD_0": 2});
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 2, "SCALE": 0}}});
    let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2], "rotation": 1}}});
    let document = json!({
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"children": [1, 2, 3], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]},
            {"mesh": 0, "extensions": instancing},
            {"mesh": 0, "skin": 0, "matrix": numbers[..16]},
            {"name": "spawn", "translation": [0, 1, 0]},
        ],
        "skins": [{"joints": [3], "inverseBindMatrices": 3}],
        "meshes": [{"primitives": [
            {"attributes": attributes, "material": 0, "mode": 4},
            {"attributes": attributes, "indices": 1, "mode": 5},
        ]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "baseColorTexture": texture}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "a.png"}, {"uri": "data:image/png;base64,iVBORw=="}, {"bufferView": 1}],
        "accessors": [positions, indices, floats("VEC4", 6), floats("MAT4", 1)],
        "bufferViews": [{"buffer": 0, "byteLength": 192, "byteStride": 16}, {"byteOffset": 192, "byteLength": 4}],
        "buffers": [{"uri": "a%20b.bin"}],
    });
    let mut target = target("a.gltf", vec![document.to_string().into()], mutate::json);
    target.beside.push(("a b.bin", buffer));
    target.fuzz();
}

#[test]
fn skins_and_clips() {
    let mut horse: Value = serde_json::from_slice(&files("meshes", "steed", ".gltf")[0]).unwrap();
    horse["animations"].as_array_mut().unwrap().truncate(2);
    let read = |path: &Path| load(&path.with_file_name("rider.toml")).is_some_and(|level| level.warnings.is_empty());
    let mut target = Target { read, ..target("a.gltf", vec![horse.to_string().into()], mutate::json) };
    target.beside.push(("rider.toml", "character = { mesh = 'a.gltf', spawn = [0, 0, 0], radius = 0.3 }".into()));
    target.fuzz();
}

#[test]
fn draco() {
    target("draco.glb", files("tests/fixtures", "draco", ".glb"), mutate::glb).fuzz();
}

#[test]
fn meshopt() {
    target("meshopt.glb", files("tests/fixtures", "meshopt", ".glb"), mutate::glb).fuzz();
}

#[test]
fn scene() {
    // Without comments, where damage is wasted, and with one small mesh in place of the level's own.
    let lighten = |scene: Vec<u8>| {
        let meshes = Path::new(env!("CARGO_MANIFEST_DIR")).join("meshes");
        let line = |line: &str| match line.split('"').collect::<Vec<_>>()[..] {
            _ if line.starts_with('#') => String::new(),
            ["path = ", _, _] => "path = 'a.obj'\n".to_owned(),
            ["mesh = ", model, _] => format!("mesh = {}\n", json!(meshes.join(Path::new(model).file_name().unwrap()))),
            _ => format!("{line}\n"),
        };
        String::from_utf8(scene).unwrap().lines().map(line).collect::<String>().into_bytes()
    };
    let play = |path: &Path| {
        let Some(level) = load(path) else { return false };
        let Ok(mut simulation) = Simulation::new(&level, TickRate::default()) else { return false };
        scene_commands(&level, TickRate::default()).take(5).for_each(|command| simulation.step(&command));
        assert!(simulation.frame().feet.is_finite());
        true
    };
    let seeds = files("scenes", "", ".toml").into_iter().map(lighten).collect();
    Target { read: play, ..target("a.toml", seeds, mutate::text) }.fuzz();
}

#[test]
fn recording() {
    let folder = Folder::new();
    let bodies =
        "mesh = [{ path = 'a.obj' }]\nmount = [{ name = 'horse', spawn = [3, 0, 1] }]\ncharacter.spawn = [1, 0, 1]";
    let presses = ["walk = [1, 2]", "jump = true", "fire = true", "use = true", "drive = [1, -1]", "crouch = true"];
    let changes = ["teleport = [1, 1, 1]", "controller = 'rapier'", "respawn = true"];
    let script: String =
        presses.iter().chain(&changes).map(|keys| format!("[[script]]\nseconds = 0\n{keys}\n")).collect();
    folder.write("a.obj", OBJ).write("a.toml", &format!("{bodies}\n{script}"));
    let record = |controller| {
        folder.run(&format!("run a.toml --controller {controller} --record a.rec")).success();
        folder.read("a.rec")
    };
    // A check stops at the first position that differs. Without most of them, it plays on after a damaged command.
    let with_few_positions = |recording: String| {
        let mut lines: Vec<Value> = recording.lines().map(|line| line.parse().unwrap()).collect();
        let last = lines.len() - 1;
        lines[1..last].iter_mut().for_each(|line| drop(line.as_object_mut().unwrap().remove("feet")));
        lines.iter().map(|line| format!("{line}\n")).collect()
    };
    let seeds = [record("ray"), with_few_positions(record("ray")), with_few_positions(record("sweep"))];
    let replay = |path: &Path| {
        let outcome = Outcome::of(Folder::new().command("replay --check").arg(path));
        assert!(matches!(outcome.status, Some(0..=2)), "{outcome:?}");
        outcome.status != Some(2)
    };
    Target { read: replay, rounds: 30, ..target("a.rec", seeds.map(String::into_bytes).into(), mutate::json_lines) }
        .fuzz();
}
