//! Dense indoor architecture in one mesh: rooms with moulded walls, columns, bevelled steps and crates.

use std::f32::consts::TAU;

use anyhow::Result;
use fastrand::Rng;
use surefoot::parry3d::math::Vec3;
use surefoot::rapier3d::prelude::ColliderBuilder;

use super::World;

/// There are this many rooms along each side.
const ROOMS: i32 = 6;

/// The width and the height of a room, and the width of a door, in metres.
const ROOM: f32 = 10.0;
const CEILING: f32 = 4.5;
const DOOR: f32 = 2.0;

/// The side of a solid, from the bottom up: how far it stands out from the solid's outline, at each height.
type Profile<'a> = &'a [(f32, f32)];

/// A skirting board, a rail and a cornice.
const WALL: Profile = &[
    (0.08, 0.0),
    (0.08, 0.12),
    (0.03, 0.2),
    (0.0, 0.22),
    (0.0, 1.0),
    (0.03, 1.03),
    (0.03, 1.1),
    (0.0, 1.13),
    (0.0, 4.1),
    (0.2, CEILING),
];

/// A base, a shaft and a capital.
const COLUMN: Profile = &[(0.15, 0.0), (0.15, 0.15), (0.05, 0.3), (0.0, 0.45), (-0.03, 4.1), (0.15, CEILING)];

/// How much is cut off the edge of a step or a crate, in metres.
const BEVEL: f32 = 0.03;

/// A square of rooms, with a door in each inner wall.
pub fn build(name: &str) -> Result<World> {
    let (mut mesh, mut random) = (Mesh::default(), Rng::with_seed(0));
    for (i, j) in (0..=ROOMS).flat_map(|i| (0..ROOMS).map(move |j| (i, j))) {
        let (across, along) = (i as f32 * ROOM, (j as f32 + 0.5) * ROOM);
        let has_door = i > 0 && i < ROOMS;
        mesh.add_wall(Vec3::new(across, 0.0, along), TAU / 4.0, has_door);
        mesh.add_wall(Vec3::new(along, 0.0, across), 0.0, has_door);
        if i < ROOMS {
            mesh.add_room(Vec3::new(across + ROOM / 2.0, 0.0, along), &mut random);
        }
    }
    let spawn = Vec3::new(0.5, 0.0, 0.5) * (ROOMS as f32 * ROOM) + Vec3::new(1.5, 0.0, 5.0);
    World::new(name, [ColliderBuilder::trimesh(mesh.vertices, mesh.triangles)?], Some(spawn))
}

#[derive(Default)]
struct Mesh {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A wall with four pilasters. Before it is turned, it runs along X.
    fn add_wall(&mut self, middle: Vec3, turn: f32, has_door: bool) {
        let at = |x: f32| middle + Vec3::X.rotate_y(turn) * x;
        let gap = if has_door { DOOR / 2.0 } else { 0.0 };
        for side in [-1.0, 1.0] {
            self.add_block(at(side * (ROOM / 2.0 + gap) / 2.0), [ROOM / 2.0 - gap, 0.4], turn, WALL);
            for x in [1.3, 3.3] {
                self.add_block(at(side * x), [0.4, 0.6], turn, COLUMN);
            }
        }
        self.add_block(middle, [DOOR, 0.5], turn, &[(-0.1, 2.6), (0.0, 2.7), (0.0, CEILING)]);
        self.add_block(middle, [DOOR, 0.7], turn, &bevelled(0.08));
    }

    /// A tiled floor, a ceiling, columns, crates, and a dais or a flight of stairs.
    fn add_room(&mut self, middle: Vec3, random: &mut Rng) {
        let tiles = ROOM as i32;
        for (i, j) in (0..tiles).flat_map(|i| (0..tiles).map(move |j| (i, j))) {
            let tile = Vec3::new(i as f32 + 0.5 - ROOM / 2.0, 0.0, j as f32 + 0.5 - ROOM / 2.0);
            self.add_block(middle + tile, [1.0, 1.0], 0.0, &[(0.0, 0.0)]);
        }
        self.add_block(middle, [ROOM, ROOM], 0.0, &[(-ROOM / 2.0, CEILING), (0.0, CEILING), (0.0, CEILING + 0.3)]);
        for corner in 0..4 {
            self.add_round(middle + Vec3::new(2.9, 0.0, 2.9).rotate_y(corner as f32 * TAU / 4.0), 0.3, 12, COLUMN);
        }
        for _ in 0..3 {
            let (place, size) = (Vec3::X.rotate_y(random.f32() * TAU) * 3.6, 0.5 + random.f32() * 0.4);
            self.add_block(middle + place, [size, size], random.f32() * TAU, &bevelled(size));
        }
        let (turn, has_dais) = (random.u8(..4) as f32 * TAU / 4.0, random.bool());
        for step in 0..if has_dais { 4 } else { 8 } {
            let (inset, profile) = (0.3 * step as f32, bevelled(0.18 * (step + 1) as f32));
            if has_dais {
                self.add_round(middle, 2.2 - inset, 16, &profile);
            } else {
                self.add_block(middle + Vec3::X.rotate_y(turn) * inset / 2.0, [4.0 - inset, 2.5], turn, &profile);
            }
        }
    }

    fn add_block(&mut self, middle: Vec3, [length, width]: [f32; 2], turn: f32, profile: Profile) {
        self.add_solid(4, profile, |corner, outset| {
            let [x, z] = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]][corner as usize];
            middle + Vec3::new(x * (length / 2.0 + outset), 0.0, z * (width / 2.0 + outset)).rotate_y(turn)
        });
    }

    fn add_round(&mut self, middle: Vec3, radius: f32, sides: u32, profile: Profile) {
        let corner =
            |corner: u32, outset| middle + Vec3::X.rotate_y(TAU * corner as f32 / sides as f32) * (radius + outset);
        self.add_solid(sides, profile, corner);
    }

    /// The sides and the top of a solid. `corner` gives each corner of its outline, counter-clockwise from above.
    fn add_solid(&mut self, sides: u32, profile: Profile, corner: impl Fn(u32, f32) -> Vec3) {
        let first = self.vertices.len() as u32;
        for &(outset, height) in profile {
            self.vertices.extend((0..sides).map(|side| corner(side, outset).with_y(height)));
        }
        let top = self.vertices.len() as u32 - sides;
        for ring in (first..top).step_by(sides as usize) {
            for (a, b) in (0..sides).map(|side| (ring + side, ring + (side + 1) % sides)) {
                self.triangles.extend([[a, b, b + sides], [a, b + sides, a + sides]]);
            }
        }
        self.triangles.extend((2..sides).map(|side| [top, top + side - 1, top + side]));
    }
}

fn bevelled(height: f32) -> [(f32, f32); 3] {
    [(0.0, 0.0), (0.0, height - BEVEL), (-BEVEL, height)]
}
