//! The largest input that is accepted. Up to these, time and memory grow in step with the input.

use super::error::ReadError;

/// The size of a mesh file, of all of a glTF file's buffers together, and of what they unpack to.
pub const MESH_BYTES: u64 = 1 << 30;
/// The size of everything in a zip, unpacked.
pub const ZIP_BYTES: u64 = 512 << 20;
/// The size of a scene file, and of all of an OBJ file's material files together.
pub const SCENE_BYTES: u64 = 16 << 20;
/// The size of an image file.
pub const TEXTURE_BYTES: u64 = 256 << 20;
/// The size of all of a level's images together.
pub const ALL_TEXTURE_BYTES: u64 = 1 << 30;
/// The triangles of a level, counting every instance.
pub const TRIANGLES: u64 = 10_000_000;
/// The meshes, boxes and other bodies of a scene.
pub const BODIES: usize = 100_000;
/// The distance from the origin along any axis, in metres.
pub const COORDINATE: f64 = 100_000.0;
/// The length of a script, in seconds.
pub const SCRIPT_SECONDS: f64 = 24.0 * 3600.0;
/// Any speed, in metres a second.
pub const SPEED: f64 = 2000.0;

/// The remedy for a mesh that is too large.
pub const DECIMATE: &str = "Decimate the level, or export a part of it.";

/// Refuses more triangles than the limit. Called before they are stored.
pub fn check_triangles(count: u64) -> Result<(), ReadError> {
    if count <= TRIANGLES {
        return Ok(());
    }
    Err(ReadError::new(
        format!("it has at least {count} triangles, and the limit is {} million", TRIANGLES / 1_000_000),
        DECIMATE,
    ))
}
