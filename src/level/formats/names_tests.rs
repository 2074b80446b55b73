//! The names that game engines give a meaning, in both formats that have names.

use parry3d::math::Vec3;
use serde_json::{Value, json};

use crate::level::testing::*;
use crate::level::{Alpha, Filter, Level, LoadError, VolumeKind, Wrap};

/// A file with a cube of 1 m for each of `names`. The nth starts at x = 2n.
fn as_obj(names: &[&str]) -> String {
    let cube = |(index, name)| {
        let x = 2.0 * index as f32;
        format!("o {name}\n{}", obj(&box_faces([x, 0.0, 0.0], [x + 1.0, 1.0, 1.0])))
    };
    names.iter().enumerate().map(cube).collect()
}

fn as_glb(names: &[&str]) -> Vec<u8> {
    let node = |(index, name): (usize, _)| json!({"name": name, "mesh": 0, "translation": [2 * index, 0, 0]});
    cubes(json!({"nodes": names.iter().enumerate().map(node).collect::<Vec<_>>()}))
}

/// A document whose mesh 0 is a cube, with the top-level keys of `changes` replaced.
fn cubes(changes: Value) -> Vec<u8> {
    let corners = box_faces([0.0; 3], [1.0; 3]).map(|[a, b, c, d]| [a, b, c, a, c, d]);
    let mut document = json!({
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 0, "TEXCOORD_0": 0}, "material": 0}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 432}],
        "buffers": [{}],
    });
    document.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let buffer: Vec<u8> = corners.as_flattened().as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    glb(&document.to_string(), &buffer)
}

/// For each of so many cubes: `D` if it is drawn, `S` if it is solid, `B` if both, and `-` if neither.
fn fates(level: &Level, count: usize) -> String {
    let solid: Vec<Vec3> =
        level.solids.iter().filter_map(|it| it.shape.as_trimesh()).flat_map(|it| it.vertices()).copied().collect();
    let fate = |index: usize| {
        let is_here = |point: Vec3| (point.x / 2.0).floor() as usize == index;
        b"-DSB"[usize::from(level.scenery.points().any(is_here)) + 2 * usize::from(solid.iter().copied().any(is_here))]
            as char
    };
    (0..count).map(fate).collect()
}

#[track_caller]
fn assert_fates(names: &[&str], wanted: &str) {
    for level in [load("a.obj", as_obj(names)), load("a.glb", as_glb(names))] {
        assert_eq!(fates(&level.unwrap(), names.len()), wanted, "{names:?}");
    }
}

fn in_scene(model: impl AsRef<[u8]>, scene: &str) -> Result<Level, LoadError> {
    let folder = Folder::new();
    folder.write("a.glb", model);
    folder.load("scene.toml", scene)
}

#[test]
fn suffixes_say_what_is_drawn_and_what_is_solid() {
    assert_fates(&["Floor-col", "A-noimp", "B-navmesh", "C-colonly", "D-convcolonly", "E-nocol"], "B--SSD");
    assert_fates(&["Floor", "A_NoImp", "B$colonly", "C-NOCOL.001", "D-nocol_002"], "B-SDD");
    assert_fates(&["protonocol", "nocol", "A-nocolour", "A-nocol-b", "é", ""], "BBBBBB");
}

#[test]
fn a_collision_mesh_is_solid_in_place_of_the_object_that_it_names() {
    assert_fates(&["UCX_Wall_00", "Wall", "UBX_Wall_01", "Wall_2", "UCP_Nothing"], "SDSBS");
    assert_fates(&["Wall_2", "USP_Wall_2", "Wall", "Tree.001", "UCX_Tree_00"], "DSBDS");
    assert_fates(&["Wall", "Wall.001", "Wall.002", "UCX_Wall_00", "UCX_Wall_00.001"], "DDBSS");
}

