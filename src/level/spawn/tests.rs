use parry3d::math::Vec3;

use crate::level::Level;
use crate::level::testing::*;

type Quad = [[f32; 3]; 4];

fn spawn(faces: &[Quad]) -> Option<Vec3> {
    load("a.obj", obj(faces)).unwrap().spawn
}

fn floor(half: f32, y: f32) -> Quad {
    box_faces([-half, y, -half], [half, y, half])[1]
}

fn flipped(mut face: Quad) -> Quad {
    face.reverse();
    face
}

fn boxes(boxes: &[([f32; 3], [f32; 3])]) -> Option<Vec3> {
    let table = |(centre, size): &([f32; 3], [f32; 3])| format!("[[box]]\ncenter = {centre:?}\nsize = {size:?}\n");
    Level::from_toml("boxes", &boxes.iter().map(table).collect::<String>()).unwrap().spawn
}

#[test]
fn on_a_plain_floor_it_is_the_middle_whichever_way_the_floor_faces() {
    assert_eq!(spawn(&[floor(9.0, 2.0)]), Some(Vec3::Y * 2.0));
    assert_eq!(spawn(&[flipped(floor(9.0, 2.0))]), Some(Vec3::Y * 2.0));
}

#[test]
fn it_is_inside_a_hall_however_the_walls_are_wound() {
    let outward = box_faces([-9.0, 0.0, -9.0], [9.0, 4.0, 9.0]);
    let inward = outward.map(flipped);
    let halls = [
        inward,
        [inward[0], outward[1], inward[2], outward[3], inward[4], outward[5]],
        [outward[0], outward[1], inward[2], outward[3], inward[4], outward[5]],
        [inward[0], outward[1], outward[2], outward[3], outward[4], outward[5]],
    ];
    for hall in halls {
        assert_eq!(spawn(&hall).map(|feet| feet.y), Some(0.0), "{hall:?}");
    }
}

#[test]
fn it_is_under_a_roof_of_boxes_and_not_on_it() {
    let feet = boxes(&[([0.0, -0.5, 0.0], [8.0, 1.0, 8.0]), ([0.0, 3.5, 0.0], [12.0, 1.0, 12.0])]).unwrap();
    assert_eq!(feet.y, 0.0, "{feet}");
}

#[test]
fn it_is_on_top_of_a_closed_solid_and_not_in_it() {
    let (lower, upper) = (box_faces([-9.0, 0.0, -9.0], [9.0, 4.0, 9.0]), box_faces([-9.0, 4.0, -9.0], [9.0, 8.0, 9.0]));
    assert_eq!(spawn(&lower), Some(Vec3::Y * 4.0));
    assert_eq!(spawn(&[lower, upper].concat()), Some(Vec3::Y * 8.0));
    assert_eq!(boxes(&[([0.0, -0.5, 0.0], [9.0, 1.0, 9.0]), ([0.0, 2.0, 0.0], [9.0, 5.0, 9.0])]), Some(Vec3::Y * 4.5));
}

#[test]
fn it_is_beside_a_block_that_stands_in_the_middle() {
    let block = box_faces([-6.0, 0.0, -6.0], [6.0, 4.0, 6.0]);
    for faces in [&block[..], &block[1..]] {
        let feet = spawn(&[faces, &[floor(15.0, 0.0)]].concat()).unwrap();
        assert!(feet.y == 0.0 && feet.abs().max_element() > 7.0, "{feet}");
    }
}

#[test]
fn it_is_on_terrain_and_not_on_the_water_under_it() {
    let height = |x: f32, z: f32| 6.0 + (x / 5.0).sin() * (z / 5.0).cos();
    let cells = (-10..10).flat_map(|x| (-10..10).map(move |z| (2.0 * x as f32, 2.0 * z as f32)));
    let cell = |(x, z): (f32, f32)| floor(1.0, 0.0).map(|[dx, _, dz]| [x + dx, height(x + dx, z + dz), z + dz]);
    let feet = spawn(&cells.map(cell).chain([floor(18.0, 0.0)]).collect::<Vec<_>>()).unwrap();
    assert!((feet.y - height(feet.x, feet.z)).abs() < 0.1, "{feet}");
}

#[test]
fn it_is_in_the_room_and_not_on_the_catwalk_or_in_the_crawlspace() {
    let catwalk = ([0.0, -0.5, 0.0], [30.0, 1.0, 0.8]);
    let room = ([20.0, -0.5, 0.0], [10.0, 1.0, 10.0]);
    let crawlspace = [([-20.0, -0.5, 0.0], [10.0, 1.0, 10.0]), ([-20.0, 1.5, 0.0], [10.0, 0.2, 10.0])];
    let feet = boxes(&[&[catwalk, room][..], &crawlspace].concat()).unwrap();
    assert!(feet.x > 16.0 && feet.y == 0.0, "{feet}");
}

#[test]
fn there_is_none_on_a_cliff() {
    let cliff = floor(9.0, 0.0).map(|[x, _, z]| [x, 2.0 * x, z]);
    let level = load("a.obj", obj(&[cliff])).unwrap();
    assert_eq!(level.spawn, None);
    assert_warned(&level, &["--spawn"]);
}
