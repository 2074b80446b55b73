use crate::level::testing::*;
use crate::level::{Advice, Level, Overrides, Up};

type Quad = [[f32; 3]; 4];

fn ground(half: f32) -> Vec<Quad> {
    box_faces([-half, -0.5, -half], [half, 0.0, half]).to_vec()
}

fn stairs(rise: f32, run: f32) -> Vec<Quad> {
    let step = |step: u8| {
        let (x, top) = (2.0 + run * f32::from(step), rise * f32::from(step + 1));
        box_faces([x, 0.0, 2.0], [x + run, top, 2.0 + 6.0 * run])
    };
    (0..8).flat_map(step).collect()
}

/// A wall across the origin with a doorway in it.
fn doorway(height: f32) -> Vec<Quad> {
    let parts = [([-3.0, 0.0], [-0.3, 1.5]), ([0.3, 0.0], [3.0, 1.5]), ([-0.3, 1.0], [0.3, 1.5])];
    let part = |([x0, y0], [x1, y1]): ([f32; 2], [f32; 2])| {
        box_faces([x0, y0, -0.1].map(|it| it * height), [x1, y1, 0.0].map(|it| it * height))
    };
    parts.into_iter().flat_map(part).collect()
}

/// Walls of 4 m all round, and two crates.
fn arena(half: f32) -> Vec<Quad> {
    let inner = half - 0.5;
    let boxes = [
        ([-half, 0.0, -half], [half, 4.0, -inner]),
        ([-half, 0.0, inner], [half, 4.0, half]),
        ([-half, 0.0, -inner], [-inner, 4.0, inner]),
        ([inner, 0.0, -inner], [half, 4.0, inner]),
        ([-5.0, 0.0, -5.0], [-3.5, 1.5, -3.5]),
        ([-5.0, 0.0, 3.0], [-3.5, 1.5, 4.5]),
    ];
    boxes.into_iter().flat_map(|(low, high)| box_faces(low, high)).chain(ground(half)).collect()
}

fn in_units(faces: &[Quad], units_per_metre: f32, up: Up) -> String {
    let place = |[x, y, z]: [f32; 3]| if up == Up::Z { [x, -z, y] } else { [x, y, z] }.map(|it| it * units_per_metre);
    obj(&faces.iter().map(|face| face.map(place)).collect::<Vec<_>>())
}

#[test]
fn stairs_and_doors_give_the_unit_with_either_axis_up() {
    let map = [arena(12.0), stairs(0.21, 0.3), doorway(2.6)].concat();
    for scale in [0.125, 0.0625, 0.03125, 0.0254, 0.025, 0.015625, 0.01, 0.001] {
        for (up, advised) in [(Up::Y, None), (Up::Z, Some(Up::Z))] {
            let level = load("a.obj", in_units(&map, 1.0 / scale, up)).unwrap();
            assert_eq!(level.advice, Advice { scale: Some(scale), up: advised });
            assert_warned(&level, &["steps", &format!("--scale {scale} makes them 0.21 m")]);
        }
    }
}

#[test]
fn a_level_that_takes_the_advice_gets_no_more() {
    let folder = Folder::new();
    let path = folder.write("a.obj", in_units(&[arena(12.0), stairs(0.25, 0.5)].concat(), 32.0, Up::Z));
    let Advice { scale, up } = Level::load(&path, &Overrides::default()).unwrap().advice;
    let level = Level::load(&path, &Overrides { scale, up, ..Overrides::default() }).unwrap();
    assert_eq!((level.advice, level.warnings, level.spawn.map(|feet| feet.y)), (Advice::default(), vec![], Some(0.0)));
}

#[test]
fn the_advised_scale_lets_the_character_climb_the_stairs() {
    let folder = Folder::new();
    folder.write("a.obj", obj(&[ground(400.0), stairs(7.0, 12.0)].concat()));
    for (step_height, scale) in [(0.35, 0.03125), (0.15, 0.015625)] {
        let level =
            folder.load("a.toml", format!("mesh = [{{ path = 'a.obj' }}]\ncharacter.step_height = {step_height}"));
        assert_eq!(level.unwrap().advice.scale, Some(scale));
    }
}

#[test]
fn a_map_of_a_few_hundred_units_is_doubted_with_no_stairs_too() {
    let room = |x: f32| box_faces([x, 0.0, x], [x + 12.0, 3.5, x + 12.0]).map(|[a, b, c, d]| [d, c, b, a]);
    let rooms = load("a.obj", in_units(&[room(0.0), room(30.0)].concat(), 16.0, Up::Y)).unwrap();
    assert_warned(&rooms, &["672 m across", "ceilings", "--scale 0.0625"]);
    for (map, scale) in [(arena(12.0), 0.03125), (arena(30.0), 0.125), ([ground(14.0), doorway(2.6)].concat(), 0.0625)]
    {
        let level = load("a.obj", in_units(&map, 1.0 / scale, Up::Y)).unwrap();
        assert!((400.0..900.0).contains(&level.bounds.extents().x));
        assert_eq!(level.advice.scale, Some(scale), "{:?}", level.warnings);
    }
}

#[test]
fn a_level_that_was_shrunk_is_advised_to_grow() {
    let level = load("a.obj", in_units(&[arena(12.0), stairs(0.2, 0.3)].concat(), 0.01, Up::Y)).unwrap();
    assert_eq!(level.advice.scale, Some(100.0));
}

#[test]
fn a_large_level_in_metres_gets_no_advice() {
    let tower = |index: u8| {
        let (x, z) = (f32::from(index % 8) * 80.0 - 310.0, f32::from(index / 8) * 80.0 - 310.0);
        box_faces([x, 0.0, z], [x + 50.0, 15.0 + f32::from(index % 7) * 25.0, z + 50.0])
    };
    let city = (0..64).flat_map(tower).chain(ground(350.0)).collect();
    let cell = |index: u16| {
        let corner = |(dx, dz): (u16, u16)| {
            let (x, z) = (f32::from(index % 40 + dx) * 100.0, f32::from(index / 40 + dz) * 100.0);
            [x, 150.0 * (x / 500.0).sin() * (z / 700.0).cos(), z]
        };
        [(0, 0), (0, 1), (1, 1), (1, 0)].map(corner)
    };
    let levels: [(&str, Vec<Quad>); 8] = [
        ("a city", city),
        ("mountains", (0..1600).map(cell).collect()),
        (
            "an arena under a lid",
            [
                &arena(400.0)[..],
                &box_faces([-410.0, -0.5, -410.0], [410.0, 90.0, 410.0]).map(|[a, b, c, d]| [d, c, b, a]),
            ]
            .concat(),
        ),
        ("a bare plain", ground(2000.0)),
        ("an arena", arena(400.0)),
        ("steps of blocks", [ground(300.0), stairs(1.0, 1.0)].concat()),
        ("a giant's gate beside stairs", [ground(300.0), doorway(30.0), stairs(0.2, 0.3)].concat()),
        ("terraces beside a door", [ground(300.0), doorway(2.2), stairs(2.0, 3.0)].concat()),
    ];
    for (name, faces) in levels {
        let level = load("a.obj", obj(&faces)).unwrap();
        assert_eq!((level.advice, level.warnings), (Advice::default(), vec![]), "{name}");
    }
}