#[test]
fn a_group_passes_its_name_down_and_a_mesh_only_that_it_is_left_out() {
    let cube = |index: usize, name: &str, children: &[usize]| json!({"name": name, "mesh": 0, "translation": [2 * index, 0, 0], "children": children});
    let nodes = json!([
        {"name": "Plants-nocol", "children": [1, 2]}, cube(0, "Fern", &[]), cube(1, "Trunk-colonly", &[]),
        cube(2, "Crown-nocol", &[4]), cube(1, "Nest", &[]),
        cube(4, "Draft-noimp", &[6]), cube(1, "Part-colonly", &[]),
    ]);
    assert_eq!(fates(&load("a.glb", cubes(json!({"nodes": nodes}))).unwrap(), 6), "DSDB--");

    let grouped =
        as_obj(&["Plants-nocol", "Fern", "Wall", "Moss-nocol"]).replace("o Fern", "g Fern").replace("o Moss", "g Moss");
    assert_eq!(fates(&load("a.obj", grouped).unwrap(), 4), "DDBD");
}

#[test]
fn a_convex_collision_mesh_is_its_hull() {
    let two_cubes = as_obj(&["A-convcolonly", "B"]).replace("o B", "");
    assert_area(load("a.obj", two_cubes), 14.0);
}

#[test]
fn names_are_ignored_with_a_warning_if_nothing_solid_would_remain() {
    let level = load("a.glb", as_glb(&["Grass-nocol", "Draft-noimp"])).unwrap();
    assert_eq!(fates(&level, 2), "BB");
    assert_warned(&level, &["a.glb", "`Grass-nocol`", "nothing solid"]);
    assert!(level.named.is_empty());

    let on_a_box = "mesh = [{ path = 'a.glb' }]\nbox = [{ center = [-9, 0, 0], size = [4, 1, 4] }]";
    let level = in_scene(as_glb(&["x", "Grass-nocol"]), on_a_box).unwrap();
    assert_eq!((fates(&level, 2).as_str(), level.named.len()), ("BD", 1));
}

#[test]
fn a_scene_can_hide_a_mesh_or_make_it_scenery_or_turn_its_names_off() {
    let model = as_glb(&["Floor", "Grass-nocol", "Blocker-colonly"]);
    for (keys, wanted) in [("", "BDS"), ("names = false", "BBB"), ("visible = false", "S-S"), ("solid = false", "DD-")]
    {
        let level = in_scene(&model, &format!("[[mesh]]\npath = 'a.glb'\n{keys}")).unwrap();
        assert_eq!(fates(&level, 3), wanted, "{keys}");
    }
}

#[test]
fn a_volume_is_the_turned_box_of_its_object_in_the_world_or_on_its_platform() {
    let turn = parry3d::math::Rotation::from_rotation_y(0.5);
    let model = cubes(json!({"nodes": [
        {"mesh": 0},
        {"name": "Pool-watervolume", "mesh": 0, "scale": [4, 2, 3], "rotation": turn.to_array()},
        {"name": "Rungs-laddervolume", "mesh": 0, "scale": [1, 5, 0]},
    ]}));
    let level = in_scene(&model, "mesh = [{ path = 'a.glb', scale = 2, position = [0, 1, 0] }]").unwrap();
    let [ladder, pool] = [VolumeKind::Ladder, VolumeKind::Water]
        .map(|kind| level.scene.volumes.iter().find(|it| it.kind == kind).unwrap());
    assert!(pool.size.abs_diff_eq(Vec3::new(8.0, 4.0, 6.0), 1e-4) && pool.pose().rotation.abs_diff_eq(turn, 1e-5));
    assert!(pool.pose().translation.abs_diff_eq(turn * Vec3::new(4.0, 3.0, 3.0), 1e-4));
    assert!(ladder.size.abs_diff_eq(Vec3::new(2.0, 10.0, 0.02), 1e-4), "{ladder:?}");
    assert_eq!(level.summary.triangles, 12);
    assert_eq!(level.scenery.parts.iter().filter(|part| part.material.alpha == Alpha::Blend).count(), 1);

    let level = in_scene(&model, "platform = [{ name = 'ship', mesh = 'a.glb', path = [[0, 0, 0]] }]").unwrap();
    assert!(level.scene.volumes.len() == 2 && level.scene.volumes.iter().all(|volume| volume.platform == Some(0)));
    assert_eq!(level.scene.platforms[0].shape.as_trimesh().unwrap().num_triangles(), 12);
}

