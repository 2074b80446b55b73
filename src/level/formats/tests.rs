use parry3d::math::Vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::level::testing::*;

const FACET: &str = "facet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 2\nvertex 2 0 0\nendloop\nendfacet\n";

fn binary_stl(comment: &str, declared: u32, stored: usize) -> Vec<u8> {
    let numbers = [0.0_f32, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 2.0, 2.0, 0.0, 0.0];
    let facet = [numbers.map(f32::to_le_bytes).as_flattened(), &[0, 0]].concat();
    [format!("{comment:80}").as_bytes(), &declared.to_le_bytes(), &facet.repeat(stored)].concat()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn obj_is_read_in_all_its_spellings() {
    let faces = |faces: &str| SQUARE.replace("f 1 2 3\nf 1 3 4", faces);
    let spellings = [
        faces("f -4 -3 -2\nf -4 -2 -1"),
        faces("f 1//1 2//1 3//1 4//1 # a quad"),
        faces("vt 0 0\nf 1/1/1 2/1/1 3/1/1 4/9"),
        faces("f 1 2 \\\n  3 4"),
        faces("l 1 2\np 3\nf 1 2\ns off\ng floor\nf 1 2 3 4"),
        format!("f 1 2 3 4\n{}", faces("")),
        format!("v 1e30 0 0\n{}", faces("f 2 3 4 5")),
        format!("# from C:\\levels\\\n{SQUARE}"),
        format!("\u{feff}{}", SQUARE.replace('\n', "\r\n")),
        SQUARE.replace('\n', "\r"),
        SQUARE.replace(' ', "\t").trim().to_owned(),
        SQUARE.replace('.', ","),
        SQUARE.replace("2.5", "+25E-1 1.0"),
    ];
    for text in spellings {
        assert_area(load("a.OBJ", text), 5.0);
    }
}

#[test]
fn text_is_read_in_any_encoding() {
    let marked = format!("\u{feff}{SQUARE}");
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_area(load("a.obj", utf16(&marked, bytes)), 5.0);
        assert_area(load("a.obj", utf16(SQUARE, bytes)), 5.0);
        assert_area(load("a.stl", utf16(&format!("\u{feff}solid\n{FACET}"), bytes)), 2.0);
    }
    assert_area(load("a.obj", [b"# Gel\xe4nde\n", SQUARE.as_bytes()].concat()), 5.0);
}

#[test]
fn a_concave_face_keeps_its_gap_and_its_winding_from_any_first_corner() {
    let u_shape = [[0, 0], [0, 6], [2, 6], [2, 2], [4, 2], [4, 6], [6, 6], [6, 0]].map(|p| p.map(|n| n as f32));
    let dart = [[0.0, 0.0], [2.0, 4.0], [4.0, 0.0], [2.0, 1.0]];
    for first in 0..8 {
        let (mut u_shape, mut dart) = (u_shape, dart);
        u_shape.rotate_left(first);
        dart.rotate_left(first % 4);
        let floor = load("a.obj", obj(&[u_shape.map(|[x, z]| [x, 0.0, z])])).unwrap();
        let wall = load("a.obj", obj(&[dart.map(|[x, y]| [5000.0 + x, y, 0.0])])).unwrap();
        assert_eq!((floor.summary.area, wall.summary.area), (6.0 * 6.0 - 2.0 * 4.0, 4.0 * (4.0 - 1.0) / 2.0));
        assert!(normals(&floor).iter().all(|&normal| normal == Vec3::Y));
        assert!(normals(&wall).iter().all(|&normal| normal == Vec3::NEG_Z));
    }
}

#[test]
fn a_face_that_is_not_flat_is_kept_whole() {
    let level = load("a.obj", obj(&[[[0.0, 0.0, 0.0], [0.0, 1.0, 3.0], [3.0, 0.0, 3.0], [3.0, 1.0, 0.0]]])).unwrap();
    assert_eq!(normals(&level).iter().filter(|normal| normal.y > 0.5).count(), 2);
}

#[test]
fn broken_obj_is_refused_with_its_line() {
    assert_refused(load("a.obj", format!("{SQUARE}f 1 2 99\n")), &["a.obj, line 7", "99"]);
    for face in ["f 0 1 2", "f -5 1 2", "f 1 2 x", "f 1 2 3.5", "f 1 2 99999999999999999999999"] {
        assert_refused(load("a.obj", format!("{SQUARE}{face}")), &["line 7"]);
    }
    for number in ["nan", "inf", "1e99", "1.#QNAN", ""] {
        assert_refused(load("a.obj", SQUARE.replace("2.5", number)), &["line 2"]);
    }
    assert_refused(load("a.obj", "v 0 0 0\n"), &["no faces"]);
}

#[test]
fn what_is_not_a_mesh_is_named_for_what_it_is() {
    assert_refused(load("a.obj", ""), &["a.obj", "empty"]);
    assert_refused(load("a.glb", "version https://git-lfs.github.com/spec/v1\n"), &["git lfs pull"]);
    assert_refused(load("a.glb", "\n<!DOCTYPE html>"), &["web page"]);
    assert_refused(load("a.stl", "PK\x03\x04"), &["Unpack"]);
    assert_refused(load("a.obj", "\x64\x7f\0\0\0"), &["binary"]);
    assert_refused(load("a.fbx", "Kaydara FBX Binary"), &[".glb"]);
}

