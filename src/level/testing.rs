//! Helpers for the tests of this module.

use std::fs;
use std::path::PathBuf;

use parry3d::math::Vec3;
use tempfile::TempDir;

use super::{Level, LoadError, Overrides};

/// A floor of 2 m by 2.5 m.
pub const SQUARE: &str = "v 0 0 0\nv 0 0 2.5\nv 2 0 2.5\nv 2 0 0\nf 1 2 3\nf 1 3 4\n";
/// Enough of an image to be taken for one.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A folder that is deleted when it is dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn load(&self, name: &str, content: impl AsRef<[u8]>) -> Result<Level, LoadError> {
        Level::load(self.write(name, content), &Overrides::default())
    }
}

pub fn load(name: &str, content: impl AsRef<[u8]>) -> Result<Level, LoadError> {
    Folder::new().load(name, content)
}

/// OBJ text for separate polygons.
pub fn obj<const N: usize>(polygons: &[[[f32; 3]; N]]) -> String {
    let mut text = String::new();
    for polygon in polygons {
        text.extend(polygon.map(|[x, y, z]| format!("v {x} {y} {z}\n")));
        text += &format!("f {}\n", (1..=N).rev().map(|back| format!("-{back}")).collect::<Vec<_>>().join(" "));
    }
    text
}

/// A GLB file of a document and its buffer.
pub fn glb(json: &str, buffer: &[u8]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunks = [&word(json.len()), b"JSON", json.as_bytes(), &word(buffer.len()), b"BIN\0", buffer].concat();
    [b"glTF".as_slice(), &word(2), &word(12 + chunks.len()), &chunks].concat()
}

/// The faces of a box, facing outward: bottom, top, and the four sides.
pub fn box_faces([x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3]) -> [[[f32; 3]; 4]; 6] {
    [
        [[x0, y0, z0], [x1, y0, z0], [x1, y0, z1], [x0, y0, z1]],
        [[x0, y1, z0], [x0, y1, z1], [x1, y1, z1], [x1, y1, z0]],
        [[x0, y0, z0], [x0, y0, z1], [x0, y1, z1], [x0, y1, z0]],
        [[x1, y0, z0], [x1, y1, z0], [x1, y1, z1], [x1, y0, z1]],
        [[x0, y0, z0], [x0, y1, z0], [x1, y1, z0], [x1, y0, z0]],
        [[x0, y0, z1], [x1, y0, z1], [x1, y1, z1], [x0, y1, z1]],
    ]
}

/// The unit normal of each triangle that is collided with.
pub fn normals(level: &Level) -> Vec<Vec3> {
    let meshes = level.solids.iter().filter_map(|solid| solid.shape.as_trimesh());
    meshes.flat_map(|mesh| mesh.triangles()).map(|triangle| triangle.scaled_normal().normalize()).collect()
}

#[track_caller]
pub fn assert_area(loaded: Result<Level, LoadError>, wanted: f64) {
    let area = loaded.unwrap().summary.area;
    assert!((area - wanted).abs() < 1e-4 * wanted, "the area is {area}, not {wanted}");
}

#[track_caller]
pub fn assert_bounds(level: &Level, min: [f32; 3], max: [f32; 3]) {
    let bounds = level.bounds;
    assert!(bounds.mins.abs_diff_eq(min.into(), 1e-4) && bounds.maxs.abs_diff_eq(max.into(), 1e-4), "{bounds:?}");
}

#[track_caller]
pub fn assert_refused(loaded: Result<Level, LoadError>, words: &[&str]) {
    let message = loaded.map(|level| level.summary).unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
}

#[track_caller]
pub fn assert_warned(level: &Level, words: &[&str]) {
    let found = level.warnings.iter().any(|warning| words.iter().all(|word| warning.contains(word)));
    assert!(found, "none of {:?} has {words:?}", level.warnings);
}
