use std::path::Path;

use serde_json::{Value, json};

use super::*;
use crate::level::testing::*;
use crate::level::{AssetSource, Level, LoadError, OwnCharacter};

const FLOOR: &str = "box = [{ center = [0, -1, 0], size = [9, 2, 9] }]";

/// The built-in figure, after `change`.
fn hiker(change: impl FnOnce(&mut Value)) -> Value {
    let mut document = serde_json::from_str(include_str!("../../../meshes/hiker.gltf")).unwrap();
    change(&mut document);
    document
}

/// A box of 2 m across its arms and 1 m tall, in rigid nodes. The clip `idle` folds the arms in to 0.5 m.
fn robot() -> Vec<u8> {
    let corners = box_faces([-0.25, 0.0, -0.1], [0.25, 1.0, 0.1]).map(|[a, b, c, d]| [a, b, c, a, c, d]);
    let numbers = corners.as_flattened().as_flattened().iter().chain(&[0.0, 0.0, 0.0, 0.0]);
    let floats = |offset, count, kind| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": kind});
    let fold = |node| json!({"sampler": 0, "target": {"node": node, "path": "translation"}});
    let document = json!({
        "nodes": [
            {"name": "torso", "mesh": 0, "children": [1, 2]},
            {"name": "arm-left", "mesh": 0, "translation": [-0.75, 0, 0]},
            {"name": "arm-right", "mesh": 0, "translation": [0.75, 0, 0]},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "animations": [{"name": "idle", "channels": [fold(1), fold(2)], "samplers": [{"input": 1, "output": 2}]}],
        "accessors": [floats(0, 36, "VEC3"), floats(432, 1, "SCALAR"), floats(436, 1, "VEC3")],
        "bufferViews": [{"buffer": 0, "byteLength": 448}],
        "buffers": [{}],
    });
    glb(&document.to_string(), &numbers.flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
}

fn wearing(model: impl AsRef<[u8]>, keys: &str) -> Result<Level, LoadError> {
    let folder = Folder::new();
    folder.write("hero.glb", model);
    folder.load("scene.toml", format!("{FLOOR}\n[character]\nmesh = 'hero.glb'\n{keys}"))
}

fn animation(level: &Level) -> &Animation {
    level.appearance.animation.as_ref().unwrap()
}

fn keep_clips(document: &mut Value, names: &[&str]) {
    document["animations"].as_array_mut().unwrap().retain(|clip| names.iter().any(|name| clip["name"] == *name));
}

#[test]
fn the_figure_has_a_clip_of_its_own_for_every_role_and_the_horse_has_its_gaits() {
    let level = Level::from_toml("stable", &format!("{FLOOR}\nmount = [{{ name = 'horse' }}]")).unwrap();
    assert!(Role::ALL.into_iter().all(|role| animation(&level).motion(role).unwrap().made_for == role));
    assert_eq!([animation(&level).limbs.legs.len(), animation(&level).limbs.hands.len()], [2, 2]);

    let horse = level.scene.npcs[0].appearance.animation.as_ref().unwrap();
    assert_eq!(
        [Role::Walk, Role::Run, Role::Sprint].map(|role| horse.clip_name(role).unwrap()),
        ["Walk", "Trot", "Gallop"]
    );
    assert_eq!(horse.limbs.legs.len(), 4);
}

#[test]
fn the_strides_that_are_measured_are_those_that_the_clips_were_made_with() {
    let level = Level::from_toml("floor", FLOOR).unwrap();
    for (role, made_with) in [(Role::Walk, 1.05), (Role::Run, 2.3), (Role::Sprint, 3.6), (Role::CrouchWalk, 1.3)] {
        let stride = animation(&level).motion(role).unwrap().stride.unwrap();
        assert!(stride.abs_diff_eq(Vec3::NEG_Z * made_with, 0.02 * made_with), "{role}: {stride}");
    }
}

#[test]
fn a_missing_clip_falls_back_and_a_scene_may_name_another() {
    let model = hiker(|document| keep_clips(document, &["Idle", "Walk", "Jump", "Dash"])).to_string();
    let used = |keys| {
        let level = wearing(&model, keys).unwrap();
        [Role::Run, Role::Sprint, Role::Fall, Role::Sit]
            .map(|role| animation(&level).clip_name(role).unwrap().to_owned())
    };
    assert_eq!(used(""), ["Walk", "Walk", "Jump", "Idle"]);
    assert_eq!(used("clips = { run = 'Dash' }"), ["Dash", "Dash", "Jump", "Idle"]);
    assert_refused(
        wearing(&model, "clips = { run = 'Dahs' }"),
        &["scene.toml", "hero.glb", "`Dahs`", "Did you mean `Dash`"],
    );
    assert_refused(wearing(&model, "clips = { runn = 'Dash' }"), &["line 4", "`runn`", "Did you mean `run`"]);
}

#[test]
fn an_only_clip_with_no_usual_name_is_known_by_its_feet() {
    for (clip, role) in [("Run", Role::Walk), ("Sit", Role::Idle)] {
        let model = hiker(|document| {
            keep_clips(document, &[clip]);
            document["animations"][0]["name"] = json!("Armature|Take 001");
        });
        assert_eq!(animation(&wearing(model.to_string(), "").unwrap()).motion(Role::Idle).unwrap().made_for, role);
    }
}

#[test]
fn the_size_is_that_of_the_standing_pose_only_where_that_changes_no_collision() {
    let drawn_width = |level: &Level| level.appearance.transform.transform_vector3(animation(level).bounds.extents()).x;
    let released = wearing(robot(), "").unwrap();
    assert_eq!((released.character().radius, drawn_width(&released)), (1.0, 0.5));
    assert_warned(&released, &["outstretched arms", "standing_size", "0.25 m"]);

    let standing = wearing(robot(), "standing_size = true").unwrap();
    assert_eq!((standing.character().radius, standing.character().height), (0.25, 1.0));
    assert!(standing.warnings.is_empty());
    assert_eq!(drawn_width(&wearing(robot(), "radius = 0.3\nheight = 2").unwrap()), 1.0);
    assert_eq!(drawn_width(&wearing(robot(), "radius = 0.3\nheight = 2\nkeep_proportions = false").unwrap()), 0.6);
}

#[test]
fn a_model_is_turned_to_walk_forward_unless_the_scene_turns_it() {
    let half = 0.5_f32.sqrt();
    for rotation in [[0.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 0.0], [0.0, half, 0.0, half]] {
        let model = hiker(|document| document["nodes"][0]["rotation"] = json!(rotation)).to_string();
        let forward = |keys| {
            let level = wearing(&model, keys).unwrap();
            level.appearance.transform.transform_vector3(animation(&level).forward().unwrap()).normalize()
        };
        assert!(forward("").abs_diff_eq(Vec3::NEG_Z, 0.01), "{rotation:?}");
        assert_eq!(forward("mesh_yaw = 0").abs_diff_eq(Vec3::NEG_Z, 0.01), rotation[3] == 1.0);
    }
}

#[test]
fn a_damaged_clip_is_left_out_with_a_warning() {
    let damages: [(&str, Value, &str); 6] = [
        ("/samplers/0/input", json!(9999), "accessor 9999"),
        ("/samplers/0/output", json!(0), "values for"),
        ("/samplers/0", json!({"input": 0, "output": 0}), "out of order"),
        ("/channels/0/sampler", json!(99), "sampler 99"),
        ("/channels/0/target/node", json!(99), "node 99"),
        ("/channels", json!("none"), "not glTF"),
    ];
    for (pointer, value, cause) in damages {
        let model = hiker(|document| *document["animations"][2].pointer_mut(pointer).unwrap() = value);
        let level = wearing(model.to_string(), "").unwrap();
        assert_warned(&level, &["hero.glb", "the clip `Run`", cause]);
        assert_eq!(animation(&level).clip_name(Role::Run), Some("Sprint"));
    }
}

#[test]
fn a_damaged_skin_is_drawn_as_it_was_modelled_with_a_warning() {
    let damages: [(&str, Value, &str); 4] = [
        ("/skins/0/joints", json!([0, 1]), "follows joint"),
        ("/skins/0/joints/3", json!(99), "not in the scene"),
        ("/skins/0/joints", json!(vec![0; 99]), "fewer inverse bind matrices"),
        ("/meshes/0/primitives/0/attributes/WEIGHTS_0", json!(0), "wrong type"),
    ];
    for (pointer, value, cause) in damages {
        let level = wearing(hiker(|document| *document.pointer_mut(pointer).unwrap() = value).to_string(), "").unwrap();
        assert_warned(&level, &["hero.glb", "without animation", cause]);
        assert!(level.appearance.animation.is_none() && level.character().height == 1.8);
    }
}

#[test]
fn a_character_is_told_from_a_level_in_which_something_moves() {
    let is_character = |bytes: &[u8]| {
        let source = AssetSource::Memory([("a.glb", bytes)].into_iter().collect());
        OwnCharacter::load(&source, Path::new("a.glb")).is_some()
    };
    assert!(is_character(&robot()) && is_character(hiker(|_| {}).to_string().as_bytes()));
    let mut door = robot();
    let name = door.windows(4).position(|word| word == b"idle").unwrap();
    door[name..name + 4].copy_from_slice(b"open");
    assert!(!is_character(&door) && !is_character(include_bytes!("../../../meshes/coach.gltf")));

    let level_with_a_guard = hiker(|document| {
        for _ in 0..3 {
            let index = document["nodes"].as_array().unwrap().len();
            document["nodes"].as_array_mut().unwrap().push(json!({"mesh": 0}));
            document["scenes"][0]["nodes"].as_array_mut().unwrap().push(json!(index));
        }
    });
    assert!(!is_character(level_with_a_guard.to_string().as_bytes()));
}

#[test]
fn a_rig_with_no_body_to_measure_loads() {
    let changes: [fn(&mut Value); 3] = [
        |document| document["nodes"][0]["name"] = json!("RoboticArm"),
        |document| document["nodes"][16]["name"] = json!("Hero-colonly"),
        |document| _ = document["meshes"][0]["primitives"][0]["attributes"].as_object_mut().unwrap().remove("JOINTS_0"),
    ];
    for change in changes {
        let mut model = hiker(change);
        keep_clips(&mut model, &["Walk"]);
        assert_eq!(wearing(model.to_string(), "").unwrap().character().height, 1.8);
    }
}

#[test]
fn rigid_nodes_are_props_beside_a_whole_skin_and_the_body_beside_a_small_one() {
    for (scale, height) in [(1.2, 1.8), (10.0, 18.0)] {
        let model = hiker(|document| {
            document["nodes"].as_array_mut().unwrap().push(json!({"mesh": 0, "scale": [scale, scale, scale]}));
            document["scenes"][0]["nodes"].as_array_mut().unwrap().push(json!(17));
        });
        let standing = wearing(model.to_string(), "standing_size = true").unwrap().character().height;
        assert!((standing - height).abs() < 0.03, "{standing}");
    }
}
