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

fn inward(low: [f32; 3], high: [f32; 3]) -> [Quad; 6] {
    box_faces(low, high).map(flipped)
}

/// Six slabs round a room, which overlap at its edges.
fn slabs(low: [f32; 3], high: [f32; 3], thickness: f32) -> Vec<Quad> {
    let slab = |side: usize| {
        let (mut from, mut to, axis) = (low.map(|it| it - thickness), high.map(|it| it + thickness), side / 2);
        if side.is_multiple_of(2) {
            to[axis] = low[axis]
        } else {
            from[axis] = high[axis]
        }
        box_faces(from, to)
    };
    (0..6).flat_map(slab).collect()
}

/// The faces between solid and empty cubes of 1 m, from the origin to `size`.
fn voxels(size: [i32; 3], is_solid: impl Fn([i32; 3]) -> bool) -> Vec<Quad> {
    const NEIGHBOURS: [[i32; 3]; 6] = [[0, -1, 0], [0, 1, 0], [-1, 0, 0], [1, 0, 0], [0, 0, -1], [0, 0, 1]];
    let has = |cell: [i32; 3]| (0..3).all(|axis| (0..size[axis]).contains(&cell[axis])) && is_solid(cell);
    let cells = (0..size[0]).flat_map(|x| (0..size[1]).flat_map(move |y| (0..size[2]).map(move |z| [x, y, z])));
    let faces = |cell: [i32; 3]| {
        let all = box_faces(cell.map(|it| it as f32), cell.map(|it| it as f32 + 1.0)).into_iter().zip(NEIGHBOURS);
        all.filter(move |(_, step)| !has([0, 1, 2].map(|axis| cell[axis] + step[axis]))).map(|(face, _)| face)
    };
    cells.filter(|&cell| has(cell)).flat_map(faces).collect()
}

/// The height of the spawn, and the warnings.
fn start(faces: &[Quad]) -> (f32, String) {
    let level = load("a.obj", obj(faces)).unwrap();
    (level.spawn.unwrap().y, level.warnings.concat())
}

fn quietly_at(height: f32) -> (f32, String) {
    (height, String::new())
}

#[track_caller]
fn assert_doubted(faces: &[Quad], height: f32, words: &str) {
    let (found, warning) = start(faces);
    assert!(found == height && warning.contains(words), "{found}: {warning}");
}

#[test]
fn it_is_in_the_rooms_that_are_carved_from_a_block() {
    let block = box_faces([-64.0, 0.0, -64.0], [64.0, 40.0, 64.0]);
    let hall = inward([-15.0, 10.0, -15.0], [15.0, 16.0, 15.0]);
    let mixed = [hall[0], flipped(hall[1]), hall[2], flipped(hall[3]), hall[4], flipped(hall[5])];
    assert_eq!(start(&[block, hall].concat()), quietly_at(10.0));
    assert_eq!(start(&[block, mixed].concat()), quietly_at(10.0));
    assert_doubted(&[block.map(flipped), hall.map(flipped)].concat(), 10.0, "flipped");
    assert_doubted(&[block, hall.map(flipped)].concat(), 10.0, "flipped");
    // A closet in a corner, just over the block's underside.
    assert_eq!(start(&[block, inward([55.0, 0.5, 50.0], [59.0, 3.0, 54.0])].concat()), quietly_at(0.5));
}

#[test]
fn it_is_between_six_slabs_however_thick_they_are() {
    for thickness in [0.25, 1.0, 4.0, 30.0] {
        assert_eq!(start(&slabs([-6.0, 0.0, -5.0], [6.0, 4.0, 5.0], thickness)), quietly_at(0.0), "{thickness}");
    }
}