#[test]
fn a_hidden_node_and_its_children_are_solid_and_not_drawn() {
    let hidden = json!({"KHR_node_visibility": {"visible": false}});
    let next = json!([2, 0, 0]);
    let nodes = json!([
        {"mesh": 0, "children": [1]},
        {"mesh": 0, "translation": next, "extensions": hidden, "children": [2]},
        {"mesh": 0, "translation": next},
    ]);
    let required = json!(["KHR_node_visibility", "EXT_made_up"]);
    let level = load("a.glb", cubes(json!({"nodes": nodes, "extensionsRequired": required}))).unwrap();
    assert_eq!(fates(&level, 3), "BSS");
    assert_warned(&level, &["a.glb", "`EXT_made_up`"]);
    assert!(!level.warnings.concat().contains("KHR_node_visibility"));
}

#[test]
fn samplers_alpha_and_normals_are_read_and_wrong_ones_stop_no_load() {
    let surface = json!({"baseColorFactor": [1, 1, 1, 0.25], "baseColorTexture": {"index": 0}});
    let with = |sampler: Value, mode: Value| {
        let level = load(
            "a.glb",
            cubes(json!({
                "nodes": [{"mesh": 0, "scale": [2, 1, 1]}],
                "materials": [{"pbrMetallicRoughness": surface, "alphaMode": mode, "alphaCutoff": 0.2}],
                "textures": [{"source": 0, "sampler": 0}],
                "images": [{"uri": "data:image/png;base64,iVBORw=="}],
                "samplers": [sampler],
            })),
        );
        level.unwrap().scenery.parts.remove(0)
    };
    let palette = with(json!({"magFilter": 9728, "minFilter": 9728, "wrapS": 33071, "wrapT": 33648}), json!("MASK"));
    let sampler = palette.material.sampler;
    assert_eq!((sampler.magnify, sampler.mipmap, sampler.wrap), (Filter::Nearest, None, [Wrap::Clamp, Wrap::Mirror]));
    assert_eq!((palette.material.alpha, palette.opacities[0]), (Alpha::Mask(51), 0.25));
    // The normals of this file are its positions. Stretching X by two halves that part of a normal.
    let corner = palette.positions.iter().position(|&point| point == Vec3::new(2.0, 1.0, 0.0)).unwrap();
    assert!(palette.normals[corner].abs_diff_eq(Vec3::new(0.5, 1.0, 0.0).normalize(), 1e-5));

    let wrong = with(json!("linear"), json!(7)).material;
    assert_eq!((wrong.sampler, wrong.alpha), Default::default());
}

#[test]
fn a_collision_mesh_that_is_not_there_takes_the_place_of_nothing() {
    let wall = json!({"name": "Wall", "mesh": 0});
    for others in [
        json!([wall, {"name": "UCX_Wall_00"}]),
        json!([wall, {"name": "Drafts-noimp", "children": [2]}, {"name": "UCX_Wall_00", "mesh": 0}]),
        json!([wall, {}, {"name": "UCX_Wall_00", "mesh": 0}]),
    ] {
        let level = load("a.glb", cubes(json!({"nodes": others, "scenes": [{"nodes": [0, 1]}]}))).unwrap();
        assert!(level.summary.triangles == 12 && level.warnings.iter().all(|it| !it.contains("ignored")), "{others}");
    }
}

#[test]
fn an_obj_name_may_have_a_comment_or_company_and_what_is_left_out_has_no_groups_left() {
    let names = ["Floor", "Grass-nocol # tall", "Leaves-nocol Trees", "Draft-noimp", "Blocker-colonly"];
    let level = load("a.obj", as_obj(&names).replace("o Blocker", "g Blocker")).unwrap();
    assert_eq!(fates(&level, 5), "BDD--");
}
