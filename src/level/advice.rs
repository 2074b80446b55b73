//! Guesses at why a level that loaded will not play well.

use parry3d::math::Vec3;

use super::geometry::Geometry;
use super::scene::SceneFile;
use super::{Mesh, Part};

pub const NOWHERE_TO_STAND: &str =
    "found no clear, walkable ground to stand on. Give a spawn with --spawn X,Y,Z, or check --up and --scale.";

pub const SCALES: &str = "--scale 0.01 for centimetres or --scale 0.001 for millimetres";

/// A room in centimetres is at least this wide, and a level in metres seldom is.
const ROOM_WIDTH: f32 = 300.0;
/// Under this height a level in centimetres would be a bare floor, which may well be a large one in metres.
const FURNITURE_HEIGHT: f32 = 50.0;
/// A level this wide is suspect even if it is a bare floor or finely meshed.
const SUSPECT_WIDTH: f32 = 1000.0;
/// Triangles whose typical side is longer than this are too coarse to be meant in metres.
const COARSE_SIDE: f32 = 15.0;
/// A level with Z up measures less along Z than this fraction of its other sides.
const SHALLOW: f32 = 0.8;
/// It also has this many times as much area facing along Z as along any other axis.
const MOSTLY: f32 = 1.2;
/// The triangles that are measured to find the typical side.
const SIDE_SAMPLES: usize = 2000;

/// Warnings for a level that looks as if it has other units or another axis up. What the user has set is trusted.
pub fn on_units_and_axes(file: &SceneFile, geometry: &Geometry, character_height: f32) -> Vec<String> {
    let Some(size) = geometry.bounds.map(|bounds| bounds.extents()) else { return Vec::new() };
    let mut warnings = Vec::new();
    if file.meshes.iter().any(|mesh| mesh.up.is_none()) && lies_on_its_side(&geometry.drawn, size) {
        warnings.push("the level seems to lie on its side. If it was made with Z up, pass --up z.".to_owned());
    }
    if file.meshes.iter().any(|mesh| mesh.scale.is_none()) {
        let width = size.max_element();
        if width < character_height {
            warnings.push(format!("the level is only {width:.3} m across. If it should be larger, pass --scale."));
        } else if file.boxes.is_empty() && is_oversized(&geometry.drawn, size) {
            warnings.push(format!("the level is {width:.0} m across. If that is wrong, pass {SCALES}."));
        }
    }
    warnings
}

/// Levels are wider than they are tall, and have more floor than wall.
fn lies_on_its_side(mesh: &Mesh, size: Vec3) -> bool {
    if size.z > SHALLOW * size.x.min(size.y) {
        return false;
    }
    let facing: Vec3 = triangles(mesh).map(|[a, b, c]| (b - a).cross(c - a).abs()).sum();
    facing.z > MOSTLY * facing.y.max(facing.x)
}

fn is_oversized(mesh: &Mesh, size: Vec3) -> bool {
    let (width, has_height) = (size.max_element(), size.min_element() > FURNITURE_HEIGHT);
    if width < ROOM_WIDTH {
        return false;
    }
    let stride = mesh.triangle_count().div_ceil(SIDE_SAMPLES).max(1);
    let mut sides: Vec<f32> =
        triangles(mesh).step_by(stride).map(|[a, b, c]| a.distance(b).max(b.distance(c)).max(c.distance(a))).collect();
    sides.sort_by(f32::total_cmp);
    let coarse = sides.get(sides.len() / 2).is_some_and(|&typical| typical > COARSE_SIDE);
    let signs = [has_height, coarse, width > SUSPECT_WIDTH];
    signs.into_iter().filter(|&sign| sign).count() >= 2
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
    let corners = |part: &Part, triangle: &[u32; 3]| triangle.map(|index| part.positions[index as usize]);
    mesh.parts.iter().flat_map(move |part| part.triangles.iter().map(move |triangle| corners(part, triangle)))
}