#[test]
fn materials_are_found_however_their_paths_are_written() {
    let statements = [
        "maps/Old Brick.png",
        "maps\\old brick.PNG",
        "-s 2 2 -clamp on -bm 1 \"maps/Old Brick.png\"",
        "C:\\Users\\artist\\beside.png",
        "/home/artist/sorted.png",
    ];
    for statement in statements {
        let folder = Folder::new();
        for name in ["maps/Old Brick.png", "beside.png", "textures/sorted.png"] {
            folder.write(name, PNG);
        }
        folder.write(
            "Mur é.mtl",
            format!("newmtl Material #2\r\n\tKd 0 0 0\r\n\tmap_Kd {statement}\r\nnewmtl b\nKd 1 0,5 0"),
        );
        let faces = "vt 0 0.25\nvt 1 1\nusemtl Material #2\nf 1/1 2/1 3/1\nf 1/2 3/1 4/1\nusemtl b\nf 1 2 3";
        let level = folder
            .load("a.obj", format!("mtllib .\\mur é.MTL\n{}", SQUARE.replace("f 1 2 3\nf 1 3 4", faces)))
            .unwrap();
        assert_eq!(level.warnings, [""; 0]);
        let [textured, plain] = &level.scenery.parts[..] else { panic!("two materials make two parts") };
        assert_eq!(textured.material.texture.as_deref(), Some(PNG));
        let uv = |triangle: usize| textured.uvs[textured.triangles[triangle][0] as usize];
        assert_eq!([uv(0), uv(1)], [[0.0, 0.75], [1.0, 0.0]]);
        assert_eq!([textured.material.colour, plain.material.colour], [Some([1.0; 3]), Some([1.0, 0.5, 0.0])]);
    }
}

#[test]
fn missing_materials_and_textures_are_warnings() {
    let folder = Folder::new();
    folder.write("a.mtl", "newmtl lost\nmap_Kd gone.png\nnewmtl odd\nmap_Kd odd.tga");
    folder.write("odd.tga", "?");
    let level = folder.load("a.obj", format!("mtllib a.mtl\nusemtl lost\nusemtl odd\nusemtl other\n{SQUARE}")).unwrap();
    for words in [["gone.png", "no such file"], ["odd.tga", "PNG"], ["other", "plain"]] {
        assert_warned(&level, &words);
    }
    assert_warned(&load("a.obj", format!("mtllib gone.mtl\n{SQUARE}")).unwrap(), &["gone.mtl"]);

    let many: String = (0..100).map(|index| format!("mtllib {index}.mtl\n")).collect();
    assert_eq!(load("a.obj", many + SQUARE).unwrap().warnings.last().unwrap(), "and 88 more warnings");
}

#[test]
fn vertex_colours_are_read_on_either_scale() {
    for full in [1, 255] {
        let level = load("a.obj", format!("v 0 0 0 {full} 0 0\nv 0 0 2\nv 2 0 0 0 0 {full}\nf 1 2 3")).unwrap();
        assert_eq!(level.scenery.parts[0].colours, [[1.0, 0.0, 0.0], [1.0; 3], [0.0, 0.0, 1.0]]);
    }
}

#[test]
fn stl_is_read_as_text_or_binary_whatever_its_header_says() {
    let two_solids = format!("solid a\n{FACET}endsolid a\nsolid\n{}endsolid", FACET.replace("0 1 0", "nan nan nan"));
    assert_area(load("a.stl", two_solids.to_uppercase()), 4.0);
    assert_area(load("a.stl", binary_stl("solid made by CAD", 3, 3)), 6.0);
    assert_area(load("a.stl", binary_stl("the count was never filled in", 0, 3)), 6.0);
    assert_area(load("a.stl", [binary_stl("", 3, 3), vec![0; 70]].concat()), 6.0);
}

#[test]
fn broken_stl_is_refused() {
    assert_refused(load("a.stl", binary_stl("solid", u32::MAX, 2)), &["promises 4294967295", "holds 2"]);
    assert_refused(load("a.stl", format!("solid\n{FACET}{}", &FACET[..56])), &["middle of a facet"]);
    assert_refused(load("a.stl", format!("solid\n{}", FACET.replace("0 0 2", "0 0 z"))), &["line 5", "`z`"]);
    let mut not_a_number = binary_stl("", 1, 1);
    not_a_number[96..100].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused(load("a.stl", not_a_number), &["NaN"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_star_shaped_face_keeps_its_area(radii in prop::collection::vec(1.0_f32..9.0, 4..40)) {
        let step = std::f32::consts::TAU / radii.len() as f32;
        let corner = |(index, radius): (usize, &f32)| Vec3::X.rotate_y(step * index as f32).rotate_x(0.7) * radius;
        let corners: Vec<Vec3> = radii.iter().enumerate().map(corner).collect();
        let triangles = super::polygon::Triangulator::default().split(&corners).unwrap().to_vec();
        let area = |triangle: &[u32; 3]| parry3d::shape::Triangle::from(triangle.map(|i| corners[i as usize])).area();
        let wanted: f32 = radii.iter().zip(radii.iter().cycle().skip(1)).map(|(a, b)| a * b * step.sin() / 2.0).sum();
        prop_assert!((triangles.iter().map(area).sum::<f32>() / wanted - 1.0).abs() < 1e-3);
    }
}