#[test]
fn it_is_in_a_room_of_a_voxel_dungeon() {
    let is_room = |[x, y, z]: [i32; 3]| {
        let rooms = ((2..10).contains(&x) || (28..36).contains(&x)) && (2..10).contains(&z);
        (1..4).contains(&y) && (rooms || ((2..36).contains(&x) && (5..7).contains(&z)))
    };
    assert_eq!(start(&voxels([70, 8, 50], |cell| !is_room(cell))), quietly_at(1.0));
    // With a hill on top, the top may be the level.
    let is_hill = |[x, y, z]: [i32; 3]| y < 8 || (x > 60 && z > 40);
    assert_doubted(&voxels([70, 12, 50], |cell| !is_room(cell) && is_hill(cell)), 8.0, "To start inside, pass --spawn");
}

#[test]
fn it_is_in_an_arena_that_is_open_to_the_sky_unless_a_script_was_written_for_the_top() {
    let arena = voxels([60, 8, 60], |[x, y, z]: [i32; 3]| y < 2 || !(2..16).contains(&x) || !(2..16).contains(&z));
    assert_doubted(&arena, 2.0, "To start on top, pass --spawn");

    let folder = Folder::new();
    folder.write("a.obj", obj(&arena));
    let level = folder.load("a.toml", "mesh = [{ path = 'a.obj' }]\nscript = [{ seconds = 1 }]").unwrap();
    assert_eq!(level.spawn.unwrap().y, 8.0);
    assert_warned(&level, &["To start inside"]);
}

#[test]
fn it_is_on_the_ground_inside_a_sky_box() {
    let level =
        [box_faces([-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]), box_faces([5.0, 0.0, 5.0], [8.0, 2.0, 8.0])].concat();
    let (low, high) = ([-200.0, -20.0, -200.0], [200.0, 90.0, 200.0]);
    let on_sphere = |around: i32, down: i32| {
        let (around, down) = (around as f32 * std::f32::consts::PI / 8.0, down as f32 * std::f32::consts::PI / 8.0);
        (Vec3::new(down.sin() * around.cos(), down.cos(), down.sin() * around.sin()) * 100.0).to_array()
    };
    let patch = |index: i32| [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(a, b)| on_sphere(index % 16 + a, index / 16 + b));
    let sphere = (0..128).map(patch).collect();
    for sky in [inward(low, high).to_vec(), box_faces(low, high).to_vec(), slabs(low, high, 2.0), sphere] {
        assert_eq!(start(&[&level[..], &sky].concat()).0, 0.0, "{:?}", sky[0]);
    }
    assert_doubted(&[&level[..], &inward(low, high)].concat(), 0.0, "sky box");
}

#[test]
fn it_stays_on_open_ground_among_buildings_and_on_the_floor_of_a_furnished_hall() {
    let ground = box_faces([-40.0, -4.0, -40.0], [40.0, 0.0, 40.0]);
    let house = slabs([20.0, 0.3, 20.0], [26.0, 3.0, 26.0], 0.3);
    assert_eq!(start(&[&ground[..], &house].concat()), quietly_at(0.0));
    let cellar = inward([20.0, -3.0, 20.0], [25.0, -0.5, 25.0]);
    assert_eq!(start(&[&ground[..], &house, &cellar].concat()), quietly_at(0.0));
    let pool = voxels([30, 3, 30], |[x, y, z]: [i32; 3]| y < 1 || !(1..7).contains(&x) || !(1..7).contains(&z));
    assert_eq!(start(&pool), quietly_at(3.0));

    let hall = inward([-20.0, 0.0, -20.0], [20.0, 12.0, 20.0]);
    let lamp = box_faces([-0.5, 6.0, -0.5], [0.5, 6.5, 0.5]);
    let (stage, pillar) =
        (box_faces([5.0, 4.0, 5.0], [15.0, 4.5, 15.0]), box_faces([9.0, 0.0, 9.0], [10.0, 4.0, 10.0]));
    assert_eq!(start(&[hall, lamp].concat()), quietly_at(0.0));
    assert_eq!(start(&[hall, stage, pillar].concat()), quietly_at(0.0));
}
