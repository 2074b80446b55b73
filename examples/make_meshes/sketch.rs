//! A few solids to model with. Faces are wound counter-clockwise, seen from outside.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use earcut::Earcut;
use parry3d::glamx::{DAffine3, DQuat, DVec2, DVec3};

use crate::palette::Paint;

/// Twice the area under which a triangle has none, in square metres. The smallest on a grid of millimetres has 1e-6.
const NO_AREA: f64 = 1e-7;

/// The share of a floor's area that its triangles may miss through rounding.
const AREA_ROUNDING: f64 = 1e-9;

/// Keeps exact halves from rounding differently on different machines, in millimetres.
const NUDGE: f64 = 1e-4;

/// A place on the ground, as X and Z.
pub type Spot = [f64; 2];

pub fn v(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

pub fn raised([x, z]: Spot, y: f64) -> DVec3 {
    v(x, y, z)
}

/// The spot at `radius` from `centre`, a share of a full turn from +Z toward +X.
pub fn around([x, z]: Spot, radius: f64, turn: f64) -> Spot {
    [x + radius * (turn * TAU).sin(), z + radius * (turn * TAU).cos()]
}

/// A regular polygon with a side, not a corner, toward +Z.
pub fn circle(centre: Spot, radius: f64, sides: usize) -> Vec<Spot> {
    (0..sides).map(|index| around(centre, radius, (index as f64 + 0.5) / sides as f64)).collect()
}

pub fn rectangle([west, east]: [f64; 2], [north, south]: [f64; 2]) -> Vec<Spot> {
    vec![[west, south], [east, south], [east, north], [west, north]]
}

pub fn ring(outline: &[Spot], y: f64) -> Vec<DVec3> {
    outline.iter().map(|&spot| raised(spot, y)).collect()
}

#[derive(Default)]
pub struct Sketch {
    triangles: BTreeMap<Paint, Vec<[DVec3; 3]>>,
    frame: DAffine3,
    seed: u32,
}

impl Sketch {
    pub fn triangles(&self) -> &BTreeMap<Paint, Vec<[DVec3; 3]>> {
        &self.triangles
    }

    /// The next of a fixed sequence of numbers from -1 to 1.
    pub fn wobble(&mut self) -> f64 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(self.seed >> 8) / f64::from(1 << 23) - 1.0
    }

    /// Draws in a frame of its own.
    pub fn within(&mut self, frame: DAffine3, draw: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = outer * frame;
        draw(self);
        self.frame = outer;
    }

    /// Draws with the origin at `place`, turned by `yaw` degrees from +Z toward +X.
    pub fn at(&mut self, place: DVec3, yaw: f64, draw: impl FnOnce(&mut Self)) {
        self.within(DAffine3::from_rotation_translation(DQuat::from_rotation_y(yaw.to_radians()), place), draw);
    }

    /// Draws with the origin at `from` and +Z toward `to`, and passes on the distance between them.
    pub fn along(&mut self, from: Spot, to: Spot, draw: impl FnOnce(&mut Self, f64)) {
        let way = DVec2::from(to) - DVec2::from(from);
        self.at(raised(from, 0.0), way.x.atan2(way.y).to_degrees(), |sketch| draw(sketch, way.length()));
    }

    /// A convex face. What has no area, or lies face down on the ground, is left out.
    pub fn face(&mut self, paint: Paint, corners: &[DVec3]) {
        for last in 2..corners.len() {
            let [a, b, c] =
                [0, last - 1, last].map(|index| to_millimetres(self.frame.transform_point3(corners[index])));
            let normal = (b - a).cross(c - a);
            let face_down = normal.y < 0.0 && [a, b, c].iter().all(|corner| corner.y == 0.0);
            if normal.length() > NO_AREA && !face_down {
                self.triangles.entry(paint).or_default().push([a, b, c]);
            }
        }
    }

    /// A convex face that is seen from both sides.
    pub fn sheet(&mut self, paint: Paint, corners: &[DVec3]) {
        self.face(paint, corners);
        self.face(paint, &corners.iter().rev().copied().collect::<Vec<_>>());
    }

    /// A level surface that faces up, of any outline, with holes that touch neither it nor each other.
    pub fn floor(&mut self, paint: Paint, y: f64, outline: &[Spot], holes: &[Vec<Spot>]) {
        let mut spots = outline.to_vec();
        let mut hole_starts = Vec::new();
        for hole in holes {
            hole_starts.push(spots.len() as u32);
            spots.extend(hole);
        }
        // Rounded first, so that the last digit of a sine cannot change the triangles from one machine to another.
        let spots: Vec<Spot> =
            spots.into_iter().map(|spot| to_millimetres(raised(spot, y))).map(|p| [p.x, p.z]).collect();
        let mut indices = Vec::new();
        Earcut::new().earcut(spots.iter().copied(), &hole_starts, &mut indices);
        let error = earcut::deviation(spots.iter().copied(), &hole_starts, &indices);
        assert!(error < AREA_ROUNDING, "holes overlap in the floor that starts at {:?}", outline[0]);
        earcut::refine(&mut indices, &spots);
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| raised(spots[index as usize], y));
            self.face(paint, &if (b - a).cross(c - a).y > 0.0 { [a, b, c] } else { [a, c, b] });
        }
    }

    /// The faces between two rings of as many points, painted in turn.
    pub fn band(&mut self, paints: &[Paint], lower: &[DVec3], upper: &[DVec3]) {
        for index in 0..lower.len() {
            let next = (index + 1) % lower.len();
            self.face(paints[index % paints.len()], &[lower[index], lower[next], upper[next], upper[index]]);
        }
    }

    /// A box, from its range along each axis.
    pub fn block(&mut self, paint: Paint, x: [f64; 2], y: [f64; 2], z: [f64; 2]) {
        self.topped_block([paint, paint], x, y, z);
    }

    pub fn topped_block(&mut self, paints: [Paint; 2], x: [f64; 2], [low, high]: [f64; 2], z: [f64; 2]) {
        let outline = rectangle(x, z);
        self.hull(paints, &ring(&outline, low), &ring(&outline, high));
    }

    /// The solid between two convex rings, with one paint for its sides and one for its top.
    pub fn hull(&mut self, [side, top]: [Paint; 2], lower: &[DVec3], upper: &[DVec3]) {
        self.band(&[side], lower, upper);
        self.face(top, upper);
        self.face(side, &lower.iter().rev().copied().collect::<Vec<_>>());
    }

    /// A square bar.
    pub fn beam(&mut self, paint: Paint, from: DVec3, to: DVec3, thickness: f64) {
        let along = (to - from).normalize();
        let across = along.cross(DVec3::Y).try_normalize().unwrap_or(DVec3::X) * thickness / 2.0;
        let up = along.cross(across);
        let end = |centre: DVec3| [across + up, up - across, -across - up, across - up].map(|corner| centre + corner);
        self.hull([paint, paint], &end(from), &end(to));
    }

    /// Turns a profile of (radius, height) pairs, from the bottom outward and up, about the vertical at `centre`.
    pub fn lathe(&mut self, paint: Paint, centre: Spot, sides: usize, profile: &[(f64, f64)]) {
        let rings: Vec<_> = profile.iter().map(|&(radius, y)| ring(&circle(centre, radius, sides), y)).collect();
        for pair in rings.windows(2) {
            self.band(&[paint], &pair[0], &pair[1]);
        }
    }

    /// A faceted, slightly uneven ball.
    pub fn blob(&mut self, paint: Paint, centre: DVec3, radii: DVec3) {
        const SIDES: usize = 6;
        let twist = self.wobble();
        let profile = [(0.0, -1.0), (0.72, -0.66), (1.0, 0.0), (0.72, 0.66), (0.0, 1.0)];
        let mut rings: Vec<Vec<DVec3>> = Vec::new();
        for (level, (radius, y)) in profile.into_iter().enumerate() {
            let turn = |index: usize| twist + (index as f64 - level as f64 / 2.0) / SIDES as f64;
            let point = |index| raised(around([0.0; 2], radius * (1.0 + 0.1 * self.wobble()), turn(index)), y);
            rings.push((0..SIDES).map(point).map(|point| centre + point * radii).collect());
        }
        for pair in rings.windows(2) {
            for index in 0..SIDES {
                let next = (index + 1) % SIDES;
                self.face(paint, &[pair[0][index], pair[0][next], pair[1][next]]);
                self.face(paint, &[pair[0][index], pair[1][next], pair[1][index]]);
            }
        }
    }
}

/// Adding zero turns -0 into 0.
fn to_millimetres(point: DVec3) -> DVec3 {
    (point * 1000.0 + NUDGE).round() / 1000.0 + DVec3::ZERO
}
