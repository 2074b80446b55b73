//! The largest input that is accepted. Up to these, time and memory grow in step with the input.

use super::error::Fault;

/// The size of a mesh file, and of all of a glTF file's buffers together.
pub const MESH_BYTES: u64 = 1 << 30;
/// The size of a scene or material file.
pub const SCENE_BYTES: u64 = 16 << 20;
/// The size of an image file.
pub const TEXTURE_BYTES: u64 = 256 << 20;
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

/// Refuses more triangles than the limit. Called before they are stored.
pub fn check_triangles(count: u64) -> Result<(), Fault> {
    if count <= TRIANGLES {
        return Ok(());
    }
    Err(Fault::new(
        format!("it has at least {count} triangles, and the limit is {} million", TRIANGLES / 1_000_000),
        "Decimate the level, or export a part of it.",
    ))
}
